"""A name, looked up through the scopes around it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from predispatch.resolve.fragments import in_snippet
from predispatch.resolve.names import starred, visible
from predispatch.resolve.values import (
    Found,
    Lookup,
    Symbol,
    Unit,
    Unknown,
)
from predispatch.syntax.expressions import Name
from predispatch.syntax.facts import TYPES, Definition, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

# Each use of a name looks at all of its bindings in a scope.
_BINDINGS = 50


def in_scope(code: "Resolver", unit: Unit, name: Name, typed: bool) -> Lookup:
    facts, index, in_function = unit.facts, name.scope, False
    if any(len(facts.scopes[each].names.get(name.name, ())) > _BINDINGS for each in _around(unit, index)):
        return Unknown(f"`{name.name}` is assigned too often for its type to be told")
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
        found = in_snippet(code, unit, index, name.name, typed, in_function)
    else:
        found = language.top(unit, index, name.name, typed)
    return found or language.builtin(unit, name.name) or Unknown(f"nothing in scope defines `{name.name}`")


def _around(unit: Unit, scope: int | None) -> Iterator[int]:
    while scope is not None:
        yield scope
        scope = unit.facts.scopes[scope].parent


def _only(definitions: Iterable[Definition], sorts: frozenset[Sort]) -> list[Definition]:
    return [each for each in definitions if each.sort in sorts]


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
