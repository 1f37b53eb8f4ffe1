"""What a goal needs of the finished work, and whether the boundary lets the worker bring that about."""

from dataclasses import dataclass

from predispatch.claims.goals import Goal
from predispatch.claims.names.mentions import Named
from predispatch.core.claim import Claim, Intent
from predispatch.core.ruling import Evidence, Ruling, held, unverifiable, violated
from predispatch.rules.boundary.limits import entry_for, may_change, two_ways_out, why_not
from predispatch.rules.case import Case
from predispatch.rules.names.promises import promise_in
from predispatch.rules.order import needs_first


@dataclass(frozen=True)
class Need:
    """A change that must be made before a goal can be true."""

    claim: Claim
    lack: str  # how things stand, as a clause
    change: str  # what a packet would do about it: "adds ..."
    paths: tuple[str, ...]  # any one of these files could hold the change
    evidence: tuple[Evidence, ...]
    name: str  # by which another packet would speak of it


def claim_in(goal: Goal, named: Named, subject: str | None = None) -> Claim:
    relaxed = goal.invariant is not None and not goal.invariant.critical
    return Claim(
        subject=subject or named.token.text,
        line=named.line,
        quote=named.sentence.quote,
        intent=Intent.HEDGED if relaxed else Intent.PRESUMED,
    )


def rule_on_need(case: Case, need: Need) -> Ruling:
    claim, path = need.claim, need.paths[0]
    if open_to := next((each for each in need.paths if may_change(case, each)), None):
        return held(
            claim, f"{need.lack}, and this task may change `{open_to}`.", *need.evidence, entry_for(case, open_to)
        )
    earlier = [each for each in case.neighbours.earlier() if any(change.path in need.paths for change in each.changes)]
    if promise := promise_in(earlier, need.name):
        return held(
            claim, f"{need.lack}, but `{promise.reading.packet.id}` comes first and sees to that.", promise.line
        )
    if earlier and not any(change.snippets for each in earlier for change in each.changes if change.path in need.paths):
        reason = (
            f"{need.lack}. `{earlier[-1].packet.id}` changes `{path}` first, but does not say that it {need.change}."
        )
        return unverifiable(
            claim,
            reason,
            *need.evidence,
            fix=f"Say so in `{earlier[-1].packet.id}`.",
            blocking=case.packet.native and claim.intent is not Intent.HEDGED,
        )
    reason = f"{need.lack}, and `{path}` {why_not(case, path)}. No permitted diff can make this true."
    others = (*case.neighbours.unrelated(), *case.neighbours.later())
    owners = [each for each in others if any(change.path in need.paths for change in each.changes)]
    fix, edits = two_ways_out(case, path, need.change), ()
    if promise := promise_in(owners, need.name):
        first, found = needs_first(case, promise.reading.packet.key)
        fix = f"{fix} `{promise.reading.packet.id}` would do as the prerequisite. {first}"
        return violated(claim, reason, *need.evidence, entry_for(case, path), promise.line, fix=fix, edits=found)
    firm = case.packet.native or case.reading.boundary.closed
    return violated(claim, reason, *need.evidence, entry_for(case, path), fix=fix, edits=edits, blocking=firm)
