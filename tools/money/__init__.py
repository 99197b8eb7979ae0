"""Currencies and coins."""

from .rates import Rate, get_rate

__all__ = ["Rate", "get_rate"]
