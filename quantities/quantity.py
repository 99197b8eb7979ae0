"""A quantity: one amount that a text mentions."""

from dataclasses import dataclass
from decimal import Decimal

from .unit_names import METRES


@dataclass(frozen=True, slots=True)
class Quantity:
    kind: str
    """Such as "money", "length", "percent", "speed" or "duration"; "number" for a bare number."""
    value: Decimal
    unit: str
    """An ISO currency code or a pint name; empty for a bare number."""
    span: tuple[int, int]
    """Where the number and its unit stand. The words of `per` come after it."""
    per: str | None = None
    """What a rate is for each of: "night" in "$90 a night"."""
    ambiguous: bool = False
    """Whether the reading is a choice: "5K", "1.459", "10 pounds", "5m", one end of a range."""

    @property
    def metres(self) -> Decimal:
        if self.kind != "length":
            raise ValueError(f"Only a length has metres, and this is {self.kind}.")
        return self.value * METRES[self.unit]
