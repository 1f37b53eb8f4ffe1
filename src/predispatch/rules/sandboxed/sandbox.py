"""Running a command under bubblewrap: read-only, with no network, and with limits on time, memory and output."""

import os
import re
import selectors
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from predispatch.core.errors import OutOfReach
from predispatch.core.patterns import lazy
from predispatch.core.records import frozen

SECONDS = 60.0
OUTPUT_BYTES = 64 * 2**10
SCRATCH_BYTES = 256 * 2**20
MEMORY_BYTES = 4 * 2**30

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_ETC = ("alternatives", "ld.so.cache", "ld.so.conf", "ld.so.conf.d", "localtime", "passwd", "group")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
# Says that the sandbox was set up, so that bubblewrap's own failure is never taken for the command's.
_STARTED = b"started\n"
_NO_MEMORY = lazy(
    r"MemoryError|out of memory|cannot allocate|memory exhausted|allocation (?:of \d++ bytes )?failed", re.I
)


@frozen
class Outcome:
    status: int
    output: str  # standard output and error, as they came


@frozen
class Sandbox:
    files: Path  # a copy of the tree
    root: Path  # where the command sees it: the checkout's own path, which its virtual environment refers to
    installed: tuple[str, ...] = ()  # folders of the checkout, such as `.venv`, that are shown as they are

    def run(self, command: Sequence[str], folder: str = "") -> Outcome:
        """Raises OutOfReach where there is no sandbox, or the command goes over a limit."""
        program = shutil.which("bwrap")
        if program is None:
            raise OutOfReach("there is no sandbox here: install bubblewrap")
        # The nearest of the checkout's own programs come first.
        own = sorted(self.installed, key=lambda each: (not folder.startswith(os.path.dirname(each)), -len(each)))
        path = [str(self.root / each / (".bin" if each.endswith("node_modules") else "bin")) for each in own]
        path += _program_folders()
        environment = {"PATH": os.pathsep.join(path), "HOME": "/tmp", "LANG": "C.UTF-8", "NO_COLOR": "1", "CI": "1"}
        # A limit on address space would stop Node and Go, which reserve far more than they use. This one is on data.
        limit = f"ulimit -d {MEMORY_BYTES // 2**10} 2>/dev/null"
        start = ("/bin/sh", "-c", f'{limit}; echo {_STARTED.decode().strip()}; exec "$@"', "sh")
        arguments = [*_ISOLATION, *self._mounts(program), "--chdir", str(self.root / folder), "--", *start, *command]
        status, output = _capture([program, *arguments], environment)
        if not output.startswith(_STARTED):
            raise OutOfReach(f"the sandbox cannot start here: {output.decode(errors='replace').strip()[:200]}")
        text = output.removeprefix(_STARTED).decode(errors="replace")
        if status != 0 and _NO_MEMORY.search(text):
            raise OutOfReach(f"it ran out of memory, of which a process may have {MEMORY_BYTES / 2**30:g} GiB")
        return Outcome(status, text)

    def _mounts(self, program: str) -> Iterator[str]:
        yield from ("--proc", "/proc", "--dev", "/dev")
        sized = b"--size" in subprocess.run([program, "--help"], capture_output=True, check=False).stdout
        for scratch in ("/tmp", "/dev/shm"):
            yield from (*(("--size", str(SCRATCH_BYTES)) if sized else ()), "--tmpfs", scratch)
        yield from ("--remount-ro", "/dev")  # it is in memory too, and takes no size
        installed = [self.root / each for each in self.installed]
        tools = [*map(Path, _program_folders()), *(each / "bin" for each in installed)]
        shown = [
            *map(Path, _SYSTEM),
            *(Path("/etc", name) for name in _ETC),
            *(each for tool in tools for each in _with_runtime(tool)),
        ]
        for folder in dict.fromkeys(shown):
            if not folder.is_relative_to(self.root) and not Path.home().is_relative_to(folder):
                yield from ("--ro-bind-try", str(folder), str(folder))
        yield from ("--ro-bind", str(self.files), str(self.root))
        for folder in installed:
            yield from ("--ro-bind", str(folder), str(folder))
        yield from ("--remount-ro", "/")


def _program_folders() -> list[str]:
    folders = (*os.environ.get("PATH", os.defpath).split(os.pathsep), os.path.dirname(sys.executable))
    return [each for each in dict.fromkeys(folders) if os.path.isabs(each) and os.path.isdir(each)]


def _with_runtime(programs: Path) -> Iterator[Path]:
    """A folder of programs, the libraries beside it, and the same for the Python that it links to."""
    for folder in dict.fromkeys((programs, Path(os.path.realpath(programs / "python")).parent)):
        yield folder
        if folder.name == "bin":
            yield from (folder.parent / name for name in ("lib", "lib64", "pyvenv.cfg"))


def _capture(command: list[str], environment: dict[str, str]) -> tuple[int, bytes]:
    """Killing bubblewrap ends all that runs inside it."""
    output, deadline = b"", time.monotonic() + SECONDS
    with (
        subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process,
        selectors.DefaultSelector() as selector,
    ):
        assert process.stdout is not None
        selector.register(process.stdout, selectors.EVENT_READ)
        try:
            while selector.select(deadline - time.monotonic()) and time.monotonic() < deadline:
                if not (chunk := os.read(process.stdout.fileno(), OUTPUT_BYTES)):
                    return process.wait(max(deadline - time.monotonic(), 0.1)), output
                if len(output := output + chunk) > OUTPUT_BYTES:
                    raise OutOfReach(f"it printed more than {OUTPUT_BYTES // 2**10} KiB, and was stopped")
        except subprocess.TimeoutExpired:
            pass
        finally:
            process.kill()
    raise OutOfReach(f"it ran for more than {SECONDS:g} seconds, and was stopped")
