"""A trip's entries in one currency, each at its own day's rate. The caller looks the rates up."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal

from ...quantities.formatting import rounded
from .record import UNPRICED, Row, Trip, total_of, with_rows

Need = tuple[str, date]
"""A currency, and the day on which it was spent."""
Rates = Mapping[Need, tuple[Decimal, date]]
"""For each need, the rate and the day that it was published."""

LONGEST_HOLIDAY = timedelta(days=5)
STORED_PLACES = 12


def rebased(trip: Trip, currency: str) -> Trip:
    """The trip with this home currency. Amounts in another are forgotten."""
    if trip["home"]["currency"] == currency:
        return trip
    return with_rows(trip | {"home": {"currency": currency}}, [row | UNPRICED for row in trip["entries"]])


def rates_needed(rows: Sequence[Row], home: str) -> set[Need]:
    """Rates that are missing, and those for which an old one had to stand in."""
    foreign = {(row["unit"], row["day"], row["rate_date"]) for row in rows if _is_foreign(row, home)}
    return {
        (unit, date.fromisoformat(day))
        for unit, day, rate_date in foreign
        if not rate_date or date.fromisoformat(day) - date.fromisoformat(rate_date) > LONGEST_HOLIDAY
    }


def priced(rows: Sequence[Row], rates: Rates) -> list[Row]:
    return [_priced(row, rates) for row in rows]


def _priced(row: Row, rates: Rates) -> Row:
    rate, published = rates.get((row["unit"], date.fromisoformat(row["day"])), (None, None))
    if not rate or not published or published.isoformat() <= (row["rate_date"] or ""):
        return row
    amount = rounded(total_of(row) * rate, STORED_PLACES).normalize()
    return row | {"home_amount": f"{amount:f}", "rate_date": published.isoformat()}


def _is_foreign(row: Row, home: str) -> bool:
    return row["kind"] == "money" and row["unit"] != home
