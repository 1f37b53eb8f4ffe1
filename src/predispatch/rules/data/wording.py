"""Words and edits that the rules on data share."""

from collections.abc import Iterable, Sequence

from predispatch.claims.data.kinds import Bound
from predispatch.core.claim import Claim
from predispatch.core.ruling import Edit
from predispatch.core.secrets import mask
from predispatch.core.text import clip, counted
from predispatch.ground.data.shape import ITEM, Shape
from predispatch.rules.case import Case

# "About 1,000" holds from 800 to 1,250.
_ABOUT = 0.8


def shown(value: str) -> str:
    return f"`{clip(mask(value), 60)}`" if value else "an empty cell"


def listed(names: Iterable[str], most: int = 12) -> str:
    every = list(names)
    parts = [*map(shown, every[:most]), *([f"{len(every) - most:,} more"] if len(every) > most else [])]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:]))) or "none"


def outline(shape: Shape, depth: int = 0) -> str:
    """A shape in words, down to its records."""
    items = shape.children.get(ITEM)
    if items:
        return (
            f"{'an' if depth else 'a bare'} array of {counted(items.types.total(), items.type)}"
            + f" with {listed(items.keys)}" * bool(items.keys)
        )
    if not shape.keys:
        return f"of the type {shape.type}"
    inner = [key for key, each in shape.children.items() if ITEM in each.children and each.children[ITEM].keys]
    holds = f", where `{inner[0]}` is {outline(shape.children[inner[0]], 1)}" if inner and not depth else ""
    return f"an object with {listed(shape.keys)}{holds}"


def within(real: int, stated: int, bound: Bound) -> bool:
    if bound == "about":
        return stated * _ABOUT <= real <= stated / _ABOUT
    return real >= stated if bound == "at least" else real <= stated if bound == "at most" else real == stated


def line_of(case: Case, claim: Claim, name: str) -> int:
    """Where a name stands, in a claim that runs over several lines or down a list."""
    spans = ((each.line_at(span.start), span.text) for each in case.reading.sentences for span in each.spans)
    found = (line for line, text in spans if text == name and claim.line <= line < claim.line + 60)
    return claim.line if claim.declared else next(found, claim.line)


def renamed(case: Case, claim: Claim, pairs: Sequence[tuple[str, str]]) -> tuple[Edit, ...]:
    """Edits that put each real name in the place of a wrong one that is in backticks."""
    quoted = {span.text for each in case.reading.sentences for span in each.spans}
    if claim.declared or not all(old in quoted for old, _ in pairs):
        return ()
    return tuple(Edit(line_of(case, claim, old), f"`{old}`", f"`{new}`") for old, new in pairs)
