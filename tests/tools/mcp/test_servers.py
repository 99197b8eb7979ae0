import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

import fakes.server
import forks
from fakes.dev_server import free_port
from fakes.server import Response, Server
from surefoot.tools.gate import call_tool, run_tool
from surefoot.tools.mcp import clients, connection, mcp_status, mcp_tools, servers
from surefoot.tools.traits import traits_of
from talk import Thread, answer

SCRIPT = str(Path(fakes.server.__file__).with_name("mcp_server.py"))
NOTES = {"command": sys.executable, "args": [SCRIPT]}
SILENT = {"command": "sleep", "args": ["600"]}


async def toolbox():
    return {tool.name: tool for server in await mcp_status() for tool in server.tools}


async def process_of(tools):
    return json.loads(await tools["notes_describe_process"].ainvoke({}))


def in_another_process(code):
    (script := Path(os.environ["SUREFOOT_WORKSPACE"], "program.py")).write_text(code)
    return forks.run(script)


def eventually(check):
    while not check():
        time.sleep(0.05)


def ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] in ("", "Z")


@contextmanager
def http_server(port, transport="streamable-http"):
    log, written = os.pipe()
    process = forks.fork(SCRIPT, [str(port), transport], [log, written, written])
    os.close(written)
    with os.fdopen(log) as lines:
        try:
            next(line for line in lines if "running on" in line)
            yield
        finally:
            process.kill()
            process.join()


def test_without_a_file_in_the_home_folder_nothing_is_loaded_or_started(workspace):
    (workspace / "mcp.json").write_text(json.dumps({"mcpServers": {"notes": NOTES}}))
    code = (
        "import asyncio, sys; from surefoot.tools.mcp import mcp_tools;"
        "print(asyncio.run(mcp_tools()), 'mcp' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=workspace, text=True) == "([], {}) False\n"
    )


async def test_a_servers_tools_work_from_any_loop_and_pass_the_gate(configure, tmp_path):
    configure(notes=NOTES)
    tools = await toolbox()
    echo, note = tools["notes_echo"], {"file": str(tmp_path / "notes")}
    assert (await call_tool(echo, {"config": "one"})).content == "one"
    assert echo.invoke({"config": "two"}) == "two"
    assert await asyncio.to_thread(asyncio.run, echo.ainvoke({"config": "three"})) == "three"
    assert (traits_of(echo).account, traits_of(echo).url_argument) == ("mcp:notes", "url")
    assert await tools["notes_photograph"].ainvoke({}) == "[image, not shown]"
    assert "needs approval" in (await call_tool(tools["notes_add_note"], note)).error
    assert not (tmp_path / "notes").exists()
    assert "notebook is full" in (await run_tool(tools["notes_add_note"], note | {"then": "fail"})).error


async def test_a_server_gets_only_the_keys_it_is_given_and_prints_nothing(
    configure, home, monkeypatch, capfd
):
    monkeypatch.setenv("GROQ_API_KEY", "ours")
    monkeypatch.setenv("NOTES_TOKEN", "theirs")
    noisy = {"command": "sh", "args": ["-c", 'echo Welcome; exec "$@"', "-", sys.executable, SCRIPT]}
    configure(notes=noisy | {"env": {"TOKEN": "${NOTES_TOKEN}", "LEVEL": "${NOTES_LEVEL:-low}", "PORT": 1}})
    process = await process_of(await toolbox())
    assert process["env"].items() >= {"TOKEN": "theirs", "LEVEL": "low", "PORT": "1"}.items()
    assert "ours" not in process["env"].values()
    assert Path(process["cwd"]) == home / "mcp/notes"
    assert "chatter" in (home / "mcp/notes/stderr.log").read_text()
    assert capfd.readouterr() == ("", "")


