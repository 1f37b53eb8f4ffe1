"""A field or method that the prose names is on its type, or in its module."""

from collections.abc import Iterator

from predispatch.claims.goals import find_goals
from predispatch.claims.names.footing import Footing, footing
from predispatch.claims.names.kinds import NameClaim
from predispatch.claims.names.leanings import leans_on
from predispatch.claims.names.mentions import Named, makes
from predispatch.claims.names.tokens import is_code_like, parse_name
from predispatch.claims.names.use import PRESUMING, Use
from predispatch.core.claim import Claim, Intent
from predispatch.core.ruling import Ruling, Status, held, unverifiable
from predispatch.core.text import has_word
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.members import members_of
from predispatch.resolve.resolver import resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.rules.case import Case, Rule
from predispatch.rules.names import lookup
from predispatch.rules.names.alternatives import on_a_namesake, written_in_full
from predispatch.rules.names.existence import rule_on_name
from predispatch.rules.names.introductions import is_introduced
from predispatch.rules.names.member_uses import kept_private, of_a_typed_value
from predispatch.rules.names.modules import rule_in_module, rule_on_module
from predispatch.rules.names.owners import Membership, homes_of, membership, types_called
from predispatch.rules.names.presumption import is_harmless, is_ticked
from predispatch.rules.names.promises import counted_on, drifted, may_be_made, promised, too_early
from predispatch.rules.names.stated import (
    SLIP,
    TYPO,
    about_the_tree,
    claim_of,
    likely,
    not_there,
    path_said,
    strongest_first,
)
from predispatch.rules.names.strays import stray
from predispatch.rules.names.wrong_owner import of_no_type, on_another_type


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(NameClaim):
        if claim.intent not in (Intent.CREATED, Intent.ABSENT) and not claim.subject.isidentifier():
            yield _declared(case, claim)
    seen, strays = set(), set[str]()
    for named in strongest_first(filter(_is_member, about_the_tree(case))):
        if named.holder and (named.holder, named.name) not in seen:
            seen.add((named.holder, named.name))
            ruling = _rule(case, named, named.holder)
            if ruling is None or ruling.status is not Status.VIOLATED:
                ruling = _stray_part(case, named, strays) or _wrong_owner(case, named, ruling) or ruling
            yield from filter(None, [ruling])


def _stray_part(case: Case, named: Named, reported: set[str]) -> Ruling | None:
    """The type before the dot, or else the member of something that the tree has."""
    holder = named.holder or ""
    if holder[0].isupper() and holder == named.token.parts[0] and (found := stray(case, named, holder)):
        alone = (each for each in about_the_tree(case) if each.name == holder and not _is_member(each))
        if holder in reported or any(stray(case, each, holder) for each in alone):  # said once, by `name-exists`
            return None
        reported.add(holder)
        return found
    found = stray(case, named, named.name)
    return found if found and is_code_like(holder) and lookup.is_sighted(case, holder) else None


def _wrong_owner(case: Case, named: Named, ruling: Ruling | None) -> Ruling | None:
    if ruling and ruling.status is Status.HELD:
        return kept_private(case, named)
    return on_another_type(case, named) or of_no_type(case, named) or of_a_typed_value(case, named)


def _is_member(named: Named) -> bool:
    return not makes(named) and named.use is not Use.ABSENT and (len(named.token.parts) > 1 or named.owned)


def _declared(case: Case, claim: NameClaim) -> Ruling:
    token = parse_name(claim.subject)
    if token is None:
        return unverifiable(claim, f"`{claim.subject}` is not a name.")
    if len(token.parts) > 1 and (owners := types_called(case, token.parts[-2], claim.path)):
        return _on_type(case, claim, token.last, membership(case, owners, token.last), None)
    if len(token.parts) > 1 and token.parts[-2][0].isupper():
        owner = rule_on_name(case, claim, token.parts[-2], claim.path)
        if owner.status != "held":
            return owner
    return rule_on_name(case, claim, token.last, claim.path)


def _rule(case: Case, named: Named, holder: str) -> Ruling | None:
    claim = claim_of(named, f"{holder}.{named.name}" if named.owner else None)
    is_type = holder[0].isupper() and not holder.isupper()
    if not is_type and (found := rule_on_module(case, claim, named)):
        return found
    if not is_type and not (named.use in PRESUMING or named.where.said or case.packet.native):
        return None
    if not is_type and (found := rule_in_module(case, claim, named, holder)):
        return found
    path = path_said(named) if named.where.said else None
    if path and not case.before.is_file(path):
        return None  # for `path-exists` to report
    if owners := types_called(case, holder, path_said(named)):
        answer = membership(case, owners, named.name)
        if answer.found and path and _is_misplaced(case, named, holder, path):
            return rule_on_name(case, claim, named.name, path, named)
        if not (answer.found or answer.doubt or path) and (other := on_a_namesake(case, holder, named.name, owners)):
            reason = f"This `{holder}` has no `{named.name}`, but the one in `{other.unit.path}` has."
            return unverifiable(claim, reason, *(cite_symbol(case.before, each) for each in (answer.definition, other)))
        return _on_type(case, claim, named.name, answer, named)
    if named.owner or not is_type or not (named.use in (Use.EXISTING, Use.CHANGED) or path):
        return None
    # No parsed type has that name: it is missing, or in another language.
    owner = rule_on_name(case, claim, holder, None, named)
    if owner.status is Status.VIOLATED and (full := written_in_full(case, holder, named.name)):
        reason = f"No type is called `{holder}`, but it may be short for `{full.title}`, which has `{named.name}`."
        return unverifiable(claim, reason, cite_symbol(case.before, full.definition))
    return rule_on_name(case, claim, named.name, path, named) if owner.status == "held" else owner


