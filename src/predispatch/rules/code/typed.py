"""Each value may be of the type that is declared for it. One that cannot be is easily mended, so it only warns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.claims.snippets import is_test_code
from predispatch.core.near import did_you_mean
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.resolve.clashes import Clash, Slot, clashes, field_slot, strings_of
from predispatch.resolve.kinds import FUTURE, RECORD, Kind, Kinds, Typer
from predispatch.resolve.literals import props_annotation
from predispatch.resolve.signatures import misfit, parameter_for, signatures
from predispatch.resolve.standard import STRING
from predispatch.resolve.values import Found, Instance, Symbol, Unit
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.promises import promise_of, touches, unshown_change
from predispatch.rules.code.prose import naming, said
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Argument, Call, Choice, Expression, Form, Generic, Member, last_name
from predispatch.syntax.facts import FIELDS, Definition, Pairing, Sort

_LISTED = 8
Use = Call | Pairing | Definition


def uses(unit: Unit) -> Iterator[Use]:
    yield from (each for each in unit.facts.uses if isinstance(each, Call) and each.arguments and last_name(each))
    yield from unit.facts.pairings
    named = (each for scope in unit.facts.scopes for every in scope.names.values() for each in every)
    members = (each for _, each in unit.facts.walk())
    yield from (each for each in dict.fromkeys((*named, *members, *unit.facts.loose)) if each.type and each.value)


def judge(site: Site, use: Use) -> Iterator[Ruling]:
    types = Typer(site.code)
    for clash in _clashes(types, site.unit, use):
        if not _is_harmless(site, clash) and (ruling := _ruling(site, types, use, clash)).status is Status.VIOLATED:
            yield ruling


def _is_harmless(site: Site, clash: Clash) -> bool:
    """A brand is gone when a test runs, and another plan's draft of a type binds nobody."""
    if any(each.brand for each in clash.wanted) and (is_test(site.unit.path or "") or is_test_code(site.snippet.text)):
        return True
    declarers = (clash.slot.symbol, *(each.symbols[-1] for each in clash.wanted if each.symbols))
    drafts = {each.unit.snippet.source for each in declarers if each.unit.snippet}
    return not site.case.packet.native and bool(drafts - {site.snippet.source})


def _clashes(types: Typer, unit: Unit, use: Use) -> Iterator[Clash]:
    for value, slot, line in _pairs(types, unit, use):
        found = clashes(types, unit, value, slot, line)
        # Values of unlike types may be compared. Only a string that is not among the choices is surely a slip.
        yield from filter(_is_outside, found) if isinstance(use, Pairing) and use.compared else found


def _pairs(types: Typer, unit: Unit, use: Use) -> Iterator[tuple[Expression, Slot, int]]:
    if isinstance(use, Call):
        for argument in use.arguments:
            if types.gives(unit, argument.value) and (slot := _parameter(types, unit, use, argument)):
                yield argument.value, slot, argument.line
    elif isinstance(use, Pairing):
        if slot := _target(types, unit, use):
            yield use.value, slot, use.line
    else:
        kind, returns = use.type, use.sort is Sort.FUNCTION and isinstance(use.value, Choice)
        if use.asynchronous and isinstance(kind, Generic) and last_name(kind) == "Promise" and kind.arguments:
            kind = kind.arguments[0]
        for value in use.value.options if returns and isinstance(use.value, Choice) else (use.value,):
            if not (use.asynchronous and any(each.name is FUTURE for each in types.gives(unit, value))):
                yield value, Slot(use.name, ((unit, kind),), Symbol(unit, use)), getattr(value, "line", use.line)


def _target(types: Typer, unit: Unit, pairing: Pairing) -> Slot | None:
    target = pairing.target
    found = types.code.lookup(unit, target)
    if not isinstance(found, Found):
        return None
    if isinstance(target, Member):
        return field_slot(target.name, found.symbols)
    declared = tuple((each.unit, each.definition.type) for each in found.symbols)
    return Slot(target.name, declared, found.symbols[0])


