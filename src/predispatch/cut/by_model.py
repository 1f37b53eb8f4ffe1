"""Drafting packets with a model: one conversation plans them, and one for each writes it."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from predispatch.assess.targets import Chosen
from predispatch.assess.with_model.question import EVIDENCE, TEXT
from predispatch.core.errors import InputError
from predispatch.core.ruling import Excerpt
from predispatch.core.secrets import mask
from predispatch.core.text import clip, split_lines
from predispatch.cut.bench import Bench
from predispatch.cut.draft import Draft
from predispatch.cut.notes import Cut, Fate, Note
from predispatch.cut.rounds import refine
from predispatch.cut.spec import Spec
from predispatch.ground.toolchain.survey import suite_commands
from predispatch.model.conversation import Conversation, Reply, list_schema, record_schema
from predispatch.model.evidence import Topic, Unsound, bare, check_evidence, line_of
from predispatch.model.failure import Cause, ModelError
from predispatch.model.prompts import quoted
from predispatch.model.sight import Sight, clean_path

_TEXTS = list_schema(TEXT)
_PLAN = record_schema(
    spec_errors=list_schema(record_schema(quote=TEXT, subject=TEXT, evidence=EVIDENCE, truth=TEXT)),
    packets=list_schema(record_schema(goal=TEXT, brief=TEXT, requires=list_schema({"type": "integer"}))),
)
_PACKET = record_schema(
    facts=TEXT,
    claims=_TEXTS,
    create=_TEXTS,
    edit=_TEXTS,
    delete=_TEXTS,
    steps=TEXT,
    invariants=_TEXTS,
    verify=_TEXTS,
    decisions=_TEXTS,
    tier={"type": "string", "enum": ["basic", "standard", "advanced"]},
)
_PACKETS = 50


def draft_with_model(bench: Bench, spec: Spec, scope: str | None, cut: Cut, blank: Callable[[int, str], Draft]) -> None:
    """A failure ends the work, since later packets build on earlier ones. Those that are finished are kept."""
    assessor = bench.assessor
    hire = assessor.reader.hire
    prompt, name = hire.prompt("cutter"), spec.path

    def converse() -> Conversation:
        return hire.model.converse(prompt.system, hire.toolbox(assessor.ground))

    try:
        asked = "Make a plan for this spec." + f" Cut only this much of it: {scope}" * bool(scope)
        plan = converse().ask(_question(bench, spec, cut, prompt.traps, asked), _PLAN)
        cut.notes += _spec_errors(Sight(assessor.ground), spec, plan)
        drafts = _planned(plan, blank)
        briefs = (
            f"{draft.id}: {draft.goal}\n{each['brief']}\n" for draft, each in zip(drafts, plan["packets"], strict=True)
        )
        outline = quoted("plan", "\n".join(briefs))
        for draft in drafts:
            name = draft.id
            earlier = [quoted("earlier-packet", bench.drafts[each].text) for each in draft.requires]
            question = _question(bench, spec, cut, prompt.traps, outline, *earlier, f"Write the packet {draft.id}.")
            _write(bench, converse(), question, draft, cut)
    except ModelError as error:
        cut.failures[name] = error
    cut.usage = hire.budget.spent


def _question(bench: Bench, spec: Spec, cut: Cut, traps: str, *last: str) -> str:
    sight = Sight(bench.assessor.ground)
    shown = (
        each
        for each in cut.notes
        if not any(isinstance(one, Excerpt) and sight.hidden(one.path) for one in each.evidence)
    )
    errors = "\n".join(f'- {each.fate}: "{each.quote}" {each.truth}' for each in shown)
    suites = "\n".join(each.from_root for each in suite_commands(sight.ground)[:20])
    parts = {"spec": spec.text, "found-in-the-spec": errors, "test-commands": suites}
    return "\n\n".join(filter(None, (traps, *(quoted(label, text) for label, text in parts.items() if text), *last)))


def _spec_errors(sight: Sight, spec: Spec, plan: Reply) -> Iterator[Note]:
    """Held to the same check as an assessor's rulings. One that fails it is only unconfirmed."""
    lines = [bare(each) for each in split_lines(mask(spec.text))]
    for each in plan["spec_errors"]:
        quote, subject = clip(mask(each["quote"]), 400), each["subject"].strip("` ")
        line = line_of(each["quote"], lines, 1)
        if line and bare(subject) and bare(subject) in bare(each["quote"]):
            note = Note(Fate.UNCONFIRMED, line, subject, quote, "A model doubts this, but its evidence did not stand.")
            with suppress(Unsound):
                evidence = check_evidence(sight, each["evidence"], Topic(subject, quote), {spec.path})
                note = replace(note, fate=Fate.CONTRADICTED, truth=clip(mask(each["truth"]), 600), evidence=evidence)
            yield note


def _planned(plan: Reply, blank: Callable[[int, str], Draft]) -> list[Draft]:
    if not 0 < len(plan["packets"]) <= _PACKETS:
        raise ModelError(Cause.MALFORMED, f"the model's plan has {len(plan['packets'])} packets, not 1 to {_PACKETS}")
    drafts: list[Draft] = []
    for number, each in enumerate(plan["packets"], 1):
        drafts.append(blank(number, " ".join(each["goal"].split()) or f"Part {number}"))
        drafts[-1].requires = [drafts[at - 1].id for at in dict.fromkeys(each["requires"]) if 0 < at < number]
    return drafts


def _write(bench: Bench, conversation: Conversation, question: str, blank: Draft, cut: Cut) -> None:
    def build(reply: Reply) -> Chosen:
        draft = _filled(blank, reply)
        bench.keep_apart(draft)
        return bench.chosen(draft)

    reply, assessment = refine(bench.assessor, conversation, question, _PACKET, build)
    build(reply)  # the best, which may not be the last
    cut.assessments.append(assessment)


def _filled(blank: Draft, reply: Reply) -> Draft:
    """The id, the order and the pin on the spec are not the model's to write."""
    paths = {
        key: [clean_path(each) + "/" * each.endswith("/") for each in reply[key]]
        for key in ("create", "edit", "delete")
    }
    if outside := [
        each for key in paths.values() for each in key if not each or each.split("/")[0] in ("", "..", ".git")
    ]:
        raise InputError(f"`{outside[0]}` is not a path inside the repository")
    if not reply["steps"].strip():
        raise InputError("a packet needs steps")
    draft = replace(
        blank,
        tier=reply["tier"],
        requires=[*blank.requires],
        create=paths["create"],
        edit=paths["edit"],
        delete=paths["delete"],
        invariants=reply["invariants"],
        claims=[_table(each) for each in reply["claims"]],
        sections={"What to build": reply["steps"].strip(), "Facts": reply["facts"].strip()},
        verify=reply["verify"],
    )
    for number, question in enumerate(reply["decisions"], 1):
        draft.needs_decision(f"question {number}", question)
    return draft


def _table(text: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(table := json.loads(text), dict) and json.dumps(table, ensure_ascii=False).encode():
            return table
    raise InputError(f"the claim `{clip(text, 80)}` is not a JSON object")
