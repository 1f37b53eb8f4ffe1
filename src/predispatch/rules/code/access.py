"""Members that are reached in the wrong way: by key or by dot, and on a class or on its instance."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from predispatch.claims.reading import Reading
from predispatch.core.ruling import Excerpt, Ruling
from predispatch.resolve.members import lineage, members_of
from predispatch.resolve.subtypes import added_elsewhere
from predispatch.resolve.values import Foreign, Found, Instance, Lookup, Missing, Symbol, Type, Unit, Value
from predispatch.rules.code.absence import rule_name
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.misuse import is_retyped
from predispatch.rules.code.promises import unshown_change
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Call, Literal, Member, last_name
from predispatch.syntax.facts import Sort

_BY_KEY = "__getitem__"


def keyed(unit: Unit) -> Iterator[Member]:
    """Python's `a["b"]`, and `a.get("b")`, which is marked as called."""
    yield from unit.facts.keyed
    for call in unit.facts.uses if unit.facts.language == "python" else ():
        if isinstance(call, Call) and isinstance(call.callee, Member) and call.callee.name == "get" and call.arguments:
            key = call.arguments[0]
            if isinstance(key.value, Literal) and key.value.string and key.value.string.isidentifier():
                yield Member(call.callee.owner, key.value.string, key.line, called=True)


def judge_keyed(site: Site, key: Member) -> Iterator[Ruling]:
    """It only warns, since nothing holds a dictionary to its annotation when the code runs."""

    def look(at: Site) -> Lookup:
        return at.code.member(at.code.value(at.unit, key.owner), key.name)

    owner = site.code.value(site.unit, key.owner)
    if _is_typed_dict(site, owner):
        ruling = rule_name(site, site.claim(key.name, key.line), look, last_name(key.owner))
        yield from [replace(ruling, blocking=False, edits=())] if ruling else ()
    elif isinstance(owner, Instance) and not key.called and _takes_no_key(site, owner):
        reason = f"`{owner.symbols[-1].definition.name}` is not a dictionary, so `{key.name}` cannot be read by key."
        yield _warn(site, key, owner.symbols[-1], reason, f"Write `.{key.name}`.")


def rule_access(site: Site, member: Member) -> Ruling | None:
    found, language = site.code.lookup(site.unit, member), site.unit.facts.language
    if not isinstance(found, Found) or found.owner is None:
        return None
    symbol, owner = found.symbols[0], site.code.value(site.unit, member.owner)
    title = found.owner.symbols[-1].definition.name
    if language == "python" and symbol.definition.sort is not Sort.FUNCTION and _is_typed_dict(site, owner):
        reason = f"`{title}` is a dictionary, so `{member.name}` cannot be read with a dot."
        return _warn(site, member, symbol, reason, f'Write `["{member.name}"]`.')
    if language != "typescript" or not member.called or not _is_on_wrong_side(member, found, owner):
        return None
    static = symbol.definition.static
    reason = f"`{member.name}` is {'' if static else 'not '}a static method of `{title}`."
    return _warn(site, member, symbol, reason, f"Call it on {'the class' if static else 'an instance'}.")


def _is_on_wrong_side(member: Member, found: Found, owner: Value) -> bool:
    """`this` may be either the class or an instance."""
    if not isinstance(owner, Type | Instance) or last_name(member.owner) in ("this", "super", "constructor"):
        return False
    return owner.symbols[-1].definition.sort is Sort.CLASS and all(
        each.definition.sort is Sort.FUNCTION and not each.planned and each.definition.static != isinstance(owner, Type)
        for each in found.symbols
    )


def _is_typed_dict(site: Site, owner: Value) -> bool:
    kinds = lineage(site.code, owner.symbols) if isinstance(owner, Instance) else ()
    return any(isinstance(each, Foreign) and each.last == "TypedDict" for each in kinds)


def _takes_no_key(site: Site, owner: Instance) -> bool:
    answer = site.code.member(owner, _BY_KEY)
    lacks = isinstance(answer, Missing) or answer == Foreign(f"object.{_BY_KEY}")
    return lacks and not members_of(site.code, owner).incomplete and not added_elsewhere(site.code, owner, _BY_KEY)


def _warn(site: Site, member: Member, symbol: Symbol, reason: str, fix: str) -> Ruling:
    claim, paths = site.claim(member.name, member.line), tuple(filter(None, (symbol.unit.path,)))
    finding = Finding(claim, reason, (site.cite(symbol),), fix, slight=True, receiver=last_name(member.owner))

    def promise(readings: tuple[Reading, ...]) -> Excerpt | None:
        return unshown_change(site, readings, paths, member.name)

    return decide(site, finding, promise, partial(is_retyped, site, member))
