"""The table tools, and what the model is told of a table. It never reads more than a few rows."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, Literal

from langchain_core.tools import tool

from ...ledger.itemise import escape
from ...quantities.formatting import format_number
from ...runtime import run
from ...runtime.extras import missing_extra
from ..charts import POINT_LIMIT, save_chart
from ..database.results import ROW_LIMIT, as_csv, cell_text
from ..files.disk import looks_secret, replacement_warning, secret_warning
from ..results import ToolResult
from ..subtotals import subtotals
from ..traits import traits
from .engine import opened, tables_in
from .records import from_result
from .sources import READERS, locate, sheet_names, short_name, table_files

MOST_DESCRIBED = 4
LONGEST_CELL, BESIDE_CHARACTERS = 80, 400
ALREADY_SHOWN = "The user already sees this table. Do not repeat it: answer in one sentence."

_ENDING = rf"\.(?:{'|'.join(suffix[1:] for suffix in READERS)})\b"
_PATH = re.compile(
    rf"""(?i)["'`]([^"'`\n]{{1,200}}{_ENDING})["'`]|(?<![\w./~-])([\w./~-]{{1,200}}{_ENDING})"""
)


def _reads_a_secret(args: dict[str, Any]) -> bool:
    try:
        return any(looks_secret(locate(".".join(name))[0]) for name in tables_in(str(args.get("sql"))))
    except ValueError:  # the call will fail in the same way
        return False


def _chart_warning(args: dict[str, Any]) -> str:
    warnings = [
        replacement_warning(args.get("path", "chart.png")),
        _reads_a_secret(args) and secret_warning(args),
    ]
    return " ".join(filter(None, warnings))


@traits(
    read_only=True,
    asks=_reads_a_secret,
    warning=secret_warning,
    examples=[
        "revenue by region in sales.csv",
        "who are the top 5 customers in this spreadsheet",
        "what is the monthly trend in orders.xlsx",
        "how many rows in data.json have the status open",
        "average, highest and lowest of a column, grouped by category",
    ],
)
@tool
def query_table(sql: str) -> ToolResult:
    """Run one DuckDB SELECT on tables. A CSV, Excel, JSON or Parquet file's quoted path is a table."""
    return _result(*_select(sql, ROW_LIMIT + 1))


@traits(
    setup=lambda: missing_extra("matplotlib", "charts"),
    warning=_chart_warning,
    examples=[
        "the monthly trend in sales.csv, as a chart",
        "plot revenue by region from this spreadsheet",
        "graph the orders per week in orders.xlsx",
        "draw a bar chart of the top customers in the file",
        "show that table as a line chart",
    ],
)
@tool
def chart_table(
    sql: str, title: str, kind: Literal["bar", "line"] = "bar", path: str = "chart.png"
) -> ToolResult:
    """Save a chart of a DuckDB SELECT with GROUP BY and ORDER BY, that gives a label and a number."""
    (headings, *rows), notes = _select(sql, POINT_LIMIT + 1)
    points = [row for row in rows if row[-1] is not None]
    if len(headings) < 2 or len(rows) > POINT_LIMIT or not all(_is_number(row[-1]) for row in points):
        raise ValueError("Call it again with GROUP BY, a label first and a number last.")
    labels = [" ".join(map(cell_text, row[:-1])) for row in points]
    saved = save_chart(title, labels, [float(row[-1]) for row in points], kind, path)
    return _result([headings, *rows], [*notes, saved])


async def describe_tables(message: str) -> str:
    """The columns and first rows of each table of the workspace that a message names."""
    return await asyncio.to_thread(_describe_named, message) if re.search(f"(?i){_ENDING}", message) else ""


def preview(name: str, content: str) -> str | None:
    """What the model reads in place of a tool's large result, if that holds rows. It blocks."""
    if not (records := from_result(content)):
        return None
    with suppress(ValueError), opened([(name,)], {name: content}) as tables:
        beside = records.beside[:BESIDE_CHARACTERS]
        return "\n".join(filter(None, [beside, tables.describe((name,))]))
    return None


def _describe_named(message: str) -> str:
    files = table_files()
    named = [each for each in files if " " in each and each in message]
    named += [in_quotes or bare for in_quotes, bare in _PATH.findall(message)]
    described: list[str] = []
    for path in list(dict.fromkeys(named))[: MOST_DESCRIBED * 2]:
        with suppress(ValueError):  # it is missing, secret or no table, and a tool will say which
            sheets, short = sheet_names(path), short_name(path)
            names = [f"{path}#{sheet}" for sheet in sheets] if len(sheets) > 1 else [path]
            for name in [short] if names == [locate(short)[0]] else names[:MOST_DESCRIBED]:
                with opened([(name,)], {}) as tables:
                    described.append(tables.describe((name,)))
    return "\n\n".join(described[:MOST_DESCRIBED])


def _select(sql: str, most: int) -> tuple[list[Sequence[Any]], list[str]]:
    with opened(tables_in(sql), run.results(), approved=True) as tables:
        return tables.select(sql, most), [note for notes in tables.notes.values() for note in notes]


def _result(table: list[Sequence[Any]], notes: list[str]) -> ToolResult:
    shown = "\n\n".join([_markdown(table), *map(escape, notes)]) if len(table) > 1 else ""
    (heading, *others), *rows = table
    is_a_bare_column = not others and heading.isidentifier() and len(rows) <= ROW_LIMIT
    sums = subtotals([{heading: value} for (value,) in rows]) if is_a_bare_column else []
    content = [as_csv(iter(table)), " ".join(sums), *notes, ALREADY_SHOWN if shown else ""]
    return ToolResult("\n\n".join(filter(None, content)), shown=shown)


def _markdown(table: list[Sequence[Any]]) -> str:
    """It also reads well as plain text."""
    headings, *rows = table[: ROW_LIMIT + 1]
    columns = []
    for heading, *values in zip(headings, *rows, strict=True):
        cells = [escape(heading.replace("_", " ").strip()), *map(_shown, values)]
        width = max(3, *map(len, cells))
        if any(map(_is_number, values)):
            columns.append(
                [cells[0].rjust(width), "-" * (width - 1) + ":", *(each.rjust(width) for each in cells[1:])]
            )
        else:
            columns.append([cells[0].ljust(width), "-" * width, *(each.ljust(width) for each in cells[1:])])
    lines = [f"| {' | '.join(cells)} |" for cells in zip(*columns, strict=True)]
    return "\n".join(lines) + (
        f"\n\nThese are the first {ROW_LIMIT} rows." if len(table) > len(rows) + 1 else ""
    )


def _shown(value: Any) -> str:
    if isinstance(value, float) and (number := Decimal(repr(value))).is_finite():
        return format_number(number, places=4)
    if isinstance(value, Decimal):
        return f"{value:,f}"
    text = "" if value is None else cell_text(value)
    return (
        text
        if _is_number(value)
        else escape(text if len(text) <= LONGEST_CELL else f"{text[:LONGEST_CELL]}…")
    )


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)
