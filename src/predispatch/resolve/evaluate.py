"""The value of an expression or of a definition."""

from dataclasses import replace
from typing import TYPE_CHECKING

from predispatch.resolve.holders import enclosing
from predispatch.resolve.values import (
    NOTHING,
    UNKNOWN,
    Either,
    Foreign,
    Found,
    Function,
    Instance,
    Module,
    Symbol,
    Type,
    Unit,
    Unknown,
    Value,
    either,
    instance_of,
    options_of,
)
from predispatch.syntax.expressions import (
    Call,
    Choice,
    Enclosing,
    Expression,
    Form,
    Generic,
    Import,
    Inline,
    Literal,
    Member,
    Name,
    Operation,
    Step,
)
from predispatch.syntax.facts import TYPES, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_NOTHING = ("None", "null", "undefined", "nil")
_RECORDS = TYPES | {Sort.VARIANT}
_ONLY_TYPES = (Sort.INTERFACE, Sort.ALIAS, Sort.MODULE)
# The containers that each operation opens, and which of their types comes out.
_OPENS: dict[Operation, dict[str, int]] = {
    Operation.AWAIT: {"Future": 0, "Locked": 0},
    Operation.UNWRAP: {"Result": 0, "Option": 0, "Locked": 0},
    Operation.ITEM: {"list": 0, "rows": 0, "dict": 1},
    Operation.EACH: {"list": 0, "rows": 0, "yield": 0},
    Operation.PASSED: {"list": 0, "dict": 1, "Option": 0, "Result": 0, "Future": 0},
    Operation.PARSED: {"schema": 0},
    Operation.OPERATOR: {},
    Operation.ENTER: {"context": 0},
}


def expression(code: "Resolver", unit: Unit, given: Expression, typed: bool) -> Value:
    match given:
        case Name() | Member() | Import():
            return code.settle(code.lookup(unit, given, typed), typed)
        case Call():
            return _call(code, unit, given)
        case Literal():
            return NOTHING if given.text in _NOTHING else Foreign("literal")
        case Choice():
            return either(code.value(unit, each, typed) for each in given.options)
        case Step():
            return _step(code, unit, given)
        case Generic():
            return _generic(code, unit, given, typed)
        case Inline():
            symbols = (Symbol(unit, given.definition),)
            if given.definition.sort is Sort.FUNCTION:
                return Function(symbols)
            return Instance(symbols, exact=True) if given.instance else Type(symbols)
        case Enclosing():
            return enclosing(code, unit, given.method)
    return UNKNOWN


def _generic(code: "Resolver", unit: Unit, given: Generic, typed: bool) -> Value:
    def arguments() -> tuple[Value, ...]:
        return tuple(code.instance(unit, each) if typed else code.value(unit, each) for each in given.arguments)

    if isinstance(given.base, str):
        return Foreign(given.base, arguments())
    base = code.value(unit, given.base, typed=True)
    if not isinstance(base, Foreign):
        return base
    if not base.arguments:
        return Foreign(base.name, arguments())
    found = code.lookup(unit, given.base, typed=True) if isinstance(given.base, Name | Member) else None
    symbol = origin(code, found.symbols[0]) if isinstance(found, Found) else None
    names = [each.name for each in symbol.definition.parameters] if symbol else []
    return _substitute(base, dict(zip(names, arguments(), strict=False)))


def _substitute(value: Value, known: dict[str, Value]) -> Value:
    if isinstance(value, Foreign):
        return Foreign(value.name, tuple(_substitute(each, known) for each in value.arguments))
    return known.get(value.parameter, value) if isinstance(value, Unknown) else value


def origin(code: "Resolver", symbol: Symbol, typed: bool = True) -> Symbol:
    """The definition behind a chain of imports and re-exports, or the last link that can be followed."""
    for _ in range(20):
        link = symbol.definition.value
        if symbol.definition.sort is not Sort.IMPORT or not isinstance(link, Name | Import):
            break
        found = code.lookup(symbol.unit, link, typed)
        if not isinstance(found, Found):
            break
        symbol = found.symbols[0]
    return symbol


def instance(code: "Resolver", unit: Unit, kind: Value) -> Value:
    language = code.language(unit.facts.language)
    options = (UNKNOWN if isinstance(each, Instance | Module) else each for each in options_of(kind))
    return either(language.library_type(each) if isinstance(each, Foreign) else instance_of(each) for each in options)


def _step(code: "Resolver", unit: Unit, step: Step) -> Value:
    if step.operation is Operation.INSTANCE:
        return code.instance(unit, step.operand)
    operand = code.value(unit, step.operand)
    if step.operation is Operation.TYPE_OF:
        return Foreign("typeof", (operand,))
    return either(apply(code, step.operation, each, step.index) for each in options_of(operand))


