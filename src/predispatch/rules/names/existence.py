"""The ruling on a name that should be in a file, or anywhere in the code."""

import posixpath

from predispatch.claims.file_names import is_source
from predispatch.claims.names.asides import is_label
from predispatch.claims.names.mentions import Named, is_distinct
from predispatch.core.claim import Claim
from predispatch.core.errors import OutOfReach
from predispatch.core.ruling import Excerpt, Ruling, held, unverifiable, violated
from predispatch.ground.evidence import cite
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.alternatives import also_meant, has_other_choice
from predispatch.rules.names.lines import declared, declares, is_comment, may_define
from predispatch.rules.names.presumption import is_firm, is_harmless, is_shorthand, is_sure
from predispatch.rules.names.promises import drifted, promised, too_early
from predispatch.rules.names.stated import (
    SLIP,
    TYPO,
    likely,
    not_there,
    path_said,
)
from predispatch.syntax.languages import language_of


def rule_on_name(case: Case, claim: Claim, name: str, path: str | None, named: Named | None = None) -> Ruling:
    """`path` is the file that the name is said to be in."""
    near = [each for each in (path, named and path_said(named)) if each]
    for each in dict.fromkeys(near if path else (*near, *case.found(lookup.packet_files))):
        if found := held_in_file(case, claim, name, each):
            return found
    if path and (found := _unreadable(case, claim, name, path, named)):
        return found
    hits = [hit for hit in lookup.sightings(case, name) if not is_comment(hit.excerpt)]
    if named is None or named.token.called or named.noun:
        hits = [hit for hit in hits if is_source(hit.path)]
    if hits and not path:
        return held_in_file(case, claim, name, hits[0].path) or _by_text(claim, name, hits[0])
    for each in also_meant(case, named, hits) if named and path else ():
        if found := held_in_file(case, claim, name, each):
            return found
    return promised(case, claim, name, named) or _missing(case, claim, name, path, named, hits)


def held_in_file(case: Case, claim: Claim, name: str, path: str) -> Ruling | None:
    ground = case.before
    lines = [at for at in lookup.lines_with(ground, path, name) if not is_comment(ground.lines(path)[at - 1])]
    if not lines:
        return None
    text = ground.lines(path)
    if language_of(path) and (line := next((at for at in lines if declares(name, text[at - 1])), None)):
        return held(claim, f"`{path}` defines `{name}`.", cite(ground, path, line))
    line = next((at for at in lines if may_define(name, text[at - 1])), lines[0])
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
    if named and is_label(named) and not any(name in declared(each.excerpt) for each in elsewhere[:1]):
        return unverifiable(claim, f"{reason} It may be only a label.", searched)
    if elsewhere and path:
        return _in_other_file(case, claim, reason, path, named, elsewhere[0])
    with unrecorded():
        choices = lookup.names_of(resolver(case.before), files[:12])
        if case.packet.native and not likely(name, choices, SLIP):
            choices = lookup.names_like(case, name) | choices
    firm = named is None or is_firm(case, named, path is not None, likely(name, choices, SLIP) is not None)
    if early := too_early(case, claim, name, reason, searched, blocking=firm or case.packet.native):
        return early
    if not path and not likely(name, choices, SLIP) and (gap := lookup.unsearched(case.tree)):
        return unverifiable(claim, f"A search does not find `{name}`, but {gap}.", searched)
    if not firm:
        return unverifiable(claim, f"{reason} It may be a library's, or be meant as new.", searched)
    # `tide.Service` is often called TideService.
    short = name.lower().removeprefix(posixpath.basename(posixpath.dirname(path or "")).lower())
    qualified = short != name.lower() and any(each.lower() == short for each in choices)
    harmless = named is not None and not case.packet.native
    if named and harmless:
        harmless = qualified or is_harmless(named, likely(name, choices)) or is_shorthand(case, named)
        harmless = harmless or has_other_choice(case, named, files)
    sure = named is None or is_sure(case, named, path is not None, likely(name, choices, TYPO) is not None)
    return not_there(claim, name, reason, searched, choices, blocking=sure and not harmless)


def _in_other_file(case: Case, claim: Claim, reason: str, path: str, named: Named | None, hit: Excerpt) -> Ruling:
    name = named.name if named else claim.subject
    searched, defines = lookup.not_found(name, path), may_define(name, hit.excerpt)
    if is_barrel(case, path):
        return unverifiable(claim, f"{reason} It may pass the name on from `{hit.path}`.", searched, hit)
    plain_word = named and not (is_distinct(named) or case.packet.native or (named.token.quoted and name.istitle()))
    if not defines or plain_word or (named and named.where.file and named.where.file.place.others):
        return unverifiable(claim, f"{reason} Something else may be meant.", searched, hit)
    sure = named is None or is_sure(case, named, placed=True, typo=False)
    return violated(claim, f"{reason} It is in `{hit.path}`.", searched, hit, fix=f"Write `{hit.path}`.", blocking=sure)


def is_barrel(case: Case, path: str) -> bool:
    """Whether a file may pass on names that it does not spell."""
    return posixpath.basename(path).partition(".")[0] in (
        "index",
        "__init__",
        "mod",
        "lib",
    ) and "*" in case.before.text(path)
