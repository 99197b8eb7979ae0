"""One background event loop.

It lets synchronous callers run async nodes, and gives network clients a home that outlives any
caller's loop: a connection opened on one loop cannot be used from another.
"""

import asyncio
import os
import threading
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")

_starting = threading.Lock()
_loops: dict[int, asyncio.AbstractEventLoop] = {}  # by process: a fork does not inherit the thread


def shared_loop() -> asyncio.AbstractEventLoop:
    if (pid := os.getpid()) not in _loops:
        with _starting:
            if pid not in _loops:
                loop = asyncio.new_event_loop()
                threading.Thread(target=loop.run_forever, name="surefoot", daemon=True).start()
                _loops[pid] = loop
    return _loops[pid]


async def on_shared_loop(work: Coroutine[Any, Any, T]) -> T:
    """Await `work` on the shared loop. Context variables and cancellation carry over."""
    if asyncio.get_running_loop() is shared_loop():
        return await work
    return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, shared_loop()))


def run_sync(work: Coroutine[Any, Any, T]) -> T:
    """Run `work` to its end from synchronous code, even where a loop is already running."""
    if threading.current_thread().name == "surefoot":
        work.close()
        raise RuntimeError("An async tool must call the graph with ainvoke: invoke would wait for itself.")
    future = asyncio.run_coroutine_threadsafe(work, shared_loop())
    try:
        return future.result()
    finally:
        future.cancel()  # so that Ctrl-C stops the work too
