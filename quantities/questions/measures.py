"""Measures made regular: "7 lb 6 oz in grams" becomes "A in U", with that amount and that unit."""

import re
from decimal import Decimal
from functools import cache

from ..units import Unit, everyday_units, find_unit
from .wording import NUMBER, pattern, value_of

_SPELLINGS = [
    (r"(?<![\d.])(\d+) ?' ?(\d+(?:\.\d+)?)(?: ?(?:\"|''|inches|in\b(?= (?:in|to)\b)))?", r"\1 ft \2 inches"),
    (r"(?<=\d) ?(?:\"|'')", " inches"),
    (r"(?<=\d)'(?!\w)", " ft"),
    (
        r"\b(\d+ ?(?:ft|foot|feet) \d+(?:\.\d+)?)(?= (?:in|to|tall|into|is)\b(?! (?:in|to)\b)|[,.?] |$)",
        r"\1 inches",
    ),
    (r"\b(\d+ ?(?:st|stone) \d+)(?= (?:in|to|into|is)\b|[,.?] |$)", r"\1 lb"),
    (r"(?<=\d)-(?=[a-z])", " "),
    (r"\b(sq|fl|cu|oz|lbs?|ft|in)\.(?= [a-z]|$)(?! (?:what|how))", r"\1"),
    (r"\bu\.s\.?(?= )", "us"),
    (r"\b(\w+) \((us|uk|imperial|metric)\)", r"\2 \1"),
    (r"(?:(?<![a-z])(?:degrees?|degs?) |° ?)(?=(?:[cfk]|cel[sc]ius|centigrade|fa\w+t|kelvin)\b)", " "),
    (r"(?<=\d) ?(?:°|degrees)(?! below| r)(?!\w)(?=.* (?:celsius|centigrade)$)", " f"),
    (r"(?<=\d) ?(?:°|degrees)(?! below| r)(?!\w)(?=.* fahrenheit$)", " c"),
    (r"(?<=[a-z])\^?([23])\b", lambda power: "²" if power[1] == "2" else "³"),
    (r"(?<![\d.-])([\d.]+(?: +\w+)?) below 0\b", r"-\1"),
    (r"\b(\d+/\d+|0\.\d+) of an? ", r"\1 "),
    (r"  +", " "),
]
_TOKEN = rf"(?<![\w.])-?{NUMBER}(?:e-?\d+)?|{NUMBER}|[^\W\d]+[²³]?(?:'[a-z]+)?|\s+|."
_LONGEST_NAME = 9  # tokens, spaces included: "imperial gallons per 100 miles"

Part = tuple[Decimal, Unit]


def names_a_unit(words: str) -> bool:
    return not (_first_words() - {"in"}).isdisjoint(pattern(r"[^\W\d]+[²³]?").findall(words))


def read_shape(words: str) -> tuple[str, list[list[Part]], list[Unit]]:
    """The words with A for each amount and U for each unit that stands alone, and those amounts and units."""
    for spelling, regular in _SPELLINGS:
        words = pattern(spelling).sub(regular, words)
    tokens = pattern(_TOKEN).findall(words)
    shape, amounts, targets, at = "", [], [], 0
    while at < len(tokens):
        is_number = tokens[at][-1].isdecimal()
        start = at + is_number + (is_number and tokens[at + 1 : at + 2] == [" "])
        unit, end = _unit_at(tokens, start, is_number)
        if unit is None:
            shape, at = shape + tokens[at], at + 1
            continue
        if not is_number:
            shape, targets = f"{shape}U", [*targets, unit]
        elif (joint := pattern(r"A(?:,| and)? ?$").search(shape)) and _goes_on(amounts[-1], unit):
            shape = shape[: joint.start() + 1]
            amounts[-1].append((value_of(tokens[at]), unit))
        else:
            shape, amounts = f"{shape}A", [*amounts, [(value_of(tokens[at]), unit)]]
        at = end
    return shape, amounts, targets


def _unit_at(tokens: list[str], start: int, after_number: bool) -> tuple[Unit | None, int]:
    if start >= len(tokens) or tokens[start] not in _first_words():
        return None, start
    for end in range(min(start + _LONGEST_NAME, len(tokens)), start, -1):
        name = "".join(tokens[start:end])
        if name[-1] in " .-" or not (unit := find_unit(name)):
            continue
        rest = "".join(tokens[end:])
        is_inch = not rest or (after_number and pattern(r" (?:in|to|into|is|as|=)\b|[,.?]").match(rest))
        if name != "in" or is_inch:
            return unit, end
    return None, start


def _goes_on(parts: list[Part], unit: Unit) -> bool:
    """Whether this is the 6 oz of 7 lb 6 oz."""
    value, last = parts[-1]
    return value > 0 and last.measure == unit.measure != "temperature" and last.size > unit.size


@cache
def _first_words() -> frozenset[str]:
    return frozenset(re.split(r"[ /]", name)[0] for name in [*everyday_units(), "u"])
