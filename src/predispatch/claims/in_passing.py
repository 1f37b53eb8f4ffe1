"""A change that a plan orders in words, without showing it."""

from predispatch.claims import cues
from predispatch.claims.hedges import around_name
from predispatch.claims.spot import Spot, passages, shared_passages
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Excerpt

_CHANGES = lazy(r"\b(?:update|modify|change|extend|teach|adjust|refactor|widen) (?:(?:the|¤|and),? ){0,4}$")
_TO_TAKE = lazy(
    r"(?:,? (?:and )?¤){0,3}(?: \w+){0,2} (?:to|so (?:that )?it) (?:also )?(?:accept|take|receive|expose|support)s?\b"
    r"(?: \w+){0,3}? (?:these|those|this|it|them|the new|an? (?:new|extra|optional)|new|extra)\b"
)


def widening(spot: Spot, owner: str) -> Excerpt | None:
    """As in "Change `Panel` to accept these props", which does not name what is added. A later task's is too late."""
    shared = {id(each) for each in shared_passages(spot.plan)}
    so_far = (each for each in passages(spot.plan) if each and (id(each) in shared or each[0].line <= spot.line))
    for line, quote, before, after in around_name(so_far, owner):
        if (verb := _CHANGES.search(before)) and _TO_TAKE.match(after) and not cues.negated(before[: verb.start()]):
            return Excerpt(spot.plan.source, line, quote)
    return None
