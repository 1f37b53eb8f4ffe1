"""What the place of a line in the course of its plan says about a finding there."""

import re
from collections.abc import Iterable

from predispatch.claims.spot import Spot
from predispatch.claims.terms import SHELLS
from predispatch.core.patterns import lazy
from predispatch.core.ruling import Evidence, Excerpt
from predispatch.packet.block import Block, Shape
from predispatch.packet.model import Packet

_RUNS = lazy(r"\b(?:[Rr]un|[Vv]erify|Expected|Test)\W{0,3}(?::| `)|\b[Rr]un (?:\w++ ){0,2}(?:tests?|build)\b")
_PHASE = lazy(r"\W*+(?:phase|stage|milestone|part|chunk|wave) \w", re.I)


def tick(spot: Spot) -> Excerpt | None:
    """The ticked item of a finished task. Its worker got by, and no other will be given it."""
    packet = _packet(spot)
    return spot.cite(spot.block) if packet and packet.done and spot.block.box in ("x", "X") else None


def phase_mate(spot: Spot, evidence: Iterable[Evidence]) -> Excerpt | None:
    """The cited title of a later task of the same phase. A task that runs nothing can be written before that one."""
    packet = _packet(spot)
    phase = _phase(packet) if packet else None
    if packet is None or phase is None or any(map(_runs_something, packet.blocks)):
        return None
    mates = {each.line for each in spot.plan.packets if each.line > packet.line and _phase(each) == phase}
    cited = (each for each in evidence if isinstance(each, Excerpt) and each.path == spot.plan.source)
    return next((each for each in cited if each.line in mates), None)


def _packet(spot: Spot) -> Packet | None:
    return next((each for each in spot.plan.packets if each.blocks is spot.blocks), None)


def _phase(packet: Packet) -> str | None:
    return next(filter(_PHASE.match, packet.blocks[0].headings), None) if packet.blocks else None


def _runs_something(block: Block) -> bool:
    if block.shape is Shape.FENCE:
        return block.info.partition(" ")[0] in SHELLS
    return _RUNS.search(block.text) is not None
