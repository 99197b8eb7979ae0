"""The real `surefoot serve`, started for a test."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

from fakes.dev_server import free_port, serving

PROGRAM = Path(sys.executable).with_name("surefoot")
DEPLOYMENT = pytest.param("deployment", marks=pytest.mark.deploy)
on_both = pytest.mark.parametrize("site", ["local", DEPLOYMENT], indirect=True)
on_deploy = pytest.mark.parametrize("site", [DEPLOYMENT], indirect=True)


@dataclass
class Served:
    url: str
    process: subprocess.Popen
    folder: Path
    env: dict
    token: str

    @property
    def address(self):
        return f"{self.url}/?token={self.token}"

    @property
    def client(self):
        return get_sync_client(url=self.url, api_key=self.token)

    def get(self, path):
        return httpx.get(self.url + path, params={"token": self.token}, timeout=60)

    def post(self, path, headers=(), **request):
        signed = {"authorization": f"Bearer {self.token}", **dict(headers)}
        return httpx.post(self.url + path, headers=signed, timeout=60, **request)

    def terminal(self, *words):
        """What a command prints, beside this server."""
        env = os.environ | self.env
        return subprocess.run(
            [PROGRAM, *words], env=env, cwd=self.folder, capture_output=True
        ).stdout.decode()


@contextmanager
def served(folder, *options, env=None, port=None, program=PROGRAM):
    """What it prints is in `folder`/server.log."""
    url = f"http://127.0.0.1:{(port := port or free_port())}"
    env = {"TMPDIR": str(folder)} | (env or {})  # a killed server cannot remove its scratch folder
    with serving([program, "serve", "--port", str(port), *options], f"{url}/ok", folder, env) as process:
        yield Served(
            url, process, folder, env, re.findall(r"\?token=(\S+)", (folder / "server.log").read_text())[-1]
        )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
