"""Bringing the queue into line with plans that have been through the gate, in one transaction."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from predispatch.assess.gate import Refusal
from predispatch.assess.shelf import STDIN
from predispatch.packet.model import Plan
from predispatch.queue.control import NEW_ROUND, cancel, first_state
from predispatch.queue.database import Database, Row
from predispatch.queue.intake import Intake, Offer
from predispatch.queue.leases import RELEASED
from predispatch.queue.matching import match_rows, rows_of, steps_digest
from predispatch.queue.records import Addition, State
from predispatch.queue.schema import bodies, needs, packets
from predispatch.queue.snapshot import batches, save_blobs

_UNREPAIRED = Refusal(
    "unrepaired",
    "This very text failed twice in the same way.",
    "Repair it and pin it again, or use `predispatch queue retry` if the fault lay elsewhere.",
)
_CLOSED = (State.DONE, State.CANCELLED)
_OF_PACKET = sa.bindparam("of", type_=sa.BigInteger)


def reconcile(database: Database, intakes: Sequence[Intake], *, enter_finished: bool = False) -> list[Addition]:
    """With `enter_finished`, a finished packet that is not in the queue gets a row."""
    snapshots = [each.files.snapshot() for each in intakes]

    def record(connection: sa.Connection) -> list[Addition]:
        additions: list[Addition] = []
        waits: dict[int, Offer] = {}
        for intake, (digest, blobs) in zip(intakes, snapshots, strict=True):
            writer = _Writer(connection, database, intake, digest, waits, enter_finished)
            additions += writer.write()
            if writer.stored:
                save_blobs(connection, blobs)
        _link(connection, waits)
        return additions

    return database.transaction(record)


def cancel_removed(database: Database, folder: Path, root: Path) -> list[Addition]:
    """Cancel the unfinished packets whose files are gone from a folder."""
    prefix = "" if folder == root else f"{folder.relative_to(root).as_posix()}/"
    inside = packets.c.source.startswith(prefix, autoescape=True) & (packets.c.source != STDIN)
    rows = database.rows(sa.select(packets.c.id, packets.c.source).where(inside, packets.c.state.not_in(_CLOSED)))
    gone = [row for row in rows if row.source.startswith(prefix) and not (root / row.source).exists()]
    for row in gone:
        cancel(database, row.id, "Its file was removed.")
    return [Addition(row.id, "cancelled", row.source) for row in gone]


class _Writer:
    def __init__(
        self,
        connection: sa.Connection,
        database: Database,
        intake: Intake,
        snapshot: str,
        waits: dict[int, Offer],
        enter_finished: bool,
    ) -> None:
        self.connection, self.database, self.intake = connection, database, intake
        self.snapshot, self.waits, self.enter_finished = snapshot, waits, enter_finished
        self.stored = False

    def write(self) -> Iterator[Addition]:
        rows = rows_of(self.connection, self.intake.plans)
        matched: dict[str, Row] = {}
        passed = {each.packet.key for each in self.intake.offers if each.admission is None or each.admission.passed}
        verdicts = {each.packet.key: each.admission.passed for each in self.intake.offers if each.admission}
        for plan in self.intake.plans:
            found = match_rows(plan, rows[plan.source])
            # A plan that the gate refuses outright, as it does before it is pinned again, changes nothing.
            answers = {verdicts[each.key] for each in plan.packets if each.key in verdicts}
            if answers != {False}:
                yield from self._renumber(plan, rows[plan.source], found, passed)
            matched.update(found)
        for offer in self.intake.offers:
            outcome = self._take(offer, matched.get(offer.packet.key))
            if isinstance(outcome, Refusal):
                self.connection.execute(self.database.event("refused", offer.packet.key, outcome.reason))
                yield Addition(offer.packet.key, "refused", offer.packet.source, outcome)
            else:
                yield Addition(offer.packet.key, outcome, offer.packet.source)

    def _renumber(
        self, plan: Plan, rows: Sequence[Row], matched: Mapping[str, Row], passed: set[str]
    ) -> Iterator[Addition]:
        """Give each row its task's id, and cancel those whose task is gone."""
        keys = {row.serial: key for key, row in matched.items()}
        taken = {each.key for each in plan.packets}
        moving = [row for row in rows if keys.get(row.serial) != row.id and (row.serial in keys or row.id in taken)]
        for row in rows:
            if row.state not in _CLOSED and row.serial not in keys:
                self._set(row, "cancelled", "It was removed from its plan.", **RELEASED, state=State.CANCELLED)
                yield Addition(row.id, "cancelled", plan.source)
            elif row.state not in _CLOSED and keys[row.serial] not in (row.id, *passed):
                reason = "It was renumbered, and its new text was not admitted."
                self._set(row, "cancelled", reason, **RELEASED, state=State.CANCELLED)
                yield Addition(row.id, "cancelled", plan.source)
        # Ids are unique, so all step aside before any takes its new one. A row whose task is gone stays aside.
        for row in moving:
            self._rename(row.id, f"{row.id}@{row.serial}")
        for row in moving:
            if row.serial in keys:
                self._rename(f"{row.id}@{row.serial}", keys[row.serial])
                self.connection.execute(self.database.event("renumbered", keys[row.serial], f"It was {row.id}."))

    def _rename(self, old: str, new: str) -> None:
        self.connection.execute(packets.update().where(packets.c.id == old).values(id=new))
        both = sa.select(needs.c.packet).where(needs.c.needed == new)
        self.connection.execute(needs.delete().where(needs.c.needed == old, needs.c.packet.in_(both)))
        self.connection.execute(needs.update().where(needs.c.needed == old).values(needed=new))

    def _take(self, offer: Offer, row: Row | None) -> str | Refusal:
        packet = offer.packet
        if row is not None and row.state == State.DONE:
            return "done"
        if offer.admission is None:
            values = {**RELEASED, "state": State.DONE, "result": self.intake.commit}
            if row is not None:
                self._set(row, "marked done", "It is finished in its plan.", **values)
            elif self.enter_finished:
                self._insert(offer, **values)
            return "done"
        if offer.admission.refusal:
            return offer.admission.refusal
        if row is None:
            self._insert(offer, state=first_state(packet.gate == "human"), action="added", reason=self._passed)
            return "added"
        return self._replace(offer, row)

    def _replace(self, offer: Offer, row: Row) -> str | Refusal:
        packet = offer.packet
        same = row.sha256 == packet.sha256 and self._planted_alike(offer, row)
        if same and row.state == State.RECUT:
            return _UNREPAIRED
        # An approval is for one text.
        human = row.human if same else packet.gate == "human"
        self.connection.execute(bodies.update().where(bodies.c.packet == row.serial).values(self._body(offer, human)))
        self.connection.execute(packets.update().where(packets.c.serial == row.serial).values(self._facts(offer)))
        self.waits[row.serial] = offer
        only_renumbered = row.id != packet.key and row.steps == steps_digest(packet)
        if same and row.state == State.STALE:
            self._set(row, "revived", self._passed, **RELEASED, state=State.WAITING)
        if (same and row.state != State.CANCELLED) or (only_renumbered and row.state == State.RUNNING):
            return "unchanged"
        outcome = "added" if row.state == State.CANCELLED else "replaced"
        self._set(row, outcome, self._passed, **NEW_ROUND, state=first_state(human))
        return outcome

    def _planted_alike(self, offer: Offer, row: Row) -> bool:
        old = self.connection.scalar(sa.select(bodies.c.pin).where(bodies.c.packet == row.serial))
        pin = offer.admission.pin if offer.admission else None
        return pin is not None and json.loads(old)["packet"].get("supplied", {}) == pin.packet.supplied

    @property
    def _passed(self) -> str:
        return f"It passed the gate on {self.intake.commit[:10]}."

    def _insert(self, offer: Offer, **values: object) -> None:
        row = {"id": offer.packet.key, "actor": self.database.actor, **self._facts(offer), **values}
        serial = self.connection.execute(packets.insert().returning(packets.c.serial), row).scalar_one()
        self.connection.execute(bodies.insert(), {"packet": serial, **self._body(offer, offer.packet.gate == "human")})
        self.waits[serial] = offer

    def _set(self, row: Row, action: str, reason: str, **values: object) -> None:
        values.update(action=action, actor=self.database.actor, reason=reason)
        self.connection.execute(packets.update().where(packets.c.serial == row.serial).values(values))

    @staticmethod
    def _facts(offer: Offer) -> dict[str, Any]:
        return {name: getattr(offer.packet, name) for name in ("source", "title", "sha256", "max_attempts")}

    def _body(self, offer: Offer, human: bool) -> dict[str, Any]:
        self.stored = True
        pin = offer.admission.pin if offer.admission else None
        return {
            "key": offer.packet.key,
            "unit": self.intake.unit,
            "snapshot": self.snapshot,
            "pin": json.dumps(pin.record if pin else None),
            "admitted": self.intake.commit,
            "steps": steps_digest(offer.packet),
            "promises": offer.promises,
            "human": human,
        }


def _link(connection: sa.Connection, waits: Mapping[int, Offer]) -> None:
    """Write what each packet waits for, and count again what is unmet."""
    queued: set[str] = set()
    for batch in batches({key for offer in waits.values() for key in offer.follows}):
        query = sa.select(packets.c.id).where(packets.c.id.in_(batch), packets.c.state != State.CANCELLED)
        queued.update(connection.scalars(query))
    links = [
        {"packet": serial, "needed": key}
        for serial, offer in waits.items()
        for key in {*offer.needs, *queued.intersection(offer.follows)}
    ]
    if waits:
        connection.execute(needs.delete().where(needs.c.packet == _OF_PACKET), [{"of": serial} for serial in waits])
    if links:
        connection.execute(needs.insert(), links)
    other = packets.alias()
    is_met = sa.exists().where(other.c.id == needs.c.needed, other.c.state == State.DONE).correlate(needs)
    unmet = sa.select(sa.func.count()).where(needs.c.packet == packets.c.serial, ~is_met).correlate(packets)
    count = unmet.scalar_subquery()
    connection.execute(packets.update().where(packets.c.unmet != count).values(unmet=count))
