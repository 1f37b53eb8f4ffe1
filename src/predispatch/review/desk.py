"""The packets under review, and all that can be done to them. It knows nothing of the screen.

An assessor is not safe to share, so every method is called from one thread. The screen only reads `items`.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from predispatch.assess.api import Report, pin_report, record_waiver
from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.changed import select_paths
from predispatch.assess.discover import changed_plans, find_plans
from predispatch.assess.targets import Selection
from predispatch.assess.verdict import Waiver
from predispatch.core.errors import InputError
from predispatch.core.ruling import Ruling
from predispatch.cut.repair import Repair, propose_repair
from predispatch.ground.git import Repository
from predispatch.queue.location import named_store, own_store
from predispatch.review.item import Item, PinState, assess_item, paid_rulings

if TYPE_CHECKING:
    from predispatch.queue.api import Added, Queue
    from predispatch.queue.records import Listing

_SLICE_SECONDS = 0.15


def select_for_review(assessor: Assessor, targets: Sequence[str]) -> Selection:
    """With no target, every plan in the repository, and first those that are being worked on."""
    if targets:
        return assessor.targets.select(list(targets))
    plans = find_plans(assessor.repository, assessor.settings.plans)
    if not plans:
        raise InputError("there are no plans in the usual places. Name one, or list yours in the setting `plans`.")
    return select_paths(assessor, list(dict.fromkeys((*changed_plans(assessor.repository, plans), *plans))))


class Desk:
    def __init__(self, repository: Repository, targets: Sequence[str], options: Options, db: str | None = None) -> None:
        self.repository, self.targets, self.options, self.db = repository, targets, options, db
        self.assessor = Assessor(repository, options)
        self.items: list[Item] = []
        self.finished = 0
        self.warnings: list[str] = []
        self.texts: dict[str, str] = {}  # every text that has been on this desk, by its hash
        self.due: dict[int, None] = {}  # the places of items that are yet to be assessed, in order
        self._queue: Queue | None = None

    def close(self) -> None:
        if self._queue:
            self._queue.close()

    def load(self) -> None:
        """Read everything again. A row keeps its old rulings until its turn comes, unless its text has changed."""
        assessor = Assessor(self.repository, self.options)
        selection = select_for_review(assessor, self.targets)
        old = {each.identity: each for each in self.items}
        items = [Item(error.source or "", error=error) for error in selection.errors]
        wanted = [each for each in selection.chosen if assessor.is_wanted(each)]
        for chosen in wanted:
            packet = chosen.packet
            self.texts[packet.sha256] = packet.text
            was = old.get((packet.source, packet.key))
            same = was and was.chosen and was.chosen.packet.sha256 == packet.sha256
            items.append(replace(was, chosen=chosen) if was and same else Item(packet.source, chosen))
        places = {source: at for at, (source, _) in enumerate(old)}
        items.sort(key=lambda each: places.get(each.source, len(old)))  # so that an edit does not move a plan
        self.assessor, self.finished, self.warnings = assessor, len(selection.chosen) - len(wanted), selection.warnings
        self.items, self.due = items, {at: None for at, each in enumerate(items) if each.chosen}

    def assess_some(self, first: Item | None) -> None:
        """A slice of the work that is due, so that a key never waits for all of it."""
        stop = time.monotonic() + _SLICE_SECONDS
        if first:
            self.fresh(first)
        while self.due and time.monotonic() < stop:
            self._assess(next(iter(self.due)))

    def fresh(self, item: Item) -> Item | None:
        """The item as it is now, assessed out of turn if need be. None if it is gone."""
        at = next((at for at, each in enumerate(self.items) if each.identity == item.identity), None)
        return None if at is None else self._current(at)

    def _current(self, at: int) -> Item:
        return self._assess(at) if at in self.due else self.items[at]

    def _assess(self, at: int) -> Item:
        chosen = self.items[at].chosen
        self.due.pop(at, None)
        if chosen:
            self.items[at] = assess_item(self.assessor, chosen)
        return self.items[at]

    def repair(self, item: Item, rulings: Sequence[Ruling]) -> Repair | None:
        return propose_repair(item.chosen.shelf.files, item.source, rulings) if item.chosen else None

    def waive(self, item: Item, ruling: Ruling, reason: str) -> int:
        """A ruling on a passage that tasks share is waived in each of them. Gives how many packets that was."""
        waiver = Waiver(ruling.rule, ruling.subject, ruling.quote, str(ruling.status), reason.strip())
        count = 0
        for at in [at for at, each in enumerate(self.items) if each.source == item.source]:
            each = self._current(at)
            if each.assessment and any(waiver.covers(one) and one.line == ruling.line for one in each.rulings):
                record_waiver(self.assessor, each.assessment, waiver)
                self._assess(at)
                count += 1
        return count

    def pin(self, items: Sequence[Item], *, only_ready: bool = False) -> list[Item]:
        """Gives those that were pinned. A pin that a model or a command had a part in is not pinned over."""
        wanted = {each.identity for each in items}
        found = {at: self._current(at) for at, each in enumerate(self.items) if each.identity in wanted}
        places = [at for at, each in found.items() if (each.ready or not only_ready) and not is_paid_for(each)]
        report = Report([assessment for at in places if (assessment := found[at].assessment)])
        pin_report(self.assessor, report)
        pinned = [self._assess(at) for at in places]
        if report.errors:
            raise report.errors[0]
        return pinned

    def enqueue(self, items: Sequence[Item]) -> "Added":
        return self._open_queue().add(*(self._target(each) for each in items))

    def listing(self) -> "Listing | None":
        """None if there is no queue yet. Looking does not make one."""
        exists = named_store(self.db) or own_store(self.repository.git_dir).exists()
        return self._open_queue().list() if exists else None

    def is_on_disk(self, item: Item) -> bool:
        shelf = item.chosen.shelf if item.chosen else self.assessor.targets.disk
        return self.repository.root is not None and shelf.files is self.assessor.targets.disk.files

    def _target(self, item: Item) -> str:
        if item.chosen is None or not self.is_on_disk(item):
            raise InputError("only a packet on disk can be queued from here. Use `predispatch queue add`.", item.source)
        packet = item.chosen.packet
        task = "" if packet.native or packet.key == item.source else f"#{packet.id}"
        return f"{self.repository.folder / item.source}{task}"

    def _open_queue(self) -> "Queue":
        from predispatch.queue.api import Queue

        self._queue = self._queue or Queue(self.repository.folder, db=self.db, options=self.options)
        return self._queue


def is_paid_for(item: Item) -> bool:
    same_text = item.pin_state in (PinState.CURRENT, PinState.STALE)
    return item.pin is not None and same_text and bool(item.pin.model or paid_rulings(item.pin))
