"""`predispatch cut`"""

from typing import Any

import click

from predispatch.assess.assessor import Options
from predispatch.cli.common import format_option, print_json, print_text, repo_option
from predispatch.cli.options import at_option, model_options
from predispatch.cut.cutter import cut_spec
from predispatch.report.cut import cut_json, cut_lines
from predispatch.report.model import failure_texts
from predispatch.report.styled import print_lines


@click.command("cut")
@click.argument("spec")
@repo_option
@at_option
@click.option("--scope", metavar="TEXT", help="Cut only the parts that have these words.")
@click.option("--out", metavar="DIR", help="Where to write the packets. Default: packets/ in the repository.")
@click.option("--force", is_flag=True, help="Overwrite packets that are there.")
@model_options
@format_option()
def command(spec: str, repo: str, scope: str | None, out: str | None, force: bool, output: str, **options: Any) -> None:
    """Draft packets from a spec, with measured facts in place of its mistakes.

    The exit status is 1 if a draft is not ready. Nothing is pinned or queued.
    """
    cut = cut_spec(spec, repo=repo, options=Options(**options), scope=scope, out=out, write=True, force=force)
    for warning in cut.warnings:
        print_text(f"warning: {warning}", err=True)
    for failure in failure_texts(cut.failures):
        print_text(f"error: {failure}", err=True)
    if output == "json":
        print_json(cut_json(cut))
    else:
        print_lines(cut_lines(cut))
    raise SystemExit(3 if cut.failures else 0 if cut.ready else 1)
