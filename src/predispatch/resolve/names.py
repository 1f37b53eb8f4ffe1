"""A name, looked up through the scopes around it."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from predispatch.core.errors import OutOfReach
from predispatch.resolve.sources import mentions, unreadable
from predispatch.resolve.values import (
    Found,
    Lookup,
    Missing,
    Module,
    Symbol,
    Type,
    Unit,
    Unknown,
    Value,
    best,
    either,
    instance_of,
)
from predispatch.syntax.expressions import Import, Member, Name
from predispatch.syntax.facts import TYPES, Definition, Sort
from predispatch.syntax.languages import language_of

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_VALUES = frozenset({Sort.VARIABLE, Sort.PARAMETER, Sort.FIELD, Sort.FUNCTION})
Place = tuple[Unit, int]  # a scope of a unit


def in_scope(code: "Resolver", unit: Unit, name: Name, typed: bool) -> Lookup:
    facts, index, in_function = unit.facts, name.scope, False
    while (scope := facts.scopes[index]).sort is not Sort.MODULE:
        # Only Python lets code in a class's body see its members, and not from inside a method.
        if scope.sort is not Sort.CLASS or (facts.language == "python" and not in_function and not typed):
            if found := _local(code, unit, index, name, typed):
                return found
        elif typed and not in_function and (inner := _only(scope.names.get(name.name, ()), TYPES)):
            return Found(tuple(Symbol(unit, each) for each in inner))
        in_function |= scope.sort is Sort.FUNCTION
        index = scope.parent or 0
    language = code.language(facts.language)
    if unit.snippet is not None:
        found = _in_snippet(code, unit, index, name.name, typed, in_function)
    else:
        found = language.top(unit, index, name.name, typed)
    return found or language.builtin(unit, name.name) or Unknown(f"nothing in scope defines `{name.name}`")


def _only(definitions: Iterable[Definition], sorts: frozenset[Sort]) -> list[Definition]:
    return [each for each in definitions if each.sort in sorts]


def visible(unit: Unit, scope: int, name: str, typed: bool) -> list[Symbol]:
    definitions = unit.facts.scopes[scope].names.get(name, ())
    skipped = _VALUES if typed and unit.facts.language != "python" else ()
    return [Symbol(unit, each) for each in definitions if each.sort not in skipped]


def _local(code: "Resolver", unit: Unit, scope: int, name: Name, typed: bool) -> Lookup | None:
    symbols = [each for each in visible(unit, scope, name.name, typed) if each.definition.at <= name.at]
    if not symbols:
        found = starred(code, [(unit, scope)], name.name, typed) if unit.facts.scopes[scope].stars else None
        return None if isinstance(found, Unknown) and not name.name[0].isupper() else found
    if symbols[-1].definition.at:
        return Found((symbols[-1],))
    if len(symbols) == 1 and not symbols[0].definition.annotated and symbols[0].definition.sort is Sort.PARAMETER:
        return code.language(unit.facts.language).parameter(unit, scope, name.name) or Found(tuple(symbols))
    return Found(tuple(symbols))


def _in_snippet(code: "Resolver", unit: Unit, scope: int, name: str, typed: bool, in_function: bool) -> Lookup | None:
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


def _borrowed(code: "Resolver", unit: Unit, name: str, typed: bool) -> Lookup | None:
    others = (code.snippet(each) for each in code.companions if name in each.text)
    same = (each for each in others if each and each is not unit and each.facts.language == unit.facts.language)
    imports = [
        Symbol(each, definition)
        for each in same
        for scope in each.facts.scopes
        for definition in scope.names.get(name, ())
        if definition.sort is Sort.IMPORT
    ]
    values = {code.settle(Found((each,)), typed) for each in imports}
    known = [each for each in values if not isinstance(each, Unknown)]
    # A module's name is too often a variable's as well.
    return known[0] if len(known) == 1 and not isinstance(known[0], Module) else None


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


def declared(code: "Resolver", places: Iterable[Place], name: str, typed: bool) -> Found | None:
    """Every version of a name in the layers of one module."""
    symbols = tuple(each for unit, scope in places for each in visible(unit, scope, name, typed) if _counts(code, each))
    return Found(symbols) if symbols else None


def _counts(code: "Resolver", symbol: Symbol) -> bool:
    """A snippet that imports a name from its own file was put in the wrong one, and does not define that name."""
    imported = symbol.definition.value
    if not symbol.planned or not isinstance(imported, Import) or imported.name is None:
        return True
    module = code.module(symbol.unit, imported)
    return not (isinstance(module, Module) and module.path == symbol.unit.path and not module.inner)


def starred(code: "Resolver", places: Iterable[Place], name: str, typed: bool) -> Lookup | None:
    """A name that comes in through `*`. A library's `*` may bring in any name at all."""
    answers = list(_star_answers(code, places, name, typed))
    found = [each for each in answers if not isinstance(each, Unknown)]
    return best(found) if found else next(iter(answers), None)


def _star_answers(code: "Resolver", places: Iterable[Place], name: str, typed: bool) -> Iterator[Lookup]:
    for unit, scope in places:
        for star in unit.facts.scopes[scope].stars:
            if code.finding(unit, star):
                continue
            source = code.settle(code.module(unit, star), typed=True)
            if not isinstance(source, Module | Type):
                yield Unknown(f"`{name}` may come from `{star.module}`, whose names are not known")
            elif not code.looking_in(source, name, typed):
                answer = code.member(source, name, typed=typed)
                variant = isinstance(answer, Found) and answer.symbols[0].definition.sort is Sort.VARIANT
                if not isinstance(answer, Missing) and (isinstance(source, Module) or variant):
                    yield answer


def _uses_freely(unit: Unit, name: str) -> bool:
    heads = (each.owner if isinstance(each, Member) else each.callee for each in unit.facts.uses)
    local = any(name in scope.names for scope in unit.facts.scopes)
    return not local and any(isinstance(each, Name) and each.name == name for each in heads)


def absent(code: "Resolver", module: Module, places: Iterable[Place], name: str) -> Missing | Unknown:
    """The answer for a name that no layer of a module's file defines."""
    if reason := unreadable(code.ground, module.path):
        return Unknown(reason)
    for unit, scope in places:
        if code.ground.origin(module.path) is None and _uses_freely(unit, name):
            return Unknown(f"the code shown for `{module.path}` uses `{name}`, so it is not all of it")
        if scope in unit.facts.open:
            return Unknown(f"`{module.path}` makes names that no definition shows")
        if unit.facts.errors and unit.snippet is None and mentions(code.ground, module.path, name):
            return Unknown(f"part of `{module.path}` could not be parsed")
    return Missing(name, module)


def listed(code: "Resolver", module: Module) -> dict[str, Symbol]:
    """The names at the top of a module's file, or of a package's files, for suggestions."""
    ground = code.ground
    paths = (
        [module.path]
        if ground.is_file(module.path)
        else [f"{module.path}/{each}" for each in ground.children(module.path)]
    )
    units = (unit for path in paths[:40] if language_of(path) == module.language for unit in code.layers(path))
    tables = ((unit, unit.facts.exports or unit.facts.scopes[0].names) for unit in units)
    return {name: Symbol(unit, named[0]) for unit, table in tables for name, named in table.items()}
