"""BMAD: a file for each story, which the agent also fills in as it works."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from predispatch.core.patterns import lazy
from predispatch.packet.block import Block, Shape
from predispatch.packet.body import body_blocks
from predispatch.packet.metadata import Metadata
from predispatch.packet.model import Plan, Reader, Source
from predispatch.packet.series import natural
from predispatch.packet.whole import plan_of_one, whole_packet

FORMAT = "bmad"

_FOLDER = lazy(r"(?:[^/]++/){0,3}(?:docs/(?:stories|sprint-artifacts)|_bmad-output)/")
_STORY_FILE = lazy(r"(?:story[-_.]?)?(\d++)[.-](\d++[a-z]?)[.-].*md", re.I)

_TITLE = lazy(r"\W*+story\s++([\w.-]*\d[a-z]?)\b[\s:.—–-]*+(.*)", re.I)
_STATUS = lazy(r"[\W_]*+status[*_]*+(?::[*_]*+|$)\s*+(.*)", re.I | re.S)
# A story in review has been carried out.
_FINISHED = lazy(r"[\W_]*+(?:done|completed?|(?:ready[ -]for[ -]|in[ -]?)?(?:review|done))\b", re.I)
_RECORD = lazy(
    r"\W*+(?:dev agent record|file list|change ?log|qa results|senior developer review|completion notes)\b", re.I
)


def read(source: Source) -> Plan | None:
    blocks = body_blocks(source)
    headings = [block for block in blocks if block.shape is Shape.HEADING]
    title = _TITLE.match(headings[0].text) if headings else None
    laid_out = {"story", "dev notes"} <= {each.text.lower() for each in headings}
    if not title and not laid_out and not (in_stories(source.path) and is_story_name(source.path)):
        return None
    status, lines = _status(blocks)
    done = _FINISHED.match(status or Metadata(source).value("status")) is not None
    packet = whole_packet(source, FORMAT, blocks, done=done, omit=[lines, *_records(headings, len(source.lines))])
    if title:
        packet = replace(packet, id=title[1], title=title[2])
    return plan_of_one(source, replace(packet, after=tuple(earlier(source)[-1:])))


def in_stories(path: str) -> bool:
    return _FOLDER.match(path) is not None


def is_story_name(path: str) -> bool:
    return _STORY_FILE.fullmatch(posixpath.basename(path)) is not None


def earlier(source: Source) -> list[str]:
    folder, name = posixpath.split(source.path)
    own = _place(name)
    places = {path: _place(posixpath.basename(path)) for path in source.nearby(folder, 1)} if own else {}
    return sorted((path for path, place in places.items() if place and place < own), key=lambda path: places[path])


def _place(name: str) -> list[str]:
    story = _STORY_FILE.fullmatch(name)
    return natural(f"{story[1]}.{story[2]}") if story else []


def _status(blocks: list[Block]) -> tuple[str, range]:
    """Either `Status: Draft` on one line, or a `Status` heading with the word under it."""
    for block, below in zip(blocks[:12], [*blocks[1:13], None], strict=False):
        if stated := _STATUS.match(block.text):
            if not stated[1] and below and below.shape is not Shape.HEADING:
                return below.text, range(block.line, below.line + 1)
            return stated[1], range(block.line, block.line + 1)
    return "", range(0)


def _records(headings: list[Block], last: int) -> Iterator[range]:
    opened: Block | None = None
    for heading in headings:
        if opened and heading.level <= opened.level:
            yield range(opened.line, heading.line)
            opened = None
        opened = opened or (heading if _RECORD.match(heading.text) else None)
    if opened:
        yield range(opened.line, last + 1)


READER = Reader(FORMAT, read, earlier)
