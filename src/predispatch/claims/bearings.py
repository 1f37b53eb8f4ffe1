"""What a plan as a whole says about where its paths start."""

import posixpath
import re
from functools import cached_property

from predispatch.claims.file_names import is_source
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.tree import parents

_OPENING = 3000  # characters in which a plan says what it covers
_CD = lazy(r"(?:cd(?<!\wcd)|--directory|--prefix|--cwd|-C(?<=\s-C))[ =]\"?([\w./~@-]+)")
_CHECKOUT = lazy(
    r"(?<![\w./'\"(])\.\./([\w-]{3,})|\b(\w{1,30}-[\w-]{1,30})[`*]{0,3} repo(?:sitory)?\b"
    r"|[Rr]epo(?:sitory)?\W{1,6}`([\w-]{3,60})`"
    r"|\bcd (?:~|/Users|/home)[\w./-]{0,200}/([\w-]{3,60})(?![\w./-])"
)
_CITED_NAME = lazy(r"(?<![\w./-])([\w-]{1,80}+(?:\.[a-z]{1,8}+){1,2}+):\d")
_SEVERAL = lazy(r"\b(?:(?:two|three|both|multiple|several) (?:git )?repo(?:s|sitories)|(?:cross|multi)-repo)\b", re.I)
_PATH_LIKE = lazy(r"[\w.@/-]++")


@frozen
class Bearings:
    source: str
    text: str

    @cached_property
    def entered(self) -> tuple[str, ...]:
        """The folders that its commands enter."""
        return tuple(dict.fromkeys(posixpath.normpath(folder) for folder in _CD.findall(self.text)))[:50]

    @cached_property
    def words(self) -> frozenset[str]:
        """Every name and path in it, with the folders above each."""
        found = {word.strip("@./") for word in _PATH_LIKE.findall(self.text.replace("\\", "/")) if len(word) < 400}
        return frozenset(found.union(*(parents(word) for word in found if "/" in word)))

    @cached_property
    def checkouts(self) -> frozenset[str]:
        """Names that it uses as if for other repositories. This repository's own may be among them."""
        return frozenset(name for groups in _CHECKOUT.findall(self.text) for name in groups if name)

    @cached_property
    def absolute(self) -> tuple[str, ...]:
        words = (word.rstrip(".") for word in _PATH_LIKE.findall(self.text) if word[0] == "/" and len(word) < 400)
        return tuple(dict.fromkeys(words))[:200]

    @cached_property
    def cited_names(self) -> frozenset[str]:
        """The files that it cites a line of with no folder, as in `load.py:12`."""
        return frozenset(filter(is_source, _CITED_NAME.findall(self.text)))

    @cached_property
    def spans_repositories(self) -> bool:
        return _SEVERAL.search(self.text[:_OPENING]) is not None

    def names(self, path: str) -> bool:
        return path.lstrip(".") in self.words
