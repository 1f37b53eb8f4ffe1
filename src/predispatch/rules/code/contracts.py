"""A planned type has the methods that its interface, trait or abstract base asks for. A gap only warns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from predispatch.core.ruling import Ruling, Status
from predispatch.core.text import counted, has_word
from predispatch.resolve.contracts import contracts_of, unmet
from predispatch.resolve.members import own
from predispatch.resolve.values import Found, Instance, Symbol, Type, Unit
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.promises import reworking
from predispatch.rules.code.prose import naming
from predispatch.rules.code.site import Site
from predispatch.syntax.facts import Definition, Sort
from predispatch.syntax.reader import ELISION

_LISTED = 6


def heirs(unit: Unit) -> Iterator[Definition]:
    local = (each for scope in unit.facts.scopes for named in scope.names.values() for each in named)
    types = (each for each in dict.fromkeys((*unit.facts.definitions, *local)) if each.bases or each.implements)
    return (each for each in types if each.sort in (Sort.CLASS, Sort.EXTENSION))


def judge(site: Site, heir: Definition) -> Iterator[Ruling]:
    for contract, finding in _findings(site, heir):
        paths, name = (contract.unit.path or "",), finding.claim.subject

        def mended(other: Site, name: str = name) -> bool:
            seen = other.unit is site.unit or bool(contracts_of(other.code, Symbol(other.unit, heir)))
            return seen and all(each.claim.subject != name for _, each in _findings(other, heir))

        if (ruling := decide(site, finding, partial(reworking, site, paths, name), mended)).status is Status.VIOLATED:
            yield replace(ruling, blocking=False)


def _findings(site: Site, heir: Definition) -> Iterator[tuple[Symbol, Finding]]:
    symbol = Symbol(site.unit, heir)
    for contract in contracts_of(site.code, symbol):
        declared = contract.symbols[-1]
        if declared.unit.snippet and declared.unit.snippet.source != site.snippet.source:
            continue  # another plan's draft binds nobody
        if heir.sort is Sort.EXTENSION:
            yield from ((declared, each) for each in _strangers(site, heir, contract))
        lacking = unmet(site.code, symbol, contract) if _is_whole(site, heir) else []
        if lacking := [each for each in lacking if not _is_shown_elsewhere(site, each.definition.name)]:
            names = [f"`{each.definition.name}`" for each in lacking]
            listed = ", ".join(names[:_LISTED]) + f" and {len(names) - _LISTED} more" * (len(names) > _LISTED)
            reason = f"`{heir.name}` lacks {listed}, which `{declared.definition.name}` requires."
            claim, fix = site.claim(lacking[0].definition.name, heir.line), f"Define {listed} as well."
            yield declared, Finding(claim, reason, (site.cite(lacking[0]),), fix, slight=True)


def _is_whole(site: Site, heir: Definition) -> bool:
    """A block may show only what it adds to a type that is there, or the outline of a new one."""
    lines = site.lines[heir.line - 1 : heir.end_line]
    broken = any(first <= heir.end_line and heir.line <= last for first, last in site.unit.facts.errors)
    if heir.open or heir.abstract or broken or not any(each.sort is Sort.FUNCTION for each in heir.members):
        return False
    if any(ELISION.search(each) for each in lines if each.lstrip().startswith(("#", "//", "/*"))):
        return False
    head = f"for {heir.name}" if heir.sort is Sort.EXTENSION else f"class {heir.name}"
    path = site.unit.path or ""
    places = (path,) if site.case.tree.is_file(path) else () if site.unit.facts.imports and path else (":!*.md",)
    return not (places and site.case.tree.has_word(head, *places))


def _is_shown_elsewhere(site: Site, name: str) -> bool:
    """A plan may build a type up over several steps."""
    readings = (each for each in (*site.readings, *site.others) if each.packet.source == site.snippet.source)
    later = (each for reading in readings for each in reading.snippets if each.line > site.snippet.line)
    same = (each for each in later if each.path in (None, site.snippet.path))
    return any(has_word(name, each.text) for each in same) or any(naming(site.case.reading, name))


def _strangers(site: Site, block: Definition, trait: Type) -> Iterator[Finding]:
    """In Rust, the `impl` of a trait holds only that trait's methods, each with its parameters."""
    title, fix = trait.symbols[-1].definition.name, "Match the trait, or add a step that changes it."
    if all(each.planned or each.definition.open for each in trait.symbols):
        return
    for method in (each for each in block.members if each.sort is Sort.FUNCTION):
        versions, claim = own(site.code, trait.symbols, method.name), site.claim(method.name, method.line)
        counts = {len(each.definition.parameters) for each in versions}
        listed = not (method.open or any(each.definition.open for each in versions))
        if not versions and not isinstance(site.code.member(Instance(trait.symbols), method.name, called=True), Found):
            reason = f"The trait `{title}` has no `{method.name}`."
            yield Finding(claim, reason, (site.cite(trait.symbols[-1]),), fix, slight=True)
        elif versions and listed and len(method.parameters) not in counts:
            reason = f"`{title}` declares `{method.name}` with {counted(min(counts), 'parameter')}, not "
            yield Finding(claim, f"{reason}{len(method.parameters)}.", (site.cite(versions[0]),), fix, slight=True)
