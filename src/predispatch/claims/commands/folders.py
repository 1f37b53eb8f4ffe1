"""Where a `cd` leads."""

import posixpath
import re

from predispatch.claims.bearings import Bearings
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.toolchain.documents import join
from predispatch.ground.toolchain.project import project_names
from predispatch.ground.view import Ground
from predispatch.syntax.shell_words import is_literal

_ROOT = lazy(r"\$\(git rev-parse --show-toplevel\)|\$\{?(?:REPO|PROJECT|CLAUDE_PROJECT)_(?:ROOT|DIR)\}?")
_PERSONAL = lazy(r"~|\$\{?HOME|/(?:Users|home|root|mnt|media|Volumes|workspaces?)/|[A-Za-z]:[/\\]")
_WORKTREE = lazy(r"^(?:\.claude/)?\.?worktrees/[^/]+/?")


@frozen
class Folder:
    path: str | None = ""  # None where it is outside the repository, or cannot be told
    entered: bool = False  # by the command itself; otherwise the root is only presumed
    guessed: bool = False


@frozen
class Move:
    """One `cd`."""

    written: str
    to: Folder
    missing: str | None = None  # the folder that it names, if there is none such
    personal: bool = False  # an absolute path on its author's machine
    stranded: str | None = None  # where an earlier `cd` of the same line has led, from which this one fails


LOST = Folder(None)


def move(ground: Ground, bearings: Bearings, here: Folder, written: str) -> Move:
    if root := _ROOT.match(written):
        return Move(written, move(ground, bearings, Folder("", True), "." + written[root.end() :]).to)
    if written.startswith("/") or _PERSONAL.match(written):
        inside = in_checkout(ground, bearings, written)
        return Move(written, inside, personal=inside.path is not None or _PERSONAL.match(written) is not None)
    if here.path is None or written == "-" or not is_literal(written):
        return Move(written, LOST)
    path = join(here.path, _WORKTREE.sub("", written))
    # Each line of a block is often written as if it started at the root, or where the plan last was.
    for start in (here.path, "", *bearings.entered):
        if not (found := join(start, written)).startswith(("..", "/")) and ground.is_folder(found):
            return Move(written, Folder(found, True, here.guessed))
    if ground.is_folder(path) or posixpath.normpath(written).lower() in project_names(ground.base):
        return Move(written, Folder(path if ground.is_folder(path) else "", True, True))
    return Move(written, LOST, None if path.startswith("..") or here.guessed else path)


def in_checkout(ground: Ground, bearings: Bearings, written: str) -> Folder:
    """The folder of this repository that an absolute path stands for."""
    parts = written.replace("\\", "/").rstrip("/").split("/")[:40]
    tails = [_WORKTREE.sub("", "/".join(parts[at + 1 :])) for at in range(len(parts))]
    personal = _PERSONAL.match(written) is not None
    for at, (part, tail) in enumerate(zip(parts, tails, strict=True)):
        if (personal or at > 1) and part.lower() in project_names(ground.base) and ground.is_folder(tail):
            return Folder(tail, True)
    if not personal:
        return LOST
    inside = next((tail for tail in tails[2:] if tail and ground.is_folder(tail)), None)
    # What the plan goes on to name there shows whether this is the place.
    lines = re.findall(re.escape(written.rstrip("/")) + r"""((?:/|["']?\s*+&&)[^\n]{0,300})""", bearings.text)[:20]
    named = {word.strip("./") for line in lines for word in re.findall(r"[\w./-]++", line)}
    paths = sorted(each if "/" in each else each.replace(".", "/") for each in named)
    for folder in (inside, ""):
        if folder is not None and any("/" in path and _has_home(ground, join(folder, path)) for path in paths):
            return Folder(folder, True)
    return LOST if inside is None else Folder(inside, True, True)


def _has_home(ground: Ground, path: str) -> bool:
    return ground.exists(path) or (path.count("/") > 1 and ground.is_folder(posixpath.dirname(path)))
