"""Whether a reply's times of day and dates are the ones that a tool gave."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time
from typing import NamedTuple

from ..dates import CLOCK, DATE, WEEKDAYS, read_clock, read_date
from ..facts import Unanswerable

# The year of a date that gives none. It is a leap year, so that February 29 can be read.
_NO_YEAR = date(4, 1, 1)
_CLOCK = re.compile(rf"(?<![\w:+.−-])(?:{CLOCK})(?![\w:])")
_DATE = re.compile(rf"(?<![\w:])(?:{DATE})(?![\w:])")
_ISO_JOINT = re.compile(r"(?<=\d)t(?=\d\d:)|(?<=\d\d:\d\d)(?:\.\d+)?z\b|(?<=\d:\d\d:\d\d)\.\d+")
_RANGE = re.compile(r"(?<=\d:\d\d)-(?=\d)(?<!:\d\d:\d\d-)")
# Only a time that is stated as fact is checked. In "leave by 2:30" or a day's plan it is the model's own.
_STATED = re.compile(
    r"(?:\b(?:is|was|are|be|it|now|until|due|set|[a-z]+(?:s|ed))|[:=→])(?: at| on| for| to)? $"
)


class Moments(NamedTuple):
    """The times of day and the dates in a text."""

    clocks: frozenset[time]
    days: frozenset[date]


def read_moments(text: str) -> Moments:
    text = _regular(text)
    clocks = frozenset(clock for clock, _ in _clocks(text))
    return Moments(clocks, frozenset(day for day, _ in _days(text)))


def moment_fault(sentence: str, results: Moments, given: Moments) -> str | None:
    """Times are checked only if a result holds one, and so are dates. `given` has the user's too."""
    text = _regular(sentence)
    for clock, found in _clocks(text) if results.clocks else ():
        if _is_stated(found) and not any(_is_same_clock(clock, found[0], each) for each in given.clocks):
            return "A time does not follow from the facts."
    for day, found in _days(text) if results.days else ():
        if _is_stated(found) and _is_wrong_day(day, found[0], given.days):
            return "A date does not follow from the facts."
    return None


def _regular(text: str) -> str:
    return _RANGE.sub(" to ", _ISO_JOINT.sub(" ", " ".join(text.lower().split())))


def _clocks(text: str) -> Iterator[tuple[time, re.Match[str]]]:
    for found in _CLOCK.finditer(text):
        with suppress(Unanswerable):
            if found[0][0].isdecimal():
                yield read_clock(found[0]), found


def _days(text: str) -> Iterator[tuple[date, re.Match[str]]]:
    for found in _DATE.finditer(text):
        with suppress(Unanswerable):
            if re.search(r"\d", found[0]) and not found[0].endswith(" may"):
                yield read_date(found[0], _NO_YEAR), found


def _is_stated(found: re.Match[str]) -> bool:
    return _STATED.search(found.string[max(0, found.start() - 24) : found.start()]) is not None


def _is_same_clock(clock: time, written: str, known: time) -> bool:
    """With no am or pm, 2:35 may be 14:35. Seconds may be left off."""
    hours = 12 if 0 < clock.hour <= 12 and not re.search(r"[a-z]|^0", written) else 24
    is_same_minute = (clock.hour % hours, clock.minute) == (known.hour % hours, known.minute)
    return is_same_minute and clock.second in (0, known.second)


def _is_wrong_day(day: date, written: str, known: frozenset[date]) -> bool:
    """A date far from all that were given is history. A weekday beside a date must be that date's."""
    years = {each.year for each in known} - {_NO_YEAR.year}
    has_year = day.year != _NO_YEAR.year
    if has_year and years and all(abs(day.year - year) > 5 for year in years):
        return False
    same = [each for each in known if (each.month, each.day) == (day.month, day.day)]
    dated = [each for each in same if each.year in years and (not has_year or each.year == day.year)]
    if not dated:
        today = date.today()  # the model is told it
        is_today = (day.month, day.day) == (today.month, today.day) and not same
        return not is_today and all(each.year != _NO_YEAR.year for each in same)
    weekday = next((at for at, name in enumerate(WEEKDAYS) if written.startswith(name[:3])), None)
    return weekday is not None and all(each.weekday() != weekday for each in dated)
