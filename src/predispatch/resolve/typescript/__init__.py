"""The exports, classes and structural types of TypeScript and JavaScript."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import takewhile

from predispatch.core.patterns import lazy
from predispatch.resolve.evaluate import apply
from predispatch.resolve.language import Language, Signature
from predispatch.resolve.members import lineage, own
from predispatch.resolve.names import absent, declared, starred
from predispatch.resolve.sources import text_of
from predispatch.resolve.typescript import frameworks, library
from predispatch.resolve.typescript.modules import find_module
from predispatch.resolve.values import (
    UNKNOWN,
    Foreign,
    Found,
    Function,
    Instance,
    Lookup,
    Missing,
    Module,
    Symbol,
    Type,
    Unit,
    Unknown,
    Value,
    either,
    options_of,
)
from predispatch.syntax.expressions import Call, Form, Import, Member, Operation, dotted, last_name
from predispatch.syntax.facts import Sort
from predispatch.syntax.languages import language_of

_ADDS_MEMBERS = lazy(r"Object\.(?:assign|definePropert\w+)\(this\b(?!\.)")


def _is_plain(unit: Unit) -> bool:
    """JavaScript, where nothing checks a call and any code may add a member."""
    return not (unit.path or "").endswith(("ts", "tsx")) and (
        unit.path is not None or unit.snippet is None or unit.snippet.language[:1] == "j"
    )


class TypeScript(Language):
    dynamic = True
    call_member = "()"

    def module(self, unit: Unit, imported: Import) -> Lookup:
        key = ("typescript module", imported.module, unit.path and unit.path.rpartition("/")[0] + "/")
        return self.ground.memo(key, lambda: find_module(self.ground, imported.module, unit.path))

    def exported(self, module: Module, name: str, typed: bool) -> Lookup:
        if language_of(module.path) != "typescript":
            return Foreign(f"{module.path}.{name}")
        layers = self.code.layers(module.path)
        if symbols := tuple(Symbol(unit, each) for unit in layers for each in unit.facts.exports.get(name, ())):
            # A plan may write the file anew, and take the name from another.
            newer = [(unit, 0) for unit in takewhile(lambda unit: name not in unit.facts.exports, layers)]
            moved = starred(self.code, newer, name, typed)
            return Found((*(moved.symbols if isinstance(moved, Found) else ()), *symbols))
        places = [(unit, 0) for unit in layers]
        if name != "default" and (found := starred(self.code, places, name, typed)):
            return found
        answer, private = absent(self.code, module, places, name), declared(self.code, places, name, False)
        if isinstance(answer, Missing) and _is_plain(layers[-1]) and not any(each.facts.exports for each in layers):
            return Unknown(f"`{module.path}` exports nothing in a way that can be read")
        return replace(answer, hidden=private.symbols[0]) if private and isinstance(answer, Missing) else answer

    def whole(self, module: Module) -> Lookup:
        """`module.exports = Gauge` makes the module that class."""
        plain = module.path.endswith((".js", ".cjs"))
        found = (
            self.exported(module, "", False)
            if plain and "module.exports" in text_of(self.ground, module.path)
            else None
        )
        return found if isinstance(found, Found) else module

    def top(self, unit: Unit, scope: int, name: str, typed: bool) -> Lookup | None:
        return (
            declared(self.code, [(each, 0) for each in self.code.layers(unit.path)], name, typed) if unit.path else None
        )

    def builtin(self, unit: Unit, name: str) -> Value | None:
        return Foreign(name) if name in library.GLOBALS else None

    def bases(self, symbol: Symbol) -> list[Value]:
        """A class extends a value, and an interface a type."""
        if symbol.definition.sort is Sort.CLASS:
            return [self.code.value(symbol.unit, base) for base in symbol.definition.bases]
        every = (each for base in symbol.definition.bases for each in options_of(self.code.instance(symbol.unit, base)))
        return [Type(each.symbols) if isinstance(each, Instance) else each for each in every]

    def base_members(self, base: Foreign) -> Collection[str] | None:
        return library.BASES.get(base.name.removeprefix("node:"))

    def universal(self, owner: Type | Instance, name: str) -> bool:
        callable_ = isinstance(owner, Type) or any(each.name == "()" for each in owner.symbols[0].definition.members)
        return name in library.OBJECT or name.startswith("mock") or (callable_ and name in library.FUNCTION)

    def opaque(self, owner: Type | Instance, name: str, called: bool) -> str | None:
        unit, definition = owner.symbols[-1].unit, owner.symbols[-1].definition
        if not definition.name and not definition.members and not definition.bases:
            return "the object starts empty"
        if _is_plain(unit) and definition.sort is not Sort.CLASS:
            return "in JavaScript, any code may add to an object"
        if any(self._assigns_all(each) for each in owner.symbols if each.definition.sort is Sort.CLASS):
            return f"`{definition.name}` may get members from `Object.assign`"
        return None

    def _assigns_all(self, symbol: Symbol) -> bool:
        unit, definition = symbol.unit, symbol.definition
        text = unit.snippet.text if unit.snippet else self.ground.text(unit.path or "")
        body = "\n".join(text.split("\n")[definition.line - 1 : definition.end_line])
        extends = re.search(rf"\b{re.escape(definition.name)}\.prototype(?:,|(?:\.\w+|\[\w+\]) = )", text)
        return bool(extends or _ADDS_MEMBERS.search(body)) or (_is_plain(unit) and "this[" in body)

    def library_type(self, name: Foreign) -> Value:
        return library.library_type(self.code, name)

    def result(self, unit: Unit, call: Call) -> Value | None:
        function = self.code.value(unit, call.callee)
        if not isinstance(function, Foreign):
            return None
        if dotted(call) == "Array.from" and len(call.arguments) > 1:
            return UNKNOWN
        first = self.code.value(unit, call.arguments[0].value) if call.arguments else UNKNOWN
        owner = self.code.value(unit, call.callee.owner) if isinstance(call.callee, Member) else None
        return frameworks.result(self.code, function, first) or (
            library.method_result(self.code, owner, last_name(call), first) if isinstance(owner, Foreign) else None
        )

    def returned(self, function: Function, symbol: Symbol, value: Value) -> Value:
        if symbol.definition.open and not symbol.definition.annotated:
            return UNKNOWN
        if value == Foreign("this"):
            return function.owner if isinstance(function.owner, Instance) else UNKNOWN
        if not symbol.definition.asynchronous or symbol.definition.annotated:
            return value
        return Foreign("Future", (either(self._awaited(value)),))

    def _awaited(self, value: Value) -> Iterator[Value]:
        return (apply(self.code, Operation.AWAIT, each) for each in options_of(value))

    def signature(self, function: Function, symbol: Symbol) -> Signature | Unknown:
        parameters = symbol.definition.parameters
        if _is_plain(symbol.unit):
            parameters = tuple(replace(each, optional=True) for each in parameters)
        return Signature(symbol, parameters, open=symbol.definition.open)

    def constructors(self, made: Type, call: Call) -> list[Signature] | Unknown | Foreign:
        if call.form is not Form.NEW and last_name(call) != "super":
            return Unknown("a class is not called without `new`")
        for each in lineage(self.code, made.symbols):
            if not isinstance(each, Type):
                return each if isinstance(each, Foreign) else Unknown("its base class could not be resolved")
            if written := tuple(own(self.code, each.symbols, "constructor")):
                answers = (self.signature(Function(written), symbol) for symbol in written)
                return [answer for answer in answers if isinstance(answer, Signature)]
        whole = made.symbols[0].definition.sort is Sort.CLASS and isinstance(self.code.member(made, "\0"), Missing)
        return [Signature(made.symbols[-1], ())] if whole else Unknown("its constructor is not shown")


LANGUAGE = TypeScript
