"""The ruling on columns that a table lacks: near names, or values that a pivot would turn into columns."""

from collections.abc import Sequence
from dataclasses import replace

from predispatch.claims.data.names import singular, spaced
from predispatch.core.claim import Claim
from predispatch.core.near import nearest
from predispatch.core.ruling import Ruling, unverifiable, violated
from predispatch.ground.data.survey import Column, matching, survey
from predispatch.ground.data.table import Table
from predispatch.rules.case import Case
from predispatch.rules.data.wording import line_of, listed, renamed, shown


def places(table: Table, names: Sequence[str]) -> list[int]:
    return [at for name in names if (at := table.index(name)) is not None]


def lacking(case: Case, claim: Claim, table: Table, names: Sequence[str]) -> Ruling | None:
    """None if the table has them all."""
    gone = [name for name in names if table.index(name) is None]
    if not gone:
        return None
    if table.header is False:
        return unverifiable(claim, f"{table.name} has no header, so its columns have no names to compare.")
    claim = replace(claim, subject=gone[0], line=line_of(case, claim, gone[0]))
    if pivot := _pivot(claim, table, gone):
        return pivot
    spare = [column for column in table.columns if column not in names]
    near = [(name, each) for name in gone for each in nearest(name, spare, cutoff=70) or _containing(name, spare)]
    clear = len(near) == len(gone) == len({new for _, new in near})
    return violated(
        claim,
        f"{table.name} has no column{'s' * (len(gone) > 1)} {listed(gone)}. Its columns are "
        f"{listed(table.columns, 30)}.",
        table.cite_header(),
        fix=f"Write {listed(new for _, new in near)}, if that is what is meant."
        if clear
        else "Name the columns that it has.",
        edits=renamed(case, claim, near) if clear and all(nearest(old, [new], cutoff=80) for old, new in near) else (),
    )


def _containing(name: str, columns: list[str]) -> list[str]:
    return [each for each in columns if spaced(each) in spaced(name) or spaced(name) in spaced(each)][:1]


def _pivot(claim: Claim, table: Table, gone: list[str]) -> Ruling | None:
    """Columns that are really the values of one column."""
    found = [(column, _as_values(column, gone)) for column in survey(table).columns]
    column, values = max(found, key=lambda pair: len(pair[1]), default=(None, []))
    if column is None or len(values) * 2 < len(gone):
        return None
    first = matching(table, places(table, [column.name]), values.__contains__)
    return violated(
        claim,
        f"{table.name} has no column{'s' * (len(gone) > 1)} {listed(gone)}. The file is long, not wide: "
        f"{listed(values)}"
        f" {'are values' if len(values) > 1 else 'is a value'} of its {shown(column.name)} column, so a pivot is "
        f"missing.",
        table.cite_header(),
        table.cite_row(first.line, first.value),
        fix=f"Name its real columns, {listed(table.columns)}, and add a step that pivots {shown(column.name)}.",
    )


def _as_values(column: Column, names: list[str]) -> list[str]:
    """`male`, `males` and `pop_male` all stand for the value "Male". A label is one that repeats."""
    labels = {singular(spaced(value)): value for value, count in (column.values or {}).items() if count > 1}
    found: list[str] = []
    for name in names:
        words = f" {' '.join(map(singular, spaced(name).split()))} "
        inside = (value for label, value in labels.items() if len(label) > 2 and f" {label} " in words)
        found += filter(None, [labels.get(singular(spaced(name))) or next(inside, None)])
    return list(dict.fromkeys(found))
