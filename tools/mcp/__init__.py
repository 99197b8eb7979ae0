"""The tools of the servers listed in mcp.json."""

from .servers import ServerStatus, mcp_status, mcp_tools, sign_in, sign_out

__all__ = ["ServerStatus", "mcp_status", "mcp_tools", "sign_in", "sign_out"]
