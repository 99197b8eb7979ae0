"""Marks with several senses ("pounds", "in", "m", "5K"), settled by the words around them."""

import re
from collections.abc import Callable

from .currencies import NAMES
from .markers import Marker
from .numbers import Number
from .unit_names import MEASURES, Unit

Sense = tuple[Unit, bool] | None
"""The unit meant and whether that is a choice; None when the mark is no unit here."""

_PAYING = r"\b(?:pa(?:y|id|ying)|cost\w*|spen[dt]\w*|charg\w+|price\w*|fares?|fees?|tip\w*|worth|refund\w*)\b"
_WEIGHING = (
    r"\b(?:weigh\w*|heavy|heavier|lighter|gain\w*|los[et]|drop\w*|shed|baby|lift\w*|carr\w+|tons?|kg"
    r"|overweight|(?:cat|dog|puppy|fish|salmon|trout|turkey)(?= of\b))\b"
)
_LUGGAGE = r"\b(?:bags?|pack|backpack|suitcase|luggage)\b"
_RACING = (
    r"\b(?:ran|runs?|running|rac\w+|jog\w*|walk\w*|hik\w+|cycl\w+|bik\w+|rode|ride|sw[aiu]m\w*|row\w*|drove"
    r"|ski\w*|paddl\w+|parkrun|marathon|trail|loop|course|did|finish\w*|tempo|warm\w*|cool\w*|easy|another)\b"
)
_SIZE = r"\.? (?:long|wide|tall|high|deep|thick|x|by|to cm|in cm|of (?:rain|snow))\b"
_JOINING_WORD = r" (?:for|on|in|at|to|each|per|an?|and|or|but|so|with|from|more|total|back|was|is|of|off)\b"


def sense(text: str, number: Number, marker: Marker) -> Sense:
    settle = _SETTLERS.get(marker.written) or _SETTLERS.get(marker.written.lower())
    return settle(text, number, marker) if settle else (marker.unit, False)


def thousands_sense(text: str, number: Number, end: int) -> Unit | None:
    """What a bare "5K" is: a race, a sum of money, or just five thousand."""
    if _follows(text, end, r" (?:steps|words?|people|feet|ft|calories|points|views|tv|video)\b"):
        return None
    if _precedes(text, number, _PAYING + r"[^.\d]*$", 20):
        return NAMES["grand"]
    racing = _precedes(text, number, _RACING) or _follows(text, end, r"[^.]{0,20}?" + _RACING)
    return MEASURES["km"] if number.value <= 300 and (racing or number.value in (5, 10)) else None


def _precedes(text: str, number: Number, pattern: str, reach: int = 45) -> bool:
    return bool(re.search(pattern, text[max(0, number.start - reach) : number.start].lower()))


def _follows(text: str, end: int, pattern: str) -> bool:
    return bool(re.match(pattern, text[end : end + 40].lower()))


def _ends_phrase(text: str, end: int) -> bool:
    return not _follows(text, end, r" ?\w") or _follows(text, end, _JOINING_WORD)


def _pounds(text: str, number: Number, marker: Marker) -> Sense:
    mass, money = MEASURES["pound"], NAMES["sterling"]
    if _follows(text, marker.end, r" of\b| (?:in|to) (?:kg|kilo|gram|ounce|stone)| \d+ ?(?:oz|ounce)"):
        return mass, False
    if _follows(text, marker.end, r"[ -](?:notes?|coins?|fee|fine|fare|tickets?|tip|deposit|charge)\b"):
        return money, False
    if marker.written.lower() == "pound" and not _ends_phrase(text, marker.end):
        return mass, True
    if _precedes(text, number, _PAYING + r"[^.\d]*$", 25):
        return money, False
    if _precedes(text, number, _LUGGAGE, 30) and _follows(text, marker.end, r" (?:over|under|too)\b"):
        return mass, False
    weighed = _precedes(text, number, _WEIGHING) or _follows(text, marker.end, r"[^.]{0,9}?" + _WEIGHING)
    return mass if weighed else money, True


