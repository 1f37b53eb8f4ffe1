"""The `[queue]` and `[worker]` tables of the settings."""

from typing import Annotated

from pydantic import Field

from predispatch.core.records import frozen

Seconds = Annotated[float, Field(gt=0, le=1e8)]
Count = Annotated[int, Field(ge=1)]


@frozen
class QueueSettings:
    lease: Seconds = 1800
    # How long a quota that names no reset pauses the queue, before one attempt tries again.
    quota_pause: Seconds = 1800
    # None of these spends an attempt, so each has a bound of its own, at which the packet is blocked.
    max_faults: Count = 10
    max_lapses: Count = 5
    max_conflicts: Count = 5


@frozen
class WorkerSettings:
    branch: str = "predispatch/integration"
    remote: str | None = None
    setup: str | None = None
    # For a packet that names no command of its own.
    verify: str | tuple[str, ...] = ()
    review: str | None = None
    # For each command: the set-up, the agent, each check and the review.
    timeout: Seconds = 3600
    # A worker renews its lease by itself, so it can be short.
    lease: Seconds = 60
    # How long a database or a remote may be out of reach before the worker gives up.
    outage: Seconds = 300
    max_cost: Annotated[float, Field(gt=0)] | None = None
