"""Python's modules and classes."""

import builtins
from collections.abc import Container
from dataclasses import replace

from predispatch.resolve.evaluate import returned
from predispatch.resolve.language import Language, Signature
from predispatch.resolve.members import lineage, own
from predispatch.resolve.names import absent, declared, starred
from predispatch.resolve.python import library, orm, results
from predispatch.resolve.python.fixtures import fixture_value
from predispatch.resolve.python.modules import built, child, find_module, folder_of, join, shared
from predispatch.resolve.python.records import allows_extra, altered, constructors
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
)
from predispatch.syntax.expressions import Call, Import, Name, dotted, last_name
from predispatch.syntax.facts import Parameter, Passing, Sort


def _are_columns(symbols: tuple[Symbol, ...]) -> bool:
    """On a model's class a field stands for its column, which has other members than its value."""
    return all(each.definition.sort is Sort.FIELD and each.definition.annotated for each in symbols)


class Python(Language):
    dynamic = True
    call_member = "__call__"

    def module(self, unit: Unit, imported: Import) -> Lookup:
        key = ("python module", imported.module, unit.path and unit.path.rpartition("/")[0] + "/")
        return self.ground.memo(key, lambda: find_module(self.ground, imported.module, unit.path))

    def exported(self, module: Module, name: str, typed: bool) -> Lookup:
        folder = folder_of(module)
        inner = None if folder is None else child(self.ground, folder, name)
        file = join(folder, "__init__.py") if module.path == folder else module.path
        places = [(unit, 0) for unit in self.code.layers(file)]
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
        made = None if folder is None else built(self.ground, join(folder, name)) or shared(self.ground, module, name)
        return made or (Missing(name, module) if module.path == folder else absent(self.code, module, places, name))

    def top(self, unit: Unit, scope: int, name: str, typed: bool) -> Lookup | None:
        places = [(each, 0) for each in self.code.layers(unit.path)] if unit.path else []
        return declared(self.code, places, name, typed) or (
            None if hasattr(builtins, name) else starred(self.code, [(unit, 0), *places], name, typed)
        )

    def builtin(self, unit: Unit, name: str) -> Value | None:
        return Foreign(name) if hasattr(builtins, name) else None

    def parameter(self, unit: Unit, scope: int, name: str) -> Value | None:
        return fixture_value(self.code, unit, scope, name)

    def base_members(self, base: Foreign) -> Container[str] | None:
        return library.base_members(base.name)

    def universal(self, owner: Type | Instance, name: str) -> bool:
        return (name.startswith("__") and name.endswith("__")) or name == "mro" or bool(library.MOCK.fullmatch(name))

    def opaque(self, owner: Type | Instance, name: str, called: bool) -> str | None:
        title = owner.symbols[0].definition.name
        if own(self.code, owner.symbols, "__getattr__") or own(self.code, owner.symbols, "__getattribute__"):
            return f"`{title}` makes members with `__getattr__`"
        if allows_extra(lineage(self.code, owner.symbols)):
            return f"`{title}` allows extra fields"
        if own(self.code, owner.symbols, "__table__"):
            return f"`{title}` takes its columns from a table"
        if name.isidentifier() and orm.is_model(self.code, owner) and (why := orm.added_by_another(self.code, name)):
            return why
        if name.startswith(f"_{title}__"):
            return "it is a private name, spelled from outside"
        return next((why for each in owner.symbols if (why := altered(each.definition))), None)

    def member_value(self, symbols: tuple[Symbol, ...], owner: Type | Instance) -> Value | None:
        getters = tuple(each for each in symbols if each.definition.marks & library.PROPERTIES)
        if getters:
            values = (returned(self.code, Function(getters, owner), each) for each in getters)
            return either(values) if isinstance(owner, Instance) else Foreign("property")
        if isinstance(owner, Type) and _are_columns(symbols) and orm.is_model(self.code, owner):
            return Foreign("column")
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
        return results.library_type(name)

    def result(self, unit: Unit, call: Call) -> Value | None:
        return orm.result(self.code, unit, call) or results.result(self.code, unit, call)

    def returned(self, function: Function, symbol: Symbol, value: Value) -> Value:
        marks = symbol.definition.marks
        if marks - library.KEEPS_SIGNATURE - library.PROPERTIES:
            return Unknown("a decorator may change what it returns")
        if isinstance(value, Foreign) and value.last == "Self":
            value = instance_of(function.owner) if function.owner else UNKNOWN
        if marks & library.CONTEXT_MANAGERS:
            return Foreign("context", value.arguments[:1]) if isinstance(value, Foreign) else UNKNOWN
        made = self.code.value(symbol.unit, symbol.definition.value) if symbol.definition.asynchronous else None
        yields = isinstance(made, Foreign) and made.name == "yield"
        yields |= last_name(symbol.definition.type).startswith("Async")
        return value if yields else super().returned(function, symbol, value)

    def signature(self, function: Function, symbol: Symbol) -> Signature | Unknown:
        definition, parameters = symbol.definition, symbol.definition.parameters
        for each in definition.decorators:
            if last_name(each) not in library.KEEPS_SIGNATURE or dotted(each) in ("patch", "mock.patch"):
                return Unknown(f"the decorator `{dotted(each)}` may change what `{definition.name}` takes")
        bound = isinstance(function.owner, Instance) or "classmethod" in definition.marks
        skipped = definition.receiver and bound and parameters[0].passing is not Passing.REST
        return Signature(symbol, parameters[skipped:], open=definition.open)

    def constructors(self, made: Type, call: Call) -> list[Signature] | Unknown | Foreign:
        if isinstance(call.callee, Name) and call.callee.name == "cls":
            found = constructors(self.code, made)
            subclassed = self.ground.search(f"({made.symbols[0].definition.name}", "*.py")
            return Unknown("`cls` may be a subclass") if any("class " in each.excerpt for each in subclassed) else found
        found = constructors(self.code, made)
        return self._with_implied(made, call, found) if isinstance(found, list) else found

    def _with_implied(self, made: Type, call: Call, found: list[Signature]) -> list[Signature] | Unknown:
        """Settings take options such as `_env_file`, and a model takes what a relation adds to it."""
        known, line = {each.name for each in found[0].parameters} if found else set(), lineage(self.code, made.symbols)
        settings = any(isinstance(each, Foreign) and each.name in library.SETTINGS for each in line)
        if not found or not found[0].record or not (settings or orm.is_model(self.code, made)):
            return found
        if any(each.name is None for each in call.arguments):
            return Unknown("it is given arguments by position")
        others = [each.name for each in call.arguments if each.name and each.name not in known]
        implied = [name for name in others if (name[0] == "_" if settings else orm.added_by_another(self.code, name))]
        extra = tuple(Parameter(name, Passing.NAME, True) for name in implied)
        return [replace(each, parameters=each.parameters + extra) for each in found]


LANGUAGE = Python
