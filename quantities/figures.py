"""A result as a line to read: rounded for the eye, and marked when it was."""

from decimal import Decimal

from .formatting import format_number

PLACES = 10


def figure(value: Decimal, places: int = PLACES) -> str:
    return f"{value:.6e}" if value.adjusted() < -PLACES else format_number(value, places)


def equation(given: str, shown: str, value: Decimal, places: int = PLACES) -> str:
    """Join the two sides with ≈ if showing `value` to so many places rounds it."""
    is_exact = Decimal(figure(value, places).replace(",", "")) == value
    return f"{given} {'=' if is_exact else '≈'} {shown}"
