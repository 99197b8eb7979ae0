"""Which addresses may be fetched: public ones, and those that the operator lists."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from ...runtime.http import ServiceError, require_online
from ...runtime.settings import EnvSettings

Address = IPv4Address | IPv6Address

PORTS = {"http": 80, "https": 443}
NAT64 = ip_network("64:ff9b::/96")


class FetchSettings(EnvSettings):
    fetch_allow: str = ""
    """Private hosts that may be fetched, separated by commas: wiki.lan, localhost:8080, 10.1.0.0/16."""


def parse_url(text: str) -> httpx.URL:
    text = text.strip()
    try:
        url = httpx.URL(text if "://" in text else f"https://{text}")
    except (httpx.InvalidURL, UnicodeError):
        url = httpx.URL()
    if url.scheme not in PORTS or not url.host or not 0 <= (url.port or 0) < 2**16:
        raise ServiceError(f"{text[:200]} is not an http or https address.")
    return url


async def check_address(url: str) -> list[str]:
    """The IP addresses behind `url`, if all may be fetched. Connect to these: a name's answer can change."""
    parsed = parse_url(url)
    host, port = parsed.host, parsed.port or PORTS[parsed.scheme]
    require_online(host)
    try:
        found = await asyncio.to_thread(socket.getaddrinfo, parsed.raw_host, port, type=socket.SOCK_STREAM)
    except OSError:
        raise ServiceError(f"No site named {host} was found.") from None
    addresses = list(dict.fromkeys(ip_address(place[0]) for *_, place in found))
    if not all(is_public(address) or _listed(host, port, address) for address in addresses):
        raise ServiceError(
            f"{parsed.netloc.decode()} is a private address that is not listed in SUREFOOT_FETCH_ALLOW."
        )
    return list(map(str, addresses))


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(inner)
        if address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def _listed(host: str, port: int, address: Address) -> bool:
    entries = FetchSettings.current().fetch_allow.lower().replace(",", " ").split()
    names = (host, f"{host}:{port}", f"[{host}]:{port}")
    return any(entry in names or _in_network(address, entry) for entry in entries)


def _in_network(address: Address, entry: str) -> bool:
    try:
        return address in ip_network(entry, strict=False)
    except ValueError:
        return False
