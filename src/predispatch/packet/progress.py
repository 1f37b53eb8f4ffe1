"""Marks of progress. They are taken out of a packet's text, so they never change a hash or reach a worker."""

from collections.abc import Iterable

from predispatch.core.patterns import lazy
from predispatch.core.text import words
from predispatch.packet.block import Block
from predispatch.packet.front_matter import find_front_matter
from predispatch.packet.metadata import key_spans
from predispatch.packet.model import Source

_BOX = lazy(r"\[.?\]")
_TICKS = ("x", "X", "✓", "✔")
_PROGRESS_KEYS = words(
    "status assignee assignees created created_at created_date updated updated_at updated_date last_updated "
    "completed completed_at completed_date started started_at ordinal"
)


def without_progress(source: Source, blocks: Iterable[Block]) -> list[str | None]:
    """The file's lines with every box unticked, and None for those of the front matter that only track progress."""
    lines: list[str | None] = [*unticked(source.lines, blocks)]
    front = find_front_matter(source)
    for key, span in key_spans(front) if front else ():
        if key in _PROGRESS_KEYS:
            lines[span.start : span.stop] = [None] * len(span)
    return lines


def unticked(lines: list[str], blocks: Iterable[Block]) -> list[str]:
    lines = list(lines)
    for block in blocks:
        if block.box is not None:
            lines[block.line - 1] = _BOX.sub("[ ]", lines[block.line - 1], 1)
    return lines


def is_ticked(block: Block) -> bool:
    return block.box in _TICKS


def all_ticked(blocks: Iterable[Block]) -> bool:
    boxes = [block for block in blocks if block.box is not None]
    return bool(boxes) and all(map(is_ticked, boxes))
