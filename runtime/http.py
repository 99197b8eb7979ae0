"""Calls to outside services, with their timeouts, retries, size limit and error wording in one place."""

import asyncio
import time
from collections.abc import Container
from contextlib import suppress
from functools import cache
from typing import Any

import httpx

from .loop import on_shared_loop
from .settings import Settings
from .sizes import SIZE_LIMIT, TooLarge

USER_AGENT = "surefoot (open-source assistant)"
TIMEOUT_SECONDS = 10
ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 5
LONGEST_QUEUE_SECONDS = 30
ENCODINGS = ("identity", "gzip", "deflate")  # others, or two stacked, can unpack one chunk to gigabytes
# The seconds between requests that a public server's terms ask for.
PACES = {"router.project-osrm.org": 1.0, "routing.openstreetmap.de": 1.0}

_free_at: dict[str, float] = {}  # changed only on the shared loop


class ServiceError(Exception):
    """A service could not answer. The message is fit to show to the user."""


def require_online(service: str) -> None:
    if Settings.current().offline:
        raise ServiceError(f"{service} was not contacted, because SUREFOOT_OFFLINE is set.")


async def request(
    service: str, method: str, url: str, *, expect: Container[int] = (), **options: Any
) -> httpx.Response:
    """Send a request and return a successful reply, or one whose status the caller says to `expect`.

    Only GET is retried: anything else may already have had its effect.
    """
    require_online(service)
    try:
        response = await on_shared_loop(_send(service, method, url, options))
    except (httpx.TimeoutException, TimeoutError):
        raise ServiceError(f"{service} did not answer within {TIMEOUT_SECONDS} seconds.") from None
    except (httpx.UnsupportedProtocol, httpx.InvalidURL):
        raise ServiceError(f"The URL that is set for {service} is not a whole http(s) address.") from None
    except httpx.HTTPError as error:
        raise ServiceError(f"{service} could not be reached ({type(error).__name__}).") from None
    except TooLarge as error:
        raise ServiceError(str(error)) from None
    if response.is_success or response.status_code in expect:
        return response
    if response.status_code == 429:
        raise ServiceError(f"{service} is limiting requests; try again later. {_excerpt(response)}".strip())
    raise ServiceError(f"{service} answered HTTP {response.status_code}. {_excerpt(response)}".strip())


async def get_json(service: str, url: str, **options: Any) -> Any:
    return read_json(service, await request(service, "GET", url, **options))


def read_json(service: str, response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        raise ServiceError(f"{service} sent a reply that is not JSON.") from None


async def read_body(response: httpx.Response, name: str) -> bytes:
    """The body of a streamed reply, unpacked. Reading stops at the size limit."""
    length = response.headers.get("content-length", "")
    if length.isdecimal() and int(length) > SIZE_LIMIT:
        raise TooLarge(name)
    if (encoding := response.headers.get("content-encoding") or "identity").lower() not in ENCODINGS:
        raise ServiceError(f"{name} is compressed as {encoding}, which was not asked for.")
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > SIZE_LIMIT:
            raise TooLarge(name)
    return bytes(body)


async def _send(service: str, method: str, url: str, options: dict[str, Any]) -> httpx.Response:
    for attempt in range(ATTEMPTS - 1 if method == "GET" else 0):
        response = await _send_once(service, method, url, options)
        if response.status_code != 429 and not response.is_server_error:
            return response
        asked = response.headers.get("retry-after", "")
        wait = float(asked) if asked.isdecimal() else 0.2 * 2**attempt
        if wait > LONGEST_WAIT_SECONDS:
            return response
        await asyncio.sleep(wait)
    return await _send_once(service, method, url, options)


async def _send_once(service: str, method: str, url: str, options: dict[str, Any]) -> httpx.Response:
    await _keep_pace(service, httpx.URL(url).host)
    # httpx's own timeout starts again with each byte, so a reply that trickles would never end.
    async with asyncio.timeout(TIMEOUT_SECONDS), _client().stream(method, url, **options) as response:
        body = await read_body(response, f"The reply of {service}")
    response.headers.pop("content-encoding", None)
    return httpx.Response(
        response.status_code, headers=response.headers, content=body, request=response.request
    )


async def _keep_pace(service: str, host: str) -> None:
    if host not in PACES:
        return
    now = time.monotonic()
    wait = max(_free_at.get(host, now) - now, 0)
    if wait > LONGEST_QUEUE_SECONDS:
        raise ServiceError(f"Too many requests are waiting for {service}'s public server; try again later.")
    _free_at[host] = now + wait + PACES[host]
    await asyncio.sleep(wait)


@cache
def _client() -> httpx.AsyncClient:
    headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
    client = httpx.AsyncClient(timeout=TIMEOUT_SECONDS, headers=headers)
    client.cookies.jar.set_cookie = lambda cookie: None  # users share this client
    return client


def _excerpt(response: httpx.Response) -> str:
    """The service's own words, out of their JSON if it has them under a usual key."""
    words = response.text
    with suppress(ValueError, AttributeError):
        reply = response.json()
        words = str(reply.get("reason") or reply.get("message") or words)
    return " ".join(words[:200].split())
