"""The page and the door, for Aegra. aegra.json names it."""
# pyright: reportMissingImports=false

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aegra_api.core.auth_middleware import get_auth_instance
from aegra_api.core.database import db_manager
from aegra_api.settings import settings
from fastapi import FastAPI
from langgraph.store.base import BaseStore
from redis.asyncio import BlockingConnectionPool, Redis
from sqlalchemy.exc import IntegrityError
from starlette.requests import Request
from starlette.responses import JSONResponse

from ...runtime import memory
from ..server.page import page_routes
from ..server.page_api import PageApi
from .auth import auth
from .door import Door
from .forgetting import erase_from_database
from .streams import mend_streams

BUSY = "This thread is still answering another message; send this one again when it has finished."

mend_streams()
memory.erasers.append(erase_from_database)
redis = Redis.from_pool(BlockingConnectionPool.from_url(settings.redis.REDIS_URL, health_check_interval=30))


@asynccontextmanager
async def serving(_: FastAPI) -> AsyncIterator[None]:
    if get_auth_instance() is not auth:  # Aegra would carry on, and take everybody for one user
        raise RuntimeError("Aegra has not loaded Surefoot's auth; check `auth.path` in its config.")
    gc.freeze()  # what has been loaded is here for good, and collections need not look through it
    async with redis:
        yield


async def store() -> BaseStore:
    return db_manager.get_store()


async def refuse_second_run(_: Request, error: Exception) -> JSONResponse:
    """One of the rules in migrate.py has kept a run from being stored."""
    return JSONResponse({"detail": BUSY}, 409)


app = FastAPI(routes=page_routes(), lifespan=serving, exception_handlers={IntegrityError: refuse_second_run})
app.add_middleware(PageApi, store=store)
app.add_middleware(Door, redis=redis, can_select=False)  # the last is the outermost
