import json
import os
import shutil
import signal
import socket
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from fakes.dev_server import QUIET, ROOT, free_port
from fakes.model import call
from served import PROGRAM, served
from surefoot.app.cli import app
from surefoot.app.server.config import CORS
from surefoot.runtime.storage.threads import thread_id
from talk import DAY_OUT, WITH_RECAP, asking

OWN_GRAPH = '''
from langgraph.checkpoint.memory import InMemorySaver
from surefoot.app.server import waking
from surefoot.graph import build_graph
from surefoot.tools import read_only
from langchain_core.tools import tool

@read_only
@tool
def get_motto() -> str:
    """Look up the motto."""
    return open("motto.txt").read()

mine = build_graph(tools=[get_motto], checkpointer=InMemorySaver())
waking.POLL_SECONDS = 3600  # so a run starts only if it wakes the server
'''


def terminal(*words):
    return subprocess.run([PROGRAM, *words], capture_output=True, text=True)


def say(client, thread, text):
    return client.runs.wait(thread, "assistant", input=asking(text))["messages"][-1]["content"]


@pytest.fixture
def server(local):
    local.model.will("Noted.")
    return local


def test_threads_and_memory_are_shared_with_the_terminal_in_both_directions(tmp_path):
    with served(tmp_path) as server:
        client = server.client
        terminal("ask", "--thread", "lisbon", DAY_OUT)
        assert "$149.00" in say(client, thread_id("lisbon"), "add a $12 taxi")
        assert "$149.00" in terminal("ask", "--thread", "lisbon", "total so far").stdout

        say(client, mine := client.threads.create()["thread_id"], "6 x 7")
        assert "42" in terminal("threads", "show", mine).stdout
        listed = [thread["metadata"] for thread in client.threads.search(sort_by="updated_at")]
        assert (listed[0]["title"], listed[1]["name"]) == ("6 x 7", "lisbon")

        terminal("ask", "remember that I use kilometres")
        assert "14.97 km" in say(client, None, DAY_OUT)
        say(client, None, "remember that I am vegetarian")
        assert "vegetarian" in terminal("memory", "list").stdout

        terminal("threads", "delete", "lisbon")
        client.threads.delete(mine)
        assert client.threads.search() == [] and terminal("threads", "list").stdout == ""


def test_threads_and_a_pending_approval_survive_kill_9(tmp_path, model, workspace):
    model.will("Noted.", call("write_file", path="plan.txt", content="Nine."), "Saved.")
    with served(tmp_path) as server:
        client = server.client
        say(client, thread := client.threads.create()["thread_id"], DAY_OUT)
        say(client, thread, "Save my plan to plan.txt")
        server.process.kill()
    with served(tmp_path) as server:
        client = server.client
        [listed] = client.threads.search()
        assert (listed["thread_id"], listed["values"]["messages"][0]["content"]) == (thread, DAY_OUT)
        client.runs.wait(thread, "assistant", command={"resume": {"decisions": [{"type": "approve"}]}})
        assert (workspace / "plan.txt").read_text() == "Nine."
        assert "$137.00" in say(client, thread, "total so far")


def test_two_messages_at_once_on_one_thread_are_both_kept(server):
    client = server.client
    say(client, thread := client.threads.create()["thread_id"], "We paid $10 for lunch.")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda text: say(client, thread, text), ["add a $12 taxi", "add a $3 coffee"]))
    assert client.threads.get_state(thread)["values"]["trip"]["cost"] == {"USD": "25.00"}


def test_runs_go_on_at_the_same_time(server):
    together, client = threading.Barrier(3, timeout=60), server.client
    server.model.will(lambda _: together.wait() * 0 or "All here.")
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(lambda _: say(client, None, "Hello there"), range(3))) == {"All here."}


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_a_folders_own_graph_at_once_and_quietly_and_leaves_nothing_behind(tmp_path, model, end):
    (tmp_path / "graph.py").write_text(OWN_GRAPH)
    (tmp_path / "motto.txt").write_text("Onward")
    model.will(call("get_motto"), lambda body: body["messages"][-1]["content"])
    env = {"SUREFOOT_HOME": "home", "PYTHONDONTWRITEBYTECODE": "1"}
    with served(tmp_path, "--graph", "graph.py:mine", env=env) as server:
        client = server.client
        assert "Onward" in say(client, client.threads.create()["thread_id"], "What does motto.txt say?")
        assert "42" in say(client, None, "6 x 7")
        server.process.send_signal(end)
        assert server.process.wait() == 0
    assert (
        tmp_path / "server.log"
    ).read_text() == f"Surefoot is at {server.address}\nPress Ctrl-C to stop.\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["graph.py", "home", "motto.txt", "server.log"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"origin": "http://localhost:3000"}, 200),
        ({"origin": "https://smith.langchain.com"}, 200),
        ({"host": "[::1]:2024", "origin": "http://[::1]:2024"}, 200),
        ({"origin": "https://example.com", "content-type": "text/plain"}, 403),
        ({"origin": "http://localhost.example"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "example.com", "origin": "http://example.com"}, 403),
        ({"host": "127.0.0.1.example"}, 403),
    ],
)
def test_another_website_cannot_drive_it(server, headers, status):
    before = server.post("/threads/count", json={}).json()
    assert server.post("/threads", content="{}", headers=headers).status_code == status
    assert server.post("/threads/count", json={}).json() - before == (status == 200)


