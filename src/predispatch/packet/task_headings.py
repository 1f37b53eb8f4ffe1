"""Plans whose tasks are `Task N` headings, as the superpowers skills write them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.core.patterns import lazy
from predispatch.packet.block import Block, Shape
from predispatch.packet.body import body_blocks
from predispatch.packet.finished import finished_lines
from predispatch.packet.model import Plan, Reader, Source
from predispatch.packet.progress import all_ticked
from predispatch.packet.series import earlier_files
from predispatch.packet.task import Task
from predispatch.packet.tasks import plan_of_tasks

FORMAT = "superpowers"

_ID = r"[A-Za-z]{0,2}-?\d+[A-Za-z]?(?:\.\d+[A-Za-z]?)*"
_TASK = lazy(rf"[\W_]*+task\s++#?({_ID}(?:-\d+(?=:))?|(?-i:[A-Z])(?=:))(?![\w'’])[\s*_:.)—–-]*+(.*)", re.I | re.S)
_DEPENDS = lazy(r"[\W_]*+(?:depends? (?:up)?on|dependenc(?:y|ies)|requires|prerequisites?|blocked by)\b[*_:\s]*+", re.I)
# One id or a range, and the words that join it to the next. The list ends where the explanation starts.
_LISTED = lazy(
    rf"[*_`\s]*+(tasks?\s++)?#?({_ID})(?:\s*+(?:[-–—]|to|through)\s*+(?:task\s++)?({_ID}))?\b[*_`]*+"
    r"(?:\s*+\([^()]*+\))?(?:\s*+(?:,\s*+and\b|[,&+/]|and\b))?",
    re.I,
)


def read(source: Source) -> Plan | None:
    blocks = body_blocks(source)
    found = [
        (at, match)
        for at, block in enumerate(blocks)
        if block.shape is Shape.HEADING and 2 <= block.level <= 4 and (match := _TASK.match(block.text))
    ]
    if not found:
        return None
    ids = [match[1] for _, match in found]
    tasks, finished = [], finished_lines(blocks)
    for (at, match), (stop, following) in zip(found, [*found[1:], (len(blocks), None)], strict=True):
        if following and blocks[stop].level > blocks[at].level and following[1].startswith(match[1] + "."):
            continue  # "Task 2" over "Task 2.1" is a heading with notes, not work of its own
        stop = next((each for each in range(at + 1, stop) if _ends_task(blocks[each], blocks[at])), stop)
        end = blocks[stop].line - 1 if stop < len(blocks) else len(source.lines)
        own = blocks[at:stop]
        requires = tuple((name, block.line) for block in own for name in _dependencies(block, ids))
        done = all_ticked(own) or any(blocks[at].line in each for each in finished)
        tasks.append(Task(match[1], match[2].strip("*_ "), blocks[at].line, end, done, requires))
    leaves = {task.id for task in tasks}
    tasks = [replace(task, requires=tuple(_on_leaves(task, ids, leaves))) for task in tasks]
    return plan_of_tasks(source, FORMAT, blocks, tasks)


def _ends_task(block: Block, heading: Block) -> bool:
    if block.shape is not Shape.HEADING or block.level > heading.level:
        return False
    return block.level < heading.level or not re.match(r"\W*step \d", block.text, re.I)


def _dependencies(block: Block, ids: list[str]) -> Iterator[str]:
    label = _DEPENDS.match(block.text) if block.shape in (Shape.PARAGRAPH, Shape.ITEM) else None
    under_label = block.shape is Shape.ITEM and bool(block.leads) and _DEPENDS.fullmatch(block.leads[0])
    if not label and not under_label:
        return
    at, named_as_task = label.end() if label else 0, False
    while listed := _LISTED.match(block.text, at):
        at, named_as_task = listed.end(), named_as_task or bool(listed[1])
        first, last = (_spelled(name, ids) for name in (listed[2], listed[3] or listed[2]))
        # "Requires: 3.11 or later" names no task.
        if not named_as_task and (first not in ids or not re.match(r"\s*(?:$|[.#\d(])", block.text[at:])):
            return
        yield from ids[ids.index(first) : ids.index(last) + 1] if first in ids and last in ids else {first: 0, last: 0}


def _spelled(name: str, ids: list[str]) -> str:
    return next((each for each in (name, name.lower(), name.upper()) if each in ids), name)


def _on_leaves(task: Task, ids: list[str], leaves: set[str]) -> Iterator[tuple[str, int]]:
    """Depending on a heading with subtasks means depending on each of them."""
    for name, line in task.requires:
        if name in leaves or name not in ids:
            yield name, line
        elif not task.id.startswith(name + "."):
            yield from ((each, line) for each in ids if each in leaves and each.startswith(name + "."))


READER = Reader(FORMAT, read, earlier_files)
