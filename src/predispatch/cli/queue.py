"""`predispatch queue`"""

import click

from predispatch.cli.common import print_hashed, print_json, print_text
from predispatch.cli.options import db_option, unit_option
from predispatch.cli.queue_control import COMMANDS
from predispatch.cli.queue_options import POSITIVE, gate_options, with_queue
from predispatch.queue.api import Queue
from predispatch.report import queue as report
from predispatch.report.styled import print_lines
from predispatch.triage.files import read_text, written_at


@click.group("queue", commands=COMMANDS)
@db_option
@click.pass_context
def command(ctx: click.Context, db: str | None) -> None:
    """The queue behind the gate."""
    ctx.meta["db"] = db


@command.command()
@click.argument("targets", nargs=-1, required=True, metavar="TARGET...")
@unit_option
@gate_options
@with_queue
def add(queue: Queue, targets: tuple[str, ...], output: str) -> None:
    """Add the packets that pass the gate, or reconcile a plan that was added before."""
    added = queue.add(*targets)
    for error in added.errors:
        print_text(f"error: {error}", err=True)
    if output == "json":
        print_json(report.added_json(added))
    elif added.packets:
        print_lines(report.added_lines(added))
    raise SystemExit(2 if added.errors else 0 if added.passed else 1)


@command.command("next")
@click.option("--lease", type=POSITIVE, metavar="SECONDS", help="How long until it lapses. Default: 1800.")
@gate_options
@with_queue
def next_packet(queue: Queue, lease: float | None, output: str) -> None:
    """Lease the next packet that passes the gate again.

    Its hashed text goes to standard output, and the lease to standard error.
    """
    leased = queue.next(lease)
    if leased is None:
        print_text("Nothing can be handed out. `predispatch queue list` says why.", err=True)
        if output == "json":
            print_json(dict.fromkeys(("id", "lease", "sha256", "text", "commit")))
        raise SystemExit(1)
    if output == "json":
        print_json(report.lease_json(leased))
        return
    print_text(f"{leased.packet.key} at {leased.commit[:10]}, lease {leased.token}", err=True)
    print_hashed(leased.packet.text)


@command.command()
@click.argument("token", metavar="LEASE")
@click.option("--lease", type=POSITIVE, metavar="SECONDS", help="A new length for it.")
@with_queue
def beat(queue: Queue, token: str, lease: float | None, output: str) -> None:
    """Renew a lease."""
    until = queue.beat(token, lease)
    if output == "json":
        print_json({"lease": token, "until": report.time_json(until)})
    else:
        print_text(f"The lease runs until {report.local_time(until)}.")


@command.command()
@click.argument("lease")
@click.option("--commit", default="HEAD", metavar="REV", help="The commit that holds the work. Default: HEAD.")
@with_queue
def done(queue: Queue, lease: str, commit: str, output: str) -> None:
    """Record a leased packet as done."""
    key = queue.done(lease, commit)
    if output == "json":
        print_json({"id": key, "state": "done"})
    else:
        print_text(f"{key} is done.")


@command.command()
@click.argument("lease")
@click.option("--output", "file", required=True, metavar="FILE", help="What the attempt printed, or -.")
@with_queue
def fail(queue: Queue, lease: str, file: str, output: str) -> None:
    """Record a failed attempt, and let triage decide what follows."""
    decision = queue.fail(lease, read_text(file), ended=written_at(file))
    if output == "json":
        until = report.time_json(decision.until)
        print_json({"decision": decision.action, "reason": decision.reason, "until": until, "attempts": decision.spent})
    else:
        until = f" until {report.local_time(decision.until)}" if decision.until else ""
        print_text(f"{decision.action}{until}: {decision.reason}")


@command.command("list")
@click.option("--all", "cancelled", is_flag=True, help="Include cancelled packets.")
@with_queue
def list_packets(queue: Queue, cancelled: bool, output: str) -> None:
    """Show each packet's state, and why it is not running."""
    listing = queue.list(include_cancelled=cancelled)
    if output == "json":
        print_json(report.listing_json(listing))
    else:
        print_lines(report.listing_lines(listing))


@command.command()
@click.argument("packet", required=False, metavar="[ID]")
@click.option("-n", "--limit", type=click.IntRange(1, 2**31), metavar="N", help="Only the last N events.")
@with_queue
def log(queue: Queue, packet: str | None, limit: int | None, output: str) -> None:
    """Show who did what and why, refusals included."""
    events = queue.log(packet, limit)
    if output == "json":
        print_json(report.history_json(events))
    elif events:
        print_lines(report.history_lines(events))
