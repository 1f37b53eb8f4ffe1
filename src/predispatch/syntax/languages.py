"""The languages that we read. A grammar and its reader are loaded only when a file needs them."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from predispatch.core.records import frozen

if TYPE_CHECKING:
    import tree_sitter

    from predispatch.syntax.reader import Reader


@frozen
class Dialect:
    language: str  # which also names its modules in `syntax/` and `resolve/`
    reader: str
    grammar: str  # module:function
    suffixes: tuple[str, ...]
    fences: tuple[str, ...]


DIALECTS = {
    "python": Dialect(
        "python", "PythonReader", "tree_sitter_python:language", ("py", "pyi"), ("python", "python3", "py")
    ),
    "typescript": Dialect(
        "typescript",
        "TypeScriptReader",
        "tree_sitter_typescript:language_typescript",
        ("ts", "mts", "cts"),
        ("typescript", "ts", "mts", "cts"),
    ),
    # JavaScript is TSX without the types, so one reader serves both.
    "tsx": Dialect(
        "typescript",
        "TypeScriptReader",
        "tree_sitter_typescript:language_tsx",
        ("tsx", "js", "jsx", "mjs", "cjs"),
        ("tsx", "javascript", "js", "jsx", "mjs", "cjs"),
    ),
    "go": Dialect("go", "GoReader", "tree_sitter_go:language", ("go",), ("go", "golang")),
    "rust": Dialect("rust", "RustReader", "tree_sitter_rust:language", ("rs",), ("rust", "rs")),
}
_BY_SUFFIX = {suffix: name for name, dialect in DIALECTS.items() for suffix in dialect.suffixes}
_BY_FENCE = {fence: name for name, dialect in DIALECTS.items() for fence in dialect.fences}


def dialect_of(path: str) -> str | None:
    _, dot, suffix = path.rpartition(".")
    return _BY_SUFFIX.get(suffix) if dot else None


def language_of(path: str) -> str | None:
    dialect = dialect_of(path)
    return dialect and DIALECTS[dialect].language


def fence_dialect(fence: str, path: str | None = None) -> str | None:
    """How to read a code block. Its file decides where the fence says nothing, or only `diff`."""
    if fence in ("", "diff", "patch"):
        return dialect_of(path) if path else None
    return _BY_FENCE.get(fence.partition(",")[0])


def pathspecs(language: str | None = None) -> tuple[str, ...]:
    """Git's patterns for the files of one language, or of all."""
    chosen = (dialect for dialect in DIALECTS.values() if language in (None, dialect.language))
    return tuple(f"*.{suffix}" for dialect in chosen for suffix in dialect.suffixes)


@cache
def load(dialect: str) -> "tuple[tree_sitter.Language, type[Reader]]":
    from tree_sitter import Language

    chosen = DIALECTS[dialect]
    module, _, function = chosen.grammar.partition(":")
    reader = getattr(import_module(f"predispatch.syntax.{chosen.language}"), chosen.reader)
    return Language(getattr(import_module(module), function)()), reader
