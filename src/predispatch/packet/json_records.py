"""JSON whose objects know the line of each of their values."""

import json
import re
from typing import Any

from predispatch.core.errors import InputError
from predispatch.core.patterns import lazy

_STRING = lazy(r'("(?:[^"\\]++|\\.)*+)"(\s*+:\s*+)?|\n')


class Record(dict[str, Any]):
    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        keys = [key.rpartition("@") for key, _ in pairs]
        super().__init__((name, value) for (name, _, _), (_, value) in zip(keys, pairs, strict=True))
        self.lines = {name: int(line) for name, _, line in keys}

    @property
    def first(self) -> int:
        return min(self.lines.values(), default=1)

    @property
    def last(self) -> int:
        inner = (each.last for key in self for each in self.records(key))
        return max((*self.lines.values(), *inner), default=1)

    def text(self, key: str) -> str:
        """A value as text, whether it is a string, a number, a list of them or null."""
        value = self.get(key)
        if isinstance(value, list):
            return "\n".join(f"- {each}" for each in self.names(key))
        return "" if value is None else str(value).replace("\r\n", "\n").replace("\r", "\n").strip()

    def names(self, key: str) -> list[str]:
        value = self.get(key)
        return [
            str(each) for each in (value if isinstance(value, list) else [value]) if isinstance(each, str | int | float)
        ]

    def records(self, key: str) -> list["Record"]:
        value = self.get(key)
        return [each for each in value if isinstance(each, Record)] if isinstance(value, list) else []


def parse_json(text: str, source: str, first_line: int = 1) -> Any:
    line = first_line

    def with_line(token: re.Match[str]) -> str:
        nonlocal line
        line += token[0].count("\n")
        return f'{token[1]}@{line}"{token[2]}' if token[2] else token[0]

    try:
        json.loads(text)  # for its errors, and so that every quote below is known to be closed
        # The parser reports no places, so each key carries its line through it.
        return json.loads(_STRING.sub(with_line, text), object_pairs_hook=Record, parse_float=_as_written)
    except json.JSONDecodeError as error:
        raise InputError(f"invalid JSON: {error.msg}", source, first_line + error.lineno - 1) from None
    except (RecursionError, ValueError):
        raise InputError("invalid JSON: it is nested too deeply, or a number is too long", source, first_line) from None


def _as_written(number: str) -> int | str:
    """Subtask 1.10 is not subtask 1.1, but task 1.0 is task 1."""
    return int(number[:-2]) if number.endswith(".0") else number
