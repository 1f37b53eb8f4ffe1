"""Which rulings a report shows, and the words for them that every format shares."""

from collections.abc import Iterable

from predispatch.assess.verdict import Assessment
from predispatch.core.ruling import Evidence, Excerpt, Ruling, Status
from predispatch.core.text import clip


def distinct_rulings(assessments: Iterable[Assessment]) -> list[tuple[str, Ruling]]:
    """Each ruling with its source, by line. One on a plan's preamble is in every task's assessment, and counts once."""
    found: dict[tuple[str, int, str], Ruling] = {}
    for each in assessments:
        for ruling in each.rulings:
            place = (each.packet.source, ruling.line, ruling.id)
            # A waiver belongs to one task, so a ruling on the preamble may still block another.
            if ruling.blocking or place not in found or (ruling.waived and not found[place].blocking):
                found[place] = ruling
    return [(source, ruling) for (source, _, _), ruling in sorted(found.items(), key=lambda item: item[0][:2])]


def findings(assessments: Iterable[Assessment]) -> list[tuple[str, Ruling]]:
    """What blocks, is violated or was waived, with its source, and what blocks first."""
    notable = (
        (source, each)
        for source, each in distinct_rulings(assessments)
        if each.blocking or each.waived or each.status is Status.VIOLATED
    )
    return sorted(notable, key=lambda pair: (not pair[1].blocking, pair[0], pair[1].line, pair[1].id))


def evidence_text(evidence: Evidence, width: int | None = 100) -> str:
    if isinstance(evidence, Excerpt):
        excerpt = clip(evidence.excerpt, width) if width else evidence.excerpt
        return f"{evidence.path}:{evidence.line}" + (f": {excerpt}" if evidence.excerpt else "")
    return f"`{evidence.command}` gives {evidence.output.strip() or 'nothing'}"


def message(ruling: Ruling) -> str:
    notes = [("Evidence", evidence_text(each, None)) for each in ruling.evidence]
    notes += [(label, text) for label, text in (("Fix", ruling.fix), ("Waived", ruling.waived)) if text]
    return "\n".join((ruling.reason, *(f"{label}: {text}" for label, text in notes)))
