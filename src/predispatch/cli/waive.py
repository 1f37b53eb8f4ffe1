"""`predispatch waive`"""

from typing import Any

import click

from predispatch.assess.api import Report, waive_ruling
from predispatch.assess.assessor import Options
from predispatch.cli.common import format_option, print_json, print_text, repo_option
from predispatch.cli.options import at_option, unit_option
from predispatch.report.json_output import report_json


@click.command("waive")
@click.argument("target")
@click.argument("ruling")
@click.option("--reason", required=True, metavar="TEXT", help="Why this ruling should not block.")
@repo_option
@at_option
@unit_option
@format_option()
def command(target: str, ruling: str, reason: str, repo: str, output: str, **options: Any) -> None:
    """Record that one ruling should not block.

    RULING is the id that the report shows, or the ruling's rule, subject or line if only one ruling has it.
    """
    assessments = waive_ruling(target, ruling, reason=reason, repo=repo, options=Options(**options))
    if output == "json":
        print_json(report_json(Report(assessments)))
        return
    for each in assessments:
        waiver = each.waivers[-1]
        print_text(f"Waived {waiver.rule} on {waiver.subject}. {each.packet.key} is now {each.verdict}.")
