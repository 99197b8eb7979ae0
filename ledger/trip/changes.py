"""Carries out a correction, a removal or any other change to what a trip holds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal

from ...quantities import Quantity, find_quantities
from ...quantities.currencies import FAMILIES
from ...quantities.formatting import format_number
from ...quantities.numbers import read_number
from ...quantities.unit_names import METRES
from ..entries import Entry, Ledger
from ..itemise import escape
from . import phrases, wording
from .categories import NAMED, stems
from .days import find_days
from .edits import Outcome, Step, asking
from .finding import Target, comes_to, find, read_target
from .payers import person
from .record import UNPRICED, Row, Trip, added, last_touched, removed, replaced, total_of, undone
from .stories import rows_of

MOST_CHOICES = 9
SPELLED_LIKE_CODES = ("all", "top", "mad", "try", "cup", "pen", "gel", "bob", "ron", "sos", "mop", "rub")
_AFTER_AN_AMOUNT = re.compile(
    rf"(?i) ?(?:(?P<each>{phrases.EACH}|/ ?\w+)|(?P<all>{phrases.IN_ALL})"
    r"|(?P<more>more|extra|longer|further)|(?P<less>less|cheaper|shorter))?"
)


def read_amount(words: str, dollar: str = "USD") -> Quantity | None:
    """The amount that these words are: "$25", "25 a night", "free".

    Its `per` says how it is meant, where they do: "each", "all", "more" or "less".
    """
    if words.lower() in ("free", "nothing"):
        return Quantity("number", Decimal(0), "", (0, len(words)), "all")
    found = find_quantities(words, dollar, numbers=True)
    if len(found) != 1 or found[0].span[0] or found[0].kind not in ("money", "length", "number"):
        return None
    amount, tail = found[0], _AFTER_AN_AMOUNT.fullmatch(words, found[0].span[1])
    is_possible = amount.kind != "length" or (amount.unit in METRES and amount.value >= 0)
    return replace(amount, per=tail.lastgroup) if tail and is_possible else None


def read_unit(words: str, dollar: str = "USD") -> Quantity | None:
    """One of the currency or the unit of length that these words are."""
    for sample in (f"1 {words}", f"1 {words.upper()}")[: 1 + (words not in SPELLED_LIKE_CODES)]:
        if (one := read_amount(sample, dollar)) and one.kind != "number" and one.value == 1 and not one.per:
            return one
    return None


def candidates(step: Step, trip: Trip, target: Target) -> list[Row]:
    """The entries that a change could be meant for."""
    rows = trip["entries"]
    if step.ids:
        rows = [row for row in rows if row["id"] in step.ids]
    elif (target.is_pronoun and not step.old and step.action != "set_count") or target.is_those:
        rows = last_touched(trip)
    if step.action == "correct" and (amount := read_amount(step.value)) and amount.kind != "number":
        rows = [row for row in rows if row["kind"] == amount.kind]
    if step.action == "set_unit" and (one := read_unit(step.value)):
        rows = [row for row in rows if row["kind"] == one.kind]
    if step.action == "set_count":
        rows = [row for row in rows if row["category"] == "lodging" and Decimal(row["multiplier"]) != 1]
    if old := step.old and read_amount(step.old):
        rows = [row for row in rows if comes_to(row, old)]
    if step.action in ("set_payer", "set_category"):
        rows = [row for row in rows if row["kind"] == "money" and "payee" not in row]
    if step.action == "set_payer" and target.is_rest:
        rows = [row for row in rows if not row["payer"]]
    if step.action == "confirm":
        rows = [row for row in rows if not row["certain"]]
    return find(target, rows)


def change(step: Step, trip: Trip, today: date) -> Outcome:
    target = read_target(step.target, trip, today)
    rows = candidates(step, trip, target)
    if not rows:
        sought = f"“{escape(step.target or 'it')}”{f' at {escape(step.old)}' if step.old else ''}"
        return Outcome(trip, f"I cannot find {sought} on {wording.title(trip)}, so nothing has changed.")
    is_each = target.is_all and not (target.is_those and step.action == "correct")
    if len(rows) > 1 and not is_each:
        return Outcome(_ask_which(step, trip, rows))
    if step.action == "remove":
        return Outcome(removed(trip, rows, "the removal"), wording.mention("Removed", rows))
    if step.action == "correct":
        return _correct(step, trip, rows)
    altered = [row | _new_values(step, today) for row in rows]
    filed = f"Filed under {altered[0]['category']}:" if step.action == "set_category" else "Noted:"
    return Outcome(replaced(trip, altered, "the change"), wording.mention(filed, altered))


def _new_values(step: Step, today: date) -> Row:
    match step.action:
        case "set_payer":
            return {"payer": person(step.name)}
        case "set_category":
            return {"category": NAMED[stems(step.value)[0]]}
        case "set_count":
            return {"multiplier": f"{read_number(step.value):f}"} | UNPRICED
        case "set_unit":
            one = read_unit(step.value)
            assert one  # the command was recognised by it
            return {"unit": one.unit} | UNPRICED
        case "set_day":
            return (
                {"day": days[0].day.isoformat()} | UNPRICED if (days := find_days(step.value, today)) else {}
            )
    return {"counted": True, "certain": True, "why": ""}


def _ask_which(step: Step, trip: Trip, rows: Sequence[Row]) -> Trip:
    shown = rows[-MOST_CHOICES:]
    lines = [f"{number}. {wording.capital(wording.describe(row))}" for number, row in enumerate(shown, 1)]
    more = f" These are the latest of {len(rows):,}." if len(rows) > len(shown) else ""
    text = "\n".join(
        [f"Which one do you mean?{more}", "", *lines, "", "Give its number or its day, or say “all”."]
    )
    # The numbers count those shown, and "all" still means every one.
    ids = [row["id"] for row in [*shown, *rows[: -len(shown)]]]
    return asking(trip, "which", text, replace(step, ids=ids))


def _correct(step: Step, trip: Trip, rows: Sequence[Row]) -> Outcome:
    corrected, lines = [], []
    for row in rows:
        amount = read_amount(step.value, _dollar(step.value, row["unit"], trip))
        assert amount  # the command was recognised by it
        times, had = Decimal(row["multiplier"]), wording.describe(row)
        if times != 1 and not amount.per:
            choice = f"Is {escape(step.value)} for each of the {format_number(times)}, or in all?"
            chosen = replace(step, ids=[each["id"] for each in rows], target="all")
            return Outcome(asking(trip, "each", f"I have {had}. {choice}", chosen))
        if (value := _new_amount(row, amount)) is None:
            return Outcome(trip, f"I have {had}, and have not changed it. Tell me what it came to in all.")
        multiplier = row["multiplier"] if amount.per == "each" else "1"
        figures = {"amount": f"{value:f}", "unit": amount.unit or row["unit"], "multiplier": multiplier}
        settled = {"words": step.value, "counted": "payee" not in row, "certain": True, "why": ""}
        corrected.append(row | UNPRICED | figures | settled)
        lines.append(f"Changed {had} to {wording.figure(corrected[-1])}.")
    return Outcome(replaced(trip, corrected, "the correction"), "\n\n".join(lines))


def _new_amount(row: Row, amount: Quantity) -> Decimal | None:
    """None if it does not follow from what was said. A refund stays a refund."""
    value, old = amount.value, total_of(row)
    if amount.per in ("more", "less"):
        value = abs(old) + (value if amount.per == "more" else -value)
        if value < 0 or amount.unit not in ("", row["unit"]):
            return None
    if amount.per == "each" and Decimal(row["multiplier"]) == 1:
        return None
    return -abs(value) if old < 0 else value


def _dollar(words: str, unit: str, trip: Trip) -> str:
    """A bare "$" or "pesos" stays the kind that the entry was in."""
    amount, home = read_amount(words), trip["home"]["currency"]
    for members in FAMILIES.values():
        if amount and amount.unit in members.values():
            return next((code for code in (unit, home) if code in members.values()), "USD")
    return "USD"


def repay(step: Step, trip: Trip, today: date) -> Outcome:
    """Money that passed between the travellers. It moves their balances, and is no cost of the trip."""
    unit = next(iter(trip["cost"])) if len(trip["cost"]) == 1 else trip["home"]["currency"]
    amount = read_amount(step.value, _dollar(step.value, unit, trip))
    payer, payee = person(step.name), person(step.target)
    assert amount and payer and payee  # the command was recognised by them
    entry = Entry(0, "money", step.value, amount.span, "repayment", "", amount.value, amount.unit or unit)
    row = rows_of(Ledger((entry,)), step.value, today)[0] | {"counted": False, "payer": payer, "payee": payee}
    said = f"Noted: {wording.who(payer)} paid {wording.who(payee)} {wording.figure(row)}."
    return Outcome(
        added(trip, [row], "the repayment"), f"{said} It counts when you settle up, not as a cost."
    )


def undo(trip: Trip) -> Outcome:
    if not trip["undo"]:
        return Outcome(trip, f"There is nothing to undo on {wording.title(trip)}.")
    return Outcome(undone(trip), f"Undid {trip['undo'][-1]['what']}.")
