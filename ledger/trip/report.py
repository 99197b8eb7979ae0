"""A reimbursement report: what one person paid, by category, and the mileage driven at their rate."""

from decimal import Decimal
from itertools import groupby
from typing import Any

from ...quantities.facts import Fact, Unanswerable
from ...quantities.formatting import format_distance, format_money, format_number
from ...quantities.unit_names import METRES
from ..itemise import escape
from . import wording
from .amounts import known_currency
from .edits import Query
from .export import spreadsheet
from .people import group_of, person
from .record import Row, Trip, costs, home_amount, total_of
from .settling import apportion

COLUMNS = ["date", "category", "description", "spent", "amount", "currency", "verified"]


def report(query: Query, trip: Trip) -> tuple[str, list[Fact]]:
    """As Markdown, or as CSV. The trip comes priced in the report's currency."""
    name, currency = person(query.person, trip), trip["home"]["currency"]
    # With nobody else on the trip, what has no payer was theirs.
    payers = (name, None) if group_of(trip) == [name] else (name,)
    rows = sorted(
        (row for row in costs(trip["entries"]) if row["payer"] in payers),
        key=lambda row: (row["category"], row["day"]),
    )
    if any(home_amount(row, currency) is None for row in rows):
        raise Unanswerable(f"I cannot make the report without every rate to {currency}.")
    if query.rate and known_currency(query.rate_unit, currency) != currency:
        raise Unanswerable(f"The report is in {currency}, so give the mileage rate in {currency} too.")
    legs = [row for row in trip["entries"] if row["counted"] and row["kind"] == "length"]
    driven = [row for row in legs if row.get("way") == "drive"]
    lines = [
        _line(row, row["category"], wording.figure(row), home_amount(row, currency) or Decimal(0), currency)
        for row in rows
    ]
    lines += [_mileage(row, query.rate, query.rate_per, currency) for row in driven] if query.rate else []
    notes = _notes(query, trip, payers, driven, legs)
    if not lines:
        raise Unanswerable(f"I have no costs that {wording.who(name)} paid. {notes}".strip())
    total = sum((line["amount"] for line in lines), Decimal(0))
    claim = f"Total to reimburse: {format_money(total, currency)}"
    facts = [Fact(wording.SOURCE, claim, f"{total:f}", currency)]
    if query.format == "csv":
        return spreadsheet(COLUMNS, lines), facts
    title = ", ".join(filter(None, [escape(trip["name"]), "" if name == "me" else escape(name)]))
    unchecked = sum(not line["verified"] for line in lines)
    caveat = f" (not verified: {wording.entries(unchecked)} marked *)" if unchecked else ""
    blocks = [
        f"# Reimbursement report{title and f': {title}'}",
        _table(lines, currency),
        f"**{claim}**{caveat}",
    ]
    if any(row["unit"] != currency for row in rows):
        blocks.append(f"Converted at {wording.rates_text(trip)}.")
    return "\n\n".join([*blocks, notes]).strip() + "\n", facts


def _line(row: Row, category: str, spent: str, amount: Decimal, currency: str) -> dict[str, Any]:
    """Each line is rounded by itself, as whoever checks the claim against its receipts will."""
    cells = [
        row["day"],
        category,
        wording.description(row),
        spent,
        apportion([amount], currency)[0],
        currency,
    ]
    return dict(zip(COLUMNS, [*cells, row["certain"]], strict=True))


def _mileage(row: Row, rate: Decimal, per: str, currency: str) -> dict[str, Any]:
    metres = total_of(row) * METRES[row["unit"]]
    spent = f"{format_distance(metres, per)} at {format_number(rate)} {currency}"
    return _line(row, "mileage", spent, metres * rate / METRES[per], currency)


def _table(lines: list[dict[str, Any]], currency: str) -> str:
    cells = []
    for category, group in groupby(lines, key=lambda line: line["category"]):
        subtotal = Decimal(0)
        for line in group:
            item = wording.capital(escape(line["description"])) + ("" if line["verified"] else r" \*")
            cells.append([line["date"], item, line["spent"], format_money(line["amount"], currency)])
            subtotal += line["amount"]
        cells.append(["", f"**{category.title()}**", "", f"**{format_money(subtotal, currency)}**"])
    return wording.table(["Date", "Item", "Spent", "Amount"], cells, figures=1)


def _notes(
    query: Query, trip: Trip, payers: tuple[str | None, ...], driven: list[Row], legs: list[Row]
) -> str:
    unpaid = [row for row in costs(trip["entries"]) if not row["payer"] and None not in payers]
    notes = [
        unpaid and f"Left out: {wording.entries(len(unpaid))} with no known payer.",
        query.rate
        and len(legs) > len(driven)
        and f"Left out: {len(legs) - len(driven):,} of the distances, not said to be driven.",
        query.rate and driven and None not in payers and "The mileage is the whole trip's, whoever drove.",
        driven and not query.rate and "For mileage, give your rate: “reimbursement report at $0.70 a mile”.",
    ]
    return " ".join(note for note in notes if note)
