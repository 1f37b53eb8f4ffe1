"""Proofs that a value cannot be of the type that is declared for it."""

from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.file_names import is_test
from predispatch.core.records import frozen
from predispatch.core.text import split_lines
from predispatch.resolve.contracts import lacking_methods
from predispatch.resolve.kinds import (
    FUTURE,
    LIST,
    MAP,
    OBJECT,
    RECORD,
    Kind,
    Kinds,
    Typed,
    Typer,
)
from predispatch.resolve.members import defined_elsewhere, lineage, own
from predispatch.resolve.standard import BOOLEAN, NUMBER, PATH, STRING, TIME
from predispatch.resolve.values import Foreign, Found, Instance, Missing, Symbol, Type, Unit
from predispatch.syntax.expressions import Choice, Expression, Generic, Literal, Name, last_name
from predispatch.syntax.facts import Sort

_PLAIN_BASES = ("BaseModel", "ABC", "Generic", "object")
_DEPTH = 6


@frozen(slots=True)
class Slot:
    """Where a value goes: a parameter, a field, or whatever else has an annotation."""

    name: str
    declared: tuple[Typed, ...]  # one for each version
    symbol: Symbol  # what declares it


@frozen(slots=True)
class Clash:
    slot: Slot
    line: int
    wanted: Kinds
    given: Kinds
    missing: tuple[str, ...] = ()  # the required fields that it lacks
    holder: str = ""  # the name of the value, which a check may narrow


def field_slot(name: str, fields: list[Symbol] | tuple[Symbol, ...]) -> Slot | None:
    if not fields or any(each.definition.sort is not Sort.FIELD for each in fields):
        return None
    declared = [each for each in fields if each.definition.annotated]
    return Slot(name, tuple((each.unit, each.definition.type) for each in declared), declared[0]) if declared else None


def clashes(types: Typer, unit: Unit, value: Expression, slot: Slot, line: int, depth: int = 0) -> Iterator[Clash]:
    """A value that may be of several kinds clashes only if each does, since a check may have narrowed it."""
    given = types.gives(unit, value) if depth < _DEPTH else ()
    wanted = _wanted(types, slot) if given else ()
    if not wanted:
        return
    records = [each for each in wanted if each.name is RECORD]
    if _is_parsed(slot, given, wanted):
        return
    if not any(_may_be(types, unit, each, other) for each in given for other in wanted):
        yield Clash(slot, line, wanted, given, holder=last_name(value))
    elif missing := _unimplemented(types, unit, given, wanted):
        yield Clash(slot, line, wanted, given, missing, last_name(value))
    elif isinstance(value, Generic) and value.base == "list":
        lists = [each for each in wanted if each.name is LIST]
        if len(lists) == 1 and lists[0].inner:
            for item in (each for items in value.arguments if isinstance(items, Choice) for each in items.options):
                yield from clashes(types, unit, item, replace(slot, declared=(lists[0].inner,)), line, depth + 1)
    elif len(given) == 1 and given[0].name is OBJECT and not any(each.name is MAP for each in wanted):
        literal = given[0].symbols[0]
        if literal.unit is unit and records:
            yield from _of_object(types, literal, slot, records, depth + 1)


def _unimplemented(types: Typer, unit: Unit, given: Kinds, wanted: Kinds) -> tuple[str, ...]:
    """The methods of a Go interface that a struct lacks."""
    if unit.facts.language != "go" or len(given) != 1 or len(wanted) != 1:
        return ()
    have, want = given[0].symbols, wanted[0].symbols
    if not (have and want) or (have[-1].definition.sort, want[-1].definition.sort) != (Sort.CLASS, Sort.INTERFACE):
        return ()
    return lacking_methods(types.code, have, want)


def _is_parsed(slot: Slot, given: Kinds, wanted: Kinds) -> bool:
    """A Python model may make a number, a boolean, a time or a path of a string."""
    field = slot.symbol.definition.sort is Sort.FIELD and slot.symbol.unit.facts.language == "python"
    return field and given[0].name is STRING and any(each.name in (NUMBER, BOOLEAN, TIME, PATH) for each in wanted)


def _wanted(types: Typer, slot: Slot) -> Kinds:
    every = [types.admits(*each) for each in slot.declared]
    return tuple(dict.fromkeys(kind for each in every for kind in each)) if all(every) else ()


def _of_object(types: Typer, literal: Symbol, slot: Slot, records: list[Kind], depth: int) -> Iterator[Clash]:
    """Of a union, the one option is meant whose strings the literal has."""
    unit, definition = literal.unit, literal.definition
    shapes = [(each, _fields(types, each, 0)) for each in records]
    tags = [each for each in definition.members if isinstance(each.value, Literal) and each.value.string is not None]
    for tag in tags if len(shapes) > 1 else ():
        slots = [field_slot(tag.name, fields.get(tag.name, [])) for _, fields in shapes]
        wrong = [each and next(clashes(types, unit, tag.value, each, tag.line, depth), None) for each in slots]
        if (first := wrong[0]) and all(wrong):
            yield replace(first, wanted=tuple(kind for each in wrong if each for kind in each.wanted))
            return
        shapes = [shape for shape, clash in zip(shapes, wrong, strict=True) if not clash]
    if len(shapes) > 1:
        return
    ((record, fields),) = shapes
    shown = {"children", "key", "ref", *(each.name for each in definition.members)}  # JSX gives these in other ways
    if not definition.open and (missing := tuple(each for each in _required(types, record, 0) if each not in shown)):
        yield Clash(slot, definition.line, (record,), (), missing)
    for member in definition.members:
        if member.sort is Sort.FIELD and (inner := field_slot(member.name, fields.get(member.name, []))):
            yield from clashes(types, unit, member.value, inner, member.line, depth)


