"""A SQL table has the columns, types and nullability that the packet says, as the migrations add up."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.data.kinds import SqlClaim
from predispatch.claims.data.names import spaced
from predispatch.claims.data.sql import TYPE_FAMILIES, find_sql
from predispatch.core.claim import Intent
from predispatch.core.errors import OutOfReach
from predispatch.core.near import did_you_mean
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, Status, held, unverifiable, violated
from predispatch.ground.data.schema import SqlColumn, SqlTable, schemas
from predispatch.ground.data.table import measured
from predispatch.ground.evidence import cite
from predispatch.rules.case import Case, Rule
from predispatch.rules.data.judge import best
from predispatch.rules.data.wording import line_of, listed

# Types that SQLite and MySQL keep in a column of another.
_STORED_AS = {
    "boolean": ("integer",),
    "time": ("text", "integer"),
    "date": ("text", "time"),
    "json": ("text",),
    "uuid": ("text",),
}
_MIGRATES = lazy(r"\.sql$|migrat|schema|alembic", re.I)


def check(case: Case) -> Iterator[Ruling]:
    for claim in (*case.declared(SqlClaim), *dict.fromkeys(case.found(find_sql))):
        try:
            every = schemas(case.tree)
        except OutOfReach as reason:
            yield unverifiable(claim, f"{reason}.")
            continue
        tables = [each[claim.subject.lower()] for each in every.values() if claim.subject.lower() in each]
        known = sorted({table.name for each in every.values() for table in each.values()})
        ruling = best(_judge(case, claim, table) for table in tables) or _no_table(claim, known)
        if ruling.status is Status.VIOLATED and (doubt := _doubt(case, claim, ruling.subject)):
            ruling = unverifiable(claim, f"{ruling.reason} But {doubt}.")
        if ruling.status is Status.HELD or claim.intent is not Intent.MENTIONED:
            yield ruling


def _no_table(claim: SqlClaim, known: list[str]) -> Ruling:
    if not known:
        return unverifiable(claim, "There are no SQL migrations here to add up.")
    reason = f"The migrations make no table `{claim.subject}`.{did_you_mean(claim.subject, known)}"
    return violated(claim, reason, measured("", f"tables: {', '.join(known)}"), fix="Name a table that they make.")


def _judge(case: Case, claim: SqlClaim, table: SqlTable) -> Ruling:
    # Code calls a column `createdAt` where SQL has `created_at`.
    columns = {spaced(each.name).replace(" ", ""): each for each in table.columns.values()}
    found = {name: columns.get(spaced(name).replace(" ", "")) for name in claim.columns}
    made, names = cite(case.tree, table.path, table.line), [each.name for each in columns.values()]
    gone = [name for name, column in found.items() if column is None]
    wrong = [column for column in found.values() if column and not _as_stated(claim, column)]
    if (gone or wrong) and table.doubt:
        statement = cite(case.tree, table.doubt.path, table.doubt.line)
        return unverifiable(claim, f"A statement that may change `{table.name}` was not understood.", statement)
    if gone:
        reason = f"As the migrations add up, `{table.name}` has no column {listed(gone)}. It has {listed(names, 30)}."
        claim = replace(claim, subject=gone[0], line=line_of(case, claim, gone[0]))
        return violated(
            claim, reason, made, fix=f"Name a column that it has, or add a migration.{did_you_mean(gone[0], names)}"
        )
    column = next(iter(wrong or filter(None, found.values())), None)
    if column is None or (len(found) > 1 and not wrong):
        return held(claim, f"`{table.name}` has {listed(claim.columns or names)}.", made)
    null = "nullable" if column.nullable else "NOT NULL"
    truth = f"`{table.name}.{column.name}` is {column.type or 'untyped'}, and {null}."
    evidence = cite(case.tree, column.path, column.line)
    if wrong:
        return violated(
            replace(claim, subject=column.name), truth, evidence, fix="Say so, or add a migration that changes it."
        )
    return held(claim, truth, evidence)


def _family(written: str) -> str | None:
    name = re.sub(r"\s{0,9}\(.{0,500}?\)", "", written.lower())
    return next((family for family, pattern in TYPE_FAMILIES.items() if re.fullmatch(pattern, name)), None)


def _as_stated(claim: SqlClaim, column: SqlColumn) -> bool:
    stated, real = _family(claim.type), _family(column.type)
    typed = not stated or not real or stated == real or (not claim.declared and real in _STORED_AS.get(stated, ()))
    typed = typed or (not claim.declared and (stated, real) in (("text", "uuid"), ("number", "integer")))
    return typed and claim.nullable in (None, column.nullable)


def _doubt(case: Case, claim: SqlClaim, name: str) -> str | None:
    """Why the schema may not be what its SQL files add up to, by the time that this task needs it."""
    done = (change.path for reading in case.neighbours.finished() for change in reading.changes)
    planned = case.before.changed_paths() if claim.declared else case.after.changed_paths()
    if migration := next(filter(_MIGRATES.search, (*planned, *done)), None):
        return f"the plan changes `{migration}`"
    if claim.declared:
        return None
    word = re.escape(name)
    if re.search(
        rf"(?i)\b(?:add(?:s|ed|ing)?|creat\w+|renam\w+|alter|new)\b[^\n.]{{0,80}}\b{word}\b", case.reading.bearings.text
    ):
        return "the plan speaks of adding or changing it"
    in_code = re.compile(rf"(?i)(?:add[_ ]?column|create[_ ]?table|alter[_ ]table|rename)\b.*\b{word}\b")
    hits = (each for each in case.tree.search(name, word=True) if not each.path.endswith((".sql", ".md")))
    return next(
        (f"{each.path}:{each.line} changes the schema in code" for each in hits if in_code.search(each.excerpt)), None
    )


RULE = Rule("sql-table", "A SQL table is as the packet says, as the migrations add up.", check, (SqlClaim,))
