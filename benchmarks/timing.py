"""The cost of one whole command."""

import os
import subprocess
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu: float  # with its children's
    megabytes: float  # the peak of its largest process


def measure(command: tuple, folder: Path, variables: dict[str, str] | None = None) -> Cost:
    """Exit status 1 is an answer. Anything above it means that there is no result to time."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(variables or {})}
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{command} ended with status {process.returncode}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
