"""The facts about a data file or a SQL schema, as text."""

from collections.abc import Iterable, Iterator
from typing import Any

from predispatch.core.text import clip, counted
from predispatch.ground.data.delimited import SEPARATORS
from predispatch.report.styled import Line

Facts = dict[str, Any]


def fact(label: str, text: str) -> Line:
    return (f"  {label:<15}", "dim"), text


def aligned(rows: list[list[str]]) -> Iterator[Line]:
    widths = [min(max(map(len, column)), 50) for column in zip(*rows, strict=True)]
    for row in rows:
        yield ("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip(),)


def data_lines(facts: Facts) -> Iterator[Line]:
    yield (facts["path"], "bold"), f"  {facts['format']}, {counted(facts['bytes'], 'byte')}"
    if "encoding" in facts:
        yield fact("encoding", facts["encoding"])
    if "top" in facts:
        yield fact("top level", facts["top"])
        yield ()
        yield from aligned([[each["path"], each["type"], f"{each['count']:,}"] for each in facts["keys"]])
        if facts["more_keys"]:
            yield (f"  and {facts['more_keys']:,} more",)
    for table in facts["tables"]:
        if table["name"] or "top" in facts:
            yield ()
            yield ((table["name"] or "records", "bold"),)
        yield from _table(table, facts["format"] == "delimited text")


def _table(table: Facts, delimited: bool) -> Iterator[Line]:
    if delimited:
        yield fact("separator", SEPARATORS.get(table["separator"], table["separator"] or "none: one column"))
        unsure = ", presumably: all its cells are text" * (table["header"] is None)
        yield fact("header", f"line {table['header_line']}{unsure}" if table["header_line"] else "none")
    yield fact("rows", f"{table['rows']:,}")
    if table["decimal_marks"]:
        yield fact("decimal mark", " and ".join("comma" if each == "," else "point" for each in table["decimal_marks"]))
    if table["ambiguous_numbers"]:
        yield fact("decimal mark", f"unclear: {table['ambiguous_numbers']:,} values like 1.234 may be thousands")
    if table["key"]:
        gaps = table["missing_combinations"]
        note = "" if gaps is None else f" ({counted(gaps, 'combination')} with no row)" if gaps else " (a full grid)"
        yield fact("one row per", ", ".join(table["key"]) + note)
    yield ()
    yield from aligned([["column", "type", "distinct", "missing", "values"], *map(_column, table["columns"])])


def _column(column: Facts) -> list[str]:
    missing = ", ".join(f"{count:,} {marker or 'empty'}" for marker, count in column["missing"].items())
    values = ", ".join(column["values"]) if column["values"] else f"{column['example']}, …" if column["example"] else ""
    distinct = "many" if column["distinct"] is None else f"{column['distinct']:,}"
    return [column["name"], column["type"], distinct, missing, clip(values, 120)]


def sql_lines(tables: Iterable[Facts]) -> Iterator[Line]:
    for table in tables:
        yield ()
        key = f", primary key {', '.join(table['key'])}" if table["key"] else ""
        yield (table["name"], "bold"), f"  table, {table['path']}:{table['line']}{key}"
        yield from aligned(
            [
                [each["name"], each["type"], "" if each["nullable"] else "NOT NULL", f"{each['path']}:{each['line']}"]
                for each in table["columns"]
            ]
        )
        if table["not_understood"]:
            yield (f"  There may be more: the statement at {table['not_understood']} was not understood.",)