def apply(code: "Resolver", operation: Operation, operand: Value, index: int = 0) -> Value:
    if isinstance(operand, Foreign) and operation is Operation.AWAIT and operand.name in ("rows", "result"):
        return operand  # a session may or may not be asynchronous
    if isinstance(operand, Foreign):
        opens = {"tuple": index} if operation is Operation.PART else _OPENS[operation]
        place = opens.get(operand.name, len(operand.arguments))
        if place < len(operand.arguments):
            return operand.arguments[place]
        return UNKNOWN if operand.arguments or operand.name in opens else operand
    if isinstance(operand, Module) and operation is Operation.AWAIT:
        return operand
    if not isinstance(operand, Instance):
        return Unknown(operand.reason) if isinstance(operand, Unknown) else UNKNOWN
    unit, definition = operand.symbols[0].unit, operand.symbols[0].definition
    if operation is Operation.PART and index < len(definition.parameters):
        return code.instance(unit, definition.parameters[index].type)
    if operation is Operation.ENTER:
        entered = (code.settle(code.member(operand, name)) for name in ("__enter__", "__aenter__"))
        result = next((_result(code, each) for each in entered if isinstance(each, Function)), UNKNOWN)
        return apply(code, Operation.AWAIT, result) if isinstance(result, Foreign) else result
    if operation is Operation.ITEM and isinstance(definition.type, Generic):
        return apply(code, operation, code.instance(unit, definition.type))
    plain = unit.facts.language == "typescript" or (
        unit.facts.language == "python" and not any(each.name == "__await__" for each in definition.members)
    )
    return operand if operation is Operation.AWAIT and plain else UNKNOWN


def _call(code: "Resolver", unit: Unit, call: Call) -> Value:
    known = code.language(unit.facts.language).result(unit, call)
    return known or either(_result(code, each) for each in options_of(callee(code, unit, call)))


def callee(code: "Resolver", unit: Unit, call: Call) -> Value:
    """What a call runs. For an object, that is its `__call__` or its call signature."""
    found = code.value(unit, call.callee, typed=call.form is Form.RECORD)
    name = code.language(unit.facts.language).call_member
    return either(
        code.settle(code.member(each, name, called=True))
        if name and isinstance(each, Instance) and call.form is Form.CALL
        else each
        for each in options_of(found)
    )


def _result(code: "Resolver", called: Value) -> Value:
    match called:
        case Type():
            return _made(code, called)
        case Function():
            return either(returned(code, called, symbol) for symbol in _newest(called.symbols))
        case Foreign():
            return (
                called.arguments[-1] if called.name == "Callable" and called.arguments else Foreign(called.name + "()")
            )
        case Unknown():
            return Unknown(called.reason)
    return UNKNOWN


def _made(code: "Resolver", made: Type) -> Value:
    if made.symbols[0].definition.sort is Sort.VARIANT:
        return UNKNOWN
    maker = code.member(made, "__new__") if made.symbols[0].unit.facts.language == "python" else None
    return Instance(made.symbols, exact=not isinstance(maker, Found))


def _newest(symbols: tuple[Symbol, ...]) -> list[Symbol]:
    """A planned version that does not say what it returns leaves that as it was."""
    return [each for each in symbols if each.definition.annotated] or list(symbols)


def returned(code: "Resolver", function: Function, symbol: Symbol) -> Value:
    unit, definition = symbol.unit, symbol.definition
    value = code.instance(unit, definition.type) if definition.annotated else code.value(unit, definition.value)
    return code.language(unit.facts.language).returned(function, symbol, UNKNOWN if value == NOTHING else value)


def found(code: "Resolver", lookup: Found, typed: bool) -> Value:
    symbols, owner = lookup.symbols, lookup.owner
    language = code.language(symbols[0].unit.facts.language)
    if owner is not None and (special := language.member_value(symbols, owner)):
        return special
    if not typed:  # a type and a value may share a name
        symbols = tuple(each for each in symbols if each.definition.sort not in _ONLY_TYPES) or symbols
    types = [each for each in symbols if each.definition.sort in _RECORDS]
    functions = tuple(each for each in symbols if each.definition.sort is Sort.FUNCTION)
    values: list[Value] = [*_versions(types), *([Function(functions, owner)] if functions else [])]
    others = [each for each in symbols if each.definition.sort not in _RECORDS and each not in functions]
    annotated = any(each.definition.annotated for each in others)
    for symbol in others:
        value = _single(code, symbol, typed)
        if values and symbol.planned and symbol.definition.sort is Sort.IMPORT and isinstance(value, Unknown):
            continue  # an import that leads nowhere, or back here, does not unsettle a definition
        # What is assigned only narrows a declared type.
        if symbol.definition.annotated or not annotated or (language.dynamic and isinstance(value, Instance)):
            values.append(value)
    value = either(values)
    return UNKNOWN if value == NOTHING else value


def _versions(types: list[Symbol]) -> list[Type]:
    """Types of one name are versions of one type, unless they are in different folders."""
    groups: dict[tuple[str, str], list[Symbol]] = {}
    for each in types:
        groups.setdefault(((each.unit.path or "").rpartition("/")[0], each.definition.name), []).append(each)
    return [Type(tuple(group)) for group in groups.values()]


def _single(code: "Resolver", symbol: Symbol, typed: bool) -> Value:
    unit, definition = symbol.unit, symbol.definition
    match definition.sort:
        case Sort.IMPORT:
            return code.value(unit, definition.value, typed)
        case Sort.ALIAS:
            return code.value(unit, definition.type, typed=True)
        case Sort.TYPE_PARAMETER:
            return Unknown("its type is a type parameter", definition.name)
        case Sort.MODULE:
            return code.language(unit.facts.language).inner_module(symbol)
    if definition.annotated:
        return code.instance(unit, definition.type)
    value = code.value(unit, definition.value, typed)
    return _inexact(value) if definition.sort is Sort.FIELD else value


def _inexact(value: Value) -> Value:
    """Other code may put a subclass's instance in a field."""
    if isinstance(value, Either):
        return either(_inexact(each) for each in value.options)
    return replace(value, exact=False) if isinstance(value, Instance) else value
