"""Reading a Postgres database."""

import re
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from ...runtime.http import ServiceError
from .results import BadQuery, NotReadOnly, TooSlow

if TYPE_CHECKING:
    from psycopg import Connection

NAME = "PostgreSQL"
SCHEMES = ("postgresql://", "postgres://")
COLUMNS = """
    SELECT t.oid::regclass::text, quote_ident(c.attname), c.atttypid::regtype::text,
           (SELECT min(k.confrelid::regclass::text) FROM pg_constraint k
            WHERE k.contype = 'f' AND k.conrelid = t.oid AND c.attnum = ANY(k.conkey))
    FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid
    WHERE t.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT t.relispartition AND NOT c.attisdropped
      AND t.relnamespace::regnamespace::text !~ '^(pg_|information_schema$)'
      AND c.attnum > 0 AND has_column_privilege(t.oid, c.attnum, 'SELECT')
    ORDER BY 1, c.attnum
"""
ACTING_FUNCTIONS = """
    SELECT proname FROM pg_proc
    WHERE lower(proname) = ANY(%s) AND provolatile = 'v' AND proname NOT IN ('random', 'clock_timestamp')
      AND prorettype::regtype::text NOT IN ('trigger', 'tsm_handler')
"""
STARTS_A_CHANGE = re.compile(r"\s*(insert|update|delete|merge|create|alter|drop|truncate|copy)\b", re.I)


def select(url: str, sql: str, seconds: float) -> Generator[Sequence[Any]]:
    """The names of the result's columns, then its rows."""
    import psycopg

    try:
        with closing(_connect(url, seconds)) as connection:  # closing rolls the transaction back
            connection.read_only = True
            connection.execute("SELECT set_config('statement_timeout', %s, true)", [f"{seconds}s"])
            _refuse_actions(connection, sql)
            # A named cursor takes one query and nothing else, and leaves unread rows on the server.
            with connection.cursor("answer") as cursor:
                cursor.execute(sql.encode())
                yield [column.name for column in cursor.description or ()]
                yield from cursor
    except psycopg.errors.QueryCanceled:
        raise TooSlow(seconds) from None
    except psycopg.errors.ReadOnlySqlTransaction:
        raise NotReadOnly from None
    except psycopg.OperationalError as error:
        raise ServiceError(f"The database failed: {error}") from None
    except psycopg.Error as error:
        if STARTS_A_CHANGE.match(sql):  # to a cursor, that is only a syntax error
            raise NotReadOnly from None
        raise BadQuery(f"{error.diag.message_primary or error}.") from None


def _connect(url: str, seconds: float) -> "Connection":
    import psycopg

    try:
        return psycopg.connect(url, connect_timeout=round(seconds) or 1, client_encoding="utf8")
    except psycopg.ProgrammingError:  # its text quotes the URL
        raise ServiceError("SUREFOOT_DATABASE_URL is not a valid Postgres URL.") from None


def _refuse_actions(connection: "Connection", sql: str) -> None:
    """A read-only transaction lets functions touch files and sessions. Postgres marks those volatile."""
    if 'u&"' in sql.lower():  # a name spelled in escapes could not be looked up
        raise NotReadOnly
    words = re.findall(r"[^\W\d][\w$]*", sql.lower())
    if found := connection.execute(ACTING_FUNCTIONS, [words]).fetchone():
        raise ValueError(f"The database is read-only, and the function {found[0]} may change something.")
