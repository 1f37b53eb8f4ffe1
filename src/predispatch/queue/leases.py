"""Leases. Each change is one statement that tests the token, so a packet has at most one recorded result."""

import secrets
from typing import Any, NoReturn

import sqlalchemy as sa

from predispatch.queue.database import Database, Row
from predispatch.queue.records import Refused, State
from predispatch.queue.schema import CLAIMABLE, NOW, Words, header, packets

_TOKEN = sa.bindparam("token", type_=Words)
_SECONDS = sa.bindparam("seconds", type_=sa.Double)

PAUSED = sa.and_(header.c.paused.is_not(None), sa.or_(header.c.until.is_(None), header.c.until > NOW))
HELD = sa.and_(packets.c.lease == _TOKEN, packets.c.due > NOW)
# What every way out of `running` sets.
RELEASED: dict[str, Any] = {"lease": None, "due": 0, "checked": None, "rulings": None}

# A lease that has lapsed is due like any waiting packet, so it is handed out again at once.
_FIRST = (
    sa.select(packets.c.serial)
    .where(CLAIMABLE, packets.c.due <= NOW, ~sa.exists().where(PAUSED))
    .order_by(packets.c.serial)
    .limit(sa.literal_column("1"))
    .with_for_update(skip_locked=True)
    .correlate(None)
)
_CLAIM = (
    packets.update()
    .where(packets.c.serial == _FIRST.scalar_subquery())
    .values(
        state=sa.literal_column("'running'"),
        action=sa.literal_column("'leased'"),
        actor=sa.bindparam("by"),
        reason=sa.literal_column(
            "CASE WHEN state = 'running' THEN 'The lease of ' || actor || ' had lapsed.' ELSE '' END"
        ),
        lapses=sa.literal_column("lapses + CASE WHEN state = 'running' THEN 1 ELSE 0 END"),
        lease=sa.literal_column("CAST(serial AS TEXT) || '-'", sa.Text) + _TOKEN,
        term=_SECONDS,
        due=NOW + _SECONDS,
    )
    .returning(packets.c.serial, packets.c.id, packets.c.lease, packets.c.attempts, packets.c.lapses)
)
_FINISH = (
    packets.update()
    .where(HELD)
    .values(
        state=sa.literal_column("'done'"),
        action=sa.literal_column("'done'"),
        actor=sa.bindparam("by"),
        reason=sa.bindparam("why"),
        result=sa.bindparam("commit"),
        attempts=packets.c.attempts + sa.literal_column("1"),
        cost=packets.c.cost + sa.bindparam("dollars"),
        lease=sa.null(),
    )
    .returning(packets.c.id)
)
_TERM = sa.func.coalesce(_SECONDS, packets.c.term)
_RENEW_ANY = (
    packets.update().where(packets.c.lease == _TOKEN).values(due=NOW + _TERM, term=_TERM).returning(packets.c.due)
)
_RENEW = _RENEW_ANY.where(HELD)
_TURN_IS_TAKEN = sa.exists().where(packets.c.lease == header.c.landing, packets.c.lease != _TOKEN, packets.c.due > NOW)
_TAKE_TURN = header.update().where(~_TURN_IS_TAKEN.correlate(header)).values(landing=_TOKEN).returning(header.c.version)


def claim(database: Database, seconds: float) -> Row | None:
    """Lease the first packet whose prerequisites are done. The caller must still put it through the gate."""
    return database.row(_CLAIM, token=secrets.token_hex(12), seconds=seconds, by=database.actor)


def finish(database: Database, token: str, commit: str, reason: str = "", cost: float = 0) -> str:
    """Record the result, and give the packet's id."""
    row = database.row(_FINISH, token=token, by=database.actor, why=reason, commit=commit, dollars=cost)
    return str(row.id) if row else refuse(database, token, "result")


def renew(database: Database, token: str, seconds: float | None = None, *, even_if_lapsed: bool = False) -> Row | None:
    return database.row(_RENEW_ANY if even_if_lapsed else _RENEW, token=token, seconds=seconds)


def release(database: Database, token: str, state: State, action: str, reason: str, **values: object) -> bool:
    """End a lease with no result. False if someone else has the packet by now."""
    values = {**RELEASED, "state": state, "action": action, "actor": database.actor, "reason": reason, **values}
    statement = packets.update().where(packets.c.lease == _TOKEN).values(values).returning(packets.c.id)
    return database.row(statement, token=token) is not None


def take_turn(database: Database, token: str) -> bool:
    """Ask to be the one who lands. The turn ends with the lease, so a worker that dies cannot keep it."""
    return database.row(_TAKE_TURN, token=token) is not None


def refuse(database: Database, token: str, what: str) -> NoReturn:
    """Log and raise the refusal of a lease that is not held. A token starts with its packet's serial number."""
    serial = token.partition("-")[0]
    known = serial.isascii() and serial.isdigit() and len(serial) < 18
    row = database.row(sa.select(packets).where(packets.c.serial == int(serial))) if known else None
    if row is None:
        reason = "there is no such lease"
    elif row.lease == token:
        reason = f"the lease on {row.id} has lapsed"
    else:
        reason = f"this lease is not held: {row.id} is now {row.state}"
        reason += ", under another lease" if row.state == State.RUNNING else ""
    database.log("refused", row.id if row else None, f"A {what} was refused: {reason}.")
    raise Refused(reason)
