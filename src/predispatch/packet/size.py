"""The limits on one task. Rules compare a task's claims with each other, so these are tighter than a plan's."""

from predispatch.core.errors import InputError
from predispatch.core.limits import BLOCK_CHARACTERS, TASK_CHARACTERS, TASK_LINES, TASK_SPANS
from predispatch.packet.block import Passage, Shape
from predispatch.packet.model import Plan


def check_size(plan: Plan) -> None:
    """A preamble, and the notes between tasks, are each held to the same limits."""
    passages = {id(each): each for packet in plan.packets for each in (packet.blocks, *packet.context)}
    for passage in (*passages.values(), plan.notes):
        _check(passage, plan.source)


def _check(passage: Passage, source: str) -> None:
    lines = characters = ticks = 0
    for block in passage:
        text = block.text if block.shape is Shape.FENCE else block.text[:BLOCK_CHARACTERS]
        lines += text.count("\n") + 1
        characters += len(text)
        ticks += 0 if block.shape is Shape.FENCE else text.count("`")
        if lines > TASK_LINES or characters > TASK_CHARACTERS or ticks > 2 * TASK_SPANS:
            limits = f"{TASK_LINES:,} lines, {TASK_CHARACTERS:,} characters or {TASK_SPANS:,} code spans"
            raise InputError(f"this is past the limit for one task, of {limits}. Split it.", source, block.line)
