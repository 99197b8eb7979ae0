"""Web search through Brave, Serper or SearXNG: the first of them that is configured."""

import html
import re
from collections.abc import Awaitable, Callable
from typing import Any

from langchain_core.tools import tool
from pydantic import Field

from ...runtime.http import ServiceError, get_json, read_json, request
from ...runtime.settings import EnvSettings
from ..replies import expecting
from ..traits import lookup

RESULTS = 5
SNIPPET_CHARACTERS = 300
EMPHASIS = re.compile(r"</?(strong|b|em)>")

Hit = dict[str, Any]


class SearchSettings(EnvSettings):
    brave_key: str = Field("", alias="BRAVE_API_KEY", repr=False)
    brave_url: str = "https://api.search.brave.com/res/v1"
    serper_key: str = Field("", alias="SERPER_API_KEY", repr=False)
    serper_url: str = "https://google.serper.dev"
    searxng_url: str = ""


def _setup() -> str | None:
    return None if _engine() else "set BRAVE_API_KEY, SERPER_API_KEY or SUREFOOT_SEARXNG_URL"


@lookup(
    "search the web for reviews of this laptop",
    "what is the latest news about the election",
    "look up who won the match last night",
    "how much does the new iPhone cost these days",
    "google the best restaurants in Lisbon",
    "find articles and sources online about heat pumps",
    lists_links=True,
    setup=_setup,
)
@tool
async def search_web(query: str) -> str:
    """Search the web."""
    if (engine := _engine()) is None:
        raise ServiceError(f"To search the web, {_setup()}.")
    if not query.strip():
        raise ValueError("The query is empty.")
    with expecting("The search engine"):
        hits = await engine(query, SearchSettings.current())
        # The query is never echoed: addresses in this text are fetched without approval.
        return "\n\n".join(map(_describe, hits[:RESULTS])) or "Nothing was found."


def _engine() -> Callable[[str, SearchSettings], Awaitable[list[Hit]]] | None:
    settings = SearchSettings.current()
    engines = {_brave: settings.brave_key, _serper: settings.serper_key, _searxng: settings.searxng_url}
    return next((engine for engine, configured in engines.items() if configured), None)


async def _brave(query: str, settings: SearchSettings) -> list[Hit]:
    reply = await get_json(
        "Brave Search",
        f"{settings.brave_url.rstrip('/')}/web/search",
        params={"q": " ".join(query.split()[:50])[:400], "count": RESULTS},
        headers={"X-Subscription-Token": settings.brave_key, "Accept": "application/json"},
    )
    return (reply.get("web") or {}).get("results") or []


async def _serper(query: str, settings: SearchSettings) -> list[Hit]:
    url, headers = f"{settings.serper_url.rstrip('/')}/search", {"X-API-KEY": settings.serper_key}
    response = await request("Serper", "POST", url, json={"q": query, "num": RESULTS}, headers=headers)
    return read_json("Serper", response).get("organic") or []


async def _searxng(query: str, settings: SearchSettings) -> list[Hit]:
    url = f"{settings.searxng_url.rstrip('/').removesuffix('/search')}/search"
    response = await request("SearXNG", "GET", url, params={"q": query, "format": "json"}, expect=[403])
    if response.status_code == 403:
        raise ServiceError("SearXNG refused the request. Add json to search.formats in its settings.yml.")
    reply = read_json("SearXNG", response)
    if not reply["results"] and (silent := reply.get("unresponsive_engines")):
        raise ServiceError(f"SearXNG got no answer from {', '.join(engine for engine, *_ in silent)}.")
    return reply["results"]


def _describe(hit: Hit) -> str:
    def field(*names: str) -> str:
        """The engines differ only in what they call each field."""
        text = next(filter(None, map(hit.get, names)), "")
        return " ".join(html.unescape(EMPHASIS.sub("", text)).split())[:SNIPPET_CHARACTERS]

    date = field("age", "date", "publishedDate")
    title = field("title") + (date and f" ({date})")
    lines = (title, hit.get("url") or hit["link"], field("description", "snippet", "content"))
    return "\n".join(filter(None, lines))
