"""Checks that a figure which a model gives stands in the user's own words."""

import re
from decimal import Decimal

from ...ledger.labels.missed import can_stand_for
from ...ledger.trip.amounts import read_unit, unit_words
from ...quantities import find_quantities
from ...quantities.facts import Unanswerable
from ...quantities.numbers import find_numbers, read_number

MOST_INFERRED = 31
"""A count up to this may follow from the words: "each" in a group of four, "Monday to Thursday"."""


def check_stated(value: Decimal, message: str, quote: str | None) -> None:
    """An amount that code does not read as a number, such as "four sixty" or "a fiver", must be quoted."""
    size = abs(value)
    if not size or size in _figures(message):
        return
    words = " ".join((quote or "").lower().split())
    if not (words and re.search(rf"(?<!\w){re.escape(words)}(?!\w)", " ".join(message.lower().split()))):
        raise Unanswerable(f"{value:f} is not in the message. An amount must be as written or quoted.")
    if not can_stand_for(words, size) or read_number(words) not in (None, size):
        raise Unanswerable(f"“{quote}” does not say {value:f}. An amount must be as written.")


def check_count(times: Decimal, message: str) -> None:
    if times not in range(1, MOST_INFERRED + 1) and times not in _figures(message):
        raise Unanswerable(f"The count {times:f} is not in the message.")


def stated_unit(value: Decimal, message: str, given: str) -> str:
    """The unit that the user wrote with this amount, if they wrote just one. Else the model's."""
    found = [
        q for q in find_quantities(message) if q.kind in ("money", "length") and abs(q.value) == abs(value)
    ]
    written = {unit_words(message, quantity) for quantity in found if not (quantity.ambiguous and given)}
    if len(written) != 1:
        return given
    # The model may still say which dollar a "$" is.
    return read_unit(*written, meant) or given if given and (meant := read_unit(given)) else written.pop()


def _figures(text: str) -> set[Decimal]:
    """Every reading of every number, since "1.500" is fifteen hundred to some."""
    numbers = list(find_numbers(text))
    grouped = {number.value * 1000 for number in numbers if number.ambiguous}
    amounts = {abs(quantity.value) for quantity in find_quantities(text, numbers=True)}
    return {number.value for number in numbers} | grouped | amounts
