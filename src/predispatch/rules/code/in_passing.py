"""Rulings on code that a sentence only tells of. Prose is loose, so none of them blocks."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from predispatch.claims.passing_code import passing_code
from predispatch.core.ruling import Ruling, Status
from predispatch.resolve.values import Unit
from predispatch.rules.case import Case
from predispatch.rules.code.site import Site, U, sites_of


def rule_in_passing(
    case: Case, uses: Callable[[Unit], Iterator[U]], judge: Callable[[Site, U], Iterator[Ruling]], said: set[str]
) -> Iterator[Ruling]:
    """`said` are the subjects that have a finding already."""
    for site in sites_of(case, case.found(passing_code)):
        for ruling in (each for use in uses(site.unit) for each in judge(site, use)):
            if ruling.status is Status.VIOLATED and ruling.subject not in said:
                said.add(ruling.subject)
                yield replace(ruling, blocking=False, edits=())


def noting(rulings: Iterator[Ruling], said: set[str]) -> Iterator[Ruling]:
    """Pass rulings on, and add the subject of each finding to `said`."""
    for ruling in rulings:
        if ruling.status is Status.VIOLATED:
            said.add(ruling.subject)
        yield ruling
