"""Trees that read from the disk: the work tree, and the untracked inputs that workers are given."""

import errno
import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from itertools import groupby
from stat import S_ISREG
from typing import IO

from predispatch.core.errors import OutOfReach
from predispatch.core.text import sha256, spellings
from predispatch.ground.git import Repository
from predispatch.ground.trail import note_file, note_gap, stamp_of
from predispatch.ground.tree import SUBMODULE_MODE, Kind, Tree, parents

_ON_DISK = "disk"  # stands in for the id of a blob that git does not have
_PLAINLY = sum(getattr(os, name, 0) for name in ("O_RDONLY", "O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_NO_FILE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.EMLINK, errno.ENXIO)  # gone, a link or a socket


class DiskTree(Tree):
    """A commit's files, plus the files on this disk that match `inputs`."""

    def __init__(self, repository: Repository, commit: str | None, inputs: tuple[str, ...]) -> None:
        self.root = repository.folder
        self.inputs = inputs
        self._prefix = self.root.as_posix().rstrip("/") + "/"
        self._real_folder = cache(self._find_folder)
        self._is_own_folder = cache(lambda folder: self._is_inside(self._real_folder(folder)))
        super().__init__(repository, commit)

    def _entries(self) -> Iterator[tuple[str, str, str]]:
        if self.inputs:
            patterns = (f"--exclude={pattern}" for each in self.inputs for pattern in spellings(each))
            for path in self._list("--others", "--ignored", *patterns):
                yield "100644", _ON_DISK, path
        yield from self._tracked()

    def _tracked(self) -> Iterator[tuple[str, str, str]]:
        return super()._entries()

    def _list(self, *options: str) -> list[str]:
        return _names(self.repository.git("ls-files", "-z", *options))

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

    def _find_folder(self, folder: str) -> str:
        """A tracked folder may have been swapped for a link."""
        for each in filter(None, (folder, *parents(folder))):
            note_file(self._prefix + each)
        return os.path.realpath(f"{self.root}/{folder}")

    def _is_inside(self, real: str) -> bool:
        return f"{real}/".replace(os.sep, "/").startswith(self._prefix)

    def size(self, path: str) -> int:
        return os.path.getsize(self._file(path)) if self._from_disk(path) else super().size(path)

    def read_small(self, paths: Sequence[str], most: int) -> list[bytes | None]:
        in_git = [path for path in paths if not self._from_disk(path)]
        read = dict(zip(in_git, super().read_small(in_git, most), strict=True))
        on_disk = [(path, self.spellings.get(path, path)) for path in paths if path not in read]
        for folder, group in groupby(on_disk, lambda pair: pair[1].rpartition("/")[0]):
            if self._is_own_folder(folder):
                for path, spelling in group:
                    try:
                        read[path] = _read_small(self._prefix + spelling, most)
                    except OSError:
                        self.unreadable.add(path)
                        note_gap()
            else:
                note_gap()
        return [read.get(path, b"") for path in paths]

    def stamps(self, paths: Sequence[str]) -> list[object]:
        return [self._stamp(path) if self._from_disk(path) else self.blobs[path] for path in paths]

    def _stamp(self, path: str) -> int | None:
        spelling = self.spellings.get(path, path)
        return stamp_of(self._prefix + spelling) if self._is_own_folder(spelling.rpartition("/")[0]) else None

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


def _names(listing: bytes) -> list[str]:
    return os.fsdecode(listing).split("\0")[:-1]


def _read_small(file: str, most: int) -> bytes | None:
    """In as few system calls as will do, since a search reads every file. Links and pipes count as empty."""
    try:
        descriptor = os.open(file, _PLAINLY)
    except OSError as error:
        if error.errno not in _NO_FILE:  # the next try may succeed, so "empty" must not be remembered
            raise
        note_file(file)
        return b""
    try:
        note_file(file, status := os.fstat(descriptor))
        if not S_ISREG(status.st_mode):
            return b""
        return os.read(descriptor, status.st_size) if status.st_size <= most else None
    finally:
        os.close(descriptor)


class WorkTree(DiskTree):
    """The tracked files as they are on disk now, with those of checked-out submodules."""

    def __init__(self, repository: Repository, inputs: tuple[str, ...]) -> None:
        self._sparse: set[str] = set()
        super().__init__(repository, repository.find_commit("HEAD"), inputs)

    def _tracked(self) -> Iterator[tuple[str, str, str]]:
        with self.repository.running("ls-files", "-z", "--deleted") as output:  # it has to look for every file
            entries = self._list("--stage", "-t", "--recurse-submodules")
            deleted = set(_names(output()))
        for entry in entries:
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


class LeftOut(Tree):
    """The files that a sparse checkout has in its index and not on disk."""

    def _entries(self) -> Iterator[tuple[str, str, str]]:
        for entry in _names(self.repository.git("ls-files", "-z", "--stage", "-t")):
            if entry[0] == "S":
                tab = entry.index("\t")
                yield entry[2:8], entry[9 : tab - 2], entry[tab + 1 :]
