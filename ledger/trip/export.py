"""A trip as a spreadsheet, as JSON, or as a journal."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from itertools import groupby
from typing import Any

from ...quantities.dates import show_date
from ...quantities.formatting import format_money, rounded
from ...quantities.unit_names import METRES
from ..itemise import escape
from . import wording
from .edits import Format
from .record import Row, Trip, costs, home_amount, total_of, with_rows
from .settling import apportion, money_places

COLUMNS = ["date", "description", "category", "amount", "currency", "home_amount", "distance", "payer"]
COLUMNS += ["home_currency", "rate_date", "distance_unit", "verified", "shares"]
_TEXT_COLUMNS = ("description", "payer", "shares")
_FORMULA_MARKS = tuple("=+-@＝＋－＠")


def export_trip(trip: Trip, format: Format) -> str:
    writers = {"csv": _csv, "json": _json, "markdown": _journal}
    if format not in writers:
        raise ValueError(f"A trip can be exported as csv, json or markdown, not as {format!r}.")
    return writers[format](trip)


def _records(trip: Trip) -> list[dict[str, Any]]:
    """The counted entries by date. Home amounts are rounded so that their column adds up to the total."""
    home, unit = trip["home"]["currency"], wording.length_unit(trip)
    known = {row["id"]: x for row in costs(trip["entries"]) if (x := home_amount(row, home)) is not None}
    at_home = dict(zip(known, apportion(list(known.values()), home), strict=True))
    records = []
    for row in _by_date(trip):
        record = dict.fromkeys(COLUMNS) | {key: row[key] for key in ("category", "payer", "rate_date")}
        record |= {"date": row["day"], "description": wording.description(row), "verified": row["certain"]}
        record["shares"] = row.get("shares") or None
        if row["kind"] == "length":
            distance = rounded(total_of(row) * METRES[row["unit"]] / METRES[unit], 4).normalize()
            record |= {"distance": f"{distance:f}", "distance_unit": unit}
        else:
            record |= {"amount": _amount(row), "currency": row["unit"], "home_currency": home}
            record["home_amount"] = f"{at_home[row['id']]:f}" if row["id"] in at_home else None
        records.append(record)
    return records


def _by_date(trip: Trip) -> list[Row]:
    return sorted((row for row in trip["entries"] if row["counted"]), key=lambda row: row["day"])


def _amount(row: Row) -> str:
    exact = total_of(row)
    usual = rounded(exact, money_places(row["unit"]))
    return f"{usual if usual == exact else exact:f}"


def _csv(trip: Trip) -> str:
    def cells(record: dict[str, Any]) -> dict[str, Any]:
        shares = ", ".join(f"{name} {weight}" for name, weight in (record["shares"] or {}).items())
        return record | {"shares": shares}

    return spreadsheet(COLUMNS, map(cells, _records(trip)))


def spreadsheet(columns: Sequence[str], records: Iterable[Mapping[str, Any]]) -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, columns, lineterminator="\n")
    writer.writeheader()
    for record in records:
        words = {name: _as_text(record[name] or "") for name in _TEXT_COLUMNS if name in record}
        writer.writerow({**record, **words, "verified": "yes" if record["verified"] else "no"})
    return sheet.getvalue()


def _as_text(words: str) -> str:
    """One line that no spreadsheet runs, even one that splits cells at semicolons."""
    line = " ".join("".join(mark if mark.isprintable() else " " for mark in words).split()).replace(";", ",")
    return f"'{line}" if line.startswith(_FORMULA_MARKS) else line


def _json(trip: Trip) -> str:
    home = trip["home"]
    total = f"{rounded(Decimal(home['total']), money_places(home['currency'])):f}"
    document = {key: trip[key] for key in ("name", "cost", "distance_m", "certain")} | {
        "home_currency": home["currency"],
        "home_total": None if home["unpriced"] else total,
        "entries": _records(trip),
        "recaps": [
            {"date": story["day"], "text": story["recap"]} for story in trip["stories"] if story["recap"]
        ],
    }
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def _journal(trip: Trip) -> str:
    unit = wording.length_unit(trip)
    recaps: dict[str, list[str]] = {}
    for story in trip["stories"]:
        recaps.setdefault(story["day"], []).append(escape(story["recap"].replace("**", "")))
    blocks = [f"# {escape(trip['name']) or 'Trip journal'}"]
    days = {day: list(rows) for day, rows in groupby(_by_date(trip), key=lambda row: row["day"])}
    for day in sorted(days.keys() | {day for day, texts in recaps.items() if any(texts)}):
        blocks += [f"## {show_date(date.fromisoformat(day))}", *recaps.get(day, [])]
        if rows := days.get(day):
            lines = [_journal_line(row, trip["home"]["currency"]) for row in rows]
            blocks.append(wording.table(("Item", "Category", "Amount", "Paid by"), lines))
            blocks.append(f"Day's total: {wording.totals(with_rows(trip, rows), '', unit)[0]}")
    blocks += ["## Whole trip", f"**Total: {wording.totals(trip, '', unit)[0]}**"]
    if not trip["home"]["unpriced"]:
        blocks.append(wording.home_total(trip, "Total")[0])
    return "\n\n".join(filter(None, blocks)) + "\n"


def _journal_line(row: Row, home: str) -> tuple[str, ...]:
    name = wording.capital(escape(wording.description(row))) + (
        "" if row["certain"] else f" ({wording.mark(row)})"
    )
    at_home = f" ({format_money(Decimal(row['home_amount']), home)})" if row["home_amount"] else ""
    return name, row["category"], wording.figure(row) + at_home, escape(row["payer"] or "")
