"""Which linter the project has configured for a path."""

from predispatch.core.errors import OutOfReach
from predispatch.core.records import frozen
from predispatch.ground.toolchain.documents import Entry, join
from predispatch.ground.tree import parents
from predispatch.ground.view import Ground

_SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue")


@frozen
class Linter:
    command: tuple[str, ...]  # the file's path goes last; status 1 means findings
    suffixes: tuple[str, ...]
    configs: dict[str, str]  # each file that configures it, with what a line of it must start with


LINTERS = (
    Linter(
        ("ruff", "check", "--no-cache", "--no-fix", "--force-exclude", "--output-format", "concise"),
        (".py", ".pyi"),
        {".ruff.toml": "", "ruff.toml": "", "pyproject.toml": "[tool.ruff"},
    ),
    Linter(("flake8",), (".py",), {".flake8": "", "setup.cfg": "[flake8]", "tox.ini": "[flake8]"}),
    Linter(
        ("eslint",),
        _SCRIPTS,
        {
            **{f"eslint.config.{end}": "" for end in ("js", "mjs", "cjs", "ts", "mts")},
            **{f".eslintrc{end}": "" for end in ("", ".json", ".js", ".cjs", ".yml", ".yaml")},
            "package.json": '"eslintConfig"',
        },
    ),
    Linter(("biome", "lint", "--no-errors-on-unmatched"), _SCRIPTS, {"biome.json": "", "biome.jsonc": ""}),
    Linter(("shellcheck", "--format=gcc"), (".sh", ".bash"), {".shellcheckrc": ""}),
)


def linters_for(ground: Ground, path: str) -> list[tuple[Linter, Entry]]:
    """Each linter that takes this kind of file, with its nearest configuration."""
    fitting = (each for each in LINTERS if path.endswith(each.suffixes))
    return [(each, config) for each in fitting if (config := _config(ground, each, path))]


def _config(ground: Ground, linter: Linter, path: str) -> Entry | None:
    for folder in parents(path):
        for name, marker in linter.configs.items():
            try:
                lines = ground.lines(config := join(folder, name)) or [""]
            except OutOfReach:
                continue
            if line := next((at for at, text in enumerate(lines, 1) if text.lstrip().startswith(marker)), None):
                return Entry(config, line)
    return None
