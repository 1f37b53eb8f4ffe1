"""Sending a model's work back with the rulings on it, for as long as that helps."""

from collections.abc import Callable, Iterable

from predispatch.assess.assessor import Assessor
from predispatch.assess.targets import Chosen
from predispatch.assess.verdict import Assessment, Verdict
from predispatch.assess.with_model.question import shown_reason
from predispatch.core.errors import InputError
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.model.conversation import Conversation, Reply, Schema
from predispatch.model.failure import Cause, ModelError
from predispatch.model.prompts import quoted
from predispatch.model.sight import Sight

_LISTED = 60


def faults(assessment: Assessment) -> list[Ruling]:
    """What a writer should mend. A decision that waits for a person is no fault."""
    wrong = (
        each for each in assessment.rulings if each.blocking or (each.status is Status.VIOLATED and not each.waived)
    )
    return [each for each in wrong if each.rule != "open-decision"]


def rulings_text(sight: Sight, rulings: Iterable[Ruling]) -> str:
    lines = []
    for each in list(rulings)[:_LISTED]:
        reason = shown_reason(sight, each)
        places = (f"{one.path}:{one.line}" for one in each.evidence if isinstance(one, Excerpt))
        advice = f" Evidence: {', '.join(places) or 'none'}. {each.fix or ''}" if reason == each.reason else ""
        lines.append(f'- {each.status} ({each.rule}), on "{each.quote}": {reason}{advice}'.rstrip())
    return quoted("rulings", "\n".join(lines) or "None.")


def assess_draft(assessor: Assessor, chosen: Chosen) -> Assessment:
    """A model reads it, in a conversation of its own, only once the rules have nothing against it."""
    ruled = assessor.by_rules(chosen)
    return assessor.assess(chosen) if ruled.verdict is Verdict.READY else ruled


def refine(
    assessor: Assessor, conversation: Conversation, question: str, schema: Schema, build: Callable[[Reply], Chosen]
) -> tuple[Reply, Assessment]:
    """The reply with the fewest blocking rulings. `build` raises InputError for one that makes no packet."""
    tried: list[tuple[Reply, Assessment]] = []
    seen: set[frozenset[object]] = set()
    for _ in range(conversation.settings.rounds + 1):
        reply = conversation.ask(question, schema)
        try:
            tried.append((reply, assess_draft(assessor, build(reply))))
        except InputError as error:
            wrong, question = frozenset[object]([error.message]), f"That cannot be used: {error.message}"
        else:
            found = faults(tried[-1][1])
            wrong = frozenset((each.rule, each.subject, each.status) for each in found)
            question = f"The assessor sends it back.\n\n{rulings_text(Sight(assessor.ground), found)}"
        if not wrong or wrong in seen:
            break
        seen.add(wrong)
        question += "\n\nGive your whole reply again, mended. It replaces the last one."
    if not tried:
        raise ModelError(Cause.MALFORMED, f"the model's reply is malformed: {next(iter(wrong))}")
    return min(reversed(tried), key=lambda each: sum(one.blocking for one in faults(each[1])))
