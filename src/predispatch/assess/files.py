"""Where plans are read from."""

import os
from collections.abc import Mapping
from pathlib import Path

from predispatch.core.errors import InputError, OutOfReach
from predispatch.core.limits import PLAN_BYTES, SUPPLIED_BYTES
from predispatch.core.records import frozen
from predispatch.ground.git import Repository
from predispatch.ground.trail import note_file, note_gap
from predispatch.ground.tree import Kind, Tree
from predispatch.ground.worktree import LeftOut
from predispatch.packet.model import Files

_NEVER_PLANS = (".git", "node_modules", ".venv", "__pycache__", ".predispatch")


def _most_bytes(path: str) -> int:
    """One byte over the limit is enough to refuse a plan by. A planted file has a limit of its own."""
    return (SUPPLIED_BYTES if "/supplied/" in f"/{path}" else PLAN_BYTES) + 1


@frozen
class DiskFiles:
    """Paths are relative to `root`. A plan that is kept outside the repository has an absolute one."""

    root: Path

    def read(self, path: str) -> bytes | None:
        note_file(os.fspath(file := self.root / path))
        if not os.path.isfile(file):
            return None
        if not os.path.isabs(path) and not file.resolve().is_relative_to(self.root):
            raise InputError("this is a link that leads out of the repository", path)
        try:
            with file.open("rb") as stream:
                return stream.read(_most_bytes(path))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", path) from None

    def under(self, folder: str) -> list[str]:
        found = []
        start = os.fspath(self.root / folder)
        note_file(start)
        for place, folders, names in os.walk(start):
            folders[:] = [name for name in folders if name not in _NEVER_PLANS]
            for name in folders:
                note_file(os.path.join(place, name))
            prefix = (folder + place[len(start) :] if folder else place[len(start) + 1 :]).replace(os.sep, "/")
            found += [f"{prefix}/{name}" if prefix else name for name in names]
        return sorted(found)


@frozen
class CommitFiles:
    tree: Tree

    def read(self, path: str) -> bytes | None:
        real = self.tree.follow(path)
        if real is None or self.tree.kind(real) is not Kind.FILE:
            return None
        try:
            size = self.tree.size(real)
        except OutOfReach as reason:
            raise InputError(str(reason), path) from None
        if size <= PLAN_BYTES:
            return self.tree.read(real)
        with self.tree.open(real) as stream:
            return stream.read(_most_bytes(path))

    def under(self, folder: str) -> list[str]:
        return self.tree.under(folder)


@frozen
class SparseFiles(DiskFiles):
    """A sparse checkout. What it leaves out, such as pins, waivers and earlier plans, is read from git."""

    left_out: CommitFiles

    def read(self, path: str) -> bytes | None:
        data = super().read(path)
        if data is None and (data := self.left_out.read(path)) is not None:
            note_gap()
        return data

    def under(self, folder: str) -> list[str]:
        if more := self.left_out.under(folder):
            note_gap()
        return sorted({*super().under(folder), *more})


def work_files(repository: Repository) -> DiskFiles:
    if repository.root and repository.may_be_sparse:
        return SparseFiles(repository.root, CommitFiles(LeftOut(repository, None)))
    return DiskFiles(repository.folder)


class Listed:
    """Files whose folders are each listed once, however many plans look for their siblings."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._listings: dict[str, list[str]] = {}

    def read(self, path: str) -> bytes | None:
        return self._files.read(path)

    def under(self, folder: str) -> list[str]:
        if folder not in self._listings:
            self._listings[folder] = self._files.under(folder)
        return self._listings[folder]


@frozen(eq=False)
class MemoryFiles:
    """Files held in memory, such as standard input, in front of others if there are any."""

    contents: Mapping[str, bytes]
    behind: Files | None = None

    def read(self, path: str) -> bytes | None:
        if path in self.contents or self.behind is None:
            return self.contents.get(path)
        return self.behind.read(path)

    def under(self, folder: str) -> list[str]:
        own = (path for path in self.contents if not folder or path.startswith(folder + "/"))
        return sorted({*own, *(self.behind.under(folder) if self.behind else ())})
