"""Running a command in a process group of its own, so that nothing that it starts outlives it."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from predispatch.core.records import frozen

_GRACE_SECONDS = 3
_READ_BYTES = 16 * 2**20
# It waits on a pipe from us. If we are killed outright the pipe closes, and it ends the group in our place.
_WATCHDOG = 'read -r _ || kill -s KILL -- "-$0"'


class Stopped(Exception):
    """The worker was interrupted, or lost its lease."""


@frozen
class Ended:
    status: int | None  # None if it ran out of time
    output: str
    errors: str


def run_process(
    command: Sequence[str],
    *,
    folder: Path,
    environment: Mapping[str, str],
    stdin: str,
    log: Path,
    seconds: float,
    should_stop: Callable[[], bool],
) -> Ended:
    """Its streams go to `log`.out and `log`.err: a pipe would be held open by any child that it leaves behind."""
    log.parent.mkdir(parents=True, exist_ok=True)
    out, err = log.with_suffix(".out"), log.with_suffix(".err")
    with tempfile.TemporaryFile() as given, out.open("wb") as output, err.open("wb") as errors:
        given.write(stdin.encode(errors="surrogateescape"))
        given.seek(0)
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=given, stdout=output, stderr=errors, start_new_session=True
        )
    watchdog = None
    try:
        watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        status = _wait(process, time.monotonic() + seconds, should_stop)
    finally:
        _end_group(process)
        if watchdog:
            watchdog.communicate(b"\n")
    return Ended(status, _tail(out), _tail(err))


def _wait(process: "subprocess.Popen[bytes]", deadline: float, should_stop: Callable[[], bool]) -> int | None:
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(0.1)
        if should_stop():
            raise Stopped
        if time.monotonic() > deadline:
            return None


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_SECONDS)
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _tail(file: Path) -> str:
    with file.open("rb") as stream:
        stream.seek(max(0, file.stat().st_size - _READ_BYTES))
        return stream.read().decode(errors="replace").replace("\r\n", "\n")
