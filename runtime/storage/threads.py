"""The checkpointer that the command line and the local server share."""

import builtins
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path
from sqlite3 import Cursor
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import ChannelVersions, Checkpoint, CheckpointMetadata, CheckpointTuple
from langgraph.checkpoint.sqlite import SqliteSaver

from ..settings import home
from . import blocks
from .database import StorageError, connect, erase_log, explained, lock
from .erasing import Eraser
from .threaded import ThreadedSaver

SCHEMA = """
CREATE TABLE IF NOT EXISTS threads (
    thread_id TEXT PRIMARY KEY, name TEXT, title TEXT, updated TEXT NOT NULL
);
"""
TOUCH = """
INSERT INTO threads VALUES (?, ?, ?, ?) ON CONFLICT (thread_id) DO UPDATE SET
name = coalesce(name, excluded.name), title = coalesce(excluded.title, title),
updated = excluded.updated
"""
NAMES = uuid.UUID("0b1f6f0e-5d0c-4a53-9a57-7c1d2f6b8e41")
TITLE_CHARACTERS = 60
DECODED_THREADS = 8
OVERTAKEN = "Another run added to this thread meanwhile, so this turn was not kept; send it again."
CUT_SHORT = (
    "Another run added to this thread meanwhile, so this turn was cut short;"
    " see what the thread has kept of it before you send it again."
)
DELETED = "This thread was deleted meanwhile, so this turn was not kept."
NOT_KEPT = "This turn was not kept whole: "
TRIP_KEYS = ("trip", "past_trips")


@dataclass(frozen=True)
class ThreadInfo:
    id: str
    name: str
    """What `--thread` takes: the name it was given, or else its id."""
    title: str
    """The name of its trip, if that has one, and the start of its first message."""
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
    return saver_in(home())


