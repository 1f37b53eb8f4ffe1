"""A connection to SQLite or PostgreSQL, whose failures become clear errors."""

import getpass
import os
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from predispatch.core.errors import ServiceError
from predispatch.queue import schema
from predispatch.queue.address import shown, without_password

T = TypeVar("T")
Row = sa.Row[*tuple[Any, ...]]

_BUSY_SECONDS = 60
_DEADLOCK = "40P01"
_CREATION_LOCK = 0x70726564
_SESSION = {
    "sqlite": ("PRAGMA synchronous = FULL",),
    # A client that is suspended inside a transaction would hold up everyone else.
    "postgresql": ("SET idle_in_transaction_session_timeout = '30s'",),
}
# Without these, a server that vanishes is waited for until the kernel gives up.
_NETWORK = {"connect_timeout": 10, "keepalives_idle": 20, "keepalives_interval": 5, "tcp_user_timeout": 60_000}


class DatabaseError(ServiceError):
    """The database could not be reached, or could not write."""


class Database:
    """Safe to share between threads. Outside `transaction`, each statement commits by itself."""

    def __init__(self, url: sa.URL, actor: str | None = None) -> None:
        self.url = url
        self.actor = actor or _whoami()
        self.is_sqlite = url.drivername == "sqlite"
        self._engine = self._create_engine()
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    def rows(self, statement: sa.Executable, **values: object) -> Sequence[Row]:
        return self._run(lambda connection: connection.execute(statement, values).all())

    def row(self, statement: sa.Executable, **values: object) -> Row | None:
        return next(iter(self.rows(statement, **values)), None)

    def transaction(self, work: Callable[[sa.Connection], T]) -> T:
        """All or nothing, with no other writer in between. Keep `work` short: claims wait for it."""
        lock = None if self.is_sqlite else f"LOCK TABLE {schema.packets.name} IN EXCLUSIVE MODE"
        return self._run(partial(self._atomically, work, lock))

    def read(self, work: Callable[[sa.Connection], T]) -> T:
        """Several queries that see one moment."""
        begin = "BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        return self._run(partial(self._atomically, work, None, begin=begin))

    def log(self, action: str, packet: str | None, reason: str) -> None:
        self._run(lambda connection: connection.execute(self.event(action, packet, reason)))

    def event(self, action: str, packet: str | None, reason: str) -> sa.Insert:
        """For what changes no packet. The rest is logged by a trigger."""
        values = {"actor": self.actor, "action": action, "packet": packet, "reason": reason}
        return schema.events.insert().values(at=schema.NOW, **values)

    def _atomically(
        self, work: Callable[[sa.Connection], T], lock: str | None, connection: sa.Connection, begin: str = ""
    ) -> T:
        connection.exec_driver_sql(begin or ("BEGIN IMMEDIATE" if self.is_sqlite else "BEGIN"))
        try:
            if lock:
                connection.exec_driver_sql(lock)
            result = work(connection)
            connection.exec_driver_sql("COMMIT")
        except BaseException:
            connection.invalidate()  # closing it rolls back, whatever state it is in
            raise
        return result

    def _run(self, work: Callable[[sa.Connection], T]) -> T:
        with self._explaining():
            while True:
                try:
                    with self._engine.connect() as connection:
                        return work(connection)
                except sa.exc.DBAPIError as error:
                    # Two packets that finish at once may free the same dependants in opposite orders.
                    if getattr(error.orig, "sqlstate", None) != _DEADLOCK:
                        raise

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, OSError) as error:
            cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
            cause += " (is the disk full?)" if cause == "disk I/O error" else ""
            message = f"the queue's database, {shown(self.url)}, failed: {without_password(cause, self.url)}"
            raise DatabaseError(message) from None

    def _create_engine(self) -> sa.Engine:
        network = {key: value for key, value in _NETWORK.items() if key not in self.url.query}
        try:
            engine = sa.create_engine(
                self.url,
                connect_args={"timeout": _BUSY_SECONDS} if self.is_sqlite else network,
                isolation_level="AUTOCOMMIT",
                max_overflow=-1,
                pool_reset_on_return=None,
            )
        except ImportError:
            raise ServiceError("PostgreSQL needs its driver: pip install 'predispatch[postgres]'") from None

        @sa.event.listens_for(engine, "connect")
        def configure(connection: Any, _: object) -> None:
            for statement in _SESSION[engine.dialect.name]:
                connection.execute(statement)

        return engine

    def _prepare(self) -> None:
        if self.is_sqlite:
            with self._explaining():
                Path(str(self.url.database)).parent.mkdir(parents=True, exist_ok=True)
        version = self._run(_version)
        if version is None:
            if self.is_sqlite:
                self._use_write_ahead_log()
            lock = None if self.is_sqlite else f"SELECT pg_advisory_xact_lock({_CREATION_LOCK})"
            self._run(partial(self._atomically, _create_once, lock))
        elif version > schema.VERSION:
            raise ServiceError(
                f"the queue in {shown(self.url)} has schema version {version}, from a newer predispatch. "
                "It was left untouched. Upgrade to use it."
            )

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for this lock, and several first commands may want it at once.
        for tries_left in reversed(range(100)):
            try:
                self._run(lambda connection: connection.exec_driver_sql("PRAGMA journal_mode = WAL").all())
                return
            except DatabaseError as error:
                if "locked" not in str(error) or not tries_left:
                    raise
                time.sleep(0.05)


def _version(connection: sa.Connection) -> int | None:
    if not sa.inspect(connection).has_table(schema.header.name):
        return None
    version: int | None = connection.scalar(sa.select(schema.header.c.version))
    return version


def _create_once(connection: sa.Connection) -> None:
    if _version(connection) is None:
        schema.create(connection)


def _whoami() -> str:
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = "unknown"
    return f"{user}@{socket.gethostname()}:{os.getpid()}"
