"""The two objects that the server loads by name. `launch` sets `graph`, and the app's lifespan."""

from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware

from .guard import LocalOnly, token
from .page import page_routes
from .page_api import PageApi
from .regenerating import Regenerating
from .stored_threads import StoredThreads

graph: Any = None
app = Starlette(
    routes=page_routes(),
    middleware=[
        Middleware(LocalOnly, token()),
        Middleware(StoredThreads),
        Middleware(Regenerating),
        Middleware(PageApi),
    ],
)
