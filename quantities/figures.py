"""A result as a line to read: rounded for the eye, and marked when it was."""

import re
from decimal import Decimal

from .formatting import format_number

_SHOWN_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?(?:e-\d+)?")


def figure(value: Decimal, places: int = 10) -> str:
    return f"{value:.6e}" if value and value.adjusted() < -12 else format_number(value, places)


def equation(given: str, shown: str, value: Decimal) -> str:
    """Join the two sides with =, or with ≈ if `shown` rounds the value."""
    is_exact = Decimal(_SHOWN_NUMBER.findall(shown)[0].replace(",", "")) == value.copy_abs()
    return f"{given} {'=' if is_exact else '≈'} {shown}"
