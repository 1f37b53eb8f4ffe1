"""Members that a value may have although its declared type does not: a subclass's, or one that code puts there."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from predispatch.resolve.find import FILES, files_with, type_of
from predispatch.resolve.members import bases, lineage
from predispatch.resolve.sources import mentions, text_of
from predispatch.resolve.values import Foreign, Found, Instance, Missing, Symbol, Type, Unit
from predispatch.syntax.expressions import Member, last_name
from predispatch.syntax.facts import TYPES

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

ON_A_SUBCLASS = "is only on the subclass"


def added_elsewhere(code: "Resolver", owner: Type | Instance, name: str) -> str | None:
    """Why a member that a type lacks may still be on a value of that type."""
    unit = owner.symbols[-1].unit
    exact, checked = isinstance(owner, Instance) and owner.exact, (unit.path or "").endswith(("ts", "tsx"))
    if not code.language(unit.facts.language).dynamic or (exact and checked):
        return None
    # A Python mixin may count on any class that it is mixed with, so the name may be in another file.
    for subtype in () if exact else subtypes(code, owner.symbols, name if checked else ""):
        answer, title = code.member(Instance(subtype.symbols), name), subtype.symbols[0].definition.name
        if isinstance(answer, Found):
            return f"`{name}` {ON_A_SUBCLASS} `{title}`"
        if not isinstance(answer, Missing) and len(bases(code, subtype.symbols)) > 1:
            return f"`{name}` may come from another base of the subclass `{title}`"
    if owner.symbols[-1].definition.name.endswith("Mixin") and not exact:
        return f"`{name}` may come from a class that it is mixed with"
    files = [] if checked else files_with(code, name, unit.facts.language)[:FILES]
    path = next((path for path in files if _stores(code, path, name, owner)), None)
    return path and f"`{path}` assigns `{name}` from outside the class"


def subtypes(code: "Resolver", symbols: tuple[Symbol, ...], word: str = "", depth: int = 4) -> Iterator[Type]:
    """The types that are built on this one, in files that hold `word`."""
    title, language = symbols[0].definition.name, symbols[0].unit.facts.language
    if not title or not depth:
        return
    name = re.escape(title)
    inherits = re.compile(rf"\b(?:class|extends)\b[^\n]{{0,200}}\b{name}\b|^ +{name}(?:\[.*\])?,?$", re.M)
    paths = (path for path in files_with(code, title, language) if mentions(code.ground, path, word))
    heirs = (path for path in paths if inherits.search(_lines_with(text_of(code.ground, path), title)))
    for unit in (each for path in heirs for each in code.layers(path)):
        for _, each in unit.facts.walk():
            if each.sort in TYPES and any(last_name(base) == title for base in each.bases):
                kind = type_of(code, Symbol(unit, each))
                if Type(symbols) in bases(code, kind.symbols):
                    yield kind
                    yield from subtypes(code, kind.symbols, word, depth - 1)


def _lines_with(text: str, word: str) -> str:
    return "\n".join([line for line in text.split("\n") if word in line])


def _stores(code: "Resolver", path: str, name: str, owner: Type | Instance) -> bool:
    """Whether a file assigns this member to something that may be of the type."""
    text, word = text_of(code.ground, path), re.escape(name)
    setting = _lines_with(text, "setattr")
    if name in setting and re.search(rf"""(?<!monkeypatch\.)setattr(?:__)?\([^\n]{{0,80}}["']{word}["']""", setting):
        return True
    # With the name first, the search can skip to it.
    stored = rf"\.{word}(?<!\bself\.{word})(?<!\bthis\.{word})\s*(?:=(?!=)|,.{{0,80}} = )"
    if f".{name}" not in text or not re.search(stored, text):
        return False
    units = code.layers(path)
    return any(unit.facts.language != "python" or _may_store(code, unit, name, owner) for unit in units)


def _related(code: "Resolver", one: tuple[Symbol, ...], other: tuple[Symbol, ...]) -> bool:
    return Type(one) in lineage(code, other) or Type(other) in lineage(code, one)


def _may_store(code: "Resolver", unit: Unit, name: str, owner: Type | Instance) -> bool:
    stores = (use for use in unit.facts.uses if isinstance(use, Member) and use.stored and use.name == name)
    for use in (each for each in stores if last_name(each.owner) != "self" and "mock" not in last_name(each.owner)):
        target = code.value(unit, use.owner)
        another = isinstance(target, Type | Instance) and not _related(code, target.symbols, owner.symbols)
        if not another and not (isinstance(target, Foreign) and "Mock" in target.name):
            return True
    return False
