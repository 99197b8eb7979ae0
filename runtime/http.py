"""Calls to outside services, with their timeouts, retries and error wording in one place."""

import asyncio
from collections.abc import Container
from functools import cache
from typing import Any

import httpx

from .loop import on_shared_loop
from .settings import Settings

USER_AGENT = "surefoot/0.1 (open-source assistant)"
TIMEOUT_SECONDS = 10
ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 5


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
        response = await on_shared_loop(_send(method, url, options))
    except httpx.TimeoutException:
        raise ServiceError(f"{service} did not answer within {TIMEOUT_SECONDS} seconds.") from None
    except httpx.HTTPError as error:
        raise ServiceError(f"{service} could not be reached ({type(error).__name__}).") from None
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


async def _send(method: str, url: str, options: dict[str, Any]) -> httpx.Response:
    for attempt in range(ATTEMPTS - 1 if method == "GET" else 0):
        response = await _client().request(method, url, **options)
        if response.status_code != 429 and not response.is_server_error:
            return response
        asked = response.headers.get("retry-after", "")
        wait = float(asked) if asked.isdecimal() else 0.2 * 2**attempt
        if wait > LONGEST_WAIT_SECONDS:
            return response
        await asyncio.sleep(wait)
    return await _client().request(method, url, **options)


@cache
def _client() -> httpx.AsyncClient:
    client = httpx.AsyncClient(timeout=TIMEOUT_SECONDS, headers={"User-Agent": USER_AGENT})
    client.cookies.jar.set_cookie = lambda cookie: None  # users share this client
    return client


def _excerpt(response: httpx.Response) -> str:
    return " ".join(response.text[:200].split())
