"""spec-kit's `tasks.md`: a checkbox for each task, with an id such as `T001`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.core.patterns import lazy
from predispatch.packet.block import Block
from predispatch.packet.body import body_blocks
from predispatch.packet.checkboxes import checkbox_tasks, without_marks
from predispatch.packet.model import Plan, Reader, Source
from predispatch.packet.series import earlier_folders
from predispatch.packet.tasks import plan_of_tasks

FORMAT = "spec-kit"

_ID = r"T\d{2,4}+(?:[a-z]\d?|\.\d++)?"
_TASK = lazy(rf"[*_~\[]*+({_ID})\b[*_\]:.]*+(?:\s++[*`]*+\[[^\]\n]{{1,24}}\](?!\()[*`:]*+)*+[\s:—–-]*+")
_DEPENDS = lazy(r"(?:^|[(\[;,.—–*_-]\s?)(?:depends(?: up)?\s+on|blocked\s+by|requires)[*_:\s]++(?=T\d)", re.I)
_LISTED = lazy(rf"({_ID})(?:\s?(?:[-–]|\.\.|to|through)\s?({_ID}))?\b(?:\s*+(?:,\s*+and|[,&+/]|and)\s*+)?")
_EXAMPLES = lazy(r"\W*parallel (?:execution )?examples?\b", re.I)


def read(source: Source) -> Plan | None:
    blocks = body_blocks(source)
    marks = {
        at: (match[1], match.end())
        for at, block in enumerate(blocks)
        if block.box is not None and (match := _TASK.match(block.text))
        if not any(map(_EXAMPLES.match, block.headings))
    }
    if len(marks) < (1 if source.path.lower().endswith("tasks.md") else 2):
        return None
    found = checkbox_tasks(source, blocks, marks)
    ids = [task.id for task in found]
    tasks, wave, beside = [], 0, None
    for task, (at, (_, offset)) in zip(found, marks.items(), strict=True):
        section = blocks[at].headings if "[P]" in blocks[at].text[:offset] else None
        wave, beside = wave + (section is None or section != beside), section
        own = _blocks_to(blocks, at, task.end)
        requires = tuple((name, each.line) for each in own for name in _dependencies(each.text, ids) if name != task.id)
        tasks.append(replace(task, requires=requires, wave=wave))
    return plan_of_tasks(source, FORMAT, without_marks(blocks, marks), tasks)


def _blocks_to(blocks: list[Block], at: int, end: int) -> Iterator[Block]:
    while at < len(blocks) and blocks[at].line <= end:
        yield blocks[at]
        at += 1


def _dependencies(text: str, ids: list[str]) -> Iterator[str]:
    for label in _DEPENDS.finditer(text):
        at = label.end()
        while listed := _LISTED.match(text, at):
            at, first, last = listed.end(), listed[1], listed[2] or listed[1]
            if first in ids and last in ids:
                yield from ids[ids.index(first) : ids.index(last) + 1]
            else:
                yield from dict.fromkeys((first, last))


READER = Reader(FORMAT, read, earlier_folders)
