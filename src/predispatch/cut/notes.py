"""The cut report: what became of each statement of the spec that did not go into a packet as it stood."""

from dataclasses import dataclass, field
from enum import StrEnum

from predispatch.assess.verdict import Assessment, Verdict
from predispatch.core.ruling import Evidence, Ruling
from predispatch.model.failure import ModelError
from predispatch.model.usage import Usage


class Fate(StrEnum):
    CORRECTED = "corrected"
    CONTRADICTED = "contradicted"
    UNCONFIRMED = "unconfirmed"
    UNDECIDED = "undecided"
    LEFT_OUT = "left-out"


@dataclass(frozen=True)
class Note:
    fate: Fate
    line: int  # in the spec
    subject: str
    quote: str
    truth: str
    evidence: tuple[Evidence, ...] = ()
    fix: str | None = None
    decision: bool = False  # the work hangs on it, so its packet cannot be ready

    @classmethod
    def of(cls, fate: Fate, ruling: Ruling, *, decision: bool = False) -> "Note":
        return cls(
            fate, ruling.line, ruling.subject, ruling.quote, ruling.reason, ruling.evidence, ruling.fix, decision
        )


@dataclass
class Cut:
    spec: str
    spec_commit: str | None
    assessments: list[Assessment] = field(default_factory=list)  # each has its packet's text and source
    notes: list[Note] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    failures: dict[str, ModelError] = field(default_factory=dict)
    usage: Usage | None = None

    @property
    def ready(self) -> bool:
        return not self.failures and all(each.verdict is Verdict.READY for each in self.assessments)
