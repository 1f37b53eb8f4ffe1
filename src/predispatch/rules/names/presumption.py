"""How much a packet leans on a name being there."""

import posixpath
import re

from predispatch.claims.file_names import is_source
from predispatch.claims.names.mentions import Named
from predispatch.claims.names.tokens import is_code_like
from predispatch.claims.names.use import Use
from predispatch.core.change import Action
from predispatch.core.patterns import lazy
from predispatch.rules.case import Case
from predispatch.rules.names.lookup import lines_with, packet_files
from predispatch.rules.names.stated import path_said
from predispatch.rules.paths.elsewhere import cites_other_code

_IS_THERE = lazy(r"\b(?:defined|declared|implemented|located|lives?|exists?|has|contains|is in|at)\b|'s ¤|¤ \(¤\)")
_OF_CODE = ("class", "struct", "method", "function", "component")
# How the name of a class ends, and that of a product seldom does.
_ROLE = lazy(r"[a-z](?:[A-Z][a-z]{3,}(?:er|or)|Service|Store|Form|Page|View|Modal|Menu|Panel|Client|Repository)$")
_REWORKS = lazy(r"\b(?:update|modify|refactor|extend)(?: the)?$")
_TO_DO = lazy(r"to (?!(?:the|an?|its|now|true|false|null|none|zero|be|match|point)\b)[a-z]+(?: |\W*$)")
# What every pydantic model or mock has, so that a plan may use it before the repository does.
_OF_A_LIBRARY = lazy(
    r"model_(?:copy|dump\w*|validate\w*|construct|post_init|json_schema|fields\w*|config|rebuild|validator)"
    r"|assert_(?:called|awaited|not_called|not_awaited|any_call|has_calls)\w*|reset_mock"
)
_CAPITALISED = lazy(r"[A-Z][a-z\d]++")
_FIRM = (Use.EXISTING, Use.CHANGED, Use.REMOVED)


def is_firm(case: Case, named: Named, placed: bool, slip: bool) -> bool:
    """Whether the packet surely means something of this repository's code."""
    native = case.packet.native
    if not (is_code_like(named.name) or named.token.called or native):
        return placed and named.token.quoted and (named.use is Use.EXISTING or (slip and named.use is Use.CHANGED))
    if named.use in _FIRM and not placed and may_be_elsewhere(case, named):
        return False
    if named.use in _FIRM:
        return placed or native or (slip and named.token.quoted) or _is_plainly_code(named)
    if named.use is Use.USED and not placed:
        if slip and named.token.called and is_code_like(named.name):
            return True
        return native and (slip or named.noun == "helper" or (named.where.next_to and named.where.file is not None))
    # A design may say "`load` in `path`" of what it is about to write.
    stated = named.where.citation or _IS_THERE.search(f"{named.before[-20:]} ¤ {named.after[:30]}")
    misspelt = slip and named.token.called and not case.after.changes(path_said(named) or "")
    return placed and (native or named.use is Use.USED or bool(stated) or misspelt)


def is_sure(case: Case, named: Named, placed: bool, typo: bool) -> bool:
    """Whether a missing name may block. The plan must show that it speaks of this tree, and not of work to come."""
    if case.packet.native:
        return True
    if is_ticked(named):
        return False
    if placed or typo:
        return True
    if not all(map(case.before.is_file, edited_sources(case))):
        return False  # it may be in the file that is missing
    if named.token.called:
        return True
    said = path_said(named)
    if said and named.use is Use.CHANGED and case.tree.is_file(said):
        return True
    return named.token.quoted and any(map(case.tree.is_file, case.found(packet_files)))


def is_ticked(named: Named) -> bool:
    """A step that is done may be the very one that removed or renamed it."""
    return named.sentence.block.box in ("x", "X")


def edited_sources(case: Case) -> list[str]:
    changes = (each for each in case.reading.changes if each.action is Action.EDIT and is_source(each.path))
    return list(dict.fromkeys(each.path for each in changes))


def may_be_elsewhere(case: Case, named: Named) -> bool:
    """In a library, in another repository, in another plan, or in a document that the task edits, such as a prompt."""
    if _OF_A_LIBRARY.fullmatch(named.name):
        return True
    documents = (path for path in case.reading.changed_paths if not is_source(path) and path != case.packet.source)
    in_a_document = not named.token.called and any(
        lines_with(case.before, path, named.name) for path in sorted(documents)
    )
    return in_a_document or _planned_elsewhere(case, named) or cites_other_code(case)


def _planned_elsewhere(case: Case, named: Named) -> bool:
    """ "Reuse X" may count on a sibling plan that comes in no stated order."""
    if case.packet.native or not re.search(r"\bre-?us\w+(?: the)?$", named.before):
        return False
    folder = posixpath.dirname(case.packet.source)
    return any(posixpath.dirname(hit.path) != folder for hit in case.tree.search(named.name, "*.md", word=True))


def is_harmless(named: Named, meant: str | None) -> bool:
    """What is to be removed is gone already, or the worker will get by: with a like spelling, or another way."""
    if meant is not None and meant.strip("_").lower() == named.name.strip("_").lower():
        return True
    if named.use is Use.EXISTING and re.match(r"\(?or (?!¤)", named.after):
        return True
    return named.use is Use.REMOVED and not re.search("renam|replac", named.before)


def is_shorthand(case: Case, named: Named) -> bool:
    """Words run together with no backticks, as TideGaugeLevel for the `level` of `TideGaugeData` in the file named."""
    path, words = path_said(named), _CAPITALISED.findall(named.name)
    if named.token.quoted or named.token.called or named.noun or len(words) < 3 or "".join(words) != named.name:
        return False
    if not path or not case.tree.is_file(path) or not lines_with(case.tree, path, words[-1].lower()):
        return False
    return "".join(words[:-1]) in case.tree.text(path)


def _is_plainly_code(named: Named) -> bool:
    """With no file to go by, a bare word may be a product, one in lower case a column, one in capitals a setting."""
    if named.token.called or named.noun in _OF_CODE:
        return True
    name, beside_a_file = named.name, named.where.file is not None
    if name.isupper() and named.use is Use.CHANGED:
        return beside_a_file or bool(named.noun)
    if named.token.quoted and (named.use is Use.EXISTING or named.noun or name[0].isupper()):
        return True
    if name[0].isupper():
        return beside_a_file or (_ROLE.search(name) is not None and not named.before.endswith((" to", " into")))
    return "_" in name and is_reworked(named)


def is_reworked(named: Named) -> bool:
    """As in "Update `load` to skip blank rows", which cannot be said of a value."""
    return _REWORKS.search(named.before) is not None and _TO_DO.match(named.after) is not None
