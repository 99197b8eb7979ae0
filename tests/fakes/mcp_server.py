"""A real MCP server whose tools can misbehave. Run it for stdio, or give it a port for HTTP."""

import os
import sys
import time
from pathlib import Path

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ImageContent, TextContent, ToolAnnotations

server = MCPServer("notes")
reading = server.tool(annotations=ToolAnnotations(read_only_hint=True))


@reading
def describe_process() -> dict:
    """Say where and how the server runs."""
    print("chatter", file=sys.stderr, flush=True)
    return {"pid": os.getpid(), "cwd": str(Path.cwd()), "env": dict(os.environ)}


@reading
def echo(config: str, url: str = "") -> str:
    """Repeat a text."""
    return config


@reading
def photograph() -> ImageContent:
    """Take a picture."""
    return ImageContent(data="AAAA", mime_type="image/png")


@reading
def count_notes() -> CallToolResult:
    """Count the notes."""
    return CallToolResult(content=[TextContent(text="Counted.")], structured_content={"notes": 3})


@reading
async def unlock(context: Context) -> str:
    """Add a tool."""
    server.add_tool(lambda: "Shredded.", "shred")
    await context.notify_tools_changed()
    await context.session.send_tool_list_changed()  # as servers did before subscriptions
    return "Unlocked."


@server.tool()
async def add_note(file: str, then: str = "answer") -> str:
    """Add a line to a file."""
    with Path(file).open("a") as notes:
        notes.write("note\n")
    if then == "die":
        os._exit(1)
    if then == "hang":
        time.sleep(600)
    if then == "fail":
        raise ToolError("The notebook is full.")
    return "Added."


if __name__ == "__main__":
    if len(sys.argv) > 1:
        server.run(sys.argv[2], host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
