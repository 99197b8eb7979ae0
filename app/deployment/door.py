"""The door before the API. It is the same on every server, whatever routes that server has of its own."""

import json
import re
from contextlib import suppress
from typing import Any

from langgraph.constants import END
from langgraph_sdk import Auth
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..server.asgi import THREAD, ask_server, asks_for, plain_headers, read_body, unfinished_run, with_body
from ..server.page import OPEN
from ..server.page_api import ROUTES as PAGE_ROUTES
from .auth import authenticate
from .rate import Rate
from .requests import ROUTES, Run

BODY_BYTES = 4_000_000  # room for the longest message, with every character escaped
# Postgres can store neither a NUL nor half a surrogate pair, as a cut emoji leaves.
UNSTORABLE = re.compile(r"(?P<backslash>\\\\)|\\u0000|[\ud800-\udfff]")


class Door:
    def __init__(self, app: ASGIApp, redis: Any = None, can_select: bool = True) -> None:
        """Aegra refuses a search that selects fields. Without `can_select` it gets them all."""
        self.app, self._rate, self._can_select = app, Rate(redis), can_select

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        if scope["type"] == "lifespan" or asks_for(OPEN, scope):
            return await self.app(scope, receive, send)
        try:
            body = await self._admit(Request(scope, receive))
        except (HTTPException, Auth.exceptions.HTTPException) as no:
            return await JSONResponse({"detail": no.detail}, no.status_code, no.headers)(scope, receive, send)
        except ClientDisconnect:
            return None
        scope = {**scope, "headers": plain_headers(scope)}
        return await self.app(*((scope, receive) if body is None else with_body(scope, receive, body)), send)

    async def _admit(self, request: Request) -> bytes | None:
        """The body to pass on. It is written anew, so that the server reads just what was checked.

        None for the page's own routes, which read and check their own.
        """
        user = await authenticate(dict(request.headers))
        is_for_page = any(asks_for(pattern, request.scope) for pattern in PAGE_ROUTES)
        shape = None if is_for_page else _shape_of(request.scope)
        if over := await self._rate.exceeded(user["identity"], is_turn=shape is Run):
            limit, seconds = over
            advice = f"That is over the limit of {limit}; try again in {seconds} s."
            raise HTTPException(429, advice, {"retry-after": str(seconds)})
        if is_for_page:
            request.scope["surefoot_user"] = user["identity"]
            return None
        # The run would go on, and save the thread again with no owner.
        if request.method == "DELETE" and await self._is_answering(request):
            raise HTTPException(409, "This thread is still answering; cancel its run, then delete it.")
        if shape is None:
            return b""
        body = _checked(shape, await read_body(request, BODY_BYTES))
        if shape is Run and (command := body.get("command")):
            command["resume"] = await self._addressed(command["resume"], request)
        elif shape is Run:
            await self._keep_stopped_step(request)
        elif not self._can_select:
            body.pop("select", None)
        return json.dumps(body).encode()

    async def _is_answering(self, request: Request) -> bool:
        run = await unfinished_run(self.app, request, request.scope["path"])
        return bool(run) or (await self._about_thread(request))["status"] == "busy"

    async def _keep_stopped_step(self, request: Request) -> None:
        """A run can stop between a node's writes and their checkpoint.

        The thread's state then shows them, as a total that the user has seen, but a new message drops them.
        """
        with suppress(HTTPException):  # about a thread that is not there, the server has the last word
            runs: Any = await self._about_thread(request, "/runs?limit=1")
            if runs and runs[0]["status"] in ("interrupted", "error", "timeout"):
                tasks = (await self._about_thread(request, "/state")).get("tasks", ())
                if any("trip" in (task.get("result") or ()) for task in tasks):
                    await self._about_thread(request, "/state", {"values": None, "as_node": END})

    async def _addressed(self, resume: dict[str, Any], request: Request) -> dict[str, Any]:
        """Tie an answer to the pause that waits now.

        A run whose worker died is repeated with the same command, which must not approve the next pause too.
        """
        state = await self._about_thread(request, "/state")
        waiting = [pause["id"] for task in state.get("tasks", ()) for pause in task.get("interrupts") or ()]
        if waiting and "decisions" in resume:
            return {waiting[0]: resume}
        if resume.keys() <= set(waiting):
            return resume
        raise HTTPException(409, "Nothing in this thread is waiting for that answer.")

    async def _about_thread(self, request: Request, part: str = "", post: Any = None) -> dict[str, Any]:
        """Ask the server behind the door, as the same user, about the thread that a request names."""
        thread = re.match(THREAD, request.scope["path"])
        return await ask_server(self.app, request, thread[0] + part, post) if thread else {}


def _shape_of(scope: Scope) -> type[BaseModel] | None:
    for pattern, shape in ROUTES:
        if asks_for(pattern, scope):
            return shape
    raise HTTPException(403, f"{scope['method']} {scope['path'][:200]} is not open to users of this server.")


def _checked(shape: type[BaseModel], body: bytes) -> dict[str, Any]:
    try:
        text = json.dumps(json.loads(body or b"{}"), ensure_ascii=False)
        text = UNSTORABLE.sub(lambda found: found["backslash"] or "\N{REPLACEMENT CHARACTER}", text)
        return shape.model_validate_json(text).model_dump(exclude_unset=True)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"])) or "The request"
        is_extra = problem["type"] == "extra_forbidden"
        reason = "may not be set by users of this server" if is_extra else f"is not valid: {problem['msg']}"
        raise HTTPException(422, f"{place} {reason}.") from None
    except (ValueError, RecursionError):
        raise HTTPException(422, "The request is not valid JSON.") from None
