"""Rulings on code that a sentence only tells of. Prose is loose, so none of them blocks."""

from collections.abc import Callable, Iterable, Iterator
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
    return as_warnings(sites_of(case, case.found(passing_code)), uses, judge, said)


def as_warnings(
    sites: Iterable[Site],
    uses: Callable[[Unit], Iterator[U]],
    judge: Callable[[Site, U], Iterator[Ruling]],
    said: set[str],
) -> Iterator[Ruling]:
    """The first finding on each subject that is not in `said`, and no other ruling."""
    for site in sites:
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
