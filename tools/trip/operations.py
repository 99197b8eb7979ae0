"""The trip's operations as tools. The model proposes; code checks each amount, applies it and prints it."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Annotated, Any, Literal

from langchain_core.tools import BaseTool, InjectedToolArg, StructuredTool, tool
from pydantic import WithJsonSchema

from ...ledger.categories import CATEGORIES
from ...ledger.trip import edits
from ...ledger.trip.forms import Misfit, read_shares
from ...ledger.trip.people import person
from ...ledger.trip.record import usual_currency
from ...quantities.facts import Unanswerable
from ...runtime.budget import clip
from ..traits import traits
from .desk import Desk
from .quoting import check_count, check_stated, stated_unit

INSTRUCTIONS = (
    "The trip changes only through its tools: call one for each cost, correction or repayment that the user"
    " tells of, without asking. Copy amounts as written and never work one out: 4 at 20 is amount 20, times"
    ' 4. Put an amount\'s words in quote if it has no digits. Give only what was said. The user is "me".'
    ' shared_by is for a cost that is not everyone\'s equally: ["Ana","me"], ["Ana 60%","me"] or'
    ' ["Ben 30","Ana 10"]. Code shows the user each result, so do not repeat it.'
)
# Said again after the stored entries, since a small model acts on what it read last.
ACT_ON = "If this new message tells of a cost or a change, call a tool for it: {message}"
RESULT_TOKENS = 200


def _optional(kind: str, **more: Any) -> WithJsonSchema:
    """Half the tokens of pydantic's `anyOf`."""
    return WithJsonSchema({"type": [kind, "null"], **more})


AtDesk = Annotated[Any, InjectedToolArg]
Text = Annotated[str | None, _optional("string")]
Number = Annotated[float | None, _optional("number")]
Names = Annotated[list[str] | None, _optional("array", items={"type": "string"})]
Asked = Literal["total", "list", "day", "category", "payer", "split", "settle", "budget", "export", "report"]
_on_the_trip = partial(traits, read_only=True, pure=True)


def trip_tools(desk: Desk) -> list[BaseTool]:
    """The tools, working on this desk. Each says there what it did, for `close` to print."""
    return [each.model_copy(update={"coroutine": _at(desk, each)}) for each in _TOOLS]


def _at(desk: Desk, unbound: StructuredTool) -> Any:
    async def run(**arguments: Any) -> str:
        assert unbound.coroutine
        async with desk.lock:
            return await unbound.coroutine(**arguments | {"desk": desk})

    return run


@_on_the_trip(examples=["coffee 7.20", "Ben got dinner for 96 euros", "we drove 40 km today"])
@tool
async def add_expense(
    label: str,
    amount: float,
    payer: Text = None,
    times: Number = None,
    unit: Text = None,
    shared_by: Names = None,
    day: Text = None,
    category: Text = None,
    quote: Text = None,
    desk: AtDesk = None,
) -> str:
    """Add a new cost or distance, with its payer. category: food, lodging, transport or activities."""
    fields = _figure(desk, amount, unit, quote) | _details(desk, times, payer, shared_by, day, category)
    return await _perform(desk, {"op": "add", "label": label} | fields)


@_on_the_trip(examples=["oops the taxi was 32 not 28", "put the aquarium down as $25", "Ana didn't eat"])
@tool
async def correct_expense(
    id: int,
    amount: Number = None,
    how: Annotated[str | None, _optional("string", enum=["each", "all", "more", "less", None])] = None,
    unit: Text = None,
    times: Number = None,
    payer: Text = None,
    shared_by: Names = None,
    day: Text = None,
    label: Text = None,
    category: Text = None,
    quote: Text = None,
    desk: AtDesk = None,
) -> str:
    """Change the amount or details of an entry. Give only what changes. A part refund is how=less."""
    figure = {"unit": unit} if amount is None else _figure(desk, amount, unit, quote) | {"per": how}
    fields = figure | _details(desk, times, payer, shared_by, day, category)
    return await _perform(desk, {"op": "correct", "ids": [id], "label": label} | fields)


@_on_the_trip(examples=["lose the aquarium", "the tour was cancelled", "those are right", "take that back"])
@tool
async def edit_entries(
    action: Literal["remove", "confirm", "undo", "start_new_trip"],
    ids: Annotated[list[int] | None, _optional("array", items={"type": "integer"})] = None,
    desk: AtDesk = None,
) -> str:
    """Remove (delete) entries, confirm those the user says are right, or undo the last change."""
    if action == "start_new_trip":
        return await _perform(desk, {"op": "shelve", "action": "start"})
    if action != "undo" and not ids:
        raise Unanswerable(f"Give the ids of the entries to {action}.")
    return await _perform(desk, {"op": action} | ({} if action == "undo" else {"ids": ids}))


