"""The files in deploy/, as far as they can be checked without Docker."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml
from typer.main import get_command

from fakes.dev_server import QUIET, ROOT
from surefoot.app.cli import app


def test_langgraph_builds_a_dockerfile_with_the_auth_and_the_door(tmp_path):
    program, made = Path(sys.executable).with_name("langgraph"), tmp_path / "Dockerfile"
    command = [program, "dockerfile", "--config", ROOT / "deploy/langgraph.json", made]
    subprocess.run(command, env=os.environ | QUIET, check=True)
    given = {name: json.loads(text) for name, text in re.findall(r"ENV (\w+)='(.*)'", made.read_text())}
    assert given["LANGGRAPH_AUTH"] == {
        "path": "surefoot.app.deployment.auth:auth",
        "disable_studio_auth": True,
    }
    assert given["LANGGRAPH_HTTP"]["app"] == "surefoot.app.deployment.langgraph_app:app"


def test_compose_runs_a_command_that_exists_and_publishes_nothing_beyond_loopback():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
    name, *options = [word.replace("${WORKERS:-2}", "2") for word in services["surefoot"]["command"]]
    port = get_command(app).commands[name].make_context(name, options).params["port"]
    assert [each for service in services.values() for each in service.get("ports", ())] == [
        f"127.0.0.1:{port}:{port}"
    ]


def test_the_image_installs_extras_that_exist():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    wanted = set(re.findall(r"--extra (\w+)", (ROOT / "deploy/Dockerfile").read_text()))
    assert "deploy" in wanted and wanted <= extras.keys()
