"""The members that a goal needs on a type."""

import posixpath
import re
from collections.abc import Sequence

from predispatch.claims.goals import Goal
from predispatch.claims.names.mentions import Named, names_in
from predispatch.claims.names.tokens import NameToken
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held, unverifiable
from predispatch.resolve.sources import cite_symbol
from predispatch.resolve.values import Type
from predispatch.rules.boundary.configs import CONFIG_TYPE, config_types
from predispatch.rules.boundary.needs import Need, rule_on_need
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.lines import is_comment
from predispatch.rules.names.owners import homes_of, membership, types_called
from predispatch.rules.names.stated import path_said

_CONFIG = r"(?:config|configuration|settings|cfg|conf)"
_IN_CONFIG = lazy(
    rf"^(?:[a-z]+ ){{0,6}}(?:from|on|in|of|via|through"
    rf"|off) (?:\w+'?s? ){{0,3}}{_CONFIG}\b(?! (?:file|dict|table|section))"
    rf"|^(?:(?:are|is|must be) )?(?:\w+ ){{0,2}}{_CONFIG} (?:field|option|value|setting|attribute)"
)
_CONFIG_HAS = lazy(rf"\b{_CONFIG}(?:'s)?(?: [a-z]+){{0,5}}[ :(]*$")
_OTHER_ROLE = lazy(
    r"\b(?:keys?|columns?|headers?|variables?|env|environment|flags?|param\w*|arguments?|returns?|raises?|logs?"
    r"|metrics?"
    r"|takes?|accepts?|calls?|tests?)\b(?: [a-z]+){0,2}$"
)


def owners_of(case: Case, goal: Goal, named: Named, beside: Sequence[Named]) -> list[Type]:
    """The types that a name in a goal is said to be a member of."""
    decided = goal.invariant.decided_by if goal.invariant else ()
    path = path_said(named) or next(iter(decided), None)
    if len(named.token.parts) > 1 and named.holder:
        found = types_called(case, named.holder, path)
        return found or (config_types(case, decided) if re.fullmatch(rf"_?{_CONFIG}", named.holder) else [])
    if not _may_be_field(case, named):
        return []
    if not named.owned and re.search(r"\b(?:keys?|columns?|headers?|variables?|flags?)$", named.before):
        return []
    if named.owner and (found := types_called(case, named.owner.last, path)):
        return found
    if _OTHER_ROLE.search(named.before) or re.match(
        r"(?:\w+ )?(?:key|column|header|variable|flag|param|argument)|(?:\w+ ){0,3}local\b", named.after
    ):
        return []
    # A name that is nowhere yet, in a sentence about a typed config, is one of its fields.
    words = {*re.findall(r"[A-Z]\w+", named.sentence.text), *(part for each in beside for part in each.token.parts)}
    titles = sorted(word for word in words if CONFIG_TYPE.fullmatch(word) and _is_source(word, named.sentence.text))
    found = [each for title in titles for each in types_called(case, title, path)] if not named.token.called else []
    if not found and (
        _IN_CONFIG.search(named.after)
        or _CONFIG_HAS.search(named.before)
        or (decided and named.noun.startswith("field"))
    ):
        return config_types(case, decided)
    return found if found and (membership(case, found, named.name).found or not _is_known(case, named)) else []


def _is_source(title: str, text: str) -> bool:
    """Whether a sentence has values come from a type, or has the type hold them."""
    lead = re.search(rf"\b(?:from|on|of|in|via|through|off|by) (?:[\w']+ ){{0,3}}`?(?:[\w.]+\.)?{title}\b", text)
    holds = re.search(
        rf"{title}`?(?:'s|:|\.\w+` (?:and|or) `\.| \("
        rf"| (?:must |should |now )?(?:is the|ha|carr|expos|gain|includ|defin|hold|provid|contain"
        rf"|accept))",
        text,
    )
    return bool(holds) or (
        lead is not None
        and not re.search(r"\b(?:not|never|rather than|instead of)(?: \w+){0,2} $", text[: lead.start()])
    )


def _may_be_field(case: Case, named: Named) -> bool:
    if named.owned:
        return True
    if named.name.isupper() or named.token.declaration:
        return False
    found = lookup.definitions(case, named.name)
    subject = not named.before and re.match(
        r"(?!is|comes|lives|belongs|defaults|controls|sets|limits)[a-z]+s\b(?! (?:on|of|from|in)\b)|reads", named.after
    )
    return (
        not subject
        and not any(each.definition in each.unit.facts.definitions for each in found)
        and not _is_own(case, named)
    )


def _is_own(case: Case, named: Named) -> bool:
    """Whether the packet itself writes a function or a type of this name."""
    same = (each for each in names_in(case.reading) if each.token.text == named.name)
    shown = re.compile(rf"\b(?:def|class|function|func|fn|struct|type|interface) {re.escape(named.name)}\b")
    written = any(
        (each.token.called and not named.token.called) or re.match(r"func|class|helper", each.noun) for each in same
    )
    return written or any(shown.search(each.text) for each in case.reading.snippets)


def _is_known(case: Case, named: Named) -> bool:
    if not named.token.quoted and named.name[0].isupper():
        return True  # a product's name
    return any(not is_comment(hit.excerpt) for hit in lookup.sightings(case, named.name)) or named.name.endswith(
        ("Error", "Exception")
    )


def fields_given(token: NameToken) -> list[str]:
    """Of `Settings(limit=3)` and `Settings { limit }`."""
    keywords = (re.match(r"(\w+) ?=(?!=)", each) for each in token.arguments or ())
    return [*token.fields, *(each[1] for each in keywords if each)] if token.last[0].isupper() else []


def rule_on_member(case: Case, claim: Claim, owners: list[Type], name: str, *, method: bool) -> Ruling:
    answer = membership(case, owners, name)
    definition = cite_symbol(case.before, answer.definition)
    if answer.found:
        return held(claim, f"`{answer.title}` has `{name}`.", cite_symbol(case.before, answer.found))
    paths = [path for each in owners for path in homes_of(case, each)]
    if method:  # Go and Rust can add one from another file
        beside = (
            each for each in case.reading.boundary.paths if each.endswith((".go", ".rs")) and each[-3:] == paths[0][-3:]
        )
        paths += [
            each for each in beside if each.endswith(".rs") or posixpath.dirname(each) == posixpath.dirname(paths[0])
        ]
    need = Need(
        claim,
        f"`{answer.title}` has no `{name}`",
        f"adds `{name}` to `{answer.title}`",
        tuple(paths),
        (definition,),
        name,
    )
    ruling = rule_on_need(case, need)
    if answer.doubt and ruling.status != "held":
        return unverifiable(claim, f"`{name}` is not seen on `{answer.title}`, but {answer.doubt}.", definition)
    return ruling
