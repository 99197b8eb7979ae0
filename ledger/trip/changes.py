"""Checks each change against the trip, applies it, and says what it did. A bad one raises `Unanswerable`."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from ...quantities.facts import Unanswerable
from ...quantities.formatting import format_money, format_number, rounded
from ...quantities.unit_names import METRES
from ..entries import ME
from ..itemise import escape
from . import edits, wording
from .amounts import known_currency, known_unit, read_unit
from .days import one_day
from .finding import ALL, find
from .people import group_of, joined_by, people_named, person
from .record import (
    SETTLED,
    UNPRICED,
    Outcome,
    Row,
    Trip,
    added,
    asking,
    is_in_doubt,
    own_currency,
    removed,
    replaced,
    sharing_currency,
    total_of,
    undoable,
    undone,
    usual_currency,
)
from .stories import new_row, with_owner

MOST_CHOICES = 9
MOST_PEOPLE = 1000
BY_MODEL = {"certain": False, "by_model": True, "why": ""}


def apply(change: edits.Change, trip: Trip, today: date, *, by_model: bool = False) -> Outcome:
    """`by_model` says that a model proposed the change, so that what it touches is not certain."""
    source = BY_MODEL if by_model else SETTLED
    match change:
        case edits.Add():
            return _add(change, trip, today, source)
        case edits.Correct() | edits.Remove() | edits.Confirm():
            return _alter(change, trip, today, source)
        case edits.Repay():
            return _repay(change, trip, today, source)
        case edits.Group():
            return _regroup(change, trip)
        case edits.Identify():
            return _identify(person(change.name, trip), trip)
        case edits.Budget():
            return _set_budget(change, trip)
        case edits.Currency():
            currency = known_currency(change.unit, usual_currency(trip), trip["home"]["currency"])
            trip = undoable(trip, "the change of currency") | {"currency": currency}
            return Outcome(trip, f"Noted: from now on, a price with no currency is in {currency}.")
    if not trip["undo"]:
        raise Unanswerable(f"There is nothing to undo on {wording.title(trip)}.")
    return Outcome(undone(trip), f"Undid {trip['undo'][-1]['what']}.")


def _add(add: edits.Add, trip: Trip, today: date, source: Row) -> Outcome:
    usual = usual_currency(trip)
    unit = known_unit(add.unit, own_currency(trip, trip["home"]["currency"]), usual) if add.unit else usual
    row = _detailed(new_row(add.label or "", add.amount, unit, today), add, trip, today) | source
    row = row if add.shares is not None else with_owner(row, trip)
    return Outcome(added(trip, [row], "adding the last entry"), wording.mention("Added", [row]))


def candidates(change: edits.Pointing, trip: Trip) -> list[Row]:
    """The entries that a change could be meant for, whatever its words point at."""
    rows, ids = trip["entries"], set(change.ids)
    if ids:
        if missing := ids - {row["id"] for row in rows}:
            raise Unanswerable(f"There is no entry {min(missing)} on {wording.title(trip)}.")
        return [row for row in rows if row["id"] in ids]
    if isinstance(change, edits.Confirm):
        return [row for row in rows if not row["certain"]]
    if not isinstance(change, edits.Correct):
        return rows
    if unit := change.unit and read_unit(change.unit):
        rows = [row for row in rows if (row["kind"] == "length") == (unit in METRES)]
    if change.payer or change.category or change.shares is not None:
        rows = [row for row in rows if row["kind"] == "money" and "payee" not in row]
    if change.payer and change.target.endswith(("rest", "else")):
        rows = [row for row in rows if not row["payer"]]
    if change.times:
        rows = [row for row in rows if row["category"] == "lodging" and Decimal(row["multiplier"]) != 1]
    return [row for row in rows if not row["counted"] and "payee" not in row] if change.counted else rows


def _alter(
    change: edits.Correct | edits.Remove | edits.Confirm, trip: Trip, today: date, source: Row
) -> Outcome:
    rows = candidates(change, trip)
    if not change.ids and not (rows := find(change.target, trip, today, rows)):
        raise Unanswerable(f"I cannot find “{escape(change.target or 'it')}” on {wording.title(trip)}.")
    if len(rows) > 1 and not (change.ids or ALL.search(change.target)):
        return Outcome(ask_which(change, trip, rows))
    if isinstance(change, edits.Remove):
        return Outcome(removed(trip, rows, "the removal"), wording.mention("Removed", rows))
    if isinstance(change, edits.Confirm):
        confirmed = [row | SETTLED for row in rows]
        return Outcome(replaced(trip, confirmed, "the confirmation"), wording.mention("Confirmed", confirmed))
    return _correct(change, trip, rows, today, source)


def ask_which(change: edits.Operation, trip: Trip, rows: Sequence[Row]) -> Trip:
    shown = rows[-MOST_CHOICES:]
    lines = [f"{number}. {wording.capital(wording.describe(row))}" for number, row in enumerate(shown, 1)]
    more = f" These are the latest of {len(rows):,}." if len(rows) > len(shown) else ""
    text = "\n".join(
        [f"Which one do you mean?{more}", "", *lines, "", "Give its number or its day, or say “all”."]
    )
    # The numbers count those shown, and "all" still means every one.
    ids = [row["id"] for row in [*shown, *rows[: -len(shown)]]]
    return asking(trip, "which", text, ids=ids, operation=edits.as_json(change))


def _correct(change: edits.Correct, trip: Trip, rows: Sequence[Row], today: date, source: Row) -> Outcome:
    is_open = change.amount is not None and not (change.per or change.times)
    if is_open and (several := next((row for row in rows if Decimal(row["multiplier"]) != 1), None)):
        times = format_number(Decimal(several["multiplier"]))
        text = f"I have {wording.describe(several)}. Is the new figure for each of the {times}, or in all?"
        return Outcome(
            asking(trip, "each", text, ids=[row["id"] for row in rows], operation=edits.as_json(change))
        )
    new = [_detailed(_with_figure(row, change, trip), change, trip, today) for row in rows]
    if new == list(rows) and change.amount is None:
        return Outcome(trip, wording.mention("I already have", rows))
    # Only a whole new figure settles a doubt, and only the model's word lessens certainty.
    is_anew = change.amount is not None and change.per not in ("more", "less")
    is_settling = is_anew or change.counted is not None
    new = [
        row | source if is_settling or (source is BY_MODEL and not is_in_doubt(row)) else row for row in new
    ]
    changed = replaced(trip, new, "the correction")
    if len(rows) > 1 or wording.figure(rows[0]) == wording.figure(new[0]):
        return Outcome(changed, wording.mention("Now:", new))
    details = change.model_fields_set & {"label", "day", "payer", "shares"} or new[0].get("shares")
    to = wording.describe(new[0]) if details else wording.figure(new[0])
    return Outcome(changed, f"Changed {wording.describe(rows[0])} to {to}.")


def _with_figure(row: Row, change: edits.Correct, trip: Trip) -> Row:
    unit = known_unit(change.unit, row["unit"], trip["home"]["currency"])
    if (unit in METRES) != (row["kind"] == "length"):
        raise Unanswerable(
            "A cost cannot become a distance, nor a distance a cost. Remove it and add another."
        )
    if change.counted is not None and "payee" not in row:
        row = row | {"counted": change.counted}
    if change.amount is None:
        return row if unit == row["unit"] else row | UNPRICED | {"unit": unit}
    value, old = change.amount, total_of(row)
    if change.per in ("more", "less"):
        value = abs(old) + (value if change.per == "more" else -value)
    is_unknown_count = change.per == "each" and Decimal(row["multiplier"]) == 1 and not change.times
    if is_unknown_count or (change.per in ("more", "less") and (value < 0 or unit != row["unit"])):
        raise Unanswerable(f"I have {wording.describe(row)}. Tell me what it came to in all.")
    multiplier = row["multiplier"] if change.per == "each" else "1"
    figures = {"amount": f"{-abs(value) if old < 0 else value:f}", "unit": unit, "multiplier": multiplier}
    return row | UNPRICED | figures | {"counted": "payee" not in row and change.counted is not False}


def _detailed(row: Row, said: edits.Details, trip: Trip, today: date) -> Row:
    row = row | {key: value for key in ("label", "category") if (value := getattr(said, key))}
    if said.times:
        row |= {"multiplier": f"{said.times:f}"} | UNPRICED
    if said.day and (day := one_day(said.day, today).isoformat()) != row["day"]:
        row |= {"day": day} | UNPRICED
    if row["kind"] == "length":
        if total_of(row) < 0:
            raise Unanswerable("A distance cannot be negative.")
        return row
    if said.payer is not None:
        row["payer"] = person(said.payer, trip) if said.payer else None
    if "payee" in row and (said.shares or row["payer"] in (None, row["payee"]) or total_of(row) < 0):
        raise Unanswerable("A repayment is an amount that goes from one person to another.")
    return row if said.shares is None else row | {"shares": _weights(said, row, trip)}


def _weights(said: edits.Details, row: Row, trip: Trip) -> dict[str, str]:
    """Each sharer's weight. Percentages and amounts must make up the whole."""
    given = {person(name, trip): size for name, size in (said.shares or {}).items()}
    if len(given) != len(said.shares or {}):
        raise Unanswerable("Someone is named twice in those shares.")
    rest = Decimal(1)
    if given and said.by != "parts":
        whole = Decimal(100) if said.by == "percent" else abs(total_of(row))
        told, others = sum(filter(None, given.values()), Decimal(0)), list(given.values()).count(None)
        if told > whole or (told < whole and not others):
            sizes = [
                f"{size:f}%" if said.by == "percent" else format_money(size, row["unit"])
                for size in (told, whole)
            ]
            raise Unanswerable("Those shares add up to {}, not {}.".format(*sizes))
        rest = rounded((whole - told) / (others or 1), 12).normalize()
    weights = {
        name: f"{weight:f}" for name, size in given.items() if (weight := rest if size is None else size)
    }
    if given and not weights:
        raise Unanswerable("Someone must have a share of it.")
    return weights


