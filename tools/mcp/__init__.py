"""The tools of the servers listed in mcp.json."""

from .servers import ServerStatus, mcp_status, mcp_tools

__all__ = ["ServerStatus", "mcp_status", "mcp_tools"]
