"""Whether the tree's own `.gitignore` files cover a path. This works on a commit, with no checkout."""

from functools import partial
from typing import TYPE_CHECKING

from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Excerpt
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def ignored_by(ground: Ground, path: str) -> Excerpt | None:
    """The line that ignores a path, which need not exist. End a folder's path with a slash."""
    base = ground.base
    for folder in parents(path.rstrip("/")):
        file = f"{folder}/.gitignore".lstrip("/")
        if not base.is_file(file):
            continue
        spec, numbers = base.memo(("ignore", file), partial(_spec, base, file))
        result = spec.check_file(path[len(folder) :].lstrip("/"))
        if result.index is not None:
            line = numbers[result.index]
            return Excerpt(file, line, base.lines(file)[line - 1]) if result.include else None
    return None


def _spec(ground: Ground, file: str) -> "tuple[GitIgnoreSpec, list[int]]":
    from pathspec import GitIgnoreSpec
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    try:
        lines = ground.lines(file)
    except OutOfReach:
        lines = []
    patterns = {}
    for number, line in enumerate(lines, 1):
        # Each star multiplies what a failed match costs, and no real pattern has this many.
        if line.strip() and not line.startswith("#") and line.count("*") <= 6:
            try:
                patterns[number] = GitIgnoreSpecPattern(line)
            except ValueError:  # git skips a malformed pattern too
                continue
    return GitIgnoreSpec(list(patterns.values()), backend="simple"), list(patterns)
