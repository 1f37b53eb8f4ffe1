"""Python's modules, classes and fixtures."""

import builtins
from collections.abc import Collection

from predispatch.ground.tree import parents
from predispatch.resolve import python_library as library
from predispatch.resolve.evaluate import apply, returned
from predispatch.resolve.language import Language, Signature
from predispatch.resolve.members import bases, lineage, own
from predispatch.resolve.names import absent, declared, starred
from predispatch.resolve.python_modules import built, child, find_module, folder_of, join
from predispatch.resolve.python_records import allows_extra, altered, constructors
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
    instance_of,
    options_of,
)
from predispatch.syntax.expressions import Call, Import, Literal, Member, Name, Operation, dotted, last_name
from predispatch.syntax.facts import Definition, Passing, Sort


def _marks(definition: Definition) -> set[str]:
    return {last_name(each) for each in definition.decorators}


class Python(Language):
    dynamic = True

    def module(self, unit: Unit, imported: Import) -> Lookup:
        key = ("python module", imported.module, unit.path and unit.path.rpartition("/")[0] + "/")
        return self.ground.memo(key, lambda: find_module(self.ground, imported.module, unit.path))

    def exported(self, module: Module, name: str, typed: bool) -> Lookup:
        folder = folder_of(module)
        inner = None if folder is None else child(self.ground, folder, name)
        places = [(unit, 0) for unit in self.code.layers(module.path)] if module.path != folder else []
        found = declared(self.code, places, name, typed)
        if inner and (found is None or all(each.definition.sort is Sort.IMPORT for each in found.symbols)):
            # `from .load import load` puts a function where the module was, and `import a.load` puts it back.
            shadow = self.code.settle(found) if found else UNKNOWN
            return inner if isinstance(shadow, Unknown) else either((inner, shadow))
        if answer := found or starred(self.code, places, name, typed):
            return answer
        if name.startswith("__") and name.endswith("__") and name not in ("__version__", "__all__"):
            return Foreign(f"module.{name}")
        if declared(self.code, places, "__getattr__", False):
            return Unknown(f"`{module.path}` makes names with `__getattr__`")
        made = built(self.ground, join(folder, name)) if folder is not None else None
        return made or (Missing(name, module) if module.path == folder else absent(self.code, module, places, name))

    def top(self, unit: Unit, scope: int, name: str, typed: bool) -> Lookup | None:
        places = [(each, 0) for each in self.code.layers(unit.path)] if unit.path else []
        return declared(self.code, places, name, typed) or (
            None if hasattr(builtins, name) else starred(self.code, [(unit, 0), *places], name, typed)
        )

    def builtin(self, unit: Unit, name: str) -> Value | None:
        return Foreign(name) if hasattr(builtins, name) else None

    def parameter(self, unit: Unit, scope: int, name: str) -> Value | None:
        """pytest passes the nearest fixture of that name."""
        around = unit.facts.scopes[scope]
        test = unit.facts.scopes[around.parent or 0].names.get(around.name, unit.facts.loose)
        test = [each for each in test if each.body == scope]
        if not test or not (around.name.startswith("test") or "fixture" in _marks(test[0])) or name == around.name:
            return None
        given = (each.value for mark in test[0].decorators if isinstance(mark, Call) for each in mark.arguments[:1])
        if any(not isinstance(each, Literal) or name in each.text for each in given) or "patch" in _marks(test[0]):
            return None
        files = [unit.path, *(join(folder, "conftest.py") for folder in parents(unit.path))] if unit.path else []
        layers = ([(each, 0) for each in self.code.layers(path)] for path in files if self.ground.is_file(path))
        for places in ([(unit, around.parent or 0)], [(unit, 0)], *layers):
            if found := declared(self.code, places, name, False):
                return self._provided(self.code.settle(found))
        return None

    def _provided(self, fixture: Value) -> Value | None:
        if not isinstance(fixture, Function) or "fixture" not in _marks(fixture.symbols[0].definition):
            return None
        unit, definition = fixture.symbols[0].unit, fixture.symbols[0].definition
        made = self.code.value(unit, definition.value)
        value = self.code.instance(unit, definition.type) if definition.annotated else made
        if isinstance(made, Foreign) and made.name == "yield":
            return either(
                apply(self.code, Operation.EACH, each) if isinstance(each, Foreign) else each
                for each in options_of(value)
            )
        return value

    def base_members(self, base: Foreign) -> Collection[str] | None:
        return library.base_members(base.name)

    def universal(self, owner: Type | Instance, name: str) -> bool:
        return (name.startswith("__") and name.endswith("__")) or name == "mro" or bool(library.MOCK.fullmatch(name))

    def opaque(self, owner: Type | Instance, name: str, called: bool) -> str | None:
        title = owner.symbols[0].definition.name
        if own(self.code, owner.symbols, "__getattr__") or own(self.code, owner.symbols, "__getattribute__"):
            return f"`{title}` makes members with `__getattr__`"
        if allows_extra(lineage(self.code, owner.symbols)):
            return f"`{title}` allows extra fields"
        if name.startswith(f"_{title}__"):
            return "it is a private name, spelled from outside"
        return next((why for each in owner.symbols if (why := altered(each.definition))), None)

    def member_value(self, symbols: tuple[Symbol, ...], owner: Type | Instance) -> Value | None:
        getters = tuple(each for each in symbols if _marks(each.definition) & library.PROPERTIES)
        if getters:
            values = (returned(self.code, Function(getters, owner), each) for each in getters)
            return either(values) if isinstance(owner, Instance) else Foreign("property")
        shared = [each for each in symbols if each.definition.sort is Sort.FIELD and not each.definition.assigned]
        for value in (self.code.value(each.unit, each.definition.value) for each in shared):
            if isinstance(value, Function) or (
                isinstance(value, Instance) and isinstance(self.code.member(value, "__get__"), Found)
            ):
                return Unknown("it is a descriptor")
        if shared and any(
            isinstance(each, Foreign) and each.name.startswith("enum.") for each in lineage(self.code, owner.symbols)
        ):
            return Instance(owner.symbols) if not shared[0].definition.annotated else None
        return None

    def library_type(self, name: Foreign) -> Value:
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
            return (
                Foreign("list", arguments[:1])
                if arguments[1:] == (Foreign("literal"),)
                else Foreign("tuple", arguments)
            )
        kind = (
            "list"
            if last in library.LISTS
            else "dict"
            if last in library.DICTS
            else last
            if last == "Callable"
            else name.name
        )
        return Foreign(kind, arguments)

    def result(self, unit: Unit, call: Call) -> Value | None:
        callee, first = call.callee, next((each.value for each in call.arguments), None)
        if isinstance(callee, Name) and self.code.value(unit, callee) == Foreign(callee.name):
            return self._builtin_result(unit, callee, self.code.value(unit, first))
        if not isinstance(callee, Member):
            return None
        owner = self.code.value(unit, callee.owner)
        if isinstance(owner, Foreign) and owner.name == "dict" and len(owner.arguments) == 2:
            item, pair = owner.arguments[1], Foreign("tuple", owner.arguments)
            single = item if len(call.arguments) == 1 else UNKNOWN
            return {
                "get": single,
                "pop": single,
                "values": Foreign("list", (item,)),
                "items": Foreign("list", (pair,)),
            }.get(callee.name)
        copies = callee.name in ("model_copy", "model_validate", "model_validate_json", "model_construct", "_replace")
        return instance_of(owner) if copies and isinstance(owner, Type | Instance) else None

    def _builtin_result(self, unit: Unit, callee: Name, first: Value) -> Value | None:
        if callee.name == "super":
            around = self.code.value(unit, Name("self", callee.line, callee.scope, callee.at))
            above = bases(self.code, around.symbols) if isinstance(around, Instance) else []
            return instance_of(above[0]) if len(above) == 1 else UNKNOWN
        item = apply(self.code, Operation.EACH, first) if isinstance(first, Foreign) else UNKNOWN
        if callee.name == "enumerate":
            return Foreign("list", (Foreign("tuple", (Foreign("int"), item)),))
        if callee.name in ("list", "sorted", "reversed", "set", "tuple", "iter"):
            return Foreign("list", (item,))
        return UNKNOWN if callee.name in ("getattr", "next", "max", "min", "type") else None

    def returned(self, function: Function, symbol: Symbol, value: Value) -> Value:
        marks = _marks(symbol.definition)
        if marks - library.KEEPS_SIGNATURE - library.PROPERTIES:
            return Unknown("a decorator may change what it returns")
        if isinstance(value, Foreign) and value.last == "Self":
            value = instance_of(function.owner) if function.owner else UNKNOWN
        if marks & library.CONTEXT_MANAGERS:
            return Foreign("context", value.arguments[:1]) if isinstance(value, Foreign) else UNKNOWN
        yields = (isinstance(value, Foreign) and value.name == "yield") or last_name(symbol.definition.type).startswith(
            "Async"
        )
        return value if yields else super().returned(function, symbol, value)

    def signature(self, function: Function, symbol: Symbol) -> Signature | Unknown:
        definition, parameters = symbol.definition, symbol.definition.parameters
        for each in definition.decorators:
            if last_name(each) not in library.KEEPS_SIGNATURE or dotted(each) in ("patch", "mock.patch"):
                return Unknown(f"the decorator `{dotted(each)}` may change what `{definition.name}` takes")
        bound = isinstance(function.owner, Instance) or "classmethod" in _marks(definition)
        skipped = definition.receiver and bound and parameters[0].passing is not Passing.REST
        return Signature(symbol, parameters[skipped:], open=definition.open)

    def constructors(self, made: Type, call: Call) -> list[Signature] | Unknown | Foreign:
        if isinstance(call.callee, Name) and call.callee.name == "cls":
            found = constructors(self.code, made)
            subclassed = self.ground.search(f"({made.symbols[0].definition.name}", "*.py")
            return Unknown("`cls` may be a subclass") if any("class " in each.excerpt for each in subclassed) else found
        return constructors(self.code, made)


LANGUAGE = Python
