"""Adding up costs and distances, exactly."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables.config import var_child_runnable_config
from langchain_core.tools import tool
from pydantic import WithJsonSchema
from typing_extensions import TypedDict

from ..ledger.entries import Ledger
from ..ledger.itemise import distance_unit
from ..quantities.facts import Fact, Unanswerable
from ..quantities.formatting import format_distance, format_money
from ..quantities.unit_names import MEASURES, METRES
from ..runtime import run
from .traits import calculation

Number = Annotated[Decimal, WithJsonSchema({"type": "number"})]
"""Offered as text too, it would be filled with words such as "about €20"."""


class Amount(TypedDict):
    value: Number
    unit: str


@calculation("add up these prices", "what do the fares come to altogether")
@tool
async def total_costs(amounts: list[Amount]) -> list[Fact]:
    """Add up amounts of money, one total a currency. Each unit is an ISO code, such as USD."""
    totals: defaultdict[str, Decimal] = defaultdict(lambda: Decimal("0.00"))
    for amount in amounts:
        totals[amount["unit"].upper()] += amount["value"]
    return [
        Fact("total_costs", f"Total cost: {format_money(total, currency)}", f"{total:f}", currency)
        for currency, total in totals.items()
    ]


@calculation("add up these legs", "how far is all that in total")
@tool
async def total_distances(distances: list[Amount], unit: str = "mile") -> Fact:
    """Add up distances in any units, and give the total in `unit`."""
    metres = sum((each["value"] * METRES[_length(each["unit"])] for each in distances), Decimal(0))
    total = (metres / METRES[unit := _length(unit)]).normalize()
    return Fact("total_distances", f"Total distance: {format_distance(metres, unit)}", f"{total:f}", unit)


async def ledger_facts(ledger: Ledger) -> list[Fact]:
    """Total a ledger with the two tools. A total with a doubtful entry in it says so."""
    counted = [entry for entry in ledger.entries if entry.counted]
    costs = [Amount(value=each.total, unit=each.unit) for each in counted if each.kind == "money"]
    legs = [Amount(value=each.total, unit=each.unit) for each in counted if each.kind == "length"]
    facts = []
    if costs:
        facts += await _run(total_costs, amounts=costs)
    if legs:
        unit = distance_unit(ledger, run.preferences().unit_system)
        facts.append(await _run(total_distances, distances=legs, unit=unit))
    if not ledger.certain:
        facts = [replace(fact, text=f"{fact.text} (not verified)") for fact in facts]
    for fact in facts:
        run.note("tool", fact.text, tool=fact.source)
    return facts


async def _run(total: Any, **args: Any) -> Any:
    """LangChain's bookkeeping takes many times as long as the sum, so it is done only for a listener."""
    callbacks = (var_child_runnable_config.get() or {}).get("callbacks")
    listeners: Any = getattr(callbacks, "handlers", callbacks) or ()
    is_watched = any(type(each).on_tool_start is not BaseCallbackHandler.on_tool_start for each in listeners)
    return await (total.ainvoke(args) if is_watched else total.coroutine(**args))


def _length(spelling: str) -> str:
    name = MEASURES[spelling].name if spelling in MEASURES else spelling
    if name not in METRES:
        raise Unanswerable(f"{spelling} is not a unit of length.")
    return name
