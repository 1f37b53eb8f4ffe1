"""Each call fits the signature of what it calls, as the tree has it or as the plan leaves it."""

from collections.abc import Iterator
from functools import partial

from predispatch.claims.reading import Reading
from predispatch.core.change import Role
from predispatch.core.claim import Claim
from predispatch.core.near import nearest
from predispatch.core.ruling import Excerpt, Ruling, held, unverifiable
from predispatch.core.text import counted, split_lines
from predispatch.resolve.language import Signature
from predispatch.resolve.signatures import Misfit, misfit, signatures, spelled
from predispatch.resolve.sources import cite_line
from predispatch.resolve.values import Foreign, Found, Lookup, Missing, Symbol, Unit, Unknown
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.absence import rule_name, unknown
from predispatch.rules.code.findings import Finding, decide, made_later
from predispatch.rules.code.promises import garbled_definition, promise_of, reshaping, touches, unshown_change
from predispatch.rules.code.site import Site, rule_on
from predispatch.syntax.expressions import Argument, Call, Member, Name, last_name
from predispatch.syntax.facts import FIELDS, Sort
from predispatch.syntax.reader import ELISION


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, _calls, _judge)


def _calls(unit: Unit) -> Iterator[Call]:
    return (each for each in unit.facts.uses if isinstance(each, Call) and last_name(each))


def _judge(site: Site, call: Call) -> Iterator[Ruling]:
    claim, every = site.claim(last_name(call), call.line), signatures(site.code, site.unit, call)
    if isinstance(every, Unknown):
        # The ruling on the member has already said that its owner is unknown, or lacks it.
        told = isinstance(call.callee, Member) and isinstance(
            site.code.lookup(site.unit, call.callee), Unknown | Missing
        )
        if not told:
            yield _undefined(site, call, claim) or unknown(claim, every.reason)
    elif not isinstance(every, Foreign):
        signature = min(_current(site, every), key=lambda each: (len(misfit(call, each)), each.open))
        yield from _against(site, call, signature)


def _undefined(site: Site, call: Call, claim: Claim) -> Ruling | None:
    """A function that nothing in scope defines may only lack its import, unless a later packet is seen to add it."""
    callee = call.callee
    if not isinstance(callee, Name) or not isinstance(site.code.lookup(site.unit, callee), Unknown):
        return None
    if isinstance(site.code.language(site.unit.facts.language).undefined(site.unit, callee), Missing):
        return rule_name(site, claim, partial(_defined, callee))
    return made_later(site, claim, lambda other: isinstance(other.code.lookup(other.unit, callee), Found))


def _defined(name: Name, site: Site) -> Lookup:
    answer = site.code.lookup(site.unit, name)
    return (
        site.code.language(site.unit.facts.language).undefined(site.unit, name)
        if isinstance(answer, Unknown)
        else answer
    )


def _current(site: Site, every: list[Signature]) -> list[Signature]:
    """Leave out the versions that the plan has replaced by the time that this snippet is written."""
    kept, newest = [], dict[str | None, Unit]()
    for each in every:
        unit = each.symbol.unit
        if newest.get(unit.path, unit) is unit:
            kept.append(each)
            if unit.path and _replaces(site, unit) and not _abridged(each, every):
                newest[unit.path] = unit
    return kept


def _abridged(signature: Signature, every: list[Signature]) -> bool:
    """Whether a planned version may leave parameters out only for short, as it does with its body."""
    unit, definition = signature.symbol.unit, signature.symbol.definition
    lines = split_lines(unit.snippet.text if unit.snippet else "")[definition.line - 1 : definition.end_line]
    sketch = any(ELISION.search(line) for line in lines if line.lstrip().startswith(("#", "//", "...", "/*")))
    return signature.open or (sketch and any(len(each.parameters) > len(signature.parameters) for each in every))


def _replaces(site: Site, unit: Unit) -> bool:
    """An older plan of the series may have been carried out and built upon, so its code replaces nothing."""
    if unit.snippet is None:
        return False
    if unit.snippet.source == site.snippet.source:
        return unit.snippet.line <= site.snippet.line
    return site.case.packet.native


def _against(site: Site, call: Call, signature: Signature) -> Iterator[Ruling]:
    wrong, name, evidence = misfit(call, signature), last_name(call), site.cite(signature.symbol)
    if signature.record:
        fields = {each.name for each in signature.parameters}
        for argument in (each for each in call.arguments if each.name in fields):
            yield held(site.claim(argument.name or "", argument.line), f"`{name}` has this field.", evidence)
        yield from (_unknown_field(site, call, signature, each) for each in wrong.unknown)
    if faults := _faults(wrong, signature):
        yield _does_not_fit(site, call, signature, faults)
    elif signature.open or call.open:
        yield unverifiable(site.claim(name, call.line), "Not all the arguments, or not all the parameters, are shown.")
    elif not wrong:
        yield held(site.claim(name, call.line), f"The call fits `{name}({spelled(signature)})`.", evidence)


