"""LangGraph's local server looks for new runs twice a second, and has no setting for it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from importlib.metadata import version
from typing import Any

TESTED_WITH = "0.36."
POLL_SECONDS = 0.5  # still needed by a run that is delayed, or queued behind another


def unfit_server() -> str | None:
    """`Runs` is no public interface, so it is changed only in the releases that this was tested on."""
    if (installed := version("langgraph-runtime-inmem")).startswith(TESTED_WITH):
        return None
    fix = f"pip install 'langgraph-runtime-inmem=={TESTED_WITH}*'"
    return f"Surefoot cannot serve on langgraph-runtime-inmem {installed}; run: {fix}"


def start_runs_at_once(runs: Any) -> None:
    """Have the server's `Runs` wake its queue whenever one is added."""
    added, put, take = asyncio.Event(), runs.put, runs.next

    async def put_and_wake(*args: Any, **kwargs: Any) -> Any:
        created = await put(*args, **kwargs)
        added.set()
        return created

    async def take_when_woken(wait: bool, **kwargs: Any) -> AsyncIterator[Any]:
        if wait:
            with suppress(TimeoutError):
                await asyncio.wait_for(added.wait(), POLL_SECONDS)
        added.clear()
        async for run in take(wait=False, **kwargs):
            yield run

    runs.put, runs.next = staticmethod(put_and_wake), staticmethod(take_when_woken)
