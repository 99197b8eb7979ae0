"""The courtesies around a request, which change nothing in it: "hi, could you kindly … please?".

"And", "actually" and "sorry" are not among those of a command: they can mark a follow-up or a correction.
"""

import re

CAN_YOU = r"(?:can|could|would|will) (?:you|u)"
_ANYWHERE = r"please|pls|plz|kindly|thanks(?: a lot| so much)?|thank you|thx|cheers|btw|by the way|lol"
_OPENERS = (
    rf"{_ANYWHERE}|(?:hi|hey|hello)(?: there)?|good (?:morning|afternoon|evening)|yo|surefoot|ok(?:ay)?"
    r"|alright|so(?! far)|oh|um+|uh+|hmm+|ugh|fyi|just|also|let['’]?s|go ahead and|help me"
    rf"|{CAN_YOU}|i(?: want| need|['’]d like| would like) you to"
)
_ASKING = (
    r"(?:a )?quick (?:question|one|q)|question|(?:real )?quick(?:ly)?|(?:just )?curious|out of curiosity"
    r"|(?:tell|show|give) me|let me know|do you know|any idea|i (?:was wondering|wonder)"
    r"|i(?: want| need|['’]d like| would like) to know|sorry|i forget|remind me(?=,? (?:what|how))"
)
_GAP = r"(?![\w'’/-]|\.\w)(?:[\s,:!]|\.(?!\d)|[-–—] )*"
_OPENING = re.compile(rf"(?i)(?:{_OPENERS}){_GAP}")
_OPENING_A_QUESTION = re.compile(rf"(?i)(?:{_OPENERS}|{_ASKING}){_GAP}")
# "For me" is left on, as in "Ana paid for me".
_CLOSING = re.compile(rf"(?i)(?:[\s,]|(?<=[.?!]))(?:{_ANYWHERE}|if you can)\Z")
_CLOSING_A_QUESTION = re.compile(
    rf"{_CLOSING.pattern}|[\s,](?:(?<!that )(?<!is )(?<!time )for me|exactly|roughly|approximately|again)\Z"
)
_LONGEST_CLOSING = 20
_MARKS = " \t\r\n,.?!"


def without_courtesies(text: str) -> str:
    """The request alone, in its own spelling and with no closing mark. It is empty for "ok, thanks!"."""
    span = request_span(text)
    return text[span.start : span.stop]


def bare_question(text: str) -> str:
    """The same, and without the ways to lead into a question: "quick question, do you know …"."""
    span = _inside(text, _OPENING_A_QUESTION, _CLOSING_A_QUESTION)
    return text[span.start : span.stop]


def request_span(text: str) -> range:
    """Where `without_courtesies(text)` lies in the text."""
    return _inside(text, _OPENING, _CLOSING)


def _inside(text: str, opening: re.Pattern[str], closing: re.Pattern[str]) -> range:
    start = len(text) - len(text.lstrip())
    while found := opening.match(text, start):
        start = found.end()
    stop = _before_marks(text, start, len(text))
    while found := closing.search(text, max(start, stop - _LONGEST_CLOSING), stop):
        stop = _before_marks(text, start, found.start())
    return range(start, stop)


def _before_marks(text: str, start: int, stop: int) -> int:
    while stop > start and text[stop - 1] in _MARKS:
        stop -= 1
    return stop
