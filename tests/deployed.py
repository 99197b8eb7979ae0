"""A deployment for a test: the real `surefoot deploy`, or `langgraph dev` with deploy/langgraph.json."""

import json
import os
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import TimeoutExpired
from unittest.mock import patch

import httpx
import psycopg

from fakes.dev_server import ROOT, dev_server, free_port, serving
from fakes.model import FakeModel
from fakes.server import Response, Server
from served import PROGRAM
from surefoot.app.deployment.users import add_key, changing_users
from talk import asking

APPROVE = {"resume": {"decisions": [{"type": "approve"}]}}
STORED = ROOT / "tests/fixtures/deployment-0.1"  # as that release wrote it; never remake it
STORED_THREADS = ROOT / "tests/fixtures/threads-0.1.zip"  # likewise, by its last commit, bbf9124
STORED_KEY = "sf_a-key-for-tests"
TURNS_A_MINUTE = 20
# A dead worker is noticed in 10 s, not 45.
QUICK_RECOVERY = {
    "LEASE_DURATION_SECONDS": "9",
    "HEARTBEAT_INTERVAL_SECONDS": "1",
    "REAPER_INTERVAL_SECONDS": "1",
}
# Or each run on `langgraph dev` would wait up to half a second to start.
NO_POLLING = """
from langgraph_runtime_inmem.ops import Runs
from surefoot.app.server.waking import start_runs_at_once
start_runs_at_once(Runs)
"""


class Site:
    """A home folder, a scripted model, and one more fake that stands for Slack and for a website."""

    def __init__(self, folder, model, outside):
        self.folder, self.home, self.model, self.outside = folder, folder / "home", model, outside
        self.url = f"http://127.0.0.1:{free_port()}"
        self.env = model.env() | QUICK_RECOVERY
        self.env |= dict.fromkeys(["SUREFOOT_MODEL", "SUREFOOT_WORKSPACE", "SUREFOOT_OFFLINE"], "")
        self.env |= dict.fromkeys(["DATABASE_URL", "REDIS_URL"], "")
        self.env |= {
            "SUREFOOT_HOME": str(self.home),
            "SUREFOOT_TURNS_A_MINUTE": str(TURNS_A_MINUTE),
            "SUREFOOT_MODEL_TIMEOUT": "20",
            "SUREFOOT_SLACK_WEBHOOK": f"{outside.url}/slack",
            "SUREFOOT_FETCH_ALLOW": "127.0.0.1",
        }
        self.reset()
        self.user()

    def reset(self):
        self.model.will("Noted.")
        self.model.requests.clear()
        self.outside.requests.clear()
        self.outside.respond = lambda _: Response("ok")

    @contextmanager
    def operator(self):
        with patch.dict(os.environ, SUREFOOT_HOME=str(self.home)):
            yield

    def user(self, *grants):
        name = f"user-{uuid.uuid4().hex[:8]}"
        with self.operator():
            key = add_key(name)
            with changing_users() as users:
                users[name].grants = list(grants)
        return User(self.url, name, key)

    def revoke(self, user):
        with self.operator(), changing_users() as users:
            users[user.name].key_hashes = []

    @property
    def posts(self):
        return [request.json["text"] for request in self.outside.requests if request.path == "/slack"]

    @property
    def database_address(self):
        return f"host={self.home}/postgres user=surefoot dbname=postgres"

    def sql(self, query, *values):
        with psycopg.connect(self.database_address) as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def on_aegra(self, **env):
        command = [PROGRAM, "deploy", "--workers", "2", "--port", self.url.rpartition(":")[2]]
        started = self.log().count("startup complete")
        with serving(command, f"{self.url}/ready", self.folder, self.env | env) as self.process:
            try:
                until(lambda: self.log().count("startup complete") >= started + 2)
                yield self
            finally:
                self.process.terminate()  # so that it stops its Postgres and Redis
                with suppress(TimeoutExpired):
                    self.process.wait(90)

    @contextmanager
    def on_langgraph(self):
        config = json.loads((ROOT / "deploy/langgraph.json").read_text())
        config |= {"dependencies": ["."], "python_version": "{}.{}".format(*sys.version_info)}
        module, _, name = config["graphs"]["assistant"].partition(":")
        (self.folder / "woken.py").write_text(f"from {module} import {name} as graph\n{NO_POLLING}")
        config["graphs"]["assistant"] = "./woken.py:graph"
        (self.folder / "langgraph.json").write_text(json.dumps(config))
        with dev_server(self.folder, self.env) as self.url:
            yield self

    def log(self):
        return log.read_text() if (log := self.folder / "server.log").exists() else ""


@contextmanager
def new_site():
    with tempfile.TemporaryDirectory() as folder, FakeModel() as model, Server(None) as outside:
        Path(folder).chmod(0o755)  # under root, Postgres runs as another user
        yield Site(Path(folder), model, outside)


class User(httpx.Client):
    def __init__(self, url, name, key):
        # A new connection for each request, so that both workers get some, and a killed one is not missed.
        headers = {"authorization": f"Bearer {key}", "connection": "close"}
        super().__init__(base_url=url, headers=headers, timeout=120)
        self.name, self.key = name, key

    def thread(self):
        """The path of a new thread."""
        return f"/threads/{self.post('/threads', json={}).raise_for_status().json()['thread_id']}"

    def run(self, thread, text=None, how="/stream", **more):
        start = {"input": asking(text)} if text else {}
        return self.post(f"{thread}/runs{how}", json={"assistant_id": "assistant"} | start | more)

    def start(self, thread, text=None, **more):
        """The path of a run that goes on in the background."""
        return f"{thread}/runs/{self.run(thread, text, '', **more).raise_for_status().json()['run_id']}"

    def outcome(self, run):
        def ended():
            with suppress(httpx.TransportError):  # a worker may be killed as it answers
                return (now := self.get(run).json()["status"]) not in ("pending", "running") and now

        return until(ended)

    def ask(self, text=None, thread=None, **more):
        """The thread's last message, once the run has ended."""
        thread = thread or self.thread()
        assert "event: error" not in self.run(thread, text, **more).raise_for_status().text
        return self.said(thread)[-1]

    def state(self, thread):
        return self.get(f"{thread}/state").raise_for_status().json()

    def said(self, thread):
        return [message["content"] for message in self.state(thread)["values"].get("messages", [])]

    def pending(self, thread):
        """The arguments of each call that waits for approval."""
        pauses = [pause["value"] for task in self.state(thread)["tasks"] for pause in task["interrupts"]]
        return [call["args"] for pause in pauses for call in pause["action_requests"]]


def until(condition):
    while not (result := condition()):
        time.sleep(0.1)
    return result
