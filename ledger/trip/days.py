"""On which day each amount in a story was spent. Days look back: "Friday" is the last one."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from ...quantities.dates import DATE, MONTHS, WEEKDAYS, read_date
from ...quantities.facts import Unanswerable
from ...quantities.numbers import read_number
from .clauses import Clauses

_DAYS_BACK = {"day before yesterday": 2, "last night": 1, "yesterday": 1, "this morning": 0}
_DAYS_BACK |= {"this afternoon": 0, "this evening": 0}
_SHORT_WEEKDAYS = [day[:3] for day in WEEKDAYS]
_DAY = (
    rf"(?i)(?<![\w$€£.,/-])(?:{'|'.join(_DAYS_BACK)}|\w+ days? ago|(?:last )?(?:{DATE})|day \d+"
    rf"|(?:{'|'.join(_SHORT_WEEKDAYS)})(?=[:\t]| ?\|)|(?:the )?(?:next|following) (?:day|morning))"
    r"(?:['’]s)?(?![\w%]|[.,:]\d| (?:miles?|km|euros?|dollars?)\b)"
)
# A word of which every mention of a day has one, to spare most messages the search above.
_HINTS = frozenset([*MONTHS, *(month[:3] for month in MONTHS), *WEEKDAYS, *_SHORT_WEEKDAYS, "sept"])
_HINTS |= {"yesterday", "today", "tonight", "night", "morning", "afternoon", "evening", "ago", "day"}
_HINT = re.compile(r"[a-z]+|\d[-/.]\d\d?[-/.]\d")
_NOT_WHEN_SPENT = re.compile(r"(?i)\b(?:for|until|till|by|next|since|than|like|unlike|every|black|good) $")
_CLOSES_CLAUSE = re.compile(r" ?(?:[.!?,;\n]|$)")


class Mention(NamedTuple):
    start: int
    end: int
    words: str
    day: date


def find_days(text: str, today: date) -> list[Mention]:
    if not any(word in _HINTS or word[0].isdigit() for word in _HINT.findall(text.lower())):
        return []
    found: list[Mention] = []
    for match in re.finditer(_DAY, text):
        if day := _read(match[0].lower(), today, found[-1].day if found else None):
            found.append(Mention(*match.span(), match[0].lower(), day))
    return found


def days_of(places: Sequence[int], clauses: Clauses, today: date) -> list[Mention | None]:
    """For each position in the text, the mention of a day that governs it, if any does."""
    text = clauses.text
    mentions = [
        mention
        for mention in find_days(text, today)
        if not _NOT_WHEN_SPENT.search(text, max(mention.start - 8, 0), mention.start)
    ]
    starts = [mention.start for mention in mentions]
    lasting = [mention for mention in mentions if not mention.words.endswith(("'s", "’s"))]
    lasting_starts = [mention.start for mention in lasting]

    def governing(at: int) -> Mention | None:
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


def _read(words: str, today: date, previous: date | None) -> date | None:
    words = words.removesuffix("'s").removesuffix("’s")
    name = words.removeprefix("last ")[:3]
    if words in _DAYS_BACK:
        return today - timedelta(days=_DAYS_BACK[words])
    if words.endswith("ago"):
        count = read_number(words.split()[0])
        return today - timedelta(days=int(count)) if count and count < 1000 else None
    if "next" in words or "following" in words:
        return previous and min(previous + timedelta(days=1), today)
    if words.startswith("day "):
        return today  # "Day 3" tells one day from another, but names no date
    if name in _SHORT_WEEKDAYS and not any(map(str.isdigit, words)):
        back = (today.weekday() - _SHORT_WEEKDAYS.index(name)) % 7
        return today - timedelta(days=back or (7 if words.startswith("last") else 0))
    return _calendar_day(words.removeprefix("last "), today)


def _calendar_day(words: str, today: date) -> date | None:
    try:
        day = read_date(words, today)
        if day > today + timedelta(days=31):  # nearer than that, it is a plan
            day = read_date(words, date(today.year - 1, 1, 1))
    except Unanswerable:
        return None
    return day if day <= today else None
