"""Converting between units of measure."""

import asyncio
from decimal import Decimal

from langchain_core.tools import tool

from ..quantities.facts import Fact
from ..quantities.units import convert
from .traits import calculation


@calculation(
    "5 km in miles",
    "what is 72°F in Celsius",
    "how many grams is half a pound",
    "cups to millilitres",
    "35 mpg in litres per 100 km",
    "square feet to acres, knots to mph, GB to GiB",
)
@tool
async def convert_units(value: float, from_unit: str, to_unit: str, difference: bool = False) -> Fact:
    """Convert a measurement, not money. Set `difference` for a change in temperature."""
    return await asyncio.to_thread(convert, Decimal(str(value)), from_unit, to_unit, difference)
