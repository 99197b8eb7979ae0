"""Answers a question about a trip. The caller has priced the trip in `currency_for` the question."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from ...quantities.facts import Unanswerable
from ...quantities.formatting import format_money
from ...quantities.unit_names import METRES
from ..itemise import Units, escape
from . import wording
from .amounts import known_currency, known_unit
from .changes import MOST_PEOPLE, candidates
from .edits import Query
from .export import export_trip
from .finding import find
from .record import Row, Trip, costs, home_amount, sharing_currency, with_rows
from .report import report
from .sharing import Told, days_spent, debts, shares

MOST_ENTRIES = 100


def currency_for(query: Query, trip: Trip) -> str:
    home = trip["home"]["currency"]
    if query.unit and (unit := known_unit(query.unit, home)) not in METRES:
        return unit
    if query.what == "report" and query.rate_unit:
        return known_currency(query.rate_unit, home)
    return home if query.what in ("total", "list", "export") else sharing_currency(trip)


def answer(query: Query, trip: Trip, today: date, units: Units) -> Told:
    if query.what == "budget":
        no_budget = "This trip has no budget. Say, for example, “our budget is €1,500”."
        return wording.budget_left(trip, with_average=True) if trip["budget"] else (no_budget, [])
    if not trip["entries"]:
        return wording.NO_TRIP, []
    if query.what in ("export", "report"):
        kind = query.format or ("csv" if query.what == "export" else "markdown")
        text, facts = report(query, trip) if query.what == "report" else (export_trip(trip, kind), [])
        return text if kind == "markdown" else f"```{kind}\n{text}```", facts
    part = trip if query.what == "settle" else _part(query, trip, today)
    if not part["entries"]:
        sought = f"for “{escape(query.target)}”" if query.target else "of that kind"
        thing = "distance" if query.kind == "length" else "entry"
        return f"I have no {thing} {sought} on {wording.title(trip)}.", []
    asked = query.unit and known_unit(query.unit, trip["home"]["currency"])
    unit = asked if asked in METRES else wording.length_unit(trip, units)
    is_narrow = bool(query.target or query.ids)
    name = f"Total ({escape(query.target) or 'these entries'})" if is_narrow else wording.so_far(trip)
    if query.what in ("split", "settle"):
        return _shared(query, part, name)
    if query.what in ("day", "category", "payer"):
        return _breakdown(query.what, part, name, unit)
    text, facts = summary(part, name, unit, convert=bool(asked) and asked not in METRES)
    if query.what == "list":
        return f"{wording.bullets(part['entries'], MOST_ENTRIES)}\n\n{text}", facts
    details = wording.bullets(part["entries"]) if is_narrow else part["doubts"] and wording.to_check(part)
    return f"{text}\n\n{details or ''}", facts


def summary(trip: Trip, name: str, unit: str, *, convert: bool = False) -> Told:
    """The totals, and the cost as one amount if it is in several currencies or `convert` asks."""
    text, facts = wording.totals(trip, name, unit)
    is_converted = convert or len(trip["cost"]) > 1
    converted, more = wording.home_total(trip, name, is_named=False) if is_converted else ("", [])
    return f"**{name}: {text}**\n\n{converted}".strip(), facts + more


def _part(query: Query, trip: Trip, today: date) -> Trip:
    """The trip with only the entries that the question is about."""
    if not (query.target or query.ids or query.kind):
        return trip
    rows = [
        row for row in candidates(query, trip) if "payee" not in row and query.kind in (None, row["kind"])
    ]
    return with_rows(trip, find(query.target, trip, today, rows) if query.target else rows)


def _breakdown(key: str, trip: Trip, title: str, unit: str) -> Told:
    groups = defaultdict[str, list[Row]](list)
    for row in trip["entries"] if key == "day" else costs(trip["entries"]):
        groups[row[key] or ""].append(row)
    lines, facts = [], []
    for value, rows in sorted(groups.items()):
        name = wording.short_day(value) if key == "day" else wording.capital(wording.who(value) or "not told")
        text, found = wording.totals(with_rows(trip, rows), name, unit)
        lines.append([name, text, *_at_home(trip, rows)])
        facts += found
    text, whole = summary(trip, title, unit, convert=_is_converted(trip))
    if key == "day" and (days := days_spent(trip)) > 1 and not trip["home"]["unpriced"]:
        average = format_money(Decimal(trip["home"]["total"]) / days, trip["home"]["currency"])
        text += f"\n\nOver {days} days that is {average} a day on average."
    header = [key.title(), "Total", *(f"In {trip['home']['currency']}" for _ in _at_home(trip, []))]
    return f"{wording.table(header, lines, len(header) - 1)}\n\n{text}", facts + whole


def _is_converted(trip: Trip) -> bool:
    return bool(trip["cost"].keys() - {trip["home"]["currency"]})


def _at_home(trip: Trip, rows: Sequence[Row]) -> list[str]:
    """A cell with these entries' cost in the home currency, if the trip needs such a column."""
    home = trip["home"]["currency"]
    if not _is_converted(trip) or trip["home"]["unpriced"]:
        return []
    return [
        format_money(sum((home_amount(row, home) or Decimal(0) for row in costs(rows)), Decimal(0)), home)
    ]


def _shared(query: Query, trip: Trip, name: str) -> Told:
    if not any(row["kind"] == "money" for row in trip["entries"]):
        return f"There are no costs on {wording.title(trip)} to share.", []
    if query.ways is not None and not 0 < query.ways <= MOST_PEOPLE:
        raise Unanswerable(f"I can share a cost between 1 and {MOST_PEOPLE:,} people.")
    text, facts = debts(trip) if query.what == "settle" else shares(trip, query.ways or 0, name)
    if query.ways:
        text += " To settle it that way, name who shares it: “split the taxi between Ana and me”."
    converted, totals = wording.home_total(trip, name)
    return f"{text}\n\n{converted}", totals + facts
