"""The real `langgraph dev`, started for a test."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
QUIET = {
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LANGGRAPH_NO_VERSION_CHECK": "true",
    "LANGSMITH_TRACING": "false",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(command, url, folder, env):
    """Run a server in its own process group, from when it answers at `url` to the end of the block."""
    log = folder / "server.log"
    with log.open("a") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | QUIET | env,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        while process.poll() is None:
            with suppress(httpx.TransportError):
                if httpx.get(url).status_code < 500:
                    break
            time.sleep(0.2)
        assert process.poll() is None, log.read_text()[-3000:]
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def dev_server(folder, env):
    """Serve the `langgraph.json` in `folder`, or else the project's own. Yields the URL."""
    if not (folder / "langgraph.json").exists():
        shutil.copy(ROOT / "langgraph.json", folder)
    url = f"http://127.0.0.1:{(port := free_port())}"
    flags = ["--no-browser", "--no-reload", "--port", str(port), "--n-jobs-per-worker", "10"]
    with serving([Path(sys.executable).with_name("langgraph"), "dev", *flags], f"{url}/ok", folder, env):
        yield url
