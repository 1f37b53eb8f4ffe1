"""A name that the packet presumes is there, in the file where it is said to be."""

import builtins
import posixpath
import re
import sys
from collections.abc import Iterator

from predispatch.claims.file_names import is_source
from predispatch.claims.names.kinds import NameClaim
from predispatch.claims.names.mentions import Named, is_distinct, makes
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.names.use import PRESUMING, Use
from predispatch.core.claim import Claim, Intent
from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling, held, unverifiable, violated
from predispatch.ground.evidence import cite
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.resolver import resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.rules.case import Case, Rule
from predispatch.rules.names import lookup
from predispatch.rules.names.promises import drifted, promised, too_early
from predispatch.rules.names.stated import (
    SLIP,
    about_the_tree,
    claim_of,
    likely,
    not_there,
    path_said,
    strongest_first,
)
from predispatch.syntax.languages import language_of

_IS_THERE = lazy(r"\b(?:defined|declared|implemented|located|lives?|exists?|has|contains|is in|at)\b|'s ¤|¤ \(¤\)")
_FIRM = (Use.EXISTING, Use.CHANGED, Use.REMOVED)


def check(case: Case) -> Iterator[Ruling]:
    for claim in case.declared(NameClaim):
        if claim.intent not in (Intent.CREATED, Intent.ABSENT) and claim.subject.isidentifier():
            yield rule_on_name(case, claim, claim.subject, claim.path)
    seen = set()
    for named in strongest_first(filter(_presumes, about_the_tree(case))):
        path = path_said(named) if named.where.said else None
        # A missing file is for `path-exists` to report.
        if (named.name, path) not in seen and (path is None or case.before.is_file(path)):
            seen |= {(named.name, path), (named.name, None)}
            yield rule_on_name(case, claim_of(named), named.name, path, named)


def _presumes(named: Named) -> bool:
    if len(named.token.parts) > 1 or named.owned or makes(named) or named.use is Use.ABSENT:
        return False
    if named.where.said:
        return is_source(path_said(named) or "") and (is_distinct(named) or named.use in PRESUMING)
    library = hasattr(builtins, named.name) or named.name in sys.stdlib_module_names
    return named.use in PRESUMING and not library and (is_distinct(named) or named.use is Use.EXISTING)


def rule_on_name(case: Case, claim: Claim, name: str, path: str | None, named: Named | None = None) -> Ruling:
    """`path` is the file that the name is said to be in."""
    near = [each for each in (path, named and path_said(named)) if each]
    for each in dict.fromkeys(near if path else (*near, *case.found(lookup.packet_files))):
        if found := held_in_file(case, claim, name, each):
            return found
    if path and (found := _unreadable(case, claim, name, path, named)):
        return found
    hits = [hit for hit in lookup.sightings(case, name) if not lookup.is_comment(hit.excerpt)]
    if named is None or named.token.called or named.noun:
        hits = [hit for hit in hits if is_source(hit.path)]
    if hits and not path:
        return held_in_file(case, claim, name, hits[0].path) or _by_text(claim, name, hits[0])
    return promised(case, claim, name, named) or _missing(case, claim, name, path, named, hits)


def held_in_file(case: Case, claim: Claim, name: str, path: str) -> Ruling | None:
    ground = case.before
    lines = [at for at in lookup.lines_with(ground, path, name) if not lookup.is_comment(ground.lines(path)[at - 1])]
    if not lines:
        return None
    if real := [each for each in lookup.defined_in(resolver(ground), path, name) if not each.planned]:
        return held(claim, f"`{path}` defines `{name}`.", cite_symbol(ground, real[0]))
    line = next((at for at in lines if lookup.defining(name).search(ground.lines(path)[at - 1])), lines[0])
    return _by_text(claim, name, cite(ground, path, line))


def _by_text(claim: Claim, name: str, hit: Excerpt) -> Ruling:
    return held(claim, f"A plain text search finds `{name}` in `{hit.path}`.", hit)


def _unreadable(case: Case, claim: Claim, name: str, path: str, named: Named | None) -> Ruling | None:
    try:
        case.before.text(path)
    except OutOfReach as reason:
        return promised(case, claim, name, named) or unverifiable(claim, f"{reason}.")
    return None


