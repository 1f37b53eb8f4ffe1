"""What an annotation admits, and what an expression gives, as far as is needed to prove that the two cannot meet.

A `Value` tells where members come from, and so forgets `Partial`, `Option` and the strings of a union. A `Kind` keeps
them. An answer is the options of a union, without null and its like, and it is empty if anything may stand there.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from predispatch.core.records import frozen
from predispatch.core.text import words
from predispatch.resolve import standard
from predispatch.resolve.members import defined_elsewhere
from predispatch.resolve.standard import BOOLEAN, NUMBER, STRING
from predispatch.resolve.values import Foreign, Found, Function, Symbol, Type, Unit, options_of
from predispatch.syntax.expressions import (
    Call,
    Choice,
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
    last_name,
)
from predispatch.syntax.facts import TYPES, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

Typed: TypeAlias = tuple[Unit, Expression]

LIST, MAP = "a list", "a map"
FUTURE, OPTION, RESULT = "a result that is not awaited", "an `Option`", "a `Result`"
RECORD, OBJECT = "a named type", "an object"
_NUMBERS = words(
    "number int float int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 float32 float64 "
    "f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize"
)
_BUILT_IN = {
    **dict.fromkeys(_NUMBERS, NUMBER),
    **dict.fromkeys(("string", "str"), STRING),
    **dict.fromkeys(("boolean", "bool"), BOOLEAN),
    **dict.fromkeys(("list", "typing.List", "Array", "ReadonlyArray", "Vec"), LIST),
    **dict.fromkeys(("dict", "typing.Dict", "Record"), MAP),
    "Promise": FUTURE,
    "Option": OPTION,
    "Result": RESULT,
    "anyhow.Result": RESULT,
    **standard.TYPES,
}
_NULLS = words("None null undefined nil void")
_DEPTH = 25


@frozen(slots=True)
class Kind:
    name: str
    text: str | None = None  # the one string that it is
    inner: Typed | None = None  # the items of a list, or what a future, an option or a result holds
    symbols: tuple[Symbol, ...] = ()  # the versions of a record, or the one object literal
    partial: bool = False  # every field may be left out
    omitted: frozenset[str] = frozenset()
    brand: bool = False  # a string or a number that only a cast can make


Kinds: TypeAlias = tuple[Kind, ...]
_NULL = Kind("null")


def _union(options: Iterable[Kinds]) -> Kinds:
    found: list[Kind] = []
    for each in options:
        if not each:
            return ()
        found += each
    return tuple(dict.fromkeys(found))


def _literal(literal: Literal) -> Kinds:
    text = literal.text
    if literal.string is not None:
        plain = "\\" not in text and text[0] in "'\"`"
        return () if text[0] in "bBc" else (Kind(STRING, literal.string if plain else None),)
    if text in _NULLS:
        return (_NULL,)
    if text.lower() in ("true", "false"):
        return (Kind(BOOLEAN),)
    return (Kind(NUMBER),) if text.lstrip("-")[:1].isdigit() else ()


class Typer:
    """Answers for one value, and remembers the aliases that it went through."""

    def __init__(self, code: "Resolver") -> None:
        self.code = code
        self.aliases: list[Symbol] = []

    def admits(self, unit: Unit, annotation: Expression) -> Kinds:
        return tuple(each for each in self._type(unit, annotation, 0) if each is not _NULL)

    def gives(self, unit: Unit, value: Expression) -> Kinds:
        return tuple(each for each in self._value(unit, value, 0) if each is not _NULL)

    def _type(self, unit: Unit, kind: Expression, depth: int) -> Kinds:
        match kind:
            case _ if depth > _DEPTH:
                return ()
            case Literal():
                return _literal(kind)
            case Choice():
                return _union(self._type(unit, each, depth) for each in kind.options)
            case Inline() if kind.definition.sort is not Sort.FUNCTION:
                return self._record((Symbol(unit, kind.definition),), depth)
            case Generic(base=str(name)):
                return self._library(unit, name, kind.arguments, depth)
            case Generic(base=Name() | Member() as base):
                return self._named(unit, base, kind.arguments, depth + 1)
            case Name() | Member() | Import():
                return self._named(unit, kind, (), depth + 1)
        return ()

    def _named(self, unit: Unit, name: Name | Member | Import, arguments: tuple[Expression, ...], depth: int) -> Kinds:
        found = self.code.lookup(unit, name, typed=True)
        value = self.code.settle(found, typed=True)
        if isinstance(value, Type):
            return self._record(value.symbols, depth)
        if isinstance(value, Foreign) and value.last == last_name(name):
            rust_string = value.name == "String" and unit.facts.language == "rust"
            return self._library(unit, "str" if rust_string else value.name, arguments, depth)
        if not isinstance(found, Found):
            return ()
        oldest = found.symbols[-1]
        if oldest.planned and oldest.definition.sort is not Sort.IMPORT and defined_elsewhere(self.code, oldest):
            return ()  # the plan may show only the new part of it
        return _union(self._alias(each, depth) for each in found.symbols)

    def _alias(self, symbol: Symbol, depth: int) -> Kinds:
        unit, definition = symbol.unit, symbol.definition
        if definition.sort is Sort.IMPORT:
            return self._type(unit, definition.value, depth)
        self.aliases.append(symbol)
        if any(first <= definition.end_line + 1 and definition.line <= last for first, last in unit.facts.errors):
            return ()
        if definition.sort is Sort.VARIABLE and unit.facts.language == "python" and not definition.annotated:
            return self._type(unit, definition.value, depth) if last_name(definition.value) else ()
        return self._type(unit, definition.type, depth) if definition.sort is Sort.ALIAS else ()

    def _library(self, unit: Unit, name: str, arguments: tuple[Expression, ...], depth: int) -> Kinds:
        if name in _BUILT_IN:
            return (Kind(_BUILT_IN[name], inner=(unit, arguments[0]) if arguments else None),)
        if name in _NULLS:
            return (_NULL,)
        if name in ("typing.Optional", "typing.Union", "Readonly", "NonNullable"):
            return _union(self._type(unit, each, depth) for each in arguments)
        if name == "typing.Literal":
            return _union(_literal(each) if isinstance(each, Literal) else () for each in arguments)
        records = self._type(unit, arguments[0], depth) if name in ("Partial", "Omit") and arguments else ()
        if any(each.name is not RECORD for each in records):
            return ()
        if name == "Partial" or not records:
            return tuple(replace(each, partial=True) for each in records)
        keys = frozenset(each.text or "" for each in self._type(unit, arguments[-1], depth))
        return tuple(replace(each, omitted=each.omitted | keys) for each in records) if keys and all(keys) else ()

    def _record(self, symbols: tuple[Symbol, ...], depth: int) -> Kinds:
        unit, definition = symbols[-1].unit, symbols[-1].definition
        if definition.sort not in TYPES or (definition.sort is Sort.INTERFACE and unit.facts.language == "rust"):
            return ()
        if definition.type is not None:  # Go's `type Level int` takes any constant of that kind
            return self._type(unit, definition.type, depth + 1)
        if unit.facts.language == "typescript" and definition.bases:
            parts = [self._type(unit, each, depth + 1) for each in definition.bases]
            plain = [each[0] for each in parts if len(each) == 1 and each[0].name in (STRING, NUMBER)]
            if plain:
                shapes = (each.definition for each in definition.bases if isinstance(each, Inline))
                brand = any(not mark.optional for each in shapes for mark in each.members)
                return (Kind(plain[0].name, symbols=symbols, brand=brand),)
        return (Kind(RECORD, symbols=symbols),)

    def _value(self, unit: Unit, value: Expression, depth: int) -> Kinds:
        match value:
            case _ if depth > _DEPTH:
                return ()
            case Literal():
                return _literal(value)
            case Choice():
                return _union(self._value(unit, each, depth + 1) for each in value.options)
            case Inline(instance=True):
                return (Kind(OBJECT, symbols=(Symbol(unit, value.definition),)),)
            case Generic(base=str(name)):
                return (Kind(_BUILT_IN[name]),) if name in _BUILT_IN else ()
            case Name() | Member():
                return self._variable(unit, value, depth + 1)
            case Call():
                return self._result(unit, value, depth + 1)
            case Step(operation=Operation.INSTANCE):
                return self._type(unit, value.operand, depth + 1)
            case Step(operation=Operation.AWAIT | Operation.UNWRAP | Operation.EACH):
                return _union(self._opened(each, value.operation) for each in self.gives(unit, value.operand))
            case Step(operation=Operation.PART, operand=Call() as call):
                called = self.code.value(unit, call.callee)
                if isinstance(called, Foreign) and (known := standard.part_of(called.name, value.index)):
                    return (Kind(known),)
                parts = (_part(each, value.index) for each in self.functions(unit, call))
                return _union(self._type(*each, depth + 1) for each in parts)
        return ()

    def _opened(self, kind: Kind, operation: Operation) -> Kinds:
        opens = {Operation.AWAIT: (FUTURE,), Operation.EACH: (LIST,)}.get(operation, (OPTION, RESULT))
        return self._type(*kind.inner, 0) if kind.name in opens and kind.inner else ()

    def _variable(self, unit: Unit, name: Name | Member, depth: int) -> Kinds:
        found = self.code.lookup(unit, name)
        if not isinstance(found, Found):
            return ()
        if any(each.definition.sort not in (Sort.VARIABLE, Sort.PARAMETER, Sort.FIELD) for each in found.symbols):
            return ()
        if isinstance(found.owner, Type):
            return ()
        return _union(self._held(each, isinstance(name, Name), depth) for each in found.symbols)

    def _held(self, symbol: Symbol, local: bool, depth: int) -> Kinds:
        if symbol.definition.annotated:
            return self._type(symbol.unit, symbol.definition.type, depth)
        return self._value(symbol.unit, symbol.definition.value, depth) if local and symbol.planned else ()

    def functions(self, unit: Unit, call: Call) -> list[Symbol]:
        """Every version of what is called, or none if it may be something other than a function."""
        called = options_of(self.code.value(unit, call.callee))
        functions = [each for each in called if isinstance(each, Function)]
        return [each for function in functions for each in function.symbols] if len(functions) == len(called) else []

    def _result(self, unit: Unit, call: Call, depth: int) -> Kinds:
        language = unit.facts.language
        if isinstance(call.callee, Generic) and call.callee.base == "dict":
            return (Kind(MAP),)
        if language == "rust" and last_name(call) in ("Some", "to_string"):
            return (Kind(OPTION if last_name(call) == "Some" else STRING),)
        if isinstance(made := self.code.value(unit, call.callee, typed=call.form is Form.RECORD), Type):
            return self._record(made.symbols, depth)
        if isinstance(made, Foreign):
            name = standard.TYPES.get(made.name) if call.form is Form.NEW else standard.result_of(language, made.name)
            return (Kind(name),) if name else ()
        return _union(self._returned(each, depth) for each in self.functions(unit, call))

    def _returned(self, function: Symbol, depth: int) -> Kinds:
        unit, definition = function.unit, function.definition
        if unit.facts.language == "python" and definition.marks - {"staticmethod", "classmethod"}:
            return ()
        kinds = self._type(unit, definition.type, depth)
        wrapped = kinds and definition.asynchronous and unit.facts.language != "typescript"
        return (Kind(FUTURE, inner=(unit, definition.type)),) if wrapped else kinds


def _part(function: Symbol, index: int) -> Typed:
    """One of the results of a Go function."""
    kind = function.definition.type
    results = kind.arguments if isinstance(kind, Generic) and kind.base == "tuple" else ()
    return function.unit, results[index] if index < len(results) and function.unit.facts.language == "go" else None
