"""A packet, and the file that it comes from."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from predispatch.core.patterns import lazy
from predispatch.core.records import frozen
from predispatch.core.text import sha256, split_lines
from predispatch.packet.block import Passage

NATIVE = "native"

_OF_PLANS = lazy(r"/\.?(?:plans|planning|specs|changes|stories|backlog|_bmad-output)(?:/|$)")


class Files(Protocol):
    """Where plans are read from: the disk, or one commit."""

    def read(self, path: str) -> bytes | None: ...

    def under(self, folder: str) -> list[str]:
        """Every file below a folder, sorted."""


@frozen(eq=False)
class Source:
    """A file as a reader gets it."""

    path: str
    text: str
    files: Files
    unit: str = "task"  # how much of a plan goes into one packet: task, section or plan

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    def nearby(self, folder: str, depth: int) -> list[str]:
        """The files down to `depth` levels below a folder in which its series may be."""
        # Outside the repository that could be the home folder or all temporary files, which hold no series.
        if not folder or (os.path.isabs(folder) and not _OF_PLANS.search(folder)):
            return []
        return [path for path in self.files.under(folder) if path.count("/", len(folder)) <= depth]


@frozen
class Requirement:
    name: str  # as the packet wrote it
    key: str  # of the packet that it means
    line: int


@frozen
class Invariant:
    id: str
    statement: str
    line: int
    critical: bool = True
    decided_by: tuple[str, ...] = ()


@frozen
class Declared:
    """A `[[claims]]` table, before it is given its type."""

    table: Mapping[str, Any]
    line: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Packet:
    id: str
    key: str  # what it is known by: a native packet's id, `path#id` for a task of a plan, or a whole file's path
    source: str
    format: str
    title: str
    text: str  # exactly what the worker gets
    line: int
    end: int
    blocks: Passage
    # What it shares with other tasks: the plan's preamble, and the notes under each enclosing heading.
    context: tuple[Passage, ...] = ()
    requires: tuple[Requirement, ...] = ()  # stated, so a wrong one is a defect
    after: tuple[str, ...] = ()  # the keys that the plan's order puts directly before it
    done: bool = False

    invariants: tuple[Invariant, ...] = ()
    declared: tuple[Declared, ...] = ()
    forbidden_paths: tuple[str, ...] = ()
    deletable_paths: tuple[str, ...] = ()
    spec_path: str | None = None
    spec_commit: str | None = None
    tier: str = "standard"
    reviewer: str | None = None
    gate: str = "auto"
    max_attempts: int = 3
    supplied: Mapping[str, bytes] = field(default_factory=dict)  # planted files, by where they will land
    extra: Mapping[str, Any] = field(default_factory=dict)  # front matter that we do not use
    # For a JSON tracker, whose blocks are numbered as rendered text: the line of the file that each line is from.
    rendered_from: Mapping[int, int] = field(default_factory=dict, repr=False)

    def real_line(self, line: int) -> int:
        return self.rendered_from.get(line, line)

    @cached_property
    def sha256(self) -> str:
        return sha256(self.text)

    @property
    def native(self) -> bool:
        return self.format == NATIVE

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The keys of the packets that must finish directly before this one."""
        return tuple(dict.fromkeys((*self.after, *(each.key for each in self.requires))))


@frozen(kw_only=True, eq=False)
class Plan:
    """One source file, read."""

    source: str
    format: str
    text: str
    packets: tuple[Packet, ...]
    notes: Passage = ()  # text that belongs to no packet, so no worker gets it
    warnings: tuple[str, ...] = ()


def _none(source: Source) -> list[str]:
    return []


@frozen
class Reader:
    format: str
    # None if the file is not in this format.
    read: Callable[[Source], Plan | None]
    # The paths of the plans that come before this one in its series, oldest first.
    earlier: Callable[[Source], list[str]] = _none
