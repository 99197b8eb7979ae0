"""Hands a short message to the reader of each subject that it mentions."""

import re

from ...quantities.dates import WEEKDAYS
from ...quantities.politeness import bare_question
from . import expenses, money, places, weather
from .call import PlainCall

LONGEST_QUESTION = 160

_LOOK_UP = re.compile(r"(?i)^(?:get me|look up|check|find out|find|list) ")
_CONTRACTED = re.compile(r"\b(what|how|where)'?s\b", re.IGNORECASE)
_RESPELT = {"tmrw": "tomorrow", "wether": "weather"} | {day[:3]: day for day in WEEKDAYS}
# A short weekday only where it cannot be a verb, the star or part of a name.
_MISSPELT = re.compile(r"(?i)\b(?:tmrw|wether)\b|(?:(?<=\bon )|(?<=next )|(?<=last )|(?<=weather ))\w{3}$")
_GOING_ON = re.compile(
    r"(?:(?:and|but|now(?= )|also|what about|how about|what of|(?:the )?same(?: thing)?)\b,? ?)*",
    re.IGNORECASE,
)
# No question on a subject lacks all of its cue words.
_READERS = {subject.CUES: subject.read for subject in (weather, money, places, expenses)}
_FOLLOWERS = (weather.follow, money.follow, places.follow)


def read_call(text: str, previous: PlainCall | None = None) -> PlainCall | None:
    """The call that answers the whole message, perhaps as a follow-up on `previous`; otherwise None."""
    if len(text) > LONGEST_QUESTION:
        return None
    written = " ".join(text.replace("’", "'").split())
    question = _CONTRACTED.sub(r"\1 is", _LOOK_UP.sub("", bare_question(written)))
    question = _MISSPELT.sub(lambda found: _RESPELT.get(found[0].lower(), found[0]), question)
    words = set(re.findall(r"[^\W\d]+|[^\w\s]", question.lower()))
    readers = [read for cues, read in _READERS.items() if words & cues]
    rest = _GOING_ON.sub("", question, count=1)
    for read in readers:
        if call := read(rest, previous):
            return call
    if not previous:
        return None
    if rest == question and "also" not in written.lower() and not re.match("(?i)(in|to|by) ", rest):
        # Alone, "Paris" may be a remark. "Paris?" asks, but its capital says no more than that of "Sure?".
        rest = rest.lower() if "?" in text else ""
    change = re.sub(r"(?i)^(?:what|how much) is (?:that|it) (?=in )| (?:instead|then|too)$", "", rest)
    return next(filter(None, (follow(change, previous) for follow in _FOLLOWERS)), None) if change else None
