"""A join key is in both files, and their values meet."""

from dataclasses import replace

from predispatch.claims.data.kinds import JoinClaim
from predispatch.core.ruling import Ruling, held, violated
from predispatch.ground.data.keys import overlap
from predispatch.ground.data.table import Table
from predispatch.rules.case import Case
from predispatch.rules.data.judge import on_tables, rule_on, table_rule
from predispatch.rules.data.lacking import lacking, places
from predispatch.rules.data.wording import listed, shown


def judge(case: Case, claim: JoinClaim, table: Table) -> Ruling | None:
    reverse = replace(claim, subject=claim.other, other=claim.subject, table="")
    return rule_on(case, reverse, on_tables(lambda _, __, other: _joined(case, claim, table, other)))


def _joined(case: Case, claim: JoinClaim, table: Table, other: Table) -> Ruling | None:
    theirs = claim.other_columns or claim.columns
    if claim.covered and not claim.other_columns and len(theirs) == 1 and other.index(theirs[0]) is None:
        # "Every `district` appears in the other file" does not say what the column is called there.
        own = places(table, claim.columns)
        shared = {
            name: overlap((table, own), (other, [at])).shared for at, name in enumerate(other.columns[:10]) if own
        }
        theirs = (max(shared, key=shared.__getitem__),) if any(shared.values()) else theirs
    if ruling := lacking(case, claim, table, claim.columns) or lacking(case, claim, other, theirs):
        return ruling
    if not theirs or len(theirs) != len(claim.columns):
        return None
    found = overlap((table, places(table, claim.columns)), (other, places(other, theirs)))
    truth = (
        f"{found.shared:,} of the {found.left:,} values of {listed(claim.columns)} in {table.name} are in {other.name}."
    )
    if found.stray and (claim.covered or not found.shared):
        key, line = found.stray
        evidence = table.cite_row(line, key[0]), other.cite_header()
        fix = "Say what to do with rows that have no match." if found.shared else "Say how one key maps to the other."
        # Keys that never meet may be meant to be cleaned first, which only the packet's author knows.
        return violated(
            claim,
            f"{truth} {shown(', '.join(key))} is not.",
            *evidence,
            fix=fix,
            blocking=claim.covered or not _cleans(case),
        )
    return held(claim, truth, table.cite_header(), other.cite_header())


def _cleans(case: Case) -> bool:
    text = case.packet.text.lower()
    return any(
        word in text for word in ("normali", "zero-pad", "zfill", "strip", "lower", "upper", "leading zero", "cast")
    )


RULE = table_rule("data-join", "A join key is in both files, and their values meet.", JoinClaim, judge)
