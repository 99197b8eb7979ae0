"""The two objects that the server loads by name. `launch` sets `graph`, and the app's lifespan."""

from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware

from .guard import LocalOnly
from .page import page_routes
from .stored_threads import StoredThreads

graph: Any = None
app = Starlette(routes=page_routes(), middleware=[Middleware(LocalOnly), Middleware(StoredThreads)])
