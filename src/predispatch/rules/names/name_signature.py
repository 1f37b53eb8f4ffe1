"""A function takes what the prose says that it takes."""

import re
from collections.abc import Iterator

from predispatch.claims.names.kinds import SignatureClaim
from predispatch.claims.names.mentions import Named
from predispatch.claims.names.parameters import Takes, stated_parameters
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.names.use import Use, may_make
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held, unverifiable, violated
from predispatch.resolve.language import Signature
from predispatch.resolve.signatures import spelled
from predispatch.resolve.sources import cite_symbol
from predispatch.resolve.values import Symbol
from predispatch.rules.case import Case, Rule
from predispatch.rules.names import lookup
from predispatch.rules.names.fit import difference
from predispatch.rules.names.functions import functions, signatures_of
from predispatch.rules.names.lines import may_define
from predispatch.rules.names.promises import counted_on, promise_in
from predispatch.rules.names.stated import about_the_tree, claim_of, holder_and_name, path_said

_RESHAPES = lazy(
    r"\b(?:add|chang|updat|extend|gain|new|now|becom|renam|remov|drop|mak|giv|accept|implement|replac)", re.I
)
_GAINS = lazy(r"\b(?:gains?|grows?|gets?)\b[^.;]{0,80}\b(?:param(?:eter)?|arg(?:ument)?)s?\b")


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(SignatureClaim):
        holder, name = holder_and_name(claim.subject)
        found = functions(case, name, holder, claim.path)
        yield _rule(case, claim, Takes(claim.parameters, whole=True), found, None) or unverifiable(
            claim, f"No function called `{claim.subject}` was found in a language that is parsed."
        )
    for named in about_the_tree(case):
        if takes := stated_parameters(named):
            found = functions(case, named.name, named.holder or "", path_said(named))
            yield from filter(None, [_rule(case, claim_of(named), takes, found, named)])


def _rule(case: Case, claim: Claim, takes: Takes, symbols: list[Symbol], named: Named | None) -> Ruling | None:
    if not symbols:
        return None
    signatures = signatures_of(case, symbols)
    if signatures is None:
        return unverifiable(claim, f"A decorator may change what `{claim.subject}` takes.")
    problems = [difference(takes, each) for each in signatures]
    if named and case.packet.native and named.use is Use.USED and not takes.whole and not any(problems):
        problems = [_left_out(takes, each) for each in signatures]
    signature = signatures[problems.index(None) if None in problems else 0]
    symbol, name = signature.symbol, signature.symbol.definition.name
    real, evidence = f"{name}({spelled(signature)})", cite_symbol(case.before, symbol)
    if None in problems:
        return held(claim, f"That fits `{real}`.", evidence)
    reason = f"`{real}` {problems[0]}."
    if case.drift(symbol.unit.path or "") or (named and _may_change(case, named, symbol)):
        return unverifiable(claim, f"{reason} The plan may change it.", evidence)
    if named and not case.packet.native and not _surely_meant(case, named, symbol, takes):
        return unverifiable(claim, f"{reason} Another `{name}` may be meant.", evidence)
    return violated(claim, reason, evidence, fix=f"Write `{real}`, or add a step that changes it.")


def _left_out(takes: Takes, signature: Signature) -> str | None:
    """A call that a packet spells out for its worker should be whole."""
    needed = [each.name for each in signature.parameters if not each.optional]
    partial = any(re.search(r"\.\.\.|…|^\*|=", each) for each in takes.arguments)
    return (
        f"also needs `{needed[-1]}`" if takes.arguments and not partial and len(takes.arguments) < len(needed) else None
    )


def _surely_meant(case: Case, named: Named, symbol: Symbol, takes: Takes) -> bool:
    if takes.names and named.use is not Use.EXISTING:
        return False  # a design says what a function will take
    if takes.whole and named.use is Use.MENTIONED and not named.where.said and case.reading.changes:
        return False  # or spells out one that it is about to write
    placed = path_said(named) == symbol.unit.path or (named.holder or "a")[0].isupper()
    if placed or symbol.planned:
        return not symbol.planned
    if named.use is Use.MENTIONED and not named.before and may_make(named.sentence, named.before):
        return False  # an item under "Add these methods:", which may be for another type
    others = [
        each for each in signatures_of(case, lookup.everywhere(case, named.name)) or () if not difference(takes, each)
    ]
    return not others and is_code_like(named.name)


def _may_change(case: Case, named: Named, symbol: Symbol) -> bool:
    path, current = symbol.unit.path, named.use is Use.EXISTING or "current" in named.before[-30:]
    if named.use is Use.CHANGED and not current:
        return True  # "Update `load(path, strict)`" may give what it is to become
    made = None if current or case.packet.native else promise_in(counted_on(case), named.name, named)
    if made and made.sure:
        return True  # the plan writes a function of that name, in whichever file
    if not current and any(named.name in each.text and _GAINS.search(each.masked) for each in case.reading.sentences):
        return True
    for reading in counted_on(case):
        own = reading is case.reading
        if (own and current) or not (reading.shared or any(each.path == path for each in reading.changes)):
            continue
        said = [each for each in reading.sentences if named.name in each.text]
        shown = any(may_define(named.name, line) for each in reading.snippets for line in each.text.split("\n"))
        if shown or any(not case.packet.native or _RESHAPES.search(each.masked) for each in said):
            return True
    return False


RULE = Rule("name-signature", "A function takes what the prose says that it takes.", check, (SignatureClaim,))
