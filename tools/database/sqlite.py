"""Reading a SQLite file."""

import sqlite3
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from ...runtime.http import ServiceError
from ...runtime.sizes import SIZE_LIMIT
from .results import BadQuery, NotReadOnly, TooSlow

NAME = "SQLite"
COLUMNS = r"""
    SELECT iif(t.name GLOB '*[^A-Za-z0-9_]*', printf('"%w"', t.name), t.name),
           iif(c.name GLOB '*[^A-Za-z0-9_]*', printf('"%w"', c.name), c.name), lower(c.type),
           (SELECT k."table" FROM pragma_foreign_key_list(t.name) k WHERE k."from" = c.name)
    FROM sqlite_master t, pragma_table_xinfo(t.name) c
    WHERE t.type IN ('table', 'view') AND t.name NOT LIKE 'sqlite\_%' ESCAPE '\' AND c.hidden != 1
    ORDER BY t.name, c.cid
"""
READING_PRAGMAS = ("table_info", "table_xinfo", "table_list", "foreign_key_list", "data_version", "page_size")


def select(path: str, sql: str, seconds: float) -> Generator[Sequence[Any]]:
    """The names of the result's columns, then its rows."""
    file = Path(path).expanduser().absolute()
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as connection:
            _restrict(connection, time.monotonic() + seconds)
            cursor = connection.execute(sql)
            if cursor.description is None:
                raise NotReadOnly
            yield [column[0] for column in cursor.description]
            yield from iter(cursor.fetchone, None)
    except sqlite3.ProgrammingError as error:
        raise BadQuery(str(error)) from None
    except sqlite3.Error as error:
        match error.sqlite_errorcode:
            case sqlite3.SQLITE_INTERRUPT:
                raise TooSlow(seconds) from None
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_AUTH:
                raise NotReadOnly from None
            case sqlite3.SQLITE_ERROR:
                raise BadQuery(f"{error}.") from None
        raise ServiceError(f"{file.name} cannot be read: {error}.") from None


def _restrict(connection: sqlite3.Connection, deadline: float) -> None:
    connection.execute("PRAGMA query_only = ON")
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, SIZE_LIMIT)
    connection.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
    connection.set_authorizer(_authorize)
    connection.text_factory = lambda data: data.decode(errors="replace")


def _authorize(action: int, subject: str | None, *_: str | None) -> int:
    """A read-only connection could still open other files (ATTACH, VACUUM INTO) or retune the process."""
    tuning = action == sqlite3.SQLITE_PRAGMA and str(subject).lower() not in READING_PRAGMAS
    return sqlite3.SQLITE_DENY if tuning or action == sqlite3.SQLITE_ATTACH else sqlite3.SQLITE_OK
