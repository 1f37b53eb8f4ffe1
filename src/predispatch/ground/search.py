"""Finding text in a tree's files, as `git grep -F` would.

A plan leads to many searches, and git would read every file for each. Here the small files are read once, and joined
into sheaves that take one scan each to tell which of them hold the text. Of a sheaf that there is no room for, only
its distinct words are kept, which tell whether it is worth reading again.
"""

import codecs
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import accumulate, chain, islice

from predispatch.core.errors import OutOfReach
from predispatch.core.limits import FILE_BYTES, SEARCH_HITS, SEARCH_MEMORY_BYTES
from predispatch.core.ruling import Excerpt
from predispatch.ground.pathspecs import picker
from predispatch.ground.tree import Tree

_SHEAF_FILES = 128
_SMALL_BYTES = 256 * 2**10
_WORD = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_")

Sheaf = Sequence[str]
# A sheaf's text, where each file starts in it and the last one ends, and the files that are too large to be in it.
Joined = tuple[bytes, list[int], list[str]]


class Searcher:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._kept: dict[str, Joined] = {}
        self._words: dict[str, tuple[bytes, list[str]] | None] = {}  # None for a sheaf that was read only once
        self._room = SEARCH_MEMORY_BYTES
        self._picked = cache(self._pick)

    def search(self, text: str, pathspecs: tuple[str, ...], word: bool) -> list[Excerpt]:
        """In the order of paths and lines. Binary files and links are passed over."""
        if not text or "\0" in text or "\n" in text:
            return []
        needle = text.encode(errors="replace")
        picks, sheaves = self._picked(pathspecs)
        places = sorted((path, at, sheaf[0]) for sheaf in sheaves for path, at in self._may_hold(sheaf, needle))
        hits = (
            _hits(path, self._blocks(path, at, first, needle), needle, word)
            for path, at, first in places
            if picks(path)
        )
        return list(islice(chain.from_iterable(hits), SEARCH_HITS))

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

    def _may_hold(self, sheaf: Sheaf, needle: bytes) -> Iterator[tuple[str, int]]:
        """Each file with its place in the sheaf, or with -1 if it is too large to be there."""
        words = self._words.get(sheaf[0])
        if words and not all(each in words[0] for each in needle.split()):
            yield from ((path, -1) for path in words[1])
            return
        text, starts, large = self._kept.get(sheaf[0]) or self._join(sheaf)
        yield from ((path, -1) for path in large)
        at = text.find(needle)
        while at >= 0:
            index = bisect_right(starts, at) - 1
            yield sheaf[index], index
            at = text.find(needle, starts[index + 1])

    def _join(self, sheaf: Sheaf) -> Joined:
        contents = self._tree.read_small(sheaf, _SMALL_BYTES)
        texts = [_searchable(each or b"") for each in contents]
        large = [path for path, each in zip(sheaf, contents, strict=True) if each is None]
        joined = b"".join(texts), [0, *accumulate(map(len, texts))], large
        self._keep(sheaf[0], joined)
        return joined

    def _keep(self, first: str, joined: Joined) -> None:
        text, _, large = joined
        if len(text) <= self._room - SEARCH_MEMORY_BYTES // 3:  # the last third is for words
            self._kept[first] = joined
            self._room -= len(text)
        elif first not in self._words:
            self._words[first] = None  # many runs search only once, and picking out words costs as much as reading
        elif not self._words[first] and self._room > 0:
            words = b" ".join(set(text.split()))
            self._words[first] = words, large
            self._room -= len(words)

    def _blocks(self, path: str, at: int, first: str, needle: bytes) -> Iterator[bytes]:
        if at >= 0 and first in self._kept:
            text, starts, _ = self._kept[first]
            yield text[starts[at] : starts[at + 1]]
            return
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


def _hits(path: str, blocks: Iterable[bytes], needle: bytes, word: bool) -> Iterator[Excerpt]:
    line = 1
    for block in blocks:
        counted = 0
        for start, end in _lines_with(block, needle, word):
            line, counted = line + block.count(b"\n", counted, start), start
            yield Excerpt(path, line, block[start:end].decode(errors="replace"))
        line += block.count(b"\n", counted)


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
