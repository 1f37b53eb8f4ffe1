"""Evidence drawn from the ground."""

import shlex

from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Evidence, Excerpt, Output
from predispatch.ground.footprint import unrecorded
from predispatch.ground.view import Ground


def cite(ground: Ground, path: str, line: int = 1) -> Excerpt:
    """One line of a real file. A file that is planned to move is cited where it is now."""
    try:
        lines = ground.lines(path)
    except OutOfReach:
        lines = []
    line = max(1, min(line, len(lines)))
    return Excerpt(ground.origin(path) or path, line, lines[line - 1] if lines else "")


def presence(ground: Ground, path: str) -> Evidence:
    """That a path exists: its first line, the files in it, or the line of the packet that promises it."""
    # The ruling rests on the file being there, not on what it says.
    with unrecorded():
        if ground.origin(path) is not None:
            return cite(ground, path)
        files = ground.base.files(path)
        if files:
            return Output(_listing(path), "\n".join(files[:3] + ["…"] * (len(files) > 3)))
        changes = [change for each in (path, *ground.files(path)) for change in ground.changes(each)]
    if changes:
        return Excerpt(changes[0].source, changes[0].line, changes[0].quote)
    return Output(_listing(path), path)


def absence(path: str) -> Output:
    return Output(_listing(path), "")


def absent_path(evidence: Evidence) -> str | None:
    """The path, if the evidence is of its `absence`."""
    if isinstance(evidence, Output) and not evidence.output and evidence.command.startswith("git ls-files -- "):
        return shlex.split(evidence.command)[-1]
    return None


def _listing(path: str) -> str:
    return f"git ls-files -- {shlex.quote(path or '.')}"
