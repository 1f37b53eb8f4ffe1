"""The functions that a name in prose may mean, and their signatures."""

import re

from predispatch.resolve.language import Signature
from predispatch.resolve.resolver import resolver
from predispatch.resolve.values import Function, Instance, Symbol
from predispatch.rules.case import Case
from predispatch.rules.names import lookup
from predispatch.rules.names.owners import membership, types_called
from predispatch.syntax.facts import Sort


def functions(case: Case, name: str, holder: str, path: str | None) -> list[Symbol]:
    if holder and (owners := types_called(case, holder, path)):
        found = [symbol for each in owners if (symbol := membership(case, [each], name).found)]
    else:
        found = lookup.definitions(case, name, path)
        found = [each for each in found if not holder or holder in re.split(r"[/.]", each.unit.path or "")]
    return [each for each in found if each.definition.sort is Sort.FUNCTION]


def signatures_of(case: Case, symbols: list[Symbol]) -> list[Signature] | None:
    """None if a decorator may have changed one of them."""
    code = resolver(case.before)
    every = [
        code.language(each.unit.facts.language).signature(Function((each,), Instance((each,))), each)
        for each in symbols
    ]
    known = [each for each in every if isinstance(each, Signature)]
    return known if len(known) == len(every) else None
