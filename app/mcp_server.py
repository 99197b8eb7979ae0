"""`surefoot mcp`: Surefoot's own read-only tools, served to another MCP client over stdio."""

from typing import Any

from fastmcp import FastMCP
from fastmcp.tools import Tool, ToolResult
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_function
from mcp.types import ToolAnnotations
from pydantic import Field

from ..runtime.run import Run, running
from ..tools.catalogue import builtin_tools, unavailable
from ..tools.gate import call_tool
from ..tools.traits import traits_of


class ServedTool(Tool):
    source: BaseTool = Field(exclude=True)

    async def run(self, arguments: dict[str, Any]) -> ToolResult:
        with running(Run(agent="mcp")):
            result = await call_tool(self.source, arguments)
        text = result.error or "\n\n".join(filter(None, [result.shown, result.content]))
        return ToolResult(text, is_error=bool(result.error))


def build_server() -> FastMCP:
    """The tools of mcp.json are left out: Surefoot may be listed there itself."""
    ready = [tool for tool in builtin_tools() if traits_of(tool).read_only and not unavailable(tool)]
    return FastMCP("surefoot", tools=list(map(_served, ready)))


def serve() -> None:
    """Serve until the client closes standard input."""
    build_server().run("stdio", show_banner=False, log_level="WARNING")  # the banner asks PyPI for updates


def _served(tool: BaseTool) -> Tool:
    return ServedTool(
        name=tool.name,
        description=tool.description,
        parameters=convert_to_openai_function(tool)["parameters"],
        annotations=ToolAnnotations(read_only_hint=True, open_world_hint=traits_of(tool).online),
        source=tool,
    )
