"""Where a `cd` leads."""

import posixpath
import re
from dataclasses import dataclass

from predispatch.claims.locate import Bearings
from predispatch.ground.toolchain.documents import join
from predispatch.ground.view import Ground
from predispatch.syntax.shell_words import is_literal

_ROOT = re.compile(r"\$\(git rev-parse --show-toplevel\)|\$\{?(?:REPO|PROJECT|CLAUDE_PROJECT)_(?:ROOT|DIR)\}?")
_PERSONAL = re.compile(r"~|\$\{?HOME|/(?:Users|home|root|mnt|media|Volumes|workspaces?)/|[A-Za-z]:[/\\]")
_WORKTREE = re.compile(r"^(?:\.claude/)?\.?worktrees/[^/]+/?")


@dataclass(frozen=True)
class Folder:
    path: str | None = ""  # None where it is outside the repository, or cannot be told
    entered: bool = False  # by the command itself; otherwise the root is only presumed
    guessed: bool = False


@dataclass(frozen=True)
class Move:
    """One `cd`."""

    written: str
    to: Folder
    missing: str | None = None  # the folder that it names, if there is none such
    personal: bool = False  # an absolute path on its author's machine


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
    if ground.is_folder(path) or posixpath.normpath(written).lower() == _project(ground):
        return Move(written, Folder(path if ground.is_folder(path) else "", True, True))
    return Move(written, LOST, None if path.startswith("..") or here.guessed else path)


def _project(ground: Ground) -> str:
    return re.split(r"\+|__", ground.tree.repository.folder.name.removesuffix(".git"))[-1].lower()


def in_checkout(ground: Ground, bearings: Bearings, written: str) -> Folder:
    """The folder of this repository that an absolute path stands for."""
    parts = written.replace("\\", "/").rstrip("/").split("/")[:40]
    tails = [_WORKTREE.sub("", "/".join(parts[at + 1 :])) for at in range(len(parts))]
    for part, tail in zip(parts, tails, strict=True):
        if part.lower() == _project(ground) and ground.is_folder(tail):
            return Folder(tail, True)
    if not _PERSONAL.match(written):
        return LOST
    # The plan's other absolute paths show where its checkout starts.
    below = re.findall(re.escape(written.rstrip("/")) + r"/([\w./-]+)", bearings.text)[:20]
    if any("/" in each and ground.is_file(each.rstrip(".")) for each in below):
        return Folder("", True)
    inside = next((tail for tail in tails[2:] if tail and ground.is_folder(tail)), None)
    return LOST if inside is None else Folder(inside, True, True)
