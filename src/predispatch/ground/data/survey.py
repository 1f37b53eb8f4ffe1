"""One streamed pass over all of a table's rows, counting what each column holds."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from predispatch.core.records import frozen
from predispatch.ground.data.cells import FRACTIONS, NUMBERS, Sort, sort_of
from predispatch.ground.data.table import Row, Table

# A column with more distinct values than this, or longer ones, is not one of labels, and they are not kept.
MOST_VALUES = 1000
_VALUE_CHARACTERS = 50_000
_BATCH_CHARACTERS = 500_000
# Cells that differ only in their digits are of one sort, so a batch is classified in a handful of steps.
_NINES = str.maketrans("012345678", "9" * 9)
_UNSURE = (Sort.POINT_OR_GROUP, Sort.COMMA_OR_GROUP)


@dataclass(eq=False)
class Column:
    name: str
    sorts: Counter[Sort] = field(default_factory=Counter)
    first: dict[Sort, tuple[int, str]] = field(default_factory=dict)  # the line and the value of each sort's first
    missing: Counter[str] = field(default_factory=Counter)  # by marker; "" is an empty cell
    values: Counter[str] | None = field(default_factory=Counter)

    @property
    def type(self) -> str:
        sorts = set(self.sorts) - {Sort.MISSING}
        if sorts and sorts <= NUMBERS:
            return "integer" if sorts == {Sort.INTEGER} else "decimal" if sorts & FRACTIONS else "number"
        return "empty" if not sorts else str(sorts.pop()) if len(sorts) == 1 else "text"

    @property
    def numeric(self) -> bool:
        return sum(self.sorts[sort] for sort in NUMBERS) > self.sorts[Sort.TEXT]

    def add(self, lines: Sequence[int], cells: Sequence[str]) -> None:
        shapes = "\0".join(cells).translate(_NINES).split("\0")
        shapes = shapes if len(shapes) == len(cells) else list(cells)
        for shape, count in Counter(shapes).items():
            sort = sort_of(shape) if len(shape) < 80 else Sort.TEXT
            if sort in _UNSURE:  # 0,125 is sure, and only its own digits show that
                for line, cell, each in zip(lines, cells, shapes, strict=True):
                    if each == shape:
                        self._count(sort_of(cell), 1, line, cell)
                continue
            at = 0 if sort in self.first else shapes.index(shape)
            self._count(sort, count, lines[at], cells[at])
            if sort is Sort.MISSING:
                self.missing[shape] += count
        if self.values is not None:
            self.values.update(cells)
            if len(self.values) > MOST_VALUES or sum(map(len, self.values)) > _VALUE_CHARACTERS:
                self.values = None

    def _count(self, sort: Sort, count: int, line: int, cell: str) -> None:
        self.sorts[sort] += count
        self.first.setdefault(sort, (line, cell))


@frozen
class Survey:
    rows: int
    columns: tuple[Column, ...]


def survey(table: Table) -> Survey:
    def measure() -> Survey:
        columns, rows = tuple(Column(name) for name in table.columns), 0
        for batch in _batches(table.rows()):
            lines, cells = zip(*batch, strict=True)
            rows += len(batch)
            for column, values in zip(columns, zip(*cells, strict=True), strict=True):
                column.add(lines, values)
        return Survey(rows, columns)

    return table.ground.memo(("survey", table.path, table.part), measure)


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    size = 16
    while batch := list(islice(rows, size)):
        yield batch
        widest = max(len(cells) * 8 + sum(map(len, cells)) for _, cells in batch[:: max(size // 16, 1)])
        size = max(1, min(_BATCH_CHARACTERS // (widest + 1), size * 4))


@frozen
class Matches:
    count: int
    line: int = 0
    value: str = ""


def matching(table: Table, places: Sequence[int], test: Callable[[str], bool]) -> Matches:
    """How many cells of some columns pass a test, and the first that does."""
    hits = ((line, cells[at]) for line, cells in table.rows() for at in places if test(cells[at]))
    first = next(hits, None)
    return Matches(1 + sum(1 for _ in hits), *first) if first else Matches(0)
