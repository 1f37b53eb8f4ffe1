"""Turning outside data into typed records, with errors that name the key and its line."""

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from predispatch.core.errors import InputError
from predispatch.core.nesting import load_toml

if TYPE_CHECKING:
    from pydantic import TypeAdapter

T = TypeVar("T")
Location = tuple[str | int, ...]


@cache
def _adapter(record: type) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter

    return TypeAdapter(record)


def validate(record: type[T], data: object, source: str, line_of: Callable[[Location], int | None] | None = None) -> T:
    """Build a dataclass from parsed TOML, YAML or JSON."""
    from pydantic import ValidationError

    kind: type = record
    try:
        result: T = _adapter(kind).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"] if isinstance(part, str))
        problem = first["msg"].replace("Input should", "should").replace("valid tuple", "list")
        message = f"`{key}` is missing" if first["type"] == "missing" else f"`{key}` {problem}" if key else problem
        raise InputError(message, source, line_of(first["loc"]) if line_of else None) from None
    return result


def parse_toml(text: str, source: str, first_line: int = 1) -> dict[str, Any]:
    try:
        return load_toml(text)
    except ValueError as error:
        message, _, place = str(error).partition("; use sys.")[0].partition(" (at ")
        at = re.match(r"line (\d+)", place)
        line = int(at[1]) if at else text.rstrip("\n").count("\n") + 1 if place else 1
        raise InputError(f"invalid TOML: {message}", source, first_line + line - 1) from None


def key_line(text: str, key: str | int, after: int = 0) -> int | None:
    """The first line past line `after` that sets `key` or opens a table of that name, in TOML or YAML."""
    name = re.escape(str(key))
    pattern = re.compile(rf"""\s*+(?:- )?(?:["']?{name}["']?\s*[=:]|\[+(?:[\w.]+\.)?{name}\])""")
    lines = text.split("\n")
    return next((index + 1 for index in range(after, len(lines)) if pattern.match(lines[index])), None)