def test_the_page_comes_with_its_policy_and_nothing_else_is_served(server):
    url = server.url
    assert "default-src 'none'" in httpx.get(url).headers["content-security-policy"]
    assert httpx.get(f"{url}/web/main.js").headers["content-type"].startswith("text/javascript")
    assert httpx.get(f"{url}/web/%2e%2e/cli.py?token={server.token}").status_code == 404


def test_cors_is_as_in_langgraph_json(server):
    assert json.loads((ROOT / "langgraph.json").read_text())["http"]["cors"] == CORS
    reply = httpx.get(f"{server.url}/ok", headers={"origin": "https://smith.langchain.com"})
    assert reply.headers["access-control-allow-origin"] == "https://smith.langchain.com"


@pytest.mark.parametrize("path", ["/threads/search", "/runs/wait", "/store/items/search", "/noauth/threads"])
@pytest.mark.parametrize("headers", [{}, {"authorization": "Bearer "}, {"x-api-key": "guess"}])
def test_without_the_token_nothing_is_read_or_run(server, path, headers):
    sent = {name: value.strip() for name, value in headers.items()}
    assert httpx.post(server.url + path, json={}, headers=sent).status_code == 401


def test_the_token_is_kept_for_its_owner_alone_and_a_browser_may_ask_leave_without_it(server):
    file = Path(server.env["SUREFOOT_HOME"], "token")
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == (server.token, 0o600)
    asking_leave = {"origin": "http://localhost:3000", "access-control-request-method": "POST"}
    assert httpx.options(f"{server.url}/threads", headers=asking_leave).status_code == 200
    listed = server.post("/threads/search", {"origin": "http://localhost:3000"}, json={})
    assert listed.headers["access-control-allow-origin"] == "http://localhost:3000"


def test_regenerating_asks_the_model_again_and_counts_the_story_once(server):
    server.model.will("A fine day.", "A grand day.")
    client = server.client
    say(client, thread := client.threads.create()["thread_id"], WITH_RECAP)
    before_the_answer = client.threads.get_state(thread)["parent_checkpoint"]
    output = client.runs.wait(thread, "assistant", checkpoint=before_the_answer)
    assert output["messages"][-1]["content"].endswith("A grand day.") and len(output["messages"]) == 2
    assert "$149.00" in say(client, thread, "add a $12 taxi")


def test_langgraph_dev_refuses_a_host_beyond_loopback(tmp_path):
    shutil.copy(ROOT / "langgraph.json", tmp_path)
    flags = ["--no-browser", "--port", str(free_port()), "--host", "0.0.0.0"]
    command, env = [PROGRAM.with_name("langgraph"), "dev", *flags], os.environ | QUIET
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=90)
    assert "could read your threads" in done.stderr


def test_an_untested_server_release_is_refused_with_its_fix(monkeypatch):
    monkeypatch.setattr("surefoot.app.server.waking.version", lambda _: "0.37.0")
    result = CliRunner().invoke(app, ["serve"])
    assert result.exit_code == 1 and "langgraph-runtime-inmem==0.36.*" in result.stderr


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = terminal("serve", "--port", port := str(taken.getsockname()[1]))
    assert done.returncode == 1 and port in done.stderr and "already in use" in done.stderr


def test_a_host_beyond_loopback_is_refused():
    done = terminal("serve", "--host", "0.0.0.0")
    assert done.returncode == 2 and "127.0.0.1" in done.stderr


def test_something_that_is_no_graph_is_named():
    done = terminal("serve", "--port", str(free_port()), "--graph", "math:pi")
    assert done.returncode == 2 and "math:pi is not a compiled graph" in done.stderr


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setattr("surefoot.runtime.extras.find_spec", lambda _: None)
    result = CliRunner().invoke(app, ["serve"])
    assert result.exit_code == 1 and '".[server]"' in result.stderr
