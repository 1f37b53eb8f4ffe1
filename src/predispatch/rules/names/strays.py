"""A name that no code has, that nothing in the plan brings in, and that the task takes as known."""

import re
import sys

from predispatch.claims.file_names import is_test
from predispatch.claims.names.footing import Footing, footing, is_code_unit
from predispatch.claims.names.leanings import KINDS, leans_on
from predispatch.claims.names.mentions import Named
from predispatch.claims.names.tokens import is_code_like, is_stand_in
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt, Ruling
from predispatch.core.text import has_word
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.resolver import resolver
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.introductions import creates_code, is_introduced
from predispatch.rules.names.lines import may_define
from predispatch.rules.names.presumption import is_ticked, may_be_elsewhere
from predispatch.rules.names.stated import claim_of, not_there
from predispatch.syntax.languages import pathspecs

_WORD = lazy(r"_{0,4}+(?:[A-Z][A-Z]{0,40}+(?![a-z])|[A-Z]?[a-z\d]++)")
# No one sign tells a misremembered name from a new one or a library's. This many together do.
_ENOUGH = 3


def stray(case: Case, named: Named, name: str) -> Ruling | None:
    """`name` is the part of the mention that is in question."""
    if not _may_be_ours(named, name) or is_ticked(named) or named.hedged or footing(named) is Footing.INTRODUCED:
        return None
    if not _is_plain(named, name) and not _may_have_enough(case, named, name):
        return None  # before the tree is searched, since most names end here
    files = case.found(lookup.packet_files)
    if any(lookup.lines_with(case.before, path, name) for path in files) or lookup.is_sighted(case, name):
        return None
    if is_introduced(case, named, name) or may_be_elsewhere(case, named):
        return None
    if name.endswith("s") and lookup.is_sighted(case, name[:-1]):
        return None  # a plural
    with unrecorded():
        kin = _kin(case, name)
        plain = _is_plain(named, name) and (leans_on(named) or not creates_code(case))
        plain = plain and not lookup.unsearched(case.tree)
        if not (plain or (kin and _signs(case, named, name, kin) >= _ENOUGH)):
            return None
        choices = lookup.names_of(resolver(case.before), files[:12]) | kin
    reason = f"No code in the repository has `{name}`, and no step adds it."
    return not_there(claim_of(named, name), name, reason, lookup.not_found(name), choices, blocking=False)


def _may_be_ours(named: Named, name: str) -> bool:
    if not is_code_like(name) or name.isupper() or is_stand_in(name) or name.lower().startswith("test"):
        return False
    return named.token.parts[0] not in sys.stdlib_module_names and not name.endswith("_")


def _is_plain(named: Named, name: str) -> bool:
    """Whether the task builds on what is surely a function or a type."""
    marked = named.token.quoted or named.token.called or named.noun in KINDS or len(_WORD.findall(name)) > 2
    return footing(named) is Footing.BUILT_ON and is_code_unit(named) and marked


def _may_have_enough(case: Case, named: Named, name: str) -> bool:
    if footing(named) is Footing.NONE and creates_code(case):
        return False
    return _signs_in_the_plan(case, named, name) + 1 + (name != named.name) >= _ENOUGH


def _signs_in_the_plan(case: Case, named: Named, name: str) -> int:
    signs = (
        footing(named) >= Footing.SPOKEN_OF,
        footing(named) is Footing.BUILT_ON,
        is_code_unit(named),
        len(_WORD.findall(name)) > 2,  # then its kin are no accident
        not creates_code(case),
    )
    return sum(signs)


def _signs(case: Case, named: Named, name: str, kin: dict[str, Excerpt]) -> int:
    files = case.found(lookup.packet_files)
    signs = (
        _signs_in_the_plan(case, named, name),
        any(lookup.lines_with(case.tree, path, each) for each in kin for path in files),
        name != named.name and lookup.is_sighted(case, named.name),  # something has the member
    )
    planned = any(hit.path != case.packet.source for hit in case.tree.search(name, "*.md", word=True))
    return sum(signs) - planned


def _kin(case: Case, name: str) -> dict[str, Excerpt]:
    """What the tree defines that differs from a name in its last word, and that the plan does not know of."""
    start = _stem(name)
    hits = case.tree.search(start, *pathspecs()) if len(start) > 3 else []
    found = {
        each: hit
        for hit in hits
        if not is_test(hit.path)
        for each in re.findall(r"\w++", hit.excerpt[:200])
        if each.startswith(start) and start in (each, _stem(each)) and ("_" in each[1:]) == ("_" in name[1:])
        if is_code_like(each) and may_define(each, hit.excerpt)
    }
    return {
        key: hit for key, hit in found.items() if not any(has_word(key, each.text) for each in case.neighbours.family())
    }


def _stem(name: str) -> str:
    return name[: max((each.start() for each in _WORD.finditer(name)), default=0)]
