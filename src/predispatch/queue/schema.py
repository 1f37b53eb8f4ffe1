"""The tables. Times are seconds since 1970 by the database's clock, since the workers' clocks may differ."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.functions import FunctionElement

VERSION = 1

_NOW = {
    "sqlite": "((julianday('now') - 2440587.5) * 86400.0)",
    "postgresql": "date_part('epoch', clock_timestamp())",
}


class _Now(FunctionElement[float]):
    type = sa.Double()
    inherit_cache = True


@compiles(_Now)
def _compile_now(element: _Now, compiler: Any, **_: Any) -> str:
    return _NOW[compiler.dialect.name]


NOW = _Now()


class Words(sa.TypeDecorator[str]):
    """Text from anywhere. PostgreSQL refuses a NUL, and both databases refuse half a surrogate pair."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.replace("\0", "\ufffd").encode(errors="replace").decode()


def _serial() -> sa.Column[int]:
    return sa.Column("serial", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True)


def _count(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, server_default="0")


def _words(name: str) -> sa.Column[str]:
    return sa.Column(name, Words, nullable=False, server_default="")


# Spelled out, because a database uses a partial index only for a query that repeats its condition without parameters.
CLAIMABLE = sa.text("(state = 'waiting' OR state = 'running') AND unmet = 0 AND checked IS NULL")
SET_ASIDE = sa.text("checked IS NOT NULL")
_LEASED = sa.text("lease IS NOT NULL")

metadata = sa.MetaData()

# One row.
header = sa.Table(
    "predispatch_queue",
    metadata,
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("paused", Words),  # the reason
    sa.Column("until", sa.Double),
    sa.Column("landing", Words),  # the lease whose turn it is to land
)

packets = sa.Table(
    "predispatch_packets",
    metadata,
    _serial(),
    sa.Column("id", Words, nullable=False, unique=True),
    _words("source"),
    _words("title"),
    _words("sha256"),
    _words("state"),
    # The last thing that was done to it. Setting `action` writes these three to the history.
    _words("action"),
    _words("actor"),
    _words("reason"),
    _count("unmet"),  # prerequisites that are not done
    # When a back-off ends, or a lease lapses.
    sa.Column("due", sa.Double, nullable=False, server_default="0"),
    sa.Column("lease", Words),
    sa.Column("term", sa.Double),  # the lease's length
    # What it was last checked against, if that set it aside. It is checked again when this differs.
    sa.Column("checked", Words),
    sa.Column("rulings", Words),
    # A new text, or a retry, starts a new round, in which the counts begin again.
    _count("round"),
    _count("attempts"),
    _count("lapses"),
    _count("conflicts"),
    _count("max_attempts"),
    sa.Column("cost", sa.Double, nullable=False, server_default="0"),
    sa.Column("result", Words),  # the commit that holds its finished work
    sa.Index("predispatch_claimable", "serial", sqlite_where=CLAIMABLE, postgresql_where=CLAIMABLE),
    sa.Index("predispatch_set_aside", "serial", sqlite_where=SET_ASIDE, postgresql_where=SET_ASIDE),
    sa.Index("predispatch_leased", "lease", sqlite_where=_LEASED, postgresql_where=_LEASED),
)

# What the gate needs to rule again on another machine. It is kept apart so that the rows that change stay small.
bodies = sa.Table(
    "predispatch_bodies",
    metadata,
    sa.Column("packet", sa.ForeignKey(packets.c.serial), primary_key=True, autoincrement=False),
    _words("key"),  # in its snapshot; the id may have been renumbered since
    _words("unit"),
    _words("snapshot"),  # the digest of a blob that maps paths to blobs
    _words("pin"),
    _words("admitted"),  # the commit
    _words("steps"),  # a digest of its own text without its number
    _words("promises"),
    sa.Column("human", sa.Boolean, nullable=False),  # whether it still needs approval
)

blobs = sa.Table(
    "predispatch_blobs",
    metadata,
    sa.Column("digest", Words, primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

# A prerequisite is named by its id, because it may not be in the queue yet.
needs = sa.Table(
    "predispatch_needs",
    metadata,
    sa.Column("packet", sa.ForeignKey(packets.c.serial), primary_key=True),
    sa.Column("needed", Words, primary_key=True, index=True),
)

failures = sa.Table(
    "predispatch_failures",
    metadata,
    _serial(),
    sa.Column("packet", sa.ForeignKey(packets.c.serial), nullable=False, index=True),
    _count("round"),
    sa.Column("at", sa.Double, nullable=False),
    _words("kind"),
    _words("fingerprint"),
    _words("excerpt"),
    _words("output"),
)

events = sa.Table(
    "predispatch_events",
    metadata,
    _serial(),
    sa.Column("at", sa.Double, nullable=False),
    _words("actor"),
    _words("action"),
    sa.Column("packet", Words),
    _words("reason"),
)

# With these a claim and a finish are one statement each, and no change of state can miss the history.
# Each is a name, the occasion, a condition and a statement.
_TRIGGERS = (
    *(
        (
            f"predispatch_log_{name}",
            f"AFTER {occasion} ON predispatch_packets",
            "NEW.action <> ''",
            "INSERT INTO predispatch_events (at, actor, action, packet, reason) "
            "VALUES ({now}, NEW.actor, NEW.action, NEW.id, NEW.reason)",
        )
        for name, occasion in (("insert", "INSERT"), ("update", "UPDATE OF action"))
    ),
    (
        "predispatch_free_dependants",
        "AFTER UPDATE OF state ON predispatch_packets",
        "NEW.state = 'done' AND OLD.state <> 'done'",
        "UPDATE predispatch_packets SET unmet = unmet - 1 "
        "WHERE serial IN (SELECT packet FROM predispatch_needs WHERE needed = NEW.id)",
    ),
    ("predispatch_no_update", "BEFORE UPDATE ON predispatch_events", "TRUE", "{refuse}"),
    ("predispatch_no_delete", "BEFORE DELETE ON predispatch_events", "TRUE", "{refuse}"),
)
_REFUSE = {
    "sqlite": "SELECT RAISE(ABORT, 'the history is append-only')",
    "postgresql": "RAISE EXCEPTION 'the history is append-only'",
}


def create(connection: sa.Connection) -> None:
    metadata.create_all(connection)
    dialect = connection.dialect.name
    for name, occasion, condition, template in _TRIGGERS:
        block = f"BEGIN {template.format(now=_NOW[dialect], refuse=_REFUSE[dialect])};"
        trigger = f"CREATE TRIGGER {name} {occasion} FOR EACH ROW WHEN ({condition})"
        if dialect == "sqlite":
            connection.exec_driver_sql(f"{trigger} {block} END")
        else:
            function = f"FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ {block} RETURN NULL; END $$"
            connection.exec_driver_sql(f"CREATE OR REPLACE {function}")
            connection.exec_driver_sql(f"{trigger} EXECUTE FUNCTION {name}()")
    connection.execute(header.insert().values(version=VERSION))
