"""What a worker is given, and what it tells of its work."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from predispatch.claims.boundary import Boundary
from predispatch.core.records import frozen
from predispatch.queue.api import Queue
from predispatch.queue.database import DatabaseError
from predispatch.queue.records import Lease, Listing
from predispatch.queue.settings import WorkerSettings
from predispatch.queue.worker.branch import Integration, RemoteError

T = TypeVar("T")


@frozen
class Job:
    """A leased packet, with what its work will be held to."""

    lease: Lease
    boundary: Boundary
    verify: tuple[str, ...]
    promises_changes: bool


@frozen
class Outcome:
    """How one attempt ended."""

    id: str
    result: str  # done, conflict, lost, interrupted, or triage's decision
    reason: str
    spent: bool = False  # whether it counts against the packet's budget
    cost_usd: float | None = None  # None if the agent did not say
    commit: str | None = None
    verified: bool = False
    branch: str | None = None  # that keeps work which did not land
    logs: str | None = None


@dataclass
class Summary:
    branch: str
    outcomes: list[Outcome] = field(default_factory=list)
    ended: str = "drained"  # or paused, cost-cap, interrupted or failed
    error: str | None = None
    behind: int = 0  # commits of HEAD that the branch lacks
    gate_usd: float = 0  # what the gate spent on a model
    listing: Listing | None = None  # the queue as it was left

    @property
    def cost_usd(self) -> float:
        return self.gate_usd + sum(each.cost_usd or 0 for each in self.outcomes)


class Watcher:
    """Hears of progress, from several threads. This one ignores it."""

    def step(self, key: str, doing: str) -> None:
        """A packet's attempt has gone on to something else."""

    def ended(self, outcome: Outcome) -> None:
        """An attempt is over."""

    def waiting(self, reason: str) -> None:
        """Nothing can be done for now."""


@frozen
class Shift:
    """What all the attempts of one run share."""

    queue: Queue
    command: tuple[str, ...]
    settings: WorkerSettings
    integration: Integration
    home: Path
    watcher: Watcher
    stop: threading.Event = field(default_factory=threading.Event)

    def patiently(self, work: Callable[[], T]) -> T:
        """Outlast the restart of a database or a remote."""
        deadline, pause = time.monotonic() + self.settings.outage, 0.2
        while True:
            try:
                return work()
            except (DatabaseError, RemoteError) as error:
                # A file that cannot be written will not mend itself, unless another process only holds it.
                lasting = isinstance(error, DatabaseError) and self.queue.database.is_sqlite
                if (lasting and "locked" not in str(error)) or time.monotonic() > deadline:
                    raise
                self.watcher.waiting(f"Trying again, as {error}")
                if self.stop.wait(pause):
                    raise
                pause = min(pause * 2, 5)
