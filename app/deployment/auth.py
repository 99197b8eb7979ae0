"""LangGraph's auth hooks, which both servers load: a key names a user, and a user has their own threads."""

import asyncio
from typing import Any

from langgraph_sdk import Auth

from ...runtime.users import require_users
from .users import identify

NEEDS_A_KEY = "This server needs a valid key, sent as `Authorization: Bearer KEY`."

auth = Auth()
require_users()


@auth.authenticate
async def authenticate(headers: dict[Any, Any]) -> Auth.types.MinimalUserDict:
    # LangGraph's server gives bytes, and Aegra text.
    given = headers.get("authorization") or headers.get(b"authorization", b"").decode("latin-1")
    if (found := await asyncio.to_thread(identify, given)) is None:
        raise Auth.exceptions.HTTPException(401, NEEDS_A_KEY)
    name, user = found
    return {"identity": name, "permissions": list(user.grants)}


@auth.on
async def nothing_else(ctx: Auth.types.AuthContext, value: Any) -> bool:
    """Crons are closed, and so is the store, which holds every user's memory."""
    return ctx.resource == "assistants" and ctx.action in ("read", "search")


@auth.on.threads
async def own_threads(ctx: Auth.types.AuthContext, value: Any) -> Auth.types.FilterType:
    owner = {"owner": ctx.user.identity}
    if ctx.action in ("create", "create_run", "update"):
        if value.get("metadata") is None:
            value["metadata"] = {}
        value["metadata"].update(owner)
    return {**owner}
