"""Surefoot installs beside a user's own tools.py and graph.py, from a wheel and from git."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path

import httpx
import pytest

from served import served
from talk import DAY_OUT, asking

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV") or shutil.which("uv")
PROGRAM = """
import graph as own, tools, surefoot.graph, surefoot.skills
print(surefoot.graph.__file__, own.MINE, tools.MINE)
print(surefoot.graph.graph.invoke({"messages": [("user", "6 x 7")]})["messages"][-1].content)
"""


# These come with one that is declared: a server, a provider's package, pydantic or axe's wrapper.
BROUGHT = "fastapi|langgraph-(api|sdk)|ollama|playwright|pydantic-core|redis|sqlalchemy|starlette|uvicorn"


def test_every_package_that_the_source_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    extras = project["project"]["optional-dependencies"].values()
    declared = {re.split(r"[^\w-]", each)[0] for each in chain(project["project"]["dependencies"], *extras)}
    files = chain(*((ROOT / folder).rglob("*.py") for folder in project["tool"]["pyright"]["include"]))
    imports = r"(?m)^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )"
    modules = {"".join(found) for file in files for found in re.findall(imports, file.read_text())}
    providers = packages_distributions()
    for module in modules - {*sys.stdlib_module_names, "surefoot"}:
        names = {name.lower().replace("_", "-") for name in (module, *providers.get(module, ()))}
        assert names & declared or any(re.fullmatch(BROUGHT, name) for name in names), module


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(not UV or not (ROOT / ".git").exists(), reason="needs uv and a git checkout")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_works_in_a_folder_with_its_own_tools_and_graph(source, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run("git", "clone", "-q", ROOT, "clone", folder=tmp_path)
        run(UV, "build", "--wheel", "--out-dir", "dist", "clone", folder=tmp_path)
        [package] = (tmp_path / "dist").glob("*.whl")
    run(UV, "venv", "--python", sys.executable, "env", folder=tmp_path)
    run(UV, "pip", "install", "--python", "env", "--no-deps", package, folder=tmp_path)
    # The dependencies are borrowed from this environment, whose own Surefoot a .pth file does not bring.
    [site] = (tmp_path / "env/lib").glob("python*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    (folder := tmp_path / "mine").mkdir()
    for name in ("tools.py", "graph.py"):
        (folder / name).write_text("MINE = 'mine'")

    assert "$137.00" in run(tmp_path / "env/bin/surefoot", "ask", DAY_OUT, folder=folder)
    assert "meeting-followup" in run(tmp_path / "env/bin/surefoot", "skills", "list", folder=folder)
    printed = run(tmp_path / "env/bin/python", "-c", PROGRAM, folder=folder)
    assert printed.startswith(str(site)) and "mine mine" in printed and "42" in printed
    if source == "wheel":
        with served(folder, program=tmp_path / "env/bin/surefoot") as server:
            for file in (tmp_path / "clone/app/web").iterdir():
                path = "" if file.name == "index.html" else f"web/{file.name}"
                assert httpx.get(f"{server.url}/{path}").content == file.read_bytes()
            start = {"assistant_id": "assistant", "input": asking(DAY_OUT)}
            assert "$137.00" in server.post("/runs/wait", json=start).text
