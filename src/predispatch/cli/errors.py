"""`predispatch errors`."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from predispatch.cli.common import format_option, print_text
from predispatch.core.errors import InputError
from predispatch.core.near import did_you_mean
from predispatch.report import tool_errors as report
from predispatch.triage.files import read_text, settings_around
from predispatch.triage.tool_errors.categories import category_names
from predispatch.triage.tool_errors.records import ToolError
from predispatch.triage.tool_errors.scan import Scan
from predispatch.triage.tool_errors.scores import Labels, read_labels


@click.command()
@click.argument("transcripts", nargs=-1, metavar="TRANSCRIPT...")
@click.option("--category", "only", multiple=True, metavar="NAME", help="List the errors of this category alone.")
@click.option("--context", type=click.IntRange(0, 50), metavar="N", help="List errors with N calls on either side.")
@click.option("--labels", "labels_file", metavar="FILE", help="Score the categories against these labels.")
@format_option()
def command(
    transcripts: tuple[str, ...], only: tuple[str, ...], context: int | None, labels_file: str | None, output: str
) -> None:
    """Sort the errors that an agent's tools returned.

    A TRANSCRIPT is a JSON Lines file of Claude Code or Codex, or a folder of them such as ~/.claude/projects.
    """
    settings = settings_around(Path())
    names = category_names(settings)
    for name in only:
        if name not in names:
            raise InputError(f"unknown category `{name}`.{did_you_mean(name, names) or ' Known: ' + ', '.join(names)}")
    labels = read_labels(read_text(labels_file), labels_file, settings) if labels_file else None
    if not transcripts and (labels is None or labels.places):
        raise InputError("name a transcript, or a folder of them such as ~/.claude/projects")
    scan = Scan(transcripts, context=context or 0, settings=settings)
    errors = _chosen(scan, only, labels)
    if output == "json":
        _print_json(errors, scan, only, labels)
        return
    for error in errors:
        if only or context is not None:
            print_text(report.error_text(error) + "\n")
    bar = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    blocks = [report.totals_text(scan.totals, only, bar)] if transcripts else []
    print_text("\n\n".join(blocks + ([report.scores_text(labels.scores())] if labels else [])))


def _chosen(scan: Scan, only: tuple[str, ...], labels: Labels | None) -> Iterator[ToolError]:
    for error in scan:
        if labels:
            labels.meet(error)
        if not only or error.category in only:
            yield error


def _print_json(errors: Iterable[ToolError], scan: Scan, only: tuple[str, ...], labels: Labels | None) -> None:
    # The list may be too long for memory, and a bad file further on must not leave half a document.
    with tempfile.SpooledTemporaryFile(2**20, "w+") as listed:
        for index, error in enumerate(errors):
            listed.write(f"{',' if index else ''}\n{json.dumps(report.error_json(error))}")
        rest = report.totals_json(scan.totals, only) | {
            "scores": report.scores_json(labels.scores()) if labels else None
        }
        listed.seek(0)
        sys.stdout.write('{"schema": 1, "errors": [')
        shutil.copyfileobj(listed, sys.stdout)
        sys.stdout.write(f"\n], {json.dumps(rest).removeprefix('{')}\n")
        sys.stdout.flush()
