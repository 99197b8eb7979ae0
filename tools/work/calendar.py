"""A calendar, over CalDAV. Times are in the user's zone."""

import asyncio
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any

from langchain_core.tools import tool
from pydantic import SecretStr

from ...quantities.dates import read_clock
from ...quantities.facts import Fact, Unanswerable
from ...quantities.periods import Period, read_period, show_day, split_day_part
from ...runtime.extras import missing_extra
from ...runtime.http import ServiceError, require_online
from ...runtime.settings import EnvSettings
from ..today import user_zone
from ..traits import lookup, traits

TIMEOUT_SECONDS = 20
LONGEST_DAYS = 366
MOST_EVENTS = 50
DAY = timedelta(days=1)
ICS = "text/calendar; charset=utf-8"
NOT_REPEATED = " The event is not sent again; check whether it is there."


class CalendarSettings(EnvSettings):
    caldav_url: str = ""
    caldav_user: str | None = None
    caldav_password: SecretStr | None = None
    caldav_calendar: str = ""
    """The name of the one calendar to use. Otherwise all are read, and the first is written to."""


def _setup() -> str | None:
    if not CalendarSettings.current().caldav_url:
        return "set SUREFOOT_CALDAV_URL, SUREFOOT_CALDAV_USER and SUREFOOT_CALDAV_PASSWORD"
    return missing_extra("caldav", "work")


@lookup(
    "what's on my calendar tomorrow",
    "am I free on Friday",
    "when is my next meeting",
    "today's agenda",
    account="calendar",
    setup=_setup,
)
@tool
async def list_events(when: str = "next 7 days") -> list[Fact]:
    """List calendar events. when: "today", "Friday", "next week", a date or "DATE to DATE"."""
    zone = await user_zone()
    period = read_period(when, datetime.now(zone).date())
    if period.days > LONGEST_DAYS:
        raise Unanswerable(f"A calendar is read at most {LONGEST_DAYS} days at a time.")
    lines = await asyncio.to_thread(_read, period, zone)
    shown = f", of which the first {MOST_EVENTS} are shown" if len(lines) > MOST_EVENTS else ""
    count = Fact(
        "list_events",
        f"Events, {period}: {len(lines) or 'none'}{shown}.",
        str(len(lines)),
        credit=f"Times are in {zone}.",
    )
    return [*(Fact("list_events", line) for line in lines[:MOST_EVENTS]), count]


@traits(
    online=True,
    account="calendar",
    setup=_setup,
    examples=[
        "put lunch with Sam in my calendar",
        "schedule a meeting on Friday at 3pm",
        "book an appointment",
    ],
)
@tool
async def create_event(title: str, day: str, time: str = "", minutes: int = 60, location: str = "") -> Fact:
    """Add a calendar event. day: a date or "tomorrow". time: "15:00", or empty for all day."""
    zone = await user_zone()
    if not title.strip() or not 0 < minutes <= LONGEST_DAYS * 24 * 60:
        raise ValueError("An event needs a title, and a length from a minute to a year.")
    if (part := split_day_part(day)[1]) and not time.strip():
        raise Unanswerable(f"Give a time for an event in the {part}.")
    period = read_period(day, datetime.now(zone).date())
    start, end = _timed(period, time, minutes, zone) if time.strip() else (period.first, period.last + DAY)
    fields = {"summary": title, "dtstart": start, "dtend": end} | ({"location": location} if location else {})
    name, line = await asyncio.to_thread(_create, fields, zone)
    return Fact("create_event", f"Added to {name}: {line}", start.isoformat(), credit=f"Times are in {zone}.")


def _timed(period: Period, time: str, minutes: int, zone: tzinfo) -> tuple[datetime, datetime]:
    """In UTC, where every server reads a time alike and an hour is an hour when the clocks change."""
    if period.days > 1:
        raise Unanswerable(f"An event with a time starts on one day, and {period} is {period.days}.")
    local = datetime.combine(period.first, read_clock(time), zone)
    start = local.astimezone(UTC)
    if start.astimezone(zone).time() != local.time():
        raise Unanswerable(f"There is no {local:%H:%M} on {period} in {zone}: the clocks go forward.")
    return start, start + timedelta(minutes=minutes)


