"""A file has the columns that the packet names."""

from predispatch.claims.data.kinds import ColumnsClaim
from predispatch.core.claim import Intent
from predispatch.core.ruling import Ruling, held, violated
from predispatch.core.text import counted
from predispatch.ground.data.table import Table
from predispatch.rules.case import Case
from predispatch.rules.data.judge import table_rule
from predispatch.rules.data.lacking import lacking, places
from predispatch.rules.data.wording import listed, renamed


def judge(case: Case, claim: ColumnsClaim, table: Table) -> Ruling | None:
    found, evidence = places(table, claim.columns), table.cite_header()
    real = [table.columns[at] for at in found]
    truth = f"{table.name} has {counted(len(table.columns), 'column')}: {listed(table.columns, 30)}."
    if claim.intent is Intent.ABSENT:
        return (
            violated(claim, truth, evidence, fix=f"Say that {listed(real)} is there.")
            if found
            else held(claim, truth, evidence)
        )
    if ruling := lacking(case, claim, table, claim.columns):
        return ruling
    if cased := [
        (name, column) for name, column in zip(claim.columns, real, strict=True) if name != column and name.isascii()
    ]:
        reason = f"{table.name} writes {listed(new for _, new in cased)}, in another letter case."
        return violated(
            claim, reason, evidence, fix="Write the names as the file does.", edits=renamed(case, claim, cased)
        )
    others = [name for at, name in enumerate(table.columns) if at not in found]
    if claim.count not in (None, len(table.columns)) or (claim.exact and others):
        return violated(claim, truth, evidence, fix="List all of its columns, or say that there are others.")
    if claim.ordered and found != sorted(found):
        return violated(claim, f"The order differs. {truth}", evidence, fix="List them in the file's order.")
    return held(claim, f"{table.name} has {listed(real)}." if real else truth, evidence)


RULE = table_rule("data-columns", "A file has the columns that the packet names.", ColumnsClaim, judge)
