"""Text to numbers: mentions, units, arithmetic, plain questions and the number check."""

from .mentions import find_quantities
from .quantity import Quantity

__all__ = ["Quantity", "find_quantities"]
