import gzip
import shutil
import socket
import ssl
import subprocess
import time
from importlib import import_module
from ipaddress import ip_address

import pytest

from fakes.documents import pdf
from fakes.server import Response, Server
from surefoot.runtime.run import Run, Trust, running
from surefoot.runtime.sizes import SIZE_LIMIT
from surefoot.tools.gate import call_tool
from surefoot.tools.web import fetch_url
from surefoot.tools.web.addresses import is_public

downloading = import_module("surefoot.tools.web.download")

HTML = {"content-type": "text/html"}
PARAGRAPH = "The ferry leaves the north pier each morning, and the crossing takes most of an hour. " * 4
PAGE = f"""<html><head><title>Ferries</title><script>track()</script></head><body>
<nav><a href="/">Home</a></nav><article><h1>Ferries</h1><p>{PARAGRAPH}</p><p>A ticket is <b>£12</b>.</p>
<table><tr><td>Bicycle</td><td>£3</td></tr></table></article><footer>Closed today</footer></body></html>"""


@pytest.fixture
def site(online, monkeypatch):
    """A listed server that answers from `pages`."""
    with Server(lambda request: server.pages.get(request.path, Response("Gone", 404))) as server:
        server.pages = {}
        monkeypatch.setenv("SUREFOOT_FETCH_ALLOW", f"wiki.test, 127.0.0.1:{server.server_port}")
        yield server


@pytest.fixture
def lookups(monkeypatch):
    """Every name under .test is this machine, and no other name exists."""
    asked, real = [], socket.getaddrinfo

    def resolve(host, *rest, **options):
        asked.append(name := host.decode() if isinstance(host, bytes) else host)
        if name != "127.0.0.1" and not name.endswith(".test"):
            raise socket.gaierror
        return real("127.0.0.1", *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    return asked


async def fetch(url, **more):
    return await call_tool(fetch_url, {"url": url, **more})


def redirect(to, **headers):
    return Response("", 302, {"location": to, **headers})


async def test_a_page_gives_its_main_text_or_everything_visible(site):
    site.pages["/"] = Response(PAGE.encode(), headers=HTML)
    text = (await fetch(site.url)).content
    assert "A ticket is £12." in text
    assert "Bicycle" in text
    assert not any(noise in text for noise in ("track", "<", "Home"))
    lines = (await fetch(site.url, everything=True)).content.splitlines()
    assert lines[-3:] == ["A ticket is £12.", "Bicycle £3", "Closed today"]


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("<p>Café £5".encode("cp1252"), {"content-type": "text/html; charset=windows-1252"}),
        ('<meta charset="windows-1252"><p>Café £5'.encode("cp1252"), HTML),
        ('<?xml version="1.0" encoding="utf-8"?><html><body><div>Café £5</div></body></html>', HTML),
        (gzip.compress("Café £5".encode()), {"content-encoding": "gzip"}),
        ("Café £5", {"content-type": "application/json"}),
        (pdf("Café £5"), {"content-type": "application/pdf"}),
    ],
    ids=["header", "meta", "xhtml", "gzip", "json", "pdf"],
)
async def test_encodings_and_formats_give_the_same_text(site, body, headers):
    site.pages["/"] = Response(body, headers=headers)
    assert (await fetch(site.url)).content.strip() == "Café £5"


async def test_later_parts_continue_the_first(site):
    site.pages["/"] = "a line\n" * 2000 + "the end"
    assert "Part 1 of 2" in (await fetch(site.url)).content
    site.pages["/"] = "changed"
    assert (await fetch(site.url, part=2)).content.endswith("the end")
    assert (await fetch(site.url)).content == "changed"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "127.1", "2130706433", "[::ffff:127.0.0.1]"])
async def test_an_unlisted_private_address_is_refused_directly_and_by_redirect(site, host):
    with Server(lambda _: "private") as hidden:
        url = f"http://{host}:{hidden.server_port}/"
        site.pages["/"] = redirect(url)
        assert "SUREFOOT_FETCH_ALLOW" in (await fetch(url)).error
        assert "SUREFOOT_FETCH_ALLOW" in (await fetch(site.url)).error
    assert not hidden.requests


