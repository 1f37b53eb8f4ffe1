"""`predispatch schema`"""

import json

import click

from predispatch.cli.common import format_option


@click.command("schema")
@click.argument("name", required=False, type=click.Choice(["packet", "assessment"]))
@format_option()
def command(name: str | None, output: str) -> None:
    """Print the JSON Schema of a packet's front matter, or of `assess --format json`. With no name, both."""
    from predispatch.report.schemas import SCHEMAS

    click.echo(json.dumps(SCHEMAS[name]() if name else {key: build() for key, build in SCHEMAS.items()}, indent=2))
