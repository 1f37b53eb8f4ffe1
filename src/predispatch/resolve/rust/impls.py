"""The members that a Rust type gets from `impl` blocks, traits and macros."""

import re
from collections.abc import Collection, Iterator

from predispatch.resolve.find import files_with
from predispatch.resolve.rust import crates, library
from predispatch.resolve.rust.paths import RustPaths
from predispatch.resolve.sources import mentions, text_of
from predispatch.resolve.values import (
    Foreign,
    Instance,
    Symbol,
    Type,
    Unknown,
    Value,
    options_of,
)
from predispatch.syntax.expressions import last_name
from predispatch.syntax.facts import Sort


def _is_data(owner: Type | Instance, name: str, called: bool) -> bool:
    """Whether a use can only be of a field or a variant."""
    if isinstance(owner, Instance):
        return not called
    return (
        owner.symbols[0].definition.sort is Sort.ENUM
        and name[:1].isupper()
        and not name.isupper()
        and name not in ("Err", "Error", "Item", "Output", "Target")
    )


class RustImpls(RustPaths):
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
            shape = re.compile(rf"\b(?:impl|for)\b[^{{;\n]{{0,200}}\b{re.escape(title)}\b")
            files = (each for each in self.ground.files(crates.package_of(self.ground, path)) if each.endswith(".rs"))
            holding = (each for each in files if mentions(self.ground, each, title))
            return [each for each in holding if each == path or shape.search(text_of(self.ground, each))]

        found = self.ground.memo(("impls", title, path), implementing)
        return [each for each in found if mentions(self.ground, each, name)]

    def _extends(self, extension: Symbol, symbols: tuple[Symbol, ...]) -> bool:
        target = self.code.value(extension.unit, extension.definition.type, typed=True)
        types = [each for each in options_of(target) if isinstance(each, Type)]
        places = {(each.unit.path, each.definition.line) for kind in types for each in kind.symbols}
        return isinstance(target, Unknown) or any((each.unit.path, each.definition.line) in places for each in symbols)

    def bases(self, symbol: Symbol) -> list[Value]:
        """Its traits, and what it dereferences to."""
        found = []
        for holder in (symbol, *self.extensions((symbol,), "")):
            targets = [each.type for each in holder.definition.members if each.name == "Target"]
            traits = [each for each in holder.definition.bases if last_name(each) not in library.PLAIN_TRAITS]
            found += [self.code.value(holder.unit, each, typed=True) for each in targets or traits]
        return found

    def inherits(self, owner: Type | Instance, name: str, called: bool) -> bool:
        """A trait gives no field and no variant."""
        if not _is_data(owner, name, called):
            return True
        return any(
            last_name(base) == "Deref" for each in self.extensions(owner.symbols, "") for base in each.definition.bases
        )

    def base_members(self, base: Foreign) -> Collection[str] | None:
        return library.TRAITS.get(base.last)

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
        if _is_data(owner, name, called):
            return None
        if macro := next((each for each in marks if library.may_add(each, name)), None):
            return f"the macro `{macro}` may add to `{title}`"
        if any(each.definition.open and not each.planned for each in holders):
            return f"a macro adds to `{title}`"
        return self._from_elsewhere(title, name)

    def _from_elsewhere(self, title: str, name: str) -> str | None:
        """A trait of another crate, a blanket `impl` or a macro may give a type a method."""
        word = re.escape(name)
        declares = re.compile(rf"\b(?:fn|const) {word}\b|!\s*[({{\[]\s*{re.escape(title)}\b[^;]{{0,2000}}\b{word}\b")
        for path in files_with(self.code, name, "rust"):
            for unit in self.code.layers(path):
                for each in unit.facts.definitions:
                    shared = each.sort is Sort.INTERFACE or (each.sort is Sort.EXTENSION and each.name == title)
                    if shared and any(member.name == name for member in each.members):
                        return f"`{name}` may come from `{each.name}` in `{path}`"
                if unit.facts.open and not unit.snippet and declares.search(text_of(self.ground, path)):
                    return f"a macro in `{path}` may add `{name}`"
        return None
