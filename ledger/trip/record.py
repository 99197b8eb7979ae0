"""The running trip as it is stored: plain JSON, never changed in place.

Totals are kept beside the entries, so that adding a story costs the same however long the trip is.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ...quantities.unit_names import METRES
from ..entries import with_cents

Trip = dict[str, Any]
Row = dict[str, Any]
"""One of a trip's entries. docs/trips.md lists the keys of both."""

VERSION = 2
UNDO_DEPTH = 10
UNPRICED = {"home_amount": None, "rate_date": None}
SETTLED = {"certain": True, "by_model": False, "why": ""}


class Outcome(NamedTuple):
    trip: Trip
    text: str = ""


def new_trip(name: str, home: str) -> Trip:
    blank = {"version": VERSION, "name": name, "home": {"currency": home}, "next_id": 1}
    sharing = {"people": [], "along": [], "ways": 0, "budget": None, "currency": None, "settlement": None}
    return with_rows(blank | sharing | {"stories": [], "undo": [], "pending": [], "asked": None}, [])


def with_rows(trip: Trip, rows: Sequence[Row]) -> Trip:
    """The trip with just these entries, and their totals."""
    home = {"currency": trip["home"]["currency"], "total": "0", "rate_dates": [], "unpriced": []}
    totals = {"cost": {}, "lengths": {}, "doubts": 0, "model_read": 0, "home": home}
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
    kept = {key: trip[key] for key in ("next_id", "people", "along", "ways", "budget", "currency")}
    step = {"what": what, "rows": list(rows), "stories": len(trip["stories"]), "kept": kept}
    return trip | {"undo": [*trip["undo"], step][-UNDO_DEPTH:], "asked": None}


def as_one_change(trip: Trip, what: str) -> Trip:
    """The trip with its last two changes made one, for `undone`."""
    *earlier, first, second = trip["undo"]
    known = {row["id"] for row in first["rows"]}
    more = [row for row in second["rows"] if row["id"] not in known and row["id"] < first["kept"]["next_id"]]
    return trip | {"undo": [*earlier, first | {"what": what, "rows": first["rows"] + more}]}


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


def asking(trip: Trip, kind: str, text: str, **waiting: Any) -> Trip:
    """The trip with one more question for the user, and what their answer completes."""
    return trip | {"pending": [*trip["pending"], {"kind": kind, "text": text, **waiting}]}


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


def is_in_doubt(row: Row) -> bool:
    """Whether the user should look at it. What the model read, with no objection from code, is not."""
    return not row["certain"] and bool(row["why"] or not row.get("by_model"))


def usual_currency(trip: Trip) -> str:
    """What a price with no currency is in: the one named for that, else spent last, the budget's or home."""
    spent = (row["unit"] for row in reversed(trip["entries"]) if row["kind"] == "money")
    return trip.get("currency") or next(spent, None) or (trip.get("budget") or trip["home"])["currency"]


def own_currency(trip: Trip | None, home: str) -> str:
    """What settles a shared sign such as "$"."""
    return (trip or {}).get("currency") or home


def sharing_currency(trip: Trip) -> str:
    """Money is shared out in the currency that it was spent in, if there was only one."""
    return next(iter(trip["cost"])) if len(trip["cost"]) == 1 else trip["home"]["currency"]


def _extended(trip: Trip, rows: Sequence[Row]) -> Trip:
    cost = {code: Decimal(total) for code, total in trip["cost"].items()}
    lengths = {unit: Decimal(metres) for unit, metres in trip["lengths"].items()}
    for row in rows:
        if row["counted"] and row["kind"] == "money":
            cost[row["unit"]] = cost.get(row["unit"], 0) + total_of(row)
        elif row["counted"]:
            lengths[row["unit"]] = lengths.get(row["unit"], 0) + total_of(row) * METRES[row["unit"]]
    doubts = trip["doubts"] + sum(map(is_in_doubt, rows))
    model_read = trip["model_read"] + sum(not (row["certain"] or is_in_doubt(row)) for row in rows)
    return trip | {
        "cost": {code: f"{with_cents(total):f}" for code, total in cost.items()},
        "distance_m": f"{sum(lengths.values(), Decimal(0)).normalize():f}",
        "certain": not (doubts or model_read),
        "entries": [*trip["entries"], *rows],
        "lengths": {unit: f"{metres:f}" for unit, metres in lengths.items()},
        "doubts": doubts,
        "model_read": model_read,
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
