"""Keeps the thread's trip: adds each story, carries out commands, and looks up the rates they need."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from ...ledger import Ledger
from ...ledger.itemise import escape, itemise
from ...ledger.trip import wording
from ...ledger.trip.answers import answer, currency_for, remembering, summary
from ...ledger.trip.changes import change, repay, undo
from ...ledger.trip.companions import read_shared, with_companions
from ...ledger.trip.edits import CHANGES, QUESTIONS, SHELVING, Edit, Outcome, Step, asking
from ...ledger.trip.pricing import Need, priced, rates_needed, rebased
from ...ledger.trip.record import ME, Row, Trip, new_trip, with_rows
from ...ledger.trip.repeats import merge, new_and_repeated, with_doubts
from ...ledger.trip.sharing import regroup
from ...ledger.trip.shelf import shelve
from ...ledger.trip.stories import read_addition, rows_of, with_story
from ...quantities.facts import Fact, Unanswerable
from ...runtime.context import Context
from ...runtime.http import ServiceError
from ..money import get_rate

RATES_AT_ONCE = 8


class Desk:
    """The thread's trips while one turn works on them."""

    def __init__(self, state: Mapping[str, Any], message: str, preferences: Context) -> None:
        """`state` holds `trip` and `past_trips`, as `close` left them."""
        self.message, self.preferences = message, preferences
        self.stored, self.stored_past = state.get("trip"), state.get("past_trips") or []
        trip = self.stored or new_trip("", preferences.home_currency)
        self.trip: Trip = rebased(trip, preferences.home_currency) | {"pending": []}
        self.past: Sequence[Trip] = self.stored_past
        self.today = datetime.now(preferences.zone).date()
        self.said: list[str] = []
        self.facts: list[Fact] = []
        self.ledger: Ledger | None = None
        self.is_total_due = False

    async def add_story(self, ledger: Ledger) -> None:
        """Add this message's ledger to the trip, and say what its own items and totals do not."""
        ledger, shared = with_companions(ledger, self.message, self.trip)
        if shared:
            rows = rows_of(ledger, self.message, self.today)
            theirs = [row for row in rows if row["payer"] not in (None, ME)]
            self.say(wording.mention("The trip also counts what your companions paid:", theirs))
            self.is_total_due = True
        await _tell(self, ledger, self.message)

    async def carry_out(self, edit: Edit) -> None:
        """Carry out a command that code read."""
        if self.stored and edit.steps[0].is_answer:
            self.trip["pending"] = self.stored["pending"][1:]
        for step in edit.steps:
            await _carry_out(step, self)

    async def close(self) -> tuple[str, dict[str, Any]]:
        """What to tell the user, and the update to the graph's state."""
        preferences, trip = self.preferences, self.trip
        # A first story in one currency is not kept waiting for a rate that it does not show.
        if trip["home"]["unpriced"] and (self.stored or len(trip["cost"]) > 1):
            trip = await with_home_amounts(trip, preferences.home_currency)
        if self.is_total_due:
            self.say(*summary(trip, wording.so_far(trip), wording.length_unit(trip, preferences.unit_system)))
        if trip["pending"]:
            self.say(trip["pending"][0]["text"])
        is_begun = self.stored or trip["entries"] or trip["name"] or trip["undo"]
        update = {"trip": trip if is_begun else None, "facts": [fact.as_json() for fact in self.facts]}
        update |= {"past_trips": self.past} if self.past != self.stored_past else {}
        update |= {"ledger": self.ledger.as_json()} if self.ledger else {}
        return "\n\n".join(filter(None, self.said)), update

    def say(self, text: str, facts: Sequence[Fact] = ()) -> None:
        self.said.append(text.strip())
        self.facts += facts

    def take(self, outcome: Outcome) -> None:
        self.is_total_due |= outcome.trip["entries"] is not self.trip["entries"]
        self.trip = outcome.trip
        self.say(outcome.text)


