"""Each member that a snippet uses exists on its type, or in its module."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.file_names import is_test
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, Status
from predispatch.resolve.fragments import is_guessed
from predispatch.resolve.habits import by_habit
from predispatch.resolve.literals import Key, expected, keys
from predispatch.resolve.namesakes import by_namesakes
from predispatch.resolve.values import Foreign, Found, Instance, Lookup, Missing, Unit, Unknown
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.absence import rule_name
from predispatch.rules.code.access import judge_keyed, keyed, rule_access
from predispatch.rules.code.call_doubts import among_stand_ins
from predispatch.rules.code.containers import rule_container
from predispatch.rules.code.illustrated import rule_illustrated
from predispatch.rules.code.misuse import rule_misuse
from predispatch.rules.code.privacy import rule_privacy
from predispatch.rules.code.site import Site, rule_on
from predispatch.rules.code.summed_members import rule_summed_members
from predispatch.rules.code.unheard_members import rule_unheard_member
from predispatch.syntax.expressions import Member, Name, dotted, last_name

_OF_A_PROMISE = ("then", "catch", "finally")
# On a key, such a comment asks for the type to be given it too.
_MARKED_NEW = lazy(r"(?://|/\*)[^\w/]{0,8}(?:new|add(?:ed)?)\b", re.I)


def check(case: Case) -> Iterator[Ruling]:
    yield from rule_on(case, _members, _judge)
    yield from rule_on(case, _keys, _judge_key)
    yield from rule_on(case, keyed, judge_keyed)
    yield from rule_illustrated(case, _members, _judge)
    yield from rule_summed_members(case)


def _members(unit: Unit) -> Iterator[Member]:
    return (each for each in unit.facts.uses if isinstance(each, Member))


def _judge(site: Site, member: Member) -> Iterator[Ruling]:
    def look(at: Site) -> Lookup:
        answer = at.code.lookup(at.unit, member)
        guesses = (way(at.code, at.unit, member) for way in (by_habit, by_namesakes) if _is_untyped(at, member))
        return next((each for each in guesses if isinstance(each, Missing)), answer)

    if member.name in _OF_A_PROMISE and site.unit.facts.language == "typescript" and isinstance(look(site), Missing):
        return  # `import("x")` resolves to the module, though it is a promise of one until it is awaited
    stray = _is_stray(site, member)
    added = isinstance(look(site), Missing | Unknown) and _is_assigned(site, member) and not stray
    if (added or isinstance(look(site), Unknown)) and (unheard := rule_unheard_member(site, member)):
        yield unheard
        return
    if added:
        return  # an assignment adds the member, and so claims nothing
    claim = site.claim(member.name, member.line)
    ruling = rule_privacy(site, member) or rule_access(site, member)
    ruling = ruling or rule_name(site, claim, look, last_name(member.owner))
    if ruling := ruling or _misused(site, member):
        if ruling.status is Status.VIOLATED and _is_untyped(site, member) and not _is_a_namesake(site, member):
            ruling = replace(ruling, reason=f"{ruling.reason} Elsewhere `{dotted(member.owner)}` is of that type.")
        doubtful = ruling.blocking and (
            stray or _is_untyped(site, member) or _owner_is_a_guess(site, member) or among_stand_ins(site, member.line)
        )
        yield replace(ruling, blocking=False, edits=()) if doubtful else ruling


def _misused(site: Site, member: Member) -> Ruling | None:
    owner = site.code.value(site.unit, member.owner)
    return rule_misuse(site, member) or (rule_container(site, member, owner) if isinstance(owner, Foreign) else None)


def _is_untyped(site: Site, member: Member) -> bool:
    return isinstance(site.code.value(site.unit, member.owner, member.static), Unknown)


def _is_a_namesake(site: Site, member: Member) -> bool:
    return isinstance(by_namesakes(site.code, site.unit, member), Missing)


def _owner_is_a_guess(site: Site, member: Member) -> bool:
    """A type taken from a local of the same name is sure only if another member that is used on it bears it out."""
    owner = member.owner
    if (
        not isinstance(owner, Name)
        or owner.name in ("self", "this", "Self")
        or not is_guessed(site.code, site.unit, owner.name)
    ):
        return False
    used = (each for each in _members(site.unit) if dotted(each.owner) == owner.name)
    return not any(isinstance(site.code.lookup(site.unit, each), Found) for each in used)


def _is_assigned(site: Site, member: Member) -> bool:
    return member.stored or (member.name, last_name(member.owner)) in site.assigned


def _is_stray(site: Site, member: Member) -> bool:
    """TypeScript lets no assignment add to a declared type. A sketch may leave its class's new fields implied."""
    path = site.unit.path or ""
    if not member.stored or not path.endswith((".ts", ".tsx")) or is_test(path) or dotted(member.owner) == "this":
        return False
    answer = site.code.lookup(site.unit, member)
    return isinstance(answer, Missing) and isinstance(answer.owner, Instance) and not answer.owner.symbols[-1].planned


def _keys(unit: Unit) -> Iterator[Key]:
    return keys(unit) if unit.facts.language == "typescript" else iter(())


def _judge_key(site: Site, key: Key) -> Iterator[Ruling]:
    def look(at: Site) -> Lookup:
        return at.code.member(expected(at.code, at.unit, key), key.name)

    if not isinstance(look(site), Unknown) and (ruling := rule_name(site, site.claim(key.name, key.line), look)):
        marked = _MARKED_NEW.search(ruling.quote)
        yield replace(ruling, blocking=False, edits=()) if marked else ruling


RULE = Rule("member", "A field, method or variant exists on the type that it is used on.", check)
