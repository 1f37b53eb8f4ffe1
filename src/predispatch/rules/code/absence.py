"""The ruling on a name that was looked for: found, missing, or beyond telling."""

import posixpath
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from predispatch.claims.file_names import is_test
from predispatch.claims.reading import Reading
from predispatch.claims.snippets import is_test_code
from predispatch.core.change import Role
from predispatch.core.claim import Claim
from predispatch.core.ruling import Excerpt, Ruling, Status, held, unverifiable, violated
from predispatch.ground.evidence import presence
from predispatch.packet import whole
from predispatch.resolve.evaluate import origin
from predispatch.resolve.members import lineage
from predispatch.resolve.subtypes import ON_A_SUBCLASS, added_elsewhere
from predispatch.resolve.values import (
    Either,
    Foreign,
    Found,
    Function,
    Instance,
    Lookup,
    Missing,
    Module,
    Type,
    Unknown,
    options_of,
)
from predispatch.rules.code.excuses import is_marked_new
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.missing import describe
from predispatch.rules.code.promised_files import promised_file
from predispatch.rules.code.promises import hints_at, promise_of, unshown_change
from predispatch.rules.code.prose import naming
from predispatch.rules.code.removals import removal
from predispatch.rules.code.site import Site
from predispatch.syntax.facts import TYPES


def rule_name(site: Site, claim: Claim, look: Callable[[Site], Lookup], receiver: str | None = None) -> Ruling | None:
    """None for what belongs to the language or to a library, about which the repository says nothing."""
    answer = look(site)
    if isinstance(answer, Unknown):
        return unknown(claim, answer.reason)
    if not isinstance(answer, Missing):
        return _found(site, claim, answer)
    why = added_elsewhere(site.code, answer.owner, answer.name) if isinstance(answer.owner, Type | Instance) else None
    if why and not (ON_A_SUBCLASS in why and _needs_its_own(site, receiver)):
        return unknown(claim, why)
    finding = describe(site, claim, answer)
    if why:
        fix = "Narrow the value to the subclass, or add the member to its declared type."
        finding = replace(finding, reason=f"{finding.reason} {why}.", fix=fix, replacement=None, slight=True)
    helper = len(finding.evidence) == 1 and _own_helper(site, answer)
    helper = helper or (finding.replacement is None and _private_helper(site, answer, receiver))
    if helper and _is_sketched(answer):
        return unverifiable(claim, f"{finding.reason} The sketch may leave it for the worker to write.")
    slight = (
        finding.slight or helper or _is_sketched(answer) or _is_astray(site, answer) or _is_owned_up(site, answer.name)
    )
    slight = slight or _is_shown_under_a_short_path(site, answer)
    if receiver and finding.replacement is None and is_marked_new(site, site.own_line(claim)):
        slight = True
    finding = replace(finding, receiver=receiver, slight=slight)
    misspelt = _misspelt(site, finding)
    promise = partial(_promise, site, answer, misspelt=misspelt)

    def mended(other: Site) -> bool:
        return _mends(site, other, look(other))

    ruling = decide(site, finding, promise, mended)
    if ruling.status is not Status.UNVERIFIABLE or answer.owner is None or site.case.packet.native:
        return ruling
    if site.case.packet.format == whole.FORMAT and (receiver in ("self", "this") or f"{answer.name}(" in claim.quote):
        return ruling  # a design implies the fields and methods that it needs
    # What only might add the name is enough to lift a block, but not to keep quiet.
    promise = partial(_promise, site, answer, misspelt=misspelt or not _is_hinted_at(site, answer.name), wary=True)
    return replace(decide(site, finding, promise, mended), blocking=False, edits=())


def _needs_its_own(site: Site, receiver: str | None) -> bool:
    """A test knows which subclass it was given, and a base class may count on its heirs."""
    tested = is_test(site.unit.path or "") or is_test_code(site.snippet.text)
    return not tested and receiver not in (None, "self", "this", "cls")


def _is_hinted_at(site: Site, name: str) -> bool:
    readings = (*site.readings, *site.case.neighbours.shared())
    return site.case.reading.shared or any(hints_at(each, name) for each in readings)


def _misspelt(site: Site, finding: Finding) -> bool:
    """One real name is very like it, and no sentence speaks of it, so an edit that is not shown will hardly add it."""
    name, meant = finding.claim.subject, finding.replacement
    # `load_all` beside `load` is a relative, not a slip.
    return meant is not None and meant not in name and not any(any(naming(each, name)) for each in site.readings)


def _private_helper(site: Site, missing: Missing, receiver: str | None) -> bool:
    """A plan's sketch of a method may call `self._step()`, and leave the step for the worker to write."""
    called = missing.name.startswith("_") and f"{missing.name}(" in site.snippet.text
    return called and receiver in ("self", "this") and not site.case.packet.native


def _is_owned_up(site: Site, name: str) -> bool:
    """After the code, the task speaks of a typo in this name."""
    after = (each for each in site.case.reading.sentences if each.line > site.snippet.line and name in each.text)
    return any("typo" in each.masked.lower().split() for each in after)


