"""Opening a file at a line in the user's editor."""

import os
import shlex
import subprocess
from pathlib import Path

from predispatch.core.errors import ServiceError
from predispatch.core.text import words

_PLUS_LINE = words("vi vim nvim view gvim mvim nano pico emacs emacsclient micro kak joe mg ne gedit")
_GOTO = words("code code-insiders codium cursor windsurf")
_COLON_LINE = words("hx helix subl zed")


def editor_command(file: Path, line: int) -> list[str]:
    """`file` is absolute, so that no name is taken for an option. An unknown editor is not told the line."""
    setting = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip() or "vi"
    try:
        command = [setting] if os.path.isfile(setting) else shlex.split(setting)
    except ValueError as error:
        raise ServiceError(f"cannot read the editor's command `{setting}`: {error}") from None
    name = Path(command[0]).stem
    if name in _GOTO:
        return [*command, *([] if {"-w", "--wait"} & {*command} else ["--wait"]), "--goto", f"{file}:{line}"]
    if name in _COLON_LINE:
        return [*command, f"{file}:{line}"]
    return [*command, *([f"+{line}"] if name in _PLUS_LINE else []), str(file)]


def run_editor(command: list[str]) -> str | None:
    """Gives what went wrong, if anything did. An exception here would leave the screen suspended."""
    try:
        status = subprocess.run(command, check=False).returncode
    except OSError as error:
        return f"Cannot start `{command[0]}`: {error.strerror}. Set EDITOR."
    except KeyboardInterrupt:
        return "The editor was interrupted."
    return f"`{command[0]}` ended with status {status}." if status else None
