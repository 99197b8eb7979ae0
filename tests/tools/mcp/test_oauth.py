import threading
import time
import webbrowser

import httpx
import pytest
from typer.testing import CliRunner

from fakes.oauth_server import oauth_server
from fakes.server import Response, Server
from surefoot.app.cli import app
from surefoot.runtime.loop import on_shared_loop
from surefoot.tools.mcp import mcp_status, servers, sign_in, sign_out


class Browser(list):
    """Follows a sign-in page back to Surefoot, as a user who agrees, or who refuses, would."""

    agrees = True

    def open(self, url):
        self.append(url)
        threading.Thread(target=self.follow, args=[url]).start()

    def follow(self, url):
        back = httpx.get(url).headers["location"]
        back = back if self.agrees else back.replace("code=", "error=access_denied&was=")
        httpx.Client(transport=httpx.HTTPTransport(retries=5)).get(back)


@pytest.fixture
def browser(monkeypatch):
    monkeypatch.setattr(webbrowser, "open", (browser := Browser()).open)
    return browser


@pytest.fixture
def provider(configure):
    with oauth_server() as (url, provider):
        configure(wiki={"url": url})
        yield provider


async def status_in_a_new_process():
    async def disconnect():
        while servers._connections:
            servers._connections.popitem()[1].close()

    await on_shared_loop(disconnect())
    [status] = await mcp_status()
    return status


async def test_a_sign_in_lasts_until_signing_out_and_only_its_owner_can_read_it(provider, browser, home):
    assert "run `surefoot login wiki`" in (await status_in_a_new_process()).problem
    shown = []
    assert await sign_in("wiki", shown.append) == 1
    [tool] = (await status_in_a_new_process()).tools
    assert await tool.ainvoke({}) == "The plan is ready."
    assert browser == shown and len(shown) == 1

    folder = home / "mcp" / "wiki" / "oauth"
    [kept] = [
        file for file in home.rglob("*.json") if any(map(file.read_text().count, provider.refresh_tokens))
    ]
    assert kept.is_relative_to(folder)
    assert (folder.stat().st_mode & 0o777, kept.stat().st_mode & 0o777) == (0o700, 0o600)

    assert sign_out("wiki") and not folder.exists()
    assert "surefoot login" in (await status_in_a_new_process()).problem


async def test_an_expired_token_is_refreshed_without_a_browser(provider, browser, monkeypatch):
    await sign_in("wiki", print)
    first, now = set(provider.refresh_tokens), time.time
    monkeypatch.setattr(time, "time", lambda: now() + 7200)
    assert (await status_in_a_new_process()).problem is None
    assert len(browser) == 1 and set(provider.refresh_tokens).isdisjoint(first)


async def test_a_revoked_sign_in_says_what_to_run_and_opens_no_browser(provider, browser):
    await sign_in("wiki", print)
    [tool] = (await status_in_a_new_process()).tools
    provider.access_tokens.clear()
    provider.refresh_tokens.clear()
    with pytest.raises(Exception, match="sign-in has ended; run `surefoot login wiki`"):
        await tool.ainvoke({})
    assert len(browser) == 1


async def test_tokens_do_not_follow_an_entry_to_another_address(provider, browser, configure):
    await sign_in("wiki", print)
    with Server(lambda _: Response("", 401)) as other:
        configure(wiki={"url": f"{other.url}/mcp"})
        assert (await status_in_a_new_process()).problem
    assert other.requests and not any("authorization" in request.headers for request in other.requests)


def test_the_commands_sign_in_and_out(provider, browser):
    def run(*words):
        return CliRunner().invoke(app, words).output

    assert run("login", "wiki") == f"Sign in at {browser[0]}\nSigned in to wiki: 1 tool.\n"
    assert run("logout", "wiki") == "Signed out of wiki.\n"


async def test_a_refused_sign_in_keeps_nothing(provider, browser, home):
    browser.agrees = False
    with pytest.raises(ValueError, match=r"(?i)Signing in to wiki failed.*denied"):
        await sign_in("wiki", print)
    assert not (home / "mcp" / "wiki" / "oauth").exists()


@pytest.mark.parametrize(("name", "cause"), [("wiki", "not listed"), ("time", 'no "url"')])
async def test_only_a_listed_address_can_be_signed_in_to(configure, name, cause):
    configure(time={"command": "true"})
    with pytest.raises(ValueError, match=cause):
        await sign_in(name, print)
