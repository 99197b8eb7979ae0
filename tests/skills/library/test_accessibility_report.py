import shutil

import pytest

from fakes.model import call
from fakes.server import Response, Server
from surefoot.skills.library.accessibility_report import BROWSERS
from talk import answer, ask

pytestmark = pytest.mark.skipif(not any(map(shutil.which, BROWSERS)), reason="needs chromium")

PAGE = '<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1>{}</main></html>'


def test_findings_are_listed_by_wcag_rule_worst_first(model, site):
    site.pages["/"] = PAGE.format('<link rel="stylesheet" href="/a.css"><p>Faint</p><img src="x.png">')
    site.pages["/a.css"] = Response("p { color: #eee }", headers={"content-type": "text/css"})
    model.will(call("accessibility-report", url=site.url))
    report = answer(ask(f"Is {site.url} accessible to people with screen readers?"))
    assert (
        0
        < report.index("| critical | 1.1.1 | image-alt")
        < report.index("| serious | 1.4.3 | color-contrast")
    )
    assert len(model.requests) == 1


def test_a_page_cannot_use_the_browser_to_reach_an_address_that_is_not_allowed(site):
    with Server(lambda request: "") as other:
        socket = other.url.replace("http", "ws")
        site.pages["/"] = PAGE.format(
            f'<script src="{other.url}/a.js"></script><script src="/moved.js"></script>'
            f'<script>fetch("{other.url}/b"); new WebSocket("{socket}/c")</script>'
        )
        site.pages["/moved.js"] = Response("", 302, {"location": f"{other.url}/d.js"})
        report = answer(ask(f"/accessibility-report {site.url}"))
        assert "private address" in answer(ask(f"/accessibility-report {other.url}"))
    assert f"broken at {site.url}: 0" in report and "refused or failed" in report and not other.requests
