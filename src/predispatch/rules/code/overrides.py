"""A planned method takes what its base class's callers give. They may never reach this one, so it only warns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from predispatch.core.ruling import Ruling, Status
from predispatch.resolve.holders import enclosing
from predispatch.resolve.kinds import LIST, RECORD, Typer
from predispatch.resolve.language import Signature
from predispatch.resolve.members import bases
from predispatch.resolve.signatures import spelled
from predispatch.resolve.values import Found, Function, Instance, Type, Unit
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.promises import reworking
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Name
from predispatch.syntax.facts import ANY_MORE, Definition, Parameter, Sort


def methods(unit: Unit) -> Iterator[Definition]:
    if unit.facts.language in ("python", "typescript"):
        members = (member for each in unit.facts.definitions if each.sort is Sort.CLASS for member in each.members)
        functions = (each for each in dict.fromkeys((*members, *unit.facts.loose)) if each.sort is Sort.FUNCTION)
        plain = (each for each in functions if not each.open and not each.decorators)
        yield from (each for each in plain if each.name != "constructor" and not each.name.startswith("__"))


def judge(site: Site, method: Definition) -> Iterator[Ruling]:
    if not (found := _conflict(site, method)):
        return
    base, fault = found
    name, paths = method.name, (base.symbol.unit.path or "",)
    fix = f"Define it as `{name}({spelled(base)})`, or add a step that changes the base class."
    reason = f"`{name}` overrides `{name}({spelled(base)})`, but {fault}."
    finding = Finding(site.claim(name, method.line), reason, (site.cite(base.symbol),), fix, slight=True)

    def mended(other: Site) -> bool:
        """In another file it must be seen to fit a base, since most files have none."""
        return not _conflict(other, method) and (other.unit is site.unit or bool(_inherited(other, method)))

    ruling = decide(site, finding, partial(reworking, site, paths, name), mended)
    if ruling.status is Status.VIOLATED:
        yield replace(ruling, blocking=False)


def _conflict(site: Site, method: Definition) -> tuple[Signature, str] | None:
    """With every version of the inherited method."""
    every = _inherited(site, method)
    faults = [_fault(site, method.parameters[method.receiver :], each) for each in every]
    return (every[0], faults[0]) if faults and faults[0] and all(faults) else None


def _inherited(site: Site, method: Definition) -> list[Signature]:
    code, unit = site.code, site.unit
    if holder := next((each for each in unit.facts.definitions if method in each.members), None):
        owner = code.value(unit, Name(holder.name, holder.line, 0, 0), typed=True)
    else:
        owner = enclosing(code, unit, method.name)
    for base in bases(code, owner.symbols) if isinstance(owner, Type) else ():
        if not isinstance(base, Type):
            break
        if isinstance(found := code.member(Instance(base.symbols), method.name, called=True), Found):
            function = Function(found.symbols, Instance(base.symbols))
            if any(each.definition.sort is not Sort.FUNCTION for each in found.symbols):
                break
            every = [code.language(unit.facts.language).signature(function, each) for each in found.symbols]
            known = [each for each in every if isinstance(each, Signature)]
            return known if len(known) == len(every) else []
    return []


def _fault(site: Site, own: tuple[Parameter, ...], base: Signature) -> str | None:
    given = base.parameters
    if base.open or any(each.passing in ANY_MORE for each in (*own, *given)):
        return None
    language = site.unit.facts.language
    typed = language == "python" or any(each.type for each in own)  # JavaScript asks for no argument
    if typed and (needed := [each.name for each in own[len(given) :] if not each.optional]):
        return f"also needs `{needed[0]}`"
    if language == "python" and (lost := [each.name for each in given[len(own) :] if not each.optional]):
        return f"does not take `{lost[0]}`"
    types = Typer(site.code)
    for mine, theirs in zip(own, given, strict=False):
        both = () if mine.name == theirs.name else ((site.unit, mine.type), (base.symbol.unit, theirs.type))
        if [{kind.name for kind in types.admits(*each)} for each in both] == [{RECORD}, {LIST}]:
            return f"takes `{mine.name}` in the place of the list `{theirs.name}`"
    return None
