"""A name that the packet calls new, or absent, is not there already."""

import re
from collections.abc import Iterator

from predispatch.claims.file_names import is_source, is_test
from predispatch.claims.names.kinds import NameClaim
from predispatch.claims.names.mentions import Named, is_distinct, names_in
from predispatch.claims.names.tokens import CALL_NOUN, FIELD_NOUN
from predispatch.claims.names.use import Use
from predispatch.core.change import Action
from predispatch.core.claim import Claim, Intent
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling, held, unverifiable, violated
from predispatch.ground.evidence import cite
from predispatch.resolve.resolver import resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.rules.case import Case, Rule
from predispatch.rules.names import lookup
from predispatch.rules.names.owners import membership, types_called
from predispatch.rules.names.stated import about_the_tree, claim_of, holder_and_name, how_found, path_said
from predispatch.syntax.languages import language_of

_ADDS = lazy(r"(?:^|[,:;] |\b(?:and|then) )(?:add|define)(?: (?:a|an|the))?(?: \w+)?$")
_OF_A_TYPE = lazy(rf"(?:enum )?(?:{CALL_NOUN}|{FIELD_NOUN}|(?:constant|variable|value|case)s?)\b")


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(NameClaim):
        if claim.intent in (Intent.CREATED, Intent.ABSENT):
            holder, name = holder_and_name(claim.subject)
            yield _rule(case, claim, name, holder, [claim.path] if claim.path else None, True)
    seen = set()
    for named in about_the_tree(case):
        if _said_new(named) and named.token.text not in seen and not _replaced(case, named):
            seen.add(named.token.text)
            holder = (named.holder or "") if named.owned or not named.owner or named.owner.quoted else ""
            paths = _homes(case, named)
            if holder or paths is None or paths:
                firm = case.packet.native or named.use is Use.ABSENT or "new" in named.before[-30:]
                ruling = _rule(case, claim_of(named), named.name, holder, paths, firm)
                if not _only_qualifies(named, ruling):
                    yield ruling


def _only_qualifies(named: Named, ruling: Ruling) -> bool:
    """ "New `Tide` constants" are constants of the type that is there."""
    declares = re.compile(rf"\b(?:class|struct|interface|enum|trait|type) {re.escape(named.name)}\b")
    is_type = any(isinstance(each, Excerpt) and declares.search(each.excerpt) for each in ruling.evidence)
    return is_type and _OF_A_TYPE.match(named.after) is not None


def _said_new(named: Named) -> bool:
    if named.use is Use.ABSENT:
        return is_distinct(named) or named.token.quoted
    # "Create a `Station`" makes a value, and "add `load` to the exports" a use.
    defined = (
        named.noun not in ("", "call", "calls", "fixture", "handler", "option", "setting") or named.token.declaration
    )
    placed = (
        named.where.next_to and named.where.file is not None and not named.after[:1].isalpha() | named.name[0].isupper()
    )
    if named.name in ("new", "New", "default"):
        return False
    if named.use is Use.NEW:
        return defined or (named.token.called and named.name[0].islower()) or placed or "new" in named.after[:12]
    adds = named.use is Use.MADE and _ADDS.search(named.before) and not named.hedged
    return bool(adds) and (defined or (named.token.called and bool(re.match(r"(?:to|in) ¤\W*$", named.after))))


def _replaced(case: Case, named: Named) -> bool:
    others = (each for each in names_in(case.reading) if each.name == named.name)
    old = any(each.use in (Use.REMOVED, Use.CHANGED, Use.EXISTING) for each in others)
    return old or bool(re.search(r"\b(?:replac|rewrit|overrid|instead|supersed)", named.sentence.masked, re.I))


def _homes(case: Case, named: Named) -> list[str] | None:
    """The files that must not have the name. None stands for the whole repository."""
    path = path_said(named)
    if path and (named.where.next_to or named.use is not Use.ABSENT):
        return [path] if is_source(path) else []
    if named.use is Use.ABSENT:
        whole = re.search(
            r"^(?:\w+ )?(?:yet|anywhere|today|in the (?:repo|code)|\W*$"
            r"|(?:does|do)(?: not|n't) (?:yet )?exist(?: yet| anywhere|\W*$))",
            named.after,
        )
        return None if whole and (not named.before or "there" in named.before) else []
    edited = [each.path for each in case.reading.changes if each.action is not Action.DELETE and is_source(each.path)]
    edited = [path for path in dict.fromkeys(edited) if not is_test(path)]
    return edited if len(edited) == 1 or case.packet.native else []


def _rule(case: Case, claim: Claim, name: str, holder: str, paths: list[str] | None, firm: bool) -> Ruling:
    ground = case.before
    if holder:
        owners = types_called(case, holder, paths[0] if paths else None)
        answers = [membership(case, [each], name) for each in owners]
        if not answers:
            return unverifiable(claim, f"No type called `{holder}` was found to look for `{name}` in.")
        if lacking := next((each for each in answers if not each.found or each.found.planned), None):
            if lacking.doubt:
                return unverifiable(claim, f"`{name}` is not seen on `{lacking.title}`, but {lacking.doubt}.")
            return held(claim, f"`{lacking.title}` has no `{name}` yet.", cite_symbol(ground, lacking.definition))
        own = [each.found for each in answers if each.found and each.found.unit is each.definition.unit]
        there = [cite_symbol(ground, each) for each in own if each.definition.name == name]
    else:
        anywhere = dict.fromkeys(hit.path for hit in lookup.sightings(case, name)[:20]) if paths is None else paths
        there = [
            line for path in anywhere if is_source(path) and (line := _definition(case, path, name, paths is None))
        ]
    if not there:
        where = f"`{paths[0]}`" if paths else "The repository"
        return held(claim, f"{where} does not define `{name}` yet.", lookup.not_found(name, paths[0] if paths else ""))
    path = there[0].path
    reason = f"`{path}` already defines `{name}`{how_found(path)}."
    if case.drift(path) or (
        ground.changes(path) and any(name in each.packet.text for each in case.neighbours.earlier())
    ):
        return unverifiable(claim, f"{reason} An earlier task changes that file.", there[0])
    return violated(
        claim, reason, there[0], fix="Use or extend the one that is there, or choose another name.", blocking=firm
    )


def _definition(case: Case, path: str, name: str, members_too: bool) -> Excerpt | None:
    ground = case.before
    if not language_of(path):
        declares = re.compile(rf"\b(?:def|class|func|function|fun|struct|enum|interface) {re.escape(name)}\b")
        lines = (at for at in lookup.lines_with(ground, path, name) if declares.search(ground.lines(path)[at - 1]))
        return next((cite(ground, path, at) for at in lines), None)
    found = (each for each in lookup.defined_in(resolver(ground), path, name) if not each.planned)
    top = (
        each
        for each in found
        if each.definition in each.unit.facts.definitions or (members_too and each.definition.parameters)
    )
    return next((cite_symbol(ground, each) for each in top), None)


RULE = Rule("name-is-new", "A name that the prose calls new, or absent, is not there already.", check, (NameClaim,))
