"""The distinct words of some files, which tell whether the files are worth reading for a search.

They are a small part of the text. Those of a large tree are kept between runs, so that a run reads only the files that
have changed or that may hold what it is looking for.
"""

from collections.abc import Callable, Sequence

from predispatch.core.cache import keep, recall
from predispatch.core.records import frozen
from predispatch.ground.tree import Tree

WORD_BYTES = frozenset(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_")
_ONLY_WORDS = bytes(each if each in WORD_BYTES else ord(" ") for each in range(256))
# A smaller tree is read in less time than a run takes to start.
_MANY_FILES = 4_000


@frozen
class Vocabulary:
    words: bytes
    left_out: list[str]  # the files that are too large to have been read

    def allows(self, needle: bytes) -> bool:
        return all(each in self.words for each in needle.translate(_ONLY_WORDS).split())


def vocabulary_of(text: bytes, left_out: list[str]) -> Vocabulary:
    return Vocabulary(b" ".join(set(text.translate(_ONLY_WORDS).split())), left_out)


def is_worth_keeping(tree: Tree) -> bool:
    """Picking out words costs more than reading, so a first run, which may be the only one, leaves just a mark."""
    if len(tree.blobs) < _MANY_FILES:
        return False
    key = "searched", tree.repository.git_dir
    if (searched_at := recall(key)) is None:
        keep(key, tree.listed_at)
    return searched_at not in (None, tree.listed_at)


def kept_vocabulary(tree: Tree, paths: Sequence[str], read: Callable[[], Vocabulary]) -> Vocabulary:
    stamps = tree.stamps(paths)
    if None in stamps:
        return read()
    key, lacked = ("vocabulary", paths, stamps), tree.repository.lacked
    found: Vocabulary | None = recall(key)
    if found is None:
        found = read()
        if tree.repository.lacked == lacked and tree.unreadable.isdisjoint(paths):
            keep(key, found)
    return found
