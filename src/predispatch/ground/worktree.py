"""Trees that read from the disk: the work tree, and the untracked inputs that workers are given."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from stat import S_ISREG
from typing import IO

from predispatch.core.errors import OutOfReach
from predispatch.core.text import sha256, spellings
from predispatch.ground.git import Repository
from predispatch.ground.trail import note_file, note_gap
from predispatch.ground.tree import SUBMODULE_MODE, Kind, Tree

_ON_DISK = "disk"  # stands in for the id of a blob that git does not have


class DiskTree(Tree):
    """A commit's files, plus the files on this disk that match `inputs`."""

    def __init__(self, repository: Repository, commit: str | None, inputs: tuple[str, ...]) -> None:
        self.root = repository.folder
        self.inputs = inputs
        self._prefix = self.root.as_posix().rstrip("/") + "/"
        # A tracked folder may have been swapped for a link.
        self._real_folder = cache(lambda folder: os.path.realpath(f"{self.root}/{folder}"))
        super().__init__(repository, commit)
        self._is_inside_folder = cache(lambda folder: self._is_inside(self._real_folder(folder)))

    def _entries(self) -> Iterator[tuple[str, str, str]]:
        if self.inputs:
            patterns = (f"--exclude={pattern}" for each in self.inputs for pattern in spellings(each))
            for path in self._list("--others", "--ignored", *patterns):
                yield "100644", _ON_DISK, path
        yield from self._tracked()

    def _tracked(self) -> Iterator[tuple[str, str, str]]:
        return super()._entries()

    def _list(self, *options: str) -> list[str]:
        return os.fsdecode(self.repository.git("ls-files", "-z", *options)).split("\0")[:-1]

    def _from_disk(self, path: str) -> bool:
        return self.blobs[path] == _ON_DISK

    def _file(self, path: str) -> str:
        folder, _, name = (spelling := self.spellings.get(path, path)).rpartition("/")
        note_file(self._prefix + spelling)
        file = f"{self._real_folder(folder)}/{name}"
        if os.path.islink(file):
            file = os.path.realpath(file)
        if not self._is_inside(file):
            raise OutOfReach(f"`{path}` is a link that leads out of the repository")
        if not os.path.isfile(file):
            raise OutOfReach(f"`{path}` is not a regular file")
        return file

    def _is_inside(self, real: str) -> bool:
        return f"{real}/".replace(os.sep, "/").startswith(self._prefix)

    def size(self, path: str) -> int:
        return os.path.getsize(self._file(path)) if self._from_disk(path) else super().size(path)

    def read_small(self, paths: Sequence[str], most: int) -> list[bytes | None]:
        in_git = [path for path in paths if not self._from_disk(path)]
        read = dict(zip(in_git, super().read_small(in_git, most), strict=True))
        return [read[path] if path in read else self._read_small(path, most) for path in paths]

    def _read_small(self, path: str, most: int) -> bytes | None:
        """The checks of `_file` in fewer system calls, since a search reads every file."""
        spelling = self.spellings.get(path, path)
        file = self._prefix + spelling
        try:
            note_file(file, status := os.lstat(file))
            if S_ISREG(status.st_mode) and self._is_inside_folder(spelling.rpartition("/")[0]):
                return _read(file, status.st_size) if status.st_size <= most else None
        except OSError:
            note_gap()
        return b""

    def read(self, path: str) -> bytes:
        if not self._from_disk(path):
            return super().read(path)
        with self.open(path) as file:
            return file.read()

    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        if not self._from_disk(path):
            return super().open(path)
        try:
            return open(self._file(path), "rb")
        except OSError as error:
            raise OutOfReach(f"`{path}` cannot be read: {error.strerror}") from None

    def blob_id(self, path: str) -> str:
        if not self._from_disk(path):
            return super().blob_id(path)
        # The id that git would give it, so that a work tree and its commit agree.
        digest = hashlib.new("sha256" if len(self.commit or "") == 64 else "sha1", b"blob %d\0" % self.size(path))
        with self.open(path) as file:
            while chunk := file.read(2**20):
                digest.update(chunk)
        return digest.hexdigest()


def _read(file: str, size: int) -> bytes:
    descriptor = os.open(file, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        return os.read(descriptor, size)
    finally:
        os.close(descriptor)


class WorkTree(DiskTree):
    """The tracked files as they are on disk now, with those of checked-out submodules."""

    def __init__(self, repository: Repository, inputs: tuple[str, ...]) -> None:
        self._sparse: set[str] = set()
        super().__init__(repository, repository.find_commit("HEAD"), inputs)

    def _tracked(self) -> Iterator[tuple[str, str, str]]:
        deleted = set(self._list("--deleted"))
        for entry in self._list("--stage", "-t", "--recurse-submodules"):
            tab = entry.index("\t")
            path = entry[tab + 1 :]
            if entry[0] == "S":  # left out of a sparse checkout, so read from git
                self._sparse.add(path)
            elif path in deleted and entry[2:8] != SUBMODULE_MODE:
                continue
            yield entry[2:8], entry[9 : tab - 2], path

    def digest(self) -> str:
        return sha256("\0".join((super().digest(), *sorted(self._sparse))))

    def _from_disk(self, path: str) -> bool:
        return self.spellings.get(path, path) not in self._sparse

    def kind(self, path: str) -> Kind:
        kind = super().kind(path)
        if kind is not Kind.MISSING:
            return kind
        note_file(self._prefix + path)
        if not os.path.lexists(self._prefix + path):
            return kind
        if not self._is_inside(os.path.realpath(self.root / path)):
            return Kind.OUTSIDE
        return Kind.UNTRACKED
