"""`predispatch hook`"""

import sys
from typing import NoReturn

import click

from predispatch.cli.common import format_option, print_json, repo_option
from predispatch.cli.options import strict_option
from predispatch.core.errors import PredispatchError
from predispatch.core.text import clip, printable


@click.group("hook")
def command() -> None:
    """Run as another tool's hook. `predispatch init` sets them up."""


class _NeverTraps(click.Command):
    """Claude Code takes exit status 2 as a denial, so a mistyped option would hold the user in plan mode for good."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            _stand_aside(error.format_message())


def _stand_aside(cause: str) -> NoReturn:
    print_json({"systemMessage": f"predispatch could not check this plan: {printable(clip(cause, 1000))}"})
    raise SystemExit(0)


@command.command("claude-code", cls=_NeverTraps)
@click.option("--repo", metavar="DIR", help="The repository. Default: the one around the session's folder.")
@click.option("--rounds", type=click.IntRange(0), default=3, show_default=True, help="How often to send a plan back.")
@strict_option
@format_option()
def claude_code(repo: str | None, rounds: int, strict: bool, output: str) -> None:
    """Assess a plan as plan mode ends, and hand what blocks it back to the agent.

    It reads the hook event on standard input, always answers in JSON, and always exits with 0.
    """
    try:
        from predispatch.assess.assessor import Options
        from predispatch.integrations.claude_code import answer

        reply = answer(sys.stdin.buffer.read(), repo=repo, rounds=rounds, options=Options(strict=strict))
    except Exception as error:  # whatever broke, the user must be told and let through
        _stand_aside(str(error) if isinstance(error, PredispatchError) else f"{type(error).__name__}: {error}")
    print_json(reply)


@command.command("pre-commit")
@click.argument("files", nargs=-1, metavar="[FILE]...")
@repo_option
@strict_option
@format_option()
def pre_commit(files: tuple[str, ...], repo: str, strict: bool, output: str) -> None:
    """Assess the plans among these files, or among the staged ones."""
    from predispatch.assess.assessor import Options
    from predispatch.cli.assess import exit_status, show
    from predispatch.integrations.commit import assess_commit

    report = assess_commit(files, repo, Options(strict=strict))
    if report.assessments or report.errors or output == "json":
        show(report, output)
    raise SystemExit(exit_status(report))
