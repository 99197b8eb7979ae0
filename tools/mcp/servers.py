"""The servers of this process, kept in step with mcp.json."""

import asyncio
import shutil
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from langchain_core.tools import BaseTool

from ...runtime.loop import on_shared_loop
from ...runtime.settings import redact
from ...runtime.users import may_use
from .config import Entry, config_file, plain_name, read_entries

if TYPE_CHECKING:
    from .connection import Connection

_connections: dict[str, "Connection"] = {}  # changed only on the shared loop


class ServerStatus(NamedTuple):
    name: str
    tools: Sequence[BaseTool] = ()
    problem: str | None = None
    """A sentence for the user."""


async def mcp_tools() -> tuple[list[BaseTool], dict[str, str]]:
    """The tools of the servers that work, and by name a sentence for each that does not."""
    servers = await mcp_status(patient=False)
    tools = [tool for server in servers for tool in server.tools]
    return tools, {server.name: server.problem for server in servers if server.problem}


async def mcp_status(*, patient: bool = True) -> list[ServerStatus]:
    """Start the servers that the current user may use. `patient` gives each its whole time to start."""
    try:
        entries = await asyncio.to_thread(read_entries)
    except ValueError as error:
        return [ServerStatus("mcp.json", problem=str(error))]
    if not entries and not _connections:
        return []
    await asyncio.to_thread(import_module, ".connection", __package__)  # a second's work, the first time
    return await on_shared_loop(_survey(entries, patient))


async def sign_in(name: str, show: Callable[[str], None]) -> int:
    """Sign in by OAuth in the user's browser, and count the tools. `show` gets the page's address."""
    from .clients import explain, open_client
    from .oauth import SIGN_IN_SECONDS, SignIn

    sign_out(name)  # an earlier registration names another port to return to
    entry = _hosted(name)
    try:
        async with open_client(entry, SIGN_IN_SECONDS, auth=SignIn(entry, show)) as client:
            return len(await client.list_tools())
    except BaseException as error:
        sign_out(name)
        if isinstance(error, Exception):
            raise ValueError(redact(f"Signing in to {name} failed: {explain(error).rstrip('.')}.")) from None
        raise


def sign_out(name: str) -> bool:
    """Delete the server's tokens. False if there were none."""
    tokens = _hosted(name).tokens
    if had_any := tokens.exists():
        shutil.rmtree(tokens)
    return had_any


def _hosted(name: str) -> Entry:
    entries = {plain_name(key): entry for key, entry in read_entries().items()}
    entry = entries.get(plain_name(name), f"it is not listed in {config_file()}")
    if isinstance(entry, str) or not entry.url:
        cause = entry if isinstance(entry, str) else 'its entry has no "url"'
        raise ValueError(f"The MCP server {name} has no sign-in: {cause}.")
    return entry


async def _survey(entries: dict[str, Entry | str], patient: bool) -> list[ServerStatus]:
    for name, connection in list(_connections.items()):
        if entries.get(name) != connection.entry:
            _connections.pop(name).close()
    granted = [_status(name, entry, patient) for name, entry in entries.items() if may_use(f"mcp:{name}")]
    return await asyncio.gather(*granted)


async def _status(name: str, entry: Entry | str, patient: bool) -> ServerStatus:
    from .connection import Connection

    if isinstance(entry, str):
        return _failing(name, entry)
    connection = _connections.setdefault(name, Connection(name, entry))
    await (connection.connect() if patient else connection.connect_if_quick())
    return _failing(name, connection.problem) if connection.problem else ServerStatus(name, connection.tools)


def _failing(name: str, problem: str) -> ServerStatus:
    return ServerStatus(name, problem=redact(f"The MCP server {name} is unavailable: {problem.rstrip('.')}."))
