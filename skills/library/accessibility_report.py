"""The tool of accessibility-report: axe-core, in a browser that has no network of its own."""

import asyncio
import os
import re
import shutil
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from langchain_core.tools import tool

from ...ledger.itemise import escape
from ...quantities.facts import Fact
from ...runtime.extras import missing_extra
from ...runtime.http import ServiceError
from ...tools.results import ToolResult
from ...tools.traits import traits
from ...tools.web.download import Download, download

if TYPE_CHECKING:
    from playwright.async_api import Browser, Route

TIME_LIMIT_SECONDS, SETTLING_SECONDS = 60, 5
MOST_REQUESTS = 200
SEVERITIES = ("critical", "serious", "moderate", "minor")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
NEEDED = ("document", "stylesheet", "script", "xhr", "fetch")
# No name or address resolves, so whatever slips past `serve` (a socket, a prefetch) reaches nothing.
NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]
CRITERION = re.compile(r"wcag(\d)(\d)(\d+)")


@traits(read_only=True, online=True, url_argument="url")
@tool
async def audit_page(url: str) -> ToolResult:
    """Run axe-core on a page."""
    if advice := await asyncio.to_thread(missing_extra, "axe_playwright_python", "accessibility"):
        raise RuntimeError(f"To audit a page, {advice}.")
    page = await download(url)
    if page.status >= 300 or "html" not in page.content_type:
        raise ServiceError(f"{page.url} is not a web page (HTTP {page.status}, {page.content_type}).")
    # On a loop of its own, since starting a browser blocks.
    violations, missed = await asyncio.to_thread(lambda: asyncio.run(_audit(page)))
    return _report(page.url, violations, missed)


async def _audit(page: Download) -> tuple[list[Any], int]:
    from playwright.async_api import Error, async_playwright

    async with async_playwright() as playwright:
        try:
            browser = await playwright.chromium.launch(
                executable_path=next(filter(None, map(shutil.which, BROWSERS)), None),  # or Playwright's
                args=NO_NETWORK,
                chromium_sandbox=os.name != "posix" or os.geteuid() != 0,  # it has none for root
            )
        except Error:
            raise RuntimeError(
                "No browser would start; install Chromium: playwright install chromium"
            ) from None
        try:
            return await asyncio.wait_for(_run_axe(browser, page), TIME_LIMIT_SECONDS)
        except TimeoutError:
            raise ServiceError(f"{page.url} took longer than {TIME_LIMIT_SECONDS} seconds.") from None
        finally:
            await browser.close()


async def _run_axe(browser: "Browser", page: Download) -> tuple[list[Any], int]:
    """The violations, and how many of the page's styles and scripts could not be had."""
    from axe_playwright_python.async_playwright import Axe

    requests: Counter[str] = Counter()

    async def serve(route: "Route") -> None:
        found = None
        if route.request.resource_type in NEEDED:
            requests["made"] += 1
            found = page if requests["made"] == 1 else await _fetched(route, requests["made"])
            requests["missed"] += found is None or found.status >= 400
        if found is None:
            await route.abort()
        else:
            await route.fulfill(status=found.status, content_type=found.content_type, body=found.body)

    context = await browser.new_context(service_workers="block", accept_downloads=False)
    await context.route("**/*", serve)
    tab = await context.new_page()
    await tab.goto(page.url, timeout=0)
    with suppress(TimeoutError):  # a page that keeps polling is never idle
        await asyncio.wait_for(tab.wait_for_load_state("networkidle"), SETTLING_SECONDS)
    return (await Axe().run(tab)).response["violations"], requests["missed"]


async def _fetched(route: "Route", number: int) -> Download | None:
    """Every request goes through the same address check as fetch_url."""
    if route.request.method == "GET" and number <= MOST_REQUESTS:
        with suppress(ServiceError, ValueError):
            return await download(route.request.url)
    return None


def _report(url: str, violations: list[Any], missed: int) -> ToolResult:
    rank = {severity: place for place, severity in enumerate(SEVERITIES)}
    worst_first = sorted(violations, key=lambda each: rank.get(each["impact"], len(rank)))
    counts = ", ".join(
        f"{n} {severity}" for severity, n in Counter(each["impact"] for each in worst_first).items()
    )
    headline = f"Accessibility rules broken at {url}: {len(violations)}" + (counts and f" ({counts})")
    header = ["| Severity | WCAG | Rule | Elements | First at |", "|---|---|---|---:|---|"]
    notes = "Automated rules find only some barriers: test with a keyboard and a screen reader too."
    if missed:
        notes += (
            f" Requests of the page that were refused or failed, which may affect the findings: {missed}."
        )
    table = "\n".join([*header, *map(_row, worst_first)]) if violations else ""
    fact = Fact("accessibility-report", headline, str(len(violations)), credit="Checked with axe-core.")
    return ToolResult("\n\n".join(filter(None, [f"{headline}.", table, notes])), [fact])


def _row(violation: Any) -> str:
    criteria = [".".join(found.groups()) for tag in violation["tags"] if (found := CRITERION.fullmatch(tag))]
    cells = [
        violation["impact"],
        ", ".join(criteria) or "best practice",
        f"{violation['id']}: {violation['help']}",
        len(violation["nodes"]),
        str(violation["nodes"][0]["target"][0])[:80],
    ]
    return f"| {' | '.join(escape(str(cell)) for cell in cells)} |"


TOOLS = (audit_page,)
