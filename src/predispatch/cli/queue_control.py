"""The subcommands of `predispatch queue` with which a person steps in."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

import click

from predispatch.cli.common import print_json, print_text
from predispatch.cli.options import unit_option
from predispatch.cli.queue_options import POSITIVE, reason_option, with_queue
from predispatch.queue.api import Queue
from predispatch.queue.records import Pause
from predispatch.report.queue import pause_json, pause_text

_ids = click.argument("ids", nargs=-1, required=True, metavar="ID...")


def _each(change: Callable[..., None], ids: tuple[str, ...], reason: str, action: str, output: str) -> None:
    for key in ids:
        change(key, reason=reason)
        if output == "text":
            print_text(f"{key} was {action}.")
    if output == "json":
        print_json({"action": action, "ids": ids})


@click.command()
@click.option("--for", "seconds", type=POSITIVE, metavar="SECONDS", help="Resume by itself after this long.")
@reason_option
@with_queue
def pause(queue: Queue, seconds: float | None, reason: str, output: str) -> None:
    """Hand out nothing more. Running attempts go on."""
    paused = Pause(reason or "A person paused it.", datetime.now(UTC) + timedelta(seconds=seconds) if seconds else None)
    queue.pause(paused.reason, paused.until)
    if output == "json":
        print_json({"paused": pause_json(paused)})
    else:
        print_text(pause_text(paused))


@click.command()
@reason_option
@with_queue
def resume(queue: Queue, reason: str, output: str) -> None:
    """End a pause."""
    queue.resume(reason)
    if output == "json":
        print_json({"paused": None})
    else:
        print_text("The queue is running.")


@click.command()
@_ids
@reason_option
@with_queue
def retry(queue: Queue, ids: tuple[str, ...], reason: str, output: str) -> None:
    """Let packets wait again, with a fresh budget of attempts."""
    _each(queue.retry, ids, reason, "retried", output)


@click.command()
@_ids
@reason_option
@with_queue
def cancel(queue: Queue, ids: tuple[str, ...], reason: str, output: str) -> None:
    """Take packets out of the queue. A running one loses its lease."""
    _each(queue.cancel, ids, reason, "cancelled", output)


@click.command()
@_ids
@reason_option
@with_queue
def approve(queue: Queue, ids: tuple[str, ...], reason: str, output: str) -> None:
    """Let packets with `gate = "human"` be handed out."""
    _each(queue.approve, ids, reason, "approved", output)


@click.command("mark-done")
@_ids
@click.option("--commit", default="HEAD", metavar="REV", help="The commit that holds the work. Default: HEAD.")
@unit_option
@reason_option
@with_queue
def mark_done(queue: Queue, ids: tuple[str, ...], commit: str, reason: str, output: str) -> None:
    """Record work that was done elsewhere. An ID may be a target that was never added."""
    _each(partial(queue.mark_done, commit=commit), ids, reason, "marked done", output)


COMMANDS = (pause, resume, retry, cancel, approve, mark_done)
