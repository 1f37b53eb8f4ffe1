"""Rulings on examples of the project's own interface. Nothing runs them, so none blocks."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from predispatch.claims.illustrations import illustrations
from predispatch.core.ruling import Ruling, Status
from predispatch.resolve.borrowed import shows_imports
from predispatch.resolve.values import Unit
from predispatch.rules.case import Case
from predispatch.rules.code.site import Site, U, sites_of


def rule_illustrated(
    case: Case, uses: Callable[[Unit], Iterator[U]], judge: Callable[[Site, U], Iterator[Ruling]]
) -> Iterator[Ruling]:
    said: set[str] = set()
    for site in (each for each in sites_of(case, case.found(illustrations)) if shows_imports(each.unit)):
        for ruling in (each for use in uses(site.unit) for each in judge(site, use)):
            if ruling.status is Status.VIOLATED and ruling.subject not in said:
                said.add(ruling.subject)
                yield replace(ruling, blocking=False, edits=())
