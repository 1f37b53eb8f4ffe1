"""Keeping a lease alive while its holder works."""

import threading
from contextlib import suppress
from typing import Self

from predispatch.queue import leases
from predispatch.queue.database import Database, DatabaseError


class Heartbeat:
    """`lost` is set once the queue says that the lease is no longer held."""

    def __init__(self, database: Database, token: str, seconds: float) -> None:
        self.lost = threading.Event()
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._beat, args=(database, token, seconds), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._thread.join()

    def _beat(self, database: Database, token: str, seconds: float) -> None:
        while not self.lost.is_set() and not self._ended.wait(min(seconds / 4, 5)):
            # The work is paid for, so it goes on through an outage, and keeps its lease if nobody has taken it.
            with suppress(DatabaseError):
                if leases.renew(database, token, even_if_lapsed=True) is None:
                    self.lost.set()
