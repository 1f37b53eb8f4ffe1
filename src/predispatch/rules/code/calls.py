"""Each call fits the signature of what it calls, as the tree has it or as the plan leaves it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from predispatch.claims.reading import Reading
from predispatch.core.claim import Claim
from predispatch.core.near import did_you_mean, nearest
from predispatch.core.ruling import Excerpt, Ruling, Status, held, unverifiable
from predispatch.core.text import counted
from predispatch.resolve.language import Signature
from predispatch.resolve.named_methods import methods_meant
from predispatch.resolve.signatures import Misfit, misfit, signatures, spelled, swapped
from predispatch.resolve.values import Found, Lookup, Missing, Unit, Unknown
from predispatch.rules.case import Case, Rule
from predispatch.rules.code import awaited, contracts, generics, overrides, redrawn, restated, typed
from predispatch.rules.code.absence import rule_name, unknown
from predispatch.rules.code.call_doubts import is_doubtful, is_spare_data, runs_later
from predispatch.rules.code.excuses import may_be_local
from predispatch.rules.code.findings import Finding, decide, made_later
from predispatch.rules.code.illustrated import rule_illustrated
from predispatch.rules.code.promises import promise_of, unshown_change
from predispatch.rules.code.site import Site, rule_on
from predispatch.rules.code.versions import current, is_sketched, is_spoken_of, reshaping
from predispatch.syntax.expressions import Argument, Call, Form, Member, Name, last_name
from predispatch.syntax.facts import FIELDS


def check(case: Case) -> Iterator[Ruling]:
    yield from rule_on(case, _calls, _judge)
    yield from rule_on(case, typed.uses, typed.judge)
    yield from rule_on(case, overrides.methods, overrides.judge)
    yield from rule_on(case, contracts.heirs, contracts.judge)
    yield from rule_on(case, generics.blocks, generics.judge)
    yield from rule_on(case, awaited.opened_calls, awaited.judge)
    yield from rule_on(case, redrawn.functions, redrawn.judge)
    yield from rule_illustrated(case, _calls, _judge)
    yield from restated.check(case)


def _calls(unit: Unit) -> Iterator[Call]:
    return (
        each for each in unit.facts.uses if isinstance(each, Call) and each.form is not Form.ELEMENT and last_name(each)
    )


def _judge(site: Site, call: Call) -> Iterator[Ruling]:
    claim, every = site.claim(last_name(call), call.line), signatures(site.code, site.unit, call)
    if isinstance(every, list):
        signature = _closest(call, current(site, every))
        for ruling in _against(site, call, signature):
            doubtful = ruling.blocking and is_doubtful(site, call, signature)
            yield replace(ruling, blocking=False) if doubtful else ruling
    elif isinstance(every, Unknown) and (guessed := _by_its_name(site, call)):
        yield guessed
    elif isinstance(every, Unknown) and not _member_is_unknown(site, call):
        yield _undefined(site, call, claim) or unknown(claim, every.reason)


def _closest(call: Call, every: list[Signature]) -> Signature:
    """If none fits, one that is shown in full: a sketch may leave parameters out."""

    def distance(signature: Signature) -> tuple[bool, int, bool]:
        faults = len(misfit(call, signature))
        return faults > 0 and is_sketched(signature), faults, signature.open

    return min(every, key=distance)


def _by_its_name(site: Site, call: Call) -> Ruling | None:
    """A call on a value of unknown type that fits no method which it may mean. The type is a guess, so it warns."""
    callee = call.callee
    if not isinstance(callee, Member) or not isinstance(site.code.value(site.unit, callee.owner), Unknown):
        return None
    every = methods_meant(site.code, site.unit, call)
    if not every or not all(misfit(call, each) for each in every):
        return None
    ruling = _does_not_fit(site, call, every[0], _faults(call, misfit(call, every[0]), every[0]))
    reason = f"{ruling.reason} The method is told by its name alone."
    return replace(ruling, reason=reason, blocking=False) if ruling.status is Status.VIOLATED else None


def _member_is_unknown(site: Site, call: Call) -> bool:
    """Then the ruling on the member has said all that there is to say."""
    return isinstance(call.callee, Member) and isinstance(site.code.lookup(site.unit, call.callee), Unknown | Missing)


def _undefined(site: Site, call: Call, claim: Claim) -> Ruling | None:
    """A function that nothing in scope defines may only lack its import, unless a later packet is seen to add it."""
    callee = call.callee
    if not isinstance(callee, Name) or not isinstance(site.code.lookup(site.unit, callee), Unknown):
        return None
    if isinstance(site.code.language(site.unit.facts.language).undefined(site.unit, callee), Missing):
        return rule_name(site, claim, partial(_defined, callee))
    early = made_later(
        site,
        claim,
        lambda path: path == site.unit.path,
        lambda other: isinstance(other.code.lookup(other.unit, callee), Found),
    )
    if early and may_be_local(site, callee.name):
        return unverifiable(claim, f"`{callee.name}` is local to a function of this file, where this code may go.")
    return replace(early, blocking=False) if early and runs_later(site, call) else early


def _defined(name: Name, site: Site) -> Lookup:
    answer = site.code.lookup(site.unit, name)
    return (
        site.code.language(site.unit.facts.language).undefined(site.unit, name)
        if isinstance(answer, Unknown)
        else answer
    )


def _against(site: Site, call: Call, signature: Signature) -> Iterator[Ruling]:
    wrong, name, evidence = misfit(call, signature), last_name(call), site.cite(signature.symbol)
    if signature.record:
        fields = {each.name for each in signature.parameters}
        for argument in (each for each in call.arguments if each.name in fields):
            yield held(site.claim(argument.name or "", argument.line), f"`{name}` has this field.", evidence)
        yield from (_unknown_field(site, call, signature, each) for each in wrong.unknown)
    faults = _faults(call, wrong, signature)
    if faults and not (call.open and site.garbled(call.line)):
        yield _does_not_fit(site, call, signature, faults)
    elif signature.open or call.open:
        yield unverifiable(site.claim(name, call.line), "Not all the arguments, or not all the parameters, are shown.")
    elif not wrong and (pair := _swapped(site, call, signature)):
        yield _out_of_order(site, call, signature, pair)
    elif not wrong:
        yield held(site.claim(name, call.line), f"The call fits `{name}({spelled(signature)})`.", evidence)


def _faults(call: Call, wrong: Misfit, signature: Signature) -> list[str]:
    def listed(names: tuple[str | None, ...]) -> str:
        return ", ".join(f"`{each}`" for each in names)

    faults = []
    if wrong.room is not None:
        faults.append(f"takes {counted(wrong.room, 'argument')} by position, and is given {wrong.given}")
    if wrong.unknown and not signature.record:
        faults.append(f"has no parameter {listed(tuple(each.name for each in wrong.unknown))}")
    if wrong.results is not None:
        faults.append(f"gives {counted(wrong.results, 'result')}, and is assigned to {counted(call.targets, 'name')}")
    if wrong.repeated:
        faults.append(f"is given {listed(wrong.repeated)} twice")
    if wrong.missing and (signature.record or wrong.given < len(call.arguments) or faults):
        faults.append(f"needs {listed(wrong.missing)}")
    elif wrong.missing:
        # An argument may have the name of a parameter that it does not reach, so the count comes first.
        least = "at least " * any(each.optional for each in signature.parameters)
        takes = counted(sum(not each.optional for each in signature.parameters), "argument")
        faults.append(f"takes {least}{takes} and is given {wrong.given}, so it still needs {listed(wrong.missing)}")
    return faults


def _fits(site: Site, call: Call) -> bool:
    every = signatures(site.code, site.unit, call)
    return isinstance(every, list) and not all(misfit(call, each) for each in every)


def _receiver(call: Call) -> str | None:
    return last_name(call.callee.owner if isinstance(call.callee, Member) else call.callee)


def _does_not_fit(site: Site, call: Call, signature: Signature, faults: list[str]) -> Ruling:
    name, fix = last_name(call), f"Call it as `{last_name(call)}({spelled(signature)})`, or add a step that changes it."
    if results := misfit(call, signature).results:
        fix = f"Assign it to {counted(results, 'name')}, or add a step that changes it."
    for argument in () if signature.record else misfit(call, signature).unknown[:1]:
        fix = f"{did_you_mean(argument.name or '', (each.name for each in signature.parameters))} {fix}".lstrip()
    reason, evidence = f"`{name}` {' and '.join(faults)}.", (site.cite(signature.symbol),)
    receiver = FIELDS if signature.record else _receiver(call)
    finding = Finding(site.claim(name, call.line), reason, evidence, fix, receiver=receiver)
    promise, mended = partial(reshaping, site, call, signature), partial(_fits, call=call)
    ruling = decide(site, finding, promise, mended)
    if ruling.status is not Status.UNVERIFIABLE or site.case.packet.native or is_spoken_of(site, call, signature):
        return ruling
    if is_doubtful(site, call, signature):
        return ruling
    # An edit to the callee's file is enough to lift a block, but not to keep quiet.
    return replace(decide(site, finding, partial(promise, wary=True), mended), blocking=False)


def _swapped(site: Site, call: Call, signature: Signature) -> tuple[str, str] | None:
    """In every version. Where both are of one type, the order may be turned round on purpose."""
    pair = swapped(call, signature)
    if pair is None:
        return None
    kinds = {last_name(each.type) for each in signature.parameters if each.name.lstrip("_") in pair}
    every = signatures(site.code, site.unit, call)
    return pair if len(kinds) > 1 and isinstance(every, list) and all(swapped(call, each) for each in every) else None


def _out_of_order(site: Site, call: Call, signature: Signature, pair: tuple[str, str]) -> Ruling:
    name = last_name(call)
    reason, fix = f"`{name}` takes `{pair[1]}` before `{pair[0]}`.", f"Call it as `{name}({spelled(signature)})`."
    finding = Finding(site.claim(name, call.line), reason, (site.cite(signature.symbol),), fix, slight=True)
    ruling = decide(site, finding, partial(reshaping, site, call, signature), lambda _: False)
    return replace(ruling, blocking=False)


def _unknown_field(site: Site, call: Call, signature: Signature, argument: Argument) -> Ruling:
    name, paths = argument.name or "", (signature.symbol.unit.path or "",)
    given = {each.name for each in call.arguments}
    near = nearest(name, (each.name for each in signature.parameters if each.name not in given), cutoff=60)
    fix = f"Did you mean `{near[0]}`?" if near else f"Its fields are `{spelled(signature)}`."
    reason, evidence = f"`{last_name(call)}` has no field `{name}`.", (site.cite(signature.symbol),)
    reason += " Pydantic drops the value with no error." * signature.drops
    slight = signature.drops and not near and is_spare_data(site, name)
    finding = Finding(site.claim(name, argument.line), reason, evidence, fix, slight=slight, receiver=FIELDS)

    def promise(readings: tuple[Reading, ...]) -> Excerpt | None:
        return promise_of(site, readings, name, paths, last_name(call)) or (
            unshown_change(site, readings, paths, name) if readings is site.readings else None
        )

    def mended(other: Site) -> bool:
        every = signatures(other.code, other.unit, call)
        return isinstance(every, list) and any(argument not in misfit(call, each).unknown for each in every)

    return decide(site, finding, promise, mended)


RULE = Rule("call", "A call fits the signature, and a constructor the fields.", check)
