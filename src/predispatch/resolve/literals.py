"""The type that an object literal is expected to have, whose members its keys must be."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from predispatch.core.records import frozen
from predispatch.resolve.signatures import signatures
from predispatch.resolve.values import UNKNOWN, Unit, Value, either
from predispatch.syntax.expressions import Call, Expression, Inline
from predispatch.syntax.facts import Passing

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver


@frozen
class Key:
    """A key of a literal that is a call's argument, or that is given for an annotation."""

    name: str
    line: int
    given_for: Expression  # the call, or the annotation
    place: int  # among the call's arguments
    above: tuple[str, ...]  # the keys of the literals around it


def keys(unit: Unit) -> Iterator[Key]:
    for call in (each for each in unit.facts.uses if isinstance(each, Call)):
        for place, argument in enumerate(() if call.open else call.arguments):
            yield from _keys(argument.value, call, place, ())
    for scope in unit.facts.scopes:
        for each in (each for named in scope.names.values() for each in named if each.type):
            yield from _keys(each.value, each.type, 0, ())


def _keys(literal: Expression, given_for: Expression, place: int, above: tuple[str, ...]) -> Iterator[Key]:
    for each in literal.definition.members if isinstance(literal, Inline) and literal.instance else ():
        if each.name.isidentifier():
            yield Key(each.name, each.line, given_for, place, above)
            yield from _keys(each.value, given_for, place, (*above, each.name))


def expected(code: "Resolver", unit: Unit, key: Key) -> Value:
    """The type that the key must be a member of."""
    if isinstance(key.given_for, Call):
        every = signatures(code, unit, key.given_for)
        parameters = [(each, each.parameters[key.place :]) for each in every] if isinstance(every, list) else []
        plain = [(each, rest[0]) for each, rest in parameters if rest and rest[0].passing is not Passing.REST]
        kinds = [code.instance(each.symbol.unit, parameter.type) for each, parameter in plain]
        value = either(kinds) if kinds and len(plain) == len(parameters) else UNKNOWN
    else:
        value = code.instance(unit, key.given_for)
    for name in key.above:
        value = code.settle(code.member(value, name))
    return value
