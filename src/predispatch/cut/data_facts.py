"""Measured facts about the files, folders and SQL tables that a part mentions."""

import posixpath
from collections.abc import Iterator
from typing import Any

from predispatch.core.errors import OutOfReach
from predispatch.core.secrets import is_secret_file
from predispatch.core.text import counted
from predispatch.cut.draft import Fact, Table, code
from predispatch.ground.data.delimited import SEPARATORS
from predispatch.ground.data.formats import Format, format_of
from predispatch.ground.data.profile import profile_data
from predispatch.ground.data.schema import schemas
from predispatch.ground.overview import sql_facts
from predispatch.ground.view import Ground

Measures = dict[str, Any]

_LISTED = 30


def path_facts(ground: Ground, path: str) -> Iterator[Fact]:
    if ground.is_folder(path):
        names = ground.children(path)
        if len(names) <= _LISTED:
            yield Fact(f"{code(path + '/')} holds {_listed(names)}.")
    elif format_of(path) not in (None, Format.YAML, Format.TOML) and not is_secret_file(path):
        try:
            yield from _data(ground.memo(("profile", path), lambda: profile_data(ground, path)))
        except OutOfReach as reason:
            yield Fact(f"{code(path)} could not be measured: {reason}.")


def _listed(items: list[Any]) -> str:
    shown = [code(each) for each in items[:_LISTED]] + [f"{len(items) - _LISTED} more"] * (len(items) > _LISTED)
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def _data(file: Measures) -> Iterator[Fact]:
    path = file["path"]
    if "top" in file:
        own = [each for each in file["keys"] if each["path"] != "[]"]
        keys = ", ".join(f"{code(each['path'])} ({each['type']})" for each in own[:_LISTED])
        top = "one record a line" if file["format"] == Format.JSON_LINES else f"a top-level {file['top']}"
        text = f"{code(path + ':1')} is {file['format']} with {top}. The paths into it are {keys or 'none'}"
        yield Fact(text + (", and more." if len(own) > _LISTED else "."), ({"kind": "path", "subject": path},))
    for table in file["tables"][:8]:
        where = f"{code(table['name'])} in {code(path)}" if table["name"] else code(path)
        if "top" in file:
            yield Fact(f"{where} has {counted(table['rows'], 'record')}.")
        else:
            yield Fact("".join((*_layout(file, table, where), *_columns(table))), _claims(path, table))


def _layout(file: Measures, table: Measures, where: str) -> Iterator[str]:
    names = [each["name"] for each in table["columns"]]
    yield f"{where} has {counted(table['rows'], 'row')} and the columns {_listed(names)}"
    yield f" ({code(file['path'] + ':' + str(table['header_line']))})." if table["header_line"] else "."
    if file["format"] == Format.DELIMITED:
        separator = SEPARATORS.get(table["separator"])
        yield f" It is encoded in {file['encoding']}" + (f", and {separator}-separated." if separator else ".")
        yield " It has no header row." if table["header"] is False else ""
    if len(table["decimal_marks"]) == 1:
        yield f" Its numbers use a decimal {'comma' if table['decimal_marks'] == [','] else 'point'}."
    if table["key"]:
        gaps = table["missing_combinations"]
        yield f" It has one row per {_listed(table['key'])}"
        yield f", and {counted(gaps, 'combination')} of them with no row." if gaps else "."


def _columns(table: Measures) -> Iterator[str]:
    for column in table["columns"][:_LISTED]:
        text = f"\n  - {code(column['name'])}: {column['type']}"
        if column["values"] and column["type"] == "text":
            text += f", with the values {_listed(column['values'])}"
        elif column["example"]:
            text += f", such as {code(column['example'])}"
        gaps = (f"{count:,} {code(marker) if marker else 'empty'}" for marker, count in column["missing"].items())
        yield text + (f"; missing: {', '.join(gaps)}." if column["missing"] else ".")


def _claims(path: str, table: Measures) -> tuple[Table, ...]:
    columns = {"kind": "columns", "subject": path, "columns": [each["name"] for each in table["columns"]]}
    return ({**columns, "table": table["name"] or None},) if table["header"] is not False else ()


def table_facts(ground: Ground, name: str, near: str) -> Iterator[Fact]:
    """A SQL table as its migrations add up. Of several of one name, the one nearest to a path."""
    found = sql_facts(each[name.lower()] for each in schemas(ground).values() if name.lower() in each)
    for table in sorted(found, key=lambda each: -len(posixpath.commonprefix([each["path"], near])))[:1]:
        columns = ", ".join(
            f"{code(each['name'])} ({each['type']}{'' if each['nullable'] else ', NOT NULL'})"
            for each in table["columns"]
        )
        key = f" Its primary key is {_listed(table['key'])}." if table["key"] else ""
        place = code(f"{table['path']}:{table['line']}")
        yield Fact(f"After all migrations, the table {code(table['name'])} ({place}) has the columns {columns}.{key}")
