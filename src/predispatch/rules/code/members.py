"""Each member that a snippet uses exists on its type, or in its module."""

from collections.abc import Iterator

from predispatch.core.ruling import Ruling
from predispatch.resolve.values import Lookup, Missing, Unit, Unknown
from predispatch.rules.case import Case, Rule
from predispatch.rules.code.absence import rule_name
from predispatch.rules.code.site import Site, rule_on
from predispatch.syntax.expressions import Member, last_name


def check(case: Case) -> Iterator[Ruling]:
    return rule_on(case, _members, _judge)


def _members(unit: Unit) -> Iterator[Member]:
    return (each for each in unit.facts.uses if isinstance(each, Member))


def _judge(site: Site, member: Member) -> Iterator[Ruling]:
    def look(at: Site) -> Lookup:
        return at.code.lookup(at.unit, member)

    if member.stored and isinstance(look(site), Missing | Unknown):
        return  # an assignment adds the member, and so claims nothing
    if ruling := rule_name(site, member.name, member.line, look, last_name(member.owner)):
        yield ruling


RULE = Rule("member", "A field, method or variant exists on the type that it is used on.", check)
