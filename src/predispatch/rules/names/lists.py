"""A list, set or table that the task is to add to is there. A worker may start one instead, so it only warns."""

from predispatch.claims import cues
from predispatch.claims.file_names import is_test
from predispatch.claims.names.mentions import Named
from predispatch.claims.names.use import MAKING, Use
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Ruling, violated
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.presumption import is_ticked, may_be_elsewhere
from predispatch.rules.names.promises import may_be_made
from predispatch.rules.names.stated import claim_of, not_there, path_said

_ADDS_TO = lazy(
    rf"{cues.CLAUSE}(?:(?:add|append|register|include|insert) (?:[^;:]{{1,90}} )?(?:to|in|into)|update|extend)"
    r"(?: (?:the|its))?(?: existing)?$"
)
_COLLECTION = lazy(r"(?:[a-z]++ )?(?:(?:frozen)?set|list|tuple|dict(?:ionary)?|map(?:ping)?|array|slice|registry)\b")
_EXPORTS = "__all__"


def no_such_list(case: Case, named: Named) -> Ruling | None:
    name = named.name
    constant = name.isupper() and "_" in name and _COLLECTION.match(named.after)
    if not (constant or name == _EXPORTS) or named.use in (*MAKING, Use.ABSENT) or named.hedged or is_ticked(named):
        return None
    if not _ADDS_TO.search(cues.unnumbered(named.before)[-160:]):
        return None
    if name == _EXPORTS:
        return _no_exports(case, named)
    files = case.found(lookup.packet_files)
    if any(lookup.lines_with(case.before, path, name) for path in files) or may_be_made(case, name, named.line):
        return None
    if lookup.is_sighted(case, name) or lookup.unsearched(case.tree) or may_be_elsewhere(case, named):
        return None
    with unrecorded():
        choices = lookup.names_of(resolver(case.before), files[:12])
    reason = f"No code in the repository has `{name}`, and no step adds it."
    return not_there(claim_of(named), name, reason, lookup.not_found(name), choices, blocking=False)


def _no_exports(case: Case, named: Named) -> Ruling | None:
    """Many modules have an `__all__`, so only the task's own are asked."""
    said = path_said(named) if named.where.next_to else None
    files = [each for each in ([said] if said else case.found(lookup.packet_files)) if each.endswith(".py")]
    files = [each for each in files if not is_test(each)]
    if not files or case.reading.shared or not all(map(case.tree.is_file, files)):
        return None
    if any(lookup.lines_with(case.tree, each, _EXPORTS) or case.drift(each) for each in files):
        return None
    readings = (case.reading, *case.neighbours.earlier())
    if any(_EXPORTS in each.text for reading in readings for each in reading.snippets if each.path in (None, *files)):
        return None
    reason = f"`{files[0]}` has no" if len(files) == 1 else "None of the task's files has an"
    searched, fix = lookup.not_found(_EXPORTS, " ".join(files)), "Name the file that has it, or drop the step."
    return violated(claim_of(named), f"{reason} `{_EXPORTS}`.", searched, fix=fix, blocking=False)