def _is_sketched(missing: Missing) -> bool:
    """A block with no file is taken for a real type by its name and its members alone."""
    symbols = missing.owner.symbols if isinstance(missing.owner, Type | Instance) else ()
    return any(
        each.planned and each.unit.path != symbols[-1].unit.path for each in symbols if each.definition.sort in TYPES
    )


def _is_astray(site: Site, missing: Missing) -> bool:
    """Go code is shown without its package, and the worker puts it where the task's other code looks for it."""
    owner = missing.owner
    if owner is None or site.unit.facts.language != "go":
        return False
    wanted = missing.name if isinstance(owner, Module) else f"{owner.symbols[-1].definition.name}.{missing.name}"
    shown = (site.code.snippet(each) for each in site.case.reading.snippets if missing.name in each.text)
    return any(each and not each.facts.package and wanted in dict(each.facts.walk()) for each in shown)


def _is_shown_under_a_short_path(site: Site, missing: Missing) -> bool:
    """The plan defines the name in `src/gauge.ts`, and may mean by that this `packages/tides/src/gauge.ts`."""
    if not isinstance(missing.owner, Module):
        return False
    shown = (each for reading in site.readings for each in reading.snippets if each.role is Role.NEW and each.path)
    units = (site.code.snippet(each) for each in shown if missing.owner.path.endswith(f"/{each.path}"))
    return any(each and missing.name in dict(each.facts.walk()) for each in units)


def _mends(site: Site, other: Site, answer: Lookup) -> bool:
    """Another packet's file of unknown content may hold the name. Another place must be seen to."""
    return not isinstance(answer, Missing if other.unit is site.unit else Missing | Unknown | Foreign)


def _own_helper(site: Site, missing: Missing) -> bool:
    """A type that the snippet itself drafts may have a method that is left for the worker to write."""
    owner = missing.owner
    kinds = lineage(site.code, owner.symbols) if isinstance(owner, Type | Instance) else []
    symbols = [symbol for each in kinds if isinstance(each, Type) for symbol in each.symbols]
    # A design shows its types in one place and their use in another, and neither in full.
    design = site.case.packet.format == whole.FORMAT
    drafted = bool(symbols) and all(each.unit.facts is site.unit.facts or (design and each.planned) for each in symbols)
    return drafted and f"{missing.name}(" in site.snippet.text


def unknown(claim: Claim, reason: str) -> Ruling:
    return unverifiable(claim, f"{reason[0].upper()}{reason[1:]}.")


def _found(
    site: Site, claim: Claim, answer: Found | Module | Type | Instance | Function | Foreign | Either
) -> Ruling | None:
    options = (answer,) if isinstance(answer, Found) else options_of(answer)
    first = options[0] if options and not any(isinstance(each, Foreign) for each in options) else None
    if isinstance(first, Module):
        return held(claim, f"`{claim.subject}` is `{first.path or '.'}`.", presence(site.code.ground, first.path))
    if not isinstance(first, Found | Type | Instance | Function):
        return None
    symbol = origin(site.code, next((each for each in first.symbols if not each.planned), first.symbols[0]), False)
    if gone := removal(site, symbol):
        reason, fix = f"An earlier packet renames or removes `{claim.subject}`.", "Use the name that it leaves."
        return violated(claim, reason, gone, site.cite(symbol), fix=fix, blocking=not site.case.reading.shared)
    return held(
        claim, f"The {'plan' if symbol.planned else 'repository'} defines `{claim.subject}`.", site.cite(symbol)
    )


def _promise(
    site: Site, missing: Missing, readings: tuple[Reading, ...], *, misspelt: bool, wary: bool = False
) -> Excerpt | None:
    counted_on = readings is site.readings
    if missing.owner is None:
        shared = site.case.neighbours.shared() if counted_on else ()
        return promised_file((*readings, *shared), missing.path, edited=counted_on)
    title = "" if isinstance(missing.owner, Module) else missing.owner.symbols[-1].definition.name
    paths = _homes(site, missing.owner)
    said = promise_of(site, readings, missing.name, paths, title, wary=wary)
    if said and _only_passes_through(said.excerpt, missing.name):
        said = None
    return said or (unshown_change(site, readings, paths, missing.name) if counted_on and not misspelt else None)


def _only_passes_through(line: str, name: str) -> bool:
    """`use crate::wire::{` takes names from `wire`, and does not make it."""
    return line.lstrip().startswith(("use ", "pub use ")) and f"{name}::" in line


def _homes(site: Site, owner: Module | Type | Instance) -> tuple[str, ...]:
    """The files and folders where a member could be added."""
    if isinstance(owner, Module):
        return (owner.path,)
    kinds = (each for each in lineage(site.code, owner.symbols) if isinstance(each, Type))
    paths = [symbol.unit.path for each in kinds for symbol in each.symbols if symbol.unit.path]
    return tuple(dict.fromkeys(posixpath.dirname(each) if each.endswith(".go") else each for each in paths))
