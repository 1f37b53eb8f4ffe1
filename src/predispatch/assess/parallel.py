"""Ruling with every core: many files are shared out by packet, and a few by kind of rule.

This only works ahead. What it leaves undone, such as a packet that raises an error, is met again in the usual way.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from predispatch.assess.assessor import Assessor
from predispatch.assess.targets import Chosen
from predispatch.core import forks
from predispatch.core.errors import PredispatchError
from predispatch.core.ruling import Ruling
from predispatch.ground.trail import Trail, current_trail, note_trail

T = TypeVar("T")

# With fewer source files than this, each worker would read the same earlier plans and code.
_MANY_FILES = 24
# With less text than this, a worker costs more than it saves.
_MUCH_TEXT = 3_000
# So many of the first lanes take long enough to be worth joining.
_SLOW_LANES = 2


def rule_on_many(assessor: Assessor, wanted: Sequence[Chosen]) -> None:
    left = _left(assessor, wanted)
    if len({each.packet.source for each in left}) < _MANY_FILES:
        return
    batches, parent = _batches(left), os.getpid()

    def rule_on(job: int) -> list[list[Ruling] | None]:
        if assessor.options.progress and os.getpid() == parent:
            assessor.options.progress(batches[job].start, len(left))
        return [_unless_faulty(assessor, left[at]) for at in batches[job]]

    for job, results in _shared_out(assessor, rule_on, len(batches)):
        for at, rulings in zip(batches[job], results, strict=True):
            if rulings is not None:
                assessor.ruled[left[at].packet] = rulings


def rule_on_few(assessor: Assessor, wanted: Sequence[Chosen]) -> None:
    """A plan's tasks each build on the last, but its names, its code and its commands can be ruled on apart."""
    left = _left(assessor, wanted)
    sources = {each.packet.source: each.shelf for each in left}
    if len(sources) >= _MANY_FILES or len(set(sources.values())) != 1:
        return
    if sum(len(shelf.plan(source).text) for source, shelf in sources.items()) < _MUCH_TEXT:
        return
    from predispatch.rules import LANES

    pipeline, packets = assessor.pipeline(left[0].shelf), [each.packet for each in left]
    with suppress(PredispatchError):
        cases = list(pipeline.cases(packets))
        readings = [make().reading for make in cases]
        # A process with no lane left to start joins one from its far end. Two that meet may do one case twice.
        forward, begun = range(len(cases)), forks.shared_flags(len(LANES) * len(cases))
        jobs = [
            *((lane, forward) for lane in range(len(LANES))),
            *((lane, forward[:0:-1]) for lane in range(_SLOW_LANES)),
        ]

        def rule_on(job: int) -> dict[tuple[int, str], list[Ruling]]:
            lane, order = jobs[job]
            done = {}
            for at in order:
                if begun[lane * len(cases) + at]:
                    break
                begun[lane * len(cases) + at] = True
                case = cases[at]()
                done.update({(at, group): pipeline.by_group(case, group) for group in LANES[lane]})
            return done

        for _, done in _shared_out(assessor, rule_on, len(jobs)):
            pipeline.ahead.update(((readings[at], group), rulings) for (at, group), rulings in done.items())


def _left(assessor: Assessor, wanted: Sequence[Chosen]) -> list[Chosen]:
    # A worker that is killed cannot clear away a sandbox.
    if assessor.options.wants_model or assessor.options.run or not forks.can_share():
        return []
    return [each for each in wanted if each.packet not in assessor.ruled]


def _shared_out(assessor: Assessor, do: Callable[[int], T], jobs: int) -> Iterator[tuple[int, T]]:
    def with_trail(job: int) -> tuple[T, Trail | None]:
        return do(job), current_trail()

    assessor.repository.close()  # each process starts its own readers
    for job, (result, trail) in forks.share_out(with_trail, jobs):
        note_trail(trail)
        yield job, result


def _batches(wanted: Sequence[Chosen]) -> list[range]:
    """Runs of neighbours, which share what they read. No plan is split."""
    size, starts = -(-len(wanted) // min(forks.cores() * 16, forks.MOST_JOBS)), [0]
    for at in range(1, len(wanted)):
        if at - starts[-1] >= size and wanted[at].packet.source != wanted[at - 1].packet.source:
            starts.append(at)
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(wanted)], strict=True)]


def _unless_faulty(assessor: Assessor, chosen: Chosen) -> list[Ruling] | None:
    with suppress(PredispatchError):
        return assessor.rule_on(chosen)
    return None