def _bases(types: Typer, record: Kind, depth: int) -> list[Kind]:
    every = (types.admits(each.unit, base) for each in record.symbols for base in each.definition.bases)
    return [each[0] for each in every if len(each) == 1 and each[0].name is RECORD] if depth < _DEPTH else []


def _fields(types: Typer, record: Kind, depth: int) -> dict[str, list[Symbol]]:
    """The versions of each member."""
    found: dict[str, list[Symbol]] = {}
    for each in own(types.code, record.symbols, ""):
        found.setdefault(each.definition.name, []).append(each)
    for base in _bases(types, record, depth):
        found = _fields(types, base, depth + 1) | found
    return {name: each for name, each in found.items() if name not in record.omitted}


def _required(types: Typer, record: Kind, depth: int) -> list[str]:
    """The fields of an interface that each of its whole versions has, and that no version makes optional."""
    symbols = record.symbols
    if record.partial or any(each.definition.sort is not Sort.INTERFACE for each in symbols):
        return []
    if symbols[-1].planned and symbols[-1].definition.name and defined_elsewhere(types.code, symbols[-1]):
        return []
    members = [each.definition for each in own(types.code, symbols, "")]
    whole = [each for each in symbols if not each.definition.open] or symbols[-1:]
    names = [each.name for each in whole[0].definition.members if each.name.isidentifier()]
    names = [name for name in names if all(any(m.name == name for m in each.definition.members) for each in whole)]
    names += (name for base in _bases(types, record, depth) for name in _required(types, base, depth + 1))
    excused = record.omitted | {each.name for each in members if each.optional or each.sort is not Sort.FIELD}
    return [name for name in dict.fromkeys(names) if name not in excused and not _is_dropped(symbols, name)]


def _is_dropped(versions: tuple[Symbol, ...], field: str) -> bool:
    """A planned version that does not list a field, and yet speaks of it, says that it goes."""
    for each in versions:
        definition, snippet = each.definition, each.unit.snippet
        if snippet and all(member.name != field for member in definition.members):
            lines = split_lines(snippet.text)[max(definition.line - 2, 0) : definition.end_line]
            if any(field in line.partition("//")[2] for line in lines):
                return True
    return False


def _may_be(types: Typer, unit: Unit, given: Kind, wanted: Kind) -> bool:
    language = unit.facts.language
    if wanted.name is RECORD:
        return _may_be_record(types, language, given, wanted)
    if given.name is RECORD:
        return not _is_plain(types, given) or (wanted.name is MAP and language == "typescript")
    if given.name is not wanted.name:
        if language == "python" and given.name in (NUMBER, BOOLEAN):
            return wanted.name in (NUMBER, BOOLEAN)
        return wanted.name is MAP and language == "typescript" and given.name in (OBJECT, LIST, FUTURE)
    if wanted.brand:
        return given.brand
    return None in (given.text, wanted.text) or given.text == wanted.text


def _is_plain(types: Typer, record: Kind) -> bool:
    """Whether a value of this type is surely no string, number or container."""
    unit, definition = record.symbols[-1].unit, record.symbols[-1].definition
    if unit.facts.language == "go":
        return True
    if unit.facts.language == "rust":  # a reference to it may turn into one to what it wraps
        return not isinstance(types.code.member(Instance(record.symbols), "deref", called=True), Found)
    if definition.sort is Sort.ENUM or (unit.facts.language == "python" and is_test(unit.path or "")):
        return False
    line = lineage(types.code, record.symbols)
    return all(isinstance(each, Type) or (isinstance(each, Foreign) and each.last in _PLAIN_BASES) for each in line)


def _may_be_record(types: Typer, language: str, given: Kind, wanted: Kind) -> bool:
    definition = wanted.symbols[-1].definition
    if given.name is STRING and given.text is not None and (values := strings_of(types, wanted)):
        return given.text in values
    if language == "typescript":
        return given.name is OBJECT or _has_shape(types, given, wanted)
    if definition.sort is Sort.INTERFACE or not definition.name or not _is_plain(types, wanted):
        return True
    if given.name is not RECORD:
        return given.name is MAP and language == "python"  # pydantic makes a model of it
    if not _is_plain(types, given) or not given.symbols[-1].definition.name:
        return True
    return definition.name in _titles(types, given) or given.symbols[-1].definition.name in _titles(types, wanted)


def _titles(types: Typer, record: Kind) -> set[str]:
    return {each.symbols[-1].definition.name for each in lineage(types.code, record.symbols) if isinstance(each, Type)}


def _has_shape(types: Typer, given: Kind, wanted: Kind) -> bool:
    """In TypeScript anything will do that has the fields."""
    if given.name is RECORD and _titles(types, wanted) & {given.symbols[-1].definition.name}:
        return True
    required = [each for each in _required(types, wanted, 0) if each != "length"]
    if given.name is not RECORD:
        return not required or given.name in (MAP, TIME)
    return not any(isinstance(types.code.member(Instance(given.symbols), each), Missing) for each in required)


def strings_of(types: Typer, enum: Kind) -> list[str]:
    """The values of an enumeration, if all are plain strings."""
    oldest = enum.symbols[-1].definition
    python = any(isinstance(each, Name) and each.name in ("Enum", "StrEnum") for each in oldest.bases)
    if not (python or oldest.sort is Sort.ENUM) or all(each.definition.open for each in enum.symbols):
        return []
    members = [each.definition for each in own(types.code, enum.symbols, "")]
    if any(each.name == "_missing_" for each in members):
        return []
    values = [each.literal.string if each.literal else None for each in members if each.sort is not Sort.FUNCTION]
    return [] if None in values else [each for each in values if each is not None]
