"""Ruling on many packets with every core."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress

from predispatch.assess.assessor import Assessor
from predispatch.assess.targets import Chosen
from predispatch.core.errors import PredispatchError
from predispatch.core.ruling import Ruling
from predispatch.ground.trail import Trail, leaving_trail, note_trail

_Result = tuple[list[list[Ruling] | None], Trail]

# The name of a thread that holds nothing that a worker needs.
HARMLESS_THREAD = "progress"
# With fewer source files than this, starting the workers costs more than they save.
_WORTH_IT = 24
# Forked workers inherit this. The plans that are already read are not sent to them again.
_work: tuple[Assessor, Sequence[Chosen]] | None = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ruled_ahead(assessor: Assessor, wanted: Sequence[Chosen]) -> Iterator[Chosen]:
    """Each packet in turn, once other processes have left its rulings with the assessor."""
    done = 0
    if len({each.packet.source for each in wanted if each.packet not in assessor.ruled}) >= _WORTH_IT and _may_fork(
        assessor
    ):
        for batch, trail in _in_workers(assessor, wanted, _batches(wanted)):
            note_trail(trail)
            for rulings in batch:
                if rulings is not None:
                    assessor.ruled[wanted[done].packet] = rulings
                yield wanted[done]
                done += 1
    yield from wanted[done:]


def _may_fork(assessor: Assessor) -> bool:
    """Forking a process that has threads, as a terminal UI or a model's client does, can leave the child stuck."""
    alone = sum(each.name != HARMLESS_THREAD for each in threading.enumerate()) == 1
    return alone and cores() > 1 and hasattr(os, "fork") and not assessor.options.wants_model


def _batches(wanted: Sequence[Chosen]) -> list[range]:
    """Runs of neighbours, which share what they read. No plan is split."""
    size, starts = max(1, len(wanted) // (cores() * 8)), [0]
    for at in range(1, len(wanted)):
        if at - starts[-1] >= size and wanted[at].packet.source != wanted[at - 1].packet.source:
            starts.append(at)
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(wanted)], strict=True)]


def _in_workers(assessor: Assessor, wanted: Sequence[Chosen], batches: list[range]) -> Iterator[_Result]:
    import multiprocessing
    import signal
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    global _work
    _work = assessor, wanted
    assessor.repository.close()  # each process starts its own readers
    # If workers cannot be had, or one is killed, this process does the rest itself.
    with suppress(BrokenExecutor, OSError, NotImplementedError):
        pool = ProcessPoolExecutor(
            cores(), multiprocessing.get_context("fork"), signal.signal, (signal.SIGINT, signal.SIG_DFL)
        )
        try:
            yield from pool.map(_rule_on, batches)
        finally:
            _work = None
            pool.shutdown(cancel_futures=True)


def _rule_on(batch: range) -> _Result:
    assert _work is not None
    assessor, wanted = _work
    results: list[list[Ruling] | None] = []
    with leaving_trail() as trail:
        for at in batch:
            try:
                results.append(assessor.rule_on(wanted[at]))
            except PredispatchError:  # the parent meets the same error, and reports it
                results.append(None)
    return results, trail
