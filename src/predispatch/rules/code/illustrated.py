"""Rulings on examples of the project's own interface. Nothing runs them, so none blocks."""

from collections.abc import Callable, Iterator

from predispatch.claims.illustrations import illustrations
from predispatch.core.ruling import Ruling
from predispatch.resolve.borrowed import shows_imports
from predispatch.resolve.values import Unit
from predispatch.rules.case import Case
from predispatch.rules.code.in_passing import as_warnings
from predispatch.rules.code.site import Site, U, sites_of


def rule_illustrated(
    case: Case, uses: Callable[[Unit], Iterator[U]], judge: Callable[[Site, U], Iterator[Ruling]]
) -> Iterator[Ruling]:
    sites = (each for each in sites_of(case, case.found(illustrations)) if shows_imports(each.unit))
    return as_warnings(sites, uses, judge, set())
