"""Draining the queue: one thread hands out packets, and one for each job sees an attempt through."""

import os
import shutil
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

import sqlalchemy as sa

from predispatch.claims.commands.verify import verify_commands
from predispatch.core.errors import ServiceError
from predispatch.queue.api import Queue
from predispatch.queue.dispatch import dispatch, set_aside
from predispatch.queue.listing import read_pause
from predispatch.queue.records import Pause, clock_text
from predispatch.queue.schema import CLAIMABLE, packets
from predispatch.queue.settings import WorkerSettings
from predispatch.queue.worker.attempt import Attempt
from predispatch.queue.worker.branch import Integration
from predispatch.queue.worker.git import REDIRECTING, with_identity
from predispatch.queue.worker.job import Job, Outcome, Shift, Summary, Watcher
from predispatch.queue.worker.worktree import sweep, worktrees_home

_POLL_SECONDS = 0.5


def drain(
    queue: Queue, command: Sequence[str], settings: WorkerSettings, jobs: int = 1, watcher: Watcher | None = None
) -> Summary:
    """Run `command` on packets until none can go out without a person. KeyboardInterrupt ends it cleanly."""
    for name in REDIRECTING:
        os.environ.pop(name, None)
    repository, program = queue.repository, _program(command[0], settings)
    integration = Integration(repository, with_identity(repository.folder), settings.branch, settings.remote)
    start = repository.commit(queue.options.at or "HEAD")
    summary = Summary(settings.branch, behind=integration.lacks(start, other=integration.prepare(start)))
    home = worktrees_home(repository, queue.database)
    shift = Shift(queue, (program, *command[1:]), settings, integration, home, watcher or Watcher())
    running: set[Future[Outcome]] = set()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            shift.patiently(lambda: sweep(repository, queue.database))
            summary.ended = _loop(shift, pool, running, jobs, summary)
        except KeyboardInterrupt:
            summary.ended = "interrupted"
        except ServiceError as error:
            summary.ended, summary.error = "failed", str(error)
        finally:
            shift.stop.set()
    try:
        _gather(shift, running, summary)
        sweep(repository, queue.database)
        summary.listing = queue.list()
    except ServiceError as error:
        summary.error = summary.error or str(error)
    return summary


def _program(name: str, settings: WorkerSettings) -> str:
    """A script of the user's need not be committed. One that the set-up makes is looked for in the worktree."""
    if found := shutil.which(name):
        return os.path.abspath(found)
    if not settings.setup:
        raise ServiceError(f"cannot run `{name}`: there is no such program, or it is not executable")
    return name


def _loop(shift: Shift, pool: ThreadPoolExecutor, running: set[Future[Outcome]], jobs: int, summary: Summary) -> str:
    cap = shift.settings.max_cost
    while True:
        _gather(shift, running, summary)
        capped = cap is not None and summary.cost_usd >= cap
        if len(running) < jobs and not capped and (job := shift.patiently(lambda: _next_job(shift))):
            running.add(pool.submit(Attempt(shift, job).run))
        elif running:
            wait(running, _POLL_SECONDS, FIRST_COMPLETED)
        elif ending := shift.patiently(lambda: _ending(shift, summary)):
            return ending
        else:
            time.sleep(_POLL_SECONDS)


def _gather(shift: Shift, running: set[Future[Outcome]], summary: Summary) -> None:
    summary.gate_usd = shift.queue.rechecker.cost_usd
    for future in [each for each in running if each.done()]:
        running.remove(future)
        summary.outcomes.append(future.result())
        shift.watcher.ended(future.result())


def _next_job(shift: Shift) -> Job | None:
    queue, settings = shift.queue, shift.settings
    found = dispatch(queue.rechecker, shift.integration.tip, settings.lease, queue.limits.max_lapses)
    if found is None:
        return None
    lease, reading = found
    fallback = [settings.verify] if isinstance(settings.verify, str) else settings.verify
    verify = tuple(filter(None, verify_commands(reading) or fallback))
    promised = any(
        each.certain and not each.folder and each.path not in lease.packet.supplied for each in reading.changes
    )
    return Job(lease, reading.boundary, verify, promised)


def _ending(shift: Shift, summary: Summary) -> str | None:
    """Why the run is over, or None if something may yet come: another worker's lease can lapse, or a wait end."""
    database, cap = shift.queue.database, shift.settings.max_cost
    pending = database.row(sa.select(packets.c.serial).where(CLAIMABLE).limit(1))
    if not pending and not set_aside(shift.queue.rechecker, shift.integration.tip):
        return "drained"
    if cap is not None and summary.cost_usd >= cap:
        return "cost-cap"
    pause = database.read(read_pause)
    if pause and pause.until is None:
        return "paused"
    shift.watcher.waiting(_waiting_text(pause))
    return None


def _waiting_text(pause: Pause | None) -> str:
    if pause and pause.until:
        return f"Paused until {clock_text(pause.until.timestamp())}: {pause.reason}"
    return "Waiting for another worker, or for a back-off to end."
