"""Processes that start at once: each is forked from one that has already done the imports."""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from multiprocessing.connection import Connection
from tempfile import TemporaryFile

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    [
        *(f"surefoot.{name}" for name in ("app.cli", "app.prompt", "app.turns", "nodes.loop")),
        *("langchain_groq", "groq.resources.chat", "surefoot.tools.mcp.connection"),
    ]
)


def fork(script, args, streams, env=()):
    """Start a Python script in the workspace, on these three descriptors."""
    ends = [Connection(os.dup(stream)) for stream in streams]
    process = _forks.Process(target=_run, args=(str(script), args, ends, {**os.environ, **dict(env)}))
    process.start()
    for end in ends:
        end.close()
    return process


def run(script, *args, stdin=""):
    with TemporaryFile() as given, TemporaryFile("w+") as out, TemporaryFile("w+") as err:
        os.pwrite(given.fileno(), stdin.encode() if isinstance(stdin, str) else stdin, 0)
        (process := fork(script, args, [each.fileno() for each in (given, out, err)])).join()
        out.seek(0), err.seek(0)
        return subprocess.CompletedProcess(args, process.exitcode, out.read(), err.read())


def _run(script, args, ends, env):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(env["SUREFOOT_WORKSPACE"])  # where no developer's .env can reach it
    for number, end in enumerate(ends):
        os.dup2(end.fileno(), number)
    if os.isatty(0):
        os.login_tty(os.dup(0))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    streams = [open(number, mode, 1, "utf-8", closefd=False) for number, mode in enumerate("rww")]  # noqa: SIM115
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__ = streams
    sys.argv = [script, *args]
    runpy.run_path(script, run_name="__main__")
