"""Trees that read from the disk: the work tree, and the untracked inputs that workers are given."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import IO

from predispatch.core.errors import OutOfReach
from predispatch.core.text import spellings
from predispatch.ground.git import Repository
from predispatch.ground.tree import SUBMODULE_MODE, Kind, Tree, parents

_ON_DISK = "disk"  # stands in for the id of a blob that git does not have


class DiskTree(Tree):
    """A commit's files, plus the files on this disk that match `inputs`."""

    def __init__(self, repository: Repository, commit: str | None, inputs: tuple[str, ...]) -> None:
        self.root = repository.folder
        self.inputs = inputs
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
        return os.fsdecode(self.repository.git("ls-files", "-z", *options)).split("\0")[:-1]

    def _from_disk(self, path: str) -> bool:
        return self.blobs[path] == _ON_DISK

    def _file(self, path: str) -> Path:
        file = Path(os.path.realpath(self.root / self.spellings.get(path, path)))
        if not file.is_relative_to(self.root):
            raise OutOfReach(f"`{path}` is a link that leads out of the repository")
        if not file.is_file():
            raise OutOfReach(f"`{path}` is not a regular file")
        return file

    def size(self, path: str) -> int:
        return self._file(path).stat().st_size if self._from_disk(path) else super().size(path)

    def read(self, path: str) -> bytes:
        if not self._from_disk(path):
            return super().read(path)
        with self.open(path) as file:
            return file.read()

    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        if not self._from_disk(path):
            return super().open(path)
        try:
            return self._file(path).open("rb")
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

    def _from_disk(self, path: str) -> bool:
        return self.spellings.get(path, path) not in self._sparse

    def kind(self, path: str) -> Kind:
        kind = super().kind(path)
        if kind is not Kind.MISSING or "\0" in path or not os.path.lexists(f"{self.root}/{path}"):
            return kind
        if not Path(os.path.realpath(self.root / path)).is_relative_to(self.root):
            return Kind.OUTSIDE
        return Kind.UNTRACKED

    def grep(self, *arguments: str, paths: tuple[str, ...]) -> bytes:
        paths += tuple(f":(exclude,literal){folder}" for folder in self._linked_folders)
        output = self.repository.git("grep", "--recurse-submodules", *arguments, "--", *paths, check=False)
        if not self._sparse:
            return output
        staged = self.repository.git("grep", "--cached", *arguments, "--", *paths, check=False).split(b"\n")
        rows = [*output.split(b"\n"), *(row for row in staged if os.fsdecode(row.partition(b"\0")[0]) in self._sparse)]
        return b"\n".join(sorted((row for row in rows if row), key=lambda row: row.partition(b"\0")[0]))

    @cached_property
    def _linked_folders(self) -> list[str]:
        """Tracked folders that have been swapped for links. git's search would follow them, wherever they lead."""
        homes = {self.spellings.get(path, path).rpartition("/")[0] for path in self.blobs}
        folders = homes.union(*map(parents, homes)) - {""}
        return sorted(folder for folder in folders if os.path.islink(f"{self.root}/{folder}"))
