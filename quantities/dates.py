"""Reading a calendar date and a time of day, without guessing at either."""

import re
from datetime import date, time, timedelta

from .facts import Unanswerable

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}

MONTH = "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)])
_WEEKDAY = "|".join([*WEEKDAYS, "tues", "thurs", *(day[:3] for day in WEEKDAYS)])
_DAY = r"(?:the )?\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"(?:(?:{_WEEKDAY}),? )?(?:\d{{4}}[-/]\d\d?[-/]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{{4}}"
    rf"|(?:(?:{MONTH})\.? {_DAY}|{_DAY}[ -](?:of )?(?:{MONTH})\.?)(?:,?[ -]\d{{4}})?)"
    rf"|{'|'.join([*_NEAR_DAYS, *WEEKDAYS])}"
)
_HALF = r" ?[ap]\.?m\b\.?| in the (?:morning|afternoon|evening)| at night"
CLOCK = (
    rf"(?:12(?::00)? )?(?:noon|midday|midnight)|\d\d?(?:[:.]\d\d(?::\d\d)?)?(?: o'?clock)?(?:{_HALF})"
    r"|\d\d?:\d\d(?::\d\d)?"
)


def read_date(text: str, today: date) -> date:
    """A date such as "2025-07-04", "4 July", "July 4th, 2025", "tomorrow" or "Friday"."""
    words = text.strip().lower()
    if not re.fullmatch(DATE, words):
        raise Unanswerable(f"I cannot read {text!r} as a date. Write it as 2025-07-04.")
    if words in _NEAR_DAYS:
        return today + timedelta(days=_NEAR_DAYS[words])
    if words in WEEKDAYS:
        return today + timedelta(days=(WEEKDAYS.index(words) - today.weekday()) % 7)
    year, month, day = _year_month_day(words, today.year)
    try:
        return date(year, month, day)
    except ValueError:
        raise Unanswerable(f"There is no such date as {text.title()}.") from None


def _year_month_day(words: str, this_year: int) -> tuple[int, int, int]:
    numbers = [int(digits) for digits in re.findall(r"\d+", words)]
    if name := re.search(MONTH, words):
        month = [month[:3] for month in MONTHS].index(name[0][:3]) + 1
        return numbers[1] if len(numbers) > 1 else this_year, month, numbers[0]
    first, second, third = numbers
    if first > 99:
        return first, second, third
    if first != second and max(first, second) <= 12:
        raise Unanswerable(f"{words} could be day first or month first. Write the month as a word.")
    return third, min(first, second), max(first, second)


def read_clock(text: str) -> time:
    """A time of day such as "15:00", "3pm", "7.30 in the evening" or "noon"."""
    words = text.strip().lower()
    if not re.fullmatch(CLOCK, words):
        raise Unanswerable(f"I cannot read {text!r} as a time of day. Write it as 15:30.")
    if re.search(r"\bnoon|mid", words):
        return time(0 if "midnight" in words else 12)
    hour, minute, second = [*map(int, re.findall(r"\d+", words)), 0, 0][:3]
    is_late = re.search(r"p\.?m|afternoon|evening", words) or ("night" in words and 5 < hour < 12)
    if hour > 23 or max(minute, second) > 59 or (hour > 12 and re.search(r"a\.?m|morning", words)):
        raise Unanswerable(f"There is no such time of day as {text}.")
    if re.search(_HALF, words) and hour <= 12:
        hour = hour % 12 + (12 if is_late else 0)
    return time(hour, minute, second)


def show_date(day: date) -> str:
    return f"{day:%A}, {day:%B} {day.day}, {day.year}"
