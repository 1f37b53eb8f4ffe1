"""The measured facts about a repository, a path or a name, ready to print as JSON."""

import posixpath
import re
from contextlib import suppress
from typing import Any

from predispatch.core.errors import InputError, OutOfReach
from predispatch.core.near import did_you_mean
from predispatch.core.text import composed
from predispatch.ground.data.formats import format_of
from predispatch.ground.data.profile import profile_data
from predispatch.ground.data.readers import tables_of
from predispatch.ground.data.schema import add_up, schemas
from predispatch.ground.evidence import cite
from predispatch.ground.ignore import ignored_by
from predispatch.ground.overview import folder_facts, overview, sql_facts
from predispatch.ground.tree import Kind
from predispatch.ground.view import Ground
from predispatch.resolve.find import by_name, in_file, type_of
from predispatch.resolve.language import Signature
from predispatch.resolve.members import members_of
from predispatch.resolve.resolver import resolver
from predispatch.resolve.signatures import spelled
from predispatch.resolve.sources import file_unit
from predispatch.resolve.values import Symbol
from predispatch.syntax.facts import TYPES, Sort
from predispatch.syntax.languages import language_of

_MOST_SYMBOLS = 20


def describe(ground: Ground, target: str = "") -> dict[str, Any]:
    """`target` is a path from the root, a name, `path::name`, or "" for the repository.

    The answer's `kind` says which facts it holds. A file that cannot be read gives `unreadable`, with the reason.
    Raises InputError if the target is nothing here.
    """
    path = posixpath.normpath(composed(target).replace("\\", "/"))
    if path == ".":
        return {"kind": "repository", **overview(ground)}
    try:
        if ground.kind(path) is not Kind.MISSING:
            return _path(ground, path)
        return _name(ground, target) or _path(ground, _only_match(ground, path))
    except OutOfReach as reason:
        return {"kind": "unreadable", "path": path, "reason": f"{reason}."}


def _path(ground: Ground, path: str) -> dict[str, Any]:
    if ground.is_folder(path):
        has_sql = any(each.endswith(".sql") for each in ground.files(path))
        tables = schemas(ground).get(path, {}).values() if has_sql else ()
        return {"kind": "folder", **folder_facts(ground, path), "sql_tables": sql_facts(tables)}
    if format_of(path) or _is_delimited(ground, path):
        return {"kind": "data", **profile_data(ground, path)}
    facts: dict[str, Any] = {"kind": "file", "path": path, "bytes": ground.size(path), "lines": None}
    with suppress(OutOfReach):
        facts["lines"] = len(ground.lines(path))
    facts["definitions"] = []
    if language_of(path):
        unit = file_unit(ground, path)
        facts["definitions"] = [_definition(ground, Symbol(unit, each), name) for name, each in unit.facts.walk()]
    return {**facts, "sql_tables": sql_facts(add_up(ground, [path]).values() if path.endswith(".sql") else ())}


def _is_delimited(ground: Ground, path: str) -> bool:
    with suppress(OutOfReach):
        return path.endswith((".txt", ".dat", ".txt.gz")) and len(tables_of(ground, path)[0].columns) > 1
    return False


def _name(ground: Ground, target: str) -> dict[str, Any] | None:
    file, _, inner = target.partition("::")
    symbols: list[Symbol] = []
    if inner and ground.is_file(file) and language_of(file):
        symbols = in_file(resolver(ground), file, inner)
    elif re.fullmatch(r"[\w$]+(?:(?:\.|::)[\w$]+)*(?:\(\))?", target):
        symbols = by_name(resolver(ground), target.removesuffix("()"))
    tables = [schema[target.lower()] for schema in schemas(ground).values() if target.lower() in schema]
    if not symbols and not tables:
        return None
    found = [_symbol(ground, each) for each in symbols[:_MOST_SYMBOLS]]
    return {"kind": "name", "name": target, "definitions": found, "sql_tables": sql_facts(tables)}


def _symbol(ground: Ground, symbol: Symbol) -> dict[str, Any]:
    name = next((name for name, each in symbol.unit.facts.walk() if each is symbol.definition), symbol.definition.name)
    facts = _definition(ground, symbol, name)
    if symbol.definition.sort in TYPES:
        code = resolver(ground)
        members = members_of(code, type_of(code, symbol))
        facts["members"] = [_definition(ground, each, name) for name, each in members.named.items()]
        facts["members_incomplete"] = members.incomplete
    return facts


def _definition(ground: Ground, symbol: Symbol, name: str) -> dict[str, Any]:
    definition, path = symbol.definition, symbol.unit.path or ""
    callable_ = definition.sort is Sort.FUNCTION
    return {
        "name": name,
        "sort": str(definition.sort),
        "path": path,
        "line": definition.line,
        "excerpt": "" if symbol.planned else cite(ground, path, definition.line).excerpt,
        "parameters": spelled(Signature(symbol, definition.parameters)) if callable_ else None,
    }


def _only_match(ground: Ground, path: str) -> str:
    matches = ground.named(path)
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f"`{path}` fits {len(matches)} paths: {', '.join(matches[:5])}. Name one of them.")
    if ignored := ignored_by(ground, path):
        raise OutOfReach(f"`{path}` is not here, and {ignored.path}:{ignored.line} ignores it")
    choices = ground.files() if "/" in path else ground.tree.by_name
    raise InputError(f"`{path}` is no file, folder, definition or SQL table here.{did_you_mean(path, choices)}")
