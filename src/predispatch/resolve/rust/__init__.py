"""Rust's values: what its pointers, containers and constructors give."""

from predispatch.resolve.language import Signature
from predispatch.resolve.records import record_signatures
from predispatch.resolve.rust import library
from predispatch.resolve.rust.impls import RustImpls
from predispatch.resolve.values import (
    UNKNOWN,
    Foreign,
    Found,
    Instance,
    Symbol,
    Type,
    Unit,
    Unknown,
    Value,
    instance_of,
)
from predispatch.syntax.expressions import Call, Form, Member, Name, last_name
from predispatch.syntax.facts import Parameter, Passing, Sort


class Rust(RustImpls):
    def receiver(self, value: Value) -> Value:
        """The name of a struct with no fields is also its only value."""
        return instance_of(value)

    def library_type(self, name: Foreign) -> Value:
        last, arguments = name.last, name.arguments
        if last in library.POINTERS:
            return arguments[0] if arguments else UNKNOWN
        kind = "list" if last in library.LISTS else "dict" if last in library.MAPS else last
        return Foreign(kind if arguments else name.name, arguments)

    def result(self, unit: Unit, call: Call) -> Value | None:
        callee = call.callee
        first = call.arguments[0].value if call.arguments else None
        if isinstance(callee, Name) and callee.name in ("Some", "Ok"):
            return Foreign("Option", (self.code.value(unit, first),))
        if not isinstance(callee, Member):
            return None
        owner = self.code.value(unit, callee.owner, typed=callee.static)
        if isinstance(owner, Type | Instance):
            known = self.code.lookup(unit, callee)
            if isinstance(known, Found):
                return instance_of(owner) if known.symbols[0].definition.sort is Sort.VARIANT else None
            return instance_of(owner) if callee.name in library.ITSELF else None
        if not isinstance(owner, Foreign):
            return None
        if callee.static and callee.name in ("new", "clone") and owner.last in library.POINTERS | library.LOCKS:
            inner = self.code.value(unit, first)
            return inner if owner.last in library.POINTERS else Foreign(owner.last, (inner,))
        return library.method_result(owner, callee.name) if owner.arguments else None

    def constructors(self, made: Type, call: Call) -> list[Signature] | Unknown | Foreign:
        if call.form is not Form.RECORD:
            return [Signature(each, each.definition.parameters, open=each.definition.open) for each in made.symbols]
        if made.symbols[-1].definition.parameters:
            return Unknown("a tuple struct is built with numbered fields")
        return record_signatures(self.code, made.symbols, _field)


def _field(field: Symbol) -> list[Parameter]:
    conditional = any(last_name(each) == "cfg" for each in field.definition.decorators)
    return [Parameter(field.definition.name, Passing.NAME, conditional)]


LANGUAGE = Rust