async def with_home_amounts(trip: Trip, currency: str) -> Trip:
    """The trip with each cost in this currency too, at its own day's rate, as far as rates can be had."""
    trip = rebased(trip, currency)
    rows = await _priced(trip["entries"], currency)
    return trip if rows == trip["entries"] else with_rows(trip, rows)


async def _carry_out(step: Step, desk: Desk) -> None:
    preferences = desk.preferences
    match step.action:
        case action if action in CHANGES:
            desk.take(change(step, desk.trip, desk.today))
        case action if action in QUESTIONS:
            await _ask(step, desk)
        case action if action in SHELVING:
            trip, desk.past, text = shelve(step, desk.trip, desk.past)
            desk.is_total_due = action == "reopen" and trip is not desk.trip
            desk.trip = rebased(trip, preferences.home_currency)
            desk.say(text)
        case "add":
            await _add(step.value, desk)
        case "tell":
            desk.ledger = await asyncio.to_thread(read_shared, step.value, desk.trip)
            desk.say(itemise(desk.ledger, preferences.unit_system))
            await _tell(desk, desk.ledger, step.value)
        case "again":
            trip = with_story(desk.trip, await _priced(step.rows, preferences.home_currency), "", desk.today)
            desk.take(Outcome(trip, "Counted it again."))
        case "repay":
            desk.trip, text = repay(step, desk.trip, desk.today)
            desk.say(text)
        case "people":
            desk.take(regroup(step, desk.trip))
        case "undo":
            desk.take(undo(desk.trip))
        case "merge":
            desk.take(merge(step, desk.trip))
        case "unclear":
            desk.say(f"I have not changed the trip. {wording.NOT_DONE[step.value]}")
        case "cancel":
            desk.say("All right, I left that as it was.")
        case _:
            desk.say(f"I did nothing about “{escape(step.value)}”. Send that as a message of its own.")


async def _ask(step: Step, desk: Desk) -> None:
    trip = await with_home_amounts(desk.trip, desk.trip["home"]["currency"])
    shown = await with_home_amounts(trip, currency_for(step, trip))
    desk.say(*answer(step, shown, desk.today, desk.preferences.unit_system))
    desk.trip, desk.is_total_due = remembering(trip, step), False


async def _add(words: str, desk: Desk) -> None:
    ledger = await asyncio.to_thread(read_addition, words, desk.trip)
    if rows := rows_of(ledger, words, desk.today):
        desk.say(wording.mention("Added", rows))
        desk.is_total_due = True
        await _keep(desk, rows, ledger, words)
    else:
        desk.say(itemise(ledger))


async def _tell(desk: Desk, ledger: Ledger, text: str) -> None:
    rows, repeated = new_and_repeated(desk.trip, rows_of(ledger, text, desk.today), desk.today)
    desk.is_total_due |= bool(desk.trip["entries"] and (rows or repeated))
    if repeated:
        what = f"{wording.entries(len(repeated))} of this" if rows else "this"
        question = f"You have told me {what} before, so I have not counted it twice. Count it again?"
        desk.trip = asking(desk.trip, "again", question, Step("again", rows=repeated))
    if rows:
        await _keep(desk, rows, ledger, text)
    if len(ledger.cost) > 1 and not desk.is_total_due:
        desk.say(*wording.home_total(desk.trip, "Total"))
    elif len(ledger.cost) > 1 and rows and not repeated:
        told = with_rows(desk.trip, desk.trip["entries"][-len(rows) :])
        if told["cost"] != desk.trip["cost"] and not told["home"]["unpriced"]:
            desk.say(*wording.home_total(told, "This message"))


async def _keep(desk: Desk, rows: Sequence[Row], ledger: Ledger, text: str) -> None:
    if desk.trip["entries"] or len(ledger.cost) > 1:
        rows = await _priced(rows, desk.trip["home"]["currency"])
    trip = with_story(desk.trip, rows, text, desk.today)
    desk.trip, notes = with_doubts(trip, len(rows), ledger, desk.today)
    desk.say(notes)


async def _priced(rows: Sequence[Row], currency: str) -> list[Row]:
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
