"""Noting all that a run looks at outside git's objects, so that a later one can tell that none of it has changed.

A footprint is what one ruling rests on, and holds on any copy of the repository. A trail is everything, down to the
plans beside the one in hand, and goes by times and inodes on this disk.
"""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

# A file that was changed this recently can change again and keep its time. Some file systems count whole seconds.
_TICK_NS, _COARSE_TICK_NS = 30 * 10**6, 2 * 10**9


@dataclass
class Trail:
    files: dict[str, int] = field(default_factory=dict)  # each file or folder, there or not, with its signature
    commits: dict[str, str | None] = field(default_factory=dict)  # what each revision meant
    sound: bool = True

    def add(self, other: "Trail") -> None:
        self.sound &= other.sound and all(self.files.setdefault(*each) == each[1] for each in other.files.items())
        self.commits = other.commits | self.commits

    def is_unchanged(self, find_commit: Callable[[str], str | None]) -> bool:
        same_files = all(_signature(_status(file)) == signature for file, signature in self.files.items())
        return same_files and all(find_commit(revision) == commit for revision, commit in self.commits.items())


_trail: ContextVar[Trail | None] = ContextVar("trail", default=None)


@contextmanager
def leaving_trail() -> Iterator[Trail]:
    token = _trail.set(trail := Trail())
    try:
        yield trail
    finally:
        _trail.reset(token)


def note_file(file: str, status: os.stat_result | None = None) -> None:
    """Call it before reading, so that a change made in between shows. `status` saves asking again."""
    trail = _trail.get()
    if trail is not None and file not in trail.files:
        status = status or _status(file)
        trail.files[file] = _signature(status)
        trail.sound &= not status or _is_settled(status)


def stamp_of(file: str) -> int | None:
    """Notes a file, and gives a number that changes with it, unless it is gone or was changed a moment ago."""
    note_file(file, status := _status(file))
    return _signature(status) if status and _is_settled(status) else None


def note_commit(revision: str, commit: str | None) -> None:
    if (trail := _trail.get()) is not None:
        trail.commits.setdefault(revision, commit)


def current_trail() -> Trail | None:
    return _trail.get()


def note_trail(other: Trail | None) -> None:
    """Takes in what a forked process looked at."""
    if (trail := _trail.get()) and other and other is not trail:
        trail.add(other)


def note_gap() -> None:
    """For an answer that may change and leave no sign, as when this copy lacks a blob."""
    if (trail := _trail.get()) is not None:
        trail.sound = False


def _status(file: str) -> os.stat_result | None:
    for ask in (os.stat, os.lstat):  # a link may lead nowhere
        try:
            return ask(file)
        except (OSError, ValueError):
            continue
    return None


def _is_settled(status: os.stat_result) -> bool:
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    return time.time_ns() - changed > (_TICK_NS if changed % 10**9 else _COARSE_TICK_NS)


def _signature(status: os.stat_result | None) -> int:
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)) if status else 0
