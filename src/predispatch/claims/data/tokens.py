"""Sentences in which each name and each path is one letter, so that a pattern can treat it as a word.

The letters come from a plane of Unicode that plans do not use. They count as word characters, and have no case.
"""

import re
from dataclasses import dataclass, field

from predispatch.claims.mentions import Mention
from predispatch.claims.sentences import Sentence
from predispatch.core.patterns import lazy

_NAMES, _FILES, _PATHS, _END = 0x20000, 0x26000, 0x28000, 0x2A000

NAME = f"[{chr(_NAMES)}-{chr(_FILES - 1)}]"  # something in backticks or quotes
FILE = f"[{chr(_FILES)}-{chr(_PATHS - 1)}]"  # a data file, or several
PATH = f"[{chr(_PATHS)}-{chr(_END - 1)}]"  # any other file or folder
WORD = r"\w[\w-]{0,60}+"  # any of those, or a bare word
ASIDE = r"(?: ?\([^()]{0,120}\))?"
AND = r"(?:,? (?:and|or|plus|&|then)|,| ?/| \+| [x×]) ?(?:the |an? )?"
NAMES = rf"{NAME}{ASIDE}(?:{AND}{NAME}{ASIDE}){{0,200}}+"
FILES = rf"{FILE}{ASIDE}(?:{AND}{FILE}{ASIDE}){{0,50}}+"

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBER_WORDS = {word: at for at, word in enumerate(f"{_SMALL} seventeen eighteen nineteen twenty".split())}
NUMBER = rf"(?<![\w.,-])(?:\d{{1,3}}(?:[, ]\d{{3}}){{1,4}}|\d{{1,12}}|{'|'.join(_NUMBER_WORDS)})(?![\w-]|[.,]\d)"

_QUOTED = lazy(r"""(?<!\w)(?:"([^"¤]{0,60})"|“([^”¤]{0,60})”|['‘]([^'’¤]{1,40})['’])(?!\w)|(?<= )(;)(?=[ .)]|$)""")
_RESERVED = lazy(f"[{chr(_NAMES)}-{chr(_END)}]")


@dataclass
class Lexicon:
    """What the letters of one packet stand for."""

    names: list[str] = field(default_factory=list)
    files: list[tuple[str, ...]] = field(default_factory=list)
    mentions: dict[str, Mention] = field(default_factory=dict)  # by letter

    def name(self, text: str) -> str:
        self.names.append(text)
        return _letter(_NAMES + len(self.names) - 1, _FILES)

    def file(self, paths: tuple[str, ...]) -> str:
        self.files.append(paths)
        return _letter(_FILES + len(self.files) - 1, _PATHS)

    def mention(self, mention: Mention, paths: tuple[str, ...]) -> str:
        letter = self.file(paths) if paths else _letter(_PATHS + len(self.mentions), _END)
        self.mentions[letter] = mention
        return letter

    def value(self, word: str) -> str:
        """The text that a name's letter stands for. A bare word is itself."""
        return self.names[ord(word) - _NAMES] if is_name(word) else word

    def paths(self, text: str) -> tuple[str, ...]:
        """The data files in some text."""
        return tuple(dict.fromkeys(path for each in re.findall(FILE, text) for path in self.files[ord(each) - _FILES]))


def _letter(code: int, end: int) -> str:
    return chr(code) if code < end else "?"


def is_name(word: str) -> bool:
    return len(word) == 1 and _NAMES <= ord(word) < _FILES


def number_of(text: str) -> int:
    return _NUMBER_WORDS[text] if text in _NUMBER_WORDS else int(re.sub(r"\D", "", text))


def tokenised(sentence: Sentence, paths: dict[Mention, tuple[str, ...]], lexicon: Lexicon) -> str:
    """`paths` are the sentence's mentions, each with the data files that it stands for."""
    letters: dict[int, tuple[int, str]] = {}
    for mention, files in paths.items():
        end, earlier = letters.get(mention.token.start, (mention.token.end, ""))
        letters[mention.token.start] = end, earlier + ", " * bool(earlier) + lexicon.mention(mention, files)
    for span in sentence.spans:
        if span.start not in letters:
            letters[span.start] = span.end, lexicon.name(span.text)
    for quoted in _QUOTED.finditer(sentence.masked):
        if quoted.start() + 1 not in letters:
            letters.setdefault(quoted.start(), (quoted.end(), lexicon.name(quoted[quoted.lastindex or 0])))
    text, pieces, at = _RESERVED.sub("?", sentence.masked), list[str](), 0
    for start, (end, letter) in sorted(letters.items()):
        if start >= at:
            pieces += (text[at:start], letter)
            at = end
    joined = " ".join(("".join(pieces) + text[at:]).replace("’", "'").replace('"', "").split())
    return re.sub(r" (?=[:,.](?: |$))", "", joined)
