"""Picking out what looks like a name of code in a sentence, with or without backticks."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from predispatch.claims.file_names import has_file_name
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import words

TYPE_NOUN = r"(?:class|dataclass|struct|interface|enum|trait|protocol|type|model|schema)(?:e?s)?"
CALL_NOUN = r"(?:function|method|helper|constructor|hook|handler|fixture|factory|decorator|utility|routine|call)s?"
FIELD_NOUN = r"(?:(?:field|attribute|member|variant|setting|option|knob)s?|propert(?:y|ies))"
NOUN = rf"(?:{TYPE_NOUN}|{CALL_NOUN}|{FIELD_NOUN}|(?:constant|component|service|variable|definition|signature)s?)"

# What stands for a NOUN in `marked` text. The list is long, and slow to compile in every pattern that needs it.
MARK = "[A-Z]++"
_NOUN = lazy(rf"\b{NOUN}\b")

_ID = r"[^\W\d]\w{0,120}+"
_DOTTED = rf"{_ID}(?:(?:\.|::|#){_ID}){{0,8}}+"
_SPAN = lazy(
    r"(?:\w++(?:, \w++)? :?= (?=(?:await |new )?[\w.:]++\())?(?:(?:export|pub|async|static|private|new|await) )*+"
    r"(?P<keyword>(?:def|function|func|fn|class|struct|interface|enum|type|trait|const|let|var) )?"
    rf"(?:\((?:\w++ )?\*?(?P<receiver>\w++)\)[ .])?[@.&*]?(?P<name>{_DOTTED})(?:<[^()]{{0,80}}>)?(?P<rest>.*)"
)
_REST = lazy(r"\??(?:: ?[^=]{1,120}?| [\w.*\[\]]{2,40}(?= ?=))?(?: ?==? ?(?P<value>.{1,200}?))?;?| ?\{(?P<fields>.*)\}")
_BARE = lazy(
    rf"(?<![\w/.@$#<\\-])(?![a-z]++[ ,])"  # most words, which are passed over at once
    rf"(?P<name>{_DOTTED})(?:\((?!e?s\))(?P<arguments>[^()¤]{{0,200}}+)\))?(?![\w/-])"
)
_CODE_LIKE = lazy(
    r"[^\W_]_++[^\W_]|^_[a-z]|[a-z]\d*+[A-Z]|[A-Z]{2}[a-z]{2}|^[A-Z][a-z]\w++(?:\.|::)\w\w|^(?:settings|config|cfg)\.\w{3}"
)
_CALLED_A_TYPE = lazy(r" (?:class|dataclass|struct|interface|enum|trait)\b")
_STANDS_IN = lazy(r"(?i:xxx)|Foo|(?:^|_)foo(?:_|$)|[a-z]X$")
_LITERALS = words("true false none null nil undefined self this cls")
_PAIRS = {"(": ")", "[": "]", "{": "}", "<": ">"}


@frozen
class NameToken:
    start: int
    end: int
    text: str  # the dotted name alone, as written
    quoted: bool = True
    arguments: tuple[str, ...] | None = None  # what stands between its brackets, if it has any
    declaration: bool = False  # written as its definition would be, with a keyword or a result
    result: str = ""
    value: str | None = None  # in `NAME = 5`
    fields: tuple[str, ...] = ()  # in `Name { a, b }`
    word: bool = False  # only a capital letter marks it, so it is a name only if a type is called that

    @cached_property
    def parts(self) -> list[str]:
        return [part for part in re.split(r"\.|::|#", self.text) if part not in ("self", "this", "cls", "crate")]

    @property
    def last(self) -> str:
        return self.parts[-1]

    @property
    def called(self) -> bool:
        return self.arguments is not None


@lru_cache(maxsize=1024)
def marked(plain: str) -> str:
    """Plain text, with the nouns that say what a name is in capitals."""
    return _NOUN.sub(lambda found: found[0].upper(), plain)


def is_code_like(name: str) -> bool:
    """Whether a name could not be an ordinary word."""
    return _CODE_LIKE.search(name) is not None


def is_stand_in(name: str) -> bool:
    return _STANDS_IN.search(name) is not None


def parse_name(text: str, start: int = 0, end: int = 0) -> NameToken | None:
    """The name that a code span is about, if it is no more than a name, a call or a declaration."""
    text = text.replace("().", ".", 1)  # the function stands for its result
    found = _SPAN.fullmatch(text) if len(text) < 600 else None
    if not found or re.split(r"\.|::|#", found["name"])[-1].lower() in (*_LITERALS, "crate"):
        return None
    name = f"{found['receiver']}.{found['name']}" if found["receiver"] else found["name"]
    rest, declares = found["rest"], bool(found["keyword"])
    if rest.startswith("("):
        arguments, tail = _bracketed(rest)
        result = tail.strip(" :;{").removeprefix("->").removeprefix("→").removeprefix("=>").strip()
        if arguments is None or result.startswith((".", "=", "?", "[0")):
            return None
        return NameToken(start, end, name, True, arguments, declares or bool(result), result)
    if has_file_name(name) or not (shape := _REST.fullmatch(rest)):
        return None
    listed = split_arguments(shape["fields"] or "")
    fields = tuple(field[0] for each in listed if (field := re.match(_ID, each)))
    return NameToken(start, end, name, declaration=declares, value=shape["value"], fields=fields)


def bare_names(masked: str, *, words_too: bool) -> Iterator[NameToken]:
    """The names outside backticks. With `words_too`, also each capitalised word, which may be a type."""
    for found in _BARE.finditer(masked):
        name, inside = found["name"], found["arguments"]
        if (inside is None and has_file_name(name)) or name.rpartition(".")[2].lower() in (*_LITERALS, "crate"):
            continue
        arguments = None if inside is None else split_arguments(inside)
        capital = name[0].isupper() and name[1:].islower()
        typed = capital and name not in ("The", "This", "New", "Each") and _CALLED_A_TYPE.match(masked, found.end())
        if is_code_like(name) or inside == "" or (typed and found.start() and masked[found.start() - 2].isalpha()):
            yield NameToken(found.start(), found.end(), name, False, arguments)
        elif capital and words_too:
            yield NameToken(found.start(), found.end("name"), name, False, word=True)


def _bracketed(text: str) -> tuple[tuple[str, ...] | None, str]:
    depth = 0
    for at, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if not depth:
            return split_arguments(text[1:at]), text[at + 1 :]
    return None, ""


def split_arguments(text: str) -> tuple[str, ...]:
    """Splits at the commas that are outside brackets and quotes."""
    pieces, closers, start = [], list[str](), 0
    for at, character in enumerate(text):
        if closers and character == closers[-1] and text[at - 1 : at + 1] not in ("=>", "->"):
            closers.pop()
        elif closers and closers[-1] in "\"'":
            continue
        elif character in _PAIRS or (character in "\"'" and text[at - 1 : at] not in ("&", "<")):
            closers.append(_PAIRS.get(character, character))
        elif character in ",;" and not closers:
            pieces.append(text[start:at])
            start = at + 1
    return tuple(piece.strip() for piece in (*pieces, text[start:]) if piece.strip())
