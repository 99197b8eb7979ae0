"""The weather over a day or a part of one, past or to come."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from ...quantities.facts import Fact, Unanswerable
from ...quantities.periods import DAY_PARTS, Period, show_day
from ..places.place import Place
from ..replies import expecting
from .open_meteo import SERVICE, Clock, ask, clock_of, decimal, last_day, rows
from .wording import PERCENT, Scales, listed, sky

# The archive lags behind, so the last days come from the forecast service, which keeps them.
RECENT = timedelta(days=14)

_DAILY = (
    "weather_code,temperature_2m_max,temperature_2m_min,precipitation_sum,snowfall_sum,wind_speed_10m_max"
)
_HOUR = timedelta(hours=1)
_HOURLY = "weather_code,temperature_2m,precipitation,snowfall,wind_speed_10m"


@dataclass(frozen=True)
class Spell:
    day: date
    part: str
    code: Decimal | None
    high: Decimal | None
    low: Decimal | None
    rain: Decimal | None
    """All precipitation, melted snow included."""
    snow: Decimal | None
    wind: Decimal | None
    chance: Decimal | None
    mean: Decimal | None = None
    daylight: str = ""

    def report(self, scales: Scales, *, past: bool) -> str:
        return listed(
            sky(self.code),
            scales.temperature.show(self.high, "high {}"),
            scales.temperature.show(self.low, "low {}"),
            "" if past else PERCENT.show(self.chance, "{} chance of precipitation"),
            "dry" if past and self.rain == 0 else scales.rain.show(self.rain or None, "precipitation {}"),
            scales.snow.show(self.snow or None, "snow {}"),
            scales.wind.show(self.wind, "wind up to {}"),
        )

    def fact(self, source: str, scales: Scales, credit: str, *, past: bool, daylight: bool = False) -> Fact:
        report = listed(self.report(scales, past=past) or "no data", self.daylight if daylight else "")
        return scales.temperature.fact(
            source, f"{listed(show_day(self.day), self.part)}: {report}.", self.high, credit
        )


async def spells(place: Place, period: Period, part: str, today: date) -> list[Spell]:
    """One for each day of the period. It raises if none has any data."""
    api = "forecast" if period.first >= today - RECENT else "archive"
    # A night runs into the next day.
    end = min(period.last + timedelta(days=part == "night"), last_day(api))
    dates = {"start_date": str(period.first), "end_date": str(end)}
    if part:
        reply = await ask(
            api, place, hourly=_HOURLY + ",precipitation_probability" * (api == "forecast"), **dates
        )
    else:
        more = "precipitation_probability_max" if api == "forecast" else "temperature_2m_mean"
        reply = await ask(api, place, daily=f"{_DAILY},sunrise,sunset,{more}", **dates)
    days = [period.first + timedelta(days=offset) for offset in range(period.days)]
    with expecting(SERVICE):
        table, clock = rows(reply, "hourly" if part else "daily"), await clock_of(reply)
        found = [
            _part_of(day, part, table, clock) if part else _whole(day, table.get(str(day), {}), clock)
            for day in days
        ]
    if all(spell.high is None and spell.rain is None and spell.code is None for spell in found):
        raise Unanswerable(f"{SERVICE} has no weather for {place} on {period}.")
    return found


def _whole(day: date, row: dict[str, Any], clock: Clock) -> Spell:
    names = [*_DAILY.split(","), "precipitation_probability_max", "temperature_2m_mean"]
    code, high, low, rain, snow, wind, chance, mean = (decimal(row.get(name)) for name in names)
    rise, fall = (row.get(name) and f"{clock.on_the_wall(row[name]):%H:%M}" for name in ("sunrise", "sunset"))
    # They are equal in a polar day or night.
    daylight = f"sunrise {rise}, sunset {fall}" if rise and fall and rise != fall else ""
    return Spell(day, "", code, high, low, rain, snow, wind, chance, mean, daylight)


def _part_of(day: date, part: str, table: dict[str, dict[str, Any]], clock: Clock) -> Spell:
    midnight, hours = datetime.combine(day, time()), DAY_PARTS[part]
    start, end = (clock.as_written(midnight + hour * _HOUR) for hour in (hours.start, hours.stop))

    def over(name: str, combine: Callable[[Iterable[Decimal]], Any], shift: int = 0) -> Decimal | None:
        times = (start + (hour + shift) * _HOUR for hour in range((end - start) // _HOUR))
        values = (decimal(table.get(f"{each:%Y-%m-%dT%H:00}", {}).get(name)) for each in times)
        known = [value for value in values if value is not None]
        return combine(known) if known else None

    code, high, low = over("weather_code", max), over("temperature_2m", max), over("temperature_2m", min)
    # What falls is listed under the hour at its end.
    rain, snow, chance = (
        over("precipitation", sum, 1),
        over("snowfall", sum, 1),
        over("precipitation_probability", max, 1),
    )
    return Spell(day, part, code, high, low, rain, snow, over("wind_speed_10m", max), chance)
