"""Asking Open-Meteo about a place. Values come back in metric units, and any of them may be None."""

import asyncio
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from typing import Any, Literal, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import SecretStr

from ...quantities.facts import Unanswerable
from ...runtime.http import read_json, request
from ...runtime.settings import EnvSettings
from ..places.place import Place
from ..replies import expecting
from ..today import today_in

SERVICE = "Open-Meteo"
DAYS_AHEAD = 16
Api = Literal["forecast", "archive", "air-quality", "marine", "flood"]
Values = dict[str, Decimal | None]


class OpenMeteoSettings(EnvSettings):
    forecast_url: str = "https://api.open-meteo.com/v1"
    archive_url: str = "https://archive-api.open-meteo.com/v1"
    air_quality_url: str = "https://air-quality-api.open-meteo.com/v1"
    marine_url: str = "https://marine-api.open-meteo.com/v1"
    flood_url: str = "https://flood-api.open-meteo.com/v1"
    open_meteo_key: SecretStr | None = None


async def ask(api: Api, place: Place, **query: Any) -> Any:
    settings = OpenMeteoSettings.current()
    url = f"{getattr(settings, api.replace('-', '_') + '_url')}/{api}"
    query |= {"latitude": place.latitude, "longitude": place.longitude, "timezone": "auto"}
    if settings.open_meteo_key:
        query["apikey"] = settings.open_meteo_key.get_secret_value()
    response = await request(SERVICE, "GET", url, params=query, expect=(400,))
    reply = read_json(SERVICE, response)
    with expecting(SERVICE):
        if reply.get("error"):
            raise Unanswerable(f"{SERVICE} has nothing for {place}: {reply['reason']}")
    return reply


async def current(api: Api, place: Place, names: str) -> Values:
    """The present values of the variables in `names`, which commas separate."""
    reply = await ask(api, place, current=names)
    with expecting(SERVICE):
        return {name: decimal(reply["current"].get(name)) for name in names.split(",")}


def rows(reply: Any, step: Literal["daily", "hourly"]) -> dict[str, dict[str, Any]]:
    """The reply's parallel columns, as a row for each time."""
    columns = reply[step]
    return {time: {name: columns[name][at] for name in columns} for at, time in enumerate(columns["time"])}


class Clock(NamedTuple):
    """A reply gives every time at today's offset from UTC, even beyond a change of the clocks."""

    given: tzinfo
    true: tzinfo

    def on_the_wall(self, written: str) -> datetime:
        return datetime.fromisoformat(written).replace(tzinfo=self.given).astimezone(self.true)

    def as_written(self, wall: datetime) -> datetime:
        return wall.replace(tzinfo=self.true).astimezone(self.given)


async def clock_of(reply: Any) -> Clock:
    given = timezone(timedelta(seconds=reply.get("utc_offset_seconds", 0)))
    return Clock(given, await asyncio.to_thread(ZoneInfo, zone) if (zone := reply.get("timezone")) else given)


def last_day(api: Api) -> date:
    """The last date that may be asked for. The service counts its days in UTC, wherever the place is."""
    return datetime.now(UTC).date() + timedelta(days=DAYS_AHEAD - 1 if api == "forecast" else 0)


async def local_date(place: Place) -> date:
    """The date there, which decides what "tomorrow" is."""
    if place.zone:
        return await today_in(place.zone)
    reply = await ask("forecast", place, current="is_day")
    with expecting(SERVICE):
        return (datetime.now(UTC) + timedelta(seconds=reply["utc_offset_seconds"])).date()


def decimal(number: Any) -> Decimal | None:
    return None if number is None else Decimal(str(number))


def credit(place: Place, data: str = "Weather data: Open-Meteo.com") -> str:
    return f"{place}. {data}" + (f"; place: {place.source}." if place.source else ".")
