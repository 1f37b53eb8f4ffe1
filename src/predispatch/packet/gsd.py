"""GSD's `NN-MM-PLAN.md`. One worker carries out the whole file, and leaves a `SUMMARY.md` beside it."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from predispatch.core.errors import InputError
from predispatch.core.text import clip, decode
from predispatch.packet.block import Block, Shape
from predispatch.packet.body import body_blocks
from predispatch.packet.metadata import Metadata
from predispatch.packet.model import Packet, Plan, Reader, Requirement, Source
from predispatch.packet.series import natural
from predispatch.packet.whole import plan_of_one, whole_packet

FORMAT = "gsd"

_PLAN = "PLAN.md"
_TASK = re.compile(r"^[ \t]*+<task[ >]", re.M)
_NUMBER = re.compile(r"\d++(?:\.\d++)?[a-z]?(?:-\d++[a-z]?)?\b")
_FILE_TAGS = ("files", "read_first", "files_to_read")


def read(source: Source) -> Plan | None:
    meta = Metadata(source)
    placed = source.path.endswith(_PLAN) and ".planning/" in source.path
    if not placed and "files_modified" not in meta and not _TASK.search(source.text):
        return None
    body = body_blocks(source)
    if not placed and "files_modified" not in meta and not any("task" in block.tags for block in body):
        return None
    blocks = [*meta.files("files_modified", "Files:"), *(line for block in body for line in _by_line(block))]
    summary = source.path.removesuffix(_PLAN) + "SUMMARY.md"
    packet = whole_packet(source, FORMAT, blocks, done=source.files.read(summary) is not None)
    goal = next((block.text for block in body if "objective" in block.tags), packet.title)
    packet = replace(packet, id=_id(source.path), title=clip(" ".join(goal.split()), 120))
    return plan_of_one(source, _ordered(packet, source, meta))


def earlier(source: Source) -> list[str]:
    """The plans of earlier phases, then those of its own phase by wave and number."""
    folder = posixpath.dirname(source.path)
    phases = [path for path in _plans(source) if natural(posixpath.dirname(path)) < natural(folder)]
    own = (_wave(source, source.path), natural(source.path))
    ranked = sorted((_wave(source, path), natural(path), path) for path in _phase(source))
    return phases + [path for wave, name, path in ranked if (wave, name) < own]


def _by_line(block: Block) -> Iterator[Block]:
    """In a tag that lists files, each line is an entry, though it has no bullet."""
    if block.shape is Shape.PARAGRAPH and block.tags and block.tags[0] in _FILE_TAGS:
        for line, text in enumerate(block.text.split("\n"), block.line):
            yield replace(block, line=line, end=line, text=text, leads=())
    else:
        yield block


def _ordered(packet: Packet, source: Source, meta: Metadata) -> Packet:
    requires = [
        Requirement(name, key, line) for name, line in meta.entries("depends_on") for key in _meant(source, name)
    ]
    waves = {path: _wave(source, path) for path in _phase(source)}
    own = _wave(source, source.path)
    before = max((wave for wave in waves.values() if wave < own), default=None)
    after = [path for path, wave in waves.items() if wave == before]
    if "wave" not in meta and "depends_on" not in meta:
        after = [path for path in waves if natural(path) < natural(source.path)][-1:]
    return replace(packet, requires=tuple(requires), after=tuple(after))


def _meant(source: Source, name: str) -> list[str]:
    """A dependency is a plan's id, its number in this phase, or a whole phase, which needs no key."""
    number = _NUMBER.match(name.rpartition("/")[2])
    if number is None or not source.path.endswith(_PLAN):
        return []
    phase = _id(source.path).partition("-")[0]
    wanted = number[0] if "-" in number[0] else f"{phase}-{number[0]}"
    found = [path for path in _plans(source) if natural(_id(path)) == natural(wanted)]
    if found or "-" not in number[0] or natural(wanted.partition("-")[0]) != natural(phase):
        # A finished phase is often archived, so only a plan of this phase can be said to be missing.
        return [path for path in found if "-" in number[0] or natural(path) < natural(source.path)][:1]
    return [posixpath.join(posixpath.dirname(source.path), f"{wanted}-{_PLAN}")]


def _id(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0].removesuffix("-PLAN")


def _plans(source: Source) -> list[str]:
    folder = posixpath.dirname(source.path)
    top = posixpath.dirname(folder) if posixpath.basename(folder)[:1].isdigit() else folder
    if not top or not source.path.endswith(_PLAN):
        return []
    paths = source.nearby(top, 1 if top == folder else 2)
    depth = source.path.count("/")
    return sorted((path for path in paths if path.endswith(_PLAN) and path.count("/") == depth), key=natural)


def _phase(source: Source) -> list[str]:
    return [path for path in _plans(source) if posixpath.dirname(path) == posixpath.dirname(source.path)]


def _wave(source: Source, path: str) -> int:
    with suppress(InputError, ValueError):
        other = (
            source if path == source.path else Source(path, decode(source.files.read(path) or b"", path), source.files)
        )
        return int(Metadata(other).value("wave"))
    return 0


READER = Reader(FORMAT, read, earlier)
