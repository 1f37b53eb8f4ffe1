"""Questions about keys. They are sorted in a scratch database that spills to disk, so memory stays flat."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from math import prod
from typing import TYPE_CHECKING

from predispatch.core.errors import OutOfReach
from predispatch.core.records import frozen
from predispatch.core.text import composed
from predispatch.ground.data.survey import Column, Survey, survey
from predispatch.ground.data.table import Table

if TYPE_CHECKING:
    from sqlite3 import Connection

Key = tuple[str, ...]
Keyed = tuple[Table, Sequence[int]]  # a table, and the places of its key's columns

# Looking for a key takes a pass for each guess, which is not worth it on a larger table.
KEY_SEARCH_ROWS = 200_000
_SHOWN = 6


@frozen
class Repeats:
    rows: int
    distinct: int
    key: Key = ()  # the first that is repeated
    lines: tuple[int, ...] = ()  # its first and its last


@frozen
class Overlap:
    left: int  # distinct keys
    right: int
    shared: int
    examples: tuple[tuple[Key, int, int], ...]  # shared keys, with a line on each side
    stray: tuple[Key, int] | None  # the first key that only the left side has


@frozen
class Grid:
    sizes: tuple[int, ...]
    filled: int
    gaps: tuple[Key, ...]  # the first few

    @property
    def missing(self) -> int:
        return prod(self.sizes) - self.filled


def repeats(table: Table, places: Sequence[int]) -> Repeats:
    with _scratch((table, places)) as (database, key):
        rows, distinct = database.execute("SELECT total(n), count(*) FROM t0").fetchone()
        first = database.execute(f"SELECT line, last, {key} FROM t0 WHERE n > 1 ORDER BY line LIMIT 1").fetchone()
    return Repeats(int(rows), distinct, first[2:], first[:2]) if first else Repeats(int(rows), distinct)


def overlap(left: Keyed, right: Keyed) -> Overlap:
    with _scratch(left, right) as (database, key):
        database.execute(f"CREATE INDEX i ON t1 ({key})")
        both = f"t0 JOIN t1 USING ({key})"
        ours, theirs, shared = (_count(database, source) for source in ("t0", "t1", both))
        examples = database.execute(f"SELECT t0.line, t1.line, {key} FROM {both} ORDER BY 1 LIMIT {_SHOWN}").fetchall()
        alone = f"SELECT t0.line, {key} FROM t0 LEFT JOIN t1 USING ({key}) WHERE t1.line IS NULL AND k0 != ''"
        stray = database.execute(f"{alone} ORDER BY 1 LIMIT 1").fetchone()
    return Overlap(
        ours, theirs, shared, tuple((row[2:], *row[:2]) for row in examples), stray and (stray[1:], stray[0])
    )


def grid(table: Table, places: Sequence[int]) -> Grid:
    """Whether every combination of the columns' values has a row."""
    with _scratch((table, places)) as (database, key):
        database.execute(f"CREATE INDEX i ON t0 ({key})")
        axes = [f"(SELECT DISTINCT {name} FROM t0)" for name in key.split(", ")]
        every = " CROSS JOIN ".join(axes)
        gaps = database.execute(f"SELECT {key} FROM {every} LEFT JOIN t0 USING ({key}) WHERE line IS NULL LIMIT 3")
        return Grid(tuple(_count(database, axis) for axis in axes), _count(database, "t0"), tuple(gaps))


def find_key(table: Table, start: tuple[int, ...] = ()) -> list[int]:
    """The fewest leading columns, after those in `start`, that tell all rows apart. A measure is never one of them."""
    found = survey(table)
    key, distinct = list(start), repeats(table, start).distinct if start else 0
    for at, column in enumerate(found.columns[:8]):
        if at in key or column.type in ("decimal", "number", "empty") or _is_count(column, found, at):
            continue
        if distinct == found.rows:
            break
        if (now := repeats(table, [*key, at]).distinct) > max(distinct, 1):
            key, distinct = [*key, at], now
    return key if found.rows > 1 and distinct == found.rows else []


def _is_count(column: Column, found: Survey, at: int) -> bool:
    dated = re.search(r"(?i)year|month|week|day|period|age|code|(?<![a-z])id$", column.name)
    return (
        at > 0
        and column.numeric
        and not dated
        and (at == len(found.columns) - 1 or column.values is None or len(column.values) * 2 > found.rows)
    )


def _count(database: "Connection", source: str) -> int:
    return int(database.execute(f"SELECT count(*) FROM {source}").fetchone()[0])


@contextmanager
def _scratch(*sides: Keyed) -> Iterator[tuple["Connection", str]]:
    """Tables t0, t1 ... with a row for each distinct key. Users' text only ever goes in as a parameter."""
    import sqlite3

    width = len(sides[0][1])
    key = ", ".join(f"k{at}" for at in range(width))
    try:
        with closing(sqlite3.connect("")) as database:
            database.executescript("PRAGMA temp_store = FILE; PRAGMA journal_mode = OFF")
            for number, (table, places) in enumerate(sides):
                rows = ((line, *[composed(cells[at]) for at in places]) for line, cells in table.rows())
                database.execute(f"CREATE TABLE r{number} (line, {key})")
                database.executemany(f"INSERT INTO r{number} VALUES (?{', ?' * width})", rows)
                grouped = f"SELECT min(line) line, max(line) last, count(*) n, {key} FROM r{number} GROUP BY {key}"
                database.execute(f"CREATE TABLE t{number} AS {grouped}")
            yield database, key
    except (sqlite3.Error, UnicodeEncodeError) as error:
        raise OutOfReach(f"the keys of {sides[0][0].name} could not be sorted: {error}") from None
