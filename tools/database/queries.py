"""The database tools. They are synchronous, so they run on a thread and never block the event loop."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from types import ModuleType
from typing import Any

from langchain_core.tools import tool
from pydantic import Field

from ...runtime.extras import missing_extra
from ...runtime.settings import BadSetting, EnvSettings
from ..files.sheets import csv_line, plain_number
from ..parts import PART_CHARACTERS, part_of
from ..results import ToolResult
from ..traits import traits
from . import postgres, sqlite
from .errors import BadQuery

SECONDS = 10
ROW_LIMIT = 100
HINT_CHARACTERS = 1500


class DatabaseSettings(EnvSettings):
    database_url: str = Field("", repr=False)
    """postgresql://…, sqlite:///PATH, or the path of a SQLite file."""


def _setup() -> str | None:
    if not (url := DatabaseSettings.current().database_url):
        return "set SUREFOOT_DATABASE_URL"
    return missing_extra("psycopg", "postgres") if url.startswith(postgres.SCHEMES) else None


@traits(
    read_only=True,
    account="database",
    setup=_setup,
    examples=[
        "where is order 1042",
        "how many customers signed up last month",
        "which products are out of stock",
        "look up the status of this invoice or shipment in our records",
        "run a SQL query for total sales by region",
    ],
)
@tool
def query_database(sql: str) -> str:
    """Run one SELECT on the user's database. A wrong table or column name gets you the right ones."""
    engine, url = _engine()
    try:
        with closing(engine.select(url, sql, SECONDS)) as rows:
            return _table(rows)
    except BadQuery as error:
        schema = _schema()
        hint = schema if len(schema) <= HINT_CHARACTERS else "Call describe_database for the tables."
        raise BadQuery(f"{error}\n{hint}") from None


@traits(
    read_only=True,
    account="database",
    setup=_setup,
    examples=[
        "what tables are in the database",
        "show me the schema",
        "which columns does the orders table have",
        "what data do we keep about customers and their orders",
        "what can I query with SQL",
    ],
)
@tool
def describe_database(part: int = 1) -> ToolResult:
    """List the tables and columns of the user's database."""
    return ToolResult(part_of(_schema(), part), unlocks=["query_database"])


def _engine() -> tuple[ModuleType, str]:
    if missing := _setup():
        raise BadSetting(f"To use a database, {missing}.")
    url = DatabaseSettings.current().database_url
    if url.startswith(postgres.SCHEMES):
        return postgres, url
    if "://" in (path := url.removeprefix("sqlite:///")):
        raise BadSetting("SUREFOOT_DATABASE_URL must be postgresql://…, sqlite:///PATH or a file's path.")
    return sqlite, path


def _schema() -> str:
    engine, url = _engine()
    _, *columns = engine.select(url, engine.COLUMNS, SECONDS)
    tables = defaultdict(list)
    for table, column, kind, target in columns:
        tables[table].append(f"{column} {kind}".strip() + (f" -> {target}" if target else ""))
    lines = [f"{table}({', '.join(described)})" for table, described in tables.items()]
    return "\n".join([f"{engine.NAME} tables:", *(lines or ["none"])])


def _table(rows: Iterator[Sequence[Any]]) -> str:
    """CSV, which costs the fewest tokens. It says so when it is not the whole result."""
    lines, room = [_line(next(rows))], PART_CHARACTERS
    for row in rows:
        if len(lines) > ROW_LIMIT or room <= 0:
            more = f"[Only the first {len(lines) - 1} rows. Narrow the query, or count and add up in SQL.]"
            return "\n".join([*lines, more])
        lines.append(_line(row))
        room -= len(lines[-1])
    return "\n".join(lines) if len(lines) > 1 else "No rows match."


def _line(row: Iterable[Any]) -> str:
    line = csv_line(map(_cell, row))
    return line if len(line) <= PART_CHARACTERS else f"{line[:PART_CHARACTERS]} [cut off]"


def _cell(value: Any) -> str:
    match value:
        case None:
            return "NULL"
        case float():
            return plain_number(value)
        case bytes():
            return f"[{len(value):,} bytes]"
        case dict() | list():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
