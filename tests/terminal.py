"""Running the `surefoot` command as a real process, in a pipe or in a terminal, or else in this one."""

import os
import subprocess
import sys
from contextlib import chdir, closing
from pathlib import Path
from unittest.mock import patch

import pexpect
from typer.testing import CliRunner

from surefoot.app.cli import app

COMMAND = str(Path(sys.executable).with_name("surefoot"))


def start(*args):
    """In the workspace, where no developer's .env can reach it."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([COMMAND, *args], cwd=os.environ["SUREFOOT_WORKSPACE"], encoding="utf-8", **pipes)


def surefoot(*args, stdin=""):
    with start(*args) as process:
        out, err = process.communicate(stdin)
    return subprocess.CompletedProcess(args, process.returncode, out, err)


def in_process(*args):
    """The same without a new process's second of imports, where the test is not about processes."""
    with chdir(os.environ["SUREFOOT_WORKSPACE"]), patch.dict(os.environ):
        done = CliRunner().invoke(app, args, catch_exceptions=False, prog_name="surefoot")
    return subprocess.CompletedProcess(args, done.exit_code, done.stdout, done.stderr)


def terminal(*args):
    """A window of 24 rows. Use it in a `with`."""
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
    folder = os.environ["SUREFOOT_WORKSPACE"]
    return closing(pexpect.spawn(COMMAND, list(args), cwd=folder, env=env, encoding="utf-8", timeout=90))
