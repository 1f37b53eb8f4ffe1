"""The names in a module, across its real file and the code that is planned for it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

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
    best,
)
from predispatch.syntax.expressions import Import, Member, Name
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import language_of

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_VALUES = frozenset({Sort.VARIABLE, Sort.PARAMETER, Sort.FIELD, Sort.FUNCTION})
Place = tuple[Unit, int]  # a scope of a unit


def visible(unit: Unit, scope: int, name: str, typed: bool) -> list[Symbol]:
    definitions = unit.facts.scopes[scope].names.get(name, ())
    skipped = _VALUES if typed and unit.facts.language != "python" else ()
    return [Symbol(unit, each) for each in definitions if each.sort not in skipped]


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
