"""Assessing as of an earlier commit."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from predispatch.assess.api import assess_selection
from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.files import MemoryFiles
from predispatch.assess.shelf import Shelf
from predispatch.assess.targets import Chosen, Selection
from predispatch.assess.verdict import Assessment
from predispatch.core.ruling import Ruling
from predispatch.packet.model import Packet


@dataclass(frozen=True)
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


@contextmanager
def assessor_at(folder: Path, commit: str, options: Options) -> Iterator[Assessor]:
    with Assessor.open(folder, replace(options, at=commit, include_finished=True)) as assessor:
        assessor.home = MemoryFiles({})  # today's waivers and pins are hindsight
        yield assessor


def assess_all(assessor: Assessor, shelf: Shelf, packets: Sequence[Packet]) -> list[Assessment]:
    report = assess_selection(assessor, Selection([Chosen(shelf, each) for each in packets]))
    if report.errors:
        raise report.errors[0]
    return report.assessments


def distinct_rulings(assessments: Iterable[Assessment]) -> list[Ruling]:
    """A ruling on a preamble is in every task's assessment, and counts once."""
    return list({(each.line, each.id): each for one in assessments for each in one.rulings}.values())
