"""Options that several commands take. Those for assessing are passed under the name of their field in `Options`."""

import click

from predispatch.cli.common import F

at_option = click.option("--at", metavar="REV", help="Rule on this commit, with no checkout.")
run_option = click.option("--run", is_flag=True, help="Run the linter and declared commands, in a sandbox.")
strict_option = click.option("--strict", is_flag=True, help="Make every ruling but `held` block.")
unit_option = click.option(
    "--unit",
    type=click.Choice(["task", "section", "plan"]),
    default="task",
    show_default=True,
    help="How much of a plan goes into one packet.",
)
all_option = click.option("--all", "include_finished", is_flag=True, help="Include finished tasks.")
db_option = click.option(
    "--db", metavar="URL", help="A SQLite file or postgresql://... Default: PREDISPATCH_DB, or the repository's own."
)
_MODEL_OPTIONS = (
    click.option("--model", is_flag=True, help="Use Claude too. This sends code to the API, and costs money."),
    click.option("--model-name", metavar="NAME", help="The model, instead of the one in the settings."),
    click.option("--model-command", metavar="COMMAND", help="Ask a logged-in agent's command instead of the API."),
    click.option("--max-dollars", type=click.FloatRange(min=0), metavar="N", help="The most to spend on a model."),
)


def model_options(command: F) -> F:
    for option in reversed(_MODEL_OPTIONS):
        command = option(command)
    return command
