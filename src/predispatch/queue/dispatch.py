"""Handing out the next packet that is still true."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from predispatch.claims.reading import Reading
from predispatch.core.text import counted
from predispatch.queue import leases
from predispatch.queue.database import Database, DatabaseError, Row
from predispatch.queue.heartbeat import Heartbeat
from predispatch.queue.listing import rulings_text
from predispatch.queue.recheck import Landed, Rechecker, Withheld
from predispatch.queue.records import Lease, Refused, State
from predispatch.queue.schema import SET_ASIDE, packets

_ASIDE = sa.select(*packets.c["serial", "state", "checked"]).where(SET_ASIDE)


def set_aside(rechecker: Rechecker, tip: Callable[[], str]) -> list[tuple[Row, str]]:
    """The packets that were withheld on another commit or under another policy, each with the commit of now."""
    rows = rechecker.database.rows(_ASIDE)
    commit = tip() if rows else ""
    return [(row, commit) for row in rows if row.checked != rechecker.stamp(commit)]


def dispatch(
    rechecker: Rechecker, tip: Callable[[], str], seconds: float, max_lapses: int
) -> tuple[Lease, Reading] | None:
    """`tip` gives the commit that a worker would get. It is asked after the claim, when prerequisites have landed."""
    database = rechecker.database
    for row, commit in set_aside(rechecker, tip):
        _reconsider(rechecker, row, commit)
    while claimed := leases.claim(database, seconds):
        try:
            with Heartbeat(database, claimed.lease, seconds):
                commit = tip()
                found = rechecker.check(claimed.serial, commit)
        except BaseException:
            with suppress(DatabaseError):
                leases.release(database, claimed.lease, State.WAITING, "released", "It could not be checked.")
            raise
        # The lease's time starts now, however long the check took.
        if not leases.renew(database, claimed.lease, even_if_lapsed=True):
            continue
        if isinstance(found, Landed):
            _recover(database, claimed.lease, found.commit)
        elif claimed.lapses >= max_lapses:
            reason = f"Its lease has lapsed {counted(claimed.lapses, 'time')}, which is the limit."
            leases.release(database, claimed.lease, State.BLOCKED, "blocked", reason)
        elif isinstance(found, Withheld):
            leases.release(database, claimed.lease, **_withholding(found, rechecker.stamp(commit)))
        else:
            return Lease(claimed.lease, found.packet, commit, claimed.attempts + 1, seconds), found
    return None


def _recover(database: Database, token: str, commit: str) -> None:
    with suppress(Refused):
        leases.finish(database, token, commit, f"Its work was found already landed, as {commit[:10]}.")


def _withholding(found: Withheld, stamp: str) -> dict[str, Any]:
    action = "stale" if found.state is State.STALE else "held back"
    rulings = rulings_text(found.rulings)
    return {"state": found.state, "action": action, "reason": found.reason, "checked": stamp, "rulings": rulings}


def _reconsider(rechecker: Rechecker, row: Row, commit: str) -> None:
    """Check a packet that was set aside on another commit. No lease is taken, and only a change is logged."""
    found = rechecker.check(row.serial, commit)
    if isinstance(found, Withheld):
        values = _withholding(found, rechecker.stamp(commit))
        if found.state == row.state:
            del values["action"]
    else:
        reason = f"It passes the gate on {commit[:10]}."
        values = {**leases.RELEASED, "state": State.WAITING, "action": "revived", "reason": reason}
    unchanged = packets.update().where(packets.c.serial == row.serial, packets.c.checked == row.checked)
    rechecker.database.rows(unchanged.values(actor=rechecker.database.actor, **values).returning(packets.c.serial))