def _is_misplaced(case: Case, named: Named, holder: str, path: str) -> bool:
    """A type's file may be named for a field that the type inherits."""
    words = (named.name,) if named.token.called else (named.name, holder)
    return not any(lookup.lines_with(case.before, path, each) for each in words)


def _on_type(case: Case, claim: Claim, name: str, answer: Membership, named: Named | None) -> Ruling:
    ground, title = case.before, answer.title
    if answer.found:
        return held(claim, f"`{title}` has `{name}`.", cite_symbol(ground, answer.found))
    if answer.doubt:
        reason = f"`{name}` is not seen on `{title}`, but {answer.doubt}."
        return promised(case, claim, name, named) or unverifiable(claim, reason)
    homes = homes_of(case, answer.owner)
    with unrecorded():
        choices = {
            key: cite_symbol(ground, each) for key, each in members_of(resolver(ground), answer.owner).named.items()
        }
    slip = likely(name, choices, SLIP) is not None
    edited = any(change.path in homes for each in counted_on(case) for change in each.changes)
    goals = (each.block.text for each in case.found(find_goals))
    slip = slip and not (edited and any(has_word(name, each) for each in goals))  # then it is what the task delivers
    suspect = (slip or not edited) if case.packet.native else (slip and not edited)
    reason, definition = f"`{title}` has no `{name}`.", cite_symbol(ground, answer.definition)
    leaning = named is not None and _is_leaned_on(case, named, answer, homes)
    if found := promised(case, claim, name, named, wary=suspect):
        return not_there(claim, name, reason, definition, choices, blocking=False) if leaning else found
    if drifted(case, name, *homes):
        return unverifiable(claim, f"{reason} A finished task may have changed that.", definition)
    firm = named is None or (_is_meant(case, named, answer, homes) and (suspect or _is_presumed(named, edited)))
    if early := too_early(case, claim, name, reason, definition, blocking=firm):
        return early
    if not firm and not leaning:
        return unverifiable(claim, f"{reason} The packet may mean to add it, or mean something else.", definition)
    sure = named is None or case.packet.native or _is_sure(named, likely(name, choices, TYPO) is not None)
    return not_there(claim, name, reason, definition, choices, blocking=firm and sure)


def _is_leaned_on(case: Case, named: Named, answer: Membership, homes: list[str]) -> bool:
    """A method to be changed, found or copied is missing, though the packet may show what it is to become."""
    if named.hedged or is_ticked(named) or footing(named) < Footing.SPOKEN_OF:
        return False
    if not _is_meant(case, named, answer, homes):
        return False
    if (named.token.called or named.noun == "method") and leans_on(named):
        return not may_be_made(case, named.name, named.line)
    return not drifted(case, named.name, *homes) and not is_introduced(case, named, named.name)


def _is_sure(named: Named, typo: bool) -> bool:
    """A member that is only to be called may be one that other work adds."""
    return (typo or _is_presumed(named, edited=True)) and not (is_ticked(named) or is_harmless(named, None))


def _is_presumed(named: Named, edited: bool) -> bool:
    said = named.use in (Use.EXISTING, Use.CHANGED, Use.REMOVED) or named.where.said
    return said or (named.use is Use.USED and not edited)


def _is_meant(case: Case, named: Named, answer: Membership, homes: list[str]) -> bool:
    """Whether the packet surely means a member of this very type."""
    native = case.packet.native
    if answer.definition.planned or (len(named.token.parts) > 2 and not native):
        return False
    if not native and named.name.lower() in ("new", "constructor", f"new{answer.title}".lower(), answer.title.lower()):
        return False  # a way to say "its constructor", however the language spells that
    # Prose is loose about which of a file's things holds a name.
    if (named.owner or not native) and any(lookup.lines_with(case.before, path, named.name) for path in homes):
        return named.owner is None and named.use in (Use.EXISTING, Use.CHANGED)
    if native or named.holder == answer.title:
        called = named.token.called and named.use is Use.USED and not lookup.is_sighted(case, named.name)
        return native or named.owner is None or named.use is Use.EXISTING or called
    return named.token.called and not lookup.is_sighted(case, named.name)


RULE = Rule(
    "name-member", "A field or method that the prose names is on its type, or in its module.", check, (NameClaim,)
)
