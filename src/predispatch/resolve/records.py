"""The signatures of a type that is made from its fields: a dataclass, a model or a struct."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from predispatch.resolve.language import Signature
from predispatch.resolve.members import defined_elsewhere, loose
from predispatch.resolve.values import Symbol, Unit
from predispatch.syntax.facts import Parameter, Passing, Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver


def record_signatures(
    code: "Resolver",
    symbols: tuple[Symbol, ...],
    parameter: Callable[[Symbol], list[Parameter]],
    inherited: tuple[Parameter, ...] = (),
) -> list[Signature]:
    """One for each version of the type, newest first. `parameter` says how a field is passed, if at all."""
    fragments = [each for each in loose(code, symbols, "") if each.definition.sort is Sort.FIELD]
    versions = {each.unit: each for each in (*fragments, *symbols)}
    fields = {each.name: each for each in inherited}
    found: list[Signature] = []
    for unit in sorted(versions, key=lambda unit: _age(code, unit)):
        symbol = versions[unit]
        shown = [Symbol(unit, each) for each in symbol.definition.members] if symbol in symbols else []
        shown += [each for each in fragments if each.unit is unit]
        new = {each.name: each for field in shown if field.definition.sort is Sort.FIELD for each in parameter(field)}
        if found and symbol in symbols and not symbol.definition.open:
            # A version that seems whole may have dropped the fields that it does not show, or only left them out.
            fields = {
                name: each if each in inherited else replace(each, optional=True) for name, each in fields.items()
            }
        if symbol not in symbols:  # a fragment may be meant for another type of the file
            new = {name: replace(each, optional=True) for name, each in new.items()}
        fields |= new
        partial = found[0].open if found else _partial(code, symbol)
        ordered = sorted(fields.values(), key=lambda each: each.passing is Passing.NAME)
        cited = found[0].symbol if found and symbol not in symbols else symbol
        found.insert(0, Signature(cited, tuple(ordered), record=True, open=partial))
    return found


def _age(code: "Resolver", unit: Unit) -> int:
    layers = code.layers(unit.path) if unit.path else ()
    return -layers.index(unit) if unit in layers else 1


def _partial(code: "Resolver", symbol: Symbol) -> bool:
    if not symbol.planned:
        return symbol.definition.open and symbol.unit.facts.language != "python"
    return symbol.definition.open or defined_elsewhere(code, symbol)
