"""Running the `surefoot` command: with its streams redirected, in a terminal, or from a cold start."""

import os
import subprocess
import sys
import termios
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from pexpect.fdpexpect import fdspawn

from forks import fork, run

COMMAND = str(Path(sys.executable).with_name("surefoot"))

surefoot = partial(run, COMMAND)


def start(*args):
    """It runs on, unheard, until it is joined or killed."""
    with Path(os.devnull).open("r+") as nothing:
        return fork(COMMAND, args, [nothing.fileno()] * 3)


def cold_start(*args, **options):
    """For what depends on how the interpreter itself starts and ends."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    folder = os.environ["SUREFOOT_WORKSPACE"]
    return subprocess.Popen([COMMAND, *args], cwd=folder, encoding="utf-8", **pipes, **options)


@contextmanager
def terminal(*args):
    """A window of 24 rows."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    window = fdspawn(ours, encoding="utf-8", timeout=90, use_poll=True)
    env = {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": "1"}
    window.process = fork(COMMAND, args, [theirs] * 3, env)
    os.close(theirs)
    try:
        yield window
    finally:
        window.process.kill()
        window.process.join()
        window.close()
