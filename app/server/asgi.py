"""For middleware that looks into a request before the server does."""

import asyncio
import re
from typing import Any

import httpx
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# The servers give meaning to others: one skips auth, and some redirect a trace or enter the run's config.
HEADERS = {b"accept", b"authorization", b"host", b"last-event-id", b"user-agent"}
UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
THREAD = f"/threads/{UUID}"
STOPPING_SECONDS = 30


def asks_for(pattern: str, scope: Scope) -> re.Match[str] | None:
    """Match a request with a pattern such as `GET /files/(.+)`."""
    return re.fullmatch(pattern, f"{scope.get('method')} {scope.get('path')}")


def client_of(app: ASGIApp) -> httpx.AsyncClient:
    """Calls the server behind a middleware, in this process."""
    inside = httpx.ASGITransport(app, root_path="/noauth")
    return httpx.AsyncClient(transport=inside, base_url="http://localhost/noauth")


async def ask_server(app: ASGIApp, request: Request, path: str, post: Any = None) -> Any:
    """Ask the server behind a middleware, as the user who made `request`."""

    async def server(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, "app": request.app, "headers": plain_headers(request.scope)}, receive, send)

    async with httpx.AsyncClient(transport=httpx.ASGITransport(server)) as api:
        reply = await api.request("POST" if post else "GET", f"http://localhost{path}", json=post)
    if reply.is_error:
        raise HTTPException(reply.status_code, "That thread could not be read.")
    return reply.json()


async def unfinished_run(app: ASGIApp, request: Request, thread: str) -> dict[str, Any] | None:
    """A cancelled run is reported as ended a moment before it stops writing, so this waits for that."""
    for _ in range(STOPPING_SECONDS * 10):
        # In the order in which a run goes through them, so that none is missed.
        asked = [f"{thread}/runs?status={status}&limit=1" for status in ("pending", "running")]
        runs = [run for path in asked for run in await ask_server(app, request, path)]
        if runs:
            return runs[-1]
        if (await ask_server(app, request, thread))["status"] != "busy":
            break
        await asyncio.sleep(0.1)
    return None


def plain_headers(scope: Scope) -> list[tuple[bytes, bytes]]:
    passed = [(name, value) for name, value in scope["headers"] if name in HEADERS]
    return [*passed, (b"content-type", b"application/json")]


async def read_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > limit:
            raise HTTPException(413, f"The request is over the limit of {limit:,} bytes.")
    return bytes(body)


def with_body(scope: Scope, receive: Receive, body: bytes) -> tuple[Scope, Receive]:
    """The same request, whose own body has been read, with this one."""
    headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, receive_again
