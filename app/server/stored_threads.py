"""The server lists threads from its memory. This keeps that list the same as the one on disk."""

import asyncio
import json
import re
from typing import Any

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...runtime.storage.threads import ThreadInfo, open_saver
from .asgi import asks_for, client_of, with_body
from .config import GRAPH_ID

STATE_KEY = re.compile(r"[a-z]\w*")  # a checkpoint holds LangGraph's own channels too


class StoredThreads:
    """Before each request about threads, tells the server what the terminal or an earlier server did."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self._api = app, client_of(app)
        self._told: dict[str, ThreadInfo] = {}
        self._lock = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").startswith("/threads"):
            async with self._lock:
                await self._catch_up()
        if asks_for("POST /threads/search", scope):
            return await self._search(scope, receive, send)
        return await self.app(scope, receive, send)

    async def _search(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The server knows a thread's `values`, by which clients name it, only from a run of its own."""
        request = Request(scope, receive)
        body = await request.body()
        found = await self._api.post("/threads/search", content=body, headers=request.headers.raw)
        if found.is_error or "values" not in (json.loads(body).get("select") or ["values"]):
            return await self.app(*with_body(scope, receive, body), send)
        threads = await asyncio.to_thread(_with_values, found.json())
        headers = {name: value for name, value in found.headers.items() if name != "content-length"}
        return await Response(threads, headers=headers)(scope, receive, send)

    async def _catch_up(self) -> None:
        stored = await asyncio.to_thread(open_saver().threads)
        for gone in self._told.keys() - {thread.id for thread in stored}:
            await self._api.delete(f"/threads/{gone}")
            del self._told[gone]
        for thread in reversed(stored):  # the oldest first, since the server orders them by when it heard
            if self._told.get(thread.id) != thread:
                await self._tell(thread)
                self._told[thread.id] = thread

    async def _tell(self, thread: ThreadInfo) -> None:
        about = {"title": thread.title, "updated": thread.updated.isoformat()}
        about |= {"name": thread.name} if thread.name != thread.id else {}
        new = {"thread_id": thread.id, "metadata": {"graph_id": GRAPH_ID}, "if_exists": "do_nothing"}
        await self._api.post("/threads", json=new)
        await self._api.patch(f"/threads/{thread.id}", json={"metadata": about})


def _with_values(threads: list[dict[str, Any]]) -> bytes:
    for thread in threads:
        if values := open_saver().values(thread.get("thread_id", "")):
            thread["values"] = {key: value for key, value in values.items() if STATE_KEY.fullmatch(key)}
    return to_json(threads, fallback=str)
