"""What a goal needs of the finished work, and whether the boundary lets the worker bring that about."""

from collections.abc import Iterable

from predispatch.claims.goals import Goal
from predispatch.claims.names.mentions import Named, makes, names_in
from predispatch.claims.reading import Reading
from predispatch.core.claim import Claim, Intent
from predispatch.core.records import frozen
from predispatch.core.ruling import Evidence, Ruling, held, unverifiable, violated
from predispatch.rules.boundary.limits import entry_for, may_change, two_ways_out, why_not
from predispatch.rules.case import Case
from predispatch.rules.names.promises import promise_in
from predispatch.rules.order import needs_first


@frozen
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
    claim, boundary = need.claim, case.reading.boundary
    open_to = [each for each in need.paths if may_change(case, each)]
    listed = [each for each in open_to if boundary.allows(each)]
    if listed or (open_to and not boundary.listed):
        path = (listed or open_to)[0]
        return held(claim, f"{need.lack}, and this task may change `{path}`.", *need.evidence, entry_for(case, path))
    earlier = _changing(case.neighbours.earlier(), need)
    if promise := promise_in(earlier, need.name):
        return held(claim, f"{need.lack}, but `{promise.reading.packet.id}` comes first and sees to it.", promise.line)
    if vague := next((each.packet.id for each in earlier if not _says_how(each, need)), None):
        reason = f"{need.lack}. `{vague}` changes `{need.paths[0]}` first, but does not say how."
        return unverifiable(claim, reason, *need.evidence, fix=f"Say in `{vague}` that it {need.change}.")
    return _obstructed(case, need, stopped=not open_to)


def _changing(readings: Iterable[Reading], need: Need) -> list[Reading]:
    return [each for each in readings if any(change.path in need.paths for change in each.changes)]


def _says_how(reading: Reading, need: Need) -> bool:
    shown = any(change.snippets for change in reading.changes if change.path in need.paths)
    return shown or any(makes(each) and each.holder for each in names_in(reading))


def _obstructed(case: Case, need: Need, *, stopped: bool) -> Ruling:
    path = need.paths[0]
    reason = f"{need.lack}, and `{path}` {why_not(case, path)}." + " No permitted diff can make this true." * stopped
    evidence, fix = (*need.evidence, entry_for(case, path)), two_ways_out(case, path, need.change)
    blocking = stopped and (case.packet.native or case.reading.boundary.closed)
    others = _changing((*case.neighbours.unrelated(), *case.neighbours.later()), need)
    if promise := promise_in(others, need.name):
        first, edits = needs_first(case, promise.reading.packet.key)
        fix = f"{fix} `{promise.reading.packet.id}` would do as the prerequisite. {first}"
        return violated(need.claim, reason, *evidence, promise.line, fix=fix, edits=edits, blocking=blocking)
    return violated(need.claim, reason, *evidence, fix=fix, blocking=blocking)
