"""Finding text in a tree's files, as `git grep -F` would.

A plan leads to many searches, and git would read every file for each. Here the small files are read once, and joined
into sheaves that take one scan each to tell which of them hold the text. Of a sheaf that there is no room for, only
its distinct words are kept, which tell whether it is worth reading again.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import accumulate, islice, pairwise
from zlib import crc32

from predispatch.core.errors import OutOfReach
from predispatch.core.limits import FILE_BYTES, SEARCH_HITS, SEARCH_MEMORY_BYTES
from predispatch.core.ruling import Excerpt
from predispatch.core.text import composed, encoding_of
from predispatch.ground.pathspecs import picker
from predispatch.ground.tree import Tree
from predispatch.ground.vocabulary import WORD_BYTES, Vocabulary, is_worth_keeping, kept_vocabulary, vocabulary_of

_SHEAF_FILES = 127  # a prime, since the low bits of like names' checksums are alike
_SMALL_BYTES = 256 * 2**10

Sheaf = Sequence[str]
# A sheaf's text, where each file starts in it and the last one ends, and the files that are too large to be in it.
Joined = tuple[bytes, list[int], list[str]]
# A file, its place in its sheaf or -1, and the first file of that sheaf.
Place = tuple[str, int, str]


class Searcher:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._kept: dict[str, Joined] = {}
        self._words: dict[str, Vocabulary | None] = {}  # None for a sheaf that was read only once
        self._room = SEARCH_MEMORY_BYTES
        self._picked = cache(self._pick)

    def search(self, text: str, pathspecs: tuple[str, ...], word: bool) -> list[Excerpt]:
        """In the order of paths and lines. Binary files and links are passed over."""
        needle = composed(text).encode(errors="replace")
        return list(islice(self._hits_in(sorted(self._places(needle, pathspecs)), needle, word), SEARCH_HITS))

    def finds(self, text: str, pathspecs: tuple[str, ...], word: bool) -> bool:
        """It stops at the first line, and so seldom reads much of a tree that has the text."""
        needle = composed(text).encode(errors="replace")
        return any(self._hits_in(self._places(needle, pathspecs), needle, word))

    def _places(self, needle: bytes, pathspecs: tuple[str, ...]) -> Iterator[Place]:
        if needle and b"\0" not in needle and b"\n" not in needle:
            picks, sheaves = self._picked(pathspecs)
            for sheaf in sheaves:
                yield from ((path, at, sheaf[0]) for path, at in self._may_hold(sheaf, needle) if picks(path))

    def _hits_in(self, places: Iterable[Place], needle: bytes, word: bool) -> Iterator[Excerpt]:
        for path, at, first in places:
            yield from _hits(path, self._blocks(path, at, first, needle), needle, word)

    @cached_property
    def _sheaves(self) -> list[Sheaf]:
        """Each has files of one extension, since most searches go by that. The commonest extension comes first."""
        passed_over = self._tree.links.union(self._tree.unfetched)
        groups: dict[str, list[str]] = {}
        for path in self._tree.paths:
            if path not in passed_over:
                extension = path.rpartition(".")[2]
                groups.setdefault("" if "/" in extension else extension, []).append(path)
        return [sheaf for group in sorted(groups.values(), key=len, reverse=True) for sheaf in _divided(group)]

    @cached_property
    def _keeps_words(self) -> bool:
        return is_worth_keeping(self._tree)

    def _pick(self, pathspecs: tuple[str, ...]) -> tuple[Callable[[str], bool], list[Sheaf]]:
        picks = picker(pathspecs)
        return picks, [sheaf for sheaf in self._sheaves if any(map(picks, sheaf))]

    def _may_hold(self, sheaf: Sheaf, needle: bytes) -> Iterator[tuple[str, int]]:
        """Each file with its place in the sheaf, or with -1 if it is too large to be there."""
        if sheaf[0] not in self._words and self._room > 0 and self._keeps_words:
            self._hold(sheaf[0], kept_vocabulary(self._tree, sheaf, lambda: vocabulary_of(*self._joined(sheaf)[::2])))
        words = self._words.get(sheaf[0])
        if words and not words.allows(needle):
            yield from ((path, -1) for path in words.left_out)
            return
        text, starts, large = self._joined(sheaf)
        yield from ((path, -1) for path in large)
        at = text.find(needle)
        while at >= 0:
            index = bisect_right(starts, at) - 1
            yield sheaf[index], index
            at = text.find(needle, starts[index + 1])

    def _joined(self, sheaf: Sheaf) -> Joined:
        if sheaf[0] in self._kept:
            return self._kept[sheaf[0]]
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
            self._hold(first, vocabulary_of(text, large))

    def _hold(self, first: str, words: Vocabulary) -> None:
        self._words[first] = words
        self._room -= len(words.words)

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
            block = stream.read(8000)
            if 0 in block:
                return
            while block:
                yield block + stream.readline(FILE_BYTES)
                block = stream.read(2**20)


def _divided(paths: list[str]) -> Iterator[Sheaf]:
    """Where a sheaf ends depends on a file's name, so a new file changes one sheaf and not all that follow."""
    cuts = (at for at, path in enumerate(paths) if crc32(path.encode(errors="replace")) % _SHEAF_FILES == 0)
    for start, end in pairwise((0, *cuts, len(paths))):
        yield from (paths[at : min(at + _SHEAF_FILES, end)] for at in range(start, end, _SHEAF_FILES))


def _searchable(data: bytes) -> bytes:
    """As UTF-8 with composed accents, and with the lines that reading the file gives. Empty if it is binary."""
    if not data.isascii() or data.find(0, 0, 8000) >= 0:
        codec = encoding_of(data)
        data = composed(data.decode(codec, "replace")).encode(errors="replace") if codec else b""
    return data if b"\n" in data else data.replace(b"\r", b"\n")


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
        if word and ((at and block[at - 1] in WORD_BYTES) or (past < len(block) and block[past] in WORD_BYTES)):
            at = block.find(needle, at + 1)
            continue
        end = block.find(b"\n", past) % (len(block) + 1)
        yield block.rfind(b"\n", 0, at) + 1, end
        at = block.find(needle, end)
