"""Rows and columns, whichever format they come from."""

import shlex
from collections.abc import Callable, Iterator

from predispatch.core.records import frozen
from predispatch.core.ruling import Evidence, Output
from predispatch.core.text import clip, composed
from predispatch.ground.data.formats import BINARY, Format
from predispatch.ground.data.stream import cite_line, cite_text
from predispatch.ground.view import Ground

# Its line, or its place from 1 where the format has no lines, and one stripped cell for each column.
Row = tuple[int, list[str]]


@frozen(eq=False)
class Table:
    ground: Ground
    path: str
    format: Format
    columns: tuple[str, ...]
    rows: Callable[[], Iterator[Row]]  # streams them all again each time
    part: str = ""  # the sheet, the database table, or the key that the records are under
    line: int = 1  # of the header, or else of the first row
    header: bool | None = True  # None where the first row is taken for one, but looks like any other
    separator: str | None = None

    @property
    def name(self) -> str:
        return f"`{self.part}` in `{self.path}`" if self.part else f"`{self.path}`"

    def index(self, name: str) -> int | None:
        """A column's place. Letter case counts only where two columns differ by nothing else."""
        name = composed(name)
        if name in self.columns:
            return self.columns.index(name)
        return next((at for at, column in enumerate(self.columns) if column.lower() == name.lower()), None)

    def cite_header(self) -> Evidence:
        if self.format in BINARY:
            return measured(self.path, ", ".join(self.columns))
        if self.format is Format.DELIMITED:
            return cite_line(self.ground, self.path, self.line)
        return cite_text(self.ground, self.path, *self.columns[:1])

    def cite_row(self, line: int, value: str) -> Evidence:
        if self.format in BINARY:
            return measured(self.path, f"row {line}: {value}")
        if self.format in (Format.DELIMITED, Format.JSON_LINES):
            return cite_line(self.ground, self.path, line)
        return cite_text(self.ground, self.path, value)


def measured(path: str, fact: str) -> Output:
    """Evidence for a fact that has no line."""
    return Output(f"predispatch ground {shlex.quote(path or '.')}", clip(fact, 400))


def cell_of(value: object) -> str:
    """A typed value, as delimited text would have it."""
    if isinstance(value, dict | list | bytes):
        return "{…}" if isinstance(value, dict) else "[…]"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else composed(str(value).strip())
