"""`surefoot login` and `surefoot logout`: OAuth sign-in to an MCP server."""

import asyncio
import sys
from typing import Annotated

import typer

Name = Annotated[str, typer.Argument(help="The server's name in mcp.json.")]


def login(server: Name) -> None:
    """Sign in to an MCP server in your browser."""
    from ..tools.mcp import sign_in

    try:
        count = asyncio.run(sign_in(server, lambda url: print(f"Sign in at {url}", flush=True)))
    except ValueError as error:
        sys.exit(str(error))
    print(f"Signed in to {server}: {count} tool{'' if count == 1 else 's'}.")


def logout(server: Name) -> None:
    """Delete the tokens of an MCP server."""
    from ..tools.mcp import sign_out

    try:
        print(f"Signed out of {server}." if sign_out(server) else f"You were not signed in to {server}.")
    except ValueError as error:
        sys.exit(str(error))
