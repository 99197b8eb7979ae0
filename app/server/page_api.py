"""The few routes that the page needs beside LangGraph's. They stand behind the guard or the door."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Any

from langgraph.store.base import BaseStore
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...ledger.trip import export_trip
from ...runtime.context import Context
from ...runtime.memory import recall, with_settings, without_bad_settings
from ...runtime.run import Run, running
from ...runtime.sizes import SIZE_LIMIT
from ...runtime.users import acting_as
from ...tools.trip.desk import with_home_amounts
from . import uploads, views
from .asgi import THREAD, ask_server, asks_for, read_body, unfinished_run

STEPS_AT_A_TIME = 20
PRIVATE = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
# A user's file may be a page with a script, which must not run as part of this site.
A_FILE = PRIVATE | {"content-disposition": "attachment", "content-security-policy": "sandbox"}


async def langgraph_store() -> BaseStore:
    from langgraph_api.store import get_store  # not before the server has its settings

    return await get_store()


class PageApi:
    def __init__(self, app: ASGIApp, store: Callable[[], Awaitable[BaseStore]] = langgraph_store) -> None:
        self.app, self._store = app, store

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for pattern, answer in ROUTES.items():
            if found := asks_for(pattern, scope):
                with acting_as(scope.get("surefoot_user")):
                    response = await self._worded(answer(self, Request(scope, receive), *found.groups()))
                return await response(scope, receive, send)
        return await self.app(scope, receive, send)

    async def view(self, request: Request, thread: str) -> Any:
        first = request.query_params.get("first")
        run = await unfinished_run(self.app, request, thread)
        state = await ask_server(self.app, request, f"{thread}/state?subgraphs=true")
        return await views.thread_view(state, run, int(first) if first else None, await self._preferences())

    async def steps(self, request: Request, thread: str) -> Any:
        """The descriptions of earlier turns, the latest first, and where the next ones begin."""
        before = request.query_params.get("before")
        page = {"limit": STEPS_AT_A_TIME} | (
            {"before": {"configurable": {"checkpoint_id": before}}} if before else {}
        )
        states = await ask_server(self.app, request, f"{thread}/history", page)
        latest = {each["id"]: each for each in map(views.description, reversed(states)) if each}
        return {
            "turns": [*latest.values()][::-1],
            "next": states[-1]["checkpoint"]["checkpoint_id"] if states else None,
        }

    async def spreadsheet(self, request: Request, thread: str) -> Any:
        state = await ask_server(self.app, request, f"{thread}/state")
        if not (trip := (state["values"] or {}).get("trip")):
            raise ValueError("This thread has no trip.")
        priced = await with_home_amounts(trip, (await self._preferences()).home_currency)
        return export_trip(priced, "csv").encode("utf-8-sig")  # without the mark, Excel misreads it

    async def files(self, _: Request) -> Any:
        return await asyncio.to_thread(uploads.listing)

    async def upload(self, request: Request, name: str) -> Any:
        return {"path": await asyncio.to_thread(uploads.upload, name, await read_body(request, SIZE_LIMIT))}

    async def download(self, _: Request, path: str) -> Any:
        return await asyncio.to_thread(uploads.download, path)

    async def delete(self, _: Request, path: str) -> Any:
        return await asyncio.to_thread(uploads.delete, path)

    async def rows(self, _: Request, path: str) -> Any:
        """A statement as an import with no model will read it."""
        from ...tools.files.expenses import read_expenses

        with running(Run(preferences=(await self._preferences()).model_copy(update={"model": "none"}))):
            return (await read_expenses(path)).as_json()

    async def _preferences(self) -> Context:
        memory = await recall(await self._store())
        return with_settings(Context(), await asyncio.to_thread(without_bad_settings, memory))

    async def _worded(self, answering: Awaitable[Any]) -> Response:
        try:
            answer = await answering
        except HTTPException as refusal:
            return JSONResponse({"detail": refusal.detail}, refusal.status_code)
        except ClientDisconnect:
            return Response(status_code=400)
        except ValueError as fault:
            return JSONResponse({"detail": str(fault)}, 422)
        if isinstance(answer, bytes):
            return Response(answer, headers=A_FILE, media_type="application/octet-stream")
        return Response(json.dumps(answer, separators=(",", ":")), 200, PRIVATE, "application/json")


ROUTES: dict[str, Callable[..., Awaitable[Any]]] = {
    f"GET ({THREAD})/view": PageApi.view,
    f"GET ({THREAD})/steps": PageApi.steps,
    f"GET ({THREAD})/trip.csv": PageApi.spreadsheet,
    "GET /files": PageApi.files,
    "PUT /files/(.+)": PageApi.upload,
    "GET /files/(.+)": PageApi.download,
    "DELETE /files/(.+)": PageApi.delete,
    "GET /rows/(.+)": PageApi.rows,
}
