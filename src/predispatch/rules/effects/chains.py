"""From the writes of a function to a ruling: the plan may be about to take them out."""

import re
from collections.abc import Callable, Iterable

from predispatch.claims.effects.no_writes import find_no_writes
from predispatch.claims.names.mentions import names_in
from predispatch.claims.names.tokens import NameToken
from predispatch.claims.names.use import Use
from predispatch.claims.reading import Reading
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt, Ruling, held, unverifiable, violated
from predispatch.core.text import counted
from predispatch.resolve.effects import Chain, effects_of
from predispatch.resolve.effects.guards import CONSTANTS
from predispatch.resolve.effects.library import Medium
from predispatch.resolve.resolver import resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.resolve.values import Symbol
from predispatch.rules.boundary.limits import two_ways_out
from predispatch.rules.case import Case
from predispatch.rules.names.functions import functions

_REWORKS = lazy(
    r"\b(?:no longer|stop|split|extract|move|take|remove|drop|separate|make|rewrite|refactor|change|without)\b", re.I
)


@frozen
class Question:
    claim: Claim
    token: NameToken
    path: str | None
    counts: Callable[[Chain], bool]  # whether a write is of the sort that is denied
    consequence: str = ""
    wanted: bool = False  # the task is to make it so


def rule_on_writes(case: Case, question: Question) -> Ruling | None:
    """None if the name is no function of this repository."""
    token, claim = question.token, question.claim
    symbols = functions(case, token.last, "".join(token.parts[-2:-1]), question.path)
    symbols = list({each.unit.path: each for each in reversed(symbols)}.values())
    if not symbols:
        return None
    if any(each.unit.facts.language != "python" for each in symbols):
        return unverifiable(
            claim, "Calls are followed to their writes only in Python.", cite_symbol(case.before, symbols[0])
        )
    rulings = [_rule(case, question, each) for each in symbols]
    if len({each.status for each in rulings}) > 1:
        return unverifiable(
            claim, f"Several functions are called `{token.last}`, and they differ.", fix="Name its file."
        )
    return rulings[0]


def _rule(case: Case, question: Question, symbol: Symbol) -> Ruling:
    claim, code, name = question.claim, resolver(case.before), symbol.definition.name
    effects = effects_of(code, symbol, _flags(question.token, symbol))
    writes = [each for each in effects.writes if question.counts(each)]
    if not writes and effects.gaps:
        gap = effects.gaps[0]
        return unverifiable(claim, f"No write was found, but one chain cannot be followed: {gap}.", *gap.evidence(code))
    if not writes:
        reason = f"`{name}` makes no such write, in {counted(effects.followed, 'function')} followed."
        return held(claim, reason, cite_symbol(code.ground, symbol))
    standing = [each for each in writes if not _rework(case, each, question.wanted)]
    chain = (standing or writes)[0]
    place = "a file" if chain.medium is Medium.FILE else f"the {chain.medium}"
    reason, evidence = f"`{name}` writes to {place}: {chain}.", chain.evidence(code)
    if not standing:
        return unverifiable(
            claim,
            f"{reason} The plan changes that code.",
            *evidence,
            *filter(None, [_rework(case, chain, question.wanted)]),
        )
    if any(case.drift(hop.caller.unit.path or "") for hop in chain.hops) and not case.packet.native:
        return unverifiable(claim, f"{reason} A finished task has changed that code.", *evidence)
    ways = two_ways_out(case, symbol.unit.path or "", f"takes the write out of `{name}`")
    if case.reading.boundary.allows(symbol.unit.path or ""):
        ways = f"Or add a step that takes the write out of `{name}`."
    return violated(
        claim, f"{reason}{question.consequence}", *evidence, fix=f"Call something that does not write. {ways}"
    )


def _flags(token: NameToken, symbol: Symbol) -> dict[str, str]:
    """What the packet passes. Anything but a constant hides the parameter's default."""
    places = iter(each.name for each in symbol.definition.parameters[symbol.definition.receiver :])
    pairs = (re.fullmatch(r"(?:(\w+) ?= ?)?(.*)", each, re.S) for each in token.arguments or ())
    return {pair[1] or next(places, ""): pair[2] if pair[2] in CONSTANTS else "" for pair in pairs if pair}


def _rework(case: Case, chain: Chain, wanted: bool) -> Excerpt | None:
    """Where this packet or an earlier one sets out to change a function of the chain."""
    for reading in (*case.neighbours.earlier(), case.reading):
        touched = {each.path: each for each in reading.changes if reading.boundary.allows(each.path)}
        hops = [hop for hop in chain.hops if hop.caller.unit.path in touched and not hop.caller.planned]
        if hops and wanted and reading is case.reading:
            change = touched[hops[0].caller.unit.path or ""]
            return Excerpt(change.source, change.line, change.quote)
        pledged = (each.named for each in find_no_writes(reading)) if hops and reading is not case.reading else ()
        if named := next((each for each in pledged if each.name == chain.hops[0].caller.definition.name), None):
            return Excerpt(reading.packet.source, named.line, named.sentence.quote)
        if found := _changing(reading, [hop.caller.definition.name for hop in hops]):
            return found
    return None


def _changing(reading: Reading, names: Iterable[str]) -> Excerpt | None:
    wanted, source = set(names), reading.packet.source
    for named in names_in(reading) if wanted else ():
        reworks = named.use in (Use.CHANGED, Use.REMOVED, Use.MADE) or (
            named.use is not Use.USED and _REWORKS.search(f"{named.before[-60:]} {named.after[:20]}")
        )
        if named.name in wanted and reworks:
            return Excerpt(source, named.line, named.sentence.quote)
    shown = (
        each for each in reading.snippets if any(f"def {name}(" in each.text for name in wanted) and each.role == "new"
    )
    return next((Excerpt(each.source, each.line, each.text.partition("\n")[0]) for each in shown), None)
