"""The running trip as it is stored: plain JSON, never changed in place.

Totals are kept beside the entries, so that adding a story costs the same however long the trip is.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from ...quantities.unit_names import METRES
from ..entries import _with_cents

Trip = dict[str, Any]
Row = dict[str, Any]
"""One of a trip's entries. docs/trips.md lists the keys of both."""

VERSION = 1
ME = "me"
UNDO_DEPTH = 10
UNPRICED = {"home_amount": None, "rate_date": None}


def new_trip(name: str, home: str) -> Trip:
    blank = {"version": VERSION, "name": name, "home": {"currency": home}, "next_id": 1}
    talk = {"stories": [], "people": [], "ways": 0, "undo": [], "pending": [], "asked": None}
    return with_rows(blank | talk, [])


def with_rows(trip: Trip, rows: Sequence[Row]) -> Trip:
    """The trip with just these entries, and their totals."""
    home = {"currency": trip["home"]["currency"], "total": "0", "rate_dates": [], "unpriced": []}
    totals = {"cost": {}, "distance_m": "0", "certain": True, "lengths": {}, "doubts": 0, "home": home}
    return _extended(trip | totals | {"entries": []}, rows)


def added(trip: Trip, rows: Sequence[Row], what: str) -> Trip:
    """The trip with new entries, which get their ids here."""
    first = trip["next_id"]
    numbered = [{"id": first + at, **row} for at, row in enumerate(rows)]
    return _extended(undoable(trip, what), numbered) | {"next_id": first + len(rows)}


def replaced(trip: Trip, rows: Sequence[Row], what: str) -> Trip:
    new = {row["id"]: row for row in rows}
    before = [row for row in trip["entries"] if row["id"] in new]
    return with_rows(undoable(trip, what, before), [new.get(row["id"]) or row for row in trip["entries"]])


def removed(trip: Trip, rows: Sequence[Row], what: str) -> Trip:
    gone = {row["id"] for row in rows}
    return with_rows(undoable(trip, what, rows), [row for row in trip["entries"] if row["id"] not in gone])


def undoable(trip: Trip, what: str, rows: Sequence[Row] = ()) -> Trip:
    """Note what `undone` needs, before a change to these entries."""
    kept = {key: trip[key] for key in ("next_id", "people", "ways")} | {"along": trip.get("along", [])}
    step = {"what": what, "rows": list(rows), "stories": len(trip["stories"]), "kept": kept}
    return trip | {"undo": [*trip["undo"], step][-UNDO_DEPTH:], "asked": None}


def undone(trip: Trip) -> Trip:
    *earlier, step = trip["undo"]
    rows = {row["id"]: row for row in trip["entries"] if row["id"] < step["kept"]["next_id"]}
    rows |= {row["id"]: row | UNPRICED for row in step["rows"]}  # the home currency may have changed since
    before = step["kept"] | {"undo": earlier, "stories": trip["stories"][: step["stories"]], "asked": None}
    return with_rows(trip | before, [rows[key] for key in sorted(rows)])


def last_touched(trip: Trip) -> list[Row]:
    """The entries that the latest change added or altered: what "it" and "that" mean."""
    if not trip["undo"]:
        return []
    step = trip["undo"][-1]
    altered = {row["id"] for row in step["rows"]}
    return [row for row in trip["entries"] if row["id"] >= step["kept"]["next_id"] or row["id"] in altered]


def with_recap(trip: Trip, text: str) -> Trip:
    """Keep the recap of the latest story, for the journal. A story that was held back gets none."""
    if not trip["stories"] or trip["stories"][-1]["recap"] or trip["pending"]:
        return trip
    *earlier, latest = trip["stories"]
    return trip | {"stories": [*earlier, latest | {"recap": text}]}


def total_of(row: Row) -> Decimal:
    """What an entry comes to, in its own unit, whether or not it is counted."""
    return Decimal(row["amount"]) * Decimal(row["multiplier"])


def home_amount(row: Row, home: str) -> Decimal | None:
    if row["unit"] == home:
        return total_of(row)
    return Decimal(row["home_amount"]) if row["home_amount"] else None


def costs(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row["counted"] and row["kind"] == "money"]


def people_named(trip: Trip) -> list[str]:
    """Everyone who was said to be along, to have paid or to have been paid back."""
    names = (name for row in trip["entries"] for name in (row["payer"], row.get("payee")) if name)
    return list(dict.fromkeys([*trip["people"], *trip.get("along", ()), *names]))


def joined_by(trip: Trip, names: Sequence[str]) -> Trip:
    """The keys of a trip that these people are on too. A group that was not spelled out stays open."""
    key = "people" if trip["people"] else "along"
    return {key: list(dict.fromkeys([*(trip.get(key) or [ME]), *names]))} if names else {}


def _extended(trip: Trip, rows: Sequence[Row]) -> Trip:
    cost = {code: Decimal(total) for code, total in trip["cost"].items()}
    lengths = {unit: Decimal(metres) for unit, metres in trip["lengths"].items()}
    for row in rows:
        if row["counted"] and row["kind"] == "money":
            cost[row["unit"]] = cost.get(row["unit"], 0) + total_of(row)
        elif row["counted"]:
            lengths[row["unit"]] = lengths.get(row["unit"], 0) + total_of(row) * METRES[row["unit"]]
    doubts = trip["doubts"] + sum(not row["certain"] for row in rows)
    return trip | {
        "cost": {code: f"{_with_cents(total):f}" for code, total in cost.items()},
        "distance_m": f"{sum(lengths.values(), Decimal(0)).normalize():f}",
        "certain": not doubts,
        "entries": [*trip["entries"], *rows],
        "lengths": {unit: f"{metres:f}" for unit, metres in lengths.items()},
        "doubts": doubts,
        "home": _extended_home(trip["home"], costs(rows)),
    }


def _extended_home(home: dict[str, Any], rows: Sequence[Row]) -> dict[str, Any]:
    total, dates, unpriced = Decimal(home["total"]), set(home["rate_dates"]), set(home["unpriced"])
    for row in rows:
        if (amount := home_amount(row, home["currency"])) is None:
            unpriced.add(row["unit"])
        else:
            total += amount
        if row["rate_date"]:
            dates.add(row["rate_date"])
    span = sorted({min(dates), max(dates)}) if dates else []
    return home | {"total": f"{total:f}", "rate_dates": span, "unpriced": sorted(unpriced)}
