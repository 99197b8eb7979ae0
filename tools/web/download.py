"""A GET of an address that anyone may have chosen: checked at every hop, and bounded in size and time."""

import asyncio
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import httpx

from ...runtime.http import USER_AGENT, ServiceError, read_body
from .addresses import check_address, parse_url

TIME_LIMIT_SECONDS = 20
CONNECT_SECONDS = 5
REDIRECT_LIMIT = 10

_certificates = cache(httpx.create_ssl_context)


class Download(NamedTuple):
    url: str
    """Where the redirects ended."""
    status: int
    content_type: str
    body: bytes


async def download(url: str) -> Download:
    """What `url` answers, whatever the status. Raises `ServiceError` or `TooLarge`, worded for the user."""
    target, cookies = parse_url(url), httpx.Cookies()
    try:
        async with asyncio.timeout(TIME_LIMIT_SECONDS):
            for _ in range(REDIRECT_LIMIT + 1):
                response, body = await _get(target, cookies)
                if not response.has_redirect_location:
                    kind = response.headers.get("content-type", "")
                    return Download(str(target), response.status_code, kind, body)
                target = target.join(response.headers["location"])
    except TimeoutError:
        raise ServiceError(f"{target.host} took longer than {TIME_LIMIT_SECONDS} seconds.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise ServiceError(f"{target.host} could not be read: {cause}.") from None
    raise ServiceError(f"{url} redirects more than {REDIRECT_LIMIT} times.")


async def _get(url: httpx.URL, cookies: httpx.Cookies) -> tuple[httpx.Response, bytes]:
    *first, last = await check_address(str(url))
    for address in first:
        with suppress(httpx.ConnectError, httpx.ConnectTimeout):
            return await _get_from(address, url, cookies)
    return await _get_from(last, url, cookies)


async def _get_from(address: str, url: httpx.URL, cookies: httpx.Cookies) -> tuple[httpx.Response, bytes]:
    """Connect to the address that was checked, while the request and the certificate go by the name."""
    headers = {"User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": "gzip"}
    named = httpx.Request("GET", url, headers=headers, cookies=cookies)
    options = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": CONNECT_SECONDS}}
    pinned = httpx.Request("GET", url.copy_with(host=address), headers=named.headers, extensions=options)
    async with await asyncio.to_thread(lambda: httpx.AsyncHTTPTransport(_certificates())) as transport:
        response = await transport.handle_async_request(pinned)
        response.request = named
        cookies.extract_cookies(response)
        return response, b"" if response.has_redirect_location else await read_body(response, str(url))
