"""The door before the API. It is the same on every server, whatever routes that server has of its own."""

import json
import re
from typing import Any

import httpx
from langgraph_sdk import Auth
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .auth import authenticate
from .rate import Rate
from .requests import ROUTES, THREAD, Run

OPEN = re.compile(r"(GET|HEAD) /(web/[\w.-]+|ok|ready|live)?")
# The servers give meaning to others: one skips auth, and some redirect a trace or enter the run's config.
HEADERS = {b"accept", b"authorization", b"host", b"last-event-id", b"user-agent"}
BODY_BYTES = 4_000_000  # room for the longest message, with every character escaped


class Door:
    def __init__(self, app: ASGIApp, redis: Any = None) -> None:
        self.app, self._rate = app, Rate(redis)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        if scope["type"] == "lifespan" or OPEN.fullmatch(f"{scope['method']} {scope['path']}"):
            return await self.app(scope, receive, send)
        try:
            body = await self._admit(Request(scope, receive))
        except (HTTPException, Auth.exceptions.HTTPException) as no:
            return await JSONResponse({"detail": no.detail}, no.status_code, no.headers)(scope, receive, send)
        except ClientDisconnect:
            return None
        headers = [(name, value) for name, value in scope["headers"] if name in HEADERS]
        headers += [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_checked() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app({**scope, "headers": headers}, receive_checked, send)

    async def _admit(self, request: Request) -> bytes:
        """The body to pass on. It is written anew, so that the server reads just what was checked."""
        user = await authenticate(dict(request.headers))
        shape = _shape_of(f"{request.method} {request.scope['path']}")
        if over := await self._rate.exceeded(user["identity"], is_turn=shape is Run):
            limit, seconds = over
            advice = f"That is over the limit of {limit}; try again in {seconds} s."
            raise HTTPException(429, advice, {"retry-after": str(seconds)})
        if shape is None:
            return b""
        body = _checked(shape, await _read(request))
        if shape is Run and (command := body.get("command")):
            command["resume"] = await self._addressed(command["resume"], request)
        return json.dumps(body).encode()

    async def _addressed(self, resume: dict[str, Any], request: Request) -> dict[str, Any]:
        """Tie an answer to the pause that waits now.

        A run whose worker died is repeated with the same command, which must not approve the next pause too.
        """
        state: dict[str, Any] = {}
        if thread := re.match(THREAD, request.scope["path"]):
            inside = httpx.ASGITransport(self._inside(request.scope), raise_app_exceptions=False)
            async with httpx.AsyncClient(transport=inside, base_url="http://localhost") as api:
                key = {"authorization": request.headers["authorization"].encode("latin-1")}
                reply = await api.get(f"{thread[0]}/state", headers=key)  # pyright: ignore[reportArgumentType]
            if reply.is_error:
                raise HTTPException(reply.status_code, "That thread could not be read.")
            state = reply.json()
        waiting = [pause["id"] for task in state.get("tasks", ()) for pause in task.get("interrupts") or ()]
        if waiting and "decisions" in resume:
            return {waiting[0]: resume}
        if resume.keys() <= set(waiting):
            return resume
        raise HTTPException(409, "Nothing in this thread is waiting for that answer.")

    def _inside(self, outer: Scope) -> ASGIApp:
        """The server behind the door, for a request of the door's own."""
        return lambda scope, receive, send: self.app({**scope, "app": outer["app"]}, receive, send)


def _shape_of(request: str) -> type[BaseModel] | None:
    for pattern, shape in ROUTES:
        if re.fullmatch(pattern, request):
            return shape
    raise HTTPException(403, f"{request[:200]} is not open to users of this server.")


async def _read(request: Request) -> bytearray:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > BODY_BYTES:
            raise HTTPException(413, f"The request is over the limit of {BODY_BYTES:,} bytes.")
    return body


def _checked(shape: type[BaseModel], body: bytearray) -> dict[str, Any]:
    try:
        # Postgres can store neither a NUL nor half a surrogate pair, as a cut emoji leaves.
        text = json.dumps(json.loads(body or b"{}"), ensure_ascii=False).encode(errors="replace")
        text = re.sub(rb"(\\\\)|\\u0000", rb"\1", text)
        return shape.model_validate_json(text).model_dump(exclude_unset=True)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "The request"
        is_extra = problem["type"] == "extra_forbidden"
        reason = "may not be set by users of this server" if is_extra else f"is not valid: {problem['msg']}"
        raise HTTPException(422, f"{place} {reason}.") from None
    except (ValueError, RecursionError):
        raise HTTPException(422, "The request is not valid JSON.") from None
