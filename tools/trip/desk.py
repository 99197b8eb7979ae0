"""Keeps the thread's trip: adds each story, carries out operations, and says what they did."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from ...ledger import Ledger, read_ledger
from ...ledger.entries import ME
from ...ledger.itemise import escape, itemise
from ...ledger.trip import edits, with_recap, wording
from ...ledger.trip.answers import answer, currency_for, summary
from ...ledger.trip.changes import apply
from ...ledger.trip.people import companions_in, group_of, joined_by, people_named, person
from ...ledger.trip.pricing import rebased
from ...ledger.trip.record import (
    Outcome,
    Trip,
    as_one_change,
    asking,
    new_trip,
    own_currency,
    sharing_currency,
    with_rows,
)
from ...ledger.trip.repeats import new_and_repeated, with_doubt_if_known, with_doubts
from ...ledger.trip.replies import answered
from ...ledger.trip.sharing import budget_standing, settlement
from ...ledger.trip.shelf import shelve
from ...ledger.trip.stories import imported, rows_of, with_story
from ...ledger.trip.versions import upgraded
from ...quantities.facts import Fact, Unanswerable
from ...quantities.periods import read_period
from ...runtime import run
from ...runtime.context import Context
from .briefing import briefing
from .rates import with_home_amounts, with_rates

__all__ = ["Desk", "keep_recap", "open_desk", "with_home_amounts"]

UNCHANGED = "The trip has not changed."
_TABLE = re.compile(r"(?i)(?<![\w./-])[\w./-]{1,150}\.(?:csv|tsv|xlsx)\b")


class Desk:
    """The thread's trips while one turn works on them."""

    def __init__(self, state: Mapping[str, Any], message: str, preferences: Context) -> None:
        """`state` holds `trip` and `past_trips`, as `close` left them."""
        self.message, self.preferences = message, preferences
        self.stored, self.stored_past = state.get("trip"), state.get("past_trips") or []
        trip = upgraded(self.stored) if self.stored else new_trip("", preferences.home_currency)
        self.waiting: list[dict[str, Any]] = trip["pending"]
        """Last turn's questions. They lapse, unless this turn answers one."""
        self.trip: Trip = rebased(trip, preferences.home_currency) | {"pending": []}
        self.past: Sequence[Trip] = self.stored_past
        self.today = datetime.now(preferences.zone).date()
        self.said: list[str] = []
        self.facts: list[Fact] = []
        self.ledger: Ledger | None = None
        self.changed = False
        self.lock = asyncio.Lock()
        """For the model's calls, which may run at once."""
        self._last_asked, last_answer = _last_turn(state.get("messages", ()))
        self.own_words = f"{self._last_asked}\n{message}" if "?" in last_answer else message
        """Where a model's amounts must stand: the message, and the one before if it answers a question."""
        self._is_total_due = self._is_quiet = self._is_model_at_work = self._has_outside_text = False

    def briefing(self, tokens: int) -> str:
        """What a model needs to know of the trip, within that many tokens."""
        self._has_outside_text |= any("imported" in row for row in self.trip["entries"])
        return briefing(self.trip, self.waiting, self.message, self.today, tokens)

    async def add_story(self, ledger: Ledger) -> None:
        """Add this message's ledger to the trip, and say what its own items and totals do not."""
        await self._tell(ledger, self.message)

    async def carry_out(self, edit: edits.Edit) -> None:
        """Carry out the user's own operations, up to the first that the trip refuses."""
        for at, operation in enumerate(edit.operations, 1):
            try:
                await self.perform(operation)
            except Unanswerable as refusal:
                rest = "I stopped there." if at < len(edit.operations) else ""
                self.say(f"{refusal} {rest if self.changed or operation.op == 'query' else UNCHANGED}")
                return

    async def perform(self, operation: edits.Operation, *, by_model: bool = False) -> None:
        """Raises `Unanswerable`, with nothing changed, if it does not fit the trip."""
        match operation:
            case edits.Query():
                await self._ask(operation)
            case edits.Tell():
                currency = own_currency(self.trip, self.preferences.home_currency)
                self.ledger = await asyncio.to_thread(read_ledger, operation.text, currency)
                self.say(itemise(self.ledger, self.preferences.unit_system))
                await self._tell(self.ledger, operation.text)
            case edits.Import():
                self._take(await self._imported(operation))
            case edits.Shelve():
                self._shelve(operation)
            case edits.Answer():
                if not self.waiting:
                    raise Unanswerable("No question is waiting for an answer.")
                question, *later = self.waiting
                self._take(answered(operation, question, self.trip | {"pending": later}, self.today))
                self.waiting = []
            case edits.Thanks():
                self.say("You're welcome.")
            case _:
                self._change(operation, by_model)

    async def close(self) -> tuple[str, dict[str, Any]]:
        """What to tell the user, and the update to the graph's state."""
        trip = await self.standing()
        if self._is_total_due:
            unit = wording.length_unit(trip, self.preferences.unit_system)
            self.say(*summary(trip, wording.so_far(trip), unit))
        is_budget_news = trip["budget"] != (self.stored or {}).get("budget") and self.changed
        if trip["budget"] and trip["cost"] and is_budget_news and not self._is_quiet:
            text, facts = wording.budget_left(trip)
            self.said.append(text)
            self.facts[:0] = facts  # the last fact is what "that" means
        if trip["pending"] and not self._is_quiet:
            self.say(trip["pending"][0]["text"])
        is_begun = self.stored or trip["entries"] or trip["name"] or trip["undo"]
        update = {"trip": trip if is_begun else None, "facts": [fact.as_json() for fact in self.facts]}
        update |= {"past_trips": self.past} if self.past != self.stored_past else {}
        update |= {"ledger": self.ledger.as_json()} if self.ledger else {}
        update |= {"outside_text": True} if self._has_outside_text else {}
        return "\n\n".join(self.said), update

    async def standing(self) -> Trip:
        """The trip as it is stored: priced, with its balances and what is left of its budget."""
        # A first story in one currency is not kept waiting for a rate that it does not show.
        if self.trip["home"]["unpriced"] and (self.stored or len(self.trip["cost"]) > 1):
            self.trip = await with_home_amounts(self.trip, self.preferences.home_currency)
        trip: Trip = self.trip | {"settlement": None}
        if any(row["payer"] for row in trip["entries"]):
            trip["settlement"] = settlement(await with_home_amounts(trip, sharing_currency(trip)))
        return await _with_budget(trip)

    def say(self, text: str, facts: Sequence[Fact] = ()) -> None:
        self.said += filter(None, [text.strip()])
        self.facts += facts

    def _take(self, outcome: Outcome) -> None:
        before, self.trip = self.trip, outcome.trip
        self.changed |= self.trip["undo"] is not before["undo"]
        self._is_total_due |= any(
            self.trip[key] != before[key] for key in ("cost", "lengths", "certain", "doubts")
        )
        self.say(outcome.text)

    def _change(self, change: edits.Change, by_model: bool) -> None:
        steps = self.trip["undo"]
        self._take(apply(change, self.trip, self.today, by_model=by_model))
        if by_model and self.trip["undo"] is not steps:
            # All that the model made of one message is one change, so that one "undo" takes it back.
            if self._is_model_at_work and change.op != "undo":
                self.trip = as_one_change(self.trip, "the last changes")
            self._is_model_at_work = change.op != "undo"
            if change.op == "add":
                self.trip = with_doubt_if_known(self.trip, self.message)

    async def _ask(self, query: edits.Query) -> None:
        if query.what == "settle" and not self.trip["entries"] and (named := _TABLE.search(self._last_asked)):
            await self._settle_file(query, named[0])
            return
        trip = await with_home_amounts(self.trip, self.trip["home"]["currency"])
        trip = await _with_budget(trip) if query.what == "budget" else trip
        shown = await with_home_amounts(trip, currency_for(query, trip))
        self.say(*answer(query, shown, self.today, self.preferences.unit_system))
        self.trip, self._is_total_due = trip | {"asked": edits.as_json(query)}, False
        self._is_quiet = query.what == "budget"
        if query.what == "export" and not self.changed:  # a download leaves a question open
            self.trip["pending"], self._is_quiet = self.waiting, True

    def _shelve(self, operation: edits.Shelve) -> None:
        trip, self.past, text = shelve(operation, self.trip, self.past)
        is_other = trip is not self.trip
        self.changed |= is_other
        self._is_total_due = operation.action == "reopen" and is_other
        self.trip = rebased(upgraded(trip), self.preferences.home_currency)
        self.say(text)

    async def _imported(self, operation: edits.Import) -> Outcome:
        from ..files.expenses import read_expenses

        period = read_period(operation.period, self.today, past=True) if operation.period else None
        self._has_outside_text = True
        try:
            ledger = await read_expenses(operation.path)
        except (OSError, ValueError) as error:
            raise Unanswerable(escape(str(error))) from error
        return await asyncio.to_thread(imported, ledger, self.trip, period, set(operation.rows), self.today)

    async def _settle_file(self, query: edits.Query, path: str) -> None:
        """With no trip, "who owes whom?" is about the file that was just totalled."""
        trip, _ = await self._imported(edits.Import(path=path))
        priced = await with_home_amounts(trip, currency_for(query, trip))
        self.say(*answer(query, priced, self.today, self.preferences.unit_system))
        self.say(f"That is for {escape(path)}. To keep it, say “import {escape(path)} into the trip”.")

    async def _tell(self, ledger: Ledger, text: str) -> None:
        rows, repeated = new_and_repeated(self.trip, rows_of(ledger, text, self.trip, self.today), self.today)
        self._is_total_due |= bool(self.trip["entries"] and (rows or repeated))
        if repeated:
            what = f"{wording.entries(len(repeated))} of this" if rows else "this"
            question = f"You have told me {what} before, so I have not counted it twice. Count it again?"
            self.trip = asking(self.trip, "again", question, rows=repeated)
        if not rows:
            return
        if self.trip["entries"] or len(ledger.cost) > 1:
            rows = await with_rates(rows, self.trip["home"]["currency"])
        self.trip, notes = with_doubts(with_story(self.trip, rows, text, self.today), len(rows))
        self.changed = True
        told_of = {
            person(name, self.trip): None for name in [*ledger.people, *companions_in(text, self.trip)]
        }
        if along := [name for name in told_of if name not in (ME, *people_named(self.trip))]:
            self.trip = joined_by(self.trip, along)
            self.say(f"Costs are shared between {wording.names(group_of(self.trip))}.")
        if own := [row for row in rows if row["shares"] or "payee" in row]:
            self.say(wording.mention("For settling up:", own))
        self.say(notes)
        # A story that opens with "On Easter Sunday" may be plain, and still name a day that code cannot read.
        is_unread = (not ledger.certain or text.startswith("On ")) and not any(
            row["by_model"] for row in rows
        )
        if is_unread and {row["day"] for row in rows} == {str(self.today)} and "today" not in text.lower():
            self.say("On the trip this is dated today. To change that: “those were yesterday”.")
        told = with_rows(self.trip, self.trip["entries"][-len(rows) :])
        if len(ledger.cost) > 1 and not self._is_total_due:
            self.say(*wording.home_total(self.trip, "Total"))
        elif len(ledger.cost) > 1 and not repeated and not told["home"]["unpriced"]:
            self.say(*wording.home_total(told, "This message"))


def open_desk(state: Mapping[str, Any]) -> Desk:
    """The desk for the turn that is running."""
    return Desk(state, run.current().message, run.preferences())


def keep_recap(state: Mapping[str, Any], text: str) -> dict[str, Any]:
    """The update that stores the model's words on this turn's story, for the journal."""
    is_wanted = text.strip() and state["ledger"] and state["trip"]
    return {"trip": with_recap(state["trip"], text.strip())} if is_wanted else {}


def _last_turn(messages: Sequence[Any]) -> tuple[str, str]:
    """The user's message before this one, and its answer."""
    asked = [at for at, message in enumerate(messages) if message.type == "human"]
    return (messages[asked[-2]].text, messages[asked[-1] - 1].text) if len(asked) > 1 else ("", "")


async def _with_budget(trip: Trip) -> Trip:
    if not trip["budget"]:
        return trip
    return trip | {"budget": budget_standing(await with_home_amounts(trip, trip["budget"]["currency"]))}
