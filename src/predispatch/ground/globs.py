"""Globs over repository paths."""

import re
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import lru_cache

from predispatch.core.patterns import lazy

_BRACES = lazy(r"\{([^{}]*,[^{}]*)\}")
_MOST_EXPANSIONS = 64


def is_glob(path: str) -> bool:
    # Square brackets are left out: web frameworks put them in real file names.
    return "*" in path or "?" in path


def expand_braces(pattern: str) -> list[str]:
    """`a/{b,c}.py` as `a/b.py` and `a/c.py`."""
    done: list[str] = []
    pending = [pattern]
    while pending and len(done) < _MOST_EXPANSIONS:
        current = pending.pop()
        if braces := _BRACES.search(current):
            options = reversed(braces[1].split(","))
            pending += (current[: braces.start()] + option.strip() + current[braces.end() :] for option in options)
        else:
            done.append(current)
    return done


def literal_folder(pattern: str) -> str:
    """The deepest folder that holds everything a pattern can match."""
    return re.split(r"[*?{]", pattern, maxsplit=1)[0].rpartition("/")[0]


@lru_cache(maxsize=1024)
def matcher(pattern: str) -> Callable[[str], bool]:
    options = [option.replace("[", "[[]").split("/") for option in expand_braces(pattern)]
    # Most paths fail on the plain text that a pattern ends with, which is far quicker to test.
    endings = tuple(re.split(r"[*?/]", option)[-1] for option in expand_braces(pattern))
    return lambda path: path.endswith(endings) and any(_matches(option, path.split("/")) for option in options)


def covers(pattern: str, path: str) -> bool:
    """Whether a path is the file, lies in the folder, or matches the glob that `pattern` names."""
    pattern = pattern.rstrip("/")
    if not is_glob(pattern) and "{" not in pattern:
        return path == pattern or path.startswith(pattern + "/")
    return matcher(pattern + "/**")(path)


def _matches(pattern: list[str], parts: list[str]) -> bool:
    if pattern[-1] != "**" and not fnmatchcase(parts[-1], pattern[-1]):
        return False
    # Tracks every position at once, so that no pattern makes it backtrack.
    reached = {0}
    for piece in pattern:
        if piece == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], piece)}
        if not reached:
            return False
    return len(parts) in reached
