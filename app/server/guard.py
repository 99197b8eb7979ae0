"""Keeping out other websites that the user has open, and other users of the machine."""

import os
import re
import secrets

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ...runtime.settings import home
from ...runtime.storage.database import explained, lock
from .asgi import asks_for
from .config import CORS, is_loopback
from .page import OPEN

NEEDS_TOKEN = "Send the token in the address that `surefoot serve` printed, as `Authorization: Bearer TOKEN`."


def token() -> str:
    """SUREFOOT_TOKEN, or else one that is made once and kept where only this user can read it."""
    if chosen := os.environ.get("SUREFOOT_TOKEN", "").strip():
        return chosen
    with explained(file := home() / "token"), lock(file, "token"):
        if not (file.exists() and file.read_text().strip()):
            file.touch(mode=0o600)
            file.write_text(secrets.token_hex(24))
        return file.read_text().strip()


class LocalOnly:
    """CORS only hides an answer from another site. This keeps its request from running at all."""

    def __init__(self, app: ASGIApp, token: str | None = None) -> None:
        self.app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Only the server's own in-process client can set that root path.
        is_outside = scope["type"] != "lifespan" and scope.get("root_path") != "/noauth"
        refusal = self._refusal(HTTPConnection(scope)) if is_outside else None
        await (refusal or self.app)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> JSONResponse | None:
        if objection := _objection(request.headers):
            return JSONResponse({"detail": objection}, 403)
        is_preflight = (
            asks_for("OPTIONS .*", request.scope) and "access-control-request-method" in request.headers
        )
        if self._token is None or is_preflight or asks_for(OPEN, request.scope):
            return None
        given = [
            request.headers.get("authorization", "").rpartition(" ")[2],
            request.headers.get("x-api-key", ""),  # what LangGraph's clients send
            request.query_params.get("token", ""),
        ]
        is_right = any(secrets.compare_digest(each.encode(), self._token.encode()) for each in given)
        return None if is_right else JSONResponse({"detail": NEEDS_TOKEN}, 401)


def _objection(headers: Headers) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    # A site can point its own name at 127.0.0.1, and the browser then takes this server for part of it.
    if not is_loopback(re.sub(r":\d+$", "", host).strip("[]").lower()):
        return "This server answers only at localhost or 127.0.0.1."
    is_known = origin in (None, f"http://{host}", *CORS["allow_origins"])
    if is_known or re.fullmatch(CORS["allow_origin_regex"], origin or ""):
        return None
    return "Other websites may not use this server."
