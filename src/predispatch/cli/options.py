"""Options of the commands that assess. Each is passed under the name of its field in `Options`."""

import click

at_option = click.option("--at", metavar="REV", help="Rule on this commit, with no checkout.")
strict_option = click.option("--strict", is_flag=True, help="Make every ruling but `held` block.")
unit_option = click.option(
    "--unit",
    type=click.Choice(["task", "section", "plan"]),
    default="task",
    show_default=True,
    help="How much of a plan goes into one packet.",
)
