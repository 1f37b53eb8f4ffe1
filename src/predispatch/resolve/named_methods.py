"""The project's methods that a call may mean, where nothing tells the type of what it is called on."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from predispatch.claims.file_names import is_test
from predispatch.resolve.find import by_name
from predispatch.resolve.habits import SEVERAL_WORDS, type_name
from predispatch.resolve.language import Signature
from predispatch.resolve.signatures import signature_of
from predispatch.resolve.values import Symbol, Unit
from predispatch.syntax.expressions import Call, Inline, Member, last_name
from predispatch.syntax.facts import Sort

if TYPE_CHECKING:
    from predispatch.resolve.resolver import Resolver

_HARMLESS = {"abstractmethod", "classmethod", "staticmethod", "override"}
_SHORTEST = 4


def methods_meant(code: "Resolver", unit: Unit, call: Call) -> list[Signature]:
    """All of the method's name, if one is of a type that the receiver is named after: `gauge`, for `TideGauge`."""
    member, language = call.callee, unit.facts.language
    if not isinstance(member, Member) or member.static or call.open or _may_spread(call, language):
        return []
    title = type_name(last_name(member.owner))
    telling = SEVERAL_WORDS.search(member.name.strip("_")) or any(each.name for each in call.arguments)
    if not telling or len(title) < _SHORTEST or title in ("Self", "This"):
        return []
    symbols = by_name(code, member.name, language)
    meant = [each for each in symbols if _is_a_real_method(each, title)]
    every = (
        [_signature(each) for each in dict.fromkeys((*meant, *symbols, *_drafts(code, member.name)))] if meant else []
    )
    return list(filter(None, every)) if all(every) else []


def _drafts(code: "Resolver", name: str) -> Iterator[Symbol]:
    """A plan often shows a method's new version without its class, or without its file."""
    for unit in filter(None, (code.snippet(each) for each in code.companions if name in each.text)):
        shown = (*unit.facts.loose, *(each for _, each in unit.facts.walk()))
        yield from (Symbol(unit, each) for each in shown if each.name == name)


def _may_spread(call: Call, language: str) -> bool:
    """Go's `f(g())` passes all of g's results."""
    return language == "go" and len(call.arguments) == 1 and isinstance(call.arguments[0].value, Call)


def _signature(symbol: Symbol) -> Signature | None:
    """None where a decorator or a named type decides what it takes."""
    definition = symbol.definition
    if definition.sort is Sort.FIELD and isinstance(definition.type, Inline):
        definition = definition.type.definition
    if definition.sort is not Sort.FUNCTION or definition.marks - _HARMLESS:
        return None
    return replace(signature_of(Symbol(symbol.unit, definition)), symbol=symbol)


def _is_a_real_method(symbol: Symbol, title: str) -> bool:
    unit, ending = symbol.unit, f"{title}.{symbol.definition.name}"
    named = (name.endswith(ending) for name, each in unit.facts.walk() if each is symbol.definition)
    return not (symbol.planned or is_test(unit.path or "")) and any(named)
