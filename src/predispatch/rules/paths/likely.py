"""The path that a packet probably meant, from git's renames and from near names."""

import posixpath
import re
from collections.abc import Iterable

from predispatch.claims.file_names import is_source, is_test
from predispatch.core.near import nearest
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Evidence, Output
from predispatch.ground.evidence import presence
from predispatch.ground.footprint import unrecorded
from predispatch.ground.history import removal
from predispatch.ground.view import Ground

# Every package has one of these, so finding the name elsewhere says little.
_COMMON_STEMS = ("index", "__init__", "mod", "main", "lib", "types", "utils", "readme", "conftest", "config", "route")
_LAYOUT = ("src", "lib", "__tests__", "tests", "test")
_TEST_MARKS = lazy(r"^test[-_]|[-_]test$")
_DIGITS = lazy(r"\d+")


@frozen
class Likely:
    story: str  # a sentence that says what is true
    evidence: tuple[Evidence, ...]
    path: str | None = None
    clear: bool = False  # there is no other reasonable reading


def from_history(ground: Ground, path: str) -> Likely | None:
    gone = removal(ground, path)
    if gone is None:
        return None
    log = Output(f"git log -1 --diff-filter=D --format=%H -- {path}", gone.commit)
    if gone.now is None:
        return Likely(f"Commit {gone.commit[:10]} deleted it.", (log,))
    return Likely(
        f"It was renamed to `{gone.now}` in {gone.commit[:10]}.", (presence(ground, gone.now), log), gone.now, True
    )


def likely_path(ground: Ground, path: str) -> Likely | None:
    history = from_history(ground, path)
    if history and history.path:
        return history
    with unrecorded():
        near = _by_name(ground, path)
    if history and near:
        return Likely(f"{history.story} {near.story}", (*near.evidence, *history.evidence), near.path)
    return history or near


def laid_out_otherwise(ground: Ground, path: str) -> str | None:
    """A file whose path differs only in folders such as `src` and `__tests__`, which say nothing of what it is."""

    def telling(each: str) -> list[str]:
        return [part for part in each.split("/") if part not in _LAYOUT]

    return next((each for each in _namesakes(ground, path) if telling(each) == telling(path)), None)


def misplaced(ground: Ground, path: str) -> str | None:
    """As `laid_out_otherwise`, or else the only file of that name, if even the path's folder is missing."""
    same = [] if is_test(path) or ground.is_folder(posixpath.dirname(path)) else _namesakes(ground, path)
    return laid_out_otherwise(ground, path) or (same[0] if len(same) == 1 else None)


def one_folder_off(ground: Ground, path: str) -> str | None:
    """The only file of that name, if the path is its path with one folder put in or left out."""
    same = _namesakes(ground, path)
    if len(same) != 1:
        return None
    short, long = sorted((path.split("/"), same[0].split("/")), key=len)
    return same[0] if len(short) > 1 and any(long[:at] + long[at + 1 :] == short for at in range(len(long))) else None


def _namesakes(ground: Ground, path: str) -> list[str]:
    same = ground.named(posixpath.basename(path)) if is_source(path) and _stem(path) not in _COMMON_STEMS else []
    return [each for each in same if is_test(each) == is_test(path)]


def _by_name(ground: Ground, path: str) -> Likely | None:
    folder, name = posixpath.split(path)
    beside = [posixpath.join(folder, each.rstrip("/")) for each in ground.children(folder)]
    same = ground.named(name)
    if _stem(path) in _COMMON_STEMS or "." not in name:
        same = nearest(path, same, cutoff=85, limit=2)
    if typos := _alike(path, beside, 86):
        meant, clear = typos[0], len(typos) == 1 and not same
    elif same:
        meant, clear = nearest(path, same, cutoff=0)[0], len(same) == 1
    elif similar := _alike(path, beside, 72) or _extended(path, beside) or _alike_elsewhere(ground, path):
        meant, clear = similar[0], False
    else:
        return None
    return Likely(f"The nearest is `{meant}`.", (presence(ground, meant),), meant, clear)


def _stem(path: str) -> str:
    """What tells a file from its neighbours: not its extension, nor the marks of being a test."""
    return _TEST_MARKS.sub("", posixpath.basename(path).lstrip(".").partition(".")[0].lower())


def _alike(path: str, others: Iterable[str], cutoff: int) -> list[str]:
    """Best first. Names that differ only in a number are members of a series, not misspellings."""
    stem = _stem(path)
    fits = [each for each in others if is_test(each) == is_test(path) and each != path]
    fits = [each for each in fits if _stem(each) == stem or _DIGITS.sub("", _stem(each)) != _DIGITS.sub("", stem)]
    stems = nearest(stem, map(_stem, fits), cutoff=cutoff, limit=3)
    return nearest(path, (each for each in fits if _stem(each) in stems), cutoff=0, limit=3)


def _extended(path: str, others: list[str]) -> list[str]:
    """`doctor_cmd.go` for `doctor.go`."""
    words = set(re.split(r"[-_]", _stem(path)))
    return nearest(path, (each for each in others if words < set(re.split(r"[-_]", _stem(each)))), cutoff=0)


def _alike_elsewhere(ground: Ground, path: str) -> list[str]:
    names = [] if _stem(path) in _COMMON_STEMS else nearest(posixpath.basename(path), ground.tree.by_name, cutoff=85)
    return _alike(path, (each for name in names for each in ground.named(name)), 85)
