"""The words of a file that look like paths or code, wherever they stand: in front matter, links or any language."""

import re
from collections.abc import Iterator
from functools import lru_cache

from predispatch.claims.file_names import has_file_name
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import split_lines

_MOST = 2000
_COMMON = 4  # letters
_ADDRESS = lazy(r"://\S++|</?[a-z_-]{1,40}+>")
# In ASCII, so that a name ends where the letters of another script begin.
_WORD = lazy(r"[\w./-]++", re.A)
_CODE_LIKE = lazy(r"^--[a-z]|[A-Za-z]_[A-Za-z]|[a-z][A-Z]|^[A-Z]{2,}+-?\d\d")
_NEW = lazy(r"\b(?:creat(?:e|es|ing)|introduc(?:e|es|ing)|add(?:s|ing)?|new)\b|[├└]─", re.I)


@frozen
class Scrap:
    word: str
    line: int
    quote: str
    is_path: bool
    quoted: bool
    new: bool  # its line makes something, or draws a layout


@lru_cache(maxsize=4)
def find_scraps(text: str) -> tuple[Scrap, ...]:
    """Each once, as it first stands."""
    found: dict[str, Scrap] = {}
    for number, line in enumerate(split_lines(text), 1):
        for scrap in _in_line(line[:1000], number) if len(found) < _MOST else ():
            found.setdefault(scrap.word, scrap)
    return tuple(found.values())


def _in_line(line: str, number: int) -> Iterator[Scrap]:
    text = _ADDRESS.sub(" ", line)
    for found in _WORD.finditer(text):
        word, before = found[0].rstrip(".-"), text[: found.start()]
        if len(word.strip("./-_")) < 3 or not any(map(str.isalpha, word)):
            continue
        # Any code has a `name` or a `text`, and the word after a fence is its language.
        quoted = before.count("`") % 2 == 1 and len(word) > _COMMON and not before.endswith("```")
        plainly_path = has_file_name(word) or word.endswith("/")
        is_path = plainly_path or "/" in word
        if is_path or quoted or _CODE_LIKE.search(word):
            new = plainly_path and _NEW.search(before) is not None
            yield Scrap(word, number, line.strip()[:200], is_path, quoted, new)
