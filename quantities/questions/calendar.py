"""Dates: when clocks change, days between two dates, a date so many days on, the day of the week."""

from datetime import date

from .. import times
from ..dates import DATE, WEEKDAYS, read_date
from ..facts import Fact
from ..zones import UnknownPlace, find_zone
from .clocks import Reading
from .wording import Message, pattern

_SEASON = r"\b(?:dst|daylight[ -]savings?(?: time)?|daylight time|summer ?time)\b"
_CLOCKS = (
    rf"\bclock(?:s| change)\b|{_SEASON}|spring forward|fall back|to (?:standard|winter) time"
    r"|\bbst\b"
)
_FORWARD = "forward forwards ahead spring start starts started begin begins began"
_BACK = "autumn back backward backwards fall end ends ended finish finishes stop stops"
_CHANGING = """S Y clocks go goes went change changes changed move moved turn turned put set switch switched
    which next year their sunday weekend happen happens shift come comes came jump jumps roll rolls"""
_ASKS = r"\b(?:when|what|which|date|day)\b|^(?:[SZ]|(?:start|end) of) "
# Clocks across these change on the same day, whatever the zone.
_REGIONS = {"us": "new york", "usa": "new york", "united states": "new york", "america": "new york"}
_REGIONS |= {"canada": "toronto", "europe": "paris", "eu": "paris"}

_WHAT_DAY = (
    r"(?:(?:what|which) (?:is the )?(?:date|day)(?: is it| is| was it| was| will it be| will be)?"
    r"|what is|what was|when is)"
)
_SPAN = r"(\d+) (day|week|month|year)s?"
_DATE_AFTER = (
    rf"(?:{_WHAT_DAY} )?(?:{_SPAN} (?:(after|from|before) D|(ago))|D (plus|minus|\+|-) {_SPAN})"
    rf"|{_WHAT_DAY} in {_SPAN}"
)
_DAYS = r"(?:how many|number of) days(?: are there| is it| are| is| left| are left| have passed)?|days"


def answer_calendar(message: Message) -> list[Fact] | None:
    if pattern(_CLOCKS).search(message.words):
        return _clock_changes(message)
    if not pattern(r"\b(?:days?|date|weeks?|months?|years?|weekday)\b").search(message.words):
        return None
    reading = Reading(
        message, message.words.replace("today's date", "the date today").replace(" from now", " from today")
    )
    reading.take(rf"(?<![\w:])(?:{DATE})(?![\w:])", "D")
    if not set(reading.found["D"]).isdisjoint(WEEKDAYS):
        return None  # Which Friday is meant depends on who is asking.
    fact = _days_between(reading) or _date_after(reading) or _weekday(reading)
    return [fact] if fact else None


def _clock_changes(message: Message) -> list[Fact] | None:
    words = message.words.replace("'s ", " ")
    reading = Reading(message, pattern(r"\bbritish summer time\b|\bbst\b").sub("S in uk", words))
    reading.take(_SEASON, "S")
    reading.take(r"\b(?:to|onto) S", "forward")
    reading.take(r"\b(?:off|from) S|\bto (?:standard|winter) time", "back")
    reading.take(r"\b[12]\d{3}\b|\b(?:this|next|last) year\b", "Y")
    places = reading.places(_FORWARD, _BACK, _CHANGING)
    if places is None or len(reading.found["Y"]) > 1 or not reading.has(_ASKS) or reading.has("what time"):
        return None
    try:
        zones = {find_zone(_REGIONS.get(place, place)) for place in places} or {message.zone}
    except UnknownPlace:
        return None
    words = set(reading.shape.split())
    ways = {way for way, cues in ((True, _FORWARD), (False, _BACK)) if words & set(cues.split())}
    zone = zones.pop()
    if zones or not zone or not (ways or words & {"change", "changes", "switch"}):
        return None
    years = _years(reading, message.today)
    changes = [
        fact for year in years for way, fact in times.clock_changes(zone, year) if way in ways or not ways
    ]
    is_past = bool(words & {"did", "went", "was"})
    if not changes:
        year = years[0] if reading.found["Y"] else message.today.year
        is_clear = (reading.found["Y"] or not is_past) and not any(times.clock_changes(zone, year))
        return [times.no_clock_changes(zone, year)] if is_clear else None
    if reading.found["Y"]:
        return changes
    today = message.today.isoformat()
    if is_past:
        return [fact for fact in changes if (fact.value or "") <= today][-1:]
    return [fact for fact in changes if (fact.value or "") >= today][: max(len(ways), 1)]


def _years(reading: Reading, today: date) -> list[int]:
    if not reading.found["Y"]:
        return [today.year - 1, today.year, today.year + 1]
    named = {"last year": today.year - 1, "this year": today.year, "next year": today.year + 1}
    return [named.get(year) or int(year) for year in reading.found["Y"]]


def _days_between(reading: Reading) -> Fact | None:
    found = pattern(
        rf"(?:{_DAYS}) (?:(?:between|from) D (?:and|to|until|till)|(until|till|to|since)) D"
    ).fullmatch(reading.shape)
    if not found:
        return None
    today, written = reading.message.today, reading.found["D"]
    start, end = [today, *(read_date(day, today) for day in written)][-2:]
    has_year = [bool(pattern(r"\d{4}|day$|tomorrow").search(day)) for day in written]
    if found[1] and not has_year[0] and (end < start) != (found[1] == "since") and end != start:
        end = read_date(f"{written[0]} {today.year + (1 if end < start else -1)}", today)
    elif not found[1] and has_year == [False, True]:
        start = read_date(written[0], end)
    is_backwards = end > start if found[1] == "since" else end < start
    return None if is_backwards and (found[1] or not all(has_year)) else times.days_between(start, end)


def _date_after(reading: Reading) -> Fact | None:
    found = pattern(_DATE_AFTER).fullmatch(reading.shape)
    if not found or (found[4] and not pattern(_WHAT_DAY).match(reading.shape)):
        return None
    parts = [part for part in found.groups() if part]
    count = next(int(part) for part in parts if part.isdecimal())
    unit = next(part for part in parts if part in ("day", "week", "month", "year"))
    count *= -1 if {"before", "ago", "minus", "-"} & set(parts) else 1
    return times.date_after(reading.day(reading.message.zone), **{f"{unit}s": count})


def _weekday(reading: Reading) -> Fact | None:
    forms = (
        r"(?:on )?(?:what|which) (?:day(?: of the week)?|weekday) (?:is|was|will|does|did)(?: it)?(?: on)?"
        r"(?: D(?: be| fall)?(?: on)?)?|what is the date(?: D)?|what date is (?:it|D|it D)"
    )
    is_asked = pattern(forms).fullmatch(reading.shape)
    is_past_without_year = reading.has(r"\b(?:was|did)\b") and not pattern(r"\d{4}|yesterday").search(
        reading.message.words
    )
    return (
        times.date_after(reading.day(reading.message.zone)) if is_asked and not is_past_without_year else None
    )
