"""The server lists threads from its memory. This keeps that list the same as the one on disk."""

import asyncio

import httpx
from starlette.types import ASGIApp, Receive, Scope, Send

from ...runtime.storage.threads import ThreadInfo, open_saver
from .config import GRAPH_ID


class StoredThreads:
    """Before each request about threads, tells the server what the terminal or an earlier server did."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        inside = httpx.ASGITransport(app, root_path="/noauth")
        self._api = httpx.AsyncClient(transport=inside, base_url="http://localhost/noauth")
        self._told: dict[str, ThreadInfo] = {}
        self._lock = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").startswith("/threads"):
            async with self._lock:
                await self._catch_up()
        await self.app(scope, receive, send)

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
