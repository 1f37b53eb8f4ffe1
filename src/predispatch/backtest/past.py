"""Assessing as of an earlier commit."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from predispatch.assess.api import Report, assess_selection
from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.files import MemoryFiles
from predispatch.assess.shelf import Shelf
from predispatch.assess.targets import Chosen, Selection
from predispatch.assess.verdict import NOTHING_CHECKED, Assessment
from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling
from predispatch.model.usage import Usage
from predispatch.packet.model import Packet
from predispatch.rules import all_rules
from predispatch.rules.packets import already_landed


@frozen
class Finding:
    """What a backtest keeps of a ruling."""

    rule: str
    status: str
    blocking: bool
    line: int
    subject: str
    quote: str
    reason: str


def finding(ruling: Ruling) -> Finding:
    return Finding(
        ruling.rule, str(ruling.status), ruling.blocking, ruling.line, ruling.subject, ruling.quote, ruling.reason
    )


@dataclass
class Past:
    """Opens an assessor on any commit. With a model, all of them draw on one budget, so they stay in one process."""

    options: Options = field(default_factory=Options)
    only: tuple[str, ...] = ()  # keeps just the rules whose ids start with one of these
    spent: Usage = field(default_factory=Usage)

    @contextmanager
    def at(self, folder: Path, commit: str) -> Iterator[Assessor]:
        with Assessor.open(folder, replace(self.options, at=commit, include_finished=True)) as assessor:
            assessor.home = MemoryFiles({})  # today's waivers and pins are hindsight
            if self.only:
                others = (
                    rule.id for rule in all_rules() if not rule.id.startswith((*self.only, already_landed.RULE.id))
                )
                assessor.policy = replace(assessor.policy, disabled=(*others, NOTHING_CHECKED))
            yield assessor

    def report(self, assessor: Assessor, selection: Selection) -> Report:
        if not self.options.wants_model:
            return assess_selection(assessor, selection)
        budget = assessor.reader.hire.budget
        budget.spent = self.spent
        report = assess_selection(assessor, selection)
        self.spent = budget.spent
        if report.failures:
            raise next(iter(report.failures.values()))
        return report

    def assess(self, assessor: Assessor, shelf: Shelf, packets: Sequence[Packet]) -> list[Assessment]:
        report = self.report(assessor, Selection([Chosen(shelf, each) for each in packets]))
        if report.errors:
            raise report.errors[0]
        return report.assessments

    def processes(self, wanted: int | None) -> int | None:
        return 1 if self.options.wants_model else wanted


def distinct_rulings(assessments: Iterable[Assessment]) -> list[Ruling]:
    """A ruling on a preamble is in every task's assessment, and counts once."""
    return list({(each.line, each.id): each for one in assessments for each in one.rulings}.values())
