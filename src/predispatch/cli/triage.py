"""`predispatch triage`."""

import shutil
from pathlib import Path

import click

from predispatch.cli.common import format_option, print_json, print_text
from predispatch.report.triage import Triage, to_json, to_text
from predispatch.triage.attempt import FailureClass
from predispatch.triage.classify import classify
from predispatch.triage.decide import decide
from predispatch.triage.files import read_text, settings_around, written_at
from predispatch.triage.missing import mentions, missing_things


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--packet", metavar="FILE", help="Show this packet's lines that mention what was missing.")
@click.option("--max-attempts", type=click.IntRange(min=1), default=3, show_default=True, help="The retry budget.")
@format_option()
def command(files: tuple[str, ...], packet: str | None, max_attempts: int, output: str) -> None:
    """Explain failed attempts, and decide what follows.

    Each FILE is the output of one attempt, oldest first: a plain log, or the JSON of `claude -p` or `codex exec`.
    The decision is retry, wait, pause, block or recut.
    """
    settings = settings_around(Path())
    attempts = [classify(read_text(file), now=written_at(file), settings=settings) for file in files]
    decision = decide(attempts, max_attempts=max_attempts, now=written_at(files[-1]), settings=settings)
    telling = [each for each in reversed(attempts) if each.kind in (FailureClass.UNKNOWN, FailureClass.ENVIRONMENT)]
    missing = missing_things(line for attempt in telling for line in attempt.essence)
    found = mentions(missing, read_text(packet)) if packet else []
    triage = Triage(files, attempts, decision, missing, packet, found)
    if output == "json":
        print_json(to_json(triage))
    else:
        print_text(to_text(triage, shutil.get_terminal_size((120, 24)).columns))
