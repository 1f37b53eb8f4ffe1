"""One line of progress on a terminal's standard error, which appears only when the work turns out to be long."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from predispatch.core.forks import HARMLESS_THREAD

Advance = Callable[[int, int], None]

_QUIET_SECONDS = 0.7
_REDRAW_SECONDS = 0.2
_BAR = 20


@contextmanager
def progress(label: str, stream: TextIO | None = None, *, quiet: float = _QUIET_SECONDS) -> Iterator[Advance]:
    """Gives a function to call with how much is done, and out of how much. The line is erased at the end."""
    out = stream or sys.stderr
    counts, stopped, start = [0, 0], threading.Event(), time.monotonic()

    def advance(done: int, total: int) -> None:
        counts[:] = done, total

    def draw() -> None:
        widest = 0
        while not stopped.wait(_REDRAW_SECONDS if widest else quiet):
            line = _line(label, *counts, seconds=time.monotonic() - start)
            widest = max(widest, len(line))
            print(f"\r{line:<{widest}}", end="", file=out, flush=True)
        if widest:
            print(f"\r{'':<{widest}}\r", end="", file=out, flush=True)

    if not out.isatty() or os.environ.get("TERM") == "dumb":
        yield advance
        return
    # A thread of its own keeps the clock moving while one packet takes long.
    drawer = threading.Thread(target=draw, name=HARMLESS_THREAD, daemon=True)
    drawer.start()
    try:
        yield advance
    finally:
        stopped.set()
        drawer.join()


def _line(label: str, done: int, total: int, *, seconds: float) -> str:
    bar = f" [{'#' * (_BAR * done // total):.<{_BAR}}] {done:,}/{total:,}" if total else ""
    return f"{label}{bar} {seconds:.0f}s"
