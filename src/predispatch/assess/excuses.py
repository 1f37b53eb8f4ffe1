"""The last step before a ruling blocks: if the plan itself allows for it, it only warns, and cites where."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from predispatch.claims import asides, progress, sketches
from predispatch.claims.hedges import hedge_about
from predispatch.claims.in_passing import widening
from predispatch.claims.questions import open_question
from predispatch.claims.spot import Spot, spot_at
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.packet.model import Plan

# These rule on a task as a whole, or on what it is forbidden, so no wording of one line excuses them.
_FIRM = ("already-landed", "requires-", "open-decision", "spec-unchanged", "boundary-", "invariant-", "nothing-")
_ON_LINES = ("citation-lines", "name-line")
_ON_SHAPES = ("call", "member", "name-member", "name-signature")


def excused(plan: Plan, ruling: Ruling, others: Sequence[Ruling]) -> Ruling:
    """For a violated ruling that blocks. `others` are the rest of its packet's."""
    if other := _alternative(ruling, others):
        return replace(ruling, blocking=False, reason=f"{ruling.reason} But the plan offers `{other}` too.")
    spot = None if ruling.rule.startswith(_FIRM) else spot_at(plan, ruling.line)
    for said, why in _excuses(spot, ruling) if spot else ():
        if said:
            reason = f"{ruling.reason} But the plan {why}."
            evidence = ruling.evidence if said in ruling.evidence else (*ruling.evidence, said)
            return replace(ruling, blocking=False, reason=reason, evidence=evidence)
    return ruling


def _excuses(spot: Spot, ruling: Ruling) -> Iterator[tuple[Excerpt | None, str]]:
    yield asides.setting_aside(spot), "sets this part aside"
    yield asides.record_of_finish(spot), "records this work as over"
    yield progress.tick(spot), "has this task ticked"
    yield asides.condition_over(spot), "may not need this step"
    yield asides.retraction(spot), "then chooses another way"
    yield hedge_about(spot.plan, *_names(ruling)), "allows for that"
    yield open_question(spot, ruling.subject), "leaves that as an open question"
    if ruling.rule in ("member", "import"):
        yield progress.phase_mate(spot, ruling.evidence), "adds it in the same phase, and this task runs nothing"
    if ruling.rule == "import":
        yield sketches.open_list(spot), "tells the worker to fit this list to what is there"
    if ruling.rule in _ON_SHAPES and (owner := re.match(r"`(?:\w+\.)*(\w+?)(?:Props)?`", ruling.reason)):
        yield widening(spot, owner[1]), "may change that in passing"
    if ruling.rule in _ON_LINES:
        yield sketches.rough_lines(spot), "says that its line numbers may be off"
    # A misspelling is one in a sketch too, but a sketch does not settle what is private.
    elif all(each.old.lstrip("_") == each.new.lstrip("_") for each in ruling.edits):
        yield sketches.sketch_mark(spot), "gives this code as a sketch"


def _alternative(ruling: Ruling, others: Sequence[Ruling]) -> str | None:
    """The one that is there, of "`this` or `that`"."""
    if ruling.rule not in ("name-exists", "path-exists") or "` or `" not in ruling.quote:
        return None
    quote, own = ruling.quote.replace("()`", "`"), ruling.subject
    there = (each.subject for each in others if each.status is Status.HELD and each.rule == ruling.rule)
    return next((each for each in there if f"`{each}` or `{own}`" in quote or f"`{own}` or `{each}`" in quote), None)


def _names(ruling: Ruling) -> list[str]:
    """What the plan may call the subject. To doubt what is imported from a module is to doubt the module."""
    subject = ruling.subject
    names = [subject, re.split(r"/" if "/" in subject else r"\.|::", subject)[-1]]
    if ruling.rule == "import" and (
        taken := re.search(r"\bimport (?:type )?\{? ?(\w+) ?\}?(?: from |$)", ruling.quote)
    ):
        names.append(taken[1])
    return list(dict.fromkeys(names))