def _read(period: Period, zone: tzinfo) -> list[str]:
    start, end = _moment(period.first, zone), _moment(period.last + DAY, zone)
    # Servers take all-day and zoneless events to be in UTC, so ask for more and trim it here.
    with _calendars("") as calendars:
        found = [each.search(start=start - DAY, end=end + DAY, event=True, expand=True) for each in calendars]
        events = [result.icalendar_component for results in found for result in results]
    events = [event for event in events if event.get("status") != "CANCELLED"]
    events = [
        event
        for event in events
        if _moment(event.start, zone) < end
        and (_moment(event.end, zone) > start or _moment(event.start, zone) == start)
    ]
    return [_describe(event, zone) for event in sorted(events, key=lambda event: _moment(event.start, zone))]


def _create(fields: dict[str, Any], zone: tzinfo) -> tuple[str, str]:
    from icalendar import Calendar, Event

    event, wrapper = Event(), Calendar(prodid="-//Surefoot//EN", version="2.0")
    for name, value in (fields | {"uid": str(uuid.uuid4()), "dtstamp": datetime.now(UTC)}).items():
        event.add(name, "\n".join(value.splitlines()) if isinstance(value, str) else value)
    wrapper.add_component(event)
    with _calendars(NOT_REPEATED) as calendars:
        name = calendars[0].get_display_name() or "the calendar"
        # The library's `add_event` sends a second time after a failure.
        url, headers = f"{str(calendars[0].url).rstrip('/')}/{event['uid']}.ics", {"Content-Type": ICS}
        reply = calendars[0].client.put(url, wrapper.to_ical().decode(), headers)
    if reply.status not in (200, 201, 204):
        raise ServiceError(f"The calendar server answered HTTP {reply.status}.{NOT_REPEATED}")
    return name, _describe(event, zone)


@contextmanager
def _calendars(advice: str) -> Iterator[list[Any]]:
    if missing := _setup():
        raise ServiceError(f"The calendar is not set up: {missing}.")
    require_online("The calendar server")
    from caldav.davclient import DAVClient
    from caldav.lib.error import AuthorizationError, DAVError

    settings = CalendarSettings.current()
    password = settings.caldav_password.get_secret_value() if settings.caldav_password else None
    login: dict[str, Any] = {"username": settings.caldav_user, "password": password}
    try:
        with DAVClient(
            settings.caldav_url, timeout=TIMEOUT_SECONDS, rate_limit_handle=False, **login
        ) as client:
            yield _chosen(client.get_calendars(), settings.caldav_calendar)
    except AuthorizationError:
        raise ServiceError(
            "The calendar server refused access. Check SUREFOOT_CALDAV_USER and its password."
        ) from None
    except (DAVError, OSError) as error:
        raise ServiceError(f"The calendar server failed ({type(error).__name__}).{advice}") from None


def _chosen(calendars: list[Any], name: str) -> list[Any]:
    calendars = [each for each in calendars if "VEVENT" in each.get_supported_components()]  # not to-do lists
    names = [each.get_display_name() or "" for each in calendars]
    chosen = [
        each for each, own in zip(calendars, names, strict=True) if name.casefold() in ("", own.casefold())
    ]
    if not chosen:
        known = f" called {name}, only {', '.join(names)}" if names else ""
        raise ServiceError(f"The account has no calendar{known}.")
    return chosen


def _moment(when: date, zone: tzinfo) -> datetime:
    moment = when if isinstance(when, datetime) else datetime.combine(when, datetime.min.time())
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _describe(event: Any, zone: tzinfo) -> str:
    start, end = _moment(event.start, zone), _moment(event.end, zone)
    if isinstance(event.start, datetime):
        last_day = "" if end.date() == start.date() else f"{show_day(end)} "
        when = f"{show_day(start)} {start:%H:%M} to {last_day}{end:%H:%M}"
    else:
        when = f"{Period(start.date(), max(start, end - DAY).date())}, all day"
    place = f" ({event['location']})" if event.get("location") else ""
    return " ".join(f"{when}: {event.get('summary') or '(no title)'}{place}".split())[:300]
