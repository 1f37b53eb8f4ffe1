"""The cut report: the spec's errors with what is true, and the packets that were drafted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from predispatch.assess.wire import VERSION, assessment_json
from predispatch.core.secrets import mask
from predispatch.core.text import clip, counted
from predispatch.cut.notes import Cut, Fate, Note
from predispatch.report.findings import evidence_text
from predispatch.report.model import finding_lines, findings_json, model_json, model_lines
from predispatch.report.styled import Line
from predispatch.report.text import counts_text, ruling_lines

_STYLES = {Fate.CORRECTED: "bold green", Fate.CONTRADICTED: "bold red", Fate.LEFT_OUT: "dim"}


def cut_lines(cut: Cut) -> Iterator[Line]:
    for note in cut.notes:
        yield from _note_lines(cut.spec, note)
    for each in cut.assessments:
        for ruling in each.rulings:
            if ruling.rule == "open-decision":
                yield from ((f"{each.packet.source}:{ruling.line}: ", (ruling.reason, "bold yellow")), ())
            elif ruling.blocking:
                yield from ruling_lines(each.packet.source, ruling)
    yield from finding_lines(cut.assessments)
    for each in cut.assessments:
        packet, style = each.packet, "bold green" if each.verdict == "ready" else "bold red"
        waits = f", after {', '.join(packet.needs)}" if packet.needs else ""
        title = (clip(packet.title, 48) + waits, "dim")
        yield ((f"{each.verdict:<6}", style), f"  {packet.source}  {counts_text(each.rulings)}  ", title)
    fates = Counter(each.fate for each in cut.notes)
    told = ", ".join(f"{fates[each]:,} {each.replace('-', ' ')}" for each in Fate if fates[each]) or "nothing to report"
    yield ()
    yield (
        (f"Drafted {counted(len(cut.assessments), 'packet')}, wrote {len(cut.written):,}.", "bold"),
        f" The spec: {told}.",
    )
    yield from model_lines(cut.usage, cut.failures)
    if cut.assessments:
        yield ("Nothing is pinned or queued. Read the packets, then run `predispatch assess --pin` on them.",)


def _note_lines(spec: str, note: Note) -> Iterator[Line]:
    yield (f"{spec}:{note.line}: ", (str(note.fate), _STYLES.get(note.fate, "bold yellow")), ": ", (note.truth, "bold"))
    yield (("  | ", "blue"), clip(mask(" ".join(note.quote.split())), 160))
    for evidence in note.evidence[:4]:
        yield (("  = ", "blue"), ("evidence: ", "bold"), evidence_text(evidence).replace("\n", "\n      "))
    if note.fix:
        yield (("  = ", "blue"), note.fix)
    yield ()


def cut_json(cut: Cut) -> dict[str, Any]:
    return {
        "schema": VERSION,
        "spec": cut.spec,
        "spec_commit": cut.spec_commit,
        "notes": [asdict(each) | {"quote": mask(each.quote)} for each in cut.notes],
        "assessments": [
            assessment_json(each) | findings_json(each) | {"text": each.packet.text} for each in cut.assessments
        ],
        "written": cut.written,
        "warnings": cut.warnings,
        **model_json(cut.usage, cut.failures),
    }
