"""The name that was probably meant."""

from collections.abc import Iterable


def nearest(name: str, choices: Iterable[str], *, cutoff: int = 75, limit: int = 1) -> list[str]:
    """The closest choices, best first. `cutoff` is a similarity out of 100, in which letter case does not count."""
    from rapidfuzz import fuzz, process

    found = process.extract(
        name, sorted(set(choices)), scorer=fuzz.ratio, processor=str.lower, score_cutoff=cutoff, limit=limit
    )
    return [choice for choice, _, _ in found]


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    return "".join(f" Did you mean `{choice}`?" for choice in nearest(name, choices))
