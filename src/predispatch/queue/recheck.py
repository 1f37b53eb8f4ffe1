"""The gate again, on the commit that a worker will get. It runs outside any transaction."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

import sqlalchemy as sa

from predispatch.assess.assessor import Assessor, Options
from predispatch.assess.gate import check_pin
from predispatch.assess.pin import parse_pin, pin_path
from predispatch.assess.shelf import Shelf
from predispatch.assess.signature import KEY_VARIABLE
from predispatch.assess.targets import Chosen
from predispatch.claims.reading import Reading
from predispatch.core.errors import InputError
from predispatch.core.records import frozen
from predispatch.core.ruling import Ruling
from predispatch.core.text import sha256
from predispatch.core.version import __version__
from predispatch.ground.git import Repository
from predispatch.packet.model import Packet
from predispatch.queue.arrival import find_trailer, has_arrived
from predispatch.queue.database import Database, Row
from predispatch.queue.matching import KNOWN
from predispatch.queue.records import State
from predispatch.queue.schema import bodies, needs, packets
from predispatch.queue.snapshot import load_snapshot

_SERIAL = sa.bindparam("of", type_=sa.BigInteger)
_BODY = sa.select(bodies, packets.c.source, packets.c.sha256).join(packets).where(bodies.c.packet == _SERIAL)
_PREREQUISITES = KNOWN.join(needs, needs.c.needed == packets.c.id).where(needs.c.packet == _SERIAL)
_DONE = sa.select(packets.c.id).where(packets.c.state == State.DONE)


@frozen
class Landed:
    """Its work is in the commit already: a worker died between landing it and saying so."""

    commit: str


@frozen
class Withheld:
    state: State  # stale, or waiting for a prerequisite's work
    reason: str
    rulings: tuple[Ruling, ...] = ()


class Rechecker:
    def __init__(self, database: Database, repository: Repository, options: Options, settings_text: str) -> None:
        self.database = database
        self.repository = repository
        self.options = options
        signing = bool(os.environ.get(KEY_VARIABLE))
        self._policy = sha256(repr((replace(options, at=None), settings_text, signing, __version__)))[:12]
        self._shelf = lru_cache(16)(lambda digest, unit: Shelf(load_snapshot(database, digest), unit))
        # Shelves and readings fill their caches as they go.
        self._lock = threading.Lock()
        self.cost_usd = 0.0  # of the model, if the gate has one

    @contextmanager
    def assessor(self, commit: str, unit: str) -> Iterator[Assessor]:
        """A fresh one. `max_dollars` holds for all of them together."""
        cap = self.options.max_dollars
        options = replace(self.options, at=commit, unit=unit, max_dollars=cap and max(0, cap - self.cost_usd))
        with self._lock, Assessor(self.repository, options) as assessor:
            try:
                yield assessor
            finally:
                if "reader" in vars(assessor):
                    self.cost_usd += assessor.reader.hire.budget.spent.dollars

    def stamp(self, commit: str) -> str:
        """All that the answer depends on, so that a packet that was set aside is checked again only for a reason."""
        return f"{commit} {self._policy}"

    def check(self, serial: int, commit: str) -> Reading | Landed | Withheld:
        body = self.database.rows(_BODY, of=serial)[0]
        if landed := find_trailer(self.repository, body.sha256, commit, body.admitted):
            return Landed(landed)
        for each in self.database.rows(_PREREQUISITES, of=serial):
            if not has_arrived(self.repository, each, commit):
                reason = f"Waits for the work of {each.id} ({each.result[:10]}), which {commit[:10]} does not have."
                return Withheld(State.WAITING, reason)
        # Bad settings are raised from here, as they are no fault of the packet's.
        with self.assessor(commit, body.unit) as assessor:
            try:
                return self._rule(assessor, body)
            except (InputError, json.JSONDecodeError) as error:
                return Withheld(State.STALE, f"Its stored text or pin cannot be read: {error}. Add it again.")

    def _rule(self, assessor: Assessor, body: Row) -> Reading | Withheld:
        shelf = self._shelf(body.snapshot, body.unit)
        packet = next((each for each in shelf.plan(body.source).packets if each.key == body.key), None)
        if packet is None:
            raise InputError(f"it holds no {body.key}", body.source)
        done = {row.id for row in self.database.rows(_DONE)}

        def is_finished(other: Packet) -> bool:
            """The worker gets the real tree, so nothing is laid over it: no prerequisite, and no earlier plan."""
            elsewhere = not other.native and other.source != packet.source
            return other is not packet and (elsewhere or other.done or other.key in done or other in earlier)

        assessor.is_finished = is_finished
        series = assessor.pipeline(shelf).series
        earlier = set(series.prerequisites(packet))
        pin = parse_pin(json.loads(body.pin), pin_path(packet.key))
        refusal = check_pin(assessor, Chosen(shelf, packet), pin)
        if refusal is None:
            return series.reading(packet)
        first = "".join(f" Line {each.line}: {each.reason}" for each in refusal.rulings[:1])
        return Withheld(State.STALE, refusal.reason + first, refusal.rulings)
