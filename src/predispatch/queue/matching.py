"""Finding a plan's tasks among the queue's rows, though they were edited or renumbered since."""

import re
from collections.abc import Sequence

import sqlalchemy as sa

from predispatch.core.text import sha256
from predispatch.packet.model import Packet, Plan
from predispatch.queue.database import Row
from predispatch.queue.records import State
from predispatch.queue.schema import bodies, packets
from predispatch.queue.snapshot import batches

KNOWN = sa.select(
    *packets.c["serial", "id", "source", "title", "sha256", "state", "result"],
    *bodies.c["steps", "admitted", "promises", "human"],
).join(bodies)


def steps_digest(packet: Packet) -> str:
    """What a task says, without the number that it has in its plan."""
    text = "\n".join(block.text for block in packet.blocks)
    return sha256(re.sub(rf"(?<![\w.]){re.escape(packet.id.partition('~')[0])}(?!\w)", "", text, count=1))


def _wording(title: str) -> str:
    return " ".join(title.lower().split())


def match_rows(plan: Plan, rows: Sequence[Row]) -> dict[str, Row]:
    """The row that each of a plan's packets is, by the packet's key. A task keeps its row when it is renumbered."""
    if plan.packets and plan.packets[0].native:
        return {row.id: row for row in rows if row.id == plan.packets[0].key}
    tasks = {each.key: (each.key, _wording(each.title), steps_digest(each)) for each in plan.packets}
    left = {row.serial: (row.id, _wording(row.title), row.steps) for row in rows}
    by_serial, matched = {row.serial: row for row in rows}, {}
    # From the most alike to the least. The id alone does not make a new task the same as a finished one.
    for parts in ((0, 2), (2,), (0, 1), (1,), (0,)):
        waiting: dict[tuple[str, ...], list[int]] = {}
        for serial, marks in left.items():
            if parts != (0,) or by_serial[serial].state != State.DONE:
                waiting.setdefault(tuple(marks[at] for at in parts), []).append(serial)
        for key, marks in tasks.items():
            mark = tuple(marks[at] for at in parts)
            if key not in matched and all(mark) and (alike := waiting.get(mark)):
                matched[key] = by_serial[alike[0]]
                del left[alike.pop(0)]
    return matched


def rows_of(connection: sa.Connection, plans: Sequence[Plan]) -> dict[str, list[Row]]:
    """The rows that each plan may be matched with, by its source."""
    natives = {each.key: plan.source for plan in plans for each in plan.packets if each.native}
    found: dict[str, list[Row]] = {plan.source: [] for plan in plans}
    for batch in batches(natives):
        for row in connection.execute(KNOWN.where(packets.c.id.in_(batch))):
            found[natives[row.id]].append(row)
    for batch in batches(found.keys() - natives.values()):
        for row in connection.execute(KNOWN.where(packets.c.source.in_(batch)).order_by(packets.c.serial)):
            found[row.source].append(row)
    return found
