"""The store for memory that the command line and the local server share."""

import asyncio
import threading
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langgraph.store.base import BaseStore, GetOp, Op, PutOp, Result

from ..settings import home
from .database import connect, erase_log, explained, lock
from .erasing import NOTE_KEY

if TYPE_CHECKING:
    from langgraph.store.sqlite import SqliteStore


def open_store() -> "Store":
    """The store under SUREFOOT_HOME. It touches the disk when first used, so any code may call this."""
    return _store_at(home() / "memory.sqlite")


class Store(BaseStore):
    """LangGraph's SQLite store, for any event loop. Until something is put in it, there is no file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        ops = list(ops)
        writes = any(isinstance(op, PutOp) for op in ops)
        with self._lock, explained(self.path):
            if not writes and not self.path.exists():
                return [None if isinstance(op, GetOp) else [] for op in ops]
            self._erase_from_threads(list(filter(_forgets_a_note, ops)))
            results = self._sqlite.batch(ops)
            if writes:
                erase_log(self._sqlite.conn)
            return results

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, ops)

    def _erase_from_threads(self, deletions: list[Any]) -> None:
        """Before the notes themselves go, so that after a failure they can be forgotten again."""
        if found := [item for op in deletions if (item := self._sqlite.get(op.namespace, op.key))]:
            from .threads import saver_in

            saver_in(self.path.parent).erase(str(item.value.get("value", "")) for item in found)

    @cached_property
    def _sqlite(self) -> "SqliteStore":
        from langgraph.store.sqlite import SqliteStore

        with lock(self.path, "setup"):
            store = SqliteStore(connect(self.path))
            store.setup()
        return store


def _forgets_a_note(op: Op) -> bool:
    return isinstance(op, PutOp) and op.value is None and op.key.startswith(NOTE_KEY)


_store_at = lru_cache(maxsize=4)(Store)
