"""Packets in their order, and the ground as each one will meet it."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from itertools import filterfalse

from predispatch.assess.shelf import Shelf
from predispatch.assess.siblings import pending_tasks
from predispatch.claims.bearings import Bearings
from predispatch.claims.reading import Reading
from predispatch.core.change import Action, Change
from predispatch.ground.footprint import unrecorded
from predispatch.ground.view import Ground
from predispatch.packet.block import Passage
from predispatch.packet.model import Packet


class Series:
    def __init__(self, shelf: Shelf, ground: Ground, is_finished: Callable[[Packet], bool]) -> None:
        self.shelf = shelf
        self.ground = ground
        self.is_finished = is_finished
        self._readings: dict[Packet, Reading] = {}
        self._after: dict[Packet, Ground] = {}
        self._shared: dict[int, Reading] = {}
        self._starts: dict[str, tuple[Ground, tuple[Reading, ...]]] = {}
        self._bearings: dict[str, Bearings] = {}
        self._changers: dict[tuple[Packet, ...], dict[str, list[Packet]]] = {}
        self._changing: dict[str, bool] = {}
        self._last: tuple[Packet | None, list[Packet]] = None, []
        self._needs: dict[Packet, list[Packet]] = {}
        self._followers: dict[tuple[Packet, ...], dict[Packet, list[Packet]]] = {}

    def reading(self, packet: Packet) -> Reading:
        """The packet, read against the tree plus what its unfinished prerequisites promise."""
        if packet not in self._readings:
            for each in (*self._walk(packet, known=self._readings), packet):
                self._readings[each] = Reading(each, each.blocks, self._before(each), self.bearings(each))
        return self._readings[packet]

    def after(self, packet: Packet) -> Ground:
        if packet not in self._after:
            reading = self.reading(packet)
            with unrecorded():
                self._after[packet] = reading.ground.with_changes(reading.changes)
        return self._after[packet]

    def shared(self, packet: Packet, passage: Passage) -> Reading:
        """A passage that tasks share. Its paths are looked for among what the plan will make, too."""
        if id(passage) not in self._shared:
            plan = self.shelf.plan(packet.source)
            changes = [
                change for each in plan.packets if not self.is_finished(each) for change in self.reading(each).changes
            ]
            with unrecorded():
                kept = self.start(packet)[0].with_changes(_additions(changes))
            self._shared[id(passage)] = Reading(plan.packets[0], passage, kept, self.bearings(packet))
        return self._shared[id(passage)]

    def start(self, packet: Packet) -> tuple[Ground, tuple[Reading, ...]]:
        """The ground that the packet's plan starts from, and the tasks of earlier plans that are laid over it."""
        if packet.source not in self._starts:
            ground, readings = self.ground, []
            with unrecorded():
                for each in pending_tasks(self.shelf, self.shelf.plan(packet.source), self.ground, self.is_finished):
                    readings.append(each.on(ground))
                    ground = ground.with_changes(_additions(readings[-1].changes))
            self._starts[packet.source] = ground, tuple(readings)
        return self._starts[packet.source]

    def bearings(self, packet: Packet) -> Bearings:
        if packet.source not in self._bearings:
            self._bearings[packet.source] = Bearings(packet.source, self.shelf.plan(packet.source).text)
        return self._bearings[packet.source]

    def needs(self, packet: Packet) -> list[Packet]:
        if packet not in self._needs:
            self._needs[packet] = [found for key in packet.needs if (found := self.shelf.find(key, packet))]
        return self._needs[packet]

    def followers(self, family: tuple[Packet, ...]) -> dict[Packet, list[Packet]]:
        """For each packet, those of a family that come directly after it."""
        if family not in self._followers:
            found = self._followers[family] = {}
            for each in family:
                for needed in self.needs(each):
                    found.setdefault(needed, []).append(each)
        return self._followers[family]

    def changers(self, family: tuple[Packet, ...]) -> dict[str, list[Packet]]:
        """For each path, the unfinished packets of a family that change it."""
        if family not in self._changers:
            found: dict[str, list[Packet]] = {}
            for each in filterfalse(self.is_finished, family):
                for path in self.reading(each).changed_paths:
                    found.setdefault(path, []).append(each)
            self._changers[family] = found
        return self._changers[family]

    def changes_files(self, source: str) -> bool:
        if source not in self._changing:
            with unrecorded():
                self._changing[source] = any(self.reading(each).changes for each in self.shelf.plan(source).packets)
        return self._changing[source]

    def prerequisites(self, packet: Packet) -> list[Packet]:
        """All that must finish first, each after its own. A cycle is cut where it closes."""
        last, before_last = self._last
        # Packets are mostly asked about in order, and a chain would be walked from its start for each.
        if last and last is not packet and self.needs(packet) == [last] and packet not in before_last:
            self._last = packet, [*before_last, last]
        elif last is not packet:
            self._last = packet, self._walk(packet)
        return self._last[1]

    def _walk(self, packet: Packet, known: Container[Packet] = ()) -> list[Packet]:
        ordered: list[Packet] = []
        seen = {packet}
        pending = [(packet, iter(self.needs(packet)))]
        while pending:
            for each in pending[-1][1]:
                if each not in seen and each not in known:
                    seen.add(each)
                    pending.append((each, iter(self.needs(each))))
                    break
            else:
                ordered.append(pending.pop()[0])
        return ordered[:-1]

    def _before(self, packet: Packet) -> Ground:
        needs = [each for each in self.needs(packet) if each in self._readings]
        if len(needs) == 1 and (packet.native or needs[0].source == packet.source):
            return self._readings[needs[0]].ground if self.is_finished(needs[0]) else self.after(needs[0])
        ground, laid = self.start(packet)
        done = {each.packet for each in laid}
        earlier = (
            [each for each in self.prerequisites(packet) if each in self._readings and each not in done]
            if needs
            else []
        )
        with unrecorded():
            return ground.with_changes(
                change for each in earlier if not self.is_finished(each) for change in self._readings[each].changes
            )


def _additions(changes: Iterable[Change]) -> Iterator[Change]:
    """Without what the changes take away, for text that may speak of the tree either before or after them."""
    return (replace(each, origin=None) if each.origin else each for each in changes if each.action is not Action.DELETE)
