"""The page and the door, for LangGraph's own server. deploy/langgraph.json names it."""

from starlette.applications import Starlette
from starlette.middleware import Middleware

from ..server.page import page_routes
from ..server.page_api import PageApi
from .door import Door

app = Starlette(routes=page_routes(), middleware=[Middleware(Door), Middleware(PageApi)])
