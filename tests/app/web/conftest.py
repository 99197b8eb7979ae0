"""The page in a real Chromium, on a real `surefoot serve` or `deploy`, with a scripted model."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from deployed import new_site

PATIENCE_MS = 60_000
HOST = "surefoot.test"  # a deployment is not opened as localhost
NO_BACKGROUND_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def deployment():
    with new_site() as site, site.on_aegra(SUREFOOT_OFFLINE="1", SUREFOOT_QUOTA_MB="1"):
        yield site


@pytest.fixture
def site(request):
    """`serve`, unless the test is marked with `on_both` or `on_deploy`."""
    return request.getfixturevalue(getattr(request, "param", "local"))


@pytest.fixture
def user(site):
    """Who is signed in to a deployment."""
    return site.user() if hasattr(site, "user") else None


# Playwright keeps an event loop running in this thread, so it must end before any async test begins.
@pytest.fixture(scope="package")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=NO_BACKGROUND_NETWORK)


@pytest.fixture
def page(browser, site, user):
    """Fails its test on a script error, a breach of the page's policy, or a request to another host."""
    site.model.will("Noted.")
    faults, url = [], site.url.replace("127.0.0.1", HOST) if user else site.url
    with browser.new_context(viewport={"width": 1280, "height": 800}, timezone_id="Europe/Lisbon") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda request: (
                not request.url.startswith((url, "data:", f"blob:{url}")) and faults.append(request.url)
            ),
        )
        page.goto(url if user else site.address)
        if user:
            page.get_by_label("Key", exact=True).fill(user.key)
            page.keyboard.press("Enter")
            expect(page.locator("#problem")).to_be_hidden()
        yield page
    assert faults == []


@pytest.fixture
def say(page):
    def say(text, wait=True):
        """Send a message, and return its turn."""
        expect(page.locator("#send")).to_be_visible()
        page.get_by_label("Message", exact=True).fill(text)
        page.keyboard.press("Enter")
        expect(page.locator(".turn:last-child > .question")).to_have_text(text)
        if wait:
            expect(page.locator(".turn:last-child > :is(.answer, .approval)").first).to_be_visible()
            expect(page.locator("#send")).to_be_visible()
        return page.locator(".turn").last

    return say
