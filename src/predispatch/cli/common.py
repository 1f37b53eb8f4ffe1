"""Options and output that the commands share."""

import json
import sys
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import click

from predispatch.core.errors import PredispatchError
from predispatch.core.text import printable

F = TypeVar("F", bound=Callable[..., Any])

repo_option = click.option(
    "--repo", default=".", metavar="DIR", help="The repository. Default: the one around this folder."
)


def format_option(*others: str) -> Callable[[F], F]:
    """`--format`, passed as `output`. Every command has text and JSON."""

    def remember(ctx: click.Context, _: click.Parameter, value: str) -> str:
        ctx.meta["format"] = value
        return value

    choices = click.Choice(["text", "json", *others])
    return click.option("--format", "output", type=choices, default="text", callback=remember, help="How to print.")


def print_json(document: object) -> None:
    # ASCII, so that no terminal and no locale can misread it.
    text = json.dumps(document, indent=2 if sys.stdout.isatty() else None)
    click.echo(text.replace("##[", "#\\u0023["))  # the same value, and no command to a CI runner


def print_text(text: str, *, err: bool = False) -> None:
    """Print text that may hold a user's words."""
    encoding = getattr(sys.stderr if err else sys.stdout, "encoding", None) or "utf-8"
    click.echo(printable(text).encode(encoding, "replace").decode(encoding), err=err)


def print_hashed(text: str) -> None:
    """A packet's text, byte for byte as it was hashed, unless a terminal would act on it."""
    if sys.stdout.isatty():
        print_text(text)
    else:
        sys.stdout.buffer.write(text.encode())


def fail(ctx: click.Context, error: PredispatchError) -> NoReturn:
    print_text(f"error: {error}", err=True)
    if ctx.meta.get("format") == "json":
        print_json({"error": str(error)})
    ctx.exit(error.exit_status)
