"""What sort of value a cell holds."""

import re
from enum import StrEnum
from functools import lru_cache

from predispatch.core.patterns import lazy
from predispatch.core.text import words


class Sort(StrEnum):
    MISSING = "missing"
    INTEGER = "integer"
    POINT = "decimal point"
    COMMA = "decimal comma"
    # 1.234 and 1,234 may be a fraction or a thousand.
    POINT_OR_GROUP = "point before three digits"
    COMMA_OR_GROUP = "comma before three digits"
    DATE = "date"
    BOOLEAN = "boolean"
    TEXT = "text"


FRACTIONS = frozenset({Sort.POINT, Sort.COMMA})
WHOLE = frozenset({Sort.INTEGER, Sort.POINT_OR_GROUP, Sort.COMMA_OR_GROUP})
NUMBERS = FRACTIONS | WHOLE

_MARKERS = words("na n/a n.a. #n/a nan null none nil \\n - -- – — . .. ... … : ? * x (x)")
_UNIT = r"(?:[€$£¥%] ?)?"
_GROUP = "[ '’\u00a0\u202f]"
_SHAPES = [
    (sort, lazy(rf"\(?[-+−]?{_UNIT}-?(?:{pattern})(?:[ \u00a0]?[€$£¥%])?\)?"))
    for sort, pattern in (
        (Sort.POINT_OR_GROUP, r"[1-9]\d{0,2}\.\d{3}"),
        (Sort.COMMA_OR_GROUP, r"[1-9]\d{0,2},\d{3}"),
        (Sort.INTEGER, rf"\d++|\d{{1,3}}(?:(?:,\d{{3}}){{2,}}+|(?:\.\d{{3}}){{2,}}+|(?:{_GROUP}\d{{3}})++)"),
        (Sort.POINT, rf"(?:\d*+|\d{{1,3}}(?:(?:,|{_GROUP})\d{{3}})++)\.\d++(?:[eE][-+]?\d++)?|\d++[eE][-+]\d++"),
        (Sort.COMMA, rf"(?:\d++|\d{{1,3}}(?:(?:\.|{_GROUP})\d{{3}})++),\d++(?:[eE][-+]?\d++)?"),
    )
]
_DATE = lazy(
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- ][A-Za-z]{3,9}[- ]\d{2,4}"
    r"|[A-Za-z]{3,9} \d\d?, \d{4})(?:[T ]\d\d?:\d\d[\w:.+ -]{0,24})?|\d{4}-\d\d"
)


@lru_cache(maxsize=2**14)
def sort_of(cell: str) -> Sort:
    lower = cell.lower()
    if not cell or lower in _MARKERS:
        return Sort.MISSING
    if lower in ("true", "false"):
        return Sort.BOOLEAN
    if _DATE.fullmatch(cell):
        return Sort.DATE
    return next((sort for sort, pattern in _SHAPES if pattern.fullmatch(cell)), Sort.TEXT)


def number_in(cell: str, comma: bool = False) -> float | None:
    """A cell's value. `comma` says how the rest of its column marks decimals, which settles 1,234 and 1.234."""
    sort = sort_of(cell)
    if sort not in NUMBERS:
        return None
    mark = "" if sort is Sort.INTEGER else "," if sort is Sort.COMMA or (comma and sort is not Sort.POINT) else "."
    digits = re.sub(rf"[^\deE{mark}-]", "", cell.replace("−", "-")).replace(",", ".")
    try:
        return -float(digits) if cell.startswith("(") else float(digits)
    except ValueError:
        return None
