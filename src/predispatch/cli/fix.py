"""`predispatch fix`"""

import sys
from typing import Any

import click

from predispatch.assess.assessor import Options
from predispatch.cli.common import format_option, print_json, repo_option
from predispatch.cli.options import at_option, unit_option
from predispatch.cut.fix import fix_packets
from predispatch.report.cut_fixes import diff_lines, fixes_json, fixes_lines
from predispatch.report.styled import print_lines


@click.command("fix")
@click.argument("targets", nargs=-1, required=True, metavar="TARGET...")
@repo_option
@at_option
@unit_option
@click.option("--write", is_flag=True, help="Apply the repairs.")
@format_option()
def command(targets: tuple[str, ...], repo: str, write: bool, output: str, **options: Any) -> None:
    """Propose a diff for each defect that has one clear answer.

    The diff goes to standard output. The exit status is 1 if something would still block after it.
    """
    fixes = fix_packets(*targets, repo=repo, options=Options(**options), write=write)
    if output == "json":
        print_json(fixes_json(fixes))
    else:
        for repair in fixes.repairs:
            print_lines(diff_lines(repair.diff))
        print_lines(fixes_lines(fixes), sys.stderr)
    raise SystemExit(0 if fixes.ready else 1)
