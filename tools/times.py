"""Clocks and calendars. A place is a city, a country, a zone or an offset; an empty one is the user's own."""

import asyncio
from datetime import datetime, tzinfo
from decimal import Decimal

from langchain_core.tools import tool

from ..quantities import times
from ..quantities.dates import read_clock, read_date
from ..quantities.facts import Fact
from ..quantities.zones import find_zone
from ..runtime import run
from .today import today_in
from .traits import calculation


@calculation("what time is it in Tokyo", "what is today's date", "UTC offset of Nepal")
@tool
async def get_time(place: str = "") -> list[Fact]:
    """Get the date, time and UTC offset now, in a place or where the user is."""
    zone = await _zone(place)
    return [times.utc_offset(datetime.now(zone)), times.now_in(zone)]


@calculation(
    "3pm in Chicago in London time", "when is a 9am PST call for me", "time difference between two cities"
)
@tool
async def convert_time(time: str, from_place: str = "", to_place: str = "", day: str = "today") -> list[Fact]:
    """Convert a time such as 15:30 on a day (YYYY-MM-DD) between places. An empty place is the user's."""
    source, target = await _zone(from_place, day), await _zone(to_place, day)
    wall = datetime.combine(read_date(day, datetime.now(source).date()), read_clock(time))
    moment = times.localise(wall, source)
    return [times.time_difference(moment, target), times.in_zone(moment, target)]


@calculation("what date is Unix time 1700000000", "decode this epoch timestamp")
@tool
async def read_timestamp(timestamp: float, place: str = "UTC") -> Fact:
    """Give the date and time of a Unix timestamp."""
    return times.from_timestamp(Decimal(str(timestamp)), await _zone(place))


@calculation("Unix timestamp for noon on July 4", "turn this date into epoch seconds")
@tool
async def make_timestamp(day: str, time: str = "00:00", place: str = "UTC") -> Fact:
    """Give the Unix timestamp of a day (YYYY-MM-DD) and time."""
    zone = await _zone(place, day)
    wall = datetime.combine(read_date(day, datetime.now(zone).date()), read_clock(time))
    return times.to_timestamp(times.localise(wall, zone))


@calculation("when do the clocks go back", "when does daylight saving time start")
@tool
async def find_clock_changes(place: str = "", year: int | None = None) -> list[Fact]:
    """Find when daylight saving time starts and ends."""
    zone = await _zone(place)
    year = year or datetime.now(zone).year
    return [fact for _, fact in times.clock_changes(zone, year)] or [times.no_clock_changes(zone, year)]


@calculation(
    "what is the date 90 days from today", "six weeks before the wedding", "what weekday was I born on"
)
@tool
async def add_to_date(
    day: str = "today", days: int = 0, weeks: int = 0, months: int = 0, years: int = 0
) -> Fact:
    """Give the date and weekday some time after a day (YYYY-MM-DD). Negative numbers go back."""
    return times.date_after(read_date(day, await today_in()), days, weeks, months, years)


@calculation("how many days until Christmas", "how long between these two dates")
@tool
async def count_days(end: str, start: str = "today") -> Fact:
    """Count the days between two dates (YYYY-MM-DD)."""
    today = await today_in()
    return times.days_between(read_date(start, today), read_date(end, today))


async def _zone(place: str, day: str = "today") -> tzinfo:
    preferences = run.preferences()

    def find() -> tzinfo:
        home = preferences.zone
        return find_zone(place, read_date(day, datetime.now(home).date())) if place.strip() else home

    return await asyncio.to_thread(find)  # The first look-up reads tables from disk.
