"""What follows a failed attempt. Triage decides, and the queue adds its bounds."""

from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from predispatch.core.secrets import mask
from predispatch.core.settings import Settings
from predispatch.core.text import counted
from predispatch.queue import leases
from predispatch.queue.control import pause_in
from predispatch.queue.database import Database, Row
from predispatch.queue.records import State, moment
from predispatch.queue.schema import NOW, failures, packets
from predispatch.queue.settings import QueueSettings
from predispatch.triage.attempt import Attempt, FailureClass
from predispatch.triage.decide import Action, Decision, decide
from predispatch.triage.settings import TriageSettings

KEPT_CHARACTERS = 16_000  # of the end of an attempt's output

_STATES = {Action.BLOCK: State.BLOCKED, Action.RECUT: State.RECUT}
# These pause the queue and would meet any packet, so they do not count towards one packet's bound.
_NOT_COUNTED = (FailureClass.UNKNOWN, FailureClass.QUOTA, FailureClass.AUTH)
_SHORTEST_PAUSE = timedelta(seconds=60)


def fail(database: Database, token: str, attempt: Attempt, output: str, settings: Settings) -> Decision:
    kept = mask(output[-2 * KEPT_CHARACTERS :])[-KEPT_CHARACTERS:]
    tables = settings.table("queue", QueueSettings), settings.table("triage", TriageSettings)

    def record(connection: sa.Connection) -> Decision | None:
        row = connection.execute(sa.select(packets, NOW.label("now")).where(leases.HELD), {"token": token}).first()
        if row is None:
            return None
        decision = _decide([*_earlier(connection, row), attempt], row, *tables)
        details = {"kind": attempt.kind, "fingerprint": attempt.fingerprint, "excerpt": attempt.excerpt, "output": kept}
        connection.execute(failures.insert().values(packet=row.serial, round=row.round, at=row.now, **details))
        until = decision.until.timestamp() if decision.until else None
        changes = {
            **leases.RELEASED,
            "state": _STATES.get(decision.action, State.WAITING),
            "action": "failed",
            "actor": database.actor,
            "reason": explained(decision, attempt),
            "attempts": decision.spent,
            "cost": row.cost + (attempt.cost_usd or 0),
            "due": until if decision.action is Action.WAIT else 0,
        }
        connection.execute(packets.update().where(packets.c.serial == row.serial).values(changes))
        if decision.action is Action.PAUSE:
            pause_in(connection, database, changes["reason"], until, shorten=False)
        return decision

    return database.transaction(record) or leases.refuse(database, token, "failure")


def explained(decision: Decision, attempt: Attempt) -> str:
    return f"{decision.reason} ({attempt.kind}: {attempt.excerpt or 'no output'})"


def _earlier(connection: sa.Connection, row: Row) -> list[Attempt]:
    query = sa.select(failures.c.kind, failures.c.fingerprint).order_by(failures.c.serial)
    found = connection.execute(query.where(failures.c.packet == row.serial, failures.c.round == row.round))
    return [Attempt(FailureClass(kind), fingerprint) for kind, fingerprint in found]


def _decide(attempts: list[Attempt], row: Row, queue: QueueSettings, triage: TriageSettings) -> Decision:
    now, kind = moment(row.now), attempts[-1].kind
    decision = decide(attempts, max_attempts=row.max_attempts, now=now, settings=triage)
    faults = sum(each.kind not in _NOT_COUNTED for each in attempts)
    if kind not in _NOT_COUNTED and faults >= queue.max_faults:
        reason = f"The service or the machine failed it {counted(faults, 'time')}, which is the limit."
        return Decision(Action.BLOCK, reason, spent=decision.spent)
    if kind is FailureClass.QUOTA and decision.until is None:
        return replace(decision, until=now + timedelta(seconds=queue.quota_pause))
    if decision.until and decision.until <= now and decision.action is Action.PAUSE:
        return replace(decision, until=now + _SHORTEST_PAUSE)
    return decision


def conflict(database: Database, token: str, reason: str, cost: float, limit: int) -> State:
    """Sound work that does not merge spends no attempt. It is done again on the new tip, up to a limit."""
    row = database.row(sa.select(packets.c.conflicts).where(leases.HELD), token=token)
    if row is None:
        leases.refuse(database, token, "conflict")
    count = row.conflicts + 1
    state = State.BLOCKED if count >= limit else State.WAITING
    reason += f" It has met {counted(count, 'conflict')}, which is the limit." if state is State.BLOCKED else ""
    leases.release(database, token, state, "conflict", reason, conflicts=count, cost=packets.c.cost + cost)
    return state
