"""The one module that reads from git.

It starts git itself: importing GitPython takes longer than assessing a short plan does.
"""

import os
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Self

from predispatch.core.errors import InputError, ServiceError
from predispatch.ground.trail import note_commit, note_file, note_gap

# A repository's own config can name programs to run. None of them may run on our account.
_INERT = ("core.fsmonitor=false", f"core.hooksPath={os.devnull}", "log.showSignature=false", "protocol.allow=never")
# Hooks export variables such as GIT_DIR that would point us at another repository.
_KEPT = ("GIT_CONFIG_", "GIT_EXEC_PATH", "GIT_CEILING_DIRECTORIES")
# So many ids fit in the smallest pipe, so asking never waits for git while git waits for us.
_AT_ONCE = 60

_Answer = tuple[int | None, bytes | None]  # a blob's size and content


def _start(folder: Path, *arguments: str, stderr: int = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
    environment = {key: value for key, value in os.environ.items() if key[:4] != "GIT_" or key.startswith(_KEPT)}
    environment.update(GIT_OPTIONAL_LOCKS="0", GIT_NO_LAZY_FETCH="1", GIT_TERMINAL_PROMPT="0", LC_ALL="C")
    command = ["git", "-C", str(folder), *(word for setting in _INERT for word in ("-c", setting)), *arguments]
    try:
        return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr)
    except OSError as error:
        raise ServiceError(f"cannot run git: {error.strerror}. Install git and put it on PATH.") from None


def _finish(process: "subprocess.Popen[bytes]") -> tuple[int, bytes, str]:
    output, complaint = process.communicate()
    return process.returncode, output, complaint.decode(errors="replace").strip().removeprefix("fatal: ")


class Repository:
    """A normal or bare repository. Safe to share between threads, but not across a fork."""

    def __init__(self, root: Path | None, git_dir: Path) -> None:
        self.root = root  # the work tree, unless the repository is bare
        self.git_dir = git_dir  # shared by all its linked worktrees
        self.folder = root or git_dir
        self.lacked = 0  # how many objects were asked for and not found
        self._readers: dict[str, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            while self._readers:
                _stop(self._readers.popitem()[1])

    def git(self, *arguments: str, check: bool = True) -> bytes:
        with self.running(*arguments, check=check) as output:
            return output()

    @contextmanager
    def running(self, *arguments: str, check: bool = True) -> Iterator[Callable[[], bytes]]:
        """Git works while the block does. Gives a function that waits for its output."""
        process = _start(self.folder, *arguments, stderr=subprocess.PIPE)

        def wait() -> bytes:
            status, output, complaint = _finish(process)
            if status and check:
                raise ServiceError(f"git {arguments[0]} failed in {self.folder}: {complaint}")
            return output

        try:
            yield wait
        finally:
            _stop(process)

    def find_commit(self, revision: str) -> str | None:
        arguments = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        commit = None if "\0" in revision else self.git(*arguments, check=False).decode().strip() or None
        note_commit(revision, commit)
        return commit

    def commit(self, revision: str) -> str:
        found = self.find_commit(revision)
        if found is None and revision == "HEAD":
            raise InputError(f"{self.folder} has no commit yet. Commit the files that workers will start from.")
        if found is None:
            hint = " The clone is shallow, so it may need `git fetch --unshallow`." if self.shallow else ""
            raise InputError(f"unknown revision `{revision}` in {self.folder}.{hint}")
        return found

    @property
    def shallow(self) -> bool:
        note_file(file := os.path.join(self.git_dir, "shallow"))
        return os.path.exists(file)

    @property
    def may_be_sparse(self) -> bool:
        """Told without starting git. Each linked worktree has patterns of its own."""
        linked = self.git_dir / "worktrees"
        homes = (self.git_dir, *(linked.iterdir() if os.path.isdir(linked) else ()))
        return any(os.path.exists(home / "info/sparse-checkout") for home in homes)

    def size(self, name: str) -> int | None:
        """The size of a blob, named by id or as `REV:path`. None if this copy lacks it."""
        return self._ask("--batch-check", [name])[0][0]

    def blob(self, name: str) -> bytes | None:
        return self._ask("--batch", [name])[0][1]

    def small_blobs(self, ids: Sequence[str], most: int) -> list[bytes | None]:
        """A blob of more than `most` bytes gives None, and one that this copy lacks is empty."""
        sizes = [size for size, _ in self._ask("--batch-check", ids)]
        small = [each for each, size in zip(ids, sizes, strict=True) if size and size <= most]
        read = dict(zip(small, self._ask("--batch", small), strict=True))
        return [
            (read[each][1] or b"") if each in read else None if size else b""
            for each, size in zip(ids, sizes, strict=True)
        ]

    @contextmanager
    def stream(self, name: str) -> Iterator[IO[bytes]]:
        process = _start(self.folder, "cat-file", "blob", name)
        assert process.stdout is not None
        try:
            yield process.stdout
        finally:
            _stop(process)

    def _ask(self, mode: str, names: Sequence[str]) -> list[_Answer]:
        answers: list[_Answer] = []
        with self._lock:
            while len(answers) < len(names):
                if mode not in self._readers:
                    self._readers[mode] = _start(self.folder, "cat-file", mode)
                asked = names[len(answers) : len(answers) + _AT_ONCE]
                heard = _exchange(self._readers[mode], asked, with_data=mode == "--batch")
                answers += heard
                if len(heard) < len(asked):  # git gives up on a damaged object, and on one that was never fetched
                    _stop(self._readers.pop(mode))
                    answers.append((None, None))
        if lacked := sum(size is None for size, _ in answers):
            self.lacked += lacked
            note_gap()
        return answers


def _exchange(reader: "subprocess.Popen[bytes]", names: Sequence[str], *, with_data: bool) -> list[_Answer]:
    assert reader.stdin is not None and reader.stdout is not None
    # An empty line is answered as missing.
    reader.stdin.write(b"".join(os.fsencode("" if "\n" in name else name) + b"\n" for name in names))
    reader.stdin.flush()
    answers: list[_Answer] = []
    while len(answers) < len(names) and (header := reader.stdout.readline().split()):
        size = int(header[2]) if len(header) == 3 and header[2].isdigit() else None
        data = reader.stdout.read(size + 1)[:-1] if with_data and size is not None else None
        if data is not None and len(data) != size:  # git stopped part of the way through a damaged object
            break
        answers.append((size, data) if header[1:2] == [b"blob"] else (None, None))
    return answers


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with process:
        process.kill()


def open_repository(folder: str | os.PathLike[str] = ".") -> Repository:
    """The repository around `folder`."""
    start = Path(folder).resolve()
    if not start.is_dir():
        raise InputError("no such folder", os.fspath(folder))
    # In a bare repository the last option fails, after the first has been answered.
    _, output, complaint = _finish(
        _start(start, "rev-parse", "--git-common-dir", "--show-toplevel", stderr=subprocess.PIPE)
    )
    lines = os.fsdecode(output).splitlines()
    if not lines and "not a git repository" in complaint:
        raise InputError("not a git repository. Run inside one, or name one with --repo.", str(start))
    if not lines:
        raise InputError(complaint, str(start))
    return Repository(Path(lines[1]).resolve() if lines[1:] else None, (start / lines[0]).resolve())
