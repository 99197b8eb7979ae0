"""What the root langgraph.json adds to `langgraph dev`, which has no key and must stay local."""

import os
import signal
import sys
from multiprocessing import parent_process
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.middleware import Middleware

from .config import is_loopback
from .guard import LocalOnly
from .regenerating import Regenerating

# The server sets this from --host or --tunnel, and loads this module before it listens.
address = os.environ.get("LANGGRAPH_API_URL") or "http://localhost"
if not is_loopback(urlsplit(address).hostname or ""):
    advice = "leave out --host and --tunnel, or use `surefoot deploy`, which asks each user for a key"
    print(f"Anyone who can reach {address} could read your threads and files; {advice}.", file=sys.stderr)
    if (watcher := parent_process()) and watcher.pid:  # under reload, it would wait for an edit for ever
        os.kill(watcher.pid, signal.SIGTERM)
    raise SystemExit(2)

app = Starlette(middleware=[Middleware(LocalOnly), Middleware(Regenerating)])
