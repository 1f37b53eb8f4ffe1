"""Making packets of the entries in a JSON tracker.

A whole description sits on one line of such a file, and rules need to know what comes before what. So each entry is
rendered to markdown on lines numbered past the file's end, which `Packet.real_line` maps back.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from predispatch.core.errors import InputError
from predispatch.core.limits import PLAN_TASKS
from predispatch.core.records import frozen
from predispatch.packet.block import Block, Passage
from predispatch.packet.markdown import scan
from predispatch.packet.model import Packet, Plan, Requirement, Source
from predispatch.packet.progress import unticked
from predispatch.packet.units import PLAN

Part = tuple[str, int]  # some markdown, and the line of the file that it is from


@frozen
class Entry:
    id: str
    title: str
    line: int
    end: int
    parts: tuple[Part, ...]
    done: bool = False
    requires: tuple[tuple[str, int], ...] = ()
    after: tuple[str, ...] = ()
    shared: tuple[Part, ...] = ()  # the text of the entry that it is a part of


@dataclass
class _Rendering:
    lines: list[str]
    real: dict[int, int] = field(default_factory=dict)
    seen: dict[tuple[Part, ...], tuple[str, Passage]] = field(default_factory=dict)

    def add(self, parts: tuple[Part, ...]) -> tuple[str, Passage]:
        if parts not in self.seen:
            start = len(self.lines)
            blocks = tuple(block for text, line in parts for block in self._add_part(text, line))
            self.seen[parts] = "\n".join(self.lines[start:]), blocks
        return self.seen[parts]

    def _add_part(self, text: str, line: int) -> list[Block]:
        """Each is scanned alone, so that a fence left open in one does not swallow the next."""
        lines, start = [*text.split("\n"), ""], len(self.lines)
        blocks = scan(lines)
        self.lines += unticked(lines, blocks)
        self.real.update(dict.fromkeys(range(start + 1, len(self.lines) + 1), line))
        return [replace(block, line=block.line + start, end=block.end + start) for block in blocks]


def plan_of_entries(source: Source, format: str, entries: Sequence[Entry]) -> Plan:
    if not entries:
        # Each tool starts its file this way, and committing that must not fail.
        warning = f"{source.path}: there are no tasks in this file yet"
        return Plan(source=source.path, format=format, text="", packets=(), warnings=(warning,))
    if len(entries) > PLAN_TASKS:
        raise InputError(f"the plan has more than {PLAN_TASKS:,} tasks", source.path, entries[PLAN_TASKS].line)
    if source.unit == PLAN:
        entries = [joined("all", source.path, entries)]
    rendering = _Rendering([""] * len(source.lines))
    packets = []
    for entry in entries:
        (above, context), (text, blocks) = rendering.add(entry.shared), rendering.add(entry.parts)
        packets.append(
            Packet(
                id=entry.id,
                key=f"{source.path}#{entry.id}",
                source=source.path,
                format=format,
                title=entry.title,
                text="\n".join(filter(None, (f"Plan: {source.path}\n", above, text))),
                line=entry.line,
                end=entry.end,
                blocks=blocks,
                context=(context,) if context else (),
                requires=tuple(Requirement(name, f"{source.path}#{name}", line) for name, line in entry.requires),
                after=tuple(f"{source.path}#{name}" for name in entry.after),
                done=entry.done,
                rendered_from=rendering.real,
            )
        )
    return Plan(source=source.path, format=format, text="\n".join(rendering.lines), packets=tuple(packets))


def joined(name: str, title: str, entries: Sequence[Entry]) -> Entry:
    parts = dict.fromkeys(part for entry in entries for part in (*entry.shared, *entry.parts))
    first, last = min(entry.line for entry in entries), max(entry.end for entry in entries)
    return Entry(name, title, first, last, tuple(parts), all(entry.done for entry in entries))
