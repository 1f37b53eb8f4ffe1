"""Tables and columns, as a set of SQL migrations adds up."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.ground.data.migrations import Statement, migration_sets, statements
from predispatch.ground.view import Ground

_TABLE_DDL = lazy(r"(?:create|alter|drop)\s+(?:\w+\s+){0,2}?table\b", re.I)
_NAMED = lazy(r"\btable\s+(?:if\s+(?:not\s+)?exists\s+)?(?:only\s+)?(?:[^\s.(]+\.)?[\"`\[]?(\w+)", re.I)
_HARMLESS = lazy(r"\b(?:row\s+level\s+security|owner\s+to|replica\s+identity|(?:en|dis)able\s+trigger)\b", re.I)

_TYPE = lazy(
    r"\s++(?:(?:set\s+data\s+)?type\s+)?([\w.\"]++(?:\s+(?:precision|varying))?(?:\s*\([^()]*\))?"
    r"(?:\s+with(?:out)?\s+time\s+zone)?(?:\[\])?)",
    re.I,
)


@frozen
class SqlColumn:
    name: str
    type: str
    nullable: bool
    path: str  # where it last changed
    line: int


@dataclass
class SqlTable:
    name: str
    path: str
    line: int
    columns: dict[str, SqlColumn] = field(default_factory=dict)  # by name in lower case
    key: tuple[str, ...] = ()
    # A statement that may have changed it and was not understood. What is not listed is then unknown, not absent.
    doubt: Statement | None = None


Schema = dict[str, SqlTable]  # by name in lower case


def schemas(ground: Ground) -> dict[str, Schema]:
    """Each set of migrations, added up, by its folder."""
    return ground.memo("schemas", lambda: {at: add_up(ground, paths) for at, paths in migration_sets(ground).items()})


def add_up(ground: Ground, paths: Sequence[str]) -> Schema:
    schema: Schema = {}
    for statement in (each for path in paths for each in statements(ground, path)):
        if _TABLE_DDL.match(statement.text):
            understood = _apply(schema, statement) or bool(_HARMLESS.search(statement.text))
        else:  # a procedure or a DO block may alter tables too
            understood = not _TABLE_DDL.search(statement.text)
        for name in () if understood else _NAMED.findall(statement.text):
            schema.setdefault(name.lower(), SqlTable(name, statement.path, statement.line)).doubt = statement
    return schema


def _parse(text: str) -> Any:
    import sqlglot

    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    for dialect in ("mysql", "sqlite") if "`" in text else ("postgres", "sqlite", "mysql", "tsql"):
        try:
            tree = sqlglot.parse_one(text, read=dialect)
        except (sqlglot.errors.SqlglotError, RecursionError):
            continue
        if tree.key != "command" and not tree.find(sqlglot.exp.Command):
            return tree
    return None


def _apply(schema: Schema, statement: Statement) -> bool:
    from sqlglot import exp

    tree = _parse(statement.text)
    named = tree and tree.find(exp.Table)
    if not named:
        return False
    name = named.name.lower()
    if tree.key == "drop":
        for each in tree.find_all(exp.Table):
            schema.pop(each.name.lower(), None)
        return True
    if tree.key == "create":
        if name in schema and tree.args.get("exists"):
            return True
        table = schema[name] = SqlTable(named.name, statement.path, statement.line)
        borrows = tree.expression or tree.find(exp.LikeProperty, exp.InheritsProperty, exp.PartitionedOfProperty)
        parts = tree.this.expressions if tree.this.key == "schema" else []
        understood = [_change(table, part, statement) for part in parts]
        return bool(parts) and all(understood) and not borrows
    if name not in schema:
        return False
    table = schema[name]
    for action in tree.args.get("actions") or ():
        if action.key == "alterrename":
            table.name = action.this.name
            schema[table.name.lower()] = schema.pop(name)
        elif not _change(table, action, statement):
            return False
    return True


def _change(table: SqlTable, part: Any, statement: Statement) -> bool:
    """Apply one part of a CREATE or one action of an ALTER. False if it is not understood."""
    from sqlglot import exp

    columns = table.columns
    if part.key in ("columndef", "identifier"):
        _define(table, part, statement)
    elif part.key == "modifycolumn":
        columns.pop((part.args.get("rename_from") or part.this).name.lower(), None)
        _define(table, part.this, statement)
    elif part.key == "drop":
        for each in part.find_all(exp.Column, exp.Table) if part.args.get("kind") == "COLUMN" else ():
            columns.pop(each.name.lower(), None)
    elif part.key in ("renamecolumn", "altercolumn"):
        return _alter(table, part, statement)
    elif key := part.find(exp.PrimaryKey):
        table.key = tuple(each.find(exp.Identifier).name for each in key.expressions)
        columns.update({at: replace(columns[at], nullable=False) for at in map(str.lower, table.key) if at in columns})
    else:
        return bool(re.search("constraint|key|index|check|alterset", part.key))
    return True


def _define(table: SqlTable, part: Any, statement: Statement) -> None:
    if part.args.get("exists") and part.name.lower() in table.columns:
        return
    kinds = {
        each.args["kind"].key: each.args["kind"] for each in part.args.get("constraints") or () if each.args.get("kind")
    }
    required = "notnullcolumnconstraint" in kinds and not kinds["notnullcolumnconstraint"].args.get("allow_null")
    if "primarykeycolumnconstraint" in kinds:
        table.key, required = (part.name,), True
    written = _type(part, statement) if part.args.get("kind") else ""
    column = SqlColumn(
        part.name, written, not (required or "SERIAL" in written), statement.path, statement.line_of(part.name)
    )
    table.columns[part.name.lower()] = column


def _alter(table: SqlTable, action: Any, statement: Statement) -> bool:
    old = table.columns.get(action.this.name.lower())
    if old is None:
        return False
    new = replace(old, path=statement.path, line=statement.line_of(old.name))
    if action.key == "renamecolumn":
        new = replace(new, name=action.args["to"].name)
        table.key = tuple(new.name if each == old.name else each for each in table.key)
    if action.args.get("dtype"):
        new = replace(new, type=_type(action, statement))
    if action.args.get("allow_null") is not None:
        new = replace(new, nullable=action.args["allow_null"])
    table.columns = {each.name.lower(): each for each in (new if it is old else it for it in table.columns.values())}
    return True


def _type(part: Any, statement: Statement) -> str:
    """As it is written after the column's name. The parser's own spelling is another dialect's."""
    name = part.this if part.this.key == "identifier" else part.this.this
    written = _TYPE.match(statement.text, name.meta.get("end", len(statement.text)) + 1)
    return " ".join(written[1].upper().replace('"', "").split()) if written else ""
