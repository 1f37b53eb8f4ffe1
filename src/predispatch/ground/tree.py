"""The files of one commit, or of the work tree."""

import os
import posixpath
import time
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from functools import cached_property
from typing import IO

from predispatch.core.errors import OutOfReach
from predispatch.core.text import composed, sha256
from predispatch.ground.git import Repository
from predispatch.ground.trail import note_gap

LINK_MODE, SUBMODULE_MODE = "120000", "160000"


class Kind(StrEnum):
    FILE = "file"
    FOLDER = "folder"
    MISSING = "missing"
    UNTRACKED = "untracked"  # on this disk, but not in a worker's checkout
    SUBMODULE = "submodule"  # inside a submodule whose files are not here
    OUTSIDE = "outside"  # beyond the repository, through `..` or a link


def parents(path: str) -> Iterator[str]:
    """The folders above a path, nearest first, ending with the root, ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


class Tree:
    """A commit's files. Paths are relative to the root, with forward slashes and composed accents."""

    def __init__(self, repository: Repository, commit: str | None) -> None:
        self.repository = repository
        self.commit = commit
        self.listed_at = time.time()
        self.blobs: dict[str, str] = {}
        self.links: set[str] = set()
        self.submodules: set[str] = set()
        self.unreadable: set[str] = set()  # those that a search could not read
        self.spellings: dict[str, str] = {}  # git's own, where it is not the composed one
        for mode, blob, path in self._entries():
            if not path.isascii() and composed(path) != path:
                self.spellings[composed(path)], path = path, composed(path)
            if mode == SUBMODULE_MODE:
                self.submodules.add(path)
                continue
            self.blobs[path] = blob
            if mode == LINK_MODE:
                self.links.add(path)

    def _entries(self) -> Iterator[tuple[str, str, str]]:
        listing = self.repository.git("ls-tree", "-r", "-z", "--full-tree", str(self.commit))
        for entry in os.fsdecode(listing).split("\0")[:-1]:
            tab = entry.index("\t")
            yield entry[:6], entry[12:tab], entry[tab + 1 :]

    def digest(self) -> str:
        """Changes with the commit and with the list of files."""
        return sha256(
            "\0".join(
                (str(self.commit), *self.blobs, *self.blobs.values(), *sorted(self.links), *sorted(self.submodules))
            )
        )

    @cached_property
    def paths(self) -> list[str]:
        return sorted(self.blobs)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """Files and folders by the last part of their path."""
        names: dict[str, list[str]] = {}
        folders = {""}
        for path in self.paths:
            folder, _, name = path.rpartition("/")
            names.setdefault(name, []).append(path)
            while folder not in folders:
                folders.add(folder)
                above, _, name = folder.rpartition("/")
                names.setdefault(name, []).append(folder)
                folder = above
        return names

    def under(self, folder: str) -> list[str]:
        start, end = self._span(folder)
        return self.paths[start:end]

    def _span(self, folder: str) -> tuple[int, int]:
        if not folder:
            return 0, len(self.paths)
        # "0" is the character after "/".
        return bisect_left(self.paths, folder + "/"), bisect_left(self.paths, folder + "0")

    def follow(self, path: str) -> str | None:
        """The path with its links resolved. None if it leads out of the repository, or round in a loop."""
        for _ in range(16):
            if path.startswith(("/", "../")) or path == "..":
                return None
            link = next((part for part in (path, *parents(path)) if part in self.links), None) if self.links else None
            if not link:
                return path
            target = os.fsdecode(self.repository.blob(self.blobs[link]) or b"/")
            path = posixpath.normpath(posixpath.join(posixpath.dirname(link), target) + path[len(link) :])
            path = "" if path == "." else path
        return None

    def submodule_of(self, path: str) -> str | None:
        return next((part for part in parents(path) if part in self.submodules), None) if self.submodules else None

    def kind(self, path: str) -> Kind:
        """Like `size` and `open`, this takes a path whose links are already followed."""
        if path in self.blobs:
            return Kind.FILE
        start, end = self._span(path)
        if start < end or not path or any(f"{each}/".startswith(f"{path}/") for each in self.submodules):
            return Kind.FOLDER
        return Kind.SUBMODULE if self.submodule_of(path) else Kind.MISSING

    def size(self, path: str) -> int:
        size = self.repository.size(self.blobs[path])
        if size is None:
            raise OutOfReach(f"this copy of the repository lacks the content of `{path}`")
        return size

    def read(self, path: str) -> bytes:
        return self.repository.blob(self.blobs[path]) or b""

    def read_small(self, paths: Sequence[str], most: int) -> list[bytes | None]:
        """Many files at once. One of more than `most` bytes gives None, and one that cannot be read is empty."""
        return self.repository.small_blobs([self.blobs[path] for path in paths], most)

    def stamps(self, paths: Sequence[str]) -> list[object]:
        """What changes whenever each file does, and costs less than reading it. None for one that has no such thing."""
        return [self.blobs[path] for path in paths]

    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        return self.repository.stream(self.blobs[path])

    def blob_id(self, path: str) -> str:
        return self.blobs[path]

    @cached_property
    def unfetched(self) -> list[str]:
        """The files whose content a partial clone lacks. A search passes over them."""
        if not self.commit or not any((self.repository.git_dir / "objects/pack").glob("*.promisor")):
            return []
        listing = self.repository.git("rev-list", "--objects", "--no-walk", "--missing=print", self.commit, check=False)
        note_gap()
        missing = {line[1:].decode() for line in listing.split(b"\n") if line[:1] == b"?"}
        return [path for path, blob in self.blobs.items() if blob in missing]
