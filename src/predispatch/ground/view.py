"""The ground: what rules may ask about a tree. It has no way to write, and it records every question."""

from bisect import insort
from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager
from functools import cached_property
from typing import IO, Any, TypeVar

from predispatch.core.change import Change
from predispatch.core.errors import InputError, OutOfReach
from predispatch.core.limits import FILE_BYTES
from predispatch.core.ruling import Excerpt, Question
from predispatch.core.text import composed, decode, split_lines
from predispatch.ground.footprint import record, recording, replay
from predispatch.ground.git import Repository
from predispatch.ground.globs import literal_folder, matcher
from predispatch.ground.overlay import Overlay
from predispatch.ground.search import Searcher
from predispatch.ground.tree import Kind, Tree
from predispatch.ground.worktree import DiskTree, WorkTree

T = TypeVar("T")

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
# Pins quote packets and code. Were they searched, committing one would change the answers that it rests on.
_NOT_OURS = ":(exclude).predispatch"
_UNREADABLE = {
    Kind.FOLDER: "is a folder",
    Kind.MISSING: "does not exist",
    Kind.UNTRACKED: "is untracked or ignored, so a worker's checkout will lack it",
    Kind.SUBMODULE: "is inside a submodule whose files are not here",
    Kind.OUTSIDE: "leads out of the repository",
}


