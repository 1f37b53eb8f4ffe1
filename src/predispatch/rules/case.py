"""What a rule is, and what it is given."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import field
from functools import cached_property
from typing import Any, Protocol, TypeVar

from predispatch.claims.reading import Reading
from predispatch.core.change import Change
from predispatch.core.claim import Claim
from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling
from predispatch.core.settings import Settings
from predispatch.ground.footprint import unrecorded
from predispatch.ground.view import Ground
from predispatch.packet.model import Packet

C = TypeVar("C", bound=Claim)
T = TypeVar("T")


class Neighbours(Protocol):
    """The packets around the one being ruled on."""

    def earlier(self) -> Sequence[Reading]:
        """Its unfinished prerequisites, near and far, in the order in which they are laid over `before`."""

    def finished(self) -> Sequence[Reading]:
        """Its finished prerequisites. Their work is taken to be in the tree already."""

    def later(self) -> Sequence[Reading]:
        """The unfinished packets that wait for it."""

    def unrelated(self) -> Sequence[Reading]:
        """The unfinished packets of its plan or folder with no order either way."""

    def unrelated_changing(self, path: str) -> Sequence[Reading]:
        """Those of them that change a path."""

    def in_cycle(self) -> bool:
        """Whether it waits for itself."""

    def shared(self) -> Sequence[Reading]:
        """The preamble and the notes that its worker gets with it."""

    def travels_with(self, path: str) -> bool:
        """Whether a file is where the plan was read from, which may be newer than the ground."""

    def plan_changes_files(self) -> bool:
        """Whether any task of its file changes a file by name."""

    def packet(self, key: str) -> Packet | None: ...

    def family(self) -> Sequence[Packet]:
        """Every packet of its plan or folder, itself too."""


@frozen(eq=False)
class Case:
    """One packet, or one shared passage of a plan (`reading.shared`), with the ground as it will meet it.

    For a shared passage, `before` is the tree that the plan starts from and `after` has all of the plan's changes.
    """

    reading: Reading
    before: Ground  # the tree, plus what unfinished prerequisites promise
    after: Ground  # that, plus the packet's own changes
    neighbours: Neighbours
    settings: Settings
    run: bool = False  # whether commands may be executed, in a sandbox
    stated: tuple[Claim, ...] = ()  # from `[[claims]]` tables, or restated by a model
    _found: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def packet(self) -> Packet:
        return self.reading.packet

    @property
    def tree(self) -> Ground:
        """The ground with nothing laid over it."""
        return self.before.base

    def declared(self, kind: type[C]) -> list[C]:
        return [claim for claim in self.stated if isinstance(claim, kind)]

    def found(self, finder: Callable[[Reading], Iterable[T]]) -> tuple[T, ...]:
        """What a finder finds in the packet, worked out once however many rules ask."""
        if finder not in self._found:
            with unrecorded():
                self._found[finder] = tuple(finder(self.reading))
        found: tuple[T, ...] = self._found[finder]
        return found

    def once(self, compute: Callable[["Case"], T]) -> T:
        """For what grows with the number of packets. Unlike a ground's memo, it is let go with the case."""
        if compute not in self._found:
            with unrecorded():
                self._found[compute] = compute(self)
        value: T = self._found[compute]
        return value

    @cached_property
    def _finished_changes(self) -> dict[str, list[Change]]:
        changes: dict[str, list[Change]] = {}
        for reading in self.neighbours.finished():
            for change in reading.changes:
                for path in filter(None, (change.path, change.origin)):
                    changes.setdefault(path, []).append(change)
        return changes

    def drift(self, path: str) -> list[Change]:
        """What finished prerequisites did to a path since the plan was written. Such drift must never block."""
        return self._finished_changes.get(path, [])


@frozen
class Rule:
    id: str
    summary: str
    # Yield each ruling as soon as it is made: its footprint is what was asked of the ground since the last one.
    check: Callable[[Case], Iterable[Ruling]]
    # The kinds of claim that it rules on, which a `[[claims]]` table can then state.
    kinds: tuple[type[Claim], ...] = ()
