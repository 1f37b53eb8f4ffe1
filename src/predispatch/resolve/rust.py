"""Rust's paths, `impl` blocks and traits."""

import posixpath
import re
from collections.abc import Collection, Iterator

from predispatch.resolve import rust_crates as crates
from predispatch.resolve import rust_library as library
from predispatch.resolve.find import files_with
from predispatch.resolve.language import Language, Signature
from predispatch.resolve.names import Place, absent, declared, in_scope, starred
from predispatch.resolve.records import record_signatures
from predispatch.resolve.sources import mentions
from predispatch.resolve.values import (
    UNKNOWN,
    Foreign,
    Found,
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
from predispatch.syntax.expressions import Call, Form, Import, Literal, Member, Name, last_name
from predispatch.syntax.facts import Parameter, Passing, Sort


def _inner(unit: Unit, scope: int) -> tuple[str, ...]:
    """The names of the modules written around a scope."""
    names: list[str] = []
    while scope:
        around = unit.facts.scopes[scope]
        names[:0] = [around.name] if around.sort is Sort.MODULE else []
        scope = around.parent or 0
    return tuple(names)


class Rust(Language):
    # Paths.

    def module(self, unit: Unit, imported: Import) -> Lookup:
        head, *rest = imported.module.split("::")
        if imported.name is None and not rest and head not in ("self", "super", "crate"):
            return self.builtin(unit, head) or Foreign(head)
        answer = in_scope(self.code, unit, Name(head, imported.line, imported.scope, 0), typed=True)
        if isinstance(answer, Unknown) and head.islower() and head not in ("self", "super", "crate"):
            answer = answer if self._may_be_ours(unit, head) else Foreign(head)
        for part in rest:
            if isinstance(answer, Missing):
                break
            answer = self._step(unit, self.code.settle(answer, typed=True), part, True)
        return self.code.settle(answer, typed=True) if isinstance(answer, Found) else answer

    def _may_be_ours(self, unit: Unit, name: str) -> bool:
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
        return found or absent(self.code, module, places, name)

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
        return Module("rust", root) if root else None

    # Members.

    def extensions(self, symbols: tuple[Symbol, ...], name: str) -> Iterator[Symbol]:
        title, path = symbols[-1].definition.name, symbols[-1].unit.path
        if symbols[-1].definition.sort is Sort.VARIANT:
            return
        units = [each.unit for each in symbols if each.planned]
        for file in self._files_of(title, path, name) if path else ():
            units += self.code.layers(file)
        for unit in dict.fromkeys(units):
            for each in unit.facts.definitions:
                if each.sort is Sort.EXTENSION and each.name == title and self._extends(Symbol(unit, each), symbols):
                    yield Symbol(unit, each)

    def _files_of(self, title: str, path: str, name: str) -> list[str]:
        def implementing() -> list[str]:
            shape = re.compile(rf"\b(?:impl|for)\b[^{{;\n]*\b{re.escape(title)}\b")
            files = (each for each in self.ground.files(crates.package_of(self.ground, path)) if each.endswith(".rs"))
            holding = (each for each in files if mentions(self.ground, each, title))
            return [each for each in holding if each == path or self.ground.changes(each) or self._has(each, shape)]

        found = self.ground.memo(("impls", title, path), implementing)
        return [each for each in found if mentions(self.ground, each, name)]

    def _has(self, path: str, shape: re.Pattern[str]) -> bool:
        return (
            not self.code.layers(path) if self.ground.size(path) > 2**23 else bool(shape.search(self.ground.text(path)))
        )

    def _extends(self, extension: Symbol, symbols: tuple[Symbol, ...]) -> bool:
        target = self.code.value(extension.unit, extension.definition.type, typed=True)
        types = [each for each in options_of(target) if isinstance(each, Type)]
        places = {(each.unit.path, each.definition.line) for kind in types for each in kind.symbols}
        return isinstance(target, Unknown) or any((each.unit.path, each.definition.line) in places for each in symbols)

    def bases(self, symbol: Symbol) -> list[Value]:
        holders = (symbol, *self.extensions((symbol,), ""))
        return [
            self.code.value(each.unit, base, typed=True)
            for each in holders
            for base in each.definition.bases
            if last_name(base) not in library.PLAIN_TRAITS
        ]

    def base_members(self, base: Foreign) -> Collection[str] | None:
        return () if base.last in library.PLAIN_TRAITS else None

    def selects(self, symbol: Symbol, owner: Type | Instance, called: bool) -> bool:
        return (symbol.definition.sort is Sort.FIELD) == (isinstance(owner, Instance) and not called)

    def member_value(self, symbols: tuple[Symbol, ...], owner: Type | Instance) -> Value | None:
        variants = [each.definition for each in symbols if each.definition.sort is Sort.VARIANT]
        bare = variants and not any(each.members or each.parameters or each.open for each in variants)
        return Instance(owner.symbols) if bare else None

    def universal(self, owner: Type | Instance, name: str) -> bool:
        return name in library.UNIVERSAL

    def opaque(self, owner: Type | Instance, name: str, called: bool) -> str | None:
        title = owner.symbols[0].definition.name
        holders = (*owner.symbols, *self.extensions(owner.symbols, ""))
        marks = [last_name(mark) for each in holders for mark in each.definition.decorators]
        variant = name[:1].isupper() and not name.isupper()
        if variant or (isinstance(owner, Instance) and not called):
            return None
        if macro := next(
            (each for each in marks if each and each not in library.INERT and not _only_parses(each, name)), None
        ):
            return f"the macro `{macro}` may add to `{title}`"
        if any(each.definition.open and not each.planned for each in holders):
            return f"a macro adds to `{title}`"
        return self._from_elsewhere(title, name)

    def _from_elsewhere(self, title: str, name: str) -> str | None:
        """A trait of another crate, a blanket `impl` or a macro may give a type a method."""
        for path in files_with(self.code, name, "rust"):
            for unit in self.code.layers(path):
                for each in unit.facts.definitions:
                    shared = each.sort is Sort.INTERFACE or (each.sort is Sort.EXTENSION and each.name == title)
                    if shared and any(member.name == name for member in each.members):
                        return f"`{name}` may come from `{each.name}` in `{path}`"
                if unit.facts.open and mentions(self.ground, path, f"fn {name}"):
                    return f"a macro in `{path}` may add `{name}`"
        return None

    # Values.

    def library_type(self, name: Foreign) -> Value:
        last, arguments = name.last, name.arguments
        if last in library.POINTERS:
            return arguments[0] if arguments else UNKNOWN
        kind = "list" if last in library.LISTS else "dict" if last in library.MAPS else last
        return Foreign(kind if arguments else name.name, arguments)

    def result(self, unit: Unit, call: Call) -> Value | None:
        callee = call.callee
        if not isinstance(callee, Member):
            return None
        owner = self.code.value(unit, callee.owner, typed=callee.static)
        if isinstance(owner, Type | Instance):
            known = self.code.lookup(unit, callee)
            same = callee.name in ("clone", "to_owned", "default") and not isinstance(known, Found)
            variant = isinstance(known, Found) and known.symbols[0].definition.sort is Sort.VARIANT
            return instance_of(owner) if same or variant else None
        if not isinstance(owner, Foreign):
            return None
        if callee.static and call.arguments and callee.name in ("new", "clone"):
            inner = self.code.value(unit, call.arguments[0].value)
            return (
                inner
                if owner.last in library.POINTERS
                else Foreign(owner.last, (inner,))
                if owner.last in library.LOCKS
                else None
            )
        return _method_result(owner, callee.name) if owner.arguments else None

    def constructors(self, made: Type, call: Call) -> list[Signature] | Unknown | Foreign:
        if call.form is not Form.RECORD or made.symbols[-1].definition.parameters:
            if call.form is Form.RECORD:
                return Unknown("a tuple struct is built with numbered fields")
            return [Signature(each, each.definition.parameters, open=each.definition.open) for each in made.symbols]
        return record_signatures(self.code, made.symbols, _field)


def _field(field: Symbol) -> list[Parameter]:
    conditional = any(last_name(each) == "cfg" for each in field.definition.decorators)
    return [Parameter(field.definition.name, Passing.NAME, conditional)]


def _only_parses(macro: str, name: str) -> bool:
    """clap's derives add only methods for parsing a command line."""
    clap = macro in ("Parser", "Subcommand", "Args", "ValueEnum", "command", "clap")
    return clap and not re.search("parse|update|command|augment|matches|value|from_str|group", name)


def _method_result(owner: Foreign, name: str) -> Value:
    item = owner.arguments[-1] if owner.name == "dict" else owner.arguments[0]
    if owner.name in library.LOCKS and name in ("lock", "read", "write"):
        return Foreign("Locked", (item,))
    if owner.name in ("Result", "Option", "Locked"):
        return (
            item
            if name in library.OPENS
            else owner
            if name in (*library.TO_RESULT, "as_ref", "as_mut", "clone", "cloned")
            else UNKNOWN
        )
    if owner.name in ("list", "dict") and name in library.ONE_OF - ({"remove"} if owner.name == "list" else set()):
        return Foreign("Option", (item,))
    if owner.name == "dict" and name in ("values", "values_mut", "into_values"):
        return Foreign("list", (item,))
    if owner.name == "list" and name == "enumerate":
        return Foreign("list", (Foreign("tuple", (Foreign("usize"), item)),))
    return owner if name == "clone" or (owner.name == "list" and name in library.SAME) else UNKNOWN


LANGUAGE = Rust
