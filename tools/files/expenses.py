"""Totalling a file. Its rows go straight to the ledger, and the model sees only the totals."""

import asyncio
import csv
import io
import re
from dataclasses import replace
from pathlib import PurePath

from langchain_core.tools import tool

from ...ledger import Ledger, read_ledger
from ...ledger.itemise import escape, itemise, totals_line
from ...ledger.tables import read_table, split_rows
from ...quantities.facts import Unanswerable
from ...runtime import run
from ..results import ToolResult
from ..totals import ledger_facts
from ..traits import traits
from .documents import document_text
from .sheets import SHEET_HEADING

STORY_CHARACTERS = 200_000
SHEET = re.compile(rf"^{SHEET_HEADING}(.*)\n", re.MULTILINE)


@traits(
    read_only=True,
    examples=[
        "total expenses.csv",
        "add up the costs in this spreadsheet",
        "how much did I spend according to receipts.pdf",
        "how many miles are in mileage.xlsx",
        "what does the trip in journal.txt come to",
    ],
)
@tool
async def total_expenses(path: str) -> ToolResult:
    """Add up the costs and distances in a file, exactly."""
    sheets, skipped = await asyncio.to_thread(_read, path, run.preferences().home_currency)
    results = [await _totalled(ledger, name if len(sheets) > 1 else "") for name, ledger in sheets.items()]
    # One sheet may be a summary of the others, so they are never added together.
    return ToolResult(
        content="\n".join([*(result.content for result in results), *skipped]),
        facts=[fact for result in results for fact in result.facts],
        shown="\n\n".join([*(result.shown for result in results), *map(escape, skipped)]),
        ledger=results[0].ledger if len(results) == 1 else None,
    )


async def _totalled(ledger: Ledger, sheet: str) -> ToolResult:
    units, lead = run.preferences().unit_system, sheet and f"Sheet {sheet}: "
    facts = [replace(fact, text=lead + fact.text) for fact in await ledger_facts(ledger)]
    shown, data = await asyncio.to_thread(lambda: (itemise(ledger, units), ledger.as_json()))
    heading = sheet and f"**Sheet {escape(sheet)}**\n\n"
    return ToolResult(lead + totals_line(ledger, units), facts, shown=heading + shown, ledger=data)


def _read(path: str, currency: str) -> tuple[dict[str, Ledger], list[str]]:
    """A ledger for each sheet, and a sentence for each sheet that has none."""
    text, suffix = document_text(path), PurePath(path).suffix.lower()
    if suffix == ".xlsx":
        return _read_workbook(text, currency)
    if suffix in (".csv", ".tsv"):
        return {"": read_table(split_rows(text), currency)}, []
    if len(text) > STORY_CHARACTERS:
        raise Unanswerable(
            f"{path} is over the limit of {STORY_CHARACTERS:,} characters. A CSV can be longer."
        )
    return {"": read_ledger(text, currency)}, []


def _read_workbook(text: str, currency: str) -> tuple[dict[str, Ledger], list[str]]:
    def read(sheet: str) -> Ledger:
        return read_table(list(csv.reader(io.StringIO(sheet))), currency)

    if not text.startswith(SHEET_HEADING):
        return {"": read(text)}, []
    _, *pieces = SHEET.split(text)
    ledgers, skipped = {}, []
    for name, sheet in zip(pieces[::2], pieces[1::2], strict=True):
        try:
            if sheet:
                ledgers[name] = read(sheet)
        except Unanswerable as error:
            skipped.append(f"Sheet {name} was not totalled. {error}")
    if not ledgers:
        raise Unanswerable(" ".join(skipped) or "The workbook is empty.")
    return ledgers, skipped
