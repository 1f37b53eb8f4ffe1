"""Ruling on a spec, and revising it until nothing is left in it that the ground contradicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from predispatch.assess.assessor import Assessor
from predispatch.claims.mentions import Mention
from predispatch.claims.sentences import Sentence
from predispatch.core.ruling import Ruling, Status
from predispatch.core.text import split_lines
from predispatch.cut import strike, wording
from predispatch.cut.edits import Saved
from predispatch.cut.notes import Fate, Note
from predispatch.cut.outline import Outline
from predispatch.cut.probe import Probe
from predispatch.cut.spec import Spec
from predispatch.ground.data.formats import format_of
from predispatch.packet.block import Block, Shape

# Correcting a path lets the rules open the file, and taking out one falsehood can uncover the next.
_PASSES = 8
# These are about how the work is cut up, which is the cutter's to get right and not the spec's.
_NOT_THE_SPECS = ("boundary-", "invariant-", "requires-", "already-landed")


def vet(assessor: Assessor, spec: Spec, outline: Outline) -> tuple[Probe, list[Note]]:
    """The spec as a packet may quote it, and the notes on what had to change."""
    probe, notes = Probe(assessor, spec, outline), list[Note]()
    for _ in range(_PASSES):
        step = _Pass(probe, notes)
        wrong = [each for each in step.rulings if each.status is Status.VIOLATED]
        if not step.correct(wrong):
            for ruling in wrong:
                step.take_out(ruling)
        if (revised := step.result()) == probe.spec:
            break
        probe = Probe(assessor, revised, outline)
    step = _Pass(probe, notes)
    step.doubt()
    return Probe(assessor, step.result(), outline), list(dict.fromkeys(notes))


@dataclass
class _Pass:
    probe: Probe
    notes: list[Note]
    lines: strike.Revision = field(default_factory=dict)
    sentences: dict[Block, dict[str, str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.spec = self.probe.spec
        self.rulings = [each for each in self.probe.rulings() if not each.rule.startswith(_NOT_THE_SPECS)]
        self.readings = (self.probe.background, *map(self.probe.reading, self.probe.outline.parts))

    def result(self) -> Spec:
        prose = (strike.rewritten(self.spec, block, new) for block, new in self.sentences.items())
        return self.spec.revised({line: text for each in prose for line, text in each.items()} | self.lines)

    def correct(self, wrong: Sequence[Ruling]) -> bool:
        tried = {(each.line, each.subject) for each in self.notes if each.fate is Fate.CORRECTED}
        for ruling in wrong:
            saved = Saved.of(self.spec.revised(self.lines).text.encode(), self.spec.path)
            plain = all(each.old and "\n" not in each.new and saved.fits(each) for each in ruling.edits)
            if ruling.edits and plain and (ruling.line, ruling.subject) not in tried:
                lines = split_lines(saved.edited(ruling.edits).decode())
                self.lines |= {each.line: lines[each.line - 1] for each in ruling.edits}
                written = f"The packets say `{ruling.edits[0].new}`."
                self.notes.append(replace(Note.of(Fate.CORRECTED, ruling), fix=written))
        return bool(self.lines)

    def take_out(self, ruling: Ruling) -> None:
        block = strike.block_at(self.spec, ruling.line)
        sentence = block and strike.sentence_of(block, ruling)
        decision = False
        if sentence:
            decision = self._from_prose(sentence, ruling)
        elif block and strike.is_design(block, ruling) and block.line < ruling.line < block.end:
            self.lines |= strike.without_code_line(self.spec, block, ruling.line)
            decision = ruling.blocking
        elif block:
            self.lines |= strike.without_block(block)
            self._drop_lead(block)
            decision = ruling.blocking and ruling.rule == "quoted-text"  # code to replace, which is not there
        self.notes.append(Note.of(Fate.CONTRADICTED, ruling, decision=decision))

    def _from_prose(self, sentence: Sentence, ruling: Ruling) -> bool:
        """Whether some of the work went with it."""
        new = self.sentences.setdefault(sentence.block, {})
        if not self._asks(sentence):
            new[sentence.text] = self._pointer(sentence)
            return False
        vague = ruling.subject not in sentence.text or self.probe.series.ground.exists(ruling.subject)
        shorter = strike.without_clause(sentence, ruling.subject, any_clause=vague and "path" not in ruling.rule)
        if shorter is None and not ruling.blocking:
            return False  # a slip that changes nothing is not worth the instruction around it
        if shorter is None:
            new[sentence.text] = self._pointer(sentence)
        else:
            new.setdefault(sentence.text, shorter)
        return shorter is None

    def _drop_lead(self, block: Block) -> None:
        """ "It looks like this:" means nothing without what followed."""
        for sentence in (each for reading in self.readings for each in reading.sentences):
            if block.line - 3 <= sentence.block.end < block.line and sentence.text.rstrip("* ").endswith(":"):
                kept = sentence.text.rstrip(": ") + "." if self._asks(sentence) else self._pointer(sentence)
                self.sentences.setdefault(sentence.block, {})[sentence.text] = kept

    def _mentions(self, sentence: Sentence) -> list[Mention]:
        same = (each for reading in self.readings for each in reading.mentions)
        return [each for each in same if (each.sentence.line, each.sentence.text) == (sentence.line, sentence.text)]

    def _asks(self, sentence: Sentence) -> bool:
        return wording.asks(sentence) or any(each.stance.action for each in self._mentions(sentence))

    def _pointer(self, sentence: Sentence) -> str:
        """The real files that it spoke of stay, so that "it" in the next sentence still means the same."""
        ground = self.probe.series.ground
        real = (each for each in self._mentions(sentence) if ground.exists(each.path))
        paths = dict.fromkeys(f"`{each.path}{'/' * each.folder}`" for each in real)
        if not paths or sentence.block.shape is Shape.ROW:
            return ""
        return f"See {' and '.join(paths)}, under Measured facts.{sentence.text[len(sentence.text.rstrip()) :]}"

    def doubt(self) -> None:
        """What is said of data that cannot be confirmed goes. Other such statements may be design, and are marked."""
        seen = {(each.line, each.quote) for each in self.notes}
        for sentence in {(each.line, each.text): each for one in self.readings for each in one.sentences}.values():
            if sentence.block.shape is Shape.HEADING or self._asks(sentence) or (sentence.line, sentence.quote) in seen:
                continue
            for note, of_data in self._doubts(sentence):
                self.notes.append(note)
                new = self._pointer(sentence) if of_data else strike.marked(sentence)
                self.sentences.setdefault(sentence.block, {})[sentence.text] = new
                break

    def _doubts(self, sentence: Sentence) -> Iterator[tuple[Note, bool]]:
        ruled = [each for each in self.rulings if each.quote == sentence.quote]
        data = [each for each in self._mentions(sentence) if format_of(each.path) and each.place.found]
        for ruling in ruled:
            # That a path is not in the tree says little: a spec names many that the finished program will make.
            if ruling.status is Status.UNVERIFIABLE and (ruling.evidence or ruling.rule != "path-exists"):
                yield Note.of(Fate.UNCONFIRMED, ruling), ruling.rule.startswith("data-")
        proven = any(each.status is Status.HELD and not each.rule.endswith("-exists") for each in ruled)
        if not proven and (wording.tells_of_today(sentence) or (data and wording.describes(sentence))):
            subject = data[0].path if data else next((each.text for each in sentence.spans), "")
            yield Note(Fate.UNCONFIRMED, sentence.line, subject, sentence.quote, "No rule can check this."), False
