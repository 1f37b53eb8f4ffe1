"""A file has as many rows as the packet says."""

from predispatch.claims.data.kinds import RowsClaim
from predispatch.core.ruling import Ruling, held, violated
from predispatch.core.text import counted
from predispatch.ground.data.formats import BINARY
from predispatch.ground.data.keys import repeats
from predispatch.ground.data.stream import text_lines
from predispatch.ground.data.survey import survey
from predispatch.ground.data.table import Table, measured
from predispatch.rules.case import Case
from predispatch.rules.data.judge import table_rule
from predispatch.rules.data.lacking import lacking, places
from predispatch.rules.data.wording import within


def judge(case: Case, claim: RowsClaim, table: Table) -> Ruling | None:
    if claim.column:
        if ruling := lacking(case, claim, table, [claim.column]):
            return ruling
        at = places(table, [claim.column])
        distinct = repeats(table, at).distinct
        counts = [distinct - len(survey(table).columns[at[0]].missing), distinct]
        fact = f"{counted(counts[0], 'distinct value')} of `{claim.column}`"
    else:
        counts = [survey(table).rows]
        fact = f"{counted(counts[0], 'row')} of data"
        if claim.lines and table.format not in BINARY:
            counts += [counts[0] + 1, sum(1 for _ in text_lines(table.ground, table.path))]
    evidence = measured(table.path, fact)
    if any(within(count, claim.count, claim.bound) for count in counts):
        return held(claim, f"{table.name} has {fact}.", evidence)
    with_header = (
        not claim.column and claim.count == counts[0] + 1 and bool(table.separator) and table.header is not False
    )
    stated = f"{claim.count:,}" if claim.bound == "exactly" else f"{claim.bound} {claim.count:,}"
    reason = f"{table.name} has {fact}, not {stated}."
    return violated(
        claim,
        reason + " That count takes in the header." * with_header,
        evidence,
        fix=f"Write {counts[0]:,}.",
        blocking=claim.bound != "about" and not with_header,
    )


RULE = table_rule("data-rows", "A file has as many rows as the packet says.", RowsClaim, judge)
