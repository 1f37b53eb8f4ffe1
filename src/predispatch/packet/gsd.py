"""GSD's `NN-MM-PLAN.md`. One worker carries out the whole file, and leaves a `SUMMARY.md` beside it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.core.patterns import lazy
from predispatch.core.text import clip
from predispatch.packet.block import Block, Shape
from predispatch.packet.body import body_blocks
from predispatch.packet.gsd_phases import SUFFIX, Phase, plan_id
from predispatch.packet.markdown import scan
from predispatch.packet.metadata import Metadata
from predispatch.packet.model import Plan, Reader, Source
from predispatch.packet.whole import plan_of_one, whole_packet

FORMAT = "gsd"

_TASK = lazy(r"^[ \t]*+<task[ >]", re.M)
_FILE_TAGS = ("files", "read_first", "files_to_read")


def read(source: Source) -> Plan | None:
    meta = Metadata(source)
    placed = source.path.endswith(SUFFIX) and ".planning/" in source.path
    if not placed and "files_modified" not in meta and not _TASK.search(source.text):
        return None
    body = body_blocks(source)
    if not placed and "files_modified" not in meta and not any("task" in block.tags for block in body):
        return None
    body = [each for block in body for each in _unfenced(source, block)]
    blocks = [*meta.files("files_modified", "Files:"), *(line for block in body for line in _by_line(block))]
    summary = source.path.removesuffix(SUFFIX) + "SUMMARY.md"
    packet = whole_packet(source, FORMAT, blocks, done=source.files.read(summary) is not None)
    goal = next((block.text for block in body if "objective" in block.tags), packet.title)
    title, phase = clip(" ".join(goal.split()), 120), Phase(source)
    packet = replace(packet, id=plan_id(source.path), title=title, requires=phase.requires(), after=phase.after())
    return plan_of_one(source, packet)


def _unfenced(source: Source, block: Block) -> list[Block]:
    """Some planners put each task in a code block, to have it shown with its tags."""
    if block.shape is not Shape.FENCE or block.info.lower() != "xml" or not _TASK.match(block.text):
        return [block]
    inside = scan(block.text.split("\n"))
    return [replace(each, line=each.line + block.line, end=each.end + block.line) for each in inside]


def _by_line(block: Block) -> Iterator[Block]:
    """In a tag that lists files, each line is an entry, though it has no bullet."""
    if block.shape is Shape.PARAGRAPH and block.tags and block.tags[0] in _FILE_TAGS:
        for line, text in enumerate(block.text.split("\n"), block.line):
            yield replace(block, line=line, end=line, text=text, leads=())
    else:
        yield block


READER = Reader(FORMAT, read, lambda source: Phase(source).earlier())
