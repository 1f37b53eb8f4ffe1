"""A copy of the tree for an agent to read, which holds only what our own tools would show."""

from contextlib import suppress
from pathlib import Path

from predispatch.core.errors import OutOfReach
from predispatch.core.text import words
from predispatch.ground.footprint import unrecorded
from predispatch.ground.view import Ground
from predispatch.model.sight import Sight

# An agent takes hooks, servers and orders from these, and a stranger may have written them.
_FOR_AGENTS = words(
    ".agents .aider.conf.yml .amp .claude .codex .cursor .cursorrules .gemini .mcp.json .opencode .qwen .vscode "
    "agents.md agents.override.md claude.local.md claude.md copilot-instructions.md gemini.md opencode.json "
    "opencode.jsonc qwen.md"
)


def copy_tree(ground: Ground, folder: Path) -> None:
    sight = Sight(ground)
    with unrecorded():
        for path in ground.files():
            if _FOR_AGENTS.isdisjoint(path.lower().split("/")) and (folder / path).resolve().is_relative_to(
                folder.resolve()
            ):
                # A name that this file system cannot hold is left out, like a file that cannot be shown.
                with suppress(OutOfReach, FileExistsError, NotADirectoryError, PermissionError):
                    _write(folder / path, sight.lines_once(path))


def _write(file: Path, lines: list[str]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes("".join(f"{line}\n" for line in lines).encode(errors="replace"))
    file.chmod(0o444)
