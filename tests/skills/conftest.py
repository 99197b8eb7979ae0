from textwrap import dedent

import pytest

from fakes.server import Response, Server


@pytest.fixture
def install(home):
    """Write a SKILL.md into the user's own folder, or into another."""

    def write(name, front="description: Does a thing.", body="Do it.", folder=None):
        file = (folder or home / "skills") / name / "SKILL.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"---\nname: {name}\n{dedent(front).strip()}\n---\n{body}\n", "utf-8")
        return file

    return write


@pytest.fixture
def site(online, monkeypatch):
    """A web site on loopback. `site.pages` maps a path to its HTML, or to a Response."""
    pages = {}

    def respond(request):
        page = pages.get(request.path, Response("Not found", 404))
        return Response(page, headers={"content-type": "text/html"}) if isinstance(page, str) else page

    with Server(respond) as server:
        monkeypatch.setenv("SUREFOOT_FETCH_ALLOW", f"127.0.0.1:{server.server_port}")
        server.pages = pages
        yield server