def _missing(
    case: Case, claim: Claim, name: str, path: str | None, named: Named | None, elsewhere: list[Excerpt]
) -> Ruling:
    beside = path_said(named) if named else None
    files = [path] if path else [*filter(None, [beside]), *case.found(lookup.packet_files)]
    reason = f"`{path}` has no `{name}`." if path else f"No code in the repository has `{name}`."
    if files and not any(map(language_of, files)):
        reason += " That is by a plain text search."
    searched = lookup.not_found(name, path or "")
    if drifted(case, name, *files[:1]):
        return unverifiable(claim, f"{reason} A finished task may have changed that.", searched)
    if elsewhere and path:
        return _in_other_file(case, claim, reason, path, named, elsewhere[0])
    with unrecorded():
        choices = lookup.names_of(resolver(case.before), files[:12])
        if case.packet.native and not likely(name, choices, SLIP):
            choices = lookup.names_like(case, name) | choices
    firm = named is None or _is_firm(case, named, path is not None, likely(name, choices, SLIP) is not None)
    if early := too_early(case, claim, name, reason, searched, blocking=firm or case.packet.native):
        return early
    if not path and not likely(name, choices, SLIP) and (gap := lookup.unsearched(case.tree)):
        return unverifiable(claim, f"A search does not find `{name}`, but {gap}.", searched)
    if not firm:
        return unverifiable(claim, f"{reason} It may be a library's, or be meant as new.", searched)
    # `tide.Service` is often called TideService.
    short = name.lower().removeprefix(posixpath.basename(posixpath.dirname(path or "")).lower())
    qualified = short != name.lower() and any(each.lower() == short for each in choices)
    harmless = named is not None and not case.packet.native and (qualified or is_harmless(named, likely(name, choices)))
    return not_there(claim, name, reason, searched, choices, blocking=not harmless)


def is_harmless(named: Named, meant: str | None) -> bool:
    """What is to be removed is gone already, or the worker will get by: with a like spelling, or another way."""
    if meant is not None and meant.strip("_").lower() == named.name.strip("_").lower():
        return True
    if named.use is Use.EXISTING and re.match(r"\(?or (?!¤)", named.after):
        return True
    return named.use is Use.REMOVED and not re.search("renam|replac", named.before)


def _planned_elsewhere(case: Case, named: Named) -> bool:
    """ "Reuse X" may count on a sibling plan that comes in no stated order."""
    if case.packet.native or not re.search(r"\bre-?us\w+(?: the)?$", named.before):
        return False
    folder = posixpath.dirname(case.packet.source)
    return any(posixpath.dirname(hit.path) != folder for hit in case.tree.search(named.name, "*.md", word=True))


def _is_plainly_code(named: Named) -> bool:
    """With no file to go by, a bare word may be a product, and one in lower case a local variable."""
    if named.token.called:
        return True
    if not named.token.quoted:
        return named.where.file is not None and named.name[0].isupper()
    return named.use is Use.EXISTING or bool(named.noun) or named.name[0].isupper()


def _is_firm(case: Case, named: Named, placed: bool, slip: bool) -> bool:
    """Whether the packet surely means something of this repository's code."""
    native = case.packet.native
    if not (is_code_like(named.name) or named.token.called or native):
        return False
    if named.use in _FIRM and not placed and _planned_elsewhere(case, named):
        return False
    if named.use in _FIRM:
        return placed or native or _is_plainly_code(named)
    if named.use is Use.USED and not placed:
        return native and (slip or named.noun == "helper" or (named.where.next_to and named.where.file is not None))
    # A design may say "`load` in `path`" of what it is about to write.
    stated = named.where.citation or _IS_THERE.search(f"{named.before[-20:]} ¤ {named.after[:30]}")
    return placed and (native or named.use is Use.USED or bool(stated))


def _in_other_file(case: Case, claim: Claim, reason: str, path: str, named: Named | None, hit: Excerpt) -> Ruling:
    name = named.name if named else claim.subject
    searched, defines = lookup.not_found(name, path), lookup.defining(name).search(hit.excerpt)
    barrel = posixpath.basename(path).partition(".")[0] in ("index", "__init__", "mod", "lib")
    if barrel and "*" in case.before.text(path):
        return unverifiable(claim, f"{reason} It may pass the name on from `{hit.path}`.", searched, hit)
    if not defines or (
        named
        and (not (is_distinct(named) or case.packet.native) or (named.where.file and named.where.file.place.others))
    ):
        return unverifiable(claim, f"{reason} Something else may be meant.", searched, hit)
    return violated(claim, f"{reason} It is in `{hit.path}`.", searched, hit, fix=f"Write `{hit.path}`.")


RULE = Rule(
    "name-exists", "A name that the prose presumes is there, in the file where it is said to be.", check, (NameClaim,)
)
