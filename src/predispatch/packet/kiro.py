"""Kiro's `tasks.md`: numbered checkboxes, of which the leaves are the tasks."""

import json
import re
from dataclasses import replace

from predispatch.core.patterns import lazy
from predispatch.packet.block import Block, Shape
from predispatch.packet.body import body_blocks
from predispatch.packet.checkboxes import NUMBER, checkbox_tasks, without_marks
from predispatch.packet.model import Plan, Reader, Source
from predispatch.packet.series import earlier_folders
from predispatch.packet.task import Task
from predispatch.packet.tasks import plan_of_tasks

FORMAT = "kiro"

_REQUIREMENTS = lazy(r"[\s*+-]*+_Requirements?:", re.I)


def read(source: Source) -> Plan | None:
    if not (".kiro/" in source.path and source.path.lower().endswith("tasks.md")) and not any(
        map(_REQUIREMENTS.match, source.lines)
    ):
        return None
    blocks = body_blocks(source)
    marks = {
        at: (match[1], match.end())
        for at, block in enumerate(blocks)
        if block.box is not None and (match := NUMBER.match(block.text))
    }
    if not marks:
        return None
    tasks = _work(source, _with_parents(checkbox_tasks(source, blocks, marks)))
    return plan_of_tasks(source, FORMAT, without_marks(blocks, marks), _in_waves(tasks, _waves(blocks)))


def _with_parents(tasks: list[Task]) -> list[Task]:
    """Subtasks are often not indented, so the numbers say what belongs to what."""
    found: list[Task] = []
    above: list[Task] = []
    for task in tasks:
        above = [each for each in above if task.id.startswith(each.id + ".")]
        found.append(replace(task, parents=tuple(each.line for each in above)))
        above.append(task)
    return found


def _work(source: Source, tasks: list[Task]) -> list[Task]:
    """A parent is only a heading, unless it lists steps of its own."""
    parents = {line for task in tasks for line in task.parents}

    def has_steps(task: Task) -> bool:
        below = source.lines[task.line : task.end]
        return any(line.lstrip().startswith(("- ", "* ", "+ ")) and not _REQUIREMENTS.match(line) for line in below)

    return [task for task in tasks if task.line not in parents or has_steps(task)]


def _waves(blocks: list[Block]) -> dict[str, int]:
    for block in blocks:
        if block.shape is Shape.FENCE and '"waves"' in block.text:
            try:
                waves = enumerate(json.loads(block.text)["waves"])
                return {str(name): at for at, wave in waves for name in wave["tasks"]}
            except (ValueError, TypeError, KeyError, RecursionError):
                continue  # document order is a safe one
    return {}


def _in_waves(tasks: list[Task], waves: dict[str, int]) -> list[Task]:
    """A task that no wave lists, such as a checkpoint, follows all those above it. A parent leads its parts."""
    if not waves:
        return tasks
    placed, latest = [], -1.0
    for at, task in enumerate(tasks):
        wave = waves.get(task.id, waves.get(task.id.rpartition(".")[0]))
        part = waves.get(f"{task.id}.1")
        unlisted = (latest // 1 if part is None else part - 1) + (at + 1) / (len(tasks) + 1)
        placed.append(replace(task, wave=unlisted if wave is None else wave))
        latest = max(latest, placed[-1].wave or 0)
    return placed


READER = Reader(FORMAT, read, earlier_folders)
