"""What a model is asked about one packet, and the shape of its reply."""

import json
from collections.abc import Iterator, Sequence

from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.core.text import clip
from predispatch.model.conversation import Schema, list_schema, record_schema
from predispatch.model.prompts import quoted
from predispatch.model.sight import Sight
from predispatch.packet.model import Invariant
from predispatch.rules.case import Case

SORTS = ("prose", "behaviour", "invariant", "ambiguity", "tier")
_OPEN = 40
_LISTED = 200
TEXT = {"type": "string"}
EVIDENCE = list_schema(record_schema(path=TEXT, line={"type": "integer"}, excerpt=TEXT))


@frozen
class Open:
    """Something that the rules left, and that the model is asked about by its id."""

    ruling: Ruling  # what stands if the model does no better
    invariant: Invariant | None = None


def reply_schema(own_tools: bool) -> Schema:
    answer = record_schema(
        id=TEXT,
        sort={"type": "string", "enum": list(SORTS)},
        quote=TEXT,
        subject=TEXT,
        claim=TEXT,
        evidence=EVIDENCE,
        reason=TEXT,
        status={"type": "string", "enum": [*map(str, Status)]},
        blocking={"type": "boolean"},
        fix=TEXT,
    )
    finding = record_schema(subject=TEXT, evidence=EVIDENCE, summary=TEXT)
    read = {"files_read": list_schema(TEXT)} if own_tools else {}
    return record_schema(rulings=list_schema(answer), findings=list_schema(finding), **read)


def open_questions(case: Case, rulings: Sequence[Ruling]) -> dict[str, Open]:
    """Every invariant, and what the rules could not check. What blocks is out of a model's reach too, so it stays."""
    packet = case.packet
    left = [each for each in rulings if each.status is Status.UNVERIFIABLE and not each.blocking]
    left = [each for each in left if packet.line <= packet.real_line(each.line) <= packet.end]
    questions = {}
    for number, invariant in enumerate(packet.invariants, 1):
        ruled = next((each for each in left if each.line == invariant.line), None)
        left = [each for each in left if each is not ruled]
        questions[f"I{number}"] = Open(ruled or _unread(invariant), invariant)
    return questions | {f"Q{number}": Open(each) for number, each in enumerate(left[:_OPEN], 1)}


def _unread(invariant: Invariant) -> Ruling:
    return Ruling(
        status=Status.UNVERIFIABLE,
        rule="model-invariant",
        line=invariant.line,
        subject=invariant.id,
        quote=clip(" ".join(invariant.statement.split()), 400),
        reason="No model has ruled on it.",
    )


def question_text(case: Case, rulings: Sequence[Ruling], questions: dict[str, Open]) -> str:
    """It holds no line numbers and no commit, so that it stays the same for as long as the packet does."""
    sight = Sight(case.before)
    parts = {
        "packet": [case.packet.text],
        "about": list(_about(case)),
        "earlier-tasks": promised(case),
        "settled-by-rules": list(_settled(sight, rulings))[:_LISTED],
        "to-answer": [json.dumps({"id": key, **_asked(sight, each)}) for key, each in questions.items()],
    }
    return "\n\n".join(quoted(label, "\n".join(lines)) for label, lines in parts.items() if lines)


def _about(case: Case) -> Iterator[str]:
    packet, boundary = case.packet, case.reading.boundary
    yield f"Packet file: {packet.source}"
    if packet.native:
        yield f"Tier: {packet.tier}"
    if packet.spec_path:
        yield f"Spec: {packet.spec_path}"
    yield f"Boundary ({'closed' if boundary.closed else 'open'}): {', '.join(boundary.paths) or 'none'}"
    if boundary.forbidden:
        yield f"Forbidden: {', '.join(boundary.forbidden)}"


def promised(case: Case) -> list[str]:
    """What unfinished prerequisites will have done by the time that the packet starts."""
    return [
        f"{reading.packet.id} ({reading.packet.source}), {clip(reading.packet.title, 100)}: "
        + ", ".join(dict.fromkeys(f"{each.action} {each.path}" for each in reading.changes))
        for reading in case.neighbours.earlier()[-_LISTED:]
    ]


def _settled(sight: Sight, rulings: Sequence[Ruling]) -> Iterator[str]:
    yield from (
        f"violated: {each.subject}: {shown_reason(sight, each)}" for each in rulings if each.status is Status.VIOLATED
    )
    yield from dict.fromkeys(f"held ({each.rule}): {each.subject}" for each in rulings if each.status is Status.HELD)


def _asked(sight: Sight, question: Open) -> dict[str, object]:
    if invariant := question.invariant:
        return {"invariant": invariant.statement, "decided_by": invariant.decided_by}
    ruling = question.ruling
    return {"subject": ruling.subject, "quote": ruling.quote, "left_because": shown_reason(sight, ruling)}


def shown_reason(sight: Sight, ruling: Ruling) -> str:
    """A reason can retell what a file holds, so it is sent only if that file may be."""
    hidden = any(isinstance(each, Excerpt) and sight.hidden(each.path) for each in ruling.evidence)
    return "It rests on a file that is not shown." if hidden else ruling.reason