def _inches(text: str, number: Number, marker: Marker) -> Sense:
    sized = _follows(text, marker.end, _SIZE)
    if sized or text[marker.start - 1] != " ":
        return marker.unit, False
    if number.in_words or _precedes(text, number, r"\b(?:put|got|get|chipped|threw|checked|at)\b", 15):
        return None
    return (marker.unit, True) if _follows(text, marker.end, r"[.,;)]|$| \(") else None


def _quote_mark(text: str, number: Number, marker: Marker) -> Sense:
    before = text[max(0, number.start - 200) : number.start]
    closes_quote = len(re.findall(rf"(?<!\w){marker.written}|[“‘]", before)) > len(
        re.findall(rf"(?<=[^\s\d]){marker.written}(?!\w)", before)
    )
    attached = marker.start == number.end or _follows(text, marker.end, _SIZE)
    if number.in_words or not attached or closes_quote or _follows(text, marker.end, "[a-wyz]"):
        return None
    return marker.unit, True


def _metres(text: str, number: Number, marker: Marker) -> Sense:
    if marker.written == "M" or number.in_words:
        return None
    if _precedes(text, number, r"\d ?h(?:rs?)? ?$", 6) or _follows(text, marker.end, r" ?\d+s\b"):
        return MEASURES["minute"], False
    # Nobody writes 400m for minutes or miles, but "5m" may be either, or millions.
    return marker.unit, marker.start == number.end and number.value < 100


def _glued_letter(text: str, number: Number, marker: Marker) -> Sense:
    """The "c" of "70c", the "p" of "50p" and the "F" of "68F", but not of "seat 14C" or "1080p"."""
    if number.in_words or _precedes(text, number, r"\b(?:seats?|gate|row|room|flat|apt|exit|bus) $", 8):
        return None
    if marker.unit.kind != "money":
        return marker.unit, True
    glued = marker.start == number.end and marker.written.islower()
    return (marker.unit, marker.written == "c") if glued and number.value < 200 else None


def _also_a_word(text: str, number: Number, marker: Marker) -> Sense:
    """The "won" of "9,000 won" and the "grand" of "two grand", but not of "two grand pianos"."""
    in_thousands = text[number.end] in "kK"
    if marker.written.istitle() or _follows(text, marker.end, r" [$€£]"):
        return None
    if marker.written == "won" and number.value < 50 and not in_thousands:
        return None
    is_large = in_thousands or number.value >= 500
    return (marker.unit, False) if is_large or _ends_phrase(text, marker.end) else None


def _crowns(text: str, number: Number, marker: Marker) -> Sense:
    """Nothing costs a few crowns, but a dentist fits a few."""
    return (marker.unit, False) if number.value >= 10 else None


def _small_coin(text: str, number: Number, marker: Marker) -> Sense:
    """Nothing is paid in "it did not cost a penny"."""
    denied = number.in_words and _precedes(text, number, r"(?:\bnot|n't|\bnever|\bwithout) (?:\w+ ){0,2}$")
    return None if denied else (marker.unit, False)


def _lower_case_only(text: str, number: Number, marker: Marker) -> Sense:
    """A "5G" phone weighs nothing, and "2 DM" is no length."""
    return (marker.unit, False) if marker.written.islower() and not number.in_words else None


def _singular_second(text: str, number: Number, marker: Marker) -> Sense:
    return (marker.unit, False) if number.value == 1 or text[number.end] == "-" else None


_SETTLERS: dict[str, Callable[[str, Number, Marker], Sense]] = {
    "in": _inches,
    "m": _metres,
    "second": _singular_second,
    **dict.fromkeys(["penny", "dime"], _small_coin),
    **dict.fromkeys(["crown", "crowns"], _crowns),
    **dict.fromkeys(["pound", "pounds"], _pounds),
    **dict.fromkeys(["'", '"'], _quote_mark),
    **dict.fromkeys(["c", "p", "f"], _glued_letter),
    **dict.fromkeys(["won", "grand", "stone", "stones", "soles", "dram", "drams", "kip"], _also_a_word),
    **dict.fromkeys(["g", "dm", "ms", "ha"], _lower_case_only),
}
