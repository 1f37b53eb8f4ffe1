"""What Python's own types and functions give, where they pass one of a project's types along."""

from typing import TYPE_CHECKING

from predispatch.resolve.evaluate import apply
from predispatch.resolve.members import bases
from predispatch.resolve.python import library
from predispatch.resolve.values import UNKNOWN, Foreign, Instance, Type, Unit, Unknown, Value, either, instance_of
from predispatch.syntax.expressions import Call, Member, Name, Operation

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_COPIES = ("model_copy", "model_validate", "model_validate_json", "model_construct", "_replace")
_KINDS = {**dict.fromkeys(library.LISTS, "list"), **dict.fromkeys(library.DICTS, "dict"), "Callable": "Callable"}


def library_type(name: Foreign) -> Value:
    last, arguments = name.last, name.arguments
    if last in ("Any", "object") or last.endswith("()") or (last in library.TRANSPARENT and not arguments):
        return UNKNOWN
    if last in library.TRANSPARENT or last == "Union":
        return either(arguments if last == "Union" else arguments[:1])
    if last in ("type", "Type"):
        return Unknown("it may be any subclass")
    if last in ("Awaitable", "Coroutine"):
        return Foreign("Future", arguments[-1:])
    if last in ("tuple", "Tuple"):
        uniform = arguments[1:] == (Foreign("literal"),)  # `tuple[T, ...]`
        return Foreign("list", arguments[:1]) if uniform else Foreign("tuple", arguments)
    return Foreign(_KINDS.get(last, name.name), arguments)


def result(code: "Resolver", unit: Unit, call: Call) -> Value | None:
    callee, first = call.callee, next((each.value for each in call.arguments), None)
    if isinstance(callee, Name) and code.value(unit, callee) == Foreign(callee.name):
        return (
            _above(code, unit, callee)
            if callee.name == "super"
            else _builtin(code, callee.name, code.value(unit, first))
        )
    if not isinstance(callee, Member):
        return None
    owner = code.value(unit, callee.owner)
    if isinstance(owner, Foreign) and owner.name == "dict" and len(owner.arguments) == 2:
        if callee.name in ("get", "pop"):
            return owner.arguments[1] if len(call.arguments) == 1 else UNKNOWN
        item = {"values": owner.arguments[1], "items": Foreign("tuple", owner.arguments)}.get(callee.name)
        return item and Foreign("list", (item,))
    return instance_of(owner) if callee.name in _COPIES and isinstance(owner, Type | Instance) else None


def _above(code: "Resolver", unit: Unit, callee: Name) -> Value:
    around = code.value(unit, Name("self", callee.line, callee.scope, callee.at))
    above = bases(code, around.symbols) if isinstance(around, Instance) else []
    return instance_of(above[0]) if len(above) == 1 else UNKNOWN


def _builtin(code: "Resolver", name: str, first: Value) -> Value | None:
    item = apply(code, Operation.EACH, first) if isinstance(first, Foreign) else UNKNOWN
    if name == "enumerate":
        return Foreign("list", (Foreign("tuple", (Foreign("int"), item)),))
    if name in ("list", "sorted", "reversed", "set", "tuple", "iter"):
        return Foreign("list", (item,))
    return item if name in ("next", "max", "min") else UNKNOWN if name in ("getattr", "type") else None
