"""One server's connection: opened once, opened again when lost, and used only on the shared loop."""

import asyncio
import time
from contextlib import suppress
from contextvars import Context
from typing import Any

from fastmcp import Client
from langchain_core.tools import BaseTool
from mcp import MCPError
from mcp.types import CONNECTION_CLOSED, REQUEST_TIMEOUT, CallToolResult, ToolListChangedNotification

from ...runtime.http import ServiceError
from .clients import explain, open_client
from .config import Entry, McpSettings, config_file
from .remote_tool import remote_tool

FIRST_WAIT_SECONDS = 10
STALLED_WAIT_SECONDS = 1
STALL_REMEMBERED_SECONDS = 3600
RETRY_SECONDS = 5
CHECK_SECONDS = 5


class Connection:
    def __init__(self, name: str, entry: Entry) -> None:
        self.name, self.entry = name, entry
        self.tools: list[BaseTool] = []
        self.problem: str | None = "it is still starting; `surefoot doctor` waits longer"
        self._client: Client[Any] | None = None
        self._holder: asyncio.Task[None] | None = None
        self._settled = asyncio.Event()
        self._wait_until: float | None = None
        self._retry_at = 0.0
        self._calls = 0
        self._checking = asyncio.Lock()

    async def connect(self) -> None:
        """Return once the server is connected, or `problem` says why not."""
        self._start()
        await self._settled.wait()

    async def connect_if_quick(self) -> None:
        """Only the first start is waited for. Later tries go on in the background, and hold up no turn."""
        is_news = False
        if self._wait_until is None:
            is_news = not await asyncio.to_thread(_stalled_lately, self.entry)
            self._wait_until = time.monotonic() + (FIRST_WAIT_SECONDS if is_news else STALLED_WAIT_SECONDS)
        if time.monotonic() >= self._retry_at:
            self._start()
        try:
            async with asyncio.timeout(self._wait_until - time.monotonic()):
                await self._settled.wait()
        except TimeoutError:
            if is_news:
                await asyncio.to_thread(_mark, self.entry, stalled=True)

    def close(self) -> None:
        if self._holder:
            self._holder.cancel()
        self._holder = self._client = None
        self._settled.set()

    async def call(self, tool: str, arguments: dict[str, Any]) -> CallToolResult:
        """Send a call exactly once. A lost server is found and restarted before it, never after."""
        client = await self._live_client()
        self._calls += 1
        try:
            return await client.call_tool_mcp(tool, arguments, timeout=McpSettings.current().mcp_timeout)
        except Exception as error:
            if isinstance(error, MCPError) and error.code not in (CONNECTION_CLOSED, REQUEST_TIMEOUT):
                raise ServiceError(f"The MCP server {self.name} answered: {error.message}") from None
            raise ServiceError(
                f"The MCP server {self.name} failed: {explain(error)}. "
                "The call is not repeated, and may have taken effect."
            ) from None
        finally:
            self._calls -= 1

    async def _live_client(self) -> Client[Any]:
        async with self._checking:
            if self._client and not self._calls:  # a server that is busy with a call may be slow to answer
                try:
                    await asyncio.wait_for(self._client.list_tools_mcp(), CHECK_SECONDS)
                except Exception:
                    self.close()
        await self.connect()
        if self._client is None:
            raise ServiceError(f"The MCP server {self.name} is unavailable: {self.problem}.")
        return self._client

    def _start(self) -> None:
        if self._holder is None or self._holder.done():
            self._settled.clear()
            # It outlives the turn, so it must not keep that turn's user and trace.
            self._holder = asyncio.create_task(self._hold(), context=Context())

    async def _hold(self) -> None:
        changed = asyncio.Event()

        async def on_message(message: object) -> None:
            if isinstance(message, ToolListChangedNotification):
                changed.set()

        try:
            async with open_client(self.entry, McpSettings.current().mcp_timeout, on_message) as client:
                await self._list_tools(client)
                await asyncio.to_thread(_mark, self.entry, stalled=False)
                self._client, self.problem = client, None
                self._settled.set()
                await asyncio.gather(_subscribe(client, changed), self._keep_listed(client, changed))
        except Exception as error:
            if self._holder is asyncio.current_task():  # otherwise it was closed, and may have a successor
                self.problem = await asyncio.to_thread(explain, error, self.entry)
                self._client, self._wait_until, self._retry_at = None, 0, time.monotonic() + RETRY_SECONDS
                self._settled.set()

    async def _list_tools(self, client: Client[Any]) -> None:
        self.tools = [remote_tool(self.name, each, self.call) for each in await client.list_tools()]

    async def _keep_listed(self, client: Client[Any], changed: asyncio.Event) -> None:
        while await changed.wait():
            changed.clear()
            with suppress(Exception):  # a lost server is found before the next call
                await self._list_tools(client)


async def _subscribe(client: Client[Any], changed: asyncio.Event) -> None:
    """Newer servers tell of changed tools only when asked to. Older ones refuse, and tell unasked."""
    with suppress(Exception):
        async with client.listen(tools_list_changed=True) as changes:
            async for _ in changes:
                changed.set()


def _stalled_lately(entry: Entry) -> bool:
    """An edit to mcp.json may be the cure, so it earns a whole wait."""
    try:
        since = max(config_file().stat().st_mtime, time.time() - STALL_REMEMBERED_SECONDS)
        return entry.stall_mark.stat().st_mtime > since
    except OSError:
        return False


def _mark(entry: Entry, *, stalled: bool) -> None:
    with suppress(OSError):  # without the mark, only time is lost
        if stalled:
            entry.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            entry.stall_mark.touch()
        else:
            entry.stall_mark.unlink()
