"""Running LangGraph's own server in this process, quietly and without a trace in the current folder."""

import os
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from ...runtime.storage.threads import open_saver
from ..environment import load_graph
from . import local
from .config import server_config
from .guard import token
from .waking import start_runs_at_once

JOBS_AT_ONCE = 10
SECONDS_TO_FINISH = 2
QUIET = {"LANGGRAPH_NO_VERSION_CHECK": "true", "LOG_LEVEL": "ERROR", "LOG_COLOR": "false"}


def launch(host: str, port: int, graph: str | None) -> None:
    """Serve until Ctrl-C."""
    folder, address = Path.cwd(), f"[{host}]" if ":" in host else host
    url = f"http://{address}:{port}/?token={quote(token(), safe='')}"
    open_saver().threads()  # storage that cannot be used is reported now, not at the first request

    @asynccontextmanager
    async def serving(_: object) -> AsyncIterator[None]:
        from langgraph_runtime_inmem.ops import Runs  # not before the server has its settings

        start_runs_at_once(Runs)
        with chdir(folder):
            print(f"Surefoot is at {url}\nPress Ctrl-C to stop.", flush=True)
            yield

    local.graph = load_graph(graph).copy({"checkpointer": None, "store": None})
    local.app.router.lifespan_context = serving
    os.environ.update(QUIET | os.environ)
    # Or a plain `kill` would leave the folder below, and the conversations that the server writes there.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # While it starts and stops, the server unpickles and writes files in the current folder.
    with TemporaryDirectory(prefix="surefoot-") as scratch, chdir(scratch):
        from langgraph_api.cli import logger, run_server

        logger.disabled = True  # its banner
        run_server(
            host,
            port,
            n_jobs_per_worker=JOBS_AT_ONCE,
            disable_persistence=True,
            allow_blocking=True,  # a user's own tool may block, as it may in the terminal
            server_level="ERROR",
            timeout_graceful_shutdown=SECONDS_TO_FINISH,
            **server_config(),
        )
