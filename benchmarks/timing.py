"""The cost of one whole command."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ASSESS = (sys.executable, "-m", "predispatch", "assess", "--format", "json")
# The least that any checker in Python pays: starting, and listing the tree.
FLOOR = (sys.executable, "-c", "import os; os.system('git ls-files -sz')")


class Cost(NamedTuple):
    seconds: float
    cpu: float  # with its children's
    megabytes: float  # the peak of its largest process


def compile_as_an_install_does() -> None:
    root = Path(__file__).resolve().parents[1]
    compileall.compile_dir(root / "src", quiet=1)
    subprocess.run([sys.executable, root / "scripts/precompile"], check=True)


def measure(command: tuple, folder: Path, variables: dict[str, str] | None = None) -> Cost:
    """Exit status 1 is an answer. Anything above it, or a crash, means that there is no result to time."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **(variables or {})}
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        errors.seek(0)
        complaint = errors.read()
    if process.returncode not in (0, 1) or "Traceback" in complaint:
        raise SystemExit(f"{command} ended with status {process.returncode}\n{complaint}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
