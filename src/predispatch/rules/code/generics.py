"""A Rust `impl` gives its type as many type arguments as it takes. The compiler says how to mend that, so it warns."""

from collections.abc import Iterator
from dataclasses import replace

from predispatch.claims.reading import Reading
from predispatch.core.ruling import Excerpt, Ruling, Status
from predispatch.core.text import counted
from predispatch.resolve.values import Type, Unit
from predispatch.rules.code.findings import Finding, decide
from predispatch.rules.code.promises import unshown_change
from predispatch.rules.code.prose import naming, said
from predispatch.rules.code.site import Site
from predispatch.syntax.expressions import Generic
from predispatch.syntax.facts import Definition, Sort


def blocks(unit: Unit) -> Iterator[Definition]:
    return (each for each in unit.facts.definitions if each.sort is Sort.EXTENSION and unit.facts.language == "rust")


def judge(site: Site, block: Definition) -> Iterator[Ruling]:
    kind = _misfit(site, block)
    if kind is None or block.name not in site.lines[min(block.line, len(site.lines)) - 1]:
        return
    declared, name = kind.symbols[-1], block.name
    names = [each.name for each in declared.definition.generics]
    reason = f"`{name}` takes {counted(len(names), 'type argument')}, and this `impl` gives it {_given(block)}."
    fix = f"Write `{name}<{', '.join(names)}>`." if names else f"Write `{name}`."
    finding = Finding(site.claim(name, block.line), reason, (site.cite(declared),), fix, slight=True)

    def promise(readings: tuple[Reading, ...]) -> Excerpt | None:
        words = (said(each, one) for each in readings for one in naming(each, name) if "generic" in one.text.lower())
        return next(words, None) or unshown_change(site, readings, (declared.unit.path or "",), name)

    ruling = decide(site, finding, promise, lambda other: other.unit is site.unit and not _misfit(other, block))
    if ruling.status is Status.VIOLATED:
        yield replace(ruling, blocking=False)


def _given(block: Definition) -> int:
    return len(block.type.arguments) if isinstance(block.type, Generic) else 0


def _misfit(site: Site, block: Definition) -> Type | None:
    """The type, if no version of it takes what it is given. An alias may supply the rest."""
    kind = site.code.value(site.unit, block.type, typed=True)
    if not isinstance(kind, Type) or any(each.definition.name != block.name for each in kind.symbols):
        return None
    every = (each.definition for each in kind.symbols)
    fits = (
        each.sort is Sort.INTERFACE
        or sum(not one.optional for one in each.generics) <= _given(block) <= len(each.generics)
        for each in every
    )
    return None if any(fits) else kind
