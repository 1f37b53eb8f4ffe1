"""What a person can do to the queue."""

from collections.abc import Callable, Container
from typing import Any

import sqlalchemy as sa

from predispatch.core.errors import InputError
from predispatch.core.near import did_you_mean
from predispatch.queue.database import Database, Row
from predispatch.queue.leases import PAUSED, RELEASED
from predispatch.queue.records import Refused, State, clock_text
from predispatch.queue.schema import bodies, header, packets

NEW_ROUND: dict[str, Any] = {**RELEASED, "round": packets.c.round + 1, "attempts": 0, "lapses": 0, "conflicts": 0}

_UNFINISHED = set(State) - {State.DONE, State.CANCELLED}


def pause_in(
    connection: sa.Connection, database: Database, reason: str, until: float | None, *, shorten: bool = True
) -> None:
    """Without `shorten`, a longer pause that is in force stays."""
    current = connection.execute(sa.select(header.c.until).where(PAUSED)).first()
    if shorten or current is None or (current.until is not None and (until is None or until > current.until)):
        connection.execute(header.update().values(paused=reason, until=until))
        ending = f" Until {clock_text(until)}." if until else ""
        connection.execute(database.event("paused", None, reason + ending))


def pause(database: Database, reason: str, until: float | None) -> None:
    database.transaction(lambda connection: pause_in(connection, database, reason, until))


def resume(database: Database, reason: str) -> None:
    def record(connection: sa.Connection) -> None:
        connection.execute(header.update().values(paused=None, until=None))
        connection.execute(database.event("resumed", None, reason))

    database.transaction(record)


def retry(database: Database, key: str, reason: str) -> None:
    allowed = set(State) - {State.DONE, State.RUNNING, State.AWAITING_APPROVAL}
    _change(database, key, "retried", reason, allowed, lambda _, row: {**NEW_ROUND, "state": first_state(row.human)})


def cancel(database: Database, key: str, reason: str) -> None:
    _change(database, key, "cancelled", reason, _UNFINISHED, lambda *_: {**RELEASED, "state": State.CANCELLED})


def approve(database: Database, key: str, reason: str) -> None:
    def approved(connection: sa.Connection, row: Row) -> dict[str, Any]:
        connection.execute(bodies.update().where(bodies.c.packet == row.serial).values(human=False))
        return {"state": State.WAITING}

    _change(database, key, "approved", reason, {State.AWAITING_APPROVAL}, approved)


def mark_done(database: Database, key: str, commit: str, reason: str) -> None:
    """A packet that is done already gets the new commit, for work that was moved."""
    values = {**RELEASED, "state": State.DONE, "result": commit}
    _change(database, key, "marked done", reason, set(State), lambda *_: values)


def first_state(needs_approval: bool) -> State:
    return State.AWAITING_APPROVAL if needs_approval else State.WAITING


def _change(
    database: Database,
    key: str,
    action: str,
    reason: str,
    allowed: Container[str],
    changes: Callable[[sa.Connection, Row], dict[str, Any]],
) -> None:
    def record(connection: sa.Connection) -> Row | None:
        query = sa.select(packets.c.serial, packets.c.state, bodies.c.human).join(bodies).where(packets.c.id == key)
        row = connection.execute(query).first()
        if row is not None and row.state in allowed:
            values = {"action": action, "actor": database.actor, "reason": reason, **changes(connection, row)}
            connection.execute(packets.update().where(packets.c.serial == row.serial).values(values))
        return row

    row = database.transaction(record)
    if row is None:
        known = [each.id for each in database.rows(sa.select(packets.c.id))]
        raise InputError(f"there is no packet `{key}` in the queue.{did_you_mean(key, known)}")
    if row.state not in allowed:
        refusal = f"{key} is {row.state}, so it cannot be {action}"
        database.log("refused", key, f"{refusal}.")
        raise Refused(refusal)
