"""Worked-out amounts as facts: plain numbers, money, percentages and measures."""

import re
from decimal import Decimal

from .arithmetic import evaluate
from .currencies import CODES
from .facts import Fact
from .formatting import equation, figure, format_money, in_full
from .units import unit_named


def calculate(expression: str, unit: str | None = None) -> Fact:
    """The expression, as it was read, and its value."""
    value = evaluate(expression)
    shown = re.sub(r" ?\*\* ?", "^", " ".join(expression.split()).rstrip("= "))
    shown = re.sub(r" ?\* ?", " × ", shown)  # Markdown would take a pair of asterisks for emphasis.
    return amount_fact(re.sub(r"(?<=\.\d{12})\d+", "…", shown), value, unit)


def amount_fact(given: str, value: Decimal, unit: str | None) -> Fact:
    shown = show_amount(value, unit)
    return Fact("calculate", equation(given, shown, value), in_full(value), unit)


def show_amount(value: Decimal, unit: str | None) -> str:
    if unit in CODES:
        return format_money(value, unit)
    if unit == "percent":
        return f"{figure(value, 4)}%"
    return known.show(value) if unit and (known := unit_named(unit)) else figure(value)
