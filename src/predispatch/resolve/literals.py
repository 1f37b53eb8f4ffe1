"""The type that an object literal is expected to have, whose members its keys must be."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from predispatch.claims.file_names import is_test
from predispatch.core.records import frozen
from predispatch.resolve.evaluate import apply, origin
from predispatch.resolve.signatures import signatures
from predispatch.resolve.unions import narrowed
from predispatch.resolve.values import UNKNOWN, Foreign, Found, Function, Symbol, Unit, Value, either, options_of
from predispatch.syntax.expressions import (
    Call,
    Choice,
    Expression,
    Form,
    Generic,
    Inline,
    Name,
    Operation,
    Tag,
    last_name,
)
from predispatch.syntax.facts import Passing, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver


_Tags: TypeAlias = tuple[tuple[Tag, ...], ...]

_ITEM = "[]"
_COMPONENTS = ("FC", "FunctionComponent")


@frozen
class Key:
    """A key of a literal that is a call's argument, or that is assigned or returned for an annotation."""

    name: str
    line: int
    given_for: Expression  # the call, or the annotation
    place: int  # among the call's arguments
    above: tuple[str, ...]  # the keys of the literals around it
    tags: _Tags  # the strings in each of those and in its own, which may pick one type of a union


def keys(unit: Unit) -> Iterator[Key]:
    for call in (each for each in unit.facts.uses if isinstance(each, Call)):
        for place, argument in enumerate(() if call.open else call.arguments):
            yield from _keys(argument.value, call, place, ())
    for scope in unit.facts.scopes:
        for each in (each for named in scope.names.values() for each in named if each.type):
            # A test's factory of doubles is seldom type-checked, and a key too many does no harm there.
            if each.sort is not Sort.FUNCTION or not is_test(unit.path or ""):
                yield from _keys(each.value, each.type, 0, ())


def _keys(
    literal: Expression, given_for: Expression, place: int, above: tuple[str, ...], tags: _Tags = ()
) -> Iterator[Key]:
    for option in literal.options if isinstance(literal, Choice) else ():
        yield from _keys(option, given_for, place, above, tags)
    for items in literal.arguments if isinstance(literal, Generic) and literal.base == "list" else ():
        yield from _keys(items, given_for, place, (*above, _ITEM), (*tags, ()))
    members = literal.definition.members if isinstance(literal, Inline) and literal.instance else ()
    own = tuple((each.name, (text,)) for each in members if each.literal and (text := each.literal.string))
    for each in members:
        if each.name.isidentifier():
            yield Key(each.name, each.line, given_for, place, above, (*tags, own))
            yield from _keys(each.value, given_for, place, (*above, each.name), (*tags, own))


def _props(code: "Resolver", unit: Unit, call: Call) -> Value | None:
    """For a component that is declared as `FC<Props>`. A plain function has them as its parameter."""
    component = code.value(unit, call.callee) if call.form is Form.ELEMENT else None
    if component is None or isinstance(component, Function):
        return None
    declared = isinstance(component, Foreign) and component.last in _COMPONENTS
    return component.arguments[0] if declared and isinstance(component, Foreign) and component.arguments else UNKNOWN


def props_annotation(code: "Resolver", unit: Unit, call: Call) -> tuple[Symbol, Expression] | None:
    """The declaration of such a component, and the `Props` in it."""
    found = code.lookup(unit, call.callee) if isinstance(call.callee, Name) else None
    if not isinstance(found, Found) or len(found.symbols) > 1:
        return None
    symbol = origin(code, found.symbols[0], typed=False)
    kind = symbol.definition.type
    declared = isinstance(kind, Generic) and last_name(kind) in _COMPONENTS and symbol.definition.sort is Sort.VARIABLE
    return (symbol, kind.arguments[0]) if declared and isinstance(kind, Generic) and kind.arguments else None


def _opened(code: "Resolver", operation: Operation, value: Value) -> Value:
    return either(apply(code, operation, each) for each in options_of(value))


def expected(code: "Resolver", unit: Unit, key: Key) -> Value:
    """The type that the key must be a member of."""
    if isinstance(key.given_for, Call) and (props := _props(code, unit, key.given_for)):
        value = props
    elif isinstance(key.given_for, Call):
        every = signatures(code, unit, key.given_for)
        parameters = [(each, each.parameters[key.place :]) for each in every] if isinstance(every, list) else []
        plain = [(each, rest[0]) for each, rest in parameters if rest and rest[0].passing is not Passing.REST]
        kinds = [code.instance(each.symbol.unit, parameter.type) for each, parameter in plain]
        value = either(kinds) if kinds and len(plain) == len(parameters) else UNKNOWN
    else:
        value = code.instance(unit, key.given_for)
    value = _opened(code, Operation.AWAIT, value)
    for name, tags in zip(key.above, key.tags, strict=False):
        value = narrowed(code, value, tags)
        value = _opened(code, Operation.EACH, value) if name == _ITEM else code.settle(code.member(value, name))
    return narrowed(code, value, key.tags[-1])
