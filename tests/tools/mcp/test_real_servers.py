"""Servers by other makers, fetched on first use by uvx and npx."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from urllib.parse import parse_qsl

import httpx
import pytest

from fakes.bucket import bucket_server
from fakes.model import call
from fakes.server import Response, Server
from surefoot.tools.gate import call_tool, run_tool
from surefoot.tools.mcp import mcp_status
from surefoot.tools.traits import traits_of
from talk import Thread

FORM = """<title>Booking</title><form method="post" action="/book">
<label>Name <input name="name"></label> <label><input type="checkbox" name="bicycle"> Bicycle</label>
<button>Book</button></form>"""


@pytest.fixture
def start(configure, monkeypatch):
    async def tools_of(name, command, *args, **env):
        if not shutil.which(command):
            pytest.skip(f"needs {command}")
        monkeypatch.setenv("SUREFOOT_MCP_TIMEOUT", "240")
        configure(**{name: {"command": command, "args": args, "env": env}})
        [server] = await mcp_status()
        assert server.problem is None
        return {tool.name: tool for tool in server.tools}

    return tools_of


async def test_the_time_server_converts_a_time_without_approval(start):
    tools = await start("time", "uvx", "mcp-server-time==2026.10.19")
    question = {"source_timezone": "UTC", "time": "12:00", "target_timezone": "Asia/Kathmandu"}
    answer = await call_tool(tools["time_convert_time"], question)
    assert json.loads(answer.content)["target"]["datetime"].endswith("17:45:00+05:45")
    assert "Mars" in (await call_tool(tools["time_get_current_time"], {"timezone": "Mars/Olympus"})).error


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
async def test_playwright_fills_in_a_form(start):
    browser = ["--headless", "--isolated", "--no-sandbox", "--executable-path", shutil.which("chromium")]
    tools = await start("browser", "npx", "-y", "@playwright/mcp@0.0.88", *browser)

    async def use(name, **arguments):
        result = await run_tool(tools[f"browser_{name}"], arguments)
        assert result.error is None
        return result.content

    with Server(lambda _: Response(FORM, headers={"content-type": "text/html; charset=utf-8"})) as site:
        await use("navigate", url=site.url)
        refs = dict(re.findall(r'"(\w+)".*\[ref=(\w+)\]', await use("snapshot")))
        fields = [("Name", "textbox", "Zoë & co"), ("Bicycle", "checkbox", "true")]
        filled = [
            {"name": name, "type": kind, "target": refs[name], "value": to} for name, kind, to in fields
        ]
        await use("fill_form", fields=filled)
        await use("click", target=refs["Book"])
    [sent] = [request for request in site.requests if request.method == "POST"]
    assert dict(parse_qsl(sent.body.decode())) == {"name": "Zoë & co", "bicycle": "on"}
    assert not any(
        traits_of(tools[f"browser_{name}"]).read_only for name in ("navigate", "fill_form", "click")
    )


def approve_once_refused(model, write, is_written):
    """Nothing is written while the call waits, nor after a rejection; after approval it is."""
    for decision in ("reject", "approve"):
        model.will(write, "Done.")
        thread = Thread()
        assert "__interrupt__" in thread.ask("Store this where I keep such things.")
        assert not is_written()
        thread.decide(decision)
    assert is_written()


async def test_a_row_is_written_to_a_database_only_once_approved(start, model, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.execute("CREATE TABLE orders (item TEXT)")
        server = ["--with", "mcp<2", "mcp-server-sqlite==2025.4.25", "--db-path", str(tmp_path / "shop.db")]
        await start("db", "uvx", *server)
        write = call("db_write_query", query="INSERT INTO orders VALUES ('tea')")
        approve_once_refused(model, write, lambda: [*database.execute("SELECT * FROM orders")] == [("tea",)])


async def test_a_file_is_put_in_a_bucket_only_once_approved(start, model, workspace, tmp_path_factory):
    (workspace / "trip.csv").write_text("Taxi,12\n")
    with bucket_server(tmp_path_factory.mktemp("bucket")) as url:
        env = {"AWS_ENDPOINT_URL": url, "AWS_ACCESS_KEY_ID": "key", "AWS_SECRET_ACCESS_KEY": "secret"}
        env |= {"AWS_EC2_METADATA_DISABLED": "true", "FASTMCP_CHECK_FOR_UPDATES": "off"}
        await start("bucket", "uvx", "mcp-s3==1.1.0", "--bucket", "reports", "--root", str(workspace), **env)
        write = call("bucket_upload_file", local_path="trip.csv")
        approve_once_refused(model, write, lambda: httpx.get(f"{url}/reports/trip.csv").text == "Taxi,12\n")
