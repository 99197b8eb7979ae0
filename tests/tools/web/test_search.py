import pytest

from fakes.server import Response, Server
from surefoot.tools.catalogue import unavailable
from surefoot.tools.gate import call_tool
from surefoot.tools.web import search_web

QUERY = "fish & chips #1 in Köln?"
A, B = "https://a.example/?x=1&copy=2", "https://b.example/"
REPLIES = {
    "brave": {
        "web": {
            "results": [
                {
                    "title": "Fish &amp; chips",
                    "url": A,
                    "description": "<strong>Fresh</strong>",
                    "age": "May",
                },
                {"title": "Other", "url": B},
            ]
        }
    },
    "serper": {
        "organic": [
            {"title": "Fish & chips", "link": A, "snippet": "Fresh", "date": "May"},
            {"title": "Other", "link": B},
        ]
    },
    "searxng": {
        "results": [
            {"title": "Fish & chips", "url": A, "content": "Fresh", "publishedDate": "May"},
            {"title": "Other", "url": B, "content": "", "publishedDate": None},
        ]
    },
}


@pytest.fixture
def search(online, monkeypatch):
    async def against(engine, reply):
        with Server(lambda _: reply) as server:
            monkeypatch.setenv(f"SUREFOOT_{engine.upper()}_URL", server.url)
            monkeypatch.setenv(f"{engine.upper()}_API_KEY", "private-key")
            return await call_tool(search_web, {"query": QUERY}), server.requests[0]

    return against


@pytest.mark.parametrize(
    ("engine", "call", "key_header"),
    [
        ("brave", ("GET", "/web/search"), "x-subscription-token"),
        ("serper", ("POST", "/search"), "x-api-key"),
        ("searxng", ("GET", "/search"), None),
    ],
)
async def test_every_engine_gives_the_same_list(search, engine, call, key_header):
    result, request = await search(engine, REPLIES[engine])
    assert result.content == f"Fish & chips (May)\n{A}\nFresh\n\nOther\n{B}"
    assert (request.method, request.path) == call
    assert (request.query or request.json)["q"] == QUERY
    assert request.headers[key_header] == "private-key" if key_header else request.query["format"] == "json"


@pytest.mark.parametrize(("engine", "reply"), [("brave", {}), ("serper", {}), ("searxng", {"results": []})])
async def test_no_match_is_not_a_failure(search, engine, reply):
    assert (await search(engine, reply))[0].content == "Nothing was found."


@pytest.mark.parametrize(
    ("engine", "reply", "cause"),
    [
        ("brave", Response({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}, 422), "TOKEN_INVALID"),
        ("brave", Response({}, 429, {"retry-after": "60"}), "limiting requests"),
        ("brave", None, "unexpected form"),
        ("serper", Response({"message": "Not enough credits for private-key"}, 400), "credits for [hidden]"),
        ("searxng", Response("Forbidden", 403), "search.formats"),
        ("searxng", {"results": [], "unresponsive_engines": [["bing", "timeout"]]}, "no answer from bing"),
        ("searxng", "<html>", "not JSON"),
    ],
)
async def test_a_failure_names_its_cause(search, engine, reply, cause):
    assert cause in (await search(engine, reply))[0].error


def test_without_an_engine_it_says_what_to_set(online):
    assert "BRAVE_API_KEY" in unavailable(search_web)
