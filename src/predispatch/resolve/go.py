"""Go's modules, packages and method sets."""

import posixpath
import re
from collections.abc import Collection, Iterator

from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.ground.ignore import ignored_by
from predispatch.ground.tree import Kind
from predispatch.resolve.language import Language, Signature
from predispatch.resolve.names import declared, starred
from predispatch.resolve.records import record_signatures
from predispatch.resolve.sources import mentions, text_of, unreadable
from predispatch.resolve.values import (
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
)
from predispatch.syntax.expressions import Call, Form, Import, Inline, Member, Name, dotted
from predispatch.syntax.facts import Parameter, Passing, Sort

_BUILTINS = words(
    "append cap clear close complex copy delete imag len make max min new panic print println real recover any bool "
    "byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint uint8 "
    "uint16 uint32 uint64 uintptr"
)
# A project's package may have the name of one of these.
_STANDARD = words(
    "context errors http json log slog math net os path rand runtime sql sync template testing time url user exec "
    "signal hash crypto tls io fs embed flag debug metrics trace token parser types"
)
_LOCK = frozenset({"Lock", "Unlock", "TryLock", "RLock", "RUnlock", "TryRLock", "RLocker"})
_KNOWN = {
    "error": {"Error"},
    "sync.Mutex": _LOCK,
    "sync.RWMutex": _LOCK,
    "io.Closer": {"Close"},
    "list": (),
    "dict": (),
}
_FUNCTIONS = (Sort.FUNCTION, Sort.EXTENSION)
_MODULE_LINE = lazy(r'^module[ \t]+"?([^\s"]+)', re.M)
_DEFINES = lazy(r"^(?:func (?:\([^)\n]*\) ?)?|type |var |const |\t| ++)(\w++(?:, \w++)*)(?![.:])", re.M)
_GENERATED = ("zz_generated.go", "x.pb.go", "x_gen.go", "x.gen.go", "x_templ.go", "x_generated.go")


def _names(text: str) -> set[str]:
    """Every name that a file defines, among others."""
    return {name for names in _DEFINES.findall(text) for name in names.split(", ")}


def _is_a_qualifier(unit: Unit, name: str, typed: bool) -> bool:
    """Outside a whole function, it may be a local that is not shown."""
    uses = [each for each in unit.facts.uses if isinstance(each, Member) and dotted(each.owner) == name]
    if any(each.static for each in uses) or typed:
        return any(each.static for each in uses)
    whole = [each for each in unit.facts.definitions if each.sort in _FUNCTIONS and each.name != "_"]
    inside = all(any(each.line <= use.line <= each.end_line for each in whole) for use in uses)
    return bool(uses) and inside and not unit.facts.errors and not (unit.snippet and "..." in unit.snippet.text)


