"""Reading manifests. A broken one raises OutOfReach, since nothing can be proven absent from it."""

import json
import posixpath
import re
from dataclasses import field
from typing import Any

from predispatch.core.errors import OutOfReach
from predispatch.core.nesting import check_yaml, load_toml
from predispatch.core.records import frozen
from predispatch.ground.view import Ground

_NOT_OURS = frozenset({"node_modules", "vendor", "testdata", "fixtures", "__fixtures__", "site-packages", ".venv"})


@frozen
class Entry:
    """Where a script, a target or a dependency is declared."""

    path: str
    line: int = 1


@frozen
class Listing:
    """All the names of one sort that a manifest declares."""

    home: Entry  # where a new one would go
    entries: dict[str, Entry] = field(default_factory=dict)
    patterns: dict[str, Entry] = field(default_factory=dict)  # globs that stand for many names
    sources: list[str] = field(default_factory=list)  # the other files that it draws on
    doubts: list[str] = field(default_factory=list)  # why there may be more


def join(folder: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, path))
    return "" if joined == "." else joined


def own_files(ground: Ground, name: str) -> list[str]:
    """The files of this name, shallowest first, without vendored ones and fixtures."""
    found = (path for path in ground.named(name) if _NOT_OURS.isdisjoint(path.split("/")) and ground.is_file(path))
    return sorted(found, key=lambda path: (path.count("/"), path))


def document(ground: Ground, path: str) -> dict[str, Any]:
    """A real JSON, TOML or YAML file."""
    text = ground.text(path)
    found = ground.base.memo(("document", ground.origin(path)), lambda: parse_document(text, path))
    if found is None:
        raise OutOfReach(f"`{path}` cannot be parsed")
    return found


def readable(ground: Ground, path: str) -> dict[str, Any]:
    """The same, but empty where it cannot be read."""
    try:
        return document(ground, path)
    except OutOfReach:
        return {}


def parse_document(text: str, path: str) -> dict[str, Any] | None:
    try:
        if path.endswith((".yml", ".yaml")):
            found = _yaml(text)
        else:
            found = json.loads(text) if path.endswith(".json") else load_toml(text)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def _yaml(text: str) -> object:
    import yaml

    check_yaml(text)
    try:
        return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError:
        return None


def section(source: object, *keys: str) -> dict[str, Any]:
    for key in keys:
        source = source.get(key) if isinstance(source, dict) else None
    return {str(key): value for key, value in source.items()} if isinstance(source, dict) else {}


def texts(value: object) -> list[str]:
    """A string, or the strings of a list."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def keyed(ground: Ground, path: str, names: list[str], under: str = "") -> Listing:
    """A listing of keys, each at the first line that starts with it, below the line that opens `under`."""
    lines = ground.lines(path)
    opener = re.compile(rf"""\s*+(?:\[[\w.-]*?)?["']?{re.escape(under)}["']?\s*[:=.\]]""")
    start = next((at for at, line in enumerate(lines) if opener.match(line)), 0) if under else 0
    first: dict[str, int] = {}
    for at in range(start, len(lines)):
        for word in re.findall(r"[\w@][\w@/:.-]*+", lines[at][:300])[:3]:
            first.setdefault(word.rstrip(":"), at + 1)
    return Listing(Entry(path, start + 1), {name: Entry(path, first.get(name, start + 1)) for name in names})