async def test_a_name_is_looked_up_once_and_judged_by_its_address(site, lookups):
    site.pages["/"] = "Hello"
    assert "private address" in (await fetch(f"http://shop.test:{site.server_port}")).error
    assert (await fetch(f"http://wiki.test:{site.server_port}")).content == "Hello"
    assert lookups.count("wiki.test") == 1
    assert [request.headers["host"] for request in site.requests] == [f"wiki.test:{site.server_port}"]
    assert "No site named" in (await fetch("nowhere.invalid")).error


async def test_the_operator_can_list_a_network(site, monkeypatch):
    site.pages["/"] = "Hello"
    monkeypatch.setenv("SUREFOOT_FETCH_ALLOW", "127.0.0.0/8")
    assert (await fetch(site.url)).content == "Hello"


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
async def test_a_certificate_is_checked_against_the_name(online, lookups, tmp_path, monkeypatch):
    command = "openssl req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=wiki.test"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    monkeypatch.setattr(
        downloading, "_certificates", lambda: ssl.create_default_context(cafile=tmp_path / "cert")
    )
    monkeypatch.setenv("SUREFOOT_FETCH_ALLOW", "127.0.0.1")
    server = Server(lambda _: Response("Hello", headers={"content-length": "5"}))
    server.socket = serving.wrap_socket(server.socket, server_side=True)
    with server:
        assert (await fetch(f"wiki.test:{server.server_port}")).content == "Hello"
        assert "certificate" in (await fetch(f"shop.test:{server.server_port}")).error


def test_only_global_addresses_are_public():
    private = "10.1.2.3 100.64.0.1 169.254.1.1 0.0.0.0 224.0.0.1 fd00::1 fec0::1 ::10.1.2.3 64:ff9b::10.1.2.3"
    assert not any(is_public(ip_address(text)) for text in private.split())
    assert all(is_public(ip_address(text)) for text in ("93.184.0.1", "2606::1", "64:ff9b::93.184.0.1"))


async def test_redirects_are_followed_with_their_cookies(site):
    site.pages |= {"/a": redirect("b?x=1", **{"set-cookie": "seen=1"}), "/b": "Arrived"}
    assert (await fetch(f"{site.url}/a")).content == "Arrived"
    assert site.requests[1].headers["cookie"] == "seen=1"


def dripping():
    while True:
        time.sleep(0.05)
        yield "."


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (Response("Oops", 503), "HTTP 503"),
        (redirect("/"), "more than 10 times"),
        (redirect("ftp://127.0.0.1/"), "not an http or https address"),
        (Response("<script>draw()</script>", headers=HTML), "JavaScript"),
        (Response(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\xff", headers={"content-type": "image/png"}), "not text"),
        (Response(b"x" * (SIZE_LIMIT + 1)), "10 MB"),
        (Response(gzip.compress(b"x" * (SIZE_LIMIT + 1)), headers={"content-encoding": "gzip"}), "10 MB"),
        (Response(b"", headers={"content-encoding": "gzip, gzip"}), "compressed"),
    ],
)
async def test_a_failure_names_its_cause(site, response, cause):
    site.pages["/"] = response
    assert cause in (await fetch(site.url)).error


async def test_a_page_that_never_ends_is_given_up(site, monkeypatch):
    monkeypatch.setattr(downloading, "TIME_LIMIT_SECONDS", 0.3)
    site.pages["/"] = Response(dripping())
    assert "longer than 0.3 seconds" in (await fetch(site.url)).error


async def test_nothing_is_fetched_offline(site, monkeypatch):
    monkeypatch.setenv("SUREFOOT_OFFLINE", "1")
    assert "SUREFOOT_OFFLINE" in (await fetch(site.url)).error
    assert not site.requests


async def test_after_a_page_an_address_that_the_user_did_not_give_needs_approval(site):
    site.pages["/"] = "Hello"
    with running(Run(trust=Trust(outside_text=True, given=[f"Read {site.url}."]))):
        assert (await fetch(site.url)).content == "Hello"
        assert "needs approval" in (await fetch(f"{site.url}/?notes=private")).error
    assert len(site.requests) == 1
