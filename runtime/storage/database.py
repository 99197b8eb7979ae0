"""Opening a private SQLite file that several processes may share."""

import atexit
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock

BUSY_SECONDS = 30


class StorageError(RuntimeError):
    """The message plainly says what to do. LangGraph's server passes on only some kinds of error's words."""


def connect(path: Path) -> sqlite3.Connection:
    """A connection that commits each statement, unless it is inside a BEGIN. Call it under `lock`."""
    if not path.exists():  # closing any handle to an open database would drop SQLite's locks on it
        path.touch(mode=0o600)  # SQLite gives its side files the same mode
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False, isolation_level=None)
    connection.executescript("PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON")
    atexit.register(connection.close)  # which leaves one whole file, safe to copy
    return connection


def lock(path: Path, name: str) -> "BaseFileLock":
    """A lock between processes. The system frees it if its holder is killed."""
    from filelock import FileLock

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    (path.parent / "locks").mkdir(mode=0o700, exist_ok=True)
    return FileLock(path.parent / "locks" / name, mode=0o600)


def erase_log(connection: sqlite3.Connection) -> None:
    """Deleted rows live on in the write-ahead log until it is emptied."""
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def explained(path: Path, loss: str = "") -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        damaged = type(error) is sqlite3.DatabaseError
        fix = "move it aside to start afresh" if damaged else "check the disk, or set SUREFOOT_HOME"
        reason = getattr(error, "strerror", None) or error
        raise StorageError(f"{loss}{path} cannot be used ({reason}); {fix}.") from error
