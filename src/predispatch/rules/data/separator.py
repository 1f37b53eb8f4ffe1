"""A file has the separator that the packet states."""

from predispatch.claims.data.kinds import SeparatorClaim
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.data.delimited import SEPARATORS
from predispatch.ground.data.formats import Format, format_of
from predispatch.ground.data.readers import tables_of
from predispatch.rules.case import Case
from predispatch.rules.data.judge import file_rule


def judge(case: Case, claim: SeparatorClaim, path: str) -> Ruling | None:
    if format_of(path) not in (Format.DELIMITED, None):
        return None
    table = tables_of(case.tree, path)[0]
    if table.separator is None:
        return unverifiable(claim, f"{table.name} has one column, so it shows no separator.", table.cite_header())
    real = SEPARATORS.get(table.separator, table.separator)
    truth = f"{table.name} is {real}-separated, into {len(table.columns)} columns"
    if claim.separator in (table.separator, real):
        return held(claim, f"{truth}.", table.cite_header())
    reason = f"{truth}, not {SEPARATORS.get(claim.separator, claim.separator)}-separated."
    return violated(claim, reason, table.cite_header(), fix=f"Say that it is {real}-separated.")


RULE = file_rule("data-separator", "A file has the separator that the packet states.", SeparatorClaim, judge)
