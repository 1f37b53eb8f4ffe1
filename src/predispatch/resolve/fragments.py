"""What a snippet sees beyond itself: its file, the class or function around it, and imports that it leaves out."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.ground.tree import parents
from predispatch.resolve.names import visible
from predispatch.resolve.sources import mentions, unreadable
from predispatch.resolve.values import (
    Found,
    Lookup,
    Module,
    Symbol,
    Unit,
    Unknown,
    Value,
    either,
    instance_of,
)
from predispatch.syntax.expressions import Name
from predispatch.syntax.facts import TYPES, Definition, Sort
from predispatch.syntax.languages import language_of

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver


_SEVERAL_WORDS = lazy(r"[a-z][A-Z]|[a-z]_[a-z]")
# A folder with more files than this says little about any one of them.
_FOLDER = 40


def in_snippet(code: "Resolver", unit: Unit, scope: int, name: str, typed: bool, in_function: bool) -> Lookup | None:
    """A snippet sees its own names, then those of its file, then what the plan's other snippets import."""
    own, language = visible(unit, scope, name, typed), code.language(unit.facts.language)
    if own and not any(each.definition.sort in (*TYPES, Sort.MODULE) for each in own):
        return Found(tuple(own[-1:] if own[-1].definition.at else own))
    if name in ("self", "this", "Self") and (name != "self" or not typed):
        around = enclosing(code, unit, "")
        return around if name == "Self" else instance_of(around)
    found = language.top(unit, scope, name, typed)
    if own:
        versions = found.symbols if isinstance(found, Found) else ()
        return Found(tuple(dict.fromkeys((*(each for each in versions if each.definition.sort in TYPES), *own))))
    if not in_function and not typed and (outer := _outer_locals(code, unit, name)):
        return either((*outer, *([code.settle(found)] if found else [])))
    if found is None or isinstance(found, Unknown):
        return (language.builtin(unit, name) is None and _borrowed(code, unit, name, typed)) or found
    return found


def _outer_locals(code: "Resolver", unit: Unit, name: str) -> list[Value]:
    """Bare statements go inside some function of their file, so a name in them may be any local that is so called."""
    if unit.path is None or _is_whole(unit) or not mentions(code.ground, unit.path, name):
        return []
    try:
        units = [*(each for each in code.layers(unit.path) if each.snippet), code.file(unit.path, bodies=True)]
    except OutOfReach:
        units = list(code.layers(unit.path))
    scopes = (
        (each, i)
        for each in units
        if each is not unit
        for i, scope in enumerate(each.facts.scopes)
        if name in scope.names and scope.sort in (None, Sort.FUNCTION)
    )
    return [code.settle(Found(tuple(visible(each, index, name, False)))) for each, index in scopes]


def _is_whole(unit: Unit) -> bool:
    return bool(unit.facts.package) or any(each.scope == 0 for each in unit.facts.imports)


def _borrowed(code: "Resolver", unit: Unit, name: str, typed: bool) -> Value | None:
    """What a name means to the plan's other snippets, or else to the files beside a new one that shows no imports."""
    others = (code.snippet(each) for each in code.companions if name in each.text)
    meanings = _meanings(code, unit, (each for each in others if each), name, typed)
    if not meanings and unit.path and not _is_whole(unit) and _SEVERAL_WORDS.search(name):
        beside = (each for path in _neighbours(code, unit.path, name) for each in code.layers(path))
        meanings = _meanings(code, unit, beside, name, typed)
        meanings = meanings if len(meanings) > 1 else []
    # A module's name is too often a variable's as well.
    return meanings[0] if len(set(meanings)) == 1 and not isinstance(meanings[0], Module) else None


def _meanings(code: "Resolver", unit: Unit, others: Iterable[Unit], name: str, typed: bool) -> list[Value]:
    same = (each for each in others if each is not unit and each.facts.language == unit.facts.language)
    named = (Symbol(each, found) for each in same for scope in each.facts.scopes for found in scope.names.get(name, ()))
    values = (code.settle(Found((each,)), typed) for each in named if each.definition.sort is Sort.IMPORT)
    return [each for each in values if not isinstance(each, Unknown)]


def _neighbours(code: "Resolver", path: str, name: str) -> list[str]:
    """A few of the files that use a name, under the nearest folder that exists."""
    tree = code.ground.base
    if tree.exists(path):
        return []
    folder = next(each for each in parents(path) if not each or tree.is_folder(each))
    files = [each for each in tree.files(folder) if language_of(each) == language_of(path)]
    return list(islice((each for each in files if mentions(tree, each, name)), 4)) if len(files) <= _FOLDER else []


def enclosing(code: "Resolver", unit: Unit, method: str) -> Value:
    """The type that a fragment belongs to: one of those in its file, and the one that has `method` if any does."""
    if unit.path is None or not code.layers(unit.path):
        return Unknown("the file that this fragment belongs in is not named")
    if reason := unreadable(code.ground, unit.path):
        return Unknown(reason)
    definitions = [(each, found) for each in code.layers(unit.path) for found in each.facts.definitions]
    if any(
        found.name == method and each.snippet is None and found.sort is Sort.FUNCTION for each, found in definitions
    ):
        return Unknown(f"`{method}` is not a method")
    holders = Sort.EXTENSION if unit.facts.language == "rust" else Sort.CLASS
    types = [(each, found) for each, found in definitions if found.sort is holders]
    likely = likely_holders(unit, method, [found for _, found in types])
    chosen = [(each, found) for each, found in types if found in likely]
    values = [code.value(each, found.type or Name(found.name, found.line, 0, 0), typed=True) for each, found in chosen]
    return either(values) if values else Unknown("the class around this fragment is not shown")


def likely_holders(unit: Unit, member: str, types: list[Definition]) -> list[Definition]:
    """The types that a fragment's member may go in: those that are named for it, or that have its like already."""
    told = f"{unit.snippet.lead} {_first_comment(unit.snippet.text)}" if unit.snippet else ""
    words, beside = set(re.findall(r"\w+", told)), {each.name for each in unit.facts.loose if not each.assigned}
    for fits in (
        lambda kind: kind.name in words and any(each.name == member for each in kind.members),
        lambda kind: any(each.name == member and each.sort is Sort.FUNCTION for each in kind.members),
        lambda kind: kind.name in words,
        lambda kind: any(each.name in beside for each in kind.members),
    ):
        if found := list(filter(fits, types)):
            return found
    return types


def _first_comment(text: str) -> str:
    return "".join(re.findall(r"\A(?:\s*+(?:#|//)[^\n]*+)++", text))
