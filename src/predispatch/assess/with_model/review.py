"""From what a model said to what stands. Nothing that it says is taken on trust, and it states no verdict."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from predispatch.assess.verdict import Finding
from predispatch.assess.with_model.question import Open
from predispatch.assess.with_model.restated import decide_restated
from predispatch.core.ruling import Ruling, Status
from predispatch.core.secrets import mask
from predispatch.core.text import clip, split_lines
from predispatch.model.conversation import Reply
from predispatch.model.evidence import Topic, Unsound, bare, check_evidence, line_of, squeezed
from predispatch.model.sight import Sight
from predispatch.rules.case import Case

Answer = Mapping[str, Any]

_MOST = 200
_UNANSWERED = "it was not answered"


@dataclass
class Review:
    """The replies about one packet: a first, and perhaps a correction. Each claim is known by its id or its quote."""

    case: Case
    questions: dict[str, Open]
    source_text: str
    standing: dict[str, Ruling] = field(default_factory=dict)
    findings: dict[str, Finding] = field(default_factory=dict)
    # What did not stand: why, and the claim if it is one that the packet makes.
    problems: dict[str, tuple[str, Ruling | None]] = field(default_factory=dict)

    def take(self, reply: Reply) -> None:
        for answer in reply["rulings"][:_MOST]:
            self._take_answer(answer)
        for finding in reply["findings"][:_MOST]:
            self._take_finding(finding)
        for key, question in self.questions.items():
            if question.invariant and key not in self.standing:
                self.problems.setdefault(key, (_UNANSWERED, question.ruling))

    def correction(self) -> str:
        listed = "".join(f"- {key}: {why}.\n" for key, (why, _) in self.problems.items())
        return (
            f"These entries do not stand:\n{listed}\nThis is the one chance to correct them. Read the lines again, and "
            "reply with only these entries, each with the same id or quote. Where there is no such evidence, say "
            "`unverifiable`."
        )

    def rulings(self) -> dict[str, Ruling]:
        """What has not stood by now is unverifiable."""
        fallen = {
            key: self._open(key, claim, f"The model's ruling does not stand: {why}.")
            for key, (why, claim) in self.problems.items()
            if claim
        }
        return self.standing | fallen

    def _take_answer(self, answer: Answer) -> None:
        question = self.questions.get(answer["id"].strip())
        key = answer["id"].strip() if question else f'"{_tidy(answer["quote"])}", on {_tidy(answer["subject"])}'
        claim = None
        try:
            claim = question.ruling if question else self._claim(answer)
            ruling = self._decide(key, claim, answer)
        except Unsound as why:
            if key not in self.standing:
                self.problems[key] = str(why), claim
            return
        self.problems.pop(key, None)
        # Of two answers to one claim, a proven violation is never the one that gives way.
        if key not in self.standing or self.standing[key].status is not Status.VIOLATED:
            self.standing[key] = ruling

    def _claim(self, answer: Answer) -> Ruling:
        """A claim that the model found. It must be one that the packet makes."""
        quote, subject = _tidy(answer["quote"]), _tidy(answer["subject"].strip("` "))
        if len(bare(quote)) < 4 or bare(answer["quote"]) not in self._text:
            raise Unsound("its quote is not in the packet")
        if not bare(subject) or bare(subject) not in (
            self._text if answer["sort"] == "tier" else bare(answer["quote"])
        ):
            raise Unsound("its subject is not in its quote")
        line, rule = self._line(answer["quote"]), f"model-{answer['sort']}"
        return Ruling(status=Status.UNVERIFIABLE, rule=rule, line=line, subject=subject, quote=quote, reason="Open.")

    def _decide(self, key: str, claim: Ruling, answer: Answer) -> Ruling:
        question = self.questions.get(key)
        invariant = question.invariant if question else None
        if answer["claim"].strip():
            ruled = decide_restated(self.case, answer["claim"], claim.quote, claim.line, self._barred)
            if ruled.status is Status.UNVERIFIABLE:
                return self._open(key, claim, ruled.reason)
            blocking = ruled.blocking and (invariant.critical if invariant else answer["blocking"])
            named = claim if question else ruled  # the gate knows an open ruling by its subject
            return replace(ruled, blocking=blocking, rule=named.rule, subject=named.subject)
        status, reason, fix = Status(answer["status"]), _tidy(answer["reason"], 600), _tidy(answer["fix"], 600)
        if not reason:
            raise Unsound("it gives no reason")
        if status is Status.UNVERIFIABLE:
            return replace(self._open(key, claim, reason), fix=fix or claim.fix)
        topic = (
            Topic(f"{invariant.statement} ", invariant.statement, invariant.decided_by)
            if invariant
            else Topic(claim.subject, claim.quote)
        )
        evidence = check_evidence(Sight(self.case.before), answer["evidence"], topic, self._barred)
        matters = invariant.critical if invariant else answer["blocking"] and answer["sort"] != "tier"
        wrong = status is Status.VIOLATED
        return replace(
            claim,
            status=status,
            reason=reason,
            evidence=evidence,
            blocking=wrong and matters,
            fix=fix if wrong and fix else None,
            edits=(),
        )

    def _open(self, key: str, claim: Ruling, reason: str) -> Ruling:
        invariant = self.questions[key].invariant if key in self.questions else None
        return replace(claim, reason=_tidy(reason, 600), blocking=bool(invariant and invariant.critical))

    def _take_finding(self, finding: Answer) -> None:
        subject, summary = _tidy(finding["subject"].strip("` ")), _tidy(finding["summary"], 600)
        key = f"the finding on {subject}"
        try:
            evidence = check_evidence(Sight(self.case.before), finding["evidence"], Topic(subject), self._barred)
        except Unsound as why:
            self.problems[key] = str(why), None
            return
        self.problems.pop(key, None)
        self.findings[f"{subject}\0{evidence}"] = Finding(subject, summary, evidence)

    @cached_property
    def _text(self) -> str:
        return bare(mask(self.case.packet.text))

    @cached_property
    def _barred(self) -> set[str]:
        around = self.case.neighbours
        packets = (self.case.packet, *around.family(), *(each.packet for each in around.earlier()))
        return {path for each in packets for path in (each.source, each.spec_path) if path}

    @cached_property
    def _lines(self) -> list[str]:
        return [bare(line) for line in split_lines(self.source_text)]

    def _line(self, quote: str) -> int:
        """Where a quote starts in the packet's file: in the task itself, or else in what stands above it."""
        packet, lines = self.case.packet, self._lines[: self.case.packet.end]
        return line_of(quote, lines, packet.line) or line_of(quote, lines, 1) or packet.line


def _tidy(text: str, width: int = 400) -> str:
    return clip(mask(squeezed(text[:4000])), width)
