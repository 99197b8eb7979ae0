"""A plan for days away. The model proposes what to do and what it may cost; code adds that up."""

from decimal import Decimal

from langchain_core.tools import tool
from pydantic import BaseModel, Field

from ..ledger.itemise import escape
from ..quantities.facts import Fact
from ..quantities.formatting import format_money
from .results import ToolResult
from .totals import Number
from .traits import calculation


class Outing(BaseModel):
    day: int = Field(ge=1)
    what: str
    estimate: Number = Field(ge=0)


@calculation(
    "plan me four days in Kyoto on 600 dollars",
    "make an itinerary for a cheap weekend in Prague",
    "what should we do each day for a week in Crete, and what will it cost",
)
@tool
async def lay_out_itinerary(plan: list[Outing], currency: str, budget: Number | None = None) -> ToolResult:
    """Show an itinerary with its costs added up. Give each day's sights, meals, transport and bed."""
    if not plan:
        raise ValueError("The plan is empty; list what to do on each day.")
    currency, sections = currency.upper(), []
    for day in sorted({outing.day for outing in plan}):
        outings = [outing for outing in plan if outing.day == day]
        lines = [f"- {escape(each.what)}: {_about(each.estimate, currency)}" for each in outings]
        sections.append("\n".join([f"**Day {day}**, {_about(_total(outings), currency)}\n", *lines]))
    total = Fact(
        "lay_out_itinerary",
        f"Estimated total: {format_money(_total(plan), currency)}",
        f"{_total(plan):f}",
        currency,
    )
    sections.append(f"**{total.text}**{_against(budget, _total(plan), currency) if budget else ''}")
    sections.append("The prices are the model's estimates, not quotes. Code added them up.")
    return ToolResult("\n\n".join(sections), [total], final=True)


def _total(outings: list[Outing]) -> Decimal:
    return sum((outing.estimate for outing in outings), Decimal(0))


def _about(amount: Decimal, currency: str) -> str:
    return f"about {format_money(amount, currency)}" if amount else "free"


def _against(budget: Decimal, total: Decimal, currency: str) -> str:
    gap, side = format_money(abs(budget - total), currency), "under" if total <= budget else "over"
    return f", which is {gap} {side} your {format_money(budget, currency)}."
