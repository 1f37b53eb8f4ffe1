"""The path that a packet probably meant, from git's renames and from near names."""

import posixpath
from dataclasses import dataclass

from predispatch.core.near import nearest
from predispatch.core.ruling import Evidence, Output
from predispatch.ground.evidence import presence
from predispatch.ground.footprint import unrecorded
from predispatch.ground.history import removal
from predispatch.ground.view import Ground

# Every package has one of these, so finding the name elsewhere says little.
_COMMON_STEMS = ("index", "__init__", "mod", "main", "lib", "types", "utils", "readme", "conftest", "config", "route")


@dataclass(frozen=True)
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


def _by_name(ground: Ground, path: str) -> Likely | None:
    folder, name = posixpath.split(path)
    common = name.partition(".")[0].lower() in _COMMON_STEMS
    beside = [each.rstrip("/") for each in ground.children(folder)]
    same = [] if common else ground.named(name)
    if typos := nearest(name, beside, cutoff=88, limit=2):
        meant, clear = posixpath.join(folder, typos[0]), len(typos) == 1 and not same
    elif same:
        meant, clear = nearest(path, same, cutoff=0)[0], len(same) == 1
    elif similar := nearest(name, beside, cutoff=72):
        meant, clear = posixpath.join(folder, similar[0]), False
    elif similar := nearest(path, ground.files(), cutoff=82):
        meant, clear = similar[0], False
    elif not common and (similar := nearest(name, ground.tree.by_name, cutoff=88)) and ground.named(similar[0]):
        meant, clear = ground.named(similar[0])[0], False
    else:
        return None
    return Likely(f"The nearest is `{meant}`.", (presence(ground, meant),), meant, clear)
