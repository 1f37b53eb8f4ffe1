"""A count that is stated twice agrees with itself."""

from collections.abc import Iterator

from predispatch.claims.commands.searches import find_searches
from predispatch.claims.counts import Count, When, find_counts
from predispatch.core.ruling import Excerpt, Ruling, held, violated
from predispatch.rules.case import Case, Rule


def check(case: Case) -> Iterator[Ruling]:
    searches = (Count(each.claim, When.NOW) for each in case.found(find_searches) if each.now and not each.files)
    first: dict[tuple[object, ...], Count] = {}
    for count in sorted((*case.found(find_counts), *searches), key=lambda each: each.claim.line):
        claim = count.claim
        earlier = first.setdefault((claim.kind, claim.subject, getattr(claim, "paths", ()), count.when), count)
        if earlier is count:
            continue
        other = earlier.claim
        evidence = Excerpt(case.packet.source, other.line, other.quote)
        if other.count == claim.count:
            yield held(claim, f"Line {other.line} gives the same count, {claim.count}.", evidence)
            continue
        yield violated(
            claim,
            f"The count for `{claim.subject}` is {claim.count} here and {other.count} on line {other.line}.",
            evidence,
            fix="State it once, or make the two agree.",
            # A plan's task may write its tests in several rounds, and count them after each.
            blocking=case.packet.native or count.when is When.NOW,
        )


RULE = Rule("count-agrees", "A count that is stated twice agrees with itself.", check)
