"""Units, and what a written figure can honestly stand for: "$137" for $137.40, "about $140" for $137."""

import re
from datetime import date
from decimal import MAX_PREC, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from ..currencies import CODES, FAMILIES, usual_member
from ..formatting import format_distance, format_money, format_number
from ..markers import unit_named
from ..unit_names import METRES
from ..unit_table import ABSOLUTE_ZERO
from ..units import find_unit
from .words import field_parts

NAMING = ("date", "time", "code", "rank")
"""The kinds of figure that name something. A date's value is its digits, and a time's its minutes."""
NO_YEAR = date(4, 1, 1)  # a leap year, so that February 29 can be read

_EXACT = Context(prec=MAX_PREC)
_SCALED = re.compile(r"\d ?(?:[kKMBT]|bn|thousand|[mb]illion|trillion|lakh|crore)\b")
_ABOUT = re.compile(
    r"(?:[~≈]|\b(?:about|around|roughly|approx\w*\.?|nearly|almost|close to|near|some|circa|call it|say"
    r"|round(?:ed|s|ing)?(?: \w+){0,2}|etwa|rund|environ|unos|unas|cerca de)|約|约) ?(?:an? )?$"
)
_OR_SO = re.compile(r"[ -]?(?:ish|or so|odd)\b|,? (?:give or take|more or less)")
_BELOW = re.compile(r"(?:<|\b(?:under|less than|fewer than|below|shy of|short of|within|not quite)) ?$")
_ABOVE = re.compile(r"(?:\w >|\b(?:over|more than|above|at least|upwards of|past|exceed\w*)) ?$")
_SUFFIXES = {"s": "second", "c": "celsius", "f": "fahrenheit", "m": "meter", "ms": "millisecond"}
_SUFFIXES |= {
    "days": "day",
    "h": "hour",
    "hours": "hour",
    "mb": "megabyte",
    "gb": "gigabyte",
    "tb": "terabyte",
}
_NO_UNITS = re.compile(r"in|min|second|day|week|month|year|hour|all|top|won|try|point|[^\W\d]")
_BARELY = re.compile(r"(?:just|little|bit|slightly) \w+ (?:\w+ )?$")


class Scale(NamedTuple):
    measure: str
    symbol: str
    size: Decimal = Decimal(1)
    zero: Decimal = Decimal(0)


@lru_cache(maxsize=1024)
def scale(unit: str) -> Scale:
    if unit in CODES:
        return Scale("money", unit)
    known = find_unit(unit.replace(" ", "").replace("delta_", "")) if unit else None
    if not known:
        return Scale(unit, "%" if unit == "percent" else unit)
    size = Decimal(known.size.numerator) / known.size.denominator
    return Scale(
        "duration" if known.measure == "time" else known.measure,
        known.symbol,
        size,
        Decimal(ABSOLUTE_ZERO.get(unit, 0)),
    )


@lru_cache(maxsize=4096)
def unit_called(name: str) -> tuple[str, Decimal] | None:
    """The unit that a heading or a field names, and the worth of one of it: "Miles", "km/h", "cents"."""
    if unit := unit_named(name):
        name = "dollar" if unit.name == "cent" else unit.name
        return usual_member(name) if unit.kind == "money" and name in FAMILIES else name, unit.scale
    known = find_unit(name) if len(name) > 2 or name.lower() == "kw" else None
    return (known.name, Decimal(1)) if known else None


@lru_cache(maxsize=4096)
def unit_of_field(name: str) -> tuple[str, Decimal] | None:
    """The unit that "total_cents", "Distance (km)" or "Miles driven" gives the numbers under it."""
    parts = [part.lower() if part[1:].islower() else part for part in field_parts(name)]
    if "per" in parts:
        parts = [part for part in parts if part.upper() in (*"$€£¥", "USD", "EUR", "GBP", "CENTS")]
    is_window = re.search(r"(?<![^\W_])\d+_?(?:h|hours|days)$", name)  # `rain_3h` is no length of time
    if len(parts) > 1 and parts[-1].lower() in _SUFFIXES and not is_window:
        return unit_called(_SUFFIXES[parts[-1].lower()])
    names = [part for part in parts if not _NO_UNITS.fullmatch(part)]
    return next(filter(None, map(unit_called, reversed(names))), None)