class Ground:
    """Paths are relative to the root, with forward slashes; the root itself is ""."""

    def __init__(self, tree: Tree, overlay: Overlay | None = None, base: "Ground | None" = None) -> None:
        self.tree = tree
        self.commit = tree.commit
        self.base: Ground = base or self  # the same tree with nothing laid over it
        self._overlay = overlay or Overlay()
        self._memo: dict[Hashable, tuple[Any, frozenset[Question]]] = {}

    def with_changes(self, changes: Iterable[Change]) -> "Ground":
        changes = tuple(changes)
        if not changes:
            return self
        ground = Ground(self.tree, self._overlay.copy(), self.base)
        for change in changes:
            ground._overlay.apply(change, lambda path: [path] if ground.is_file(path) else ground.files(path))
        return ground

    def memo(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute once for this ground. Unlike a plain cache, it adds the same questions to every footprint."""
        if key not in self._memo:
            with recording() as asked:
                value = compute()
            self._memo[key] = value, frozenset(asked)
            return value
        remembered: T = self._memo[key][0]
        replay(self._memo[key][1])
        return remembered

    # What is there.

    def kind(self, path: str) -> Kind:
        record("kind", path)
        overlay = self._overlay
        if path in overlay.added:
            return Kind.FILE
        if path in overlay.removed:
            return Kind.MISSING
        if path in overlay.folders:
            return Kind.FOLDER
        real = self.tree.follow(path)
        kind = Kind.OUTSIDE if real is None else self.tree.kind(real)
        if kind is Kind.FOLDER and overlay.removed and real and (files := self.tree.under(real)):
            return Kind.MISSING if overlay.removed.issuperset(files) else kind
        return kind

    def is_file(self, path: str) -> bool:
        return self.kind(path) is Kind.FILE

    def is_folder(self, path: str) -> bool:
        return self.kind(path) is Kind.FOLDER

    def exists(self, path: str) -> bool:
        return self.kind(path) in (Kind.FILE, Kind.FOLDER)

    def files(self, folder: str = "") -> list[str]:
        """Every file under a folder, sorted."""
        record("files", folder)
        return self._files(folder)

    def _files(self, folder: str) -> list[str]:
        real, added = self.tree.under(folder), self._added(folder)
        return self._laid_over(real, added) if added or self._overlay.removed else real

    def _added(self, folder: str) -> list[str]:
        overlay, prefix = self._overlay, folder and folder + "/"
        if not overlay.removed and folder not in overlay.folders:
            return []
        return [path for path in overlay.added if path.startswith(prefix) and path not in self.tree.blobs]

    def _laid_over(self, real: list[str], added: Iterable[str]) -> list[str]:
        removed = self._overlay.removed
        paths = [path for path in real if path not in removed] if removed else list(real)
        for path in added:  # there are few, and sorting would compare all the rest again
            insort(paths, path)
        return paths

    def children(self, folder: str) -> list[str]:
        """The names directly inside a folder, sorted. A folder's name ends in a slash."""
        record("children", folder)
        if any(path.startswith(folder) for path in self._overlay.removed):
            return sorted(_first_parts(self._files(folder), folder))
        real = self.base.memo(("children", folder), lambda: _first_parts(self.tree.under(folder), folder))
        return sorted(real | _first_parts(self._added(folder), folder))

    def named(self, name: str) -> list[str]:
        """Every file and folder whose path ends in `name`, which may have several parts."""
        record("named", name)
        overlay, suffix = self._overlay, "/" + name
        paths = (*self.tree.by_name.get(name.rpartition("/")[2], ()), *overlay.added, *overlay.folders)
        return sorted({path for path in paths if path == name or path.endswith(suffix)} - overlay.removed)

    def glob(self, pattern: str) -> list[str]:
        """The files that match, from the root. `*` stays within a folder and `**` crosses them."""
        record("glob", pattern)
        fits, folder = matcher(pattern), literal_folder(pattern)
        real = self.base.memo(("glob", pattern), lambda: list(filter(fits, self.tree.under(folder))))
        return self._laid_over(real, filter(fits, self._added(folder)))

    # What is planned.

    def changes(self, path: str) -> tuple[Change, ...]:
        """The planned changes that touch a path, in order."""
        return self._overlay.changes.get(path, ())

    def changed_paths(self) -> list[str]:
        return list(self._overlay.changes)

    def origin(self, path: str) -> str | None:
        """The real file that holds a file's content: itself, or where it was moved from. None if only planned."""
        if not self.is_file(path):
            return None
        return self._overlay.added[path] if path in self._overlay.added else self.tree.follow(path)

    # What it says. Each of these gives the real content, without planned edits, or raises OutOfReach.

    def _real(self, path: str) -> str:
        real = self.origin(path)
        if real is None:
            raise OutOfReach(f"`{path}` {_UNREADABLE.get(self.kind(path), 'is only planned, so it cannot be read')}")
        return real

    def size(self, path: str) -> int:
        real = self._real(path)
        record("size", real)
        return self.tree.size(real)

    def read(self, path: str) -> bytes:
        real = self._real(path)
        record("read", real)
        return self.base.memo(("read", real), lambda: self._whole(real))

    def _whole(self, real: str) -> bytes:
        if self.tree.size(real) > FILE_BYTES:
            raise OutOfReach(f"`{real}` is larger than {FILE_BYTES // 2**20} MiB")
        data = self.tree.read(real)
        if data.startswith(_LFS_POINTER):
            raise OutOfReach(f"`{real}` is a Git LFS pointer, not the file itself")
        return data

    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        """A stream of a file of any size. It may not be seekable."""
        real = self._real(path)
        record("blob", real)
        if self.tree.size(real) < 1024:
            self._whole(real)  # refuses an LFS pointer
        return self.tree.open(real)

    def blob_id(self, path: str) -> str:
        """Changes exactly when the content does, so facts can be cached by it."""
        real = self._real(path)
        record("blob", real)
        return self.base.memo(("blob", real), lambda: self.tree.blob_id(real))

    def text(self, path: str) -> str:
        """With composed accents, as a packet's claims have them."""
        try:
            return self.base.memo(("text", self._real(path)), lambda: composed(decode(self.read(path), path)))
        except InputError:
            raise OutOfReach(f"`{path}` is a binary file") from None

    def lines(self, path: str) -> list[str]:
        return self.base.memo(("lines", self._real(path)), lambda: split_lines(self.text(path)))

    def search(self, text: str, *pathspecs: str, word: bool = False) -> list[Excerpt]:
        """The lines of the real tree that hold `text`, up to SEARCH_HITS. `pathspecs` are such as `*.py`."""
        question = "\t".join((text, *pathspecs))
        kind = "word" if word else "search"
        record(kind, question)
        return self.base.memo((kind, question), lambda: self.base._searcher.search(text, (*pathspecs, _NOT_OURS), word))

    def has_word(self, word: str, *pathspecs: str) -> bool:
        """Whether `search` would find it as a word, which is quicker to tell."""
        question = "\t".join((word, *pathspecs))
        record("word", question)
        return self.base.memo(("has", question), lambda: self.base._searcher.finds(word, (*pathspecs, _NOT_OURS), True))

    @cached_property
    def _searcher(self) -> Searcher:
        return Searcher(self.tree)


def _first_parts(paths: Iterable[str], folder: str) -> set[str]:
    start = len(folder) + 1 if folder else 0
    return {"".join(path[start:].partition("/")[:2]) for path in paths}


def open_ground(repository: Repository, at: str | None = None, inputs: tuple[str, ...] = ()) -> Ground:
    """The commit `at`, or else the work tree. A bare repository has none, and gives HEAD."""
    if at is None and repository.root is not None:
        return Ground(WorkTree(repository, inputs))
    commit = repository.commit(at or "HEAD")
    return Ground(DiskTree(repository, commit, inputs) if inputs and repository.root else Tree(repository, commit))
