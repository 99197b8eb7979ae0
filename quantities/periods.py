"""Reading a span of days from words: "this weekend", "last week", "March 2024", "4 July to 9 July"."""

import re
from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from .dates import DATE, MONTH, MONTHS, WEEKDAYS, read_date
from .facts import Unanswerable
from .number_words import SMALL

_COUNTS = {word: n for word, n in SMALL.items() if 0 < n < 15} | {"a": 1, "couple of": 2, "few": 3}
_LENGTHS = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_DAYS_AWAY = {"day after tomorrow": 2, "day before yesterday": -2}
_COUNT = rf"\d{{1,4}}|{'|'.join(_COUNTS)}"
_UNIT, _MONTH, _WEEKDAY = "|".join(_LENGTHS), "|".join(MONTHS), "|".join(WEEKDAYS)
_SIDE = "this coming|this past|this|next|last|past|previous|coming"
_BACKWARD = ("this past", "last", "past", "previous")
_NTH = r"(\d\d?)(?:st|nd|rd|th)?"
_SHORT_WEEKDAYS = {name[:3]: name for name in WEEKDAYS}

_RANGE = rf"(from |between )?({DATE}) (to|and|until|till|through|thru|[-–]) ({DATE})"
_SPAN = rf"between (?:{DATE}) and (?:{DATE})|(?:{DATE}) (?:to|until|till|through) (?:{DATE})"
_DAYS = rf"{_NTH}(?: ?[-–] ?| to ){_NTH}"
_DAYS_OF_MONTH = rf"(?:from )?(?:({MONTH}) {_DAYS}|{_DAYS} ({MONTH}))(?:,? (\d{{4}}))?"
_DAY_OF_MONTH = r"(\d\d?)(?:st|nd|rd|th)"
_DAY_OF_WEEK = rf"({_WEEKDAY}) (?:of )?(this|next|last) week"
_AWAY = rf"({_COUNT}) (day|week|month|year)s? ago|in ({_COUNT}) (day|week|month|year)s?"
_RUN = rf"(?:({_SIDE}) )?({_COUNT})[ -]({_UNIT})s?"
_NAMED = rf"(?:({_SIDE}) )?(weekend|week|fortnight|month|year|{_WEEKDAY})"
_WHOLE_MONTH = rf"(last )?({_MONTH})(?: (?:of )?(\d{{4}}))?"
_YEAR = r"(?:19|20)\d\d"
_FORMS = [_RANGE, _DAYS_OF_MONTH, _DAY_OF_WEEK, *_DAYS_AWAY, DATE, _DAY_OF_MONTH, _AWAY, _RUN, _NAMED]
PERIOD = "|".join([*_FORMS, _WHOLE_MONTH, _YEAR])
# In running text a bare "week", "May", "3 days" or "2019" need not name a period.
_IN_TEXT = (
    rf"(?i)(?<![\w$€£.,/-])(?:{_SPAN}|{_DAYS_OF_MONTH}|{_DAY_OF_WEEK}|{'|'.join(_DAYS_AWAY)}|{DATE}|{_AWAY}"
    rf"|(?:the )?(?:{_SIDE}) (?:(?:{_COUNT}) (?:{_UNIT})s|weekend|{_UNIT}|{_WEEKDAY})"
    r"|last night|this (?:morning|afternoon|evening)"
    rf"|(?:{_MONTH}) (?:of )?{_YEAR}|last (?:{_MONTH})|(?<=\bin )(?:{_MONTH}|{_YEAR}))(?![\w%]|[.,:]\d)"
)
_BEYOND = "That period is beyond the calendar."
DAY_PARTS = {
    "morning": range(6, 12),
    "afternoon": range(12, 18),
    "evening": range(18, 23),
    "night": range(18, 30),
}
"""Their hours, counted from the day's start."""


class Period(NamedTuple):
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last

    def __str__(self) -> str:
        return show_day(self.first) if self.days == 1 else f"{show_day(self.first)} to {show_day(self.last)}"


