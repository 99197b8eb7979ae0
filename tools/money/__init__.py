"""Currencies and coins."""

from .conversion import convert_currency
from .rates import Rate, get_rate

__all__ = ["Rate", "convert_currency", "get_rate"]
