"""Reaching a server over stdio or HTTP, quietly, and saying why that failed."""

import asyncio
import logging
import os
import re
import sys
from collections.abc import AsyncIterator, Generator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

import httpx2
from fastmcp import Client
from fastmcp.client.messages import MessageHandlerT
from fastmcp.client.transports import ClientTransport, SSETransport, StdioTransport, StreamableHttpTransport
from mcp import MCPError
from mcp.types import CONNECTION_CLOSED, REQUEST_TIMEOUT

from ...runtime.sizes import SIZE_LIMIT
from .config import Entry
from .oauth import stored_sign_in

TETHER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("tether.py"))]
# Beside PATH, HOME and the like, which the SDK passes on. None of these holds a key of ours.
INHERITED = re.compile(
    r"LANG|LC_\w+|TZ|TMPDIR|XDG_\w+|(WAYLAND_)?DISPLAY|XAUTHORITY|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS"
)

for _library in ("mcp", "fastmcp.client"):
    logging.getLogger(_library).setLevel(logging.CRITICAL + 1)  # they print a server's faults and chatter


@asynccontextmanager
async def open_client(
    entry: Entry, seconds: float, on_message: MessageHandlerT | None = None, auth: httpx2.Auth | None = None
) -> AsyncIterator[Client[Any]]:
    with ExitStack() as stack:
        if entry.url:
            transport = _over_http(entry, auth or await asyncio.to_thread(stored_sign_in, entry))
        else:
            transport = _over_stdio(entry, stack.enter_context(await asyncio.to_thread(_open_log, entry)))
        async with Client(
            transport, timeout=seconds, init_timeout=seconds, message_handler=on_message
        ) as client:
            yield client


def explain(error: BaseException, entry: Entry | None = None) -> str:
    """The cause in a few words. Given `entry`, it reads the disk to add the program's own last words."""
    cause = _cause(error)
    if entry and cause.endswith("HTTP 401") and "authorization" not in map(str.lower, entry.headers):
        return f"{cause}; to sign in, run `surefoot login {entry.folder.name}`"
    if entry and entry.command:
        with suppress(OSError, IndexError):
            lines = entry.log.read_text(errors="replace").strip().splitlines()
            last = next((line for line in reversed(lines) if "error" in line.lower()), lines[-1])
            for value in entry.env.values():
                last = last.replace(value, "[hidden]") if len(value) >= 8 else last
            return f"{cause} ({last.strip()[:200]}); see {entry.log}"
    return cause


def _cause(error: BaseException) -> str:
    match error:
        case BaseExceptionGroup():
            return _cause(error.exceptions[0])
        case TimeoutError() | httpx2.TimeoutException():
            return "it did not answer in time"
        case MCPError() if error.code == REQUEST_TIMEOUT:
            return "it did not answer in time"
        case MCPError() if error.code == CONNECTION_CLOSED:
            return "it stopped"
        case httpx2.HTTPStatusError():  # its own text quotes the URL, which may hold a key
            return f"it answered HTTP {error.response.status_code}"
        case httpx2.HTTPError():
            return f"it could not be reached ({type(error).__name__})"
        case RuntimeError() if error.__cause__:
            return _cause(error.__cause__)
    return str(error)[:200] or type(error).__name__


def _over_http(entry: Entry, auth: httpx2.Auth | None) -> ClientTransport:
    if entry.type == "sse" or (not entry.type and entry.url.rstrip("/").endswith("/sse")):
        return SSETransport(entry.url, entry.headers, auth)
    return StreamableHttpTransport(
        entry.url, entry.headers, auth or _NamedRefusal(), max_sse_event_size=SIZE_LIMIT
    )


class _NamedRefusal(httpx2.Auth):
    """The SDK would report a rejected key as just "an error response"."""

    def auth_flow(self, request: httpx2.Request) -> Generator[httpx2.Request, httpx2.Response, None]:
        response = yield request
        if request.method == "POST" and response.status_code == 401:
            response.raise_for_status()


def _over_stdio(entry: Entry, log: TextIO) -> ClientTransport:
    tether = [*TETHER, str(os.getpid())] if os.name == "posix" else []  # Windows has job objects for this
    command, *args = [*tether, os.path.expanduser(entry.command), *entry.args]  # noqa: PTH111 (keeps "./")
    env = {name: value for name, value in os.environ.items() if INHERITED.fullmatch(name)} | entry.env
    cwd = entry.folder / (entry.cwd or Path()).expanduser()
    return StdioTransport(command, args, env, str(cwd), keep_alive=False, log_file=log)


def _open_log(entry: Entry) -> TextIO:
    entry.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return entry.log.open("w")
