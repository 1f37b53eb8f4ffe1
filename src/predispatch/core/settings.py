"""Settings from `predispatch.toml`, or `[tool.predispatch]` in `pyproject.toml`. None is required."""

from collections.abc import Callable, Mapping
from dataclasses import field, fields
from typing import Any, TypeVar

from predispatch.core.errors import InputError
from predispatch.core.near import did_you_mean
from predispatch.core.records import frozen
from predispatch.core.text import decode
from predispatch.core.validate import Location, key_line, parse_toml, validate

T = TypeVar("T")

SETTINGS_FILE = "predispatch.toml"
# Each of these tables is typed by the package that uses it, through `Settings.table`.
TABLES = ("gate", "model", "queue", "triage", "worker")


@frozen
class Settings:
    strict: bool = False
    # Ids of rules that are switched off.
    disable: tuple[str, ...] = ()
    # Files, folders or globs that hold plans, beyond the usual places.
    plans: tuple[str, ...] = ()
    # Untracked or ignored files that workers do get, as `.gitignore` patterns.
    inputs: tuple[str, ...] = ()
    # The programs that a worker may run. Empty allows all.
    allowed_programs: tuple[str, ...] = ()

    tables: Mapping[str, Any] = field(default_factory=dict, repr=False)
    source: str = SETTINGS_FILE
    text: str = field(default="", repr=False)

    def table(self, name: str, record: type[T]) -> T:
        """One table, as a dataclass whose fields all have defaults."""
        if name not in self.tables:
            return record()
        return _typed(record, self.tables[name], _keys(record), self.source, self.text, key_line(self.text, name) or 0)


def load_settings(read: Callable[[str], bytes | None]) -> Settings:
    """`read` gives the bytes of a file at the repository's root, or None."""
    data = read(SETTINGS_FILE)
    if data is not None:
        text = decode(data, SETTINGS_FILE)
        table = parse_toml(text, SETTINGS_FILE)
        return _settings(_tool_table(table) or table, SETTINGS_FILE, text)
    text = decode(read("pyproject.toml") or b"", "pyproject.toml")
    # A broken manifest that says nothing of us is not our error to raise.
    if "tool.predispatch" not in text:
        return Settings()
    return _settings(_tool_table(parse_toml(text, "pyproject.toml")), "pyproject.toml", text)


def _tool_table(document: dict[str, Any]) -> dict[str, Any]:
    tool = document.get("tool")
    table = tool.get("predispatch") if isinstance(tool, dict) else None
    return table if isinstance(table, dict) else {}


def _settings(table: dict[str, Any], source: str, text: str) -> Settings:
    known = (_keys(Settings) - {"tables", "source", "text"}) | set(TABLES)
    start = key_line(text, "predispatch") or 0
    tables = {name: table[name] for name in TABLES if name in table}
    return _typed(Settings, table, known, source, text, start, {"tables": tables, "source": source, "text": text})


def _keys(record: Any) -> set[str]:
    return {each.name for each in fields(record)}


def _typed(
    record: type[T], table: object, known: set[str], source: str, text: str, start: int, extra: Mapping[str, Any] = {}
) -> T:
    def line_of(location: Location) -> int | None:
        return key_line(text, location[0], start) if location else None

    if not isinstance(table, dict):
        raise InputError("this setting should be a table", source, start or None)
    for key in table:
        if key.replace("-", "_") not in known:
            raise InputError(f"unknown setting `{key}`.{did_you_mean(key, known)}", source, line_of((key,)))
    return validate(record, {**{key.replace("-", "_"): table[key] for key in table}, **extra}, source, line_of)
