"""No two rows share what the packet calls their key."""

from predispatch.claims.data.kinds import UniqueClaim
from predispatch.core.ruling import Ruling, held, violated
from predispatch.core.text import counted
from predispatch.ground.data.keys import KEY_SEARCH_ROWS, find_key, repeats
from predispatch.ground.data.table import Table, measured
from predispatch.rules.case import Case
from predispatch.rules.data.judge import table_rule
from predispatch.rules.data.lacking import lacking, places
from predispatch.rules.data.wording import listed, shown


def judge(case: Case, claim: UniqueClaim, table: Table) -> Ruling | None:
    at = places(table, claim.columns)
    if not at or len(at) < len(claim.columns):
        return lacking(case, claim, table, claim.columns)
    found = repeats(table, at)
    fact = f"{counted(found.distinct, 'distinct value')} of {listed(claim.columns)} in {counted(found.rows, 'row')}"
    if not found.key:
        return held(claim, f"{table.name} has {fact}.", measured(table.path, fact))
    reason, fix = (
        f"{table.name} has {fact}: {shown(', '.join(found.key))} repeats.",
        "Say what to do with rows that share it.",
    )
    key = find_key(table, tuple(at)) if found.rows <= KEY_SEARCH_ROWS else []
    if further := [table.columns[each] for each in key[len(at) :]]:
        reason += f" It has a row for each {listed(further)} as well."
        fix = f"Add {listed(further)} to the key, or add a step that pivots or sums over it."
    return violated(claim, reason, *(table.cite_row(line, found.key[0]) for line in found.lines), fix=fix)


RULE = table_rule("data-unique", "No two rows share what the packet calls their key.", UniqueClaim, judge)
