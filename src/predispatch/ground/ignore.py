"""Whether the tree's own `.gitignore` files cover a path. This works on a commit, with no checkout."""

from contextlib import suppress
from functools import partial

from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt
from predispatch.core.text import composed
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground

_NOT_LITERAL = lazy(r"[*?/\\!\s]")


def ignored_by(ground: Ground, path: str) -> Excerpt | None:
    """The line that ignores a path, which need not exist. End a folder's path with a slash."""
    base = ground.base
    for folder in parents(path.rstrip("/")):
        file = f"{folder}/.gitignore".lstrip("/")
        if not base.is_file(file):
            continue
        inside = path[len(folder) :].lstrip("/")
        # Few lines can match a path, and mostly none does. Then no pattern need be built.
        lines = base.memo(("ignore", file), partial(_lines, base, file))
        near = {number: line for number, line, piece in lines if piece in inside}
        if near and (found := _last_match(near, inside)):
            return Excerpt(file, found[0], near[found[0]]) if found[1] else None
    return None


def _lines(ground: Ground, file: str) -> list[tuple[int, str, str]]:
    """Each pattern with its number, and a piece of text that any path it matches must hold."""
    try:
        lines = ground.lines(file)
    except OutOfReach:
        return []
    return [
        (number, line, max(_NOT_LITERAL.split(line.partition("[")[0]), key=len))
        for number, line in enumerate(map(composed, lines), 1)
        # Each star multiplies what a failed match costs, and no real pattern has this many.
        if line.strip() and not line.startswith("#") and line.count("*") <= 6
    ]


def _last_match(lines: dict[int, str], path: str) -> tuple[int, bool] | None:
    """The number of the line that decides, and whether it ignores."""
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    patterns = {}
    for number, line in lines.items():
        with suppress(ValueError):  # git skips a malformed pattern too
            patterns[number] = GitIgnoreSpecPattern(line)
    result = GitIgnoreSpec(list(patterns.values()), backend="simple").check_file(path)
    return None if result.index is None else (list(patterns)[result.index], bool(result.include))