def _repay(repay: edits.Repay, trip: Trip, today: date, source: Row) -> Outcome:
    """Money that passed between the travellers. It moves their balances, and is no cost of the trip."""
    payer, payee = person(repay.payer, trip), person(repay.payee, trip)
    if payer == payee:
        raise Unanswerable("A repayment is an amount that goes from one person to another.")
    unit = known_currency(repay.unit, sharing_currency(trip), trip["home"]["currency"])
    row = new_row("repayment", repay.amount, unit, today) | {"counted": False, "payer": payer, "payee": payee}
    said = f"Noted: {wording.who(payer)} paid {wording.who(payee)} {wording.figure(row)}."
    return Outcome(
        added(trip, [row | source], "the repayment"), f"{said} It counts when you settle up, not as a cost."
    )


def _regroup(group: edits.Group, trip: Trip) -> Outcome:
    people = list(dict.fromkeys(person(name, trip) for name in group.people))
    ways = len(people) if group.ways is None else group.ways
    if not 0 < ways <= MOST_PEOPLE:
        raise Unanswerable(f"I can share a trip between 1 and {MOST_PEOPLE:,} people.")
    if group.joining:
        new = joined_by(trip, people)
    elif people:
        new = trip | {"people": people, "ways": ways if ways > len(people) else 0}
    else:
        new = trip | {"people": trip["people"] if len(trip["people"]) <= ways else [], "ways": ways}
    if new != trip:
        trip = new | {"undo": undoable(trip, "the change to who shares the costs")["undo"]}
    others = ", but for those with shares of their own" * any(row.get("shares") for row in trip["entries"])
    return Outcome(trip, f"Noted: costs are shared equally between {wording.names(group_of(trip))}{others}.")


