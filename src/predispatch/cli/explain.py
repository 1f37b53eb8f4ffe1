"""`predispatch explain`"""

import click

from predispatch.cli.common import format_option, print_json
from predispatch.report.explain import Explanation, explain, explanation_lines, index_lines, read_explanations
from predispatch.report.styled import print_lines


def _rule_names(ctx: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    return [name for name in read_explanations() if name.startswith(typed)]


@click.command("explain")
@click.argument("rule", required=False, shell_complete=_rule_names)
@format_option()
def command(rule: str | None, output: str) -> None:
    """Say what a rule checks, with examples. With no RULE, list the rules."""
    if output == "text":
        print_lines(index_lines(read_explanations()) if rule is None else explanation_lines(explain(rule)))
    elif rule is None:
        print_json({"rules": [_json(each) for each in read_explanations().values()]})
    else:
        print_json(_json(explain(rule)))


def _json(explanation: Explanation) -> dict[str, str]:
    return {**vars(explanation), "summary": explanation.summary}
