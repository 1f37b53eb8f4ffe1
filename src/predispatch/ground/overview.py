"""What the assessor sees of a repository or a folder, ready to print as JSON."""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable
from typing import Any

from predispatch.core.errors import OutOfReach
from predispatch.ground.data.formats import Format, format_of
from predispatch.ground.data.schema import SqlTable, schemas
from predispatch.ground.toolchain.survey import manifests, suite_commands
from predispatch.ground.view import Ground
from predispatch.syntax.languages import language_of

_LISTED = 200
_OTHER_LANGUAGES = {
    ".java": "java",
    ".kt": "kotlin",
    ".swift": "swift",
    ".rb": "ruby",
    ".php": "php",
    ".cs": "c#",
    ".c": "c",
    ".cpp": "c++",
    ".ex": "elixir",
    ".dart": "dart",
    ".sh": "shell",
}
# Every checkout makes its own, so a worker does not miss them.
_MADE_AFRESH = ("node_modules", ".venv", "venv", "__pycache__", ".DS_Store", ".idea", ".vscode", ".tox", ".hypothesis")


def overview(ground: Ground) -> dict[str, Any]:
    files = ground.files()
    parsed = Counter(filter(None, map(language_of, files)))
    others = Counter(filter(None, (_OTHER_LANGUAGES.get(posixpath.splitext(path)[1]) for path in files)))
    data = [path for path in files if format_of(path) not in (None, Format.JSON, Format.YAML, Format.TOML)]
    return {
        "commit": ground.commit,
        "files": len(files),
        "languages": [
            {"name": name, "files": n, "parsed": name in parsed} for name, n in (parsed + others).most_common()
        ],
        "manifests": [each.path for each in manifests(ground)],
        "test_commands": [
            {"command": each.from_root, "path": each.path, "line": each.line} for each in suite_commands(ground)
        ],
        "data_files": data[:_LISTED],
        "migrations": _migrations(ground),
        "submodules_absent": sorted(ground.tree.submodules),
        **left_out(ground, ""),
    }


def _migrations(ground: Ground) -> list[dict[str, Any]]:
    try:
        return [{"path": folder, "tables": sorted(schema)} for folder, schema in schemas(ground).items() if schema]
    except OutOfReach:
        return []


def folder_facts(ground: Ground, folder: str) -> dict[str, Any]:
    files = ground.files(folder)
    return {
        "path": folder,
        "files": len(files),
        "extensions": dict(Counter(posixpath.splitext(path)[1] for path in files).most_common()),
        "children": ground.children(folder)[:_LISTED],
        **left_out(ground, folder),
    }


def left_out(ground: Ground, folder: str) -> dict[str, list[str]]:
    """What is on this disk and not in a worker's checkout. What the settings list as `inputs` is in it."""
    repository = ground.tree.repository

    def listed(*options: str) -> list[str]:
        if repository.root is None:
            return []
        where = ("--", f":(literal){folder}") if folder else ()
        common = ("-z", "--others", "--exclude-standard", "--directory", "--no-empty-directory")
        paths = os.fsdecode(repository.git("ls-files", *common, *options, *where, check=False)).split("\0")[:-1]
        return [path for path in paths if not _made_afresh(path) and not ground.exists(path.rstrip("/"))][:_LISTED]

    return {"untracked": listed(), "ignored": listed("--ignored")}


def _made_afresh(path: str) -> bool:
    return any(part in _MADE_AFRESH or part.endswith(("_cache", ".egg-info", ".pyc")) for part in path.split("/"))


def sql_facts(tables: Iterable[SqlTable]) -> list[dict[str, Any]]:
    return [
        {
            "name": table.name,
            "path": table.path,
            "line": table.line,
            "key": list(table.key),
            "columns": [vars(column) for column in table.columns.values()],
            "not_understood": table.doubt and f"{table.doubt.path}:{table.doubt.line}",
        }
        for table in tables
    ]
