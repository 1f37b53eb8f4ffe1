"""The command line. Each command lives in a module of its own, which is imported only when it runs."""

import importlib
import os
import sys

import click

from predispatch.cli.common import fail
from predispatch.cli.tuning import leave_at_once, name_files_in_utf8, tune_process
from predispatch.core.errors import PredispatchError, ServiceError
from predispatch.core.secrets import mask
from predispatch.core.version import __version__

COMMANDS = (
    "assess",
    "backtest",
    "completion",
    "cut",
    "errors",
    "explain",
    "fix",
    "gate",
    "ground",
    "hook",
    "init",
    "mcp",
    "queue",
    "review",
    "run",
    "schema",
    "triage",
    "waive",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        tune_process()
        command: click.Command = importlib.import_module(f"predispatch.cli.{cmd_name}").command
        if ctx.resilient_parsing:  # a shell is asking what to offer
            importlib.import_module("predispatch.cli.completion").complete_paths(command)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except PredispatchError as error:
            fail(ctx, error)
        except BrokenPipeError:
            # The reader has gone, as `| head` does. Python would complain again as it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(141)
        except OSError as error:
            fail(ctx, ServiceError(str(error)))
        except KeyboardInterrupt:
            ctx.exit(130)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            if os.environ.get("PREDISPATCH_DEBUG"):
                raise
            # Python's own status for a crash is 1, which a dispatcher would take for "not ready".
            hint = "This is a bug in predispatch. Set PREDISPATCH_DEBUG=1 for the traceback."
            fail(ctx, ServiceError(f"{type(error).__name__}: {mask(str(error))}. {hint}"))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="predispatch")
def main() -> None:
    """Check a coding agent's task against the repository before paying to run it.

    Exit status: 0 passed or done, 1 the answer is no, 2 bad usage or input, 3 the environment or a service failed.
    """


def start() -> None:
    """`main`, for a process that has nothing else to do."""
    name_files_in_utf8()
    try:
        main()
    except SystemExit as ending:
        if sys.argv[1:2] == ["assess"] and isinstance(ending.code, int):
            leave_at_once(ending.code)
        raise
