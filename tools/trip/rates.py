"""Looks up the rates that a trip's entries need."""

import asyncio
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from ...ledger.trip.pricing import Need, priced, rates_needed, rebased
from ...ledger.trip.record import Row, Trip, with_rows
from ...ledger.trip.versions import upgraded
from ...quantities.facts import Unanswerable
from ...runtime.http import ServiceError
from ..money import get_rate

RATES_AT_ONCE = 8


async def with_home_amounts(trip: Trip, currency: str) -> Trip:
    """The trip with each cost in this currency too, at its own day's rate, as far as rates can be had."""
    trip = rebased(upgraded(trip), currency)
    rows = await with_rates(trip["entries"], currency)
    return trip if rows == trip["entries"] else with_rows(trip, rows)


async def with_rates(rows: Sequence[Row], currency: str) -> list[Row]:
    needs, rates = sorted(rates_needed(rows, currency)), {}
    for at in range(0, len(needs), RATES_AT_ONCE):
        batch = needs[at : at + RATES_AT_ONCE]
        found = await asyncio.gather(*(_rate(need, currency) for need in batch))
        rates |= {need: rate for need, rate in zip(batch, found, strict=True) if rate}
    return priced(rows, rates) if rates else list(rows)


async def _rate(need: Need, currency: str) -> tuple[Decimal, date] | None:
    """That day's rate. If the rates at hand end before that day, their last one stands in."""
    base, day = need
    for asked in (day, None):
        try:
            rate = await get_rate(base, currency, asked)
        except (ServiceError, Unanswerable):
            continue
        return (rate.rate, rate.date) if rate.date <= day else None
    return None
