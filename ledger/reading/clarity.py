"""What can leave the amounts of a plain message in doubt all the same."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..entries import ME
from .arithmetic import BOTH_WAYS, COUNTED, PART, RATE, REFUNDED
from .claims import Claim
from .repeats import AGREES, CONVERTED
from .roles import NOT_SPENT

_PLAIN_RULES = ("", NOT_SPENT, COUNTED, BOTH_WAYS, PART, RATE, REFUNDED, CONVERTED, AGREES)
_GROUPED = re.compile(r"\d(?: \d{3}|\.\d00)\b")
_FOR_SOMEONE = re.compile(r" to [A-Z]| of the |[^.\n]{0,60} for (?:[A-Z]|h(?:is|er)\b|\w+(?: own|self)\b)")


def are_clear(text: str, claims: Sequence[Claim]) -> bool:
    if any(_is_a_second_price(*pair) for pair in pairwise(claims)):
        return False
    return not any(
        claim.why not in _PLAIN_RULES
        or (claim.counted and claim.peers > 0 and "total " in claim.before)
        or _has_two_readings(text, claim)
        or _lacks_its_count(claim)
        or _is_for_someone(text, claim)
        or (claim.payer.islower() and claim.payer != ME)  # "sam paid" has the shape of "gladly paid"
        for claim in claims
    )


def _is_a_second_price(earlier: Claim, claim: Claim) -> bool:
    """It may replace the first or be part of it: "$120, $138 after tax", "$60: $50 for food"."""
    is_unnamed = not claim.label and not claim.why
    return earlier.is_money and claim.is_money and (is_unnamed or earlier.after == ": ")


def _has_two_readings(text: str, claim: Claim) -> bool:
    """Thousands set off by a space or a point are usual, but not in dollars, pounds or miles."""
    quantity = claim.quantity
    is_grouped = _GROUPED.search(text, *quantity.span) and quantity.unit not in ("USD", "GBP", "mile")
    return quantity.ambiguous and not is_grouped


def _lacks_its_count(claim: Claim) -> bool:
    beside = claim.sentence.word(claim.at - 1), claim.sentence.word(claim.at + 1)
    is_a_rate = claim.quantity.per not in (None, "gallon", "liter") and claim.why != BOTH_WAYS
    is_of_several = beside[0] in ("NUMBER", "x") or beside[1] in ("x", "each", "apiece")
    return claim.times == 1 and (is_a_rate or (claim.is_money and is_of_several))


def _is_for_someone(text: str, claim: Claim) -> bool:
    """The whole group does not share in "I paid €30 for Ben's ticket"."""
    return bool(claim.payer and _FOR_SOMEONE.match(text, claim.quantity.span[1]))
