"""A line of a plan, with what stands around it."""

import re
from bisect import bisect_right
from functools import cached_property

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.ruling import Excerpt
from predispatch.packet.block import Block, Passage, Shape
from predispatch.packet.model import Plan

_STEP = lazy(r"\W*step \d", re.I)
_STEP_BLOCKS = 30  # how far a step is followed, either way


@frozen(eq=False)
class Spot:
    plan: Plan
    blocks: Passage  # of the task, or of the shared text, that has the line
    at: int
    line: int

    @property
    def block(self) -> Block:
        return self.blocks[self.at]

    @property
    def in_code(self) -> bool:
        return self.block.shape is Shape.FENCE

    @cached_property
    def earlier(self) -> Passage:
        """The blocks before it in its step, nearest first, up to and with the step's title."""
        if opens_step(self.block):
            return ()
        blocks = self.blocks[max(self.at - _STEP_BLOCKS, 0) : self.at][::-1]
        return blocks[: next((at + 1 for at, each in enumerate(blocks) if opens_step(each)), None)]

    @cached_property
    def later(self) -> Passage:
        """The blocks after it in its step."""
        blocks = self.blocks[self.at + 1 : self.at + _STEP_BLOCKS]
        return blocks[: next((at for at, each in enumerate(blocks) if opens_step(each)), None)]

    def cite(self, block: Block, offset: int = 0) -> Excerpt:
        """The line of a block that has an offset of its text."""
        number = block.text.count("\n", 0, offset)
        line = block.line + number + (block.shape is Shape.FENCE)
        return Excerpt(self.plan.source, line, block.text.split("\n")[number].strip())

    def cite_over(self, text: str) -> Excerpt:
        """The heading or lead over it that has this text."""
        over = (each for passage in passages(self.plan) for each in passage if each.text == text)
        found = max((each for each in over if each.line <= self.line), key=lambda each: each.line, default=None)
        return self.cite(found) if found else Excerpt(self.plan.source, self.line, text)


def spot_at(plan: Plan, line: int) -> Spot | None:
    for blocks in passages(plan):
        at = bisect_right(blocks, line, key=lambda each: each.line) - 1
        if at >= 0 and line <= blocks[at].end:
            return Spot(plan, blocks, at, line)
    return None


def passages(plan: Plan) -> list[Passage]:
    return [*(each.blocks for each in plan.packets), *shared_passages(plan)]


def shared_passages(plan: Plan) -> list[Passage]:
    """The text that is no one task's."""
    return [*{id(passage): passage for each in plan.packets for passage in each.context}.values(), plan.notes]


def opens_step(block: Block) -> bool:
    return block.shape is Shape.HEADING or (block.shape is not Shape.FENCE and _STEP.match(block.text) is not None)
