"""The tables and columns that SQL in a packet's code uses. Only keywords in capitals tell SQL from prose."""

from collections.abc import Iterator

from predispatch.claims.reading import Reading
from predispatch.core.change import Role, Snippet
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.secrets import mask
from predispatch.core.text import clip

_TABLE = r"(?P<table>[a-z_]\w*+)"
_LIST = r"(?P<columns>[\w\s,]{1,500})"
_STATEMENTS = (
    lazy(rf"\bINSERT (?:OR \w++ )?INTO\s++{_TABLE}\s*+\({_LIST}\)"),
    lazy(rf"\bUPDATE\s++{_TABLE}\s++SET\s++(?P<columns>\w++) ?="),
    lazy(rf"\bDELETE FROM\s++{_TABLE}(?![.({{$])(?P<columns>)"),
    lazy(rf"\bSELECT\s(?:{_LIST}|\s*+(?:\*|COUNT\(\*\)))\sFROM\s++{_TABLE}(?=\s*+(?:WHERE|ORDER|LIMIT|[;\"'`]|$))"),
)
_COLUMN = lazy(r"(?:^|,)\s*+([a-z_]\w*+)(?=\s*+(?:,|$))")


@frozen
class Query:
    table: str
    line: int
    quote: str
    columns: tuple[Claim, ...]


def find_queries(reading: Reading) -> Iterator[Query]:
    for snippet in reading.snippets:
        text = snippet.text
        if snippet.role is Role.NEW and ("FROM" in text or "INTO" in text or "UPDATE" in text):
            for found in (each for pattern in _STATEMENTS for each in pattern.finditer(text)):
                start, table = found.start("columns"), _claim(snippet, found["table"], found.start("table"))
                named = _COLUMN.finditer(found["columns"] or "")
                columns = tuple(_claim(snippet, each[1], start + each.start(1)) for each in named)
                yield Query(table.subject, table.line, table.quote, columns)


def _claim(snippet: Snippet, subject: str, at: int) -> Claim:
    text = snippet.text
    start = text.rfind("\n", 0, at) + 1
    quote = clip(mask(text[start : start + 2000].partition("\n")[0]))
    return Claim(subject=subject, line=snippet.line + text.count("\n", 0, at), quote=quote)
