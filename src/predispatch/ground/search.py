"""Finding text in a tree's files, as `git grep -F` would.

A plan leads to many searches, and git would read every file for each. Here the small files are read once, and joined
into sheaves that take one scan each to tell which of them hold the text.
"""

import codecs
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import accumulate, islice

from predispatch.core.errors import OutOfReach
from predispatch.core.limits import FILE_BYTES, SEARCH_HITS, SEARCH_MEMORY_BYTES
from predispatch.core.ruling import Excerpt
from predispatch.ground.pathspecs import picker
from predispatch.ground.tree import Tree

_SHEAF_FILES = 128
_SMALL_BYTES = 256 * 2**10
_WORD = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_")

Sheaf = Sequence[str]
# A sheaf's text, where each file ends in it, and the files that are too large to be in it.
Joined = tuple[bytes, list[int], list[str]]


class Searcher:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._kept: dict[str, Joined] = {}
        self._room = SEARCH_MEMORY_BYTES
        self._picked = cache(self._pick)

    def search(self, text: str, pathspecs: tuple[str, ...], word: bool) -> list[Excerpt]:
        """In the order of paths and lines. Binary files and links are passed over."""
        if not text or "\0" in text or "\n" in text:
            return []
        needle = text.encode(errors="replace")
        picks, sheaves = self._picked(pathspecs)
        paths = sorted(path for sheaf in sheaves for path in self._may_hold(sheaf, needle) if picks(path))
        return list(islice((hit for path in paths for hit in self._hits(path, needle, word)), SEARCH_HITS))

    @cached_property
    def _sheaves(self) -> list[Sheaf]:
        """Each has files of one extension, since most searches go by that."""
        passed_over = self._tree.links.union(self._tree.unfetched)
        groups: dict[str, list[str]] = {}
        for path in self._tree.paths:
            if path not in passed_over:
                extension = path.rpartition(".")[2]
                groups.setdefault("" if "/" in extension else extension, []).append(path)
        return [group[at : at + _SHEAF_FILES] for group in groups.values() for at in range(0, len(group), _SHEAF_FILES)]

    def _pick(self, pathspecs: tuple[str, ...]) -> tuple[Callable[[str], bool], list[Sheaf]]:
        picks = picker(pathspecs)
        return picks, [sheaf for sheaf in self._sheaves if any(map(picks, sheaf))]

    def _may_hold(self, sheaf: Sheaf, needle: bytes) -> Iterator[str]:
        text, ends, large = self._kept.get(sheaf[0]) or self._join(sheaf)
        yield from large
        at = text.find(needle)
        while at >= 0:
            yield sheaf[index := bisect_right(ends, at)]
            at = text.find(needle, ends[index])

    def _join(self, sheaf: Sheaf) -> Joined:
        contents = self._tree.read_small(sheaf, _SMALL_BYTES)
        texts = [_searchable(each or b"") for each in contents]
        large = [path for path, each in zip(sheaf, contents, strict=True) if each is None]
        joined = b"".join(texts), list(accumulate(map(len, texts))), large
        if len(joined[0]) <= self._room:
            self._room -= len(joined[0])
            self._kept[sheaf[0]] = joined
        return joined

    def _hits(self, path: str, needle: bytes, word: bool) -> Iterator[Excerpt]:
        line = 1
        for block in self._blocks(path, needle):
            counted = 0
            for start, end in _lines_with(block, needle, word):
                line, counted = line + block.count(b"\n", counted, start), start
                yield Excerpt(path, line, block[start:end].decode(errors="replace"))
            line += block.count(b"\n", counted)

    def _blocks(self, path: str, needle: bytes) -> Iterator[bytes]:
        with suppress(OutOfReach):
            if self._tree.size(path) <= FILE_BYTES:
                yield _searchable(self._tree.read(path))
            elif any(needle in block for block in self._streamed(path)):  # counting lines costs more than looking
                yield from self._streamed(path)

    def _streamed(self, path: str) -> Iterator[bytes]:
        """In pieces that end where a line does, unless the line is longer than a file that is read whole."""
        with self._tree.open(path) as stream:
            block = _searchable(stream.read(8000))
            while block:
                yield block + stream.readline(FILE_BYTES)
                block = stream.read(2**20)


def _searchable(data: bytes) -> bytes:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode(errors="replace")
    return b"" if data.find(0, 0, 8000) >= 0 else data


def _lines_with(block: bytes, needle: bytes, word: bool) -> Iterator[tuple[int, int]]:
    at = block.find(needle)
    while at >= 0:
        past = at + len(needle)
        if word and ((at and block[at - 1] in _WORD) or (past < len(block) and block[past] in _WORD)):
            at = block.find(needle, at + 1)
            continue
        end = block.find(b"\n", past) % (len(block) + 1)
        yield block.rfind(b"\n", 0, at) + 1, end
        at = block.find(needle, end)
