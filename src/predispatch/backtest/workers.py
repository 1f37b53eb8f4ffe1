"""Running a backtest's jobs on every core."""

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import TypeVar

from predispatch.core.errors import ServiceError
from predispatch.core.forks import cores

Job = TypeVar("Job")
Result = TypeVar("Result")
# Told how many jobs are done, and of how many.
Progress = Callable[[int, int], None]


def run_jobs(
    work: Callable[[Job], Result], jobs: Sequence[Job], processes: int | None = None, progress: Progress | None = None
) -> list[Result]:
    """The results, in the order of the jobs."""
    results = []
    for result in _results(work, jobs, min(processes or cores(), len(jobs))):
        results.append(result)
        if progress:
            progress(len(results), len(jobs))
    return results


def _results(work: Callable[[Job], Result], jobs: Sequence[Job], processes: int) -> Iterator[Result]:
    work = partial(_then_collect, work)
    if processes < 2:
        yield from map(work, jobs)
        return
    pool = ProcessPoolExecutor(processes)
    try:
        yield from pool.map(work, jobs)
    except BrokenProcessPool:
        raise ServiceError("a worker process was killed, perhaps for lack of memory. Try a lower --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _then_collect(work: Callable[[Job], Result], job: Job) -> Result:
    """A job leaves a whole tree's text in reference cycles, and the command seldom collects them by itself."""
    try:
        return work(job)
    finally:
        gc.collect()
