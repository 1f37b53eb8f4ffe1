"""What the queue tells its callers."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from predispatch.assess.gate import Refusal
from predispatch.core.errors import PredispatchError
from predispatch.core.ruling import Ruling
from predispatch.packet.model import Packet


class State(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    STALE = "stale"  # the tree has made it false; it is checked again whenever the commit moves
    RECUT = "recut"  # it failed twice in the same way
    BLOCKED = "blocked"  # a limit was reached
    AWAITING_APPROVAL = "awaiting_approval"
    CANCELLED = "cancelled"  # no longer in the queue, and listed only on request


class Refused(PredispatchError):
    """The answer is no: a lease is no longer held, or a packet is in the wrong state."""

    exit_status = 1


@dataclass(frozen=True)
class Pause:
    reason: str
    until: datetime | None  # None waits for a person


@dataclass(frozen=True)
class Failure:
    """One failed attempt at a packet's present text. Secrets in it are masked."""

    at: datetime
    kind: str  # triage's class; only `unknown` spends an attempt
    fingerprint: str
    excerpt: str
    output: str


@dataclass(frozen=True)
class Entry:
    """One packet in the queue."""

    id: str
    state: State
    attempts: int  # those spent
    reason: str  # why it is not running, or who runs it
    title: str
    source: str
    sha256: str
    requires: tuple[str, ...]
    max_attempts: int
    commit: str | None  # that holds its finished work
    cost_usd: float
    rulings: tuple[Ruling, ...]  # those that made it stale
    failures: tuple[Failure, ...]


@dataclass(frozen=True)
class Listing:
    paused: Pause | None
    packets: tuple[Entry, ...]


@dataclass(frozen=True)
class Event:
    """One line of the history."""

    at: datetime
    actor: str
    action: str
    packet: str | None
    reason: str


@dataclass(frozen=True)
class Lease:
    """The right to work on one packet, starting from `commit`."""

    token: str
    packet: Packet
    commit: str
    attempt: int  # counts from 1
    seconds: float


@dataclass(frozen=True)
class Addition:
    """What adding did to one packet."""

    id: str
    outcome: str  # added, replaced, unchanged, done, cancelled or refused
    source: str
    refusal: Refusal | None = None


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def clock_text(seconds: float) -> str:
    return f"{moment(seconds):%Y-%m-%d %H:%M:%S} UTC"