def _faults(wrong: Misfit, signature: Signature) -> list[str]:
    def listed(names: tuple[str | None, ...]) -> str:
        return ", ".join(f"`{each}`" for each in names)

    faults = []
    if wrong.room is not None:
        faults.append(f"takes {counted(wrong.room, 'argument')} by position, and is given {wrong.given}")
    if wrong.unknown and not signature.record:
        faults.append(f"has no parameter {listed(tuple(each.name for each in wrong.unknown))}")
    if wrong.repeated:
        faults.append(f"is given {listed(wrong.repeated)} twice")
    return faults + [f"needs {listed(wrong.missing)}"] * bool(wrong.missing)


def _fits(site: Site, call: Call) -> bool:
    every = signatures(site.code, site.unit, call)
    return isinstance(every, list) and not all(misfit(call, each) for each in every)


def _receiver(call: Call) -> str | None:
    return last_name(call.callee.owner if isinstance(call.callee, Member) else call.callee)


def _does_not_fit(site: Site, call: Call, signature: Signature, faults: list[str]) -> Ruling:
    name, wrong, path = last_name(call), misfit(call, signature), signature.symbol.unit.path or ""
    near = [
        each
        for argument in wrong.unknown[:1]
        for each in nearest(argument.name or "", (p.name for p in signature.parameters))
    ]
    fix = f"Call it as `{name}({spelled(signature)})`, or add a step that changes it."
    fix = f"Did you mean `{near[0]}`? {fix}" if near and not signature.record else fix
    reason, evidence = f"`{name}` {' and '.join(faults)}.", (site.cite(signature.symbol),)
    finding = Finding(
        site.claim(name, call.line),
        reason,
        evidence,
        fix,
        receiver=FIELDS if signature.record else _receiver(call),
    )

    def promise(readings: tuple[Reading, ...]) -> Excerpt | None:
        added = (
            promise_of(site, readings, each.name or "", (path,), name) for each in wrong.unknown if not signature.record
        )
        return (
            reshaping(readings, (name,), wrong.missing, path)
            or next(filter(None, added), None)
            or _redefined(site, readings, call, signature)
            or (unshown_change(readings, (path,)) if readings is site.readings else None)
        )

    return decide(site, finding, promise, lambda other: _fits(other, call))


def _redefined(site: Site, readings: tuple[Reading, ...], call: Call, signature: Signature) -> Excerpt | None:
    """Another definition of the callee, which fits, in code whose file is not told or was told wrongly."""
    name, path = last_name(call), signature.symbol.unit.path
    shown = (
        each
        for reading in readings
        for each in reading.snippets
        if each.role is not Role.OLD and (each.path is None or touches(reading, (path or "",)))
    )
    for snippet in shown:
        unit = site.code.snippet(snippet) if signature.symbol.definition.name in snippet.text else None
        if unit is None or unit is signature.symbol.unit or unit.facts.language != site.unit.facts.language:
            continue
        for definition in (*(each for _, each in unit.facts.walk()), *unit.facts.loose):
            if definition.name not in (name, signature.symbol.definition.name):
                continue
            other = Signature(
                Symbol(unit, definition), definition.parameters[definition.receiver :], open=definition.open
            )
            if unit.path != path and (definition.sort is not Sort.FUNCTION or not misfit(call, other)):
                return site.cite(other.symbol)
        if unit.path in (None, path) and (line := garbled_definition(unit, signature.symbol.definition.name)):
            return cite_line(site.code.ground, unit, line)
    return None


def _unknown_field(site: Site, call: Call, signature: Signature, argument: Argument) -> Ruling:
    name, paths = argument.name or "", (signature.symbol.unit.path or "",)
    given = {each.name for each in call.arguments}
    near = nearest(name, (each.name for each in signature.parameters if each.name not in given), cutoff=60)
    fix = f"Did you mean `{near[0]}`?" if near else f"Its fields are `{spelled(signature)}`."
    reason, evidence = f"`{last_name(call)}` has no field `{name}`.", (site.cite(signature.symbol),)
    finding = Finding(site.claim(name, argument.line), reason, evidence, fix, receiver=FIELDS)

    def promise(readings: tuple[Reading, ...]) -> Excerpt | None:
        return promise_of(site, readings, name, paths, last_name(call)) or (
            unshown_change(readings, paths) if readings is site.readings else None
        )

    def mended(other: Site) -> bool:
        every = signatures(other.code, other.unit, call)
        return isinstance(every, list) and any(argument not in misfit(call, each).unknown for each in every)

    return decide(site, finding, promise, mended)


RULE = Rule("call", "A call fits the signature, and a constructor the fields.", check)
