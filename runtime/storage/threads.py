"""The checkpointer that the command line and the local server share."""

import builtins
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from sqlite3 import Cursor
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from langgraph.checkpoint.sqlite import SqliteSaver

from ..settings import home
from . import blocks
from .database import StorageError, connect, erase_log, explained, lock
from .threaded import ThreadedSaver

SCHEMA = """
CREATE TABLE IF NOT EXISTS threads (
    thread_id TEXT PRIMARY KEY, name TEXT, title TEXT, updated TEXT NOT NULL
);
"""
TOUCH = """
INSERT INTO threads VALUES (?, ?, ?, ?) ON CONFLICT (thread_id) DO UPDATE SET
name = coalesce(name, excluded.name), title = coalesce(title, excluded.title),
updated = excluded.updated
"""
NAMES = uuid.UUID("0b1f6f0e-5d0c-4a53-9a57-7c1d2f6b8e41")
TITLE_CHARACTERS = 60
OVERTAKEN = "Another program added to this thread meanwhile, so this turn was not kept; send it again."


@dataclass(frozen=True)
class ThreadInfo:
    id: str
    name: str
    """What `--thread` takes: the name it was given, or else its id."""
    title: str
    """The start of its first message."""
    updated: datetime


def thread_id(name: str) -> str:
    """The server takes only UUIDs, so a name stands for one. A UUID stands for itself."""
    try:
        return str(uuid.UUID(name))
    except ValueError:
        return str(uuid.uuid5(NAMES, name))


def thread_config(name: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread_id(name)}, "metadata": {"thread_name": name}}


def open_saver() -> "Saver":
    """The saver under SUREFOOT_HOME. It touches the disk when first used, so any code may call this."""
    return _saver_at(home() / "threads.sqlite")


