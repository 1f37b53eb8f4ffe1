"""The packets around one, as rules ask for them."""

from collections.abc import Sequence
from functools import cached_property

from predispatch.assess.series import Series
from predispatch.claims.reading import Reading
from predispatch.core.records import frozen
from predispatch.packet.model import Packet


@frozen
class Around:
    """A packet's neighbours in a series. Those of a shared passage are the whole plan's."""

    series: Series
    centre: Packet
    whole_plan: bool = False

    def earlier(self) -> Sequence[Reading]:
        return self._earlier

    def finished(self) -> Sequence[Reading]:
        return self._finished

    def later(self) -> Sequence[Reading]:
        return self._later

    def unrelated(self) -> Sequence[Reading]:
        return self._unrelated

    def unrelated_changing(self, path: str) -> Sequence[Reading]:
        others = [each for each in self._changers.get(path, ()) if each is not self.centre]
        return [self.series.reading(each) for each in others if each not in self._taken and each not in self._waiting]

    def in_cycle(self) -> bool:
        return any(self.centre in self.series.needs(each) for each in (self.centre, *self._prerequisites))

    def shared(self) -> Sequence[Reading]:
        return [self.series.shared(self.centre, passage) for passage in self.centre.context]

    def travels_with(self, path: str) -> bool:
        return path in self.series.shelf.files.under(path.rpartition("/")[0])

    def plan_changes_files(self) -> bool:
        return self.series.changes_files(self.centre.source)

    def packet(self, key: str) -> Packet | None:
        return self.series.shelf.find(key, self.centre)

    def family(self) -> tuple[Packet, ...]:
        return self.series.shelf.family(self.centre)

    @cached_property
    def _prerequisites(self) -> Sequence[Packet]:
        return self.family() if self.whole_plan else self.series.prerequisites(self.centre)

    @cached_property
    def _earlier(self) -> list[Reading]:
        laid = self.series.start(self.centre)[1]
        done = {each.packet for each in laid}
        own = (each for each in self._prerequisites if not self.series.is_finished(each) and each not in done)
        return [*laid, *map(self.series.reading, own)]

    @cached_property
    def _finished(self) -> list[Reading]:
        return [self.series.reading(each) for each in filter(self.series.is_finished, self._prerequisites)]

    @cached_property
    def _later(self) -> list[Reading]:
        return [self.series.reading(each) for each in self._others if each in self._waiting]

    @cached_property
    def _unrelated(self) -> list[Reading]:
        return [self.series.reading(each) for each in self._others if each not in self._waiting]

    @cached_property
    def _others(self) -> list[Packet]:
        return [each for each in self.family() if each not in self._taken and not self.series.is_finished(each)]

    @cached_property
    def _taken(self) -> set[Packet]:
        return {self.centre, *self._prerequisites}

    @cached_property
    def _changers(self) -> dict[str, list[Packet]]:
        return self.series.changers(self.family())

    @cached_property
    def _waiting(self) -> set[Packet]:
        """Those of its family that wait for it, directly or through others."""
        followers = self.series.followers(self.family())
        found: set[Packet] = set()
        pending = [self.centre]
        while pending:
            for each in followers.get(pending.pop(), ()):
                if each not in found:
                    found.add(each)
                    pending.append(each)
        return found
