"""From something that is wrong in the tree to a ruling: it may be expected, promised, hedged, or only early."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.core.claim import Claim, Intent
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Edit, Evidence, Excerpt, Ruling, unverifiable, violated
from predispatch.rules.code import excuses
from predispatch.rules.code.places import better_place
from predispatch.rules.code.prose import naming
from predispatch.rules.code.site import Site

ALREADY_THERE = "But its file has this very line now, so the plan changes nothing about it."
_LATER = lazy(r"\b(?:task|step|phase|packet) ?\w*\d|\blater\b|\bnext task\b|\bnot yet\b|\byet\b", re.I)


@frozen
class Finding:
    claim: Claim
    reason: str
    evidence: tuple[Evidence, ...]
    fix: str | None = None
    replacement: str | None = None  # for the subject, where there is one clear answer
    slight: bool = False  # the worker would build the same thing anyway
    receiver: str | None = None  # the name of the value that it is about


def decide(
    site: Site,
    finding: Finding,
    promise: Callable[[tuple[Reading, ...]], Excerpt | None],
    mended: Callable[[Site], bool],
) -> Ruling:
    """`promise` looks in some packets for words that would mend it; `mended` rules again with more work laid over."""
    claim, line = finding.claim, site.own_line(finding.claim)
    if site.unit.facts.guarded(line, finding.receiver):
        return unverifiable(
            claim, f"{finding.reason} The code allows for that, or narrows the type.", *finding.evidence
        )
    if site.garbled(line, claim.subject):
        return unverifiable(claim, "This part of the snippet could not be parsed.")
    if there := excuses.already_there(site, line, mended):
        return unverifiable(claim, f"{finding.reason} {ALREADY_THERE}", there, *finding.evidence)
    if later := excuses.taken_away_later(site, mended):
        return unverifiable(claim, f"{finding.reason} It is there until a later step.", later, *finding.evidence)
    if place := better_place(site, mended):
        return unverifiable(
            claim, f"{finding.reason} It would be right in `{place}`, where this code may be meant to go."
        )
    if said := promise(site.readings):
        reason = f"{finding.reason} The plan may change that, but does not show the code in a file."
        return unverifiable(claim, reason, said, *finding.evidence, fix="Show the new code under its file's path.")
    if excuses.is_hedged(site, claim) or excuses.expects_type_errors(site, finding.reason):
        claim = replace(claim, intent=Intent.HEDGED)
    others = _naming(site.others, claim.subject)
    if other := _supplier(site, others, mended):
        return _too_early(site, claim, finding, other)
    if other := next((each for each in others if promise((each,))), None):
        return _too_early(site, claim, finding, other, "may come")
    edits = (Edit(claim.line, claim.subject, finding.replacement),) if finding.replacement else ()
    sure = len(edits) == 1 and site.lines[line - 1].count(claim.subject) == 1
    # A misspelling blocks even in a sketch.
    sketchy = excuses.against_a_sketch(site, finding.evidence[0]) or (excuses.is_a_sketch(site) and not edits)
    return violated(
        claim,
        finding.reason,
        *finding.evidence,
        fix=finding.fix,
        edits=edits if sure else (),
        blocking=not (finding.slight or sketchy),
    )


def made_later(site: Site, claim: Claim, home: Callable[[str], bool], mended: Callable[[Site], bool]) -> Ruling | None:
    """For a name that might have been a library's, had another packet not shown that it is the project's.

    `home` tells the paths where the name could be made.
    """
    makers = (each for path, readings in site.other_changes.items() if home(path) for each in readings)
    other = _supplier(site, _naming(makers, claim.subject), mended)
    if other and excuses.is_set_aside(site):
        claim = replace(claim, intent=Intent.HEDGED)
    finding = Finding(claim, f"There is no `{claim.subject}` yet.", ())
    return _too_early(site, claim, finding, other) if other else None


def _naming(readings: Iterable[Reading], subject: str) -> list[Reading]:
    last = re.split(r"[./:]", subject.removesuffix(".js"))[-1]
    return [each for each in readings if last in each.packet.text]


def _supplier(site: Site, others: list[Reading], mended: Callable[[Site], bool]) -> Reading | None:
    """The first of these packets whose work would mend a finding."""
    changing = (each for each in others if each.changes)
    return next((each for each in changing if mended(site.on(site.code.ground.with_changes(each.changes)))), None)


def _too_early(site: Site, claim: Claim, finding: Finding, other: Reading, comes: str = "comes") -> Ruling:
    packet, case = other.packet, site.case
    name = packet.id if packet.native or packet.source == case.packet.source else packet.key
    called = f"`{name}`" if packet.native else f"task {name}"
    fix = f'Add `requires = ["{name}"]`' if case.packet.native else f"This task requires {called}: put that one first"
    if other in case.neighbours.later() and case.packet.native:
        fix += f", and stop `{name}` from requiring this packet"
    # A task may write only the failing tests, or say that the name comes later.
    only_tests = not case.packet.native and all(is_test(each.path) for each in case.reading.changes)
    foreseen = any(_LATER.search(each.masked) for each in naming(case.reading, claim.subject))
    return violated(
        claim,
        f"{finding.reason} That {comes} with {called}, which is not done first.",
        Excerpt(packet.source, packet.line, packet.title),
        *finding.evidence,
        fix=f"{fix}, or move the change here.",
        blocking=not (foreseen or (only_tests and is_test(site.snippet.path or ""))),
    )
