"""What an interface, a trait or an abstract base asks of a type, and which of that the type lacks."""

from typing import TYPE_CHECKING

from predispatch.resolve.members import lineage, own
from predispatch.resolve.values import Foreign, Instance, Missing, Symbol, Type, Value
from predispatch.syntax.expressions import last_name
from predispatch.syntax.facts import Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_EMPTY_BASES = ("ABC", "Generic", "Protocol", "object", "EventEmitter")


def contracts_of(code: "Resolver", heir: Symbol) -> list[Type]:
    """The project's own types that it extends or says that it implements."""
    written = (*heir.definition.bases, *heir.definition.implements)
    return [kind for each in written if isinstance(kind := code.value(heir.unit, each, typed=True), Type)]


def unmet(code: "Resolver", heir: Symbol, contract: Type) -> list[Symbol]:
    definition = heir.definition
    if definition.sort is Sort.EXTENSION:
        given = {each.name for each in definition.members}
        return [each for each in _asked(code, contract) if each.definition.name not in given]
    line = lineage(code, (heir,))
    if not all(isinstance(each, Type) or (isinstance(each, Foreign) and each.last in _EMPTY_BASES) for each in line):
        return []
    if heir.unit.facts.language == "python" and not _is_enforced(heir, line):
        return []
    members = (member for each in line if isinstance(each, Type) for member in own(code, each.symbols, ""))
    given = {each.definition.name for each in members if not _is_abstract(each)}
    above = (each for each in lineage(code, contract.symbols) if isinstance(each, Type))
    asked = {each.definition.name: each for kind in above for each in _asked(code, kind)}
    return [each for name, each in asked.items() if name not in given]


def lacking_methods(code: "Resolver", given: tuple[Symbol, ...], interface: tuple[Symbol, ...]) -> tuple[str, ...]:
    """In Go, where a type implements an interface without saying so."""
    names = (each.definition.name for each in _asked(code, Type(interface)))
    return tuple(name for name in names if isinstance(code.member(Instance(given), name, called=True), Missing))


def _is_enforced(heir: Symbol, line: list[Value]) -> bool:
    """A Python class with an abstract method of its own is a base in its turn."""
    if any("abstractmethod" in each.marks for each in heir.definition.members):
        return False
    if "ABC" in map(last_name, heir.definition.bases):
        return False
    return any(isinstance(each, Foreign) and each.last in ("ABC", "Protocol") for each in line)


def _is_abstract(member: Symbol) -> bool:
    return member.definition.abstract or "abstractmethod" in member.definition.marks


def _asked(code: "Resolver", contract: Type) -> list[Symbol]:
    """What every whole version of it requires."""
    oldest = contract.symbols[-1]
    listed = oldest.definition.sort is Sort.INTERFACE and oldest.unit.facts.language != "rust"
    whole = [each.definition for each in contract.symbols if not each.definition.open]
    found: dict[str, list[Symbol]] = {}
    for each in own(code, contract.symbols, ""):
        found.setdefault(each.definition.name, []).append(each)
    return [
        versions[-1]
        for name, versions in found.items()
        if name.isidentifier() and all(_is_abstract(each) or (listed and _is_needed(each)) for each in versions)
        if whole and all(any(member.name == name for member in each.members) for each in whole)
    ]


def _is_needed(member: Symbol) -> bool:
    """A TypeScript method is marked `optional` whenever it has no body."""
    field = member.definition.sort is Sort.FIELD and not member.definition.optional
    return field or member.unit.facts.language == "go"
