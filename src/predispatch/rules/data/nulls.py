"""Missing values are written as the packet says, or there are none."""

from collections import Counter

from predispatch.claims.data.kinds import NullsClaim
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.core.text import counted
from predispatch.ground.data.cells import Sort
from predispatch.ground.data.survey import Column, matching, survey
from predispatch.ground.data.table import Table, measured
from predispatch.rules.case import Case
from predispatch.rules.data.judge import table_rule
from predispatch.rules.data.lacking import lacking, places
from predispatch.rules.data.wording import listed, shown


def judge(case: Case, claim: NullsClaim, table: Table) -> Ruling | None:
    if claim.column and (ruling := lacking(case, claim, table, [claim.column])):
        return ruling
    at = places(table, [claim.column] if claim.column else table.columns)
    columns = [survey(table).columns[each] for each in at]
    where = f"`{claim.column}` in {table.name}" if claim.column else table.name
    if claim.markers and (found := matching(table, at, claim.markers.__contains__)).count:
        return held(
            claim,
            f"{where} has {shown(found.value)}, {counted(found.count, 'time')}.",
            table.cite_row(found.line, found.value),
        )
    real = sum(map(_markers, columns), Counter[str]())
    if not real:
        fact = f"no missing value in {counted(survey(table).rows, 'row')}"
        if claim.markers:
            return unverifiable(claim, f"{where} never has {listed(claim.markers)}, nor any marker that is known.")
        return held(claim, f"{where} has {fact}.", measured(table.path, fact))
    first = matching(
        table, [each for each, column in zip(at, columns, strict=True) if _markers(column)], real.__contains__
    )
    truth = ", ".join(f"{shown(marker)} {counted(count, 'time')}" for marker, count in real.most_common(4))
    opening = f"{where} never has {listed(claim.markers)}. It has" if claim.markers else f"{where} has missing values:"
    fix = f"Say that a missing value is written as {shown(real.most_common(1)[0][0])}."
    return violated(claim, f"{opening} {truth}.", table.cite_row(first.line, first.value), fix=fix)


def _markers(column: Column) -> Counter[str]:
    """Among text, `NA` may be Namibia and `none` a category. Only an empty cell is surely missing there."""
    text = column.sorts[Sort.TEXT] and not column.numeric
    return Counter({marker: count for marker, count in column.missing.items() if not (text and marker.isalpha())})


RULE = table_rule("data-nulls", "Missing values are written as the packet says, or there are none.", NullsClaim, judge)
