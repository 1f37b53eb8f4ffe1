"""The members of a type: its own, those that are planned for it, and those that it inherits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from predispatch.core.records import frozen
from predispatch.resolve.find import by_name
from predispatch.resolve.holders import likely_holders
from predispatch.resolve.sources import is_created
from predispatch.resolve.values import (
    Foreign,
    Found,
    Instance,
    Lookup,
    Missing,
    Symbol,
    Type,
    Unknown,
    Value,
    best,
    options_of,
)
from predispatch.syntax.facts import TYPES, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

# A name that nothing has, to ask whether absence could be proven.
_NO_NAME = "\0"


@frozen
class Members:
    named: dict[str, Symbol]
    incomplete: str | None  # why there may be others


def members_of(code: "Resolver", owner: Type | Instance) -> Members:
    """All of a type's first-party members, inherited and planned ones too."""
    named: dict[str, Symbol] = {}
    for each in lineage(code, owner.symbols):
        for symbol in own(code, each.symbols, "") if isinstance(each, Type) else ():
            named.setdefault(symbol.definition.name, symbol)
    probe = code.member(owner, _NO_NAME)
    return Members(named, probe.reason.replace(f"`{_NO_NAME}`", "a member") if isinstance(probe, Unknown) else None)


def lineage(code: "Resolver", symbols: tuple[Symbol, ...]) -> list[Value]:
    """A type and all that it is built on, each before its own bases."""

    def collect() -> list[Value]:
        every: list[Value] = [Type(symbols)]
        for base in bases(code, symbols):
            every += lineage(code, base.symbols) if isinstance(base, Type) else [base]
        return list(reversed(dict.fromkeys(reversed(every))))

    return code.once(("lineage", symbols), collect, [Unknown("the type inherits from itself")])


def bases(code: "Resolver", symbols: tuple[Symbol, ...]) -> list[Value]:
    language = code.language(symbols[0].unit.facts.language)
    every = (each for symbol in symbols for base in language.bases(symbol) for each in options_of(base))
    return [each for each in dict.fromkeys(every) if each != Type(symbols)]


def own(code: "Resolver", symbols: tuple[Symbol, ...], name: str) -> list[Symbol]:
    """The members of this name that are not inherited, or all of them for "". Planned ones come first."""
    language = code.language(symbols[0].unit.facts.language)
    holders = (*symbols, *language.extensions(symbols, name))
    found = [
        Symbol(holder.unit, each) for holder in holders for each in holder.definition.members if name in ("", each.name)
    ]
    every = [*loose(code, symbols, name), *found]
    return sorted(every, key=lambda each: not each.planned)


def loose(code: "Resolver", symbols: tuple[Symbol, ...], name: str) -> Iterator[Symbol]:
    """Members that a fragment shows without their class, and that belong to this one."""
    path, title = symbols[-1].unit.path, symbols[-1].definition.name
    units = code.layers(path) if path and title and code.ground.changes(path) else ()
    for unit in units:
        for each in unit.facts.loose if unit.snippet else ():
            if name in ("", each.name) and title in _holders(code, Symbol(unit, each)):
                yield Symbol(unit, each)


def _holders(code: "Resolver", member: Symbol) -> set[str]:
    """The types of its file that a loose member may belong to."""
    unit, definition = member.unit, member.definition
    every = [each for layer in code.layers(unit.path or "") for each in layer.facts.definitions]
    types = [each for each in every if each.sort in (*TYPES, Sort.EXTENSION)]
    free = definition in unit.facts.definitions and definition.sort is Sort.FUNCTION
    if free and any(each.name == definition.name and each is not definition for each in every):
        return set()
    return {each.name for each in likely_holders(unit, definition.name, types)}


def member(code: "Resolver", owner: Type | Instance, name: str, called: bool) -> Lookup:
    language = code.language(owner.symbols[0].unit.facts.language)
    symbols = tuple(each for each in own(code, owner.symbols, name) if language.selects(each, owner, called))
    if symbols and not all(each.definition.assigned for each in symbols):
        return Found(symbols, owner)
    inherited = _inherited(code, owner, name, called) if language.inherits(owner, name, called) else None
    if symbols:  # an assignment may be to a field that a base declares
        return Found((*symbols, *(inherited.symbols if isinstance(inherited, Found) else ())), owner)
    if inherited is not None:
        return inherited
    if language.universal(owner, name):
        return Foreign(f"object.{name}")
    reason = _partial(code, owner.symbols) or language.opaque(owner, name, called)
    return Unknown(reason) if reason else Missing(name, owner)


def _inherited(code: "Resolver", owner: Type | Instance, name: str, called: bool) -> Lookup | None:
    answers = [_from_base(code, owner, base, name, called) for base in bases(code, owner.symbols)]
    answers = [each for each in answers if not isinstance(each, Missing)]
    # What an earlier base has hides what a later one has, so an unknown base matters only if it comes first.
    if not answers or not isinstance(answers[0], Found):
        found = [each for each in answers if isinstance(each, Found)]
        ordered = owner.symbols[0].unit.facts.language == "python"
        return next(iter(answers), None) if ordered or not found else replace(found[0], owner=owner)
    merged = best(each for each in answers if isinstance(each, Found))
    return replace(merged, owner=owner) if isinstance(merged, Found) else merged


def _from_base(code: "Resolver", owner: Type | Instance, base: Value, name: str, called: bool) -> Lookup:
    title = owner.symbols[0].definition.name or "the type"
    if isinstance(base, Type):
        answer = code.member(Instance(base.symbols) if isinstance(owner, Instance) else base, name, called=called)
        return Missing(name) if answer == Foreign(f"object.{name}") else answer
    if not isinstance(base, Foreign):
        return Unknown(f"`{title}` has a base whose members are not known")
    known = code.language(owner.symbols[0].unit.facts.language).base_members(base)
    if known is None:
        return Unknown(f"`{title}` is built on `{base.name}`, which is not in this repository")
    return Foreign(f"{base.name}.{name}") if name in known else Missing(name)


def _partial(code: "Resolver", symbols: tuple[Symbol, ...]) -> str | None:
    """Why the definitions of a type may not list all its members."""
    oldest = symbols[-1]
    title = oldest.definition.name or "the object"
    if any(each.definition.open for each in symbols if not each.planned) or all(
        each.definition.open for each in symbols
    ):
        return f"`{title}` has members that its definition does not list"
    if not oldest.planned or not oldest.definition.name:
        return None
    # A plan may show only the new part of a type that is defined somewhere else.
    if oldest.unit.path is None:
        return f"the file of `{title}` is not named, so this may be only a part of it"
    real, shown = code.ground.origin(oldest.unit.path), own(code, symbols, "")
    if not shown or (defined_elsewhere(code, oldest) if real else not is_created(code.ground, oldest.unit.path)):
        return f"the plan may show only a part of `{title}`"
    return None


def defined_elsewhere(code: "Resolver", symbol: Symbol) -> bool:
    return any(not each.planned for each in by_name(code, symbol.definition.name, symbol.unit.facts.language))
