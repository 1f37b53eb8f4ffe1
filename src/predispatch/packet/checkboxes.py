"""What the formats whose tasks are checkboxes share."""

import re
from collections.abc import Mapping
from dataclasses import replace

from predispatch.core.patterns import lazy
from predispatch.core.text import clip
from predispatch.packet.block import Block, Shape
from predispatch.packet.model import Source
from predispatch.packet.progress import is_ticked
from predispatch.packet.task import Task

# `1.`, `2.3` or `4.1b`, perhaps after the star that marks it optional.
NUMBER = lazy(r"[\\*_\s]*+(?:task )?(\d{1,3}[a-z]?(?:\.\d{1,3}[a-z]?)*+)[.:)]?[*_]*+\s++", re.I)


def checkbox_tasks(source: Source, blocks: list[Block], marks: Mapping[int, tuple[str, int]]) -> list[Task]:
    """`marks` gives, by the place of each task's checkbox in `blocks`, its id and the offset where its words start."""
    tasks: list[Task] = []
    above: list[Block] = []
    for at, (name, offset) in marks.items():
        box, last = blocks[at], at
        while last + 1 < len(blocks) and last + 1 not in marks and _is_part(source, blocks[last + 1], box):
            last += 1
        above = [each for each in above if each.level < box.level and each.headings == box.headings]
        title = clip(" ".join(box.text[offset:].replace("**", "").split()), 120)
        parents = tuple(each.line for each in above)
        tasks.append(Task(name, title, box.line, blocks[last].end, is_ticked(box), parents=parents))
        above.append(box)
    return tasks


def without_marks(blocks: list[Block], marks: Mapping[int, tuple[str, int]]) -> list[Block]:
    """The blocks with each task's id and tags cut off, so that its sentence starts with its verb."""
    blocks = list(blocks)
    for at, (_, offset) in marks.items():
        if "\n" not in blocks[at].text[:offset]:
            blocks[at] = replace(blocks[at], text=blocks[at].text[offset:])
    return blocks


def _is_part(source: Source, block: Block, box: Block) -> bool:
    if block.shape is Shape.HEADING:
        return False
    return block.shape is Shape.FENCE or _indent(source.lines[block.line - 1]) > _indent(source.lines[box.line - 1])


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))