class Saver(ThreadedSaver, SqliteSaver):  # pyright: ignore[reportIncompatibleMethodOverride]
    """LangGraph's SQLite saver, for any event loop, in linear space, and with a list of its threads."""

    def __init__(self, path: Path) -> None:
        SqliteSaver.__init__(self, None)  # pyright: ignore[reportArgumentType]  # `setup` connects
        self.path = path
        self.lock: Any = threading.RLock()
        self._erasers: builtins.list[Eraser] = []
        self._erasures_seen: dict[str, int] = {}
        self._decoded = lru_cache(maxsize=DECODED_THREADS)(lambda *_: {})

    def setup(self) -> None:
        if not self.is_setup:
            with lock(self.path, "setup"):
                self.conn = connect(self.path)
                self.conn.executescript(SCHEMA + blocks.SCHEMA)
                super().setup()

    @contextmanager
    def cursor(self, transaction: bool = True, loss: str = "") -> Iterator[Cursor]:
        """One transaction, however many of these are nested. `transaction` says whether it writes."""
        with self.lock:
            if self.is_setup and self.conn.in_transaction:
                yield self.conn.cursor()
                return
            with explained(self.path, loss):
                self.setup()
                with self.conn:
                    yield self.conn.execute("BEGIN IMMEDIATE" if transaction else "BEGIN")

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        where = config.get("configurable", {})
        with self.cursor(transaction=False) as cursor:
            if saved := super().get_tuple(config):
                # The version changes when another process writes, as it does to erase a note.
                version, stored = cursor.execute("PRAGMA data_version").fetchone(), self._blocks(config)
                stored.decoded = self._decoded(stored.thread_id, where.get("checkpoint_ns", ""), version)
                saved = self._unpacked(saved, stored)
                stored.decoded.clear()
                stored.decoded.update(stored.read)
            if self._erasers and not where.get("checkpoint_ns"):
                self._erasures_seen[_thread_of(config)] = len(self._erasers)
        return saved if saved is None or where.get("checkpoint_id") else self._with_trip_as_shown(saved)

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
        with self.cursor(loss=NOT_KEPT):
            kept = checkpoint.copy()
            kept["channel_values"] = self._storable(config, checkpoint["channel_values"])
            if not config.get("configurable", {}).get("checkpoint_ns"):
                self._advance(config, kept, metadata)
            kept["channel_values"] = self._blocks(config).pack(kept["channel_values"])
            return super().put(config, kept, metadata, new_versions)

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        with self.cursor(loss=NOT_KEPT):
            kept = ((channel, self._storable(config, {channel: value})[channel]) for channel, value in writes)
            pack = self._blocks(config).pack
            super().put_writes(config, [(key, pack(value)) for key, value in kept], task_id, task_path)

    def erase(self, notes: Iterable[str]) -> None:
        """Take these words out of every thread, with all its history."""
        eraser = Eraser(notes)
        with self.lock, explained(self.path):
            self._erasers.append(eraser)
            self._decoded.cache_clear()
            if self.path.exists():
                with self.cursor():
                    eraser.rewrite(self.conn, self.serde)
                    self._retitle()
                erase_log(self.conn)

    def delete_thread(self, thread_id: str) -> None:
        with self.lock, explained(self.path):
            self._decoded.cache_clear()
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

    def answered_pauses(self, name: str) -> builtins.list[Any]:
        """The interrupts that were answered in a turn that never finished."""
        return [] if self.pauses(name) else _pauses_in(self.get_tuple(thread_config(name)))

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

    def _advance(self, config: RunnableConfig, checkpoint: Checkpoint, metadata: CheckpointMetadata) -> None:
        """Make this the thread's latest checkpoint, unless that would bury another run's turn."""
        thread, parent = _thread_of(config), config.get("configurable", {}).get("checkpoint_id")
        labels = config.get("metadata", {})
        latest = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = ? AND checkpoint_ns = ''"
        (head,) = self.conn.execute(latest, (thread,)).fetchone()
        # A caller who named a checkpoint, as Studio does to edit a message, means to branch from it.
        is_branch = metadata.get("source") in ("fork", "update") or labels.get("checkpoint_id", "") == parent
        if head != parent and not is_branch and "recursion_limit" in config:  # as only a run's config has
            raise StorageError(self._overtaken(config, metadata) if head else DELETED)
        self.conn.execute(TOUCH, (thread, labels.get("thread_name"), _title(checkpoint), checkpoint["ts"]))

    def _overtaken(self, config: RunnableConfig, metadata: CheckpointMetadata) -> str:
        """The other run may have built on this one's earlier steps."""
        parent = SqliteSaver.get_tuple(self, config)
        follows_on = parent and parent.metadata.get("step") == metadata.get("step", 0) - 1
        return CUT_SHORT if follows_on and metadata.get("source") == "loop" else OVERTAKEN

    def _with_trip_as_shown(self, saved: CheckpointTuple) -> CheckpointTuple:
        """A run can stop between a node's writes and their checkpoint.

        LangGraph then shows those writes in the state, yet drops them at the next message.
        """
        versions = saved.checkpoint["channel_versions"]
        for _, channel, value in saved.pending_writes or ():
            if channel in TRIP_KEYS:
                saved.checkpoint["channel_values"][channel] = value
                versions.setdefault(channel, self.get_next_version(None, None))
        return saved

    def _retitle(self) -> None:
        for thread in self.threads():
            if saved := SqliteSaver.get_tuple(self, {"configurable": {"thread_id": thread.id}}):
                title = _title(self._unpacked(saved).checkpoint)
                self.conn.execute("UPDATE threads SET title = ? WHERE thread_id = ?", (title, thread.id))

    def _storable(self, config: RunnableConfig, values: dict[str, Any]) -> dict[str, Any]:
        """A run that read its thread before an erasure still holds the words. They are not stored again."""
        for eraser in self._erasers[self._erasures_seen.get(_thread_of(config), 0) :]:
            values = eraser(values)
        return values

    def _blocks(self, config: RunnableConfig) -> blocks.Blocks:
        return blocks.Blocks(self.conn, self.serde, _thread_of(config))

    def _unpacked(self, saved: CheckpointTuple, stored: blocks.Blocks | None = None) -> CheckpointTuple:
        unpack = (stored or self._blocks(saved.config)).unpack
        saved.checkpoint["channel_values"] = unpack(saved.checkpoint["channel_values"])
        writes = [(task, channel, unpack(value)) for task, channel, value in saved.pending_writes or ()]
        return saved._replace(pending_writes=writes)


@lru_cache(maxsize=4)
def saver_in(folder: Path) -> Saver:
    return Saver(folder / "threads.sqlite")


def _thread_of(config: RunnableConfig) -> str:
    return str(config.get("configurable", {})["thread_id"])


def _pauses_in(saved: CheckpointTuple | None) -> list[Any]:
    writes = (saved and saved.pending_writes) or ()
    return [pause for _, channel, pauses in writes if channel == "__interrupt__" for pause in pauses]


def spoken(messages: Iterable[BaseMessage]) -> list[tuple[str, str]]:
    """Who said what, as "human" or "ai", without the tool calls and results in between."""
    return [
        (each.type, "\n".join(block["text"] for block in each.content_blocks if block["type"] == "text"))
        for each in messages
        if each.type in ("human", "ai") and not getattr(each, "tool_calls", None)
    ]


def _title(checkpoint: Checkpoint) -> str | None:
    asked = (each for each in checkpoint["channel_values"].get("messages", ()) if each.type == "human")
    words = "".join(text[:1000] for _, text in spoken(islice(asked, 1))).split()
    trip = checkpoint["channel_values"].get("trip")
    name = trip.get("name") if isinstance(trip, dict) else None
    title = " ".join([name, "·", *words] if name else words).encode(errors="replace").decode()
    return f"{title[: TITLE_CHARACTERS - 1]}…" if len(title) > TITLE_CHARACTERS else title or None
