"""Sharing work with forked copies of this process, which start in a millisecond and have all that it has read.

A pool from `multiprocessing` takes longer to import than a plan takes to share out, and leaves this process idle.
"""

import mmap
import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import IO, Any, NoReturn, TypeVar

T = TypeVar("T")

MOST_JOBS = 256  # a job is claimed by reading its number, one byte, from a pipe
# The name of a thread that holds nothing that a worker needs.
HARMLESS_THREAD = "progress"
# What workers add to these is added to them in this process too.
carried_back: list[dict[Any, Any]] = []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def can_share() -> bool:
    """Forking a process that has threads, as a terminal UI or a model's client does, can leave the child stuck."""
    alone = sum(each.name != HARMLESS_THREAD for each in threading.enumerate()) == 1
    return alone and hasattr(os, "fork") and cores() > 1


def shared_flags(count: int) -> mmap.mmap:
    """Bytes, all 0 at first, that this process and its workers see each other set."""
    return mmap.mmap(-1, count or 1)


def share_out(do: Callable[[int], T], jobs: int) -> Iterator[tuple[int, T]]:
    """Each job's number and result, in any order. Those of a worker that fails or is killed are left out."""
    claims, offers = os.pipe()
    os.write(offers, bytes(range(jobs)))
    os.close(offers)

    parent = os.getpid()

    def work() -> Iterator[tuple[int, T]]:
        while parent in (os.getpid(), os.getppid()) and (claimed := os.read(claims, 1)):  # an orphan stops
            yield claimed[0], do(claimed[0])

    with ExitStack() as stack:
        stack.callback(os.close, claims)
        workers: list[IO[bytes]] = []
        with suppress(OSError):  # with no more processes to be had, there are fewer to share
            while len(workers) < min(cores(), jobs) - 1:
                workers.append(_start(work, stack))
        yield from work()
        for worker in workers:
            yield from _results(worker)


def _start(work: Callable[[], Iterator[object]], stack: ExitStack) -> IO[bytes]:
    reading, writing = os.pipe()
    answers = stack.enter_context(open(reading, "rb"))  # noqa: SIM115
    with open(writing, "wb") as out:
        if (worker := os.fork()) == 0:
            answers.close()
            _serve(work, out)
    stack.callback(_end, worker)
    return answers


def _serve(work: Callable[[], Iterator[object]], out: IO[bytes]) -> NoReturn:
    try:
        known = [set(each) for each in carried_back]
        results = list(work())
        added = [{key: each[key] for key in each.keys() - old} for each, old in zip(carried_back, known, strict=True)]
        pickle.dump((results, added), out)
        out.close()
    finally:
        os._exit(0)  # whatever went wrong, the parent meets it too when it does the job itself


def _results(answers: IO[bytes]) -> Sequence[Any]:
    try:
        results, added = pickle.load(answers)
    except (EOFError, pickle.UnpicklingError):
        return ()
    for each, more in zip(carried_back, added, strict=True):
        each.update(more)
    return list(results)


def _end(worker: int) -> None:
    with suppress(ChildProcessError, ProcessLookupError):  # a host program may reap its children itself
        os.kill(worker, signal.SIGKILL)
        os.waitpid(worker, 0)
