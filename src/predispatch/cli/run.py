"""`predispatch run`"""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click

from predispatch.cli.common import print_json, print_text
from predispatch.cli.queue_options import POSITIVE, gate_options, with_queue
from predispatch.queue.api import Queue
from predispatch.queue.records import State
from predispatch.queue.settings import WorkerSettings
from predispatch.queue.worker.drain import drain
from predispatch.queue.worker.job import Summary
from predispatch.report.styled import print_lines
from predispatch.report.worker import showing_progress, summary_json, summary_lines


@click.command("run", context_settings={"allow_interspersed_args": False})
@click.argument("agent", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Attempts at once. Default: 1.")
@click.option("--branch", metavar="NAME", help="Where work lands. Default: predispatch/integration.")
@click.option("--remote", metavar="NAME", help="Share the branch through this git remote.")
@click.option("--review", metavar="COMMAND", help="Gets the task, its invariants and the diff, and can veto.")
@click.option("--timeout", type=POSITIVE, metavar="SECONDS", help="The limit for each command. Default: 3600.")
@click.option("--lease", type=POSITIVE, metavar="SECONDS", help="How long a dead worker holds a packet. Default: 60.")
@click.option("--max-cost", type=POSITIVE, metavar="DOLLARS", help="Start no attempt once this much is spent.")
@gate_options
@with_queue
def command(queue: Queue, agent: tuple[str, ...], jobs: int, output: str, **given: Any) -> None:
    """Drain the queue through an agent's command.

    Each attempt gets its own worktree, and the packet on standard input. Work that passes its checks lands on the
    integration branch, which starts from --at or HEAD.
    """
    settings = queue.settings.table("worker", WorkerSettings)
    settings = replace(settings, **{name: value for name, value in given.items() if value is not None})
    with _ending_cleanly(), showing_progress() as progress:
        summary = drain(queue, agent, settings, jobs, progress)
    if summary.error:
        print_text(f"error: {summary.error}", err=True)
    if output == "json":
        print_json(summary_json(summary))
    else:
        print_lines(summary_lines(summary))
    raise SystemExit(_exit_status(summary))


def _exit_status(summary: Summary) -> int:
    if summary.ended == "interrupted":
        return 130
    paused_here = summary.ended == "paused" and any(each.result == "pause" for each in summary.outcomes)
    if summary.error or paused_here or summary.listing is None:
        return 3
    return 0 if all(each.state is State.DONE for each in summary.listing.packets) else 1


@contextmanager
def _ending_cleanly() -> Iterator[None]:
    """A service manager's SIGTERM and a closed terminal end the run as Ctrl-C does. Under `nohup` it goes on."""
    hangup = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    before = {
        each: signal.signal(each, signal.default_int_handler) for each in (signal.SIGINT, signal.SIGTERM, *hangup)
    }
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
