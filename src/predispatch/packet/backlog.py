"""Backlog.md: a file for each task, with YAML front matter."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from predispatch.core.patterns import lazy
from predispatch.packet.block import Block, Shape
from predispatch.packet.body import body_blocks
from predispatch.packet.metadata import Metadata
from predispatch.packet.model import Plan, Reader, Requirement, Source
from predispatch.packet.whole import plan_of_one, whole_packet

FORMAT = "backlog"

_FINISHED = ("done", "complete", "completed", "closed", "won't do", "cancelled")
_WORK = ("description", "acceptance criteria", "definition of done", "implementation plan")
_RECORD = ("implementation notes", "final summary", "comments")
_NUMBER = lazy(r"(?:[A-Za-z]++-)?(\d++(?:\.\d++)*+)")


def read(source: Source) -> Plan | None:
    meta = Metadata(source)
    if not all(key in meta for key in ("id", "title", "status")):
        return None
    if "backlog/" not in source.path and "created_date" not in meta and "dependencies" not in meta:
        return None
    body = body_blocks(source)
    files = [*meta.files("modified_files", "Files:"), *meta.files("references", "Read:")]
    blocks = sorted([*files, *meta.files("documentation", "Read:"), *body], key=lambda block: block.line)
    done = meta.value("status").lower() in _FINISHED or "backlog/completed/" in source.path
    packet = whole_packet(source, FORMAT, blocks, done=done, omit=list(_records(body, len(source.lines))))
    requires = tuple(_requirements(source, meta))
    return plan_of_one(source, replace(packet, id=meta.value("id"), title=meta.value("title"), requires=requires))


def _records(blocks: list[Block], last: int) -> Iterator[range]:
    """The sections that are written as the work goes. They may hold headings of their own, of any level."""
    known = [each for each in blocks if each.shape is Shape.HEADING and each.text.lower() in (*_WORK, *_RECORD)]
    starts = [each for each in known if each.level == 2]
    for heading, stop in zip(starts, [*(each.line for each in starts[1:]), last + 1], strict=False):
        if heading.text.lower() in _RECORD:
            yield range(heading.line, stop)


def _requirements(source: Source, meta: Metadata) -> Iterator[Requirement]:
    """A file's name starts with its id. Projects change the prefix, so only the number is compared."""
    names, folder = meta.entries("dependencies"), posixpath.dirname(source.path)
    if not names or not folder:
        return
    places = (posixpath.join(posixpath.dirname(folder), each) for each in ("archive/tasks", "completed", "tasks"))
    paths = {_number(posixpath.basename(path)): path for each in (*places, folder) for path in source.nearby(each, 1)}
    for name, line in names:
        path = paths.get(_number(name), f"{folder}/{name}.md")
        if "/archive/" not in path:
            yield Requirement(name, path, line)


def _number(name: str) -> str:
    found = _NUMBER.match(name)
    return ".".join(part.lstrip("0") for part in found[1].split(".")) if found else name


READER = Reader(FORMAT, read)