def _identify(name: str, trip: Trip) -> Outcome:
    if name == ME or name not in people_named(trip):
        raise Unanswerable(f"Nobody else on {wording.title(trip)} is called {escape(name)}.")
    if any({ME, name} <= {*row.get("shares", ()), row.get("payee")} for row in trip["entries"]):
        raise Unanswerable(f"You and {escape(name)} share an entry, so you cannot be the same person.")

    def mine(other: str | None) -> str | None:
        return ME if other == name else other

    rows = [
        row
        | {key: mine(row[key]) for key in ("payer", "payee") if key in row}
        | {"shares": {mine(other): weight for other, weight in row.get("shares", {}).items()}}
        for row in trip["entries"]
    ]
    group = {key: list(dict.fromkeys(map(mine, trip[key]))) for key in ("people", "along")}
    return Outcome(replaced(trip, rows, "the change of name") | group, f"Noted: you are {escape(name)}.")


def _set_budget(budget: edits.Budget, trip: Trip) -> Outcome:
    currency = known_currency(budget.unit, usual_currency(trip), trip["home"]["currency"])
    kept = {"amount": f"{budget.amount:f}", "currency": currency} if budget.amount else None
    said = f"the budget is {format_money(budget.amount, currency)}" if kept else "there is no budget"
    return Outcome(undoable(trip, "the change to the budget") | {"budget": kept}, f"Noted: {said}.")
