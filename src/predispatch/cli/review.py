"""`predispatch review`"""

import os
import sys
from typing import Any

import click

from predispatch.cli.common import format_option, repo_option
from predispatch.cli.options import all_option, at_option, db_option, strict_option, unit_option


@click.command("review")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@repo_option
@at_option
@strict_option
@unit_option
@all_option
@db_option
@format_option()
def command(targets: tuple[str, ...], repo: str, db: str | None, output: str, **options: Any) -> None:
    """Review assessments in the terminal: fix, waive, pin and queue.

    With no target, it takes every plan in the repository. With no terminal, it prints the report.
    """
    from predispatch.assess.api import assess_selection
    from predispatch.assess.assessor import Assessor, Options
    from predispatch.cli.assess import exit_status, show
    from predispatch.report.progress import progress
    from predispatch.review.desk import select_for_review

    if output == "text" and _has_terminal() and not any(each.partition("#")[0] == "-" for each in targets):
        from predispatch.review.start import start

        raise SystemExit(start(repo, targets, Options(**options), db))
    with progress("Assessing") as advance, Assessor.open(repo, Options(**options, progress=advance)) as assessor:
        report = assess_selection(assessor, select_for_review(assessor, targets))
    show(report, output)
    raise SystemExit(exit_status(report))


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
