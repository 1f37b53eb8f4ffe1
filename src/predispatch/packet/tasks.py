"""Making packets of the tasks in a markdown plan, whichever way the format marks them."""

from bisect import bisect_left
from dataclasses import replace

from predispatch.core.errors import InputError
from predispatch.core.limits import PLAN_TASKS
from predispatch.core.records import frozen
from predispatch.packet.block import Block, Passage, Shape
from predispatch.packet.model import Packet, Plan, Requirement, Source
from predispatch.packet.order import directly_before
from predispatch.packet.progress import without_progress
from predispatch.packet.task import Task, unique_ids
from predispatch.packet.units import PLAN, SECTION, as_sections
from predispatch.packet.whole import plan_of_one, whole_packet


@frozen
class _Piece:
    text: str
    blocks: Passage


def plan_of_tasks(source: Source, format: str, blocks: list[Block], tasks: list[Task]) -> Plan:
    if len(tasks) > PLAN_TASKS:
        raise InputError(f"the plan has more than {PLAN_TASKS:,} tasks", source.path, tasks[PLAN_TASKS].line)
    if source.unit == PLAN:
        return plan_of_one(source, whole_packet(source, format, blocks, done=all(task.done for task in tasks)))
    tasks = [replace(task, id=name) for task, name in zip(tasks, unique_ids(each.id for each in tasks), strict=True)]
    if source.unit == SECTION:
        tasks = as_sections(tasks, _sections(blocks, tasks))
    return _plan(source, format, blocks, tasks)


def _plan(source: Source, format: str, blocks: list[Block], tasks: list[Task]) -> Plan:
    lines, starts = without_progress(source, blocks), [block.line for block in blocks]

    def piece(first: int, last: int) -> _Piece:
        inside = blocks[bisect_left(starts, first) : bisect_left(starts, last + 1)]
        return _Piece(_trimmed([line for line in lines[first - 1 : last] if line is not None]), tuple(inside))

    enclosing = [(*chain, *task.parents) for task, chain in zip(tasks, _enclosing(blocks, tasks), strict=True)]
    # The notes under a heading run to the first task, or heading with tasks, below it.
    over_tasks = {line for chain in enclosing for line in chain}
    stops = sorted({*over_tasks, *(task.line for task in tasks)})
    shared = {line: piece(line, stops[bisect_left(stops, line + 1)] - 1) for line in over_tasks}
    # A parent that is a task too is shown to the workers of its parts, and is ruled on only as that task.
    shared.update((task.line, _Piece(piece(task.line, task.end).text, ())) for task in tasks if task.line in shared)
    preamble, order = piece(1, stops[0] - 1), directly_before(tasks, source.lines)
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


def _trimmed(lines: list[str]) -> str:
    """Without the blank lines and rules around it, which change when a neighbour is added."""
    while lines and lines[-1].strip() in ("", "---", "***", "___"):
        lines.pop()
    return "\n".join(lines).lstrip("\n")


def _sections(blocks: list[Block], tasks: list[Task]) -> list[tuple[int, str]]:
    """Each task's section: the outermost heading that divides the plan, or else the outermost checkbox."""
    titles = {block.line: block.text.partition("\n")[0] for block in blocks}
    pairs = zip(tasks, _enclosing(blocks, tasks), strict=True)
    chains = [(*chain, *task.parents, task.line) for task, chain in pairs]
    depth = next((at for at, lines in enumerate(zip(*chains, strict=False)) if len(set(lines)) > 1), 0)
    if depth and all(len(chain) == depth + 1 for chain in chains):
        depth -= 1  # only the tasks themselves divide it, so it is one section
    return [(chain[depth], titles[chain[depth]]) for chain in chains]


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
