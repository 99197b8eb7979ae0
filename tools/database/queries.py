"""The database tools. They are synchronous, so they run on a thread and never block the event loop."""

from collections import defaultdict
from contextlib import closing
from types import ModuleType

from langchain_core.tools import tool
from pydantic import Field

from ...runtime.extras import missing_extra
from ...runtime.settings import BadSetting, EnvSettings
from ..parts import part_of
from ..results import ToolResult
from ..traits import traits
from . import postgres, sqlite
from .results import SECONDS, BadQuery, as_csv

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
            return as_csv(rows)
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
