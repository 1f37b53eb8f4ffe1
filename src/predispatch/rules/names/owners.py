"""The types that the holder of a member may be, and what they say about that member."""

import re

from predispatch.core.records import frozen
from predispatch.resolve.find import type_of
from predispatch.resolve.habits import type_name
from predispatch.resolve.members import lineage, members_of
from predispatch.resolve.resolver import Resolver, resolver
from predispatch.resolve.sources import mentions
from predispatch.resolve.subtypes import added_elsewhere
from predispatch.resolve.values import Found, Instance, Missing, Symbol, Type, Unknown, options_of
from predispatch.rules.case import Case
from predispatch.rules.names.lookup import definitions, everywhere, packet_files
from predispatch.syntax.facts import TYPES, Sort


@frozen
class Membership:
    """With neither `found` nor `doubt`, the member is proven to be missing."""

    owner: Type
    found: Symbol | None = None
    doubt: str | None = None

    @property
    def definition(self) -> Symbol:
        return self.owner.symbols[-1]

    @property
    def title(self) -> str:
        return self.definition.definition.name


def types_called(case: Case, holder: str, path: str | None = None) -> list[Type]:
    """The type of that name. For a value, the type that it is declared with."""
    code = resolver(case.before)
    if holder[0].isupper() and not holder.isupper():
        return types_among(code, definitions(case, holder, path))
    declared = _declared(code, [*case.found(packet_files), *filter(None, [path])], holder)
    if declared or not case.packet.native:
        return declared
    homes = [each.unit.path or "" for each in everywhere(case, holder) if each.definition.sort is not Sort.FIELD]
    title = type_name(holder)
    return _declared(code, homes, holder) or types_among(code, definitions(case, title))


def types_among(code: Resolver, symbols: list[Symbol]) -> list[Type]:
    return list(dict.fromkeys(type_of(code, each) for each in symbols if each.definition.sort in (*TYPES, Sort.ALIAS)))


def _declared(code: Resolver, paths: list[str], name: str) -> list[Type]:
    """The types of the variables, parameters and fields of this name in some files."""
    found: list[Type] = []
    for path in paths:
        for unit in code.layers(path) if code.ground.is_file(path) and mentions(code.ground, path, name) else ():
            every = [each for _, each in unit.facts.walk()]
            annotations = (each.type for function in every for each in function.parameters if each.name == name)
            bound = (*unit.facts.scopes[0].names.get(name, ()), *(each for each in every if each.name == name))
            local = (each for scope in unit.facts.scopes[1:] for each in scope.names.get(name, ()))
            results = (each.type for each in every if each.name == name and each.sort is Sort.FUNCTION)
            values = [code.instance(unit, each) for each in (*annotations, *results)]
            values += (code.settle(Found((Symbol(unit, each),))) for each in [*bound, *local][:20])
            found += (
                Type(each.symbols) for value in values for each in options_of(value) if isinstance(each, Instance)
            )
    return [each for each in dict.fromkeys(found) if each.symbols[-1].definition.name]


def membership(case: Case, owners: list[Type], name: str) -> Membership:
    """A member is missing only if every type that may be meant lacks it."""
    answers = [_of_one(resolver(case.before), each, name) for each in owners]
    return next(iter([each for each in answers if each.found] or [each for each in answers if each.doubt] or answers))


def _of_one(code: Resolver, owner: Type, name: str) -> Membership:
    answers = [
        code.member(kind, name, called=called) for kind in (Instance(owner.symbols), owner) for called in (False, True)
    ]
    if found := next((each for each in answers if isinstance(each, Found)), None):
        return Membership(owner, next((each for each in found.symbols if not each.planned), found.symbols[0]))
    if other := next((each for each in answers if not isinstance(each, Missing)), None):
        return Membership(owner, doubt=other.reason if isinstance(other, Unknown) else "it may come from a library")
    if owner.symbols[-1].definition.sort is Sort.ALIAS:
        return Membership(owner, doubt="the type is an alias")
    # A field is often called by the key that it is serialised under.
    if owner.symbols[-1].unit.facts.language in ("go", "rust") and (tagged := _tagged(code, owner, name)):
        return Membership(owner, tagged)
    return Membership(owner, doubt=added_elsewhere(code, Instance(owner.symbols), name))


def _tagged(code: Resolver, owner: Type, name: str) -> Symbol | None:
    wanted = name.replace("_", "").lower()
    return next(
        (each for key, each in members_of(code, owner).named.items() if re.sub("_", "", key).lower() == wanted), None
    )


def homes_of(case: Case, owner: Type) -> list[str]:
    """The files where a member could be added to a type: its own, and those of its bases."""
    kinds = (each for each in lineage(resolver(case.before), owner.symbols) if isinstance(each, Type))
    return list(dict.fromkeys(symbol.unit.path for each in kinds for symbol in each.symbols[::-1] if symbol.unit.path))
