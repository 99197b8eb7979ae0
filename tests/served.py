"""The real `surefoot serve`, started for a test."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import Popen

from fakes.dev_server import free_port, serving

PROGRAM = Path(sys.executable).with_name("surefoot")


@dataclass
class Served:
    url: str
    process: Popen
    folder: Path


@contextmanager
def served(folder, *options, env=None, port=None, program=PROGRAM):
    """What it prints is in `folder`/server.log."""
    url = f"http://127.0.0.1:{(port := port or free_port())}"
    with serving(
        [program, "serve", "--port", str(port), *options], f"{url}/ok", folder, env or {}
    ) as process:
        yield Served(url, process, folder)