def date_digits(day: date) -> Decimal:
    return Decimal(day.year * 10_000 + day.month * 100 + day.day)


def as_date(digits: Decimal) -> date:
    return date(int(digits) // 10_000, int(digits) // 100 % 100, int(digits) % 100)


def converted(value: Decimal, unit: str, target: str, is_difference: bool = False) -> Decimal | None:
    """The value in another unit. None for another measure or currency; unchanged when a unit is unknown."""
    if unit == target or not unit or not target:
        return value
    old, new = scale(unit), scale(target)
    if old.measure != new.measure or old.measure == "money":
        return None
    if is_difference or "delta_" in unit + target:
        return value * old.size / new.size
    return (value - old.zero) * old.size / new.size + new.zero


def show(value: Decimal, unit: str) -> str:
    if unit == "date":
        day = as_date(value)
        return f"{day:%B} {day.day}" + (f", {day.year}" if day.year != NO_YEAR.year else "")
    if unit == "time":
        return f"{int(value) // 60:02}:{int(value) % 60:02}"
    if unit in METRES:
        return format_distance(value * METRES[unit], unit)
    if unit in CODES:
        return format_money(value, unit).removesuffix(".00")
    symbol = scale(unit).symbol
    return f"{format_number(value, 2)}{'' if symbol[:1] in '%°' else ' '}{symbol}"


def has_fraction(value: Decimal) -> bool:
    return value != value.to_integral_value()


def is_bound(lead: str) -> bool:
    return bool(_BELOW.search(lead[-16:]) or _ABOVE.search(lead[-16:]))


def is_hedged(lead: str, tail: str) -> bool:
    return bool(_ABOUT.search(lead[-24:]) or _OR_SO.match(tail))


def bounds(value: Decimal, written: str, lead: str, tail: str, is_spoken: bool) -> tuple[Decimal, Decimal]:
    """The least and greatest true value, given the words on either side. "A third" is spoken, and rough."""
    size, lead = value.copy_abs(), lead[-24:]
    if is_spoken:
        margin = size * (18 if is_hedged(lead, tail) else 7) / 100
        if _ABOVE.search(lead):
            return value, value * 2
        return (Decimal(0), value) if _BELOW.search(lead) else (value - margin, value + margin)
    _, digits, zeros = value.normalize(_EXACT).as_tuple()
    round_step = Decimal(5 if digits[-1] == 5 else 1).scaleb(int(zeros))  # 10 for 140, 50 for 150
    margin = Decimal(5).scaleb(min(0, int(value.as_tuple().exponent)) - 1)
    if _SCALED.search(written):
        margin = min(Decimal(5).scaleb(int(zeros) - 1), size / 20)
    if is_hedged(lead, tail):
        margin = max(margin, min(round_step / 2, size * Decimal("0.08")))
    elif int(zeros) >= 2 and not lead.rstrip().endswith("="):
        margin = max(margin, min(Decimal(5).scaleb(int(zeros) - 1), size / 200))
    elif "°" not in written and margin >= Decimal("0.5"):
        margin = min(margin, size / 8)  # 1.5 miles is not "2 miles", but 1.6 degrees is "2°"
    low, high = _EXACT.subtract(value, margin), _EXACT.add(value, margin)
    if not is_bound(lead):
        return (low, value) if lead.endswith(("nearly ", "almost ")) and value > 0 else (low, high)
    # Only a round figure is a bound: "over 9.3 miles" is how far it was.
    is_round, is_close = size <= 20 * round_step and int(zeros) >= 0, _BARELY.search(lead)
    if _BELOW.search(lead):
        return min(low, value - size / (10 if is_close or not is_round else 3)), value
    if is_round or is_close:
        return value, max(high, value + size / (6 if is_close else 2))
    return low, high
