"""`predispatch mcp`"""

import importlib.util
import os

import click

from predispatch.cli.common import format_option, repo_option
from predispatch.cli.options import db_option
from predispatch.core.errors import ServiceError


@click.command("mcp")
@repo_option
@db_option
@format_option()
def command(repo: str, db: str | None, output: str) -> None:
    """Serve read-only tools to an agent, over MCP on standard input and output.

    The protocol is JSON in either format.
    """
    if importlib.util.find_spec("mcp") is None:
        raise ServiceError("the MCP server needs the `mcp` extra. Install predispatch again as `predispatch[mcp]`.")
    from predispatch.integrations.mcp_server import build_server

    build_server(os.path.abspath(repo), db).run("stdio")