class Saver(ThreadedSaver, SqliteSaver):  # pyright: ignore[reportIncompatibleMethodOverride]
    """LangGraph's SQLite saver, for any event loop, in linear space, and with a list of its threads."""

    def __init__(self, path: Path) -> None:
        SqliteSaver.__init__(self, None)  # pyright: ignore[reportArgumentType]  # `setup` connects
        self.path = path
        self.lock: Any = threading.RLock()
        self._written: dict[str, str] = {}
        self._revisited: set[str] = set()

    def setup(self) -> None:
        if not self.is_setup:
            with lock(self.path, "setup"):
                self.conn = connect(self.path)
                self.conn.executescript(SCHEMA + blocks.SCHEMA)
                super().setup()

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[Cursor]:
        """One transaction, however many of these are nested. `transaction` says whether it writes."""
        with self.lock, explained(self.path):
            self.setup()
            if self.conn.in_transaction:
                yield self.conn.cursor()
            else:
                with self.conn:
                    yield self.conn.execute("BEGIN IMMEDIATE" if transaction else "BEGIN")

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if chosen := config.get("configurable", {}).get("checkpoint_id"):
            self._revisited.add(chosen)
        with self.cursor(transaction=False):
            saved = super().get_tuple(config)
            return saved and self._unpacked(saved)

    def list(self, *args: Any, **kwargs: Any) -> Iterator[CheckpointTuple]:
        with self.cursor(transaction=False):
            return iter([self._unpacked(saved) for saved in SqliteSaver.list(self, *args, **kwargs)])

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        with self.cursor():
            if not config.get("configurable", {}).get("checkpoint_ns"):
                self._advance(config, checkpoint)
            packed = checkpoint.copy()
            packed["channel_values"] = self._blocks(config).pack(checkpoint["channel_values"])
            return super().put(config, packed, metadata, new_versions)

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        with self.cursor():
            packed = [(channel, self._blocks(config).pack(value)) for channel, value in writes]
            super().put_writes(config, packed, task_id, task_path)

    def delete_thread(self, thread_id: str) -> None:
        with self.lock, explained(self.path):
            with self.cursor() as cursor:
                for table in ("checkpoints", "writes", "blocks", "threads"):
                    cursor.execute(f"DELETE FROM {table} WHERE thread_id = ?", (str(thread_id),))
            erase_log(self.conn)

    def delete_for_runs(self, run_ids: Sequence[str]) -> None:
        """What the server calls to roll a run back."""
        of_run = "FROM checkpoints WHERE json_extract(CAST(metadata AS TEXT), '$.run_id') = ?"
        runs = [(str(run),) for run in run_ids]
        with self.cursor() as cursor:
            key = "thread_id, checkpoint_id"
            cursor.executemany(f"DELETE FROM writes WHERE ({key}) IN (SELECT {key} {of_run})", runs)
            cursor.executemany(f"DELETE {of_run}", runs)

    def threads(self) -> builtins.list[ThreadInfo]:
        """Every thread, the latest first."""
        query = "SELECT thread_id, name, title, updated FROM threads ORDER BY updated DESC"
        with self.cursor(transaction=False) as cursor:
            return [
                ThreadInfo(key, name or key, title or "", datetime.fromisoformat(updated))
                for key, name, title, updated in cursor.execute(query)
            ]

    def values(self, name: str) -> dict[str, Any] | None:
        """A thread's state after its latest step, or None if there is no such thread."""
        saved = self.get_tuple(thread_config(name))
        return saved and saved.checkpoint["channel_values"]

    def pauses(self, name: str) -> builtins.list[Any]:
        """The interrupts that a thread waits on."""
        config = thread_config(name)
        # A pause that was answered, in a turn cut short since, is told by the inner loop having moved on.
        if not any(map(_pauses_in, self.list(config, limit=1))):
            return []
        return _pauses_in(self.get_tuple(config))

    @contextmanager
    def turn(self, name: str, notify: Callable[[str], None]) -> Iterator[None]:
        """Have a thread to oneself, so that two terminals on it take turns."""
        with explained(self.path):
            held = lock(self.path, thread_id(name))
            try:
                held.acquire(timeout=1)
            except TimeoutError:
                notify("Waiting for another terminal to finish its turn on this thread.")
                held.acquire()
        try:
            yield
        finally:
            held.release()

    def _advance(self, config: RunnableConfig, checkpoint: Checkpoint) -> None:
        """Make this the thread's latest checkpoint, unless that would bury another process's turn."""
        thread, parent = _thread_of(config), config.get("configurable", {}).get("checkpoint_id")
        latest = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = ? AND checkpoint_ns = ''"
        (head,) = self.conn.execute(latest, (thread,)).fetchone()
        # A caller who named a checkpoint, as Studio does to edit a message, means to branch from it.
        if head not in (None, parent, self._written.get(thread)) and parent not in self._revisited:
            raise StorageError(OVERTAKEN)
        self._written[thread] = checkpoint["id"]
        name = config.get("metadata", {}).get("thread_name")
        self.conn.execute(TOUCH, (thread, name, _title(checkpoint), checkpoint["ts"]))

    def _blocks(self, config: RunnableConfig) -> blocks.Blocks:
        return blocks.Blocks(self.conn, self.serde, _thread_of(config))

    def _unpacked(self, saved: CheckpointTuple) -> CheckpointTuple:
        unpack = self._blocks(saved.config).unpack
        saved.checkpoint["channel_values"] = unpack(saved.checkpoint["channel_values"])
        writes = [(task, channel, unpack(value)) for task, channel, value in saved.pending_writes or ()]
        return saved._replace(pending_writes=writes)


_saver_at = lru_cache(maxsize=4)(Saver)


def _thread_of(config: RunnableConfig) -> str:
    return str(config.get("configurable", {})["thread_id"])


def _pauses_in(saved: CheckpointTuple | None) -> list[Any]:
    writes = (saved and saved.pending_writes) or ()
    return [pause for _, channel, pauses in writes if channel == "__interrupt__" for pause in pauses]


def _title(checkpoint: Checkpoint) -> str | None:
    asked = (each for each in checkpoint["channel_values"].get("messages", ()) if each.type == "human")
    words = next((each.text[:1000].split() for each in asked), [])
    title = " ".join(words).encode(errors="replace").decode()
    return f"{title[: TITLE_CHARACTERS - 1]}…" if len(title) > TITLE_CHARACTERS else title or None
