"""Where a reader found a task in a markdown plan."""

from collections import Counter
from collections.abc import Iterable, Iterator

from predispatch.core.records import frozen


@frozen
class Task:
    """Tasks come in document order and do not overlap."""

    id: str
    title: str
    line: int
    end: int
    done: bool = False
    requires: tuple[tuple[str, int], ...] = ()  # the ids that it says it depends on, each with its line
    # Tasks run in the order of their waves, and those of one wave side by side. With none, in document order.
    wave: float | None = None
    parents: tuple[int, ...] = ()  # the lines of the checkboxes that it is a part of, outermost first


def unique_ids(ids: Iterable[str]) -> Iterator[str]:
    """Plans in phases may start each phase again at task 1. The second task 1 becomes `1~2`."""
    seen: Counter[str] = Counter()
    for name in ids:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}~{seen[name]}"
