"""Async methods for savers and stores that have none. The nodes are async, however the graph is called."""

import asyncio
import copy
from collections.abc import AsyncIterator, Iterable
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.store.base import BaseStore, Op, Result

SYNC_ONLY = {"BaseCheckpointSaver.aget_tuple", "SqliteSaver.aget_tuple", "SqliteStore.abatch"}


def _in_a_thread(name: str) -> Any:
    async def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        return await asyncio.to_thread(getattr(self, name), *args, **kwargs)

    return method


class ThreadedSaver(BaseCheckpointSaver[Any]):
    """Runs a saver's own methods in a thread, so it belongs to no event loop."""

    aget_tuple = _in_a_thread("get_tuple")
    aput = _in_a_thread("put")
    aput_writes = _in_a_thread("put_writes")
    adelete_thread = _in_a_thread("delete_thread")
    adelete_for_runs = _in_a_thread("delete_for_runs")

    async def alist(self, *args: Any, **kwargs: Any) -> AsyncIterator[CheckpointTuple]:
        for saved in await asyncio.to_thread(lambda: list(self.list(*args, **kwargs))):
            yield saved


class ThreadedStore(BaseStore):
    def __init__(self, store: BaseStore) -> None:
        self.store, self.supports_ttl, self.ttl_config = store, store.supports_ttl, store.ttl_config

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return self.store.batch(ops)

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.store.batch, ops)


def async_saver(saver: BaseCheckpointSaver[Any] | None) -> BaseCheckpointSaver[Any] | None:
    if not isinstance(saver, BaseCheckpointSaver) or saver.aget_tuple.__qualname__ not in SYNC_ONLY:
        return saver
    twin = copy.copy(saver)  # on the same connection and lock
    twin.__class__ = type(type(saver).__name__, (ThreadedSaver, type(saver)), {})
    return twin


def async_store(store: BaseStore | None) -> BaseStore | None:
    return ThreadedStore(store) if store is not None and store.abatch.__qualname__ in SYNC_ONLY else store
