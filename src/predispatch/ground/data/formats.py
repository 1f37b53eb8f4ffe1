"""What kind of data a file's name promises."""

from enum import StrEnum

from predispatch.core.errors import OutOfReach


class Format(StrEnum):
    DELIMITED = "delimited text"
    JSON = "JSON"
    JSON_LINES = "JSON Lines"
    YAML = "YAML"
    TOML = "TOML"
    SQLITE = "SQLite"
    PARQUET = "Parquet"
    WORKBOOK = "spreadsheet"


class Ambiguous(OutOfReach):
    """The file can be opened, but has no one clear reading. The message names the cause."""


DOCUMENTS = (Format.JSON, Format.JSON_LINES, Format.YAML, Format.TOML)
BINARY = (Format.SQLITE, Format.PARQUET, Format.WORKBOOK)

_EXTENSIONS = {
    Format.DELIMITED: "csv tsv psv tab",
    Format.JSON: "json geojson jsonc",
    Format.JSON_LINES: "jsonl ndjson",
    Format.YAML: "yaml yml",
    Format.TOML: "toml",
    Format.SQLITE: "sqlite sqlite3 db",
    Format.PARQUET: "parquet",
    Format.WORKBOOK: "xlsx xlsm xls ods",
}
_FORMATS = {extension: kind for kind, extensions in _EXTENSIONS.items() for extension in extensions.split()}


def data_extension(path: str) -> str:
    """In lower case, and without a final `.gz`."""
    stem, _, extension = path.lower().removesuffix(".gz").rpartition("/")[2].rpartition(".")
    return extension if stem else ""


def format_of(path: str) -> Format | None:
    return _FORMATS.get(data_extension(path))
