"""Making packets of the tasks in a markdown plan, whichever way the format marks them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from predispatch.core.errors import InputError
from predispatch.core.limits import PLAN_TASKS
from predispatch.packet.block import Block, Passage, Shape
from predispatch.packet.model import Packet, Plan, Requirement, Source


@dataclass(frozen=True)
class Task:
    """Where a reader found a task. Tasks come in document order and do not overlap."""

    id: str
    title: str
    line: int
    end: int
    done: bool = False
    requires: tuple[tuple[str, int], ...] = ()  # the ids that it says it depends on, each with its line
    after: tuple[str, ...] | None = None  # the ids directly before it; None for the task above


@dataclass(frozen=True)
class _Piece:
    text: str
    blocks: Passage


def plan_of_tasks(source: Source, format: str, blocks: list[Block], tasks: list[Task]) -> Plan:
    if len(tasks) > PLAN_TASKS:
        raise InputError(f"the plan has more than {PLAN_TASKS:,} tasks", source.path, tasks[PLAN_TASKS].line)
    tasks = _with_unique_ids(tasks)
    lines, starts = reset_progress(source.lines, blocks), [block.line for block in blocks]

    def piece(first: int, last: int) -> _Piece:
        inside = blocks[bisect_left(starts, first) : bisect_left(starts, last + 1)]
        return _Piece(_trimmed(lines[first - 1 : last]), tuple(inside))

    enclosing = _enclosing(blocks, tasks)
    # The notes under a heading run to the first task, or heading with tasks, below it.
    over_tasks = {line for chain in enclosing for line in chain}
    stops = sorted({*over_tasks, *(task.line for task in tasks)})
    shared = {line: piece(line, stops[bisect_left(stops, line + 1)] - 1) for line in over_tasks}
    preamble, order = piece(1, stops[0] - 1), _order(tasks)
    packets = []
    for task, chain in zip(tasks, enclosing, strict=True):
        context, own = [preamble, *(shared[line] for line in chain)], piece(task.line, task.end)
        parts = (f"Plan: {source.path}", *(each.text for each in context), own.text)
        packets.append(
            Packet(
                id=task.id,
                key=f"{source.path}#{task.id}",
                source=source.path,
                format=format,
                title=task.title,
                text="\n\n".join(filter(None, parts)) + "\n",
                line=task.line,
                end=task.end,
                blocks=own.blocks,
                context=tuple(each.blocks for each in context if each.blocks),
                requires=tuple(Requirement(name, f"{source.path}#{name}", line) for name, line in task.requires),
                after=tuple(f"{source.path}#{name}" for name in order[task.id]),
                done=task.done,
            )
        )
    passages = [*(each.blocks for each in packets), *(each.blocks for each in (preamble, *shared.values()))]
    taken = {id(block) for passage in passages for block in passage}
    notes = tuple(block for block in blocks if id(block) not in taken)
    return Plan(source=source.path, format=format, text=source.text, packets=tuple(packets), notes=notes)


def reset_progress(lines: list[str], blocks: Iterable[Block]) -> list[str]:
    """The lines with every box unticked, so that progress never changes a hash."""
    lines = list(lines)
    for block in blocks:
        if block.box is not None:
            lines[block.line - 1] = lines[block.line - 1].replace(f"[{block.box}]", "[ ]", 1)
    return lines


def all_ticked(blocks: Iterable[Block]) -> bool:
    boxes = [block.box for block in blocks if block.box is not None]
    return bool(boxes) and all(box in ("x", "X", "✓", "✔") for box in boxes)


def _trimmed(lines: list[str]) -> str:
    """Without the blank lines and rules around it, which change when a neighbour is added."""
    while lines and lines[-1].strip() in ("", "---", "***", "___"):
        lines.pop()
    return "\n".join(lines).lstrip("\n")


def _with_unique_ids(tasks: list[Task]) -> list[Task]:
    """Plans in phases may start each phase again at task 1."""
    seen: Counter[str] = Counter()
    unique = []
    for task in tasks:
        seen[task.id] += 1
        unique.append(task if seen[task.id] == 1 else replace(task, id=f"{task.id}~{seen[task.id]}"))
    return unique


def _enclosing(blocks: list[Block], tasks: list[Task]) -> list[tuple[int, ...]]:
    """For each task, the lines of the headings over it. The plan's title is part of the preamble instead."""
    headings = [block for block in blocks if block.shape is Shape.HEADING]
    if headings and headings[0].level == 1 and headings[0].line < tasks[0].line:
        del headings[0]
    chains: list[tuple[int, ...]] = []
    above: list[Block] = []
    at = 0
    for task in tasks:
        while at < len(headings) and headings[at].line <= task.line:
            above = [*(each for each in above if each.level < headings[at].level), headings[at]]
            at += 1
        above = [each for each in above if each.line < task.line]
        chains.append(tuple(each.line for each in above))
        while at < len(headings) and headings[at].line <= task.end:
            at += 1
    return chains


def _order(tasks: list[Task]) -> dict[str, tuple[str, ...]]:
    """What comes directly before each task. A task that depends on a later one waits for it, out of document order."""
    by_id = {task.id: task for task in tasks}
    placed: dict[str, None] = {}
    entered: set[str] = set()
    pending = [task.id for task in reversed(tasks)]
    while pending:
        name = pending[-1]
        if name in entered:
            placed.setdefault(pending.pop())
        else:
            entered.add(name)
            pending += (each for each, _ in reversed(by_id[name].requires) if each in by_id and each not in entered)
    names = list(placed)
    previous = {name: tuple(names[max(at - 1, 0) : at]) for at, name in enumerate(names)}
    return {task.id: previous[task.id] if task.after is None else task.after for task in tasks}
