"""A file is long or wide, as the packet says."""

import re

from predispatch.claims.data.kinds import LayoutClaim
from predispatch.claims.data.names import column_for, column_like
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.data.keys import find_key
from predispatch.ground.data.survey import Column, survey
from predispatch.ground.data.table import Table
from predispatch.rules.case import Case
from predispatch.rules.data.judge import table_rule
from predispatch.rules.data.wording import listed, shown


def judge(case: Case, claim: LayoutClaim, table: Table) -> Ruling | None:
    columns, key = survey(table).columns, find_key(table)
    measures = [each.name for at, each in enumerate(columns) if each.numeric and at not in key]
    dated = [name for name in measures if re.search(r"(?<!\d)(?:19|20)\d\d(?!\d)", name)]
    labels = [
        each
        for at, each in enumerate(columns)
        if each.values and max(each.values.values()) > 1 and (at in key or not each.numeric)
    ]
    names = [each.name for each in labels]
    by = (
        column_for(claim.by, names) or (column_like(claim.by, names) if len(measures) < 2 else None)
        if claim.by
        else None
    )
    evidence = table.cite_header()
    if by or (len(key) > 1 and len(measures) == 1):
        label = next((each for each in labels if each.name == by), None) or columns[key[-1]]
        return _long(claim, table, label)
    if len(dated) > 1 or (len(key) == 1 and len(measures) > 1):
        truth = f"{table.name} is wide: {listed(dated or measures)} are columns of their own."
        if claim.layout == "wide":
            return (
                unverifiable(claim, f"{truth} Whether they are one for each {claim.by} is not known.", evidence)
                if claim.by and not dated
                else held(claim, truth, evidence)
            )
        if dated or not labels:
            return violated(claim, truth, evidence, fix="Say that it is wide, and add a step that unpivots it.")
    return unverifiable(
        claim, f"{table.name} is not plainly long or wide. Its columns are {listed(table.columns)}.", evidence
    )


def _long(claim: LayoutClaim, table: Table, label: Column) -> Ruling:
    values = listed(label.values or (), 6)
    truth = f"{table.name} is long: {values} are values of its {shown(label.name)} column, not columns."
    evidence = table.cite_header(), table.cite_row(*next(iter(label.first.values())))
    if claim.layout == "long":
        return held(claim, truth, *evidence)
    fix = f"Say that it has a row for each {shown(label.name)}, and add a step that pivots it."
    return violated(claim, f"{truth} A pivot is missing.", *evidence, fix=fix)


RULE = table_rule("data-layout", "A file is long or wide, as the packet says.", LayoutClaim, judge)