class Mention(NamedTuple):
    """A period that a text names."""

    start: int
    end: int
    period: Period


def show_day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def split_day_part(text: str) -> tuple[str, str]:
    """The days and the part of them, if any: "last night" is ("yesterday", "night")."""
    words = " ".join(text.lower().split()).replace("tonight", "this night")
    days, _, part = words.rpartition(" ")
    if part not in DAY_PARTS:
        return words, ""
    return {"": "today", "this": "today", "last": "yesterday"}.get(days, days), part


def read_period(text: str, today: date, *, past: bool = False) -> Period:
    """The days meant. With `past`, "Monday" and "4 July" are the latest such days rather than the next.

    "Last week", "last month" and "last year" are the calendar's; "the past week" ends yesterday.
    """
    words = re.sub(r"\bthe last (?=week$|month$|year$)", "past ", split_day_part(text)[0])
    words = re.sub(r"^(?:(?:on|for|over|during) )?(?:the )?", "", words)
    words = _SHORT_WEEKDAYS.get(words, words)
    for pattern, read in _readers():
        if found := pattern.fullmatch(words) or pattern.fullmatch(re.sub("^in (the )?", "", words)):
            return read(today, past, *found.groups())
    raise Unanswerable(f"I cannot read {text!r} as a day or period. Write 2025-07-04 to 2025-07-09.")


def find_periods(text: str, today: date, *, past: bool = False) -> list[Mention]:
    """Every day and period that a text names, in order."""
    mentions = []
    for found in re.finditer(_IN_TEXT, text):
        with suppress(Unanswerable):
            mentions.append(Mention(*found.span(), read_period(found[0], today, past=past)))
    return mentions


def in_year_of(earlier: str, words: str) -> str:
    """After "4 July 2019", "5 July" and "August" are in 2019 too."""
    year = re.search(rf"\b{_YEAR}\b", earlier)
    is_open = re.search(rf"(?i)\b(?:{MONTH})\b", words) and not re.search(r"\d{4}|last", words)
    return f"{words} {year[0]}" if year and is_open else words


@cache
def _readers() -> list[tuple[re.Pattern[str], Callable[..., Period]]]:
    readers = {
        _RANGE: _joined,
        _DAYS_OF_MONTH: _days_of_month,
        _DAY_OF_MONTH: _day_of_month,
        _DAY_OF_WEEK: _day_of_week,
        f"({'|'.join(_DAYS_AWAY)})": lambda today, _, name: _from(today, _DAYS_AWAY[name], 1),
        f"({DATE})": lambda today, past, day: _from(_day(today, past, day), 0, 1),
        _AWAY: _away,
        _RUN: _run,
        _NAMED: _named,
        _WHOLE_MONTH: _whole_month,
        f"({_YEAR})": lambda _, __, year: _whole_year(int(year)),
    }
    return [(re.compile(pattern), read) for pattern, read in readers.items()]


def _day(today: date, past: bool, words: str) -> date:
    day = read_date(words, today)
    if words in WEEKDAYS:
        return day - timedelta(days=7) if past and day > today else day
    if re.search(r"\d{4}", words) or not re.search(r"\d", words):
        return day
    if day > today if past else day < today:
        return read_date(f"{words} {today.year + (-1 if past else 1)}", today)
    return day


def _joined(today: date, past: bool, opening: str | None, start: str, joint: str, end: str) -> Period:
    period = _range(today, past, start, end)
    if joint == "and" and not opening and period.days > 2:
        raise Unanswerable(f"{start.title()} and {end.title()} are separate days. Ask for one at a time.")
    return period


def _days_of_month(today: date, past: bool, *groups: str | None) -> Period:
    """Such as "June 14-16" or "14 to 16 June 2024"."""
    month, first, last = filter(None, (groups[0], groups[5], *groups[1:5]))
    start, end = (f"{day} {month} {groups[6] or ''}".strip() for day in (first, last))
    if int(last) < int(first):
        raise Unanswerable(f"The period ends on {end.title()}, before it starts.")
    return _range(today, past, start, end)


