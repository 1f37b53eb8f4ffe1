"""What a goal needs of one name: that it exists, is gone, has a value or takes a parameter."""

import re
from collections.abc import Iterator, Sequence

from predispatch.claims import cues
from predispatch.claims.file_names import is_source
from predispatch.claims.goals import Goal
from predispatch.claims.names.mentions import Named, is_distinct
from predispatch.claims.names.parameters import stated_parameters
from predispatch.claims.names.values import stated_value
from predispatch.core.claim import Claim
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, held
from predispatch.ground.evidence import presence
from predispatch.resolve.sources import cite_symbol
from predispatch.rules.boundary.goal_members import fields_given, owners_of, rule_on_member
from predispatch.rules.boundary.limits import entry_for, may_change
from predispatch.rules.boundary.needs import Need, claim_in, rule_on_need
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.fit import difference
from predispatch.rules.names.functions import functions, signatures_of
from predispatch.rules.names.owners import membership, types_called
from predispatch.rules.names.promises import promise_in
from predispatch.rules.names.stated import path_said
from predispatch.rules.names.values import actual_values, agrees

_GONE = lazy(
    r"(?:\w+ )?(?:(?:is|are|has been|must be) (?:removed|deleted|gone|renamed)(?: to| from the (?:code|repo)|\W*$"
    r"| and)|no longer exists?)"
)
_DENIED = lazy(r"\b(?:no|not|never|nor|neither|without|nothing|\w+n't)\b(?: [a-z]+){0,3}$")
_FORGONE = lazy(r"\S+(?: (?:longer|an?|the|any|new|add\w*|us\w+|read\w*|call\w*|defin\w+|introduc\w+|need\w*|ha\w+))*")


def rule_on_named(case: Case, goal: Goal, named: Named, beside: Sequence[Named]) -> Iterator[Ruling]:
    claim, name = claim_in(goal, named), named.name
    denied = _DENIED.search(named.before)
    # "Never more than `Settings.limit`" still needs the field.
    if cues.illustrative(named.before) or (denied and (len(named.token.parts) == 1 or _FORGONE.fullmatch(denied[0]))):
        return
    if _GONE.match(named.after):
        yield from _gone(case, claim, named)
        return
    if changed := _value(case, claim, named) or _parameters(case, claim, named):
        yield rule_on_need(case, changed)
    elif owners := owners_of(case, goal, named, beside):
        subject = claim.subject if len(named.token.parts) > 1 else f"{membership(case, owners, name).title}.{name}"
        method = named.token.called or named.noun.startswith("method")
        yield rule_on_member(case, claim_in(goal, named, subject), owners, name, method=method)
    elif is_distinct(named) or named.token.quoted:
        yield from filter(None, [_exists(case, goal, claim, named)])
    given = fields_given(named.token)
    for field in given if given and (owners := types_called(case, name, path_said(named))) else ():
        if not membership(case, owners, "__init__").found:
            yield rule_on_member(case, claim_in(goal, named, f"{name}.{field}"), owners, field, method=False)


def _gone(case: Case, claim: Claim, named: Named) -> Iterator[Ruling]:
    owners = types_called(case, named.holder) if named.holder else []
    symbols = [membership(case, owners, named.name).found] if owners else lookup.definitions(case, named.name)
    if (real := [each for each in symbols if each]) and (owners or not named.holder):
        paths, evidence = tuple(each.unit.path or "" for each in real), (cite_symbol(case.before, real[0]),)
        yield rule_on_need(
            case,
            Need(claim, f"`{named.name}` is still defined", f"removes `{named.name}`", paths, evidence, named.name),
        )


def _value(case: Case, claim: Claim, named: Named) -> Need | None:
    value = stated_value(named)
    found = actual_values(case, named.name, named.holder or "", path_said(named)) if value else []
    if not value or not found or any(agrees(value, each.text) is not False for each in found):
        return None
    paths = tuple(each.line.path for each in found)
    return Need(claim, f"`{named.name}` has another value", f"sets `{named.name}`", paths, (found[0].line,), named.name)


def _parameters(case: Case, claim: Claim, named: Named) -> Need | None:
    takes = stated_parameters(named)
    symbols = functions(case, named.name, named.holder or "", path_said(named)) if takes else []
    problems = [difference(takes, each) for each in signatures_of(case, symbols) or ()] if takes else []
    if not problems or None in problems or _writes_own(case, named):
        return None
    paths, evidence = tuple(each.unit.path or "" for each in symbols), (cite_symbol(case.before, symbols[0]),)
    return Need(
        claim, f"`{named.name}` {problems[0]}", f"changes what `{named.name}` takes", paths, evidence, named.name
    )


def _writes_own(case: Case, named: Named) -> bool:
    promise = promise_in([case.reading], named.name, named)
    return promise is not None and promise.sure


def _exists(case: Case, goal: Goal, claim: Claim, named: Named) -> Ruling | None:
    name, path = named.name, path_said(named)
    placed = named.where.next_to and (named.where.said or re.match(r"(?:\w+ ){0,2}in ¤", named.after))
    if path and placed and case.before.is_file(path) and not lookup.lines_with(case.before, path, name):
        lack, evidence = f"`{path}` has no `{name}`", (presence(case.before, path),)
        return rule_on_need(case, Need(claim, lack, f"adds `{name}` to `{path}`", (path,), evidence, name))
    if not is_distinct(named):
        symbols = lookup.definitions(case, name)
        return held(claim, f"`{name}` is defined.", cite_symbol(case.before, symbols[0])) if symbols else None
    if symbols := lookup.definitions(case, name, path):
        return held(claim, f"`{name}` is defined.", cite_symbol(case.before, symbols[0]))
    if hits := lookup.sightings(case, name):
        return held(claim, f"A plain text search finds `{name}` in `{hits[0].path}`.", hits[0])
    decided = tuple(
        each for each in (goal.invariant.decided_by if goal.invariant else ()) if each not in case.packet.supplied
    )
    if (
        decided
        and named.token.quoted
        and not any(may_change(case, each) for each in decided)
        and not _writes_own(case, named)
    ):
        evidence = (presence(case.before, decided[0]),)
        return rule_on_need(case, Need(claim, f"Nothing defines `{name}`", f"adds `{name}`", decided, evidence, name))
    home = next((each for each in case.reading.boundary.paths if is_source(each) or "." not in each[-6:]), None)
    if home and named.token.quoted and len(named.token.parts) == 1:
        return held(claim, f"`{name}` is not there yet, and this task may add it in `{home}`.", entry_for(case, home))
    return None
