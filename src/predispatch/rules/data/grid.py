"""A grid that the packet calls complete has a row for every combination."""

from predispatch.claims.data.kinds import GridClaim
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.ground.data.keys import find_key, grid
from predispatch.ground.data.survey import survey
from predispatch.ground.data.table import Table, measured
from predispatch.rules.case import Case
from predispatch.rules.data.judge import table_rule
from predispatch.rules.data.lacking import lacking, places
from predispatch.rules.data.wording import listed


def judge(case: Case, claim: GridClaim, table: Table) -> Ruling | None:
    if ruling := lacking(case, claim, table, claim.columns):
        return ruling
    at, key = places(table, claim.columns), [] if claim.declared and claim.columns else find_key(table)
    if not claim.declared:  # prose names what is counted in the same breath as what it is counted by
        at = [each for each in at if each in key or not survey(table).columns[each].numeric or not key]
    at = at if len(at) > 1 else key
    if len(at) < 2:
        return unverifiable(claim, f"It is not clear which columns of {table.name} make up the grid.", fix="Name them.")
    found = grid(table, at)
    sizes = " by ".join(f"{size:,} `{table.columns[each]}`" for size, each in zip(found.sizes, at, strict=True))
    fact = f"{found.filled:,} of the {found.filled + found.missing:,} combinations of {sizes}"
    if not found.missing:
        return held(claim, f"{table.name} has {fact}.", measured(table.path, fact))
    reason = f"{table.name} has only {fact}. There is no row for {listed(', '.join(gap) for gap in found.gaps)}."
    return violated(
        claim, reason, measured(table.path, fact), table.cite_header(), fix="Say what to do where a row is missing."
    )


RULE = table_rule("data-grid", "A grid that the packet calls complete has every row.", GridClaim, judge)
