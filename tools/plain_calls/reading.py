"""Hands a short message to the reader of each subject that it mentions."""

import re
from collections.abc import Callable
from typing import NamedTuple

from . import money, places, weather
from .call import PlainCall

LONGEST_QUESTION = 160

_COURTESY = re.compile(
    r"^(?:(?:hi|hey|hello|ok|okay|so|thanks|please|pls|surefoot|quick question|just curious|any idea"
    r"|(?:can|could|would) you|do you know|i(?:'d| would) like to know|i (?:want|need) to know"
    r"|tell me|show me|give me|get me|let me know|look up|check|find out|find|list)\b[ ,:!.]*)+"
    r"|(?:[ ,?.]+(?:please|pls|thanks|thank you|for me))*[ ?!.]*$",
    re.IGNORECASE,
)
_CONTRACTED = re.compile(r"\b(what|how|where)'?s\b", re.IGNORECASE)
_GOING_ON = re.compile(
    r"(?:(?:and|but|now|also|what about|how about|what of|(?:the )?same(?: thing)?)\b,? ?)*", re.IGNORECASE
)


class Subject(NamedTuple):
    cues: frozenset[str]
    """No question on the subject lacks all of these words."""
    read: Callable[[str, PlainCall | None], PlainCall | None]
    follow: Callable[[str, PlainCall], PlainCall | None]


_SUBJECTS = [
    Subject(weather.CUES, weather.read, weather.follow),
    Subject(money.CUES, money.read, money.follow),
    Subject(places.CUES, places.read, places.follow),
]


def read_call(text: str, previous: PlainCall | None = None) -> PlainCall | None:
    """The call that answers the whole message, perhaps as a follow-up on `previous`; otherwise None."""
    if len(text) > LONGEST_QUESTION:
        return None
    words = set(re.findall(r"[^\W\d]+|[^\w\s]", text.lower()))
    mentioned = [subject for subject in _SUBJECTS if words & subject.cues]
    if not mentioned and not previous:
        return None
    question = _CONTRACTED.sub(r"\1 is", _COURTESY.sub("", " ".join(text.replace("’", "'").split())))
    rest = _GOING_ON.sub("", question, count=1)
    for subject in mentioned:
        if call := subject.read(rest, previous):
            return call
    # A bare "Paris" or "tomorrow" may be an answer or a remark; "Paris?" and "and tomorrow" ask.
    if previous and rest and (rest != question or "?" in words or re.match("(?i)(in|to|by) ", rest)):
        change = re.sub(r"(?i)^(?:what|how much) is (?:that|it) (?=in )| (?:instead|then|too)$", "", rest)
        return next(filter(None, (subject.follow(change, previous) for subject in _SUBJECTS)), None)
    return None
