"""The tables in a data file of any format."""

from collections.abc import Callable

from predispatch.ground.data.binary import read_parquet, read_sqlite, read_workbook
from predispatch.ground.data.delimited import read_delimited
from predispatch.ground.data.document import record_tables
from predispatch.ground.data.formats import DOCUMENTS, Format, format_of
from predispatch.ground.data.table import Table
from predispatch.ground.view import Ground

_READERS: dict[Format, Callable[[Ground, str], list[Table]]] = {
    Format.DELIMITED: lambda ground, path: [read_delimited(ground, path)],
    Format.SQLITE: read_sqlite,
    Format.PARQUET: read_parquet,
    Format.WORKBOOK: read_workbook,
    **dict.fromkeys(DOCUMENTS, record_tables),
}


def tables_of(ground: Ground, path: str) -> list[Table]:
    """A file whose name says nothing, such as `.txt` or `.dat`, is read as delimited text. May raise OutOfReach."""
    return ground.memo(("tables", path), lambda: _READERS[format_of(path) or Format.DELIMITED](ground, path))
