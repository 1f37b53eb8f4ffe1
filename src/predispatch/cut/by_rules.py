"""Drafting packets with no model: the spec's own words where they stand, and measured facts beside them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from predispatch.claims.commands.verify import verify_commands
from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.goals import is_goal
from predispatch.claims.mentions import files_in
from predispatch.claims.reading import Reading
from predispatch.claims.sentences import Sentence, sentences_of
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.cut import boundary, wording
from predispatch.cut.background import background_for
from predispatch.cut.bench import Bench
from predispatch.cut.code_facts import names_in, resolve_names
from predispatch.cut.draft import Draft, code
from predispatch.cut.facts import add_facts
from predispatch.cut.notes import Fate, Note
from predispatch.cut.part import Part
from predispatch.cut.probe import Probe
from predispatch.packet.block import Block, Shape

_WORK = "What to build"
_ROUNDS = 4


def draft_part(bench: Bench, probe: Probe, part: Part, draft: Draft, notes: list[Note]) -> None:
    """Fill in a draft that has its id, goal and `requires`. What it requires is on the bench already."""
    own, background = probe.reading(part), background_for(probe, part)
    blocks = [each for each in own.blocks if each.line in part.lines and each.line not in probe.outline.questions]
    both = replace(own, blocks=tuple(sorted({*background, *own.blocks}, key=lambda each: each.line)))
    draft.sections = {"Background": probe.spec.excerpt(background), _WORK: probe.spec.excerpt(blocks)}
    draft.invariants = [" ".join(each.text.replace("**", "").split()) for each in _binding(blocks)]
    boundary.add_changes(draft, own)
    draft.forbidden += [each for each in both.boundary.forbidden if each not in (*draft.files, *draft.forbidden)]
    _widen(bench, draft)
    if all(map(is_test, draft.files)) and not (draft.files and "test" in draft.goal.lower()):
        _guess_boundary(draft, own, both)
    if tests := boundary.add_tests(draft, bench.before(draft)):
        draft.sections[_WORK] += f"\n\nCover the work with tests in {', '.join(map(code, tests))}."
    stated = verify_commands(both)
    tested = any("test" in each for each in stated)
    draft.verify = stated + ([] if tested else boundary.suite_checks(own.ground, (*draft.create, *draft.edit)))
    _add_decisions(probe, part, draft, both, notes)
    bench.keep_apart(draft)
    _trim_background(bench, probe, draft, background, notes)
    add_facts(bench, draft, own, both)


def _trim_background(bench: Bench, probe: Probe, draft: Draft, blocks: list[Block], notes: list[Note]) -> None:
    """What is true of the whole spec can be wrong for one packet, which starts from a tree of its own."""
    wrong = {each.quote: each for each in bench.by_rules(draft).rulings if each.status is Status.VIOLATED}
    hit = {block: wrong[each.quote] for block in blocks for each in sentences_of(block) if each.quote in wrong}
    draft.sections["Background"] = probe.spec.excerpt(each for each in blocks if each not in hit)
    for block, ruling in hit.items():
        truth = f"This is not in {draft.id}, where it would be wrong. {ruling.reason}"
        notes.append(Note(Fate.LEFT_OUT, block.line, ruling.subject, ruling.quote, truth))


def _binding(blocks: Sequence[Block]) -> Iterator[Sentence]:
    for block in blocks:
        if block.shape in (Shape.ITEM, Shape.PARAGRAPH):
            listed = block.shape is Shape.ITEM and is_goal(block)
            yield from (each for each in sentences_of(block) if wording.binds(each) or (listed and each.first))


def _widen(bench: Bench, draft: Draft) -> None:
    """A step or an invariant can need a file that it does not name, which the rules on the boundary find."""
    for _ in range(_ROUNDS):
        needed = {_needed_file(each) for each in bench.by_rules(draft).rulings if each.status is Status.VIOLATED}
        fresh = sorted(filter(None, needed - {*draft.files, *draft.forbidden, draft.spec_path}))
        if not fresh:
            return
        for path in fresh:
            boundary.allow(draft, bench.before(draft), path)


def _needed_file(ruling: Ruling) -> str | None:
    if ruling.rule == "boundary-edit":
        return ruling.subject
    if ruling.rule == "invariant-satisfiable" and "widen the boundary" in (ruling.fix or ""):
        return next((each.path for each in ruling.evidence if isinstance(each, Excerpt) and is_source(each.path)), None)
    return None


def _guess_boundary(draft: Draft, own: Reading, both: Reading) -> None:
    """A name in the part's heading says which file it changes. Anything less is a guess, for a person to confirm."""

    def homes(sentences: Iterable[Sentence]) -> list[str]:
        return [each.unit.path or "" for each in resolve_names(own.ground.base, names_in(sentences), ()).values()]

    def sources(reading: Reading) -> list[str]:
        return [each.path for each in files_in(reading.mentions) if is_source(each.path) and each.place.found]

    titled = homes(each for each in own.sentences if each.block.shape is Shape.HEADING)
    likely = [
        each
        for each in titled or [*sources(own), *homes(own.sentences)] or sources(both)
        if each not in draft.forbidden
    ]
    for path in likely:
        boundary.allow(draft, own.ground, path)
    if not (titled and likely):
        asked = "The files listed are a guess from what it mentions. Are they right?" if likely else "Which are they?"
        draft.needs_decision("boundary", f"The spec does not say which files this work changes. {asked}")


def _add_decisions(probe: Probe, part: Part, draft: Draft, both: Reading, notes: list[Note]) -> None:
    spec = probe.spec
    for note in notes:
        line = max((each for each in probe.outline.starts if each <= note.line), default=0)
        if (
            note.decision
            and note.fate is Fate.CONTRADICTED
            and (line in part.lines | part.adopted or line in probe.outline.background)
        ):
            asked = (
                f"This was left out, since it cannot be done as written: “{note.quote}” {note.truth} {note.fix or ''}"
            )
            draft.needs_decision(f"{spec.path}:{note.line}", asked.strip())
    for sentence in (*filter(wording.is_undecided, both.sentences), *_questions(probe, part)):
        draft.needs_decision(f"{spec.path}:{sentence.line}", f"The spec leaves this open: {sentence.quote}")
        notes.append(Note(Fate.UNDECIDED, sentence.line, "", sentence.quote, "The spec leaves this open."))


def _questions(probe: Probe, part: Part) -> Iterator[Sentence]:
    """An open question holds up the part that it stands in, or those that have its code spans, or else all."""
    parts = probe.outline.parts
    for block in (each for each in probe.spec.blocks if each.line in probe.outline.questions):
        for sentence in [*sentences_of(block)][-1:] if block.text.rstrip("* ").endswith("?") else ():
            spans = [span.text for each in sentences_of(block) for span in each.spans]
            named = [each for each in parts if any(span in probe.reading(each).packet.text for span in spans)]
            if part in ([each for each in parts if each.owns(block)] or named or parts):
                yield sentence
