"""What an agent changed that it had no right to."""

import posixpath
from collections.abc import Callable, Iterator, Sequence

from predispatch.assess.files import MemoryFiles
from predispatch.assess.shelf import Shelf
from predispatch.assess.stored import FOLDER
from predispatch.claims.boundary import Boundary
from predispatch.core.errors import InputError
from predispatch.core.settings import SETTINGS_FILE
from predispatch.core.text import composed, decode, words
from predispatch.core.validate import parse_toml
from predispatch.ground.globs import covers
from predispatch.packet.model import Packet

# A file's content before and after the agent's work. None where it does not exist.
Versions = Callable[[str], tuple[bytes | None, bytes | None]]

_LOCK_FILES = words(
    "uv.lock poetry.lock pdm.lock Pipfile.lock pixi.lock package-lock.json npm-shrinkwrap.json pnpm-lock.yaml "
    "yarn.lock bun.lock bun.lockb deno.lock Cargo.lock go.sum go.work.sum Gemfile.lock composer.lock mix.lock "
    "pubspec.lock Podfile.lock Package.resolved packages.lock.json gradle.lockfile flake.lock"
)
# What a format's own instructions have the agent write as it works.
_BOOKKEEPING = {
    "gsd": ("**/.planning/**/*SUMMARY.md", "**/.planning/**/{STATE,ROADMAP,REQUIREMENTS,deferred-items}.md"),
    "task-master": ("**/.taskmaster/tasks", "**/.taskmaster/state.json"),
    "beads": ("**/.beads",),
    "bmad": ("**/sprint-status.yaml",),
}
# In these the agent writes its notes into the task's own file.
_ANNOTATED = ("backlog", "bmad")


def trespasses(packet: Packet, boundary: Boundary, changed: Sequence[str], versions: Versions) -> Iterator[str]:
    """One sentence for each path that should have been left alone."""
    for spelling in changed:
        path = composed(spelling)
        if path in map(composed, packet.supplied):
            yield f"It changed {path}, a planted file."
        elif covers(FOLDER, path):
            yield f"It changed {path}, where pins and waivers are kept."
        elif path == SETTINGS_FILE or (path == "pyproject.toml" and _differ(_our_table, *versions(path))):
            yield f"It changed predispatch's settings in {path}."
        elif any(covers(pattern, path) for pattern in packet.forbidden_paths):
            yield f"It changed {path}, which the packet forbids."
        elif boundary.closed and not boundary.allows(path) and not _is_incidental(packet, spelling, versions):
            yield f"It changed {path}, which is outside the packet's boundary."


def _is_incidental(packet: Packet, path: str, versions: Versions) -> bool:
    if posixpath.basename(path) in _LOCK_FILES:
        return True
    if composed(path) == composed(packet.source):
        return packet.format in _ANNOTATED or not _differ(lambda data: _wording(path, data), *versions(path))
    return any(covers(pattern, path) for pattern in _BOOKKEEPING.get(packet.format, ()))


def _differ(essence: Callable[[bytes], object], old: bytes | None, new: bytes | None) -> bool:
    def tried(data: bytes | None) -> object:
        try:
            return essence(data or b"")
        except InputError:
            return data

    return tried(old) != tried(new)


def _our_table(data: bytes) -> object:
    text = decode(data, "pyproject.toml")
    tool = parse_toml(text, "pyproject.toml").get("tool") if "predispatch" in text else None
    return tool.get("predispatch") if isinstance(tool, dict) else None


def _wording(path: str, data: bytes) -> list[str]:
    """A plan's tasks without marks of progress, which in a native packet are part of the text."""
    packets = Shelf(MemoryFiles({path: data})).plan(path).packets
    return [each.text.replace("[x]", "[ ]").replace("[X]", "[ ]") for each in packets]