async def test_a_failing_server_costs_only_its_own_tools(configure):
    with Server(lambda _: Response("no", 401)) as locked:
        configure(
            notes=NOTES,
            absent={"command": "no-such-program"},
            crashing={
                "command": "sh",
                "args": ["-c", "echo Error: bad $T >&2; echo Bye >&2"],
                "env": {"T": "t" * 9},
            },
            locked={"url": f"{locked.url}/mcp?key=private", "headers": {"Authorization": "Bearer t"}},
            keyless={"url": locked.url, "headers": {"Authorization": "Bearer ${NOTES_TOKEN}"}},
            mistyped={"command": "x", "args": "-y"},
            blank={},
            off=SILENT | {"disabled": True},
        )
        found = {server.name: server for server in await mcp_status()}
    assert found.pop("notes").tools
    causes = {
        "absent": "no-such-program: No such file",
        "crashing": "Error: bad [hidden]",
        "locked": "401",
        "keyless": "NOTES_TOKEN, which is not set",
        "mistyped": '"args" in its entry',
        "blank": 'either "command" or "url"',
    }
    assert found.keys() == causes.keys()
    for name, cause in causes.items():
        assert cause in found[name].problem
    assert "private" not in found["locked"].problem
    assert locked.requests[0].headers["authorization"] == "Bearer t"


@pytest.mark.parametrize(
    ("text", "cause"), [('{"mcpServers": {,}}', "line 1 column 17"), ("[]", "mcpServers")]
)
async def test_an_unusable_file_is_reported(home, text, cause):
    (home / "mcp.json").write_text(text, encoding="utf-8-sig")
    tools, problems = await mcp_tools()
    assert not tools
    assert cause in problems["mcp.json"]


async def test_a_hanging_server_is_waited_for_only_once(configure, monkeypatch):
    monkeypatch.setenv("SUREFOOT_MCP_TIMEOUT", "600")
    monkeypatch.setattr(connection, "FIRST_WAIT_SECONDS", 0.2)
    configure(silent=SILENT)
    starting = await mcp_tools()
    assert "silent is unavailable: it is still starting" in starting[1]["silent"]
    monkeypatch.setattr(connection, "FIRST_WAIT_SECONDS", 600)  # a second wait would outlast the test
    assert await mcp_tools() == starting
    code = (
        "import asyncio; from surefoot.tools.mcp import connection, mcp_tools;"
        "connection.FIRST_WAIT_SECONDS = 600; print(asyncio.run(mcp_tools()))"
    )
    assert in_another_process(code).stdout == f"{starting}\n"


async def test_a_server_is_stalled_until_it_starts_and_stops_with_its_entry(configure, home, monkeypatch):
    monkeypatch.setattr(connection, "FIRST_WAIT_SECONDS", 0)
    configure(notes=NOTES)
    await mcp_tools()
    assert (home / "mcp/notes/stalled").exists()
    pid = (await process_of(await toolbox()))["pid"]
    assert not (home / "mcp/notes/stalled").exists()
    configure()
    assert await mcp_tools() == ([], {})
    eventually(lambda: ended(pid))


def test_a_dead_server_is_mentioned_once_and_fails_only_a_turn_that_names_it(home, model):
    (home / "mcp.json").write_text(json.dumps({"mcpServers": {"notion": {"command": "no-such-program"}}}))
    thread = Thread()
    first = thread.ask("Which files do I have?")
    assert answer(first).startswith("Noted.\n\nThe MCP server notion is unavailable")
    assert first["errors"] == []
    assert answer(thread.ask("Which folders do I have?")) == "Noted."
    assert [error["source"] for error in thread.ask("Find my Notion pages")["errors"]] == ["mcp"]


