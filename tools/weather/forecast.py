"""The days ahead."""

from datetime import timedelta

from langchain_core.tools import tool

from ...quantities.facts import Fact, Unanswerable
from ...quantities.periods import Period, read_period, show_day, split_day_part
from ..places.geocoding import locate
from ..traits import lookup
from .open_meteo import credit, last_day, local_date
from .spells import spells
from .wording import Units, scales_for

TOOL = "get_forecast"


@lookup(
    "will it rain in Oslo tomorrow",
    "do I need an umbrella or a coat this weekend",
    "what should I pack for next week's weather",
    "is snow expected tonight",
    "when is sunrise and sunset",
)
@tool
async def get_forecast(place: str, when: str = "next 7 days", units: Units = None) -> list[Fact]:
    """Get the weather forecast. when: "tonight", "tomorrow", "this weekend", a date or "DATE to DATE"."""
    found = await locate(place)
    today, (words, part) = await local_date(found), split_day_part(when)
    asked = read_period(words, today)
    horizon = last_day("forecast") - timedelta(days=part == "night")
    if asked.first > horizon:
        raise Unanswerable(
            f"The forecast reaches only to {show_day(horizon)}, not to {show_day(asked.first)}."
        )
    if asked.last < today - timedelta(days=1):
        raise Unanswerable(f"{asked} is past, so it has a weather history and no forecast.")
    period = Period(min(max(asked.first, today), asked.last), min(asked.last, horizon))
    scales, source = scales_for(found, units), credit(found)
    facts = [
        spell.fact(TOOL, scales, source, past=False, daylight=period.days == 1)
        for spell in await spells(found, period, part, today)
    ]
    cut = [Fact(TOOL, f"The forecast reaches only to {show_day(horizon)}.")] if asked.last > horizon else []
    return cut + facts
