"""Putting packets through the gate, on their way into the queue. Nothing here writes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache

from predispatch.assess.assessor import Assessor
from predispatch.assess.gate import Admission, admit
from predispatch.assess.series import Series
from predispatch.assess.shelf import Shelf
from predispatch.assess.targets import Chosen
from predispatch.core.records import frozen
from predispatch.packet.model import Packet, Plan
from predispatch.queue.arrival import has_arrived, promises_text
from predispatch.queue.database import Database, Row
from predispatch.queue.matching import match_rows, rows_of
from predispatch.queue.records import State
from predispatch.queue.snapshot import RecordedFiles

IsFinished = Callable[[Packet], bool]


@frozen
class Offer:
    """One packet at the gate. A finished one is not ruled on, and has no admission."""

    packet: Packet
    admission: Admission | None = None
    needs: tuple[str, ...] = ()
    # Finished packets and earlier plans' tasks, which it waits for only if they are in the queue.
    follows: tuple[str, ...] = ()
    promises: str = "[]"


@dataclass
class Intake:
    """The offers that were read from one set of files."""

    files: RecordedFiles
    unit: str
    commit: str
    plans: list[Plan] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)


def take_in(database: Database, assessor: Assessor, chosen: Sequence[Chosen], *, rule: bool = True) -> list[Intake]:
    """The assessor must be fresh, and on a commit."""
    shelves = {each.shelf: RecordedFiles(each.shelf.files) for each in chosen}
    marked, intakes = assessor.is_finished, []
    for original, files in shelves.items():
        intake = Intake(files, original.unit, str(assessor.ground.commit))
        shelf = Shelf(files, original.unit)
        keys = {(each.packet.source, each.packet.key): None for each in chosen if each.shelf is original}
        intake.plans = [shelf.plan(source) for source in dict.fromkeys(source for source, _ in keys)]
        progress = _Progress(database, assessor, shelf, intake.plans, marked)
        assessor.is_finished = cache(progress.is_in_tree)
        for packet in (each for plan in intake.plans for each in plan.packets if (each.source, each.key) in keys):
            finished = not rule or progress.is_done(packet)
            intake.offers.append(Offer(packet) if finished else _offer(assessor, shelf, packet, progress.is_done))
        intakes.append(intake)
    return intakes


class _Progress:
    """What is finished, by a plan's own marks or by the queue's record."""

    def __init__(
        self, database: Database, assessor: Assessor, shelf: Shelf, plans: list[Plan], marked: IsFinished
    ) -> None:
        self.database, self.assessor, self.shelf, self.marked = database, assessor, shelf, marked
        self._matched: dict[str, dict[str, Row]] = {}
        self._match(plans)

    def _match(self, plans: list[Plan]) -> None:
        rows = self.database.read(lambda connection: rows_of(connection, plans))
        self._matched.update((plan.source, match_rows(plan, rows[plan.source])) for plan in plans)

    def _done_row(self, packet: Packet) -> Row | None:
        if packet.source not in self._matched:
            self._match([self.shelf.plan(packet.source)])
        row = self._matched[packet.source].get(packet.key)
        return row if row and row.state == State.DONE else None

    def is_done(self, packet: Packet) -> bool:
        return self.marked(packet) or self._done_row(packet) is not None

    def is_in_tree(self, packet: Packet) -> bool:
        """Work that has landed only on another branch must still be laid over this commit."""
        row, commit = self._done_row(packet), str(self.assessor.ground.commit)
        return self.marked(packet) or (row is not None and has_arrived(self.assessor.repository, row, commit))


def _offer(assessor: Assessor, shelf: Shelf, packet: Packet, is_done: IsFinished) -> Offer:
    admission = admit(assessor, Chosen(shelf, packet))
    if not admission.passed:
        return Offer(packet, admission)
    series = assessor.pipeline(shelf).series
    needs = _open_prerequisites(series, packet, is_done)
    follows = [each.key for each in series.needs(packet) if is_done(each)]
    if not needs:
        follows += [each.packet.key for each in series.start(packet)[1]]
    return Offer(packet, admission, tuple(needs), tuple(follows), promises_text(series.reading(packet).changes))


def _open_prerequisites(series: Series, packet: Packet, is_done: IsFinished) -> list[str]:
    """The nearest ones. A new task may have been put in ahead of a finished one."""
    found: list[str] = []
    seen, pending = {packet}, [packet]
    while pending:
        for each in set(series.needs(pending.pop())) - seen:
            seen.add(each)
            if is_done(each):
                pending.append(each)
            else:
                found.append(each.key)
    return found
