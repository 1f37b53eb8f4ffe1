"""A model's reading of a packet, laid over the rules' rulings."""

import json
from collections.abc import Sequence
from dataclasses import replace

from predispatch.assess.assessor import Options
from predispatch.assess.pipeline import Pipeline
from predispatch.assess.real_lines import on_real_lines
from predispatch.assess.verdict import NOTHING_CHECKED, Assessment, Finding, Verdict, derive_verdict, settle
from predispatch.assess.with_model.question import open_questions, question_text, reply_schema
from predispatch.assess.with_model.review import Review
from predispatch.claims.mentions import files_in
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.ruling import Question, Ruling, Status
from predispatch.core.settings import Settings
from predispatch.core.text import sha256
from predispatch.ground.footprint import recording
from predispatch.ground.view import Ground
from predispatch.model.conversation import Reply
from predispatch.model.failure import ModelError
from predispatch.model.hire import Hire
from predispatch.model.saved import load_replies, save_replies
from predispatch.model.sight import clean_path
from predispatch.model.tools import Toolbox
from predispatch.model.usage import Usage
from predispatch.packet.model import Packet


@frozen
class _Read:
    rulings: tuple[Ruling, ...]  # the rules' and the model's, before the policy and any waivers
    findings: tuple[Finding, ...]


def open_reader(ground: Ground, settings: Settings, options: Options) -> "ModelReader":
    return ModelReader(Hire(ground, settings, options.model_name, options.model_command, options.max_dollars))


class ModelReader:
    def __init__(self, hire: Hire) -> None:
        self.hire = hire
        self.prompt = hire.prompt("assessor")
        self.schema = reply_schema(hire.model.own_tools)
        self._ahead: dict[Packet, _Read | ModelError | None] = {}

    def read_ahead(self, packets: Sequence[tuple[Pipeline, Packet]]) -> None:
        """Have several packets read at once. `assess` then gives each one's result, or raises its failure."""
        results = self.hire.at_once(lambda each: self._read(*each), packets)
        self._ahead.update(zip((packet for _, packet in packets), results, strict=True))

    def assess(self, pipeline: Pipeline, ruled: Assessment) -> Assessment:
        """Raises ModelError rather than give an assessment that the model has no part in."""
        packet = ruled.packet
        read = self._ahead.pop(packet) if packet in self._ahead else self._read(pipeline, packet)
        if isinstance(read, ModelError):
            raise read
        if read is None:
            return ruled
        empty = [_something_checked(each, read.rulings) for each in ruled.rulings if each.rule == NOTHING_CHECKED]
        rulings = settle(on_real_lines(packet, (*read.rulings, *empty)), ruled.policy, ruled.waivers)
        model, prompts = self.hire.model.name, self.prompt.digests
        return replace(ruled, rulings=rulings, model=model, prompts=prompts, findings=read.findings)

    def _read(self, pipeline: Pipeline, packet: Packet) -> _Read | None:
        with self.hire.lock:
            if not _worth_reading(pipeline, packet):
                return None
            case, ruled = pipeline.case(packet), pipeline.rulings(packet)
            review = Review(case, open_questions(case, ruled), pipeline.series.shelf.plan(packet.source).text)
            question = "\n\n".join(filter(None, (self.prompt.traps, question_text(case, ruled, review.questions))))
        footprint = frozenset(self._consult(review, question))
        said = review.rulings()
        answered = {id(each.ruling) for key, each in review.questions.items() if key in said}
        own = (replace(each, by="model", footprint=each.footprint | footprint) for each in said.values())
        return _Read((*(each for each in ruled if id(each) not in answered), *own), tuple(review.findings.values()))

    def _consult(self, review: Review, question: str) -> set[Question]:
        """Fill in the review, from saved replies if they are still good. Gives all that was asked of the ground."""
        hire, tools = self.hire, self.hire.toolbox(review.case.before)
        key = sha256(json.dumps([hire.model.identity, self.prompt.system, self.schema, question]))
        with hire.lock:
            saved = load_replies(key, self.schema, tools.sight.ground)
        if saved:
            for reply in saved[0]:
                _take(review, reply, tools)
            hire.budget.charge(Usage(reused=1))
            return tools.asked | saved[1]
        conversation = hire.model.converse(self.prompt.system, tools)
        replies = [_take(review, conversation.ask(question, self.schema), tools)]
        if review.problems:
            replies.append(_take(review, conversation.ask(review.correction(), self.schema), tools))
        with hire.lock:
            save_replies(key, replies, tools.asked, tools.sight.ground)
        return tools.asked


def _worth_reading(pipeline: Pipeline, packet: Packet) -> bool:
    """No reading mends a task that is wrong in itself, or a packet that the rules cannot read."""
    try:
        return derive_verdict(pipeline.rulings(packet)) is not Verdict.REJECT
    except InputError:
        return False


def _take(review: Review, reply: Reply, tools: Toolbox) -> Reply:
    with tools.lock, recording() as asked:
        review.take(reply)
    tools.asked |= asked
    if "files_read" in reply:
        # What a command read cannot be seen. Its own list and the packet's files are the nearest thing.
        with tools.lock:
            paths = {
                *map(clean_path, reply["files_read"]),
                *(each.path for each in files_in(review.case.reading.mentions)),
            }
            tools.asked |= {("read", path) for path in paths if not tools.sight.hidden(path)}
    return reply


def _something_checked(nothing: Ruling, rulings: Sequence[Ruling]) -> Ruling:
    """The ruling that nothing could be checked gives way once a model has checked something."""
    checked = next((each for each in rulings if each.by == "model" and each.status is not Status.UNVERIFIABLE), None)
    if checked is None:
        return replace(nothing, blocking=True, waived=None)
    reason = "The rules found nothing to check, but a model did."
    return replace(
        checked,
        status=Status.HELD,
        blocking=False,
        fix=None,
        reason=reason,
        rule=nothing.rule,
        line=nothing.line,
        subject=nothing.subject,
        quote=nothing.quote,
    )
