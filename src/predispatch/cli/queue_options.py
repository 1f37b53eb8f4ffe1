"""Options that the queue's commands and the worker share."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any

import click

from predispatch.assess.assessor import Options
from predispatch.cli.common import F, format_option, repo_option
from predispatch.cli.options import at_option, db_option, model_options, run_option, strict_option
from predispatch.queue.api import Queue


class _Positive(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return number if number == number else self.fail("it is not a number.", param, ctx)


POSITIVE = _Positive(min=0, max=1e8, min_open=True)

reason_option = click.option("--reason", default="", metavar="TEXT", help="Why, for the history.")


def gate_options(function: F) -> F:
    for option in (model_options, run_option, strict_option, at_option):
        function = option(function)
    return function


def with_queue(function: Callable[..., None]) -> Callable[..., None]:
    """Adds `--repo`, `--db` and `--format`, and passes the open queue in place of its options."""

    @repo_option
    @db_option
    @format_option()
    @wraps(function)
    def opened(repo: str, db: str | None, **arguments: Any) -> None:
        # `--db` may also come before the subcommand.
        db = db or click.get_current_context().meta.get("db")
        options = {each.name: arguments.pop(each.name) for each in fields(Options) if each.name in arguments}
        with Queue(repo, db=db, options=Options(**options)) as queue:
            function(queue, **arguments)

    return opened
