"""What a written figure can honestly stand for: "$137" for $137.40, "about $140" for $137."""

import re
from decimal import MAX_PREC, Context, Decimal

from . import cues

_EXACT = Context(prec=MAX_PREC)
_SCALED = re.compile(r"\d ?(?:k|K|M|B|bn|thousand|million|billion|trillion|lakh|crore)\b")
_ROUGH = Decimal("0.08")
_CLOSE = Decimal("0.005")
_HALF = Decimal("0.5")


def bounds(value: Decimal, written: str, before: str, after: str) -> tuple[Decimal, Decimal]:
    """The least and greatest true value, given the words on either side."""
    size, before = value.copy_abs(), before[-24:]
    is_hedged = bool(cues.ABOUT.search(before) or cues.ABOUT_AFTER.match(after))
    margin = _margin(value, written, is_hedged, before)
    low, high = _EXACT.subtract(value, margin), _EXACT.add(value, margin)
    # Only a round figure is a bound: "over 9.3 miles" is how far it was.
    is_round = size <= 20 * _round_step(value) and (value == value.to_integral_value() or size % _HALF == 0)
    is_close = cues.BARELY.search(before)
    if cues.BELOW.search(before):
        return min(low, value - size / (10 if is_close or not is_round else 3)), value
    if cues.ABOVE.search(before) and (is_round or is_close):
        # "A little over two" reaches as far as rounding to two would.
        return value, max(
            high, value + size / (10 if is_close else 2), value + _last_place(value, written) / 2
        )
    return (low, value) if cues.FALLING_SHORT.search(before) and value > 0 else (low, high)


def _margin(value: Decimal, written: str, is_hedged: bool, before: str) -> Decimal:
    size, margin = value.copy_abs(), _last_place(value, written) / 2
    if is_hedged:
        return max(margin, min(_round_step(value) / 2, size * _ROUGH))
    if _zeros(value) >= 2 and not cues.RESULT.search(before):
        return max(margin, min(Decimal(1).scaleb(_zeros(value)) / 2, size * _CLOSE))
    # 1.5 miles is not "2 miles", but 1.6 degrees is "2°".
    return margin if "°" in written or margin < _HALF else min(margin, size / 8)


def _last_place(value: Decimal, written: str) -> Decimal:
    """The worth of the last digit written: 0.1 in "9.3", 100,000 in "2.1 million"."""
    if _SCALED.search(written):
        return min(Decimal(1).scaleb(_zeros(value)), value.copy_abs() / 10)
    return Decimal(1).scaleb(min(0, int(value.as_tuple().exponent)))


def _round_step(value: Decimal) -> Decimal:
    """The coarsest step that the value is a round number of: 10 for 140, 5 for 135, 50 for 150."""
    digits = value.normalize(_EXACT).as_tuple().digits
    return Decimal(5 if digits[-1] == 5 else 1).scaleb(_zeros(value))


def _zeros(value: Decimal) -> int:
    return int(value.normalize(_EXACT).as_tuple().exponent)
