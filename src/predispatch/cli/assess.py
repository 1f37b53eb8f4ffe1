"""`predispatch assess`"""

from typing import Any

import click

from predispatch.assess.api import Report, assess_packets
from predispatch.assess.assessor import Options
from predispatch.cli.common import format_option, print_json, print_text, repo_option
from predispatch.cli.options import at_option, model_options, strict_option, unit_option
from predispatch.core.text import counted
from predispatch.report.json_output import report_json
from predispatch.report.model import failure_texts
from predispatch.report.styled import print_lines
from predispatch.report.text import report_lines


@click.command("assess")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@repo_option
@at_option
@click.option("--pin", is_flag=True, help="Save each assessment, bound to its packet's hash.")
@strict_option
@unit_option
@model_options
@click.option("--all", "include_finished", is_flag=True, help="Include finished tasks.")
@click.option("-v", "--verbose", "--held", is_flag=True, help="List every ruling, the held ones too.")
@format_option()
def command(targets: tuple[str, ...], repo: str, pin: bool, verbose: bool, output: str, **options: Any) -> None:
    """Rule on what packets claim about the repository.

    A TARGET is a file, a folder, - for standard input, or REV:path. #ID after a plan picks one task.
    With no target, it takes the plans that are uncommitted or changed on this branch.
    """
    report = assess_packets(*targets, repo=repo, options=Options(**options), pin=pin)
    show(report, output, verbose)
    raise SystemExit(3 if report.failures else 2 if report.errors else 0 if report.ready else 1)


def show(report: Report, output: str, verbose: bool) -> None:
    for warning in report.warnings:
        print_text(f"warning: {warning}", err=True)
    for error in report.errors:
        print_text(f"error: {error}", err=True)
    for failure in failure_texts(report.failures):
        print_text(f"error: {failure}", err=True)
    if output == "json":
        print_json(report_json(report))
    elif report.assessments or not report.errors:
        print_lines(report_lines(report, verbose=verbose))
    if report.others and output == "text":
        print_text(
            f"Left out {counted(report.others, 'other plan')} with no change on this branch. Name any to assess."
        )
