"""Chat clients regenerate an answer by rerunning the step that added it, which only joins replies."""

import json
from contextlib import suppress
from typing import Any

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from .asgi import THREAD, asks_for, client_of, with_body


class Regenerating:
    """Moves a rerun of `merge` back to the start of its turn."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self._api = app, client_of(app)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if found := asks_for(f"POST ({THREAD})/runs(/stream|/wait)?", scope):
            body = await Request(scope, receive).body()
            with suppress(ValueError, LookupError, TypeError, AttributeError):  # the server words the refusal
                body = await self._rewound(found[1], json.loads(body)) or body
            scope, receive = with_body(scope, receive, body)
        await self.app(scope, receive, send)

    async def _rewound(self, thread: str, run: dict[str, Any]) -> bytes | None:
        chosen = run.pop("checkpoint_id", None) or (run.get("checkpoint") or {}).get("checkpoint_id")
        if not chosen or run.get("input") is not None or run.get("command"):
            return None
        state = await self._state(thread, chosen)
        if state["next"] != ["merge"]:
            return None
        while state["next"] != ["router"]:
            state = await self._state(thread, state["parent_checkpoint"]["checkpoint_id"])
        return json.dumps(run | {"checkpoint": state["checkpoint"]}).encode()

    async def _state(self, thread: str, checkpoint: str) -> dict[str, Any]:
        asked = {"checkpoint": {"checkpoint_id": checkpoint}}
        return (await self._api.post(f"{thread}/state/checkpoint", json=asked)).json()
