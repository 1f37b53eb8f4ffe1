"""From something that is wrong in the tree to a ruling: it may be expected, promised, hedged, or only early."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from predispatch.claims import cues
from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain, plain_text
from predispatch.core.change import Action
from predispatch.core.claim import Claim, Intent
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Edit, Evidence, Excerpt, Ruling, unverifiable, violated
from predispatch.ground.evidence import cite
from predispatch.packet import whole
from predispatch.packet.series import is_companion
from predispatch.resolve.borrowed import shows_imports
from predispatch.rules.code.homes import is_guessed
from predispatch.rules.code.places import better_place
from predispatch.rules.code.prose import naming
from predispatch.rules.code.site import Site

_ADAPT = lazy(
    r"\b(?:adapt|adjust|sketch|illustrative|pseudo\w*|conceptual|approximate|roughly|something like|placeholder|"
    r"or (?:similar|whatever|equivalent)|hypothetical|assum\w+ (?:this|it|that)|if (?:it )?exists)\b",
    re.I,
)
_DOUBTS = lazy(r"\S +(?:#|//) *(?:confirm|check (?:the )?(?:name|path|export)|or else)\b", re.I)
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
    if there := _already_there(site, line, mended):
        return unverifiable(claim, f"{finding.reason} {ALREADY_THERE}", there, *finding.evidence)
    if later := _taken_away_later(site, mended):
        return unverifiable(claim, f"{finding.reason} It is there until a later step.", later, *finding.evidence)
    if place := better_place(site, mended):
        return unverifiable(
            claim, f"{finding.reason} It would be right in `{place}`, where this code may be meant to go."
        )
    if said := promise(site.readings):
        reason = f"{finding.reason} The plan may change that, but does not show the code in a file."
        return unverifiable(claim, reason, said, *finding.evidence, fix="Show the new code under its file's path.")
    if _hedged(site, claim):
        claim = replace(claim, intent=Intent.HEDGED)
    others = _naming(site.others, claim.subject)
    if other := _supplier(site, others, mended) or next((each for each in others if promise((each,))), None):
        return _too_early(site, claim, finding, other)
    edits = (Edit(claim.line, claim.subject, finding.replacement),) if finding.replacement else ()
    sure = len(edits) == 1 and site.lines[line - 1].count(claim.subject) == 1
    return violated(
        claim,
        finding.reason,
        *finding.evidence,
        fix=finding.fix,
        edits=edits if sure else (),
        blocking=not (finding.slight or _against_a_sketch(site, finding) or _is_a_sketch(site, finding)),
    )


def _against_a_sketch(site: Site, finding: Finding) -> bool:
    """Whether a design contradicts only a draft: another plan's, or a block of its own that goes in no file."""
    first, packet = finding.evidence[0], site.case.packet
    if packet.native or not isinstance(first, Excerpt):
        return False
    if first.path != packet.source:
        return is_companion(packet.source) and any(each.packet.source == first.path for each in site.readings)
    snippets = (each for reading in site.readings for each in reading.snippets if each.source == first.path)
    shown = [each for each in snippets if each.line <= first.line <= each.line + each.text.count("\n")]
    return packet.format == whole.FORMAT and all(map(is_guessed, shown))


def _is_a_sketch(site: Site, finding: Finding) -> bool:
    """A design's block with no file and no imports shows how things could be. A misspelling in it still blocks."""
    adrift = site.unit.path is None and not shows_imports(site.unit)
    return adrift and site.case.packet.format == whole.FORMAT and finding.replacement is None


def made_later(site: Site, claim: Claim, home: Callable[[str], bool], mended: Callable[[Site], bool]) -> Ruling | None:
    """For a name that might have been a library's, had another packet not shown that it is the project's.

    `home` tells the paths where the name could be made.
    """
    makers = (each for path, readings in site.other_changes.items() if home(path) for each in readings)
    other = _supplier(site, _naming(makers, claim.subject), mended)
    finding = Finding(claim, f"There is no `{claim.subject}` yet.", ())
    return _too_early(site, claim, finding, other) if other else None


def _already_there(site: Site, line: int, mended: Callable[[Site], bool]) -> Excerpt | None:
    """A plan shows a file's lines around its change. One that was odd before is not the plan's fault."""
    path, tree, text = site.unit.path, site.case.tree, site.lines[line - 1].strip()
    try:
        lines = [each.strip() for each in tree.lines(path)] if path else []
    except OutOfReach:
        return None
    if path is None or text not in lines or mended(site.on(tree)):
        return None
    # One line of a longer statement says little by itself.
    start, before = lines.index(text), site.lines[max(line - 2, 0) : line + 1]
    whole = text.endswith((")", ";", "{", ":")) or all(
        each.strip() in lines[max(start - 1, 0) : start + 2] for each in before
    )
    return cite(tree, path, start + 1) if whole or text.startswith(("import ", "from ")) else None


def _taken_away_later(site: Site, mended: Callable[[Site], bool]) -> Excerpt | None:
    """A long task may use a file in one step, and move or delete it in another."""
    changes = site.case.reading.changes
    later = [each for each in changes if each.action in (Action.MOVE, Action.DELETE) and each.line > site.snippet.line]
    if not later or not mended(site.on(site.case.before.with_changes(each for each in changes if each not in later))):
        return None
    return Excerpt(later[0].source, later[0].line, later[0].quote)


def _hedged(site: Site, claim: Claim) -> bool:
    reading, snippet, line = site.case.reading, site.snippet, site.own_line(claim)
    near = " ".join(site.lines[max(line - 2, 0) : line])
    comments = " ".join(re.findall(r"(?:#|//) .*", near))
    after = snippet.line + len(site.lines)
    following = (
        each.text
        for each in reading.sentences
        if after <= each.line <= after + 3 and not each.text.startswith("**Step")
    )
    if any(_ADAPT.search(text) for text in (comments, plain_text(snippet.lead), *following)):
        return True
    if _DOUBTS.search(site.lines[line - 1]):
        return True
    nearby = (each for each in naming(reading, claim.subject) if snippet.line - 15 <= each.line <= after + 15)
    return any(cues.hedged(plain(each.masked), "") for each in nearby)


def _naming(readings: Iterable[Reading], subject: str) -> list[Reading]:
    last = re.split(r"[./:]", subject.removesuffix(".js"))[-1]
    return [each for each in readings if last in each.packet.text]


def _supplier(site: Site, others: list[Reading], mended: Callable[[Site], bool]) -> Reading | None:
    """The first of these packets whose work would mend a finding."""
    changing = (each for each in others if each.changes)
    return next((each for each in changing if mended(site.on(site.code.ground.with_changes(each.changes)))), None)


def _too_early(site: Site, claim: Claim, finding: Finding, other: Reading) -> Ruling:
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
        f"{finding.reason} That comes with {called}, which is not done first.",
        Excerpt(packet.source, packet.line, packet.title),
        *finding.evidence,
        fix=f"{fix}, or move the change here.",
        blocking=not (foreseen or (only_tests and is_test(site.snippet.path or ""))),
    )
