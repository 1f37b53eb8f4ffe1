"""The type of a variable that a snippet does not declare, told from what the project gives that name elsewhere."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from predispatch.core.patterns import lazy
from predispatch.ground.view import Ground
from predispatch.resolve.sources import mentions
from predispatch.resolve.values import (
    UNKNOWN,
    Found,
    Instance,
    Lookup,
    Missing,
    Symbol,
    Type,
    Unit,
    Value,
    either,
    instance_of,
)
from predispatch.syntax.expressions import Member, Name, dotted
from predispatch.syntax.languages import language_of, pathspecs

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

SEVERAL_WORDS = lazy(r"[a-z][A-Z]|[a-z]_[a-z]")
_DECLARED = lazy(
    r"(?<![\w.])(\w++)(?:: &?(?:mut )?| = (?:new )?| \*| := &)((?:[a-z]\w*+\.)?[A-Z]\w*[a-z]\w*+|str(?:ing)?\b|dict\b)"
    r"(?![.:])([\[<]?)"
)
_DOUBLE = lazy(r"Mock|Fake|Stub|None|Any|True|False")
_WITNESSES = 4
# The share of a name's declarations that must be understood before it says anything by itself.
_USUAL = 0.9


def files_named_for(ground: Ground, name: str, language: str) -> list[str]:
    """For `TideGauge`, `tide-gauge.ts`, `tide_gauge.py` and their like."""
    words = [each.lower() for each in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z\d]+", name)]
    stems = dict.fromkeys((name, "-".join(words), "_".join(words)))
    found = (path for stem in stems for each in pathspecs(language) for path in ground.named(stem + each[1:]))
    return list(islice(found, 2 * _WITNESSES))


def by_use(code: "Resolver", unit: Unit, name: str) -> Value | None:
    """Of the types that go by this name, those that have most of the members that are used on it."""
    uses = (each for each in unit.facts.uses if isinstance(each, Member) and isinstance(each.owner, Name))
    used = {each.name: each.called for each in uses if dotted(each.owner) == name}
    if not any(map(SEVERAL_WORDS.search, (name, *used))):
        return None
    for source in (_in_plan, _among_props, _named_after, _in_project):
        owners = (each for each in dict.fromkeys(source(code, unit, name)) if isinstance(each, Instance))
        if fitting := [each for each in owners if _has_most(code, each, name, used)]:
            return either(fitting)
    return None


def by_habit(code: "Resolver", unit: Unit, member: Member) -> Lookup:
    """`Missing` if the project keeps the owner's name for types of its own, and none of them has the member."""
    owner, language = member.owner, unit.facts.language
    if not isinstance(owner, Name) or not owner.name[0].islower() or owner.name in ("self", "this", "cls"):
        return UNKNOWN
    if not SEVERAL_WORDS.search(f"{owner.name} {member.name}") or _DOUBLE.match(owner.name.title()):
        return UNKNOWN
    if isinstance(code.lookup(unit, owner), Found):  # the plan gives it a value, which may be anything
        return UNKNOWN
    if code.ground.has_word(f"{owner.name}.{member.name}", *pathspecs(language)):
        return UNKNOWN
    kinds = _declarations(code, language, owner.name)
    common = kinds.most_common(_WITNESSES)
    if kinds.total() < 2 or sum(count for _, count in common) < _USUAL * kinds.total():
        return UNKNOWN
    owners = [*_in_project(code, unit, owner.name), *_in_plan(code, unit, owner.name)]
    titles = {each.symbols[-1].definition.name for each in owners if isinstance(each, Instance)}
    if len(titles) != 1 or not titles.pop().endswith(type_name(owner.name)):
        return UNKNOWN
    answer = code.member(either(owners), member.name, called=member.called)
    return answer if isinstance(answer, Missing) else UNKNOWN


def _has_most(code: "Resolver", owner: Instance, name: str, used: dict[str, bool]) -> bool:
    had = [each for each, called in used.items() if isinstance(code.member(owner, each, called=called), Found)]
    namesake = owner.symbols[-1].definition.name == type_name(name)
    return 2 * len(had) >= max(len(used), 1) and any(map(SEVERAL_WORDS.search, (*had, name * namesake)))


def type_name(name: str) -> str:
    """`TideGauge` for `tide_gauge` or `tideGauge`."""
    return "".join(each[:1].upper() + each[1:] for each in name.split("_"))


def _in_plan(code: "Resolver", unit: Unit, name: str) -> Iterator[Value]:
    """What the plan's other snippets bind to the name."""
    for other in (code.snippet(each) for each in code.companions if name in each.text):
        if other and other.facts is not unit.facts and other.facts.language == unit.facts.language:
            bound = (each for scope in other.facts.scopes for each in scope.names.get(name, ()))
            values = (code.settle(Found((Symbol(other, each),))) for each in islice(bound, _WITNESSES))
            yield from (Instance(each.symbols) for each in values if isinstance(each, Instance))


def _among_props(code: "Resolver", unit: Unit, name: str) -> Iterator[Value]:
    """A component's markup is often shown apart from the interface of its props, and uses them by their bare names."""
    for other in (code.snippet(each) for each in code.companions if name in each.text and "Props" in each.text):
        if other and other.facts.language == unit.facts.language == "typescript":
            props = (each for dotted, each in other.facts.walk() if dotted.endswith(f"Props.{name}"))
            yield from (code.instance(other, each.type) for each in props)


def _named_after(code: "Resolver", unit: Unit, name: str) -> Iterator[Value]:
    title, language = type_name(name), unit.facts.language
    paths = dict.fromkeys((unit.path or "", *code.context, *files_named_for(code.ground, title, language)))
    having = (each for each in paths if language_of(each) == language and mentions(code.ground, each, title))
    named = (
        (layer, each)
        for path in islice(having, 2 * _WITNESSES)
        for layer in code.layers(path)
        for each in layer.facts.scopes[0].names
        if each.endswith(title)
    )
    kinds = (code.value(layer, Name(each, 1, 0, 0), typed=True) for layer, each in named)
    return (Instance(each.symbols) for each in kinds if isinstance(each, Type))


def _in_project(code: "Resolver", unit: Unit, name: str) -> Iterator[Value]:
    """The types that the tree most often declares the name with."""
    for (path, written), _ in _declarations(code, unit.facts.language, name).most_common(_WITNESSES):
        head, _, last = written.partition(".")
        first = Name(head, 1, 0, 0)
        layers = code.layers(path) if written[-1] not in "[<" else ()
        kind = (
            code.value(layers[-1], Member(first, last, 1, static=True) if last else first, True) if layers else UNKNOWN
        )
        yield instance_of(kind)


def _declarations(code: "Resolver", language: str, name: str) -> Counter[tuple[str, str]]:
    """How often each type is written for the name, with one file that writes it."""

    def count() -> Counter[tuple[str, str]]:
        marks = (" *", " := &") if language == "go" else (": ", " = ")
        hits = dict.fromkeys(hit for mark in marks for hit in code.ground.search(name + mark, *pathspecs(language)))
        found = ((hit.path, each) for hit in hits for each in _DECLARED.finditer(hit.excerpt[:300]))
        written = [(path, each[2] + each[3]) for path, each in found if each[1] == name and not _DOUBLE.search(each[2])]
        homes = {kind: path for path, kind in reversed(written)}
        return Counter((homes[kind], kind) for _, kind in written)

    return code.ground.base.memo(("declarations", language, name), count)
