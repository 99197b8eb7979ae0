"""With no key to ask for, the server must tell this machine's user from a website open in their browser."""

import re

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from .config import CORS, is_loopback


class LocalOnly:
    """CORS only hides an answer from another site. This keeps its request from running at all."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Only the server's own in-process client can set that root path.
        is_outside = scope["type"] != "lifespan" and scope.get("root_path") != "/noauth"
        refusal = _refusal(Headers(scope=scope)) if is_outside else None
        await (JSONResponse({"detail": refusal}, 403) if refusal else self.app)(scope, receive, send)


def _refusal(headers: Headers) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    # A site can point its own name at 127.0.0.1, and the browser then takes this server for part of it.
    if not is_loopback(re.sub(r":\d+$", "", host).strip("[]").lower()):
        return "This server answers only at localhost or 127.0.0.1."
    if origin in (None, f"http://{host}", *CORS["allow_origins"]):
        return None
    return (
        None
        if re.fullmatch(CORS["allow_origin_regex"], origin)
        else "Other websites may not use this server."
    )