@_on_the_trip(examples=["ben sent me 50 on revolut", "I paid Ana back"])
@tool
async def record_repayment(
    payer: str, payee: str, amount: Number = None, unit: Text = None, quote: Text = None, desk: AtDesk = None
) -> str:
    """Record money that one traveller gave another. No amount: all that they owed."""
    figure = await _debt(desk, payer, payee) if amount is None else _figure(desk, amount, unit, quote)
    return await _perform(desk, {"op": "repay", "payer": payer, "payee": payee} | figure)


@_on_the_trip(examples=["im travelling with ana ben and carla", "we can spend 2000 euros"])
@tool
async def set_trip(
    people: Names = None,
    headcount: Number = None,
    budget: Number = None,
    unit: Text = None,
    desk: AtDesk = None,
) -> str:
    """Set who is on the trip (everyone, with "me"), its budget, or with no budget its usual currency."""
    group = [{"op": "group", "people": people, "ways": headcount or None}] if people or headcount else []
    money = [{"op": "budget"} | _figure(desk, budget, unit, None)] if budget else []
    if unit and not budget and not (group and unit == usual_currency(desk.trip)):  # which is only an echo
        money = [{"op": "currency", "unit": unit}]
    if not (group or money):
        raise Unanswerable("Give people, a budget or a currency.")
    return await _perform(desk, *group, *money)


@_on_the_trip(examples=["are we square", "what has food cost us", "make me a reimbursement report"])
@tool
async def query_trip(
    what: Asked, only: Text = None, unit: Text = None, mileage_rate: Number = None, desk: AtDesk = None
) -> str:
    """Show totals (only a label, category, payer or day), debts (settle) or an expense report."""
    if what != "report":
        return await _perform(desk, {"op": "query", "what": what, "target": only, "unit": unit})
    mileage = _figure(desk, mileage_rate, None, None) if mileage_rate else {}
    per = "kilometer" if re.search(r"(?i)\bkm\b|kilom", desk.own_words) else "mile"
    fields = {
        "person": only,
        "rate": mileage.get("amount"),
        "rate_unit": mileage.get("unit"),
        "rate_per": per,
    }
    return await _perform(desk, {"op": "query", "what": what} | fields)


_TOOLS: Sequence[Any] = (add_expense, correct_expense, edit_entries, record_repayment, set_trip, query_trip)


def _figure(desk: Desk, amount: float, unit: str | None, quote: str | None) -> dict[str, Any]:
    value = _exact(amount)
    check_stated(value, desk.own_words, quote)
    return {"amount": value, "unit": stated_unit(value, desk.own_words, unit or "")}


async def _debt(desk: Desk, payer: str, payee: str) -> dict[str, Any]:
    settlement = (await desk.standing())["settlement"]
    for payment in settlement["payments"] if settlement and settlement["final"] else ():
        if (payment["from"], payment["to"]) == (person(payer, desk.trip), person(payee, desk.trip)):
            return {"amount": payment["amount"], "unit": settlement["currency"]}
    raise Unanswerable(f"I know of no final debt of {payer} to {payee}. How much was paid?")


def _details(
    desk: Desk,
    times: float | None,
    payer: str | None,
    shared_by: list[str] | None,
    day: str | None,
    category: str | None,
) -> dict[str, Any]:
    if times:
        check_count(_exact(times), desk.own_words)
    category = (category or "").lower()
    fields = {
        "times": times and _exact(times),
        "payer": payer,
        "day": day,
        "category": category in CATEGORIES and category,
    }
    fields = {key: value for key, value in fields.items() if value}
    if not shared_by:
        return fields
    try:
        sharing = read_shares(shared_by)
    except Misfit:
        raise Unanswerable(
            'Give shared_by as names, with figures of one kind: ["Ana 60%", "me 40%"].'
        ) from None
    for size in filter(None, sharing["shares"].values()):
        if sharing["by"] != "parts":
            check_stated(size, desk.own_words, None)
    return fields | sharing


def _exact(number: float) -> Decimal:
    return Decimal(repr(number).removesuffix(".0"))


async def _perform(desk: Desk, *operations: dict[str, Any]) -> str:
    given = [{key: value for key, value in each.items() if value is not None} for each in operations]
    told = len(desk.said)
    for operation in edits.Edit.from_json({"operations": given}).operations:
        await desk.perform(operation, by_model=True)
    shown = "\n".join([*desk.said[told:], *(question["text"] for question in desk.trip["pending"])])
    return f"Shown to the user: {clip(shown, RESULT_TOKENS)}"
