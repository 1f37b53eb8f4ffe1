"""Reading the queue: its packets, why each is not running, and its history."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from predispatch.assess.wire import ruling_json
from predispatch.core.ruling import Ruling
from predispatch.core.validate import validate
from predispatch.queue.database import Database, Row
from predispatch.queue.leases import PAUSED
from predispatch.queue.records import Entry, Event, Failure, Listing, Pause, State, clock_text, moment
from predispatch.queue.schema import NOW, events, failures, header, needs, packets

_NAMED = 3


def rulings_text(rulings: Sequence[Ruling]) -> str:
    return json.dumps([ruling_json(each) for each in rulings])


def read_pause(connection: sa.Connection) -> Pause | None:
    row = connection.execute(sa.select(header.c.paused, header.c.until).where(PAUSED)).first()
    return Pause(row.paused, moment(row.until) if row.until else None) if row else None


def read_listing(connection: sa.Connection, include_cancelled: bool) -> Listing:
    pause = read_pause(connection)
    rows = connection.execute(sa.select(packets, NOW.label("now")).order_by(packets.c.serial)).all()
    states = {row.id: _state(row) for row in rows}
    requires: dict[int, list[str]] = defaultdict(list)
    for serial, needed in connection.execute(sa.select(needs).order_by(needs.c.needed)):
        requires[serial].append(needed)
    failed: dict[int, list[Failure]] = defaultdict(list)
    current = sa.select(failures).join(packets).where(failures.c.round == packets.c.round).order_by(failures.c.serial)
    for each in connection.execute(current):
        failed[each.packet].append(Failure(moment(each.at), each.kind, each.fingerprint, each.excerpt, each.output))
    entries = (
        Entry(
            id=row.id,
            state=states[row.id],
            attempts=row.attempts,
            reason=_reason(row, requires[row.serial], states, pause),
            title=row.title,
            source=row.source,
            sha256=row.sha256,
            requires=tuple(requires[row.serial]),
            max_attempts=row.max_attempts,
            commit=row.result,
            cost_usd=row.cost,
            rulings=tuple(validate(Ruling, each, "the queue") for each in json.loads(row.rulings or "[]")),
            failures=tuple(failed[row.serial]),
        )
        for row in rows
        if include_cancelled or row.state != State.CANCELLED
    )
    return Listing(pause, tuple(entries))


def _state(row: Row) -> State:
    return State.WAITING if row.state == State.RUNNING and row.due <= row.now else State(row.state)


def _reason(row: Row, requires: list[str], states: Mapping[str, State], pause: Pause | None) -> str:
    if row.state == State.RUNNING:
        lapsed = f"The lease of {row.actor} has lapsed."
        return f"Leased to {row.actor} until {clock_text(row.due)}." if row.due > row.now else lapsed
    if row.state == State.AWAITING_APPROVAL:
        return "A person must approve it with `predispatch queue approve`."
    if row.state != State.WAITING or row.checked:
        return str(row.reason)
    unmet = [f"{key} ({states.get(key, 'not in the queue')})" for key in requires if states.get(key) != State.DONE]
    if unmet:
        more = f" and {len(unmet) - _NAMED:,} more" if len(unmet) > _NAMED else ""
        return f"Waits for {', '.join(unmet[:_NAMED])}{more}."
    if row.due > row.now:
        return f"Backs off until {clock_text(row.due)}. {row.reason}"
    return "The queue is paused." if pause else "Ready for a worker."


def read_history(database: Database, key: str | None, limit: int | None) -> list[Event]:
    query = sa.select(events).order_by(events.c.serial.desc()).limit(limit)
    rows = database.rows(query if key is None else query.where(events.c.packet == key))
    return [Event(moment(row.at), row.actor, row.action, row.packet, row.reason) for row in reversed(rows)]