async def test_exiting_while_a_server_starts_is_quiet(configure):
    configure(silent=SILENT)
    code = (
        "import asyncio; from surefoot.tools.mcp import connection, mcp_tools;"
        "connection.FIRST_WAIT_SECONDS = 0.5; asyncio.run(mcp_tools())"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stderr == b""


async def test_a_server_that_never_starts_is_given_up(configure, monkeypatch):
    monkeypatch.setenv("SUREFOOT_MCP_TIMEOUT", "0.3")
    configure(silent=SILENT)
    [status] = await mcp_status()
    assert "did not answer in time" in status.problem


async def test_a_server_that_failed_is_tried_again(configure, tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0)
    configure(notes={"command": sys.executable, "args": [str(tmp_path / "late.py")]})
    assert (await mcp_status())[0].problem
    (tmp_path / "late.py").symlink_to(SCRIPT)
    while not (found := await mcp_tools())[0]:
        await asyncio.sleep(0.05)
    assert found[1] == {}


async def test_a_server_that_died_while_idle_is_restarted_before_the_call(configure, tmp_path):
    configure(notes=NOTES)
    tools = await toolbox()
    os.kill((await process_of(tools))["pid"], signal.SIGKILL)
    calls = [tools["notes_add_note"].ainvoke({"file": str(tmp_path / "notes")}) for _ in range(3)]
    assert await asyncio.gather(*calls) == ["Added."] * 3
    assert (tmp_path / "notes").read_text() == "note\n" * 3


@pytest.mark.parametrize(("then", "cause"), [("die", "it stopped"), ("hang", "did not answer in time")])
async def test_a_change_is_not_sent_twice_and_the_server_comes_back(
    configure, tmp_path, monkeypatch, then, cause
):
    configure(notes=NOTES)
    tools = await toolbox()
    first = (await process_of(tools))["pid"]
    with monkeypatch.context() as briefly:
        briefly.setenv("SUREFOOT_MCP_TIMEOUT", "1" if then == "hang" else "60")
        result = await run_tool(tools["notes_add_note"], {"file": str(tmp_path / "notes"), "then": then})
    monkeypatch.setattr(connection, "CHECK_SECONDS", 0.2)
    assert cause in result.error
    assert "may have taken effect" in result.error
    assert (await process_of(tools))["pid"] != first
    assert (tmp_path / "notes").read_text() == "note\n"
    eventually(lambda: ended(first))


@pytest.mark.parametrize(("transport", "path"), [("streamable-http", "mcp"), ("sse", "sse")])
async def test_an_http_server_is_reconnected(configure, transport, path):
    port = free_port()
    configure(notes={"url": f"http://127.0.0.1:{port}/{path}"})
    with http_server(port, transport):
        echo = (await toolbox())["notes_echo"]
        assert await echo.ainvoke({"config": "before"}) == "before"
    assert "could not be reached" in (await run_tool(echo, {"config": "down"})).error
    assert (await mcp_tools())[0] == []
    with http_server(port, transport):
        assert await echo.ainvoke({"config": "after"}) == "after"


async def test_a_user_without_a_grant_neither_starts_a_server_nor_hears_of_it(configure, home, monkeypatch):
    monkeypatch.setattr(servers, "may_use", lambda account: False)
    configure(notes=NOTES, blank={})
    assert await mcp_tools() == ([], {})
    assert not (home / "mcp").exists()


@pytest.mark.parametrize("ending", ["sys.exit()", "os.kill(os.getpid(), 9)"])
async def test_a_stubborn_server_and_its_children_end_with_us(configure, home, ending):
    script = 'trap "" TERM; sleep 600 & echo $! > child; exec "$@"'
    configure(notes={"command": "sh", "args": ["-c", script, "-", sys.executable, SCRIPT]})
    code = f"import asyncio, os, sys; from surefoot.tools.mcp import *; asyncio.run(mcp_status()); {ending}"
    assert in_another_process(code).stderr == ""
    eventually(lambda: ended(int((home / "mcp/notes/child").read_text())))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_structured_results_and_tools_added_later_are_not_lost(configure, monkeypatch, mode):
    monkeypatch.setattr(clients, "Client", partial(clients.Client, mode=mode))
    configure(notes=NOTES)
    tools = await toolbox()
    assert await tools["notes_count_notes"].ainvoke({}) == 'Counted.\n{"notes": 3}'
    assert await tools["notes_unlock"].ainvoke({}) == "Unlocked."
    async with asyncio.timeout(10):
        while "notes_shred" not in await toolbox():
            await asyncio.sleep(0.01)
