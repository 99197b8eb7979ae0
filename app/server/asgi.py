"""For middleware that looks into a request before the server does."""

import httpx
from starlette.types import ASGIApp, Message, Receive, Scope


def client_of(app: ASGIApp) -> httpx.AsyncClient:
    """Calls the server behind a middleware, in this process."""
    inside = httpx.ASGITransport(app, root_path="/noauth")
    return httpx.AsyncClient(transport=inside, base_url="http://localhost/noauth")


def with_body(scope: Scope, receive: Receive, body: bytes) -> tuple[Scope, Receive]:
    """The same request, whose own body has been read, with this one."""
    headers = [(name, value) for name, value in scope["headers"] if name != b"content-length"]
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}, receive_again