def _parameter(types: Typer, unit: Unit, call: Call, argument: Argument) -> Slot | None:
    if call.form is Form.ELEMENT and (props := props_annotation(types.code, unit, call)):
        return Slot("props", ((props[0].unit, props[1]),), props[0])
    every = signatures(types.code, unit, call)
    if not isinstance(every, list) or (call.open and not argument.name):
        return None
    # Where the count is wrong, the places say nothing.
    fitting = [each for each in every if argument.name or not misfit(call, each)]
    parameters = [(each, found) for each in fitting if (found := parameter_for(call, argument, each))]
    if not parameters or len(parameters) < len(fitting):
        return None
    first, name = parameters[0][0], parameters[0][1].name
    if not first.record:
        return Slot(name, tuple((each.symbol.unit, found.type) for each, found in parameters), first.symbol)
    made = types.code.value(unit, call)
    field = types.code.member(made, name) if isinstance(made, Instance) and not _converts(made) else None
    return field_slot(name, field.symbols) if isinstance(field, Found) else None


def _converts(made: Instance) -> bool:
    """A validator may take anything, and make a field of it."""
    marks = (mark for each in made.symbols for member in each.definition.members for mark in member.marks)
    return any("validator" in each for each in marks)


def _is_outside(clash: Clash) -> bool:
    choices = any(each.text is not None or each.name is RECORD for each in clash.wanted)
    return choices and bool(clash.given) and all(each.name is STRING and each.text is not None for each in clash.given)


def _ruling(site: Site, types: Typer, use: Use, clash: Clash) -> Ruling:
    slot, owner = clash.slot, last_name(use) if isinstance(use, Call) else ""
    declarers = [*(each.symbols[0] for each in clash.wanted if each.symbols), *types.aliases[-1:], slot.symbol]
    choices = [text for each in clash.wanted for text in _choices(types, each)]
    place = f"`{owner}`" if not slot.name.isidentifier() else f"`{slot.name}`"
    place += f" of `{owner}`" if owner and slot.name.isidentifier() else ""
    words, fix = [slot.name], "Give it what it takes, or add a step that changes it."
    if clash.missing:
        subject, words = owner or slot.name, list(clash.missing)
        returned = isinstance(use, Definition) and use.sort is Sort.FUNCTION and slot.name == use.name
        whose = f"The result of {place}" if returned else f"The object for {place}"
        reason = f"{whose} lacks {_listed(words)}."
    elif choices and _is_outside(clash) and not any(each.brand for each in clash.wanted):
        subject = clash.given[0].text or slot.name
        reason, words = f"{place} is one of {_listed(choices)}, never `{subject}`.", [subject]
        fix = did_you_mean(subject, choices) or fix
    else:
        subject = owner or slot.name
        reason = f"{place} takes {_described(clash.wanted)}, and is given {_described(clash.given)}."
    evidence = tuple(dict.fromkeys(site.cite(each) for each in declarers))
    receiver = FIELDS if site.unit.facts.guarded(clash.line, FIELDS) else clash.holder or None
    finding = Finding(site.claim(subject, clash.line), reason, evidence, fix, slight=True, receiver=receiver)

    def mended(other: Site) -> bool:
        return all(each.line != clash.line for each in _clashes(Typer(other.code), other.unit, use))

    ruling = decide(site, finding, partial(_retyping, site, declarers, words), mended)
    return replace(ruling, blocking=False)


def _retyping(site: Site, declarers: list[Symbol], words: list[str], readings: tuple[Reading, ...]) -> Excerpt | None:
    """Where one of these packets may be changing a type, other than in the code that was read."""
    if readings is not site.readings:
        return None  # that a later packet names the type is too little to send the reader there
    real = [each for each in declarers if not each.planned]
    paths, titles = tuple(each.unit.path or "" for each in real), [each.definition.name for each in real]
    for reading in (each for each in readings if touches(each, paths)):
        if sentence := next((each for name in (*words, *titles) if name for each in naming(reading, name)), None):
            return said(reading, sentence)
    shown = (promise_of(site, readings, word, paths, titles[0]) for word in words if real and word.isidentifier())
    return next(filter(None, shown), None) or unshown_change(site, readings, paths, words[0])


def _choices(types: Typer, kind: Kind) -> list[str]:
    return strings_of(types, kind) if kind.name is RECORD else [] if kind.text is None else [kind.text]


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(f"`{each}`" for each in names[:_LISTED]) + more


def _described(kinds: Kinds) -> str:
    def one(kind: Kind) -> str:
        if kind.name is not RECORD and not kind.brand:
            return kind.name
        title = kind.symbols[-1].definition.name
        return f"`{title}`" if title else "an object" if kind.name is RECORD else f"{kind.name} with a brand"

    return " or ".join(list(dict.fromkeys(map(one, kinds)))[:3])
