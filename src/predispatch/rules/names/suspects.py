"""Names that are probably wrong, where the wording or the harm is too unsure to block."""

import posixpath
from collections.abc import Iterator

from predispatch.claims.file_names import extension
from predispatch.claims.names.kinds import NameClaim
from predispatch.claims.names.leanings import KINDS, is_place_of_edit, is_said_imported, is_worked_on, leans_on
from predispatch.claims.names.mentions import Named, names_in
from predispatch.claims.names.shown import Shown, find_shown
from predispatch.claims.names.tokens import is_code_like, is_stand_in
from predispatch.claims.names.use import Use
from predispatch.core.claim import Claim
from predispatch.core.ruling import Ruling, violated
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.existence import is_barrel
from predispatch.rules.names.lines import declared, declares
from predispatch.rules.names.misplaced import misplaced, not_imported, not_in_its_file
from predispatch.rules.names.presumption import is_reworked, is_ticked, may_be_elsewhere
from predispatch.rules.names.promises import may_be_made
from predispatch.rules.names.stated import claim_of, not_there


def suspect(case: Case, named: Named) -> Ruling | None:
    """For a name that nothing surer is said of."""
    if is_said_imported(named) and not (named.hedged or is_ticked(named)):
        return not_imported(case, named)
    if not (named.hedged or is_ticked(named)) and (absent := not_in_its_file(case, named)):
        return misplaced(case, named) or absent
    if (
        not (_looks_like_code(named) or is_place_of_edit(named))
        or not leans_on(named)
        or named.hedged
        or is_ticked(named)
    ):
        return None
    name, files = named.name, case.found(lookup.packet_files)
    if any(lookup.lines_with(case.before, path, name) for path in files) or lookup.is_sighted(case, name):
        return misplaced(case, named)
    # In "Modify: `path` (`load`)", the name may be what the code below adds.
    line = case.reading.blocks[-1].end if named.before.endswith("¤ (") else named.line
    if _may_be_a_value(case, named) or may_be_made(case, name, line) or may_be_elsewhere(case, named):
        return None
    return _nowhere(case, claim_of(named), name, "")


def _looks_like_code(named: Named) -> bool:
    """A bare word with a capital may be a product, and one in capitals a setting."""
    name = named.name
    if len(named.token.parts) > 1 or not is_code_like(name) or name.isupper() or is_stand_in(name):
        return False
    return "_" in name or name[0].islower() or named.token.quoted or named.token.called or named.noun in KINDS


def _may_be_a_value(case: Case, named: Named) -> bool:
    """ "Update `last_seen`" may tell what the new code does when it runs."""
    if named.use is Use.EXISTING or not (is_worked_on(named) or named.use is Use.REMOVED) or is_reworked(named):
        return False
    name, reading = named.name, case.reading
    if any(each.name == name and (each.token.called or each.noun in KINDS) for each in names_in(reading)):
        return False
    return not any(name in declared(each.text) for each in reading.snippets if name in each.text)


def _nowhere(case: Case, claim: Claim, name: str, more: str) -> Ruling | None:
    if lookup.unsearched(case.tree):
        return None
    with unrecorded():
        choices = lookup.names_of(resolver(case.before), case.found(lookup.packet_files)[:12])
    reason = f"No code in the repository has `{name}`{more}."
    return not_there(claim, name, reason, lookup.not_found(name), choices, blocking=False)


def shown_suspects(case: Case, ruled: set[str]) -> Iterator[Ruling]:
    """`ruled` are the names that the prose was found wrong about."""
    members = {each.name for each in names_in(case.reading) if len(each.token.parts) > 1}  # for `name-member`
    for shown in case.found(find_shown):
        if shown.name not in ruled and shown.name not in members and (ruling := _shown(case, shown)):
            ruled.add(shown.name)
            yield ruling


def _shown(case: Case, shown: Shown) -> Ruling | None:
    name, path = shown.name, shown.path or shown.snippet.path
    if not path or not case.tree.is_file(path) or lookup.lines_with(case.tree, path, name):
        return None
    if may_be_made(case, name, shown.snippet.line) or (shown.path and (case.before.changes(path) or case.drift(path))):
        return None
    claim = NameClaim(subject=name, line=shown.line, quote=shown.quote)
    if not (hits := lookup.sightings(case, name)):
        return _nowhere(
            case, claim, name, f", which this code is {'said to show' if shown.path else 'shown to change'}"
        )
    # A block's file is often only a guess, unless it is named right there.
    named_there = posixpath.basename(path) in shown.snippet.lead + shown.snippet.text.partition("\n")[0]
    if not (shown.path or (shown.partial and named_there)) or is_barrel(case, path):
        return None
    homes = [hit for hit in hits if declares(name, hit.excerpt) and extension(hit.path) == extension(path)]
    if not (homes or shown.partial or declares(name, hits[0].excerpt)):
        return None
    if not homes and shown.partial:
        return not_there(claim, name, f"`{path}` has no `{name}`.", lookup.not_found(name, path), {}, blocking=False)
    hits = sorted(homes, key=lambda hit: name not in declared(hit.excerpt)) or hits
    reason = f"`{path}` has no `{name}`. It is in `{hits[0].path}`."
    return violated(
        claim, reason, lookup.not_found(name, path), hits[0], fix=f"Write `{hits[0].path}`.", blocking=False
    )
