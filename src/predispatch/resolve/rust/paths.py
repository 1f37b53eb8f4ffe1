"""What a Rust path leads to."""

import posixpath
import re

from predispatch.resolve.language import Language
from predispatch.resolve.names import Place, absent, declared, starred
from predispatch.resolve.rust import crates, library
from predispatch.resolve.scopes import in_scope
from predispatch.resolve.sources import text_of
from predispatch.resolve.values import (
    UNKNOWN,
    Foreign,
    Found,
    Lookup,
    Missing,
    Module,
    Symbol,
    Unit,
    Unknown,
    Value,
    either,
)
from predispatch.syntax.expressions import Import, Literal, Name
from predispatch.syntax.facts import Sort


def _inner(unit: Unit, scope: int) -> tuple[str, ...]:
    """The names of the modules written around a scope."""
    names: list[str] = []
    while scope:
        around = unit.facts.scopes[scope]
        names[:0] = [around.name] if around.sort is Sort.MODULE else []
        scope = around.parent or 0
    return tuple(names)


class RustPaths(Language):
    def module(self, unit: Unit, imported: Import) -> Lookup:
        head, *rest = imported.module.split("::")
        if imported.name is None and not rest and head not in ("self", "super", "crate"):
            return self.builtin(unit, head) or Foreign(head)
        answer = in_scope(self.code, unit, Name(head, imported.line, imported.scope, 0), typed=True)
        if isinstance(answer, Unknown) and head.islower() and head not in ("self", "super", "crate"):
            answer = answer if self._may_be_ours(head) else Foreign(head)
        for part in rest:
            if isinstance(answer, Missing):
                break
            answer = self._step(unit, self.code.settle(answer, typed=True), part, True)
        return self.code.settle(answer, typed=True) if isinstance(answer, Found) else answer

    def _may_be_ours(self, name: str) -> bool:
        return bool(self.ground.named(f"{name}.rs") or self.ground.named(f"{name}/mod.rs"))

    def imported(self, unit: Unit, imported: Import, module: Value, typed: bool) -> Lookup:
        return self._step(unit, module, imported.name or "", typed)

    def _step(self, unit: Unit, owner: Value, name: str, typed: bool) -> Lookup:
        answer = self.code.member(owner, name, typed=typed)
        if (
            isinstance(answer, Found)
            and isinstance(owner, Module)
            and unit.path
            and not any(each.definition.public or each.planned for each in answer.symbols)
            and crates.package_of(self.ground, unit.path) != crates.package_of(self.ground, owner.path)
        ):
            return Missing(name, owner, hidden=answer.symbols[0])
        return answer

    def _places(self, module: Module) -> list[Place]:
        units = self.code.layers(module.path)
        scopes = (
            (unit, i, scope)
            for unit in units
            for i, scope in enumerate(unit.facts.scopes if module.inner else unit.facts.scopes[:1])
        )
        return [(unit, i) for unit, i, scope in scopes if scope.sort is Sort.MODULE and _inner(unit, i) == module.inner]

    def exported(self, module: Module, name: str, typed: bool) -> Lookup:
        if name == "super":
            return either(crates.above(self.ground, module) or [UNKNOWN])
        places = self._places(module)
        found = (
            self._declared(places, name, typed)
            or self._planned_child(module, name)
            or starred(self.code, places, name, typed)
        )
        macros = (f"macro_rules! {name}", f"proc_macro_derive({name}")
        if found is None and crates.is_root(module.path) and any(self.ground.search(each, "*.rs") for each in macros):
            return Unknown(f"`{name}` may be an exported macro")
        answer = found or absent(self.code, module, places, name)
        return Missing(name, module) if found is None and self._not_generated(module, places, name) else answer

    def _not_generated(self, module: Module, places: list[Place], name: str) -> bool:
        """A module that is made from `.proto` files has only the names that they hold, in another letter case."""
        macros = {each for unit, scope in places for each in unit.facts.open.get(scope, ())}
        if not macros or not macros <= {"include_proto", "include_file_descriptor_set"}:
            return False
        schemas = [text_of(self.ground, path) for path in self.ground.glob("**/*.proto")]
        wanted = re.sub("_?(?:server|client)$|_", "", name.lower())
        return bool(schemas) and not any(wanted in each.lower().replace("_", "") for each in schemas)

    def _declared(self, places: list[Place], name: str, typed: bool) -> Found | None:
        """`let` at the top of a fragment is a local of some function, and `use a::f` may not bring a type."""
        found = declared(self.code, places, name, typed)
        symbols = [each for each in found.symbols if not each.definition.at] if found else []
        if typed and any(each.definition.sort is Sort.MODULE for each in symbols):
            symbols = [each for each in symbols if each.definition.sort is Sort.MODULE]
        return Found(tuple(symbols)) if symbols else None

    def _planned_child(self, module: Module, name: str) -> Module | None:
        """A plan that adds a file may take the `mod` line for granted."""
        found = crates.child(self.ground, module, name)
        return found if found and self.ground.changes(found.path) else None

    def inner_module(self, symbol: Symbol) -> Value:
        unit, definition = symbol.unit, symbol.definition
        if unit.path is None:
            return Unknown("the file of this snippet is not named")
        if definition.body is not None:
            return Module("rust", unit.path, _inner(unit, definition.body))
        scope = next(i for i, each in enumerate(unit.facts.scopes) if definition in each.names.get(definition.name, ()))
        paths = [each.string for each in definition.decorators if isinstance(each, Literal) and each.string]
        if paths:
            return Module("rust", posixpath.normpath(posixpath.join(posixpath.dirname(unit.path), paths[0])))
        found = crates.child(self.ground, Module("rust", unit.path, _inner(unit, scope)), definition.name)
        return found or Unknown(f"the file of the module `{definition.name}` is not there")

    def top(self, unit: Unit, scope: int, name: str, typed: bool) -> Lookup | None:
        own: list[Place] = [(unit, scope)]
        if unit.path is None:
            outer = self._declared([(unit, 0)], name, typed) if scope else None
            return outer or self.builtin(unit, name) or starred(self.code, own, name, typed)
        module = Module("rust", unit.path, _inner(unit, scope))
        if name in ("self", "super", "crate"):
            return self._relative(unit, module, name)
        # A test may be shown without the module that it goes in.
        tests = self._places(Module("rust", unit.path, ("tests",))) if unit.snippet and not scope else []
        places = self._places(module)
        found = self._declared(places, name, typed) or self._declared(tests, name, typed)
        return found or self.builtin(unit, name) or starred(self.code, [*dict.fromkeys(own + places)], name, typed)

    def _relative(self, unit: Unit, module: Module, name: str) -> Value:
        if name == "self":
            return module
        found = crates.above(self.ground, module) if name == "super" else crates.roots(self.ground, module.path)
        shows_tests = name == "super" and unit.snippet and not module.inner and "test]" in unit.snippet.text
        if shows_tests and not any(each.sort is Sort.MODULE for each in unit.facts.scopes[1:]):
            found.append(module)
        return either(found) if found else Unknown(f"the module above `{module.path}` was not found")

    def builtin(self, unit: Unit, name: str) -> Value | None:
        if name in library.PRELUDE:
            return Foreign(name)
        root = crates.crates(self.ground).get(name) if name.islower() else None
        if root:
            return Module("rust", root)
        return Foreign(name) if name in crates.dependencies(self.ground) and not self._may_be_ours(name) else None
