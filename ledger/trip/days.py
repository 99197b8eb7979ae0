"""On which day each amount in a story was spent. Days look back: "Friday" is the last one."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ...quantities.dates import WEEKDAYS
from ...quantities.facts import Unanswerable
from ...quantities.periods import find_periods, read_period
from ...quantities.sentences import Clauses

_HOLIDAYS = {"new year.s eve": "31 dec", "new year.s day": "1 jan", "christmas eve": "24 dec"}
_HOLIDAYS |= {"christmas day": "25 dec"}
# A diary's ways to name a day, which mean nothing outside one.
_IN_A_DIARY = re.compile(
    rf"(?im)^[^\w\n]{{0,4}}(?P<weekday>{'|'.join(day[:3] for day in WEEKDAYS)})"
    r"(?: \d\d?(?:st|nd|rd|th))?(?= ?[-–:|\t])"
    r"|\b(?:(?P<numbered>day \d+)|(?P<next>(?:next|following) (?:day|morning))|(?P<yday>yday)|that day"
    rf"|(?P<holiday>{'|'.join(_HOLIDAYS)}))\b"
)
# The last part is for a feast, such as "on Easter Sunday", which is not the latest Sunday.
_NOT_WHEN_SPENT = re.compile(r"(?i)\b(?:for|until|till|by|next|since|than|like|every|on (?-i:[A-Z]\w+)) $")
_CLOSES_CLAUSE = re.compile(r" ?(?:[.!?,;\n]|$)")


class Day(NamedTuple):
    start: int
    end: int
    day: date
    numbered: str = ""
    """Such as "day 3", which tells one day from another but names no date."""


def one_day(words: str, today: date) -> date:
    period = read_period(words, today, past=True)
    if period.days > 1:
        raise Unanswerable("An entry has one day. Give it as “yesterday”, “Friday” or 2026-03-04.")
    return period.first


def days_of(places: Sequence[int], clauses: Clauses, today: date, latest: date) -> list[Day | None]:
    """For each position in the text, the day that governs it, if any does. `latest` is the trip's."""
    text = clauses.text
    mentions = _find_days(text, today, latest)
    starts = [mention.start for mention in mentions]
    # "Yesterday's parking" dates the parking alone.
    lasting = [mention for mention in mentions if not text.startswith(("'s", "’s"), mention.end)]
    lasting_starts = [mention.start for mention in lasting]

    def governing(at: int) -> Day | None:
        index, sentence = bisect_right(starts, at), clauses.sentence(at)
        nearest = mentions[max(index - 1, 0) : index + 1]
        if own := next((mention for mention in nearest if mention.start in clauses.clause(at)), None):
            return own
        index = bisect_right(lasting_starts, at)
        before = lasting[index - 1] if index else None
        after = lasting[index] if index < len(lasting) else None
        is_trailing = after and after.start in sentence and _CLOSES_CLAUSE.match(text, after.end)
        return after if is_trailing and not (before and before.start in sentence) else before

    return [governing(at) if mentions else None for at in places]


def _find_days(text: str, today: date, latest: date) -> list[Day]:
    # A date within the coming month is a plan, and not one of last year.
    dated = [
        Day(start, end, period.first)
        for start, end, period in find_periods(text, today, past=True)
        if period.days == 1 and period.first <= today
        if (today - period.first).days not in range(334, 366) or str(period.first.year) in text[start:end]
    ]
    found: list[Day] = []
    for each in sorted([*dated, *_IN_A_DIARY.finditer(text)], key=_start):
        day = (
            each
            if isinstance(each, Day)
            else _diary_day(each, today, found[-1].day if found else None, latest)
        )
        if day and not _NOT_WHEN_SPENT.search(text, max(day.start - 16, 0), day.start):
            found.append(day)
    return found


def _start(mention: Day | re.Match[str]) -> int:
    return mention.start if isinstance(mention, Day) else mention.start()


def _diary_day(found: re.Match[str], today: date, previous: date | None, latest: date) -> Day | None:
    if found["numbered"]:
        return Day(*found.span(), today, found[0].lower())
    if found["next"]:
        return previous and Day(*found.span(), min(previous + timedelta(days=1), today))
    named = "yesterday" if found["yday"] else found["weekday"]
    if found["holiday"]:
        named = _HOLIDAYS[re.sub(r"(?<=year).", ".", found[0].lower())]
    return Day(*found.span(), one_day(named, today) if named else previous or latest)
