"""A file has a header, or none, where the packet says."""

from predispatch.claims.data.kinds import HeaderClaim
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.data.formats import Format
from predispatch.ground.data.table import Table
from predispatch.rules.case import Case
from predispatch.rules.data.judge import table_rule


def judge(case: Case, claim: HeaderClaim, table: Table) -> Ruling | None:
    if table.format not in (Format.DELIMITED, Format.WORKBOOK):
        return None
    evidence = table.cite_header()
    if table.header is None and claim.at in (None, table.line):
        return unverifiable(claim, f"Every column of {table.name} is text, so a header looks like any row.", evidence)
    present = table.header is not False
    truth = f"has its header on line {table.line}" if present else f"has no header: line {table.line} is data"
    if claim.present == present and claim.at in (None, table.line):
        return held(claim, f"{table.name} {truth}.", evidence)
    return violated(claim, f"{table.name} {truth}.", evidence, fix=f"Say that it {truth.partition(':')[0]}.")


RULE = table_rule("data-header", "A file has a header, or none, where the packet says.", HeaderClaim, judge)
