"""The rulings that are worth a reader's attention, for the formats that put them on a plan's lines."""

from collections.abc import Iterable

from predispatch.assess.verdict import Assessment
from predispatch.core.ruling import Evidence, Excerpt, Ruling, Status


def findings(assessments: Iterable[Assessment]) -> list[tuple[str, Ruling]]:
    """What blocks, is violated or was waived, with its source: blocking first, and a shared passage's only once."""
    found: dict[tuple[str, int, str], Ruling] = {}
    for each in assessments:
        for ruling in each.rulings:
            place = (each.packet.source, ruling.line, ruling.id)
            # A waiver belongs to one task, so a ruling on the preamble may still block another.
            if ruling.blocking or (place not in found and (ruling.waived or ruling.status is Status.VIOLATED)):
                found[place] = ruling
    ordered = sorted(found.items(), key=lambda item: (not item[1].blocking, item[0]))
    return [(source, ruling) for (source, _, _), ruling in ordered]


def evidence_text(evidence: Evidence) -> str:
    if isinstance(evidence, Excerpt):
        return f"{evidence.path}:{evidence.line}" + (f": {evidence.excerpt}" if evidence.excerpt else "")
    return f"`{evidence.command}` gives {evidence.output.strip() or 'nothing'}"


def message(ruling: Ruling) -> str:
    notes = [("Evidence", evidence_text(each)) for each in ruling.evidence]
    notes += [(label, text) for label, text in (("Fix", ruling.fix), ("Waived", ruling.waived)) if text]
    return "\n".join((ruling.reason, *(f"{label}: {text}" for label, text in notes)))
