"""The days gone by, with their averages and changes worked out."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from statistics import mean

from langchain_core.tools import tool

from ...quantities.dates import WEEKDAYS
from ...quantities.facts import Fact, Unanswerable
from ...quantities.periods import Period, read_period, show_day, split_day_part
from ..places.geocoding import locate
from ..traits import lookup
from .open_meteo import credit, local_date
from .spells import Spell, spells
from .wording import Scale, Scales, Units, listed, scales_for

TOOL = "get_weather_history"
FIRST_RECORD = date(1940, 1, 1)
LONGEST_DAYS = 3660
MOST_DAYS_LISTED = 14

Line = tuple[str, Scale, Decimal]


@lookup(
    "what was the weather in Chicago last week",
    "how has the temperature changed over the past month",
    "how much rain fell yesterday",
    "average temperature in July 2023",
    "was it snowing on the day I was born",
)
@tool
async def get_weather_history(place: str, when: str = "past week", units: Units = None) -> list[Fact]:
    """Get past weather, with its averages and change. when: "last 10 days", "May 2024", "DATE to DATE"."""
    found = await locate(place)
    today, (words, part) = await local_date(found), split_day_part(when)
    asked = read_period(words, today, past=True)
    if asked.first == today and words.endswith(WEEKDAYS[today.weekday()]):
        asked = read_period(f"last {WEEKDAYS[today.weekday()]}", today)  # the one that is over
    period = _recorded(asked, today)
    days = await spells(found, period, part, today)
    scales, source = scales_for(found, units), credit(found)
    facts = [day.fact(TOOL, scales, source, past=True) for day in days if period.days <= MOST_DAYS_LISTED]
    if period.days == 1:
        return facts
    heading = Fact(TOOL, f"{found.name}, {period} ({period.days} days):", credit=source)
    summary = [*_precipitation(days, scales), *_temperatures(days, scales)]
    return [heading, *facts, *(scale.fact(TOOL, text, value, source) for text, scale, value in summary)]


def _recorded(asked: Period, today: date) -> Period:
    """The part of a period that is over. Today is left out, as the rest of it is still a forecast."""
    period = Period(asked.first, min(asked.last, today - date.resolution))
    if period.days < 1:
        raise Unanswerable(f"{asked} is not over, so it has a forecast and no weather history.")
    if period.first < FIRST_RECORD:
        raise Unanswerable(f"The weather records begin in {FIRST_RECORD.year}.")
    if period.days > LONGEST_DAYS:
        raise Unanswerable(f"A weather history covers at most {LONGEST_DAYS:,} days at a time.")
    return period


def _precipitation(days: list[Spell], scales: Scales) -> Iterator[Line]:
    if rain := [day.rain for day in days if day.rain is not None]:
        total, snow = sum(rain, Decimal(0)), sum((day.snow for day in days if day.snow), Decimal(0))
        text = listed(
            scales.rain.show(total, "Total precipitation: {}"),
            f"on {sum(map(bool, rain))} of the days" if total else "",
            scales.snow.show(snow or None, "with {} of snow"),
        )
        yield f"{text}{_gaps(len(rain), days)}.", scales.rain, total


def _temperatures(days: list[Spell], scales: Scales) -> Iterator[Line]:
    known = [(day, day.high, day.low) for day in days if day.high is not None and day.low is not None]
    if not known:
        return
    scale, show = scales.temperature, scales.temperature.show
    highs, lows = {day.day: high for day, high, _ in known}, {day.day: low for day, _, low in known}
    warmest, coldest = max(highs, key=highs.__getitem__), min(lows, key=lows.__getitem__)
    yield f"Highest: {show(highs[warmest])} on {show_day(warmest)}.", scale, highs[warmest]
    yield f"Lowest: {show(lows[coldest])} on {show_day(coldest)}.", scale, lows[coldest]
    means = {day.day: (high + low) / 2 if day.mean is None else day.mean for day, high, low in known}
    if len(known) > 1:
        yield _change("The daily high", highs, scales)
        yield _change("The daily mean", means, scales)
    average, usual = (
        mean(means.values()),
        f"highs {show(mean(highs.values()))}, lows {show(mean(lows.values()))}",
    )
    yield f"Average temperature: {show(average)} ({usual}){_gaps(len(known), days)}.", scale, average


def _change(name: str, series: dict[date, Decimal], scales: Scales) -> Line:
    (first, start), *_, (last, end) = series.items()
    moved = scales.warming.show(abs(end - start), "rose by {}" if end > start else "fell by {}")
    ends = (
        f"{scales.temperature.show(value)} on {show_day(day)}" for day, value in ((first, start), (last, end))
    )
    text = f"{name} {'did not change' if end == start else moved}, from {' to '.join(ends)}."
    return text, scales.warming, end - start


def _gaps(known: int, days: list[Spell]) -> str:
    return f", from the {known} of {len(days)} days that have data" if known < len(days) else ""
