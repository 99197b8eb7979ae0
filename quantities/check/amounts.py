"""Known amounts, and whether one lies in a range given in any unit."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ..currencies import CODES, FAMILIES, usual_member
from ..markers import unit_named
from ..unit_table import ABSOLUTE_ZERO
from ..units import find_unit

TEMPERATURES = ("degree_Celsius", "degree_Fahrenheit")

Amount = tuple[Decimal, str]
"""A value and its unit, which is empty when it is not known."""


class Scale(NamedTuple):
    measure: str
    name: str
    size: Decimal = Decimal(1)
    zero: Decimal = Decimal(0)


@lru_cache(maxsize=1024)
def scale(unit: str) -> Scale:
    if unit in CODES:
        return Scale("money", unit)
    known = find_unit(unit.replace(" ", "").replace("delta_", "")) if unit else None
    if not known:
        return Scale(unit, unit)
    size = Decimal(known.size.numerator) / known.size.denominator
    return Scale(known.measure, known.name, size, Decimal(ABSOLUTE_ZERO.get(unit, 0)))


def unit_called(name: str, dollar: str = "USD") -> str | None:
    """The unit that a heading, key or field names: "Miles", "$", "km/h"."""
    unit = unit_named(name)
    if not unit:
        return scale(name).name if scale(name).measure == "speed" else None
    if unit.kind == "money" and unit.name in FAMILIES:
        return dollar if unit.name == "dollar" else usual_member(unit.name)
    return unit.name


def converted(value: Decimal, unit: str, target: str) -> Decimal | None:
    """The value in another unit. None for another measure or currency; unchanged when a unit is unknown."""
    if unit == target or not unit or not target:
        return value
    old, new = scale(unit), scale(target)
    if old.measure != new.measure or old.measure == "money":
        return None
    if "delta_" in unit + target:
        return value * old.size / new.size
    return (value - old.zero) * old.size / new.size + new.zero


class Range(NamedTuple):
    """The true values that a written figure can stand for."""

    low: Decimal
    high: Decimal
    unit: str

    def to(self, unit: str) -> "Range | None":
        if unit == self.unit or not unit or not self.unit:
            return self
        low, high = converted(self.low, self.unit, unit), converted(self.high, self.unit, unit)
        if low is None or high is None:
            return None
        # A conversion by a rounded factor may be out by one in its last digit.
        slack = min(abs(high) * Decimal("0.004"), high - low) if scale(unit).measure != "temperature" else 0
        return Range(low - slack, high + slack, unit)


class Pool:
    """Amounts sorted by unit, so that a look-up stays quick among many."""

    def __init__(self, amounts: Iterable[Amount]) -> None:
        values: defaultdict[str, set[Decimal]] = defaultdict(set)
        for value, unit in amounts:
            values[unit].add(value)
        self.by_unit = {unit: sorted(found) for unit, found in values.items()}
        self.measures = {scale(unit).measure for unit in values}

    def holds(self, ranges: Iterable[Range]) -> bool:
        for wanted in ranges:
            # A number with no unit may be in any currency that is spoken of, but in no other.
            if wanted.unit in CODES and "money" in self.measures and wanted.unit not in self.by_unit:
                continue
            for unit, values in self.by_unit.items():
                if within := wanted.to(unit):
                    at = bisect_left(values, within.low)
                    if at < len(values) and values[at] <= within.high:
                        return True
        return False

    def few(self, unit: str, most: int) -> list[Decimal]:
        """The amounts that compare with a unit, in it; none if there are too many to combine honestly."""
        alike = [own for own in self.by_unit if converted(Decimal(1), own, unit) is not None]
        for units in (alike, [own for own in alike if bool(own) == bool(unit)]):
            if sum(len(self.by_unit[own]) for own in units) <= most:
                return [
                    converted(each, own, unit) or Decimal(0) for own in units for each in self.by_unit[own]
                ]
        return []
