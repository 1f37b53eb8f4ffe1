"""A file's numbers have the decimal mark that the packet states."""

from collections import Counter

from predispatch.claims.data.kinds import DecimalClaim
from predispatch.core.ruling import Evidence, Ruling, held, unverifiable, violated
from predispatch.core.text import counted
from predispatch.ground.data.cells import NUMBERS, Sort
from predispatch.ground.data.survey import survey
from predispatch.ground.data.table import Table
from predispatch.rules.case import Case
from predispatch.rules.data.judge import table_rule
from predispatch.rules.data.lacking import lacking, places

_MARKS = {",": ("comma", Sort.COMMA, Sort.COMMA_OR_GROUP), ".": ("point", Sort.POINT, Sort.POINT_OR_GROUP)}


def judge(case: Case, claim: DecimalClaim, table: Table) -> Ruling | None:
    if claim.column and (ruling := lacking(case, claim, table, [claim.column])):
        return ruling
    every = survey(table).columns
    columns = (
        [every[at] for at in places(table, [claim.column])]
        if claim.column
        else [each for each in every if each.numeric]
    )
    sorts = sum((column.sorts for column in columns), Counter[Sort]())
    numbers = sum(sorts[sort] for sort in NUMBERS)
    (name, sure, unsure), (other, other_sure, other_unsure) = (
        _MARKS[claim.mark],
        _MARKS["," if claim.mark == "." else "."],
    )
    where = f"`{claim.column}` in {table.name}" if claim.column else table.name

    def first(*wanted: Sort) -> Evidence:
        sort = next(sort for sort in wanted if sorts[sort])
        return table.cite_row(*min(column.first[sort] for column in columns if sort in column.first))

    if sorts[sure] and sorts[other_sure]:
        reason = f"{where} mixes both: {sorts[sure]:,} with a decimal {name}, {sorts[other_sure]:,} with a {other}."
        return unverifiable(claim, reason, first(sure), first(other_sure), fix="Say which columns have which mark.")
    if sorts[sure]:
        return held(
            claim,
            f"{where} has a decimal {name} in {sorts[sure]:,} of {counted(numbers, 'numeric value')}.",
            first(sure),
        )
    if sorts[unsure] and not sorts[other_sure]:
        reason = f"Every {name} in the numbers of {where} has three digits after it, so it may as well mark thousands."
        return unverifiable(claim, reason, first(unsure))
    if not numbers or (claim.mark == "." and not sorts[other_sure]):
        return unverifiable(claim, f"{where} has no fractions to show a decimal mark.")
    reason = f"{where} has no {'decimal ' * bool(sorts[unsure])}{name} in {counted(numbers, 'numeric value')}."
    if marked := sorts[other_sure] + sorts[other_unsure]:
        reason += (
            f" {marked:,} of them {'has' if marked == 1 else 'have'} a {'decimal ' * bool(sorts[other_sure])}{other}."
        )
    fix = f"Say that it uses a decimal {other}." if sorts[other_sure] else "Drop the remark on the decimal mark."
    return violated(claim, reason, first(other_sure, other_unsure, Sort.INTEGER), fix=fix)


RULE = table_rule("data-decimal", "A file's numbers have the decimal mark that the packet states.", DecimalClaim, judge)
