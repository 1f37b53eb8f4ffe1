"""`predispatch assess`"""

from typing import Any

import click

from predispatch.assess.api import Report, assess_packets
from predispatch.assess.assessor import Options
from predispatch.cli.common import format_option, print_json, print_text, repo_option
from predispatch.cli.options import all_option, at_option, model_options, run_option, strict_option, unit_option
from predispatch.core.errors import InputError
from predispatch.core.text import counted
from predispatch.report.json_output import report_json
from predispatch.report.model import failure_texts
from predispatch.report.progress import progress
from predispatch.report.styled import print_lines
from predispatch.report.text import report_lines


@click.command("assess")
@click.argument("targets", nargs=-1, metavar="[TARGET]...")
@repo_option
@at_option
@click.option("--pin", is_flag=True, help="Save each assessment, bound to its packet's hash.")
@strict_option
@unit_option
@run_option
@model_options
@click.option(
    "--changed", metavar="REV", help="Only packets that the diff from REV edits or whose footprint it touches."
)
@click.option("--only-new", is_flag=True, help="With --changed: only packets that the diff edits or breaks.")
@click.option("--watch", is_flag=True, help="Assess again on every save, until interrupted.")
@all_option
@click.option("-v", "--verbose", "--held", is_flag=True, help="List every ruling, the held ones too.")
@format_option("sarif", "github")
def command(
    targets: tuple[str, ...], repo: str, pin: bool, watch: bool, verbose: bool, output: str, **options: Any
) -> None:
    """Rule on what packets claim about the repository.

    A TARGET is a file, a folder, - for standard input, or REV:path. #ID after a plan picks one task.
    With no target, it takes the plans that are uncommitted or changed on this branch.
    """
    if options["only_new"] and options["changed"] is None:
        raise InputError("--only-new needs --changed REV")
    if watch and any(each.partition("#")[0] == "-" for each in targets):
        raise InputError("standard input cannot be watched. Name a file or a folder.")
    if watch and Options(**options).wants_model:
        raise InputError("--watch would pay a model on every save. Leave one of them out.")

    def run() -> Report:
        with progress("Assessing") as advance:
            report = assess_packets(*targets, repo=repo, options=Options(**options, progress=advance), pin=pin)
        show(report, output, verbose)
        if report.others and output == "text":
            print_text(_left_out(report.others, options["changed"]))
        return report

    if watch:
        from predispatch.cli.watching import keep_running

        keep_running(run, targets, repo, output)
    raise SystemExit(exit_status(run()))


def exit_status(report: Report) -> int:
    return 3 if report.failures else 2 if report.errors else 0 if report.ready else 1


def show(report: Report, output: str, verbose: bool = False) -> None:
    if output == "github":
        from predispatch.report.github import annotations

        for line in annotations(report):
            click.echo(line.encode())  # the runner reads UTF-8, whatever the locale
        return
    for warning in report.warnings:
        print_text(f"warning: {warning}", err=True)
    for error in (*report.errors, *failure_texts(report.failures)):
        print_text(f"error: {error}", err=True)
    if output == "sarif":
        from predispatch.report.sarif import report_sarif

        print_json(report_sarif(report))
    elif output == "json":
        print_json(report_json(report))
    elif report.assessments or not report.errors:
        print_lines(report_lines(report, verbose=verbose))


def _left_out(count: int, changed: str | None) -> str:
    if changed is None:
        return f"Left out {counted(count, 'other plan')} with no change on this branch. Name any to assess."
    return f"Left out {counted(count, 'other packet')}, given the diff from {changed}."
