"""Members that a value may have although its declared type does not: a subclass's, or one that code puts there."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from predispatch.resolve.find import FILES, files_with, type_of
from predispatch.resolve.members import bases
from predispatch.resolve.sources import text_of
from predispatch.resolve.values import Found, Instance, Symbol, Type
from predispatch.syntax.expressions import Member, Name, last_name
from predispatch.syntax.facts import TYPES

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver


def added_elsewhere(code: "Resolver", owner: Type | Instance, name: str) -> str | None:
    """Why a member that a type lacks may still be on a value of that type."""
    language = owner.symbols[0].unit.facts.language
    if not code.language(language).dynamic or not (files := files_with(code, name, language)):
        return None
    if not (isinstance(owner, Instance) and owner.exact):
        for subtype in subtypes(code, owner.symbols):
            if isinstance(code.member(Instance(subtype.symbols), name), Found):
                return f"`{name}` is only on the subclass `{subtype.symbols[0].definition.name}`"
    typed = (owner.symbols[-1].unit.path or "").endswith(("ts", "tsx"))
    path = next((path for path in files[:FILES] if not typed and _stores(code, path, name, owner)), None)
    return path and f"`{path}` assigns `{name}` from outside the class"


def subtypes(code: "Resolver", symbols: tuple[Symbol, ...], depth: int = 4) -> Iterator[Type]:
    title, language = symbols[0].definition.name, symbols[0].unit.facts.language
    if not title or not depth:
        return
    inherits = re.compile(
        rf"\b(?:class|extends)\b[^\n]{{0,200}}\b{re.escape(title)}\b|^\s*{re.escape(title)}\b[^\n=(:]*$", re.M
    )
    for path in files_with(code, title, language):
        for unit in code.layers(path) if inherits.search(text_of(code.ground, path)) else ():
            for _, each in unit.facts.walk():
                if each.sort in TYPES and any(last_name(base) == title for base in each.bases):
                    kind = type_of(code, Symbol(unit, each))
                    if any(getattr(base, "symbols", None) == symbols for base in bases(code, kind.symbols)):
                        yield kind
                        yield from subtypes(code, kind.symbols, depth - 1)


def _stores(code: "Resolver", path: str, name: str, owner: Type | Instance) -> bool:
    """Whether a file assigns this member to something that may be of the type."""
    stores = re.compile(
        rf"""(?<!\bself)(?<!\bthis)\.{re.escape(name)}\s*(?:=(?!=)|,.{{0,80}} = )"""
        rf"""|(?<!monkeypatch\.)setattr\([^\n]{{0,80}}["']{re.escape(name)}["']"""
    )
    for unit in code.layers(path):
        if not (found := stores.search(text_of(code.ground, path))):
            continue
        if found[0].startswith("setattr") or unit.facts.language != "python":
            return True
        for use in unit.facts.uses:
            own = isinstance(use, Member) and isinstance(use.owner, Name) and use.owner.name == "self"
            if isinstance(use, Member) and use.stored and use.name == name and not own:
                target = code.value(unit, use.owner)
                mock = "Mock" in getattr(target, "name", "") or "mock" in last_name(use.owner)
                if not mock and getattr(target, "symbols", owner.symbols) == owner.symbols:
                    return True
    return False
