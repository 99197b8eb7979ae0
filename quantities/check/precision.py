"""What a written figure can honestly stand for: "$137" for $137.40, "about $140" for $137."""

import re
from decimal import MAX_PREC, Context, Decimal

from . import cues

_EXACT = Context(prec=MAX_PREC)
_SCALED = re.compile(r"\d ?(?:k|K|M|B|bn|thousand|million|billion|trillion|lakh|crore)\b")
_ROUGH = Decimal("0.08")
_LOOSE_BOUND = Decimal("1.5")


def bounds(value: Decimal, written: str, before: str, after: str) -> tuple[Decimal, Decimal]:
    """The least and greatest true value, given the words on either side."""
    size, before = value.copy_abs(), before[-24:]
    margin = _last_place(value, written) / 2
    if size < 5 and value == value.to_integral_value() and "°" not in written:
        margin = min(margin, size / 8)  # 1.5 miles is not "2 miles"
    below, above = cues.BELOW.search(before), cues.ABOVE.search(before)
    hedged = cues.ABOUT.search(before) or cues.ABOUT_AFTER.match(after)
    if hedged or size >= 1000:
        rough = min(_round_step(value) / 2, size * (_ROUGH if hedged else Decimal("0.005")))
        margin = max(margin, rough, _last_place(value, written) / 2 if hedged else 0)
    low, high = _EXACT.subtract(value, margin), _EXACT.add(value, margin)
    reach = size / 10 if re.search(r"(?:just|little|bit|slightly|touch) \w+ (?:\w+ )?$", before) else None
    if below:
        return min(low, value - (reach or size - size / _LOOSE_BOUND)), value
    if above:
        return value, max(high, value + (reach or size * _LOOSE_BOUND - size))
    return (low, value) if cues.FALLING_SHORT.search(before) and value > 0 else (low, high)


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
