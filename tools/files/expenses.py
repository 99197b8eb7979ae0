"""Totalling a file. Its rows go straight to the ledger, and the model sees only the totals."""

import asyncio
import csv
import io
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from langchain_core.tools import tool

from ...ledger import Ledger, read_ledger
from ...ledger.itemise import escape, itemise, totals_line
from ...ledger.statements import Named, Statement, csv_rows, ofx_rows, qif_rows
from ...quantities.facts import Unanswerable
from ...runtime import run
from ..results import ToolResult
from ..totals import ledger_facts
from ..traits import traits
from .disk import read_bytes, reads_a_secret, secret_warning
from .documents import document_text
from .naming import name_columns
from .plain_text import decode
from .sheets import split_sheets

Rows = Callable[[], Iterator[list[str]]]

STORY_CHARACTERS = 200_000
STATEMENT_BYTES = 100 * 1024 * 1024
ENTRIES_KEPT = 40
MOST_IMPORTED = 5000
READERS = {".csv": csv_rows, ".tsv": csv_rows, ".ofx": ofx_rows, ".qfx": ofx_rows, ".qif": qif_rows}


@traits(
    read_only=True,
    asks=reads_a_secret,
    warning=secret_warning,
    examples=[
        "total expenses.csv",
        "add up the costs in this spreadsheet",
        "how much did I spend according to receipts.pdf",
        "how many miles are in mileage.xlsx",
        "what does the trip in journal.txt come to",
    ],
)
@tool
async def total_expenses(path: str, column: str = "") -> ToolResult:
    """Total the spending and distances in a file. Give a column only if the user names one."""
    sheets, skipped = await _read(path, column, ENTRIES_KEPT, approved=True)
    results = [await _totalled(ledger, name if len(sheets) > 1 else "") for name, ledger in sheets.items()]
    # One sheet may be a summary of the others, so they are never added together.
    return ToolResult(
        content="\n".join([*(result.content for result in results), *skipped]),
        facts=[fact for result in results for fact in result.facts],
        shown="\n\n".join([*(result.shown for result in results), *map(escape, skipped)]),
        ledger=results[0].ledger if len(results) == 1 else None,
    )


async def read_expenses(path: str) -> Ledger:
    """Every row of a file of expenses, for importing. It raises ValueError, with a sentence, if it cannot."""
    sheets, _ = await _read(path, "", MOST_IMPORTED + 1, approved=False)
    if len(sheets) > 1:
        raise Unanswerable(f"{path} has costs on several sheets: {', '.join(sheets)}. Save one as a CSV.")
    [ledger] = sheets.values()
    if len(ledger.entries) > MOST_IMPORTED:
        raise Unanswerable(f"{path} has more than {MOST_IMPORTED:,} rows. Export a shorter period.")
    return ledger


async def _totalled(ledger: Ledger, sheet: str) -> ToolResult:
    units, lead = run.preferences().unit_system, sheet and f"Sheet {sheet}: "
    facts = [replace(fact, text=lead + fact.text) for fact in await ledger_facts(ledger)]
    shown, data = await asyncio.to_thread(lambda: (itemise(ledger, units), ledger.as_json()))
    heading = sheet and f"**Sheet {escape(sheet)}**\n\n"
    return ToolResult(lead + totals_line(ledger, units), facts, shown=heading + shown, ledger=data)


async def _read(path: str, column: str, most: int, *, approved: bool) -> tuple[dict[str, Ledger], list[str]]:
    """A ledger for each sheet, and a sentence for each sheet that has none."""
    if not (tables := await asyncio.to_thread(_tables, path, approved)):
        return {"": await asyncio.to_thread(_story, path, approved)}, []
    ledgers, skipped = {}, []
    for name, rows in tables.items():
        try:
            ledgers[name] = await _read_table(rows, path, column, most)
        except Unanswerable as error:
            skipped.append(f"Sheet {name} was not totalled. {error}" if name else str(error))
    if not ledgers:
        raise Unanswerable(" ".join(skipped))
    return ledgers, skipped


def _tables(path: str, approved: bool) -> dict[str, Rows]:
    suffix = PurePath(path).suffix.lower()
    if suffix == ".xlsx":
        sheets = split_sheets(document_text(path, approved=approved))
        return {name: lambda text=text: csv.reader(io.StringIO(text)) for name, text in sheets.items()}
    if suffix in READERS:
        text = decode(read_bytes(path, approved=approved, limit=STATEMENT_BYTES), path)
        return {"": partial(READERS[suffix], text)}
    return {}


def _story(path: str, approved: bool) -> Ledger:
    text = document_text(path, approved=approved)
    if len(text) > STORY_CHARACTERS:
        raise Unanswerable(
            f"{path} is over the limit of {STORY_CHARACTERS:,} characters. A CSV can be longer."
        )
    return read_ledger(text, run.preferences().home_currency)


async def _read_table(rows: Rows, path: str, column: str, most: int) -> Ledger:
    def lay_out(named: Named | None) -> Statement:
        return Statement(giving_way(rows()), run.preferences().home_currency, named)

    table = await asyncio.to_thread(lay_out, Named(column) if column else None)
    guess = "" if column else table.layout.guess
    if guess and (named := await name_columns(table.layout)):
        table = await asyncio.to_thread(lay_out, named)
    ledger = await asyncio.to_thread(table.whole, most)
    notes = list(ledger.notes)
    if guess == "column":
        name = table.layout.amounts[0].name.removeprefix("column ")
        notes.append(f"To name the amounts yourself, say: total column {name} of {path}")
    if table.guessed_dates and most > ENTRIES_KEPT:  # only an import uses the dates
        notes.append(table.guessed_dates)
    return replace(ledger, notes=tuple(notes))


def giving_way(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """Otherwise each step of another user's turn would wait 5 ms for Python's lock."""
    due = 0.0
    for row in rows:
        if time.perf_counter() > due:
            time.sleep(0)
            due = time.perf_counter() + 0.001
        yield row
