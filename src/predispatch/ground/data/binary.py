"""SQLite, and with their extras Parquet and spreadsheets. Each is read from a scratch copy, never in place."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from predispatch.core.errors import OutOfReach
from predispatch.ground.data.formats import Format, data_extension
from predispatch.ground.data.header import SAMPLE_ROWS, body_rows, find_header
from predispatch.ground.data.stream import chunks
from predispatch.ground.data.table import Row, Table, cell_of
from predispatch.ground.trail import note_gap
from predispatch.ground.view import Ground

# A sheet is unpacked whole.
WORKBOOK_BYTES = 16 * 2**20

# Runs a query, and streams its rows.
Query = Callable[[str], Iterator[tuple[Any, ...]]]


def read_sqlite(ground: Ground, path: str) -> list[Table]:
    query = partial(_sqlite, ground, path)
    listing = (
        "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"
        " AND m.name NOT LIKE 'sqlite_%' AND m.sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY m.name, c.cid"
    )
    tables: dict[str, list[str]] = {}
    for table, column in query(listing):
        tables.setdefault(table, []).append(column)
    return [
        Table(ground, path, Format.SQLITE, tuple(columns), partial(_rows, query, _select(table, columns)), table)
        for table, columns in tables.items()
    ]


def read_parquet(ground: Ground, path: str) -> list[Table]:
    query = partial(_parquet, ground, path)
    columns = tuple(row[0] for row in query("DESCRIBE SELECT * FROM read_parquet(?)"))
    rows = partial(_rows, query, "SELECT COLUMNS(*)::VARCHAR FROM read_parquet(?)")
    return [Table(ground, path, Format.PARQUET, columns, rows)]


def read_workbook(ground: Ground, path: str) -> list[Table]:
    calamine = _extra("python_calamine", "xlsx", path)
    if ground.size(path) > WORKBOOK_BYTES:
        raise OutOfReach(f"`{path}` is too large: a spreadsheet is read up to {WORKBOOK_BYTES // 2**20} MiB")
    with _copy(ground, path, calamine.CalamineError) as file, calamine.CalamineWorkbook.from_path(str(file)) as book:
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    return [_sheet(ground, path, name, values) for name, values in sheets.items() if values]


def _sheet(ground: Ground, path: str, name: str, values: list[list[object]]) -> Table:
    # A spreadsheet keeps every number as a float.
    cells = ([cell_of(int(v) if isinstance(v, float) and v.is_integer() else v) for v in row] for row in values)
    rows = [(line, row) for line, row in enumerate(cells, 1) if any(row)]
    header = find_header(rows[:SAMPLE_ROWS])
    body = partial(body_rows, rows, header)
    return Table(ground, path, Format.WORKBOOK, header.columns, body, name, header.line, header.present)


def _select(table: str, columns: list[str]) -> str:
    *names, source = ('"' + name.replace('"', '""') + '"' for name in (*columns, table))
    return f"SELECT {', '.join(names)} FROM {source}"


def _rows(query: Query, text: str) -> Iterator[Row]:
    return ((place, list(map(cell_of, row))) for place, row in enumerate(query(text), 1))


def _sqlite(ground: Ground, path: str, text: str) -> Iterator[tuple[Any, ...]]:
    import sqlite3

    with (
        _copy(ground, path, sqlite3.Error) as file,
        closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database,
    ):
        database.text_factory = lambda data: data.decode(errors="replace")
        database.execute("PRAGMA trusted_schema = OFF")
        yield from database.execute(text)


def _parquet(ground: Ground, path: str, text: str) -> Iterator[tuple[Any, ...]]:
    duckdb = _extra("duckdb", "parquet", path)
    config = {"autoinstall_known_extensions": False, "autoload_known_extensions": False, "threads": 1}
    with _copy(ground, path, duckdb.Error) as file, duckdb.connect(config=config) as database:
        database.execute(text, [str(file)])
        while batch := database.fetchmany(2000):
            yield from batch


def _extra(module: str, extra: str, path: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        note_gap()
        raise OutOfReach(f"reading `{path}` needs an extra: pip install 'predispatch[{extra}]'") from None


@contextmanager
def _copy(ground: Ground, path: str, failure: type[Exception]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="predispatch-") as folder:
        file = Path(folder, f"data.{data_extension(path)}")
        with file.open("wb") as copy:
            copy.writelines(chunks(ground, path))
        try:
            yield file
        except failure as error:
            cause = str(error).partition("\n")[0].replace(str(file), path)
            raise OutOfReach(f"`{path}` cannot be read: {cause}") from None
