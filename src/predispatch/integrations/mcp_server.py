"""The MCP server, on standard input and output."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from predispatch.core.errors import PredispatchError
from predispatch.core.text import printable
from predispatch.core.version import __version__
from predispatch.integrations.mcp_tools import Answer, Tools

_INSTRUCTIONS = (
    "predispatch checks what a plan or task claims about this repository. Ask `ground` for facts while you plan, and "
    "pass the draft to `assess_draft` before you hand it over. Only a person can waive a ruling or pin a packet."
)


def build_server(repo: str, db: str | None = None) -> MCPServer[Any]:
    server: MCPServer[Any] = MCPServer(
        "predispatch", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    tools, hints = Tools(repo, db), ToolAnnotations(read_only_hint=True, open_world_hint=False)
    for tool in (tools.assess_draft, tools.assess, tools.ground, tools.queue, tools.tool_errors, tools.explain):
        server.tool(description=inspect.getdoc(tool), annotations=hints)(_with_causes(tool))
    return server


def _with_causes(tool: Callable[..., Answer]) -> Callable[..., Answer]:
    """The SDK keeps the text of any other exception from the agent."""

    @wraps(tool)
    def called(**arguments: Any) -> Answer:
        try:
            return tool(**arguments)
        except (PredispatchError, OSError) as error:
            raise ToolError(printable(str(error))) from None

    return called
