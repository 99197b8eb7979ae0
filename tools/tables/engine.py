"""A DuckDB that holds the named tables and can reach nothing else."""

import json
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..database.results import SECONDS, BadQuery, NotReadOnly, TooSlow, cell_text
from ..files.sheets import csv_line
from .column_types import typed_columns
from .records import from_result
from .sources import Source, from_file, from_plain, literal, locate, plain, quoted, table_files

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

Name = tuple[str, ...]
"""A table as a query names it. Unquoted, sales.csv has two parts."""

SETTINGS = {
    "memory_limit": "1GB",
    "threads": "2",
    "temp_directory": "",
    "autoinstall_known_extensions": "false",
    "autoload_known_extensions": "false",
    "python_enable_replacements": "false",
}
BYTES_A_SECOND = 5 * 1024**2
ROWS_SHOWN, LONGEST_CELL, MOST_COLUMNS_SHOWN = 3, 30, 60
LABELS_LISTED, MOST_VALUES, ROWS_SAMPLED = 6, 8, 2000
USE_IT = "Call query_table on it to answer."
READING_NODES = ("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE")
PURE_FUNCTIONS = ("range", "generate_series", "unnest", "json_each")


class Tables:
    def __init__(self, connection: "DuckDBPyConnection", sources: Mapping[Name, Source]) -> None:
        self.connection, self.notes = connection, dict[Name, list[str]]()
        files = [source.file for source in sources.values()]
        self.seconds = SECONDS + sum(file.stat().st_size for file in files) // BYTES_A_SECOND
        connection.execute(f"SET allowed_paths = [{', '.join(map(literal, files))}]")
        connection.execute("SET enable_external_access = false; SET lock_configuration = true")
        for name, source in sources.items():
            columns, notes = typed_columns(connection, source.scan)
            self.notes[name] = [*source.notes, *notes]
            if len(name) > 1:
                connection.execute(f"CREATE SCHEMA IF NOT EXISTS {quoted(name[0])}")
            rows = f"(SELECT {columns} FROM {source.scan})"
            is_total = self._bare_total(rows) if source.may_end_in_a_total else "false"
            connection.execute(f"CREATE VIEW {_in_sql(name)} AS FROM {rows} WHERE ({is_total}) IS NOT TRUE")

    def _bare_total(self, rows: str) -> str:
        """SQL that holds for a row with only figures, one of which is the sum of the rest of its column."""
        kinds = {quoted(name): kind for name, kind, *_ in self.connection.sql(f"DESCRIBE {rows}").fetchall()}
        figures = [name for name in kinds if kinds[name].startswith(("BIGINT", "DECIMAL", "DOUBLE"))]
        halves = ", ".join(["1", *(f"sum({name}) / 2" for name in figures)])
        _, *found = self.connection.execute(f"SELECT {halves} FROM {rows}").fetchall()[0]
        tests = [f"abs({name} - {half}) < 0.003" for name, half in zip(figures, found, strict=True) if half]
        empty = [f"{name} IS NULL" for name in kinds if name not in figures] or [
            "list_count([*COLUMNS(*)]) < len([*COLUMNS(*)])"
        ]
        return f"{' AND '.join(empty)} AND ({' OR '.join(['false', *tests])})"

    def select(self, sql: str, most: int) -> list[Sequence[Any]]:
        """The names of the result's columns, then up to `most` of its rows."""
        import duckdb

        alarm = threading.Timer(self.seconds, self.connection.interrupt)
        alarm.start()
        try:
            cursor = self.connection.execute(sql)
            return [[column[0] for column in cursor.description], *islice(iter(cursor.fetchone, None), most)]
        except duckdb.InterruptException:
            raise TooSlow(self.seconds) from None
        except duckdb.Error as error:
            raise BadQuery("\n".join([_first_line(error), *map(self.describe, self.notes)])) from None
        finally:
            alarm.cancel()

    def describe(self, name: Name) -> str:
        """Its columns and first rows, for the model."""
        table, run = _in_sql(name), self.connection.execute
        reserved = run(
            "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category = 'reserved'"
        ).fetchall()

        def written(word: str) -> str:
            return word if word.isidentifier() and (word.lower(),) not in reserved else quoted(word)

        columns = run(f"DESCRIBE {table}").fetchall()[:MOST_COLUMNS_SHOWN]
        [(count,)] = run(f"SELECT count(*) FROM {table}").fetchall()
        rows = run(f"FROM {table} LIMIT {ROWS_SHOWN}").fetchall()
        schema = ", ".join(
            f"{written(column)} {kind.partition('(')[0].lower()}" for column, kind, *_ in columns
        )
        head = f"Table {'.'.join(map(written, name))}({schema}) has {count:,} rows, starting:"
        lines = [csv_line(cell_text(cell)[:LONGEST_CELL] for cell in row[: len(columns)]) for row in rows]
        dates = [written(column) for column, kind, *_ in columns if kind in ("DATE", "TIMESTAMP")]
        hints = [f"Its month is strftime({column}, '%Y-%m')." for column in dates[:1]]  # dialects differ here
        labels = [written(column) for column, kind, *_ in columns if kind == "VARCHAR"][:LABELS_LISTED]
        for label in labels:
            first = f"SELECT {label} FROM {table} WHERE {label} IS NOT NULL LIMIT {ROWS_SAMPLED}"
            values = run(f"SELECT DISTINCT * FROM ({first}) ORDER BY 1 LIMIT {MOST_VALUES + 1}").fetchall()
            if len(values) <= min(MOST_VALUES, count // 3):
                hints.append(f"{label} has {', '.join(literal(each[:LONGEST_CELL]) for (each,) in values)}.")
        return "\n".join([head, *lines, *self.notes[name], *hints, USE_IT])


@contextmanager
def opened(names: Sequence[Name], results: Mapping[str, str], *, approved: bool = False) -> Iterator[Tables]:
    """`results` are tools' results by name. It blocks, so call it off the event loop."""
    import duckdb

    with tempfile.TemporaryDirectory() as scratch, closing(duckdb.connect(config={**SETTINGS})) as connection:
        sources = {name: _source(".".join(name), results, Path(scratch), approved) for name in names}
        try:
            tables = Tables(connection, sources)
        except duckdb.Error as error:
            raise ValueError(
                f"{' or '.join(map('.'.join, names))} cannot be read. {_first_line(error)}"
            ) from None
        yield tables


def tables_in(sql: str) -> list[Name]:
    """The tables that a query reads. It is refused unless it is one SELECT that only reads."""
    import duckdb

    with closing(duckdb.connect(config={**SETTINGS})) as connection:
        tree = json.loads(connection.execute("SELECT json_serialize_sql(?)", [sql]).fetchall()[0][0])
    if tree.get("error_type") == "parser":
        raise BadQuery(f"{tree['error_message']}. Write DuckDB's SQL, with names in double quotes.")
    if len(tree.get("statements", ())) != 1:
        raise NotReadOnly
    names: dict[str, Name] = {}
    own = set()
    for node in _nodes(tree):
        kind = str(node.get("type"))
        if kind.endswith("_NODE") and kind not in READING_NODES:
            raise NotReadOnly
        if kind == "TABLE_FUNCTION" and node["function"]["function_name"] not in PURE_FUNCTIONS:
            raise BadQuery("Name a file as a table: FROM 'sales.csv'.")
        if kind == "BASE_TABLE":
            name = tuple(filter(None, (node["schema_name"], node["table_name"])))
            names.setdefault(".".join(name).lower(), name)
        own |= {each["key"].lower() for each in node.get("cte_map", {}).get("map", ())}
    own = {key for key in own if locate(key)[0] not in table_files()}  # as in WITH sales AS (FROM sales)
    if not (tables := [name for key, name in names.items() if key not in own]):
        raise BadQuery("The query reads no table. Name a file: FROM 'sales.csv'.")
    return tables


def _source(name: str, results: Mapping[str, str], scratch: Path, approved: bool) -> Source:
    if name in results and (records := from_result(results[name])):
        return from_plain(*plain(records), scratch)
    path, sheet = locate(name)
    if not path:
        known = ", ".join([*results, *map(literal, table_files())][:30])
        raise BadQuery(f"There is no table {name}. There is {known or 'none'}.")
    return from_file(path, sheet, scratch, approved=approved)


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    for part in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from _nodes(part)


def _in_sql(name: Name) -> str:
    return ".".join(map(quoted, name))


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0][:300]
