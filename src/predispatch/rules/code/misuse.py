"""Members that are read from the wrong sort of thing: a result that is not awaited, or a type that is only strings."""

from functools import partial

from predispatch.claims.reading import Reading
from predispatch.core.claim import Claim
from predispatch.core.ruling import Excerpt, Ruling
from predispatch.core.text import words
from predispatch.resolve.evaluate import origin
from predispatch.resolve.find import by_name
from predispatch.resolve.values import Foreign, Found, Instance, Unknown, options_of
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.prose import naming, said
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Member, Name, last_name

_OF_A_FUTURE = words("then catch finally close send throw cancel cancelled done result exception add_done_callback")


def rule_misuse(site: Site, member: Member) -> Ruling | None:
    owner, claim = site.code.value(site.unit, member.owner), site.claim(member.name, member.line)
    if not isinstance(owner, Foreign) or member.name.startswith(("__", "cr_")):
        return None
    finding = _not_awaited(site, claim, owner) or _of_literals(site, claim, member, owner)

    def promise(readings: tuple[Reading, ...]) -> Excerpt | None:
        named = ((reading, each) for reading in readings for each in naming(reading, last_name(member.owner)))
        changes = (pair for pair in named if any(word in pair[1].text.lower() for word in ("synchronous", "enum")))
        return next((said(*pair) for pair in changes), None)

    if finding is None:
        return None
    return decide(site, finding, promise, partial(is_retyped, site, member))


def is_retyped(site: Site, member: Member, at: Site) -> bool:
    """Whether the owner is something else with other work laid over. In another file, that must be seen."""
    other = at.code.value(at.unit, member.owner)
    return other != site.code.value(site.unit, member.owner) and (
        at.unit is site.unit or not isinstance(other, Unknown)
    )


def _not_awaited(site: Site, claim: Claim, owner: Foreign) -> Finding | None:
    """Rust's futures have methods of their own, from many traits."""
    if owner.name != "Future" or site.unit.facts.language == "rust" or claim.subject in _OF_A_FUTURE:
        return None
    kind = next((each for inner in owner.arguments for each in options_of(inner) if isinstance(each, Instance)), None)
    reason = f"`{claim.subject}` is read from a result that is not awaited."
    return Finding(claim, reason, (site.cite(kind.symbols[-1]),), "Put `await` before the call.") if kind else None


def _of_literals(site: Site, claim: Claim, member: Member, owner: Foreign) -> Finding | None:
    if owner.name != "typing.Literal" or not isinstance(member.owner, Name) or not claim.subject.isupper():
        return None
    found, name = site.code.lookup(site.unit, member.owner), member.owner.name
    symbols = found.symbols if isinstance(found, Found) else by_name(site.code, name, "python")
    alias = origin(site.code, symbols[0]) if symbols else None
    if alias is None or alias.definition.annotated:
        return None
    reason = f"`{name}` is a `Literal`, not an enumeration, so it has no `{claim.subject}`."
    return Finding(claim, reason, (site.cite(alias),), "Write the string itself.")
