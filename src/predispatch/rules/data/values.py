"""A column holds the values, the type and the range that the packet says."""

import re
from collections.abc import Callable
from functools import partial
from math import inf

from predispatch.claims.data.kinds import NullsClaim, ValuesClaim
from predispatch.core.ruling import Ruling, held, violated
from predispatch.core.text import composed, counted
from predispatch.ground.data.cells import NUMBERS, WHOLE, Sort, number_in, sort_of
from predispatch.ground.data.document import shape_of
from predispatch.ground.data.formats import DOCUMENTS
from predispatch.ground.data.survey import Column, matching, survey
from predispatch.ground.data.table import Table
from predispatch.rules.case import Case
from predispatch.rules.data.judge import claims_of, table_rule
from predispatch.rules.data.lacking import lacking, places
from predispatch.rules.data.wording import listed, shown

_FITS: dict[str, Callable[[str], object]] = {
    "integer": lambda cell: sort_of(cell) in WHOLE or re.fullmatch(r"-?\d+[.,]0+", cell),
    "number": lambda cell: sort_of(cell) in NUMBERS,
    "date": lambda cell: sort_of(cell) is not Sort.TEXT or re.search(r"\d", cell),
    "iso date": lambda cell: re.match(r"\d{4}-\d\d", cell),
    "boolean": lambda cell: cell.lower() in ("true", "false", "t", "f", "yes", "no", "y", "n", "0", "1"),
    "text": lambda cell: True,
}


def judge(case: Case, claim: ValuesClaim, table: Table) -> Ruling | None:
    if ruling := lacking(case, claim, table, [claim.column]):
        return ruling
    at = places(table, [claim.column])
    column, where = survey(table).columns[at[0]], f"`{claim.column}` in {table.name}"
    if ruling := _json_type(claim, table, where):
        return ruling
    markers = {marker for readings in claims_of(case, NullsClaim) for each in readings for marker in each.markers}
    sample = f" Its values are {listed(column.values)}." if column.values and len(column.values) <= 30 else ""
    for test, complaint in _tests(claim, column):
        stray = matching(table, at, partial(_strays, test, markers))
        if stray.count:
            reason = f"{where} has {counted(stray.count, 'value')} {complaint}, first {shown(stray.value)}."
            evidence = table.cite_row(stray.line, stray.value)
            return violated(
                claim, reason + sample * bool(claim.values), evidence, fix="Describe the values that it has."
            )
    wanted = () if claim.exact else claim.values
    if gone := [value for value in wanted if not matching(table, at, _one_of((value,))).count]:
        return violated(
            claim, f"{where} never has {listed(gone)}.{sample}", table.cite_header(), fix="Name values that it has."
        )
    line, value = next(iter(column.first.values()), (table.line, ""))
    return held(
        claim, f"{where} is as stated, in all {counted(survey(table).rows, 'row')}.", table.cite_row(line, value)
    )


def _strays(fits: Callable[[str], object], markers: set[str], cell: str) -> bool:
    return not (fits(cell) or cell in markers or sort_of(cell) is Sort.MISSING)


def _one_of(values: tuple[str, ...]) -> Callable[[str], bool]:
    texts = {composed(value.strip("\"'")) for value in values}
    numbers = {number_in(value) for value in texts if not re.match(r"0\d", value)} - {None}
    return lambda cell: composed(cell) in texts or (bool(numbers) and number_in(cell) in numbers)


def _tests(claim: ValuesClaim, column: Column) -> list[tuple[Callable[[str], object], str]]:
    tests: list[tuple[Callable[[str], object], str]] = []
    if claim.exact and claim.values:
        tests.append((_one_of(claim.values), f"other than {listed(claim.values)}"))
    if claim.type and claim.type != column.type and (claim.type, column.type) != ("number", "decimal"):
        tests.append((_FITS[claim.type], f"not of the type {claim.type}"))
    if (claim.least, claim.most) != (None, None):
        least, most = -inf if claim.least is None else claim.least, inf if claim.most is None else claim.most
        comma = column.sorts[Sort.COMMA] > 0

        def inside(cell: str) -> bool:
            ways = (True, False) if not comma and not column.sorts[Sort.POINT] else (comma,)
            return any(number is None or least <= number <= most for number in (number_in(cell, way) for way in ways))

        tests.append((inside, f"outside {least:g} to {most:g}"))
    return tests


def _json_type(claim: ValuesClaim, table: Table, where: str) -> Ruling | None:
    """In JSON, "12" and 12 differ."""
    wanted = {"integer": "number", "number": "number", "text": "string"}.get(claim.type or "")
    if table.format not in DOCUMENTS or not wanted:
        return None
    shape = shape_of(table.ground, table.path).at(tuple(filter(None, f"{table.part}.{claim.column}".split("."))))
    if shape is None or wanted in shape.types or set(shape.types) == {"null"}:
        return None
    return violated(
        claim, f"{where} is of the type {shape.type}, not {wanted}.", table.cite_header(), fix=f"Write {shape.type}."
    )


RULE = table_rule("data-values", "A column holds the values, type and range that the packet says.", ValuesClaim, judge)
