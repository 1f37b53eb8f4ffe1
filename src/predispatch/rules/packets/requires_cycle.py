"""No packet waits for itself."""

from collections import deque
from collections.abc import Iterator

from predispatch.core.claim import Claim
from predispatch.core.ruling import Excerpt, Ruling, violated
from predispatch.packet.model import Packet
from predispatch.rules.case import Case, Rule


def check(case: Case) -> Iterator[Ruling]:
    if case.reading.shared or not case.packet.requires or not case.neighbours.in_cycle():
        return
    cycle = _cycle(case)
    steps = list(zip(cycle, [*cycle[1:], cycle[0]], strict=True))
    lines = [next((each.line for each in one.requires if each.key == other.key), one.line) for one, other in steps]
    yield violated(
        Claim(subject=steps[0][1].id, line=lines[0], quote=f"requires {steps[0][1].id}"),
        f"These wait for each other in a cycle, so none can start: "
        f"{' → '.join(each.id for each in (*cycle, cycle[0]))}.",
        *(
            Excerpt(one.source, line, f"{one.id} waits for {other.id}")
            for (one, other), line in zip(steps[:10], lines, strict=False)
        ),
        fix="Drop one of these dependencies, or merge the packets.",
    )


def _cycle(case: Case) -> list[Packet]:
    """The shortest way from the packet back to itself."""
    start = case.packet
    came_from: dict[Packet, Packet] = {}
    pending = deque([start])
    while pending and start not in came_from:
        current = pending.popleft()
        for needed in filter(None, map(case.neighbours.packet, current.needs)):
            if needed not in came_from:
                came_from[needed] = current
                pending.append(needed)
    way = [came_from[start]]
    while way[-1] is not start:
        way.append(came_from[way[-1]])
    return way[::-1]


RULE = Rule("requires-cycle", "No packet waits for itself, directly or through others.", check)
