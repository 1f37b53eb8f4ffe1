"""`predispatch fix`"""

import sys
from typing import Any

import click

from predispatch.assess.assessor import Options
from predispatch.cli.common import format_option, print_json, print_text, repo_option
from predispatch.cli.options import at_option, model_options, unit_option
from predispatch.cut.fix import fix_packets
from predispatch.report.fix import diff_lines, fixes_json, fixes_lines
from predispatch.report.model import failure_texts
from predispatch.report.styled import print_lines
from predispatch.triage.files import read_text


@click.command("fix")
@click.argument("targets", nargs=-1, required=True, metavar="TARGET...")
@repo_option
@at_option
@unit_option
@click.option("--write", is_flag=True, help="Apply the repairs.")
@model_options
@click.option("--attempt", "files", multiple=True, metavar="FILE", help="A failed attempt's output, for --model.")
@click.option("--from-queue", is_flag=True, help="Take failed attempts from the queue, for --model.")
@format_option()
def command(
    targets: tuple[str, ...],
    repo: str,
    write: bool,
    files: tuple[str, ...],
    from_queue: bool,
    output: str,
    **options: Any,
) -> None:
    """Propose a diff for each defect that has one clear answer.

    The diff goes to standard output. The exit status is 1 if something would still block after it.
    """
    attempts = [read_text(each) for each in files]
    queued = _failures_in_queue(repo) if from_queue else None
    fixes = fix_packets(*targets, repo=repo, options=Options(**options), write=write, attempts=attempts, queued=queued)
    for failure in failure_texts(fixes.failures):
        print_text(f"error: {failure}", err=True)
    if output == "json":
        print_json(fixes_json(fixes))
    else:
        for repair in fixes.repairs:
            print_lines(diff_lines(repair.diff))
        print_lines(fixes_lines(fixes), sys.stderr)
    raise SystemExit(3 if fixes.failures else 0 if fixes.ready else 1)


def _failures_in_queue(repo: str) -> dict[str, list[str]]:
    """Only those that count against a packet: a quota or an outage says nothing about it."""
    from predispatch.queue.api import Queue

    with Queue(repo) as queue:
        entries = queue.list().packets
    return {each.sha256: [one.output for one in each.failures if one.kind == "unknown"] for each in entries}
