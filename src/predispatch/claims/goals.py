"""What a packet says must be true of the finished work: its invariants, and its lines of "Definition of done"."""

import re
from collections.abc import Iterator

from predispatch.claims.reading import Reading
from predispatch.claims.sentences import plain_text
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.packet.block import Block, Shape
from predispatch.packet.model import Invariant

_LABEL = lazy(
    r"\W*(?:\d+\W+)?(?:definition of done|done(?: when| means| criteria)?|dod|invariants?|acceptance(?: criteria)?"
    r"|(?:success|exit|completion) criteria)\b(?: ?\([^()]*\))?\W*"
)
_INLINE = lazy(r"\W*(?:definition of done|done when|invariant|acceptance(?: criteria)?)\W{0,3}:", re.I)
_TAGS = frozenset({"done", "acceptance_criteria", "success_criteria", "must_haves", "truths", "invariant"})
_CHECKS = frozenset({"verify", "verification", "behavior", "output"})


@frozen(eq=False)
class Goal:
    block: Block
    reading: Reading  # the one that holds the block
    invariant: Invariant | None = None


def _is_condition(block: Block) -> bool:
    if block.shape in (Shape.HEADING, Shape.FENCE):
        return False
    labels = (plain_text(text) for text in (*block.leads, *block.headings[:2]) if len(text) < 60)
    return not _TAGS.isdisjoint(block.tags) or bool(_INLINE.match(block.text)) or any(map(_LABEL.fullmatch, labels))


def is_goal(block: Block) -> bool:
    """Whether a block tells of the finished work, rather than of the tree that the work starts from."""
    return _is_condition(block) or not _CHECKS.isdisjoint(block.tags)


def find_goals(reading: Reading) -> Iterator[Goal]:
    if reading.shared:
        return
    for each in reading.packet.invariants:
        block = Block(Shape.PARAGRAPH, each.line, each.line, each.statement, tags=("invariant",))
        yield Goal(block, Reading(reading.packet, (block,), reading.ground, reading.bearings), each)
    for block in reading.blocks:
        if _is_condition(block) and not _LABEL.fullmatch(plain_text(block.text)):
            yield Goal(block, reading)
