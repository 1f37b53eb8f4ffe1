"""`predispatch gate`"""

import sys
from typing import Any

import click

from predispatch.assess.api import gate_packets
from predispatch.assess.assessor import Options
from predispatch.cli.common import format_option, print_hashed, print_json, repo_option
from predispatch.cli.options import at_option, model_options, run_option, strict_option, unit_option
from predispatch.core.errors import InputError
from predispatch.report.json_output import admission_json
from predispatch.report.styled import print_lines
from predispatch.report.text import refusal_lines


@click.command("gate")
@click.argument("target")
@repo_option
@at_option
@unit_option
@strict_option
@run_option
@model_options
@format_option()
def command(target: str, repo: str, output: str, **options: Any) -> None:
    """Print a packet's hashed text if its pin is good on HEAD, for any dispatcher."""
    admissions = gate_packets(target, repo=repo, options=Options(**options))
    if len(admissions) != 1:
        keys = ", ".join(each.packet.key for each in admissions[:10])
        raise InputError(
            f"the gate takes one packet. Pick one of {keys}." if keys else "every task is finished", target
        )
    admission = admissions[0]
    if output == "json":
        print_json(admission_json(admission))
    elif not admission.passed:
        print_lines(refusal_lines(admission), sys.stderr)
    else:
        print_hashed(admission.packet.text)
    raise SystemExit(0 if admission.passed else 1)
