"""Members that prose uses and cannot have: one that a value's type lacks, and one that its class keeps private."""

import re

from predispatch.claims.file_names import is_test
from predispatch.claims.names.footing import Footing, footing
from predispatch.claims.names.mentions import Named
from predispatch.claims.names.use import Use
from predispatch.core.ruling import Ruling, violated
from predispatch.ground.footprint import unrecorded
from predispatch.resolve.members import members_of
from predispatch.resolve.resolver import resolver
from predispatch.resolve.sources import cite_symbol
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.introductions import family_of, is_introduced
from predispatch.rules.names.owners import homes_of, membership, types_called
from predispatch.rules.names.presumption import edited_sources, is_ticked
from predispatch.rules.names.promises import drifted
from predispatch.rules.names.stated import claim_of, not_there


def of_a_typed_value(case: Case, named: Named) -> Ruling | None:
    """For `tide_gauge.level`, where the code declares each `tide_gauge` a `TideGauge`."""
    holder, name = named.holder or "", named.name
    if len(named.token.parts) != 2 or not (holder.islower() and "_" in holder.strip("_") and named.token.quoted):
        return None
    if named.hedged or is_ticked(named) or footing(named) < Footing.SPOKEN_OF:
        return None
    title = holder.title().replace("_", "")
    if not _is_always(case, holder, title) or lookup.is_sighted(case, f"{holder}.{name}"):
        return None
    answer = membership(case, owners, name) if (owners := types_called(case, title)) else None
    if answer is None or answer.found or answer.doubt:
        return None
    homes = homes_of(case, answer.owner)
    if _is_changed(case, homes) or drifted(case, name, *homes) or _is_added(case, named):
        return None
    with unrecorded():
        members = members_of(resolver(case.before), answer.owner).named
        choices = {key: cite_symbol(case.before, each) for key, each in members.items()}
    reason = f"`{holder}` is declared as `{title}`, which has no `{name}`."
    return not_there(
        claim_of(named), name, reason, cite_symbol(case.before, answer.definition), choices, blocking=False
    )


def _is_always(case: Case, holder: str, title: str) -> bool:
    hits = case.tree.search(f"{holder}: ", "*.py", "*.rs")
    types = (re.search(rf"\b{holder}: [&\"]?(?:Option\w*+[<\[])?([A-Z]\w++)(?! \w)", each.excerpt) for each in hits)
    return {each[1] for each in types if each} == {title}


def _is_added(case: Case, named: Named) -> bool:
    """A plain word is too common for the plan's other uses of it to tell."""
    if "_" in named.name:
        return is_introduced(case, named, named.name)
    return re.search(rf"(?m)^\W*+{named.name}: ", case.reading.bearings.text) is not None


def _is_changed(case: Case, paths: list[str]) -> bool:
    return any(path in each.changed_paths for each in case.once(family_of) for path in paths)


def kept_private(case: Case, named: Named) -> Ruling | None:
    """Only TypeScript's compiler refuses the call."""
    holder, name = named.holder or "", named.name
    if named.use is not Use.USED or not (named.token.called and holder[0].isupper()) or is_ticked(named):
        return None
    if not re.search(r"\b(?:use|call)$", named.before) or named.hedged:
        return None
    found = membership(case, owners, name).found if (owners := types_called(case, holder)) else None
    if not found or found.unit.facts.language != "typescript" or found.definition.public or found.definition.heritable:
        return None
    path = found.unit.path or ""
    if all(map(is_test, edited_sources(case))) or _is_changed(case, [path]):
        return None
    if any(name in each.text and re.search("public|private|expos", each.text) for each in case.reading.sentences):
        return None
    reason = f"`{holder}.{name}` is private, and no step changes `{path}`."
    fix = "Use a public method, or add a step that makes this one public."
    return violated(claim_of(named), reason, cite_symbol(case.before, found), fix=fix, blocking=False)