class Go(Language):
    def module(self, unit: Unit, imported: Import) -> Lookup:
        name, modules = imported.module, self.ground.memo("go modules", self._modules)
        own = [prefix for prefix in modules if name == prefix or name.startswith(prefix + "/")]
        if not own:
            return Foreign(name)
        prefix = max(own, key=len)
        folder = posixpath.join(modules[prefix], name[len(prefix) + 1 :]).strip("/")
        if self._files(folder):
            return Module("go", folder)
        if self.ground.kind(folder) is Kind.SUBMODULE or self._generated(folder) or self._required(name):
            return Unknown(f"`{folder}` may be generated, or come from elsewhere")
        return Missing(name, path=folder)

    def _modules(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for path in sorted(self.ground.named("go.mod"), key=len):
            for name in _MODULE_LINE.findall(text_of(self.ground, path)):
                found.setdefault(name, posixpath.dirname(path))
        return found

    def _required(self, name: str) -> bool:
        """A module may be published under a path inside another's."""
        required = (
            each
            for path in self.ground.named("go.mod")
            for each in re.findall(r"(?<!\S)(\S++) v\d", text_of(self.ground, path))
        )
        modules = self.ground.memo("go modules", self._modules)
        return any(f"{name}/".startswith(f"{each}/") and each not in modules for each in required)

    def _generated(self, folder: str) -> bool:
        return any(ignored_by(self.ground, posixpath.join(folder, name)) for name in _GENERATED)

    def _files(self, folder: str) -> list[str]:
        def listed() -> list[str]:
            names = self.ground.children(folder)
            paths = [posixpath.join(folder, name) for name in names if name.endswith(".go")]
            edited = (path for path in self.ground.changed_paths() if posixpath.dirname(path) == folder)
            paths += (path for path in edited if path.endswith(".go") and self.ground.is_file(path))
            return list(dict.fromkeys(paths))

        return self.ground.memo(("go files", folder), listed)

    def _units(self, folder: str, *words: str) -> list[Unit]:
        """The layers of the package's files that may define these names."""
        paths = (path for path in self._files(folder) if self._may_define(path, words))
        return sorted((unit for path in paths for unit in self.code.layers(path)), key=lambda unit: not unit.snippet)

    def _may_define(self, path: str, words: tuple[str, ...]) -> bool:
        if not mentions(self.ground, path, *words):
            return False
        if self.ground.changes(path) or not words[-1]:
            return True
        return words[-1] in self.ground.base.memo(("go names", path), lambda: _names(text_of(self.ground, path)))

    def _in_package(self, units: list[Unit], name: str, typed: bool) -> Found | None:
        found = declared(self.code, [(each, 0) for each in units], name, typed)
        symbols = [each for each in found.symbols if each.definition.sort is not Sort.IMPORT] if found else []
        # `:=` at the top of a fragment is a local of some function.
        return Found(tuple(kept)) if (kept := [each for each in symbols if not each.definition.at]) else None

    def exported(self, module: Module, name: str, typed: bool) -> Lookup:
        units = [each for each in self._units(module.path, name) if not each.facts.package.endswith("_test")]
        if found := self._in_package(units, name, typed):
            return found if name[0].isupper() else Missing(name, module, hidden=found.symbols[0])
        return self._doubt(module.path, name) or Missing(name, module)

    def _doubt(self, folder: str, name: str) -> Unknown | None:
        for path in self._files(folder):
            if (
                self.ground.origin(path) is None
                and not path.endswith("_test.go")
                and (why := unreadable(self.ground, path))
            ):
                return Unknown(why)
        # Damage may hide a definition from `_units` too, so any file with the word counts.
        holding = (path for path in self._files(folder) if mentions(self.ground, path, name))
        if any(unit.facts.errors and not unit.snippet for path in holding for unit in self.code.layers(path)):
            return Unknown(f"part of `{folder}` could not be parsed")
        return Unknown(f"`{folder}` may have generated files") if self._generated(folder) else None

    def top(self, unit: Unit, scope: int, name: str, typed: bool) -> Lookup | None:
        return self._in_file(unit, name, typed) or self._unimported(unit, name, typed)

    def _unimported(self, unit: Unit, name: str, typed: bool) -> Module | None:
        """A fragment's `tides.Gauge` is of the one package that the repository imports under that name."""
        if unit.snippet is None or not name.islower() or not _is_a_qualifier(unit, name, typed):
            return None
        if not any(self._files(each) for each in self.ground.named(name)):
            return None
        lines = (each.excerpt.removeprefix("import ") for each in self.ground.search(f'{name}"', "*.go"))
        paths = {each[1:-1] for each in lines if each.startswith('"') and each.endswith((f'/{name}"', f'"{name}"'))}
        module = self.module(unit, Import(paths.pop(), None, 1)) if len(paths) == 1 else None
        own = isinstance(module, Module) and module.path == posixpath.dirname(unit.path or "")
        return module if isinstance(module, Module) and not own and name not in _STANDARD else None

    def _in_file(self, unit: Unit, name: str, typed: bool) -> Lookup | None:
        if unit.path is None:
            return None
        places = [(each, 0) for each in (unit, *self.code.layers(unit.path))]
        found = declared(self.code, places, name, typed)
        if imports := [each for each in found.symbols if each.definition.sort is Sort.IMPORT] if found else []:
            return Found((imports[0],))
        if name in _BUILTINS and name not in ("min", "max", "clear"):
            return found
        package = next((each.facts.package for each, _ in places if each.facts.package), "")
        units = self._units(posixpath.dirname(unit.path), name)
        same = [each for each in units if not package or each.facts.package in ("", package)]
        return self._in_package(same, name, typed) or starred(self.code, places, name, typed)

    def builtin(self, unit: Unit, name: str) -> Value | None:
        return Foreign(name) if name in _BUILTINS else None

    def undefined(self, unit: Unit, name: Name) -> Missing | Unknown:
        """No import gives a bare name, so inside a whole function it can only be the package's."""
        folder, around = posixpath.dirname(unit.path or ""), unit.facts.definitions
        inside = any(
            each.line <= name.line <= each.end_line for each in around if each.sort in _FUNCTIONS and each.name != "_"
        )
        layers = self.code.layers(unit.path) if unit.path else ()
        if not inside or not layers or unit.facts.errors or any(each.facts.scopes[0].stars for each in layers):
            return super().undefined(unit, name)
        return self._doubt(folder, name.name) or Missing(name.name, Module("go", folder))

    def extensions(self, symbols: tuple[Symbol, ...], name: str) -> Iterator[Symbol]:
        unit, title = symbols[-1].unit, symbols[-1].definition.name
        units = self._units(posixpath.dirname(unit.path), title, name) if unit.path and title else []
        for each in dict.fromkeys((*units, *(symbol.unit for symbol in symbols if symbol.planned))):
            yield from (Symbol(each, d) for d in each.facts.definitions if d.sort is Sort.EXTENSION and d.name == title)

    def bases(self, symbol: Symbol) -> list[Value]:
        underlying = symbol.definition.type
        if underlying is None or isinstance(underlying, Inline):
            return super().bases(symbol)
        return [self.code.value(symbol.unit, underlying, typed=True)]

    def base_members(self, base: Foreign) -> Collection[str] | None:
        return _KNOWN.get(base.name, () if base.name in _BUILTINS else None)

    def opaque(self, owner: Type | Instance, name: str, called: bool) -> str | None:
        path = owner.symbols[-1].unit.path
        doubt = self._doubt(posixpath.dirname(path), name) if path else None
        return doubt.reason if doubt else None

    def spread(self, unit: Unit, call: Call, signatures: list[Signature]) -> Unknown | None:
        """`f(g())` passes all of g's results."""
        only = call.arguments[0].value if len(call.arguments) == 1 and call.form is Form.CALL else None
        if (
            not isinstance(only, Call)
            or only.form is not Form.CALL
            or all(len(each.parameters) < 2 for each in signatures)
        ):
            return None
        result = self.code.value(unit, only)
        single = isinstance(result, Instance) or (
            isinstance(result, Foreign) and result.name in (*_BUILTINS, "list", "dict")
        )
        return None if single else Unknown("its argument may give several results")

    def constructors(self, made: Type, call: Call) -> list[Signature] | Unknown | Foreign:
        if call.form is not Form.RECORD or made.symbols[-1].definition.type is not None:
            return Foreign("conversion")
        keyed = not call.arguments or any(each.name for each in call.arguments)
        passing = Passing.NAME if keyed else Passing.POSITION
        return record_signatures(
            self.code, made.symbols, lambda field: [Parameter(field.definition.name, passing, keyed)]
        )


LANGUAGE = Go
