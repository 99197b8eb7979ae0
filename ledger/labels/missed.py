"""An amount that code missed, which the model may add only by quoting its words."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any

from ...quantities.currencies import CODES
from ...quantities.markers import unit_named
from ...quantities.numbers import find_numbers
from ...quantities.sentences import sentence_spans
from ..entries import PASSAGE_REACH, Entry

LONGEST_QUOTE = 60
LARGEST = 10**12


def missed_entry(
    label: Mapping[str, Any], text: str, part: range, taken: Sequence[tuple[int, int]]
) -> Entry | None:
    """Its entry, at the first place in this part where the quote stands and no other amount does."""
    quote, value, unit = label.get("quote"), label.get("value"), _unit(label.get("unit"))
    if not isinstance(quote, str) or type(value) not in (int, float) or not unit:
        return None
    amount = abs(Decimal(str(value)))
    if not 0 < len(quote.strip()) <= LONGEST_QUOTE or not can_stand_for(quote, amount):
        return None
    words = re.compile(rf"(?i)(?<![a-z\d])(?<!\d[.,]){_spaced(quote)}(?![a-z\d]|[.,]\d)")
    for found in words.finditer(text, part.start, part.stop):
        if not any(start < found.end() and found.start() < end for start, end in taken):
            kind = "money" if unit in CODES or unit == "%" else "length"
            return Entry(0, kind, found[0], found.span(), "", _passage(text, found.span()), amount, unit)
    return None


def can_stand_for(words: str, value: Decimal) -> bool:
    """Whether a quote may mean this value. Figures must give it; "a fiver" is the model's to understand."""
    if not value.is_finite() or not 0 < value < LARGEST:
        return False
    numbers = [number.value for number in find_numbers(words)]
    if not any(map(str.isdigit, words)):
        return any(map(str.isalpha, words))
    # "4 50" is 4.50, "25k" is 25,000, and "80c" is 0.80.
    with_cents = [whole + cents / 100 for whole, cents in pairwise(numbers)]
    scales = (1, 1000, 10**6, Decimal("0.01")) if any(map(str.isalpha, words)) else (1,)
    return value in with_cents or any(value == number * scale for number in numbers for scale in scales)


def _passage(text: str, span: tuple[int, int]) -> str:
    """The sentence that an amount stands in."""
    floor = max(span[0] - PASSAGE_REACH, 0)
    near = text[floor : span[1] + PASSAGE_REACH]
    sentence = next(each for each in sentence_spans(near) if span[0] - floor in each)
    return near[sentence.start : sentence.stop].strip()


def _spaced(quote: str) -> str:
    return r"\s{1,9}".join(map(re.escape, quote.split()))


def _unit(given: object) -> str:
    if not isinstance(given, str):
        return ""
    if given.upper() in CODES or given == "%":
        return given.upper()
    unit = unit_named(given)
    return unit.name if unit and unit.kind == "length" else ""
