"""Picking out what looks like a path in a sentence, with or without backticks."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from predispatch.claims.file_names import has_file_name
from predispatch.claims.sentences import CODE, Sentence
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.globs import expand_braces

Lines = tuple[tuple[int, int], ...]

_RANGE = r"[~L]{0,2}\d{1,7}(?: ?[-–—] ?[~L]{0,2}\d{1,7})?\+?"
RANGES = rf"{_RANGE}(?:(?:, ?|/):?{_RANGE}){{0,30}}"
_SUFFIX = lazy(
    rf"(?:(?::|#(?=L)| (?=L\d)| \(?lines? )(?P<lines>{RANGES})(?::\d+)?\)?(?:-ish|ff)?"
    rf"|(?:::?|#)(?P<name>[\w.:#\[\]()-]{{1,300}}+))$"
)
_PATH = lazy(r"[\w.@+*?/\[\]()$ -]++")
_PATH_MARK = lazy(r"[./\\{]|file")  # every path has one, and most code spans have none
_LINK = lazy(r"(?<!!)\[([^\[\]]{0,200}+)\]\(<?([^()<>\s]{1,400}+)>?(?: \"[^\"]{0,200}+\")?\)")
_WORD = lazy(rf"[^\s{CODE}|\"“”;=]++")
_PLACEHOLDER = lazy(
    r"\.\.\.|path/to/|(?<![A-Za-z])(?:X{2,}|x{3,}|N{2,}|YYYY\w*|your[-_]\w+|foo|bar|baz)(?![A-Za-z])"
    r"|^\$|/\$[A-Z]|\[[A-Z_ -]+\]|\[\w++[ -]\w[\w -]*+\]|^\[|^(?:www\.)?[\w-]+\.(?:com|org|io|dev|net|ai|in)/"
)


@frozen
class Token:
    start: int
    end: int
    text: str  # the path alone, with forward slashes
    lines: Lines = ()
    name: str = ""  # in `path::name`
    quoted: bool = True  # in backticks or a link, so meant literally
    attached: bool = False  # `@path`, which an agent loads before it starts
    link: bool = False


def parse_ranges(text: str) -> Lines:
    pairs = re.findall(r"(\d+)(?: ?(?:[-–—]|to|through) ?[~L]{0,2}(\d+))?", text)
    return tuple((int(first), max(int(first), int(last or first))) for first, last in pairs)


def spell_ranges(lines: Lines) -> str:
    return ",".join(str(first) if first == last else f"{first}-{last}" for first, last in lines)


def path_tokens(sentence: Sentence) -> list[Token]:
    """In order. Whether a name with no extension is a path is for the ground to say."""
    masked = sentence.masked
    if not sentence.spans and "/" not in masked and "\\" not in masked and not re.search(r"\.\w|file\b", masked):
        return []
    tokens: list[Token] = []
    for link in _LINK.finditer(masked) if "](" in masked else ():
        tokens += parse_token(unquote(sentence.text[link.start(2) : link.end(2)]), link.start(), link.end(), link=True)
        masked = masked[: link.start()] + " " * len(link[0]) + masked[link.end() :]
    for span in sentence.spans:
        if masked[span.start] == CODE:
            tokens += parse_token(span.text, span.start, span.end)
    for word in _WORD.finditer(masked):
        if "/" in word[0] or "." in word[0][:-1] or "\\" in word[0] or "file" in word[0]:
            tokens += _bare(word[0], word.start())
    return sorted(tokens, key=lambda token: token.start)


def _bare(word: str, start: int) -> Iterator[Token]:
    if "{" not in word and re.search(r"[A-Za-z],[\w.]", word):  # a list with no spaces
        for part in re.finditer(r"[^,]+", word):
            yield from _bare(part[0], start + part.start())
        return
    text = word.lstrip("(['‘")
    start += len(word) - len(text)
    text = text.rstrip(".,:!?)]'’").removesuffix("'s")
    if text.endswith("_") and has_file_name(text[:-1]):  # the end of _emphasis_
        text = text[:-1]
    yield from parse_token(text, start, start + len(text), quoted=False)


def parse_token(text: str, start: int = 0, end: int = 0, *, quoted: bool = True, link: bool = False) -> Iterator[Token]:
    """The paths that a word stands for: none, one, or several for `{a,b}.py`."""
    if len(text) > 400 or "://" in text or not _PATH_MARK.search(text):
        return
    suffix = _SUFFIX.search(text)
    lines, name = (parse_ranges(suffix["lines"] or ""), suffix["name"] or "") if suffix else ((), "")
    text = text[: suffix.start()] if suffix else text
    text = text.replace("\\_", "_").replace("\\", "/")
    attached = text.startswith("@") and not text.startswith("@/")
    for path in expand_braces(text[attached:]):
        if _looks_like_path(path, attached):
            yield Token(start, end, path.removeprefix("./"), lines, name, quoted, attached, link)


def _looks_like_path(path: str, attached: bool) -> bool:
    if not _PATH.fullmatch(path) or _PLACEHOLDER.search(path) or path.startswith(("-", "@", "(")) or "//" in path:
        return False
    if not re.search(r"[^\W\d]", path) or path.count("(") != path.count(")") or " -" in path.replace(" - ", ""):
        return False
    # `@types/node` is a package, and a path with spaces is told from a command by its file name.
    return has_file_name(path) or ("/" in path and not attached and (" " not in path or path.endswith("/")))