def _day_of_month(today: date, past: bool, number: str) -> Period:
    nearby = (_from(today, -offset if past else offset, 1) for offset in range(62))
    if found := next((each for each in nearby if each.first.day == int(number)), None):
        return found
    raise Unanswerable(f"No month has a day {number}.")


def _day_of_week(today: date, _: bool, name: str, side: str) -> Period:
    weeks = ("last", "this", "next").index(side) - 1
    return _from(today, WEEKDAYS.index(name) - today.weekday() + 7 * weeks, 1)


def _range(today: date, past: bool, start: str, end: str) -> Period:
    # One end fixes the other: "28 December to 2 January" and "Friday to Monday" run forwards.
    if re.search(r"\d{4}", start) or not (past or re.search(r"\d{4}", end)):
        first = _day(today, past, start)
        last = _day(first if _is_open(end) else today, False, end)
    else:
        last = _day(today, past, end)
        first = _day(last if _is_open(start) else today, True, start)
    if last < first:
        raise Unanswerable(f"The period ends on {show_day(last)}, before it starts.")
    return Period(first, last)


def _is_open(words: str) -> bool:
    return words in WEEKDAYS or any(map(str.isdigit, words))


def _away(today: date, _: bool, ago: str | None, ago_unit: str, ahead: str, ahead_unit: str) -> Period:
    count, unit = (-_count(ago), ago_unit) if ago else (_count(ahead), ahead_unit)
    if unit in ("day", "week"):
        return _from(today, count * _LENGTHS[unit], 1)
    month = _months_on(today, count * (12 if unit == "year" else 1))
    return _from(month.first, min(today.day, month.days) - 1, 1)


def _run(today: date, past: bool, side: str | None, count: str, unit: str) -> Period:
    days = max(_count(count) * _LENGTHS[unit], 1)
    return _from(today, -days if side in _BACKWARD or (past and side in (None, "this")) else 0, days)


def _named(today: date, past: bool, side: str | None, name: str) -> Period:
    step = 1 if side == "next" else -1 if side in _BACKWARD else 0
    if name in WEEKDAYS:
        ahead = (WEEKDAYS.index(name) - today.weekday()) % 7
        return _from(today, ahead - 7 if step < 0 or (past and not step) else ahead or 7 * step, 1)
    if name == "weekend":
        saturday = 5 - today.weekday()
        if past and not step and saturday > 0:
            step = -1
        return _from(today, saturday + 7 * step, 2)
    if name == "week" and side in ("next", "last", "previous"):
        return _from(today, 7 * step - today.weekday(), 7)
    if name == "week" and side == "this" and past:
        return _from(today, -today.weekday(), today.weekday() + 1)
    if name == "month" and side in ("this", "next", "last", "previous"):
        return _months_on(today, step)
    if name == "year" and side in ("this", "next", "last", "previous"):
        return _whole_year(today.year + step)
    return _run(today, past, side, "1", name)


def _whole_month(today: date, past: bool, last: str | None, name: str, year: str | None) -> Period:
    month = read_date(f"1 {name}", today).month
    if year:
        return _month(max(int(year), 1), month)
    if last:
        return _month(today.year - (month >= today.month), month)
    return _month(today.year - (month > today.month) if past else today.year + (month < today.month), month)


def _months_on(today: date, months: int) -> Period:
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    if not date.min.year <= year <= date.max.year:
        raise Unanswerable(_BEYOND)
    return _month(year, month + 1)


def _month(year: int, month: int) -> Period:
    return Period(date(year, month, 1), date(year, month, monthrange(year, month)[1]))


def _whole_year(year: int) -> Period:
    return Period(date(year, 1, 1), date(year, 12, 31))


def _count(words: str) -> int:
    return _COUNTS.get(words) or int(words)


def _from(today: date, offset: int, days: int) -> Period:
    try:
        return Period(today + timedelta(days=offset), today + timedelta(days=offset + days - 1))
    except OverflowError:
        raise Unanswerable(_BEYOND) from None
