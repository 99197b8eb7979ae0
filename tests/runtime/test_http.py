import asyncio
import gzip
import time
from itertools import repeat

import pytest

from fakes.server import Response, Server
from surefoot.runtime import http
from surefoot.runtime.http import ServiceError, get_json
from surefoot.runtime.sizes import SIZE_LIMIT

pytestmark = pytest.mark.usefixtures("online")
PACKED = {"content-encoding": "gzip"}


async def test_a_packed_reply_is_unpacked():
    with Server(lambda _: Response(gzip.compress(b'{"a": 1}'), headers=PACKED)) as service:
        assert await get_json("Maps", service.url) == {"a": 1}


@pytest.mark.parametrize(
    "reply",
    [Response(repeat(" " * 100_000)), Response(gzip.compress(b" " * (SIZE_LIMIT + 1)), headers=PACKED)],
)
async def test_a_reply_is_read_only_up_to_the_limit(reply):
    with (
        Server(lambda _: reply) as service,
        pytest.raises(ServiceError, match="Maps is over the limit of 10 MB"),
    ):
        await get_json("Maps", service.url)


async def test_a_reply_that_trickles_for_ever_is_given_up(monkeypatch):
    monkeypatch.setattr(http, "TIMEOUT_SECONDS", 0.3)
    monkeypatch.setattr(http, "_client", http.httpx.AsyncClient)  # the shared one would keep that timeout
    drops = (time.sleep(0.01) or " " for _ in repeat(None))
    with Server(lambda _: Response(drops)) as service, pytest.raises(ServiceError, match="did not answer"):
        await get_json("Maps", service.url)


async def test_a_paced_server_gets_one_request_at_once_and_no_long_queue(monkeypatch):
    monkeypatch.setattr(http, "PACES", {"127.0.0.1": 20})
    monkeypatch.setattr(http, "_free_at", {})
    with Server(lambda _: {}) as service:
        await get_json("Maps", service.url)
        calls = [asyncio.create_task(get_json("Maps", service.url)) for _ in range(2)]
        [refused], [waiting] = await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
        waiting.cancel()
    assert "Too many requests are waiting" in str(refused.exception())
    assert len(service.requests) == 1


async def test_a_refusal_is_given_in_the_services_words():
    refusal = Response({"error": True, "reason": "Daily limit."}, 429, {"retry-after": "60"})
    with Server(lambda _: refusal) as service, pytest.raises(ServiceError, match=r"later\. Daily limit\.$"):
        await get_json("Maps", service.url)


async def test_a_url_with_no_scheme_is_named_as_the_cause():
    with pytest.raises(ServiceError, match="URL that is set for Maps"):
        await get_json("Maps", "localhost/route")
