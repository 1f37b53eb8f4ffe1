"""OpenSpec's `tasks.md`, in which every checkbox is a task."""

import posixpath
from dataclasses import replace

from predispatch.packet import task_headings
from predispatch.packet.body import body_blocks
from predispatch.packet.checkboxes import NUMBER, checkbox_tasks, without_marks
from predispatch.packet.model import Plan, Reader, Source
from predispatch.packet.series import earlier_folders
from predispatch.packet.tasks import plan_of_tasks

FORMAT = "openspec"


def read(source: Source) -> Plan | None:
    """Elsewhere than in `openspec/`, a file is taken for one if all its checkboxes have numbers such as `1.2`."""
    blocks = body_blocks(source)
    boxes = {at: NUMBER.match(block.text) for at, block in enumerate(blocks) if block.box is not None}
    named = posixpath.basename(source.path).lower() == "tasks.md" and "openspec/" in source.path
    if not boxes or not (named or all(match and "." in match[1] for match in boxes.values())):
        return None
    if not named and task_headings.read(source):
        return None
    marks, number, since = {}, "", 0
    for at, match in boxes.items():
        # One with no number is counted from the last that has one, so that edits far above it leave its id alone.
        number, since = (match[1], 0) if match else (number, since + 1)
        marks[at] = (number, match.end()) if match else (f"{number}-{since}".lstrip("-"), 0)
    found = checkbox_tasks(source, blocks, marks)
    tasks = [replace(task, done=blocks[at].box in ("x", "X")) for task, at in zip(found, marks, strict=True)]
    return plan_of_tasks(source, FORMAT, without_marks(blocks, marks), tasks)


READER = Reader(FORMAT, read, earlier_folders)
