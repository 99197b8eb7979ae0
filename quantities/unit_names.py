"""The words for units of measure, and what a rate can be for each of."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from .unit_table import rows


class Unit(NamedTuple):
    kind: str
    name: str
    """An ISO currency code, a pint name, or a family of currencies such as "dollar"."""
    scale: Decimal = Decimal(1)
    """0.01 for cents."""


METRES = {name: Decimal(size) for measure, name, size, *_ in rows() if measure == "length"}


# Running text has the table's units of these kinds, and of no others.
_KINDS = {kind: kind for kind in ("length", "mass", "volume", "area", "speed", "storage", "temperature")}
_KINDS |= {"energy": "energy", "time": "duration", "fuel economy": "fuel_economy"}
# There these are more often something else.
_ALSO_WORDS = re.compile(r"au|st|gm|cc|[fm]ps|meg|gig|bits?|wh|[skcfj]")
# What only running text has: marks, other languages, and units with no fixed size.
_MORE = {
    ("length", "kilometer"): "kilo meter, kilómetro, kilomètre, quilômetro, chilometri, км, 公里",
    ("length", "mile"): "miler, milla, milha, meile, meilen, miglia, миль, мили, 英里, マイル",
    ("length", "nautical_mile"): "NM, sea mile",
    ("length", "inch"): '"',
    ("length", "foot"): "'",
    ("percent", "percent"): "%, percent, per cent, pct, percentage point",
    (
        "temperature",
        "degree_Celsius",
    ): "C, ℃, ºc, ° c, ° celsius, deg c, degree c, degrees c, "
    "degree celsius, degrees celsius, degrees centigrade",
    ("temperature", "degree_Fahrenheit"): "F, ℉, ºf, ° f, ° fahrenheit, deg f, degree f, degrees f, "
    "degree fahrenheit, degrees fahrenheit",
    ("angle", "degree"): "°, º, degree",
    ("angle", "radian"): "radian",
    ("duration", "month"): "month",
    ("duration", "year"): "year, yr",
}


def _spelt() -> Iterator[tuple[str, Unit]]:
    for measure, name, _, symbol, others in rows():
        if measure in _KINDS:
            unit = Unit(_KINDS[measure], name.replace("/", " / ").replace("**", " ** "))
            words = (unit.name.replace("_", " ").lower(), symbol.lower(), *others)
            yield from ((word, unit) for word in words if not _ALSO_WORDS.fullmatch(word))
    for (kind, name), words in _MORE.items():
        yield from ((word, Unit(kind, name)) for word in words.split(", "))


MEASURES = dict(_spelt())
MEASURES |= {
    f"{word}s": unit for word, unit in MEASURES.items() if len(word) > 1 and word not in ("in", "mi")
}

POWERS = {"square": 2, "sq": 2, "squared": 2, "²": 2, "2": 2, "cubic": 3, "cu": 3, "cubed": 3, "³": 3, "3": 3}

# After "a" only these make a rate: "$90 a night", but not "paid $9 a taxi driver had asked for".
_RATE_WORDS = """night person head piece pop ticket adult child kid couple share dozen ride trip way leg lap
    bottle glass plate slice scoop round game session visit room bed seat bag box pack load tank unit item
    serving meal drink class lesson pair barrel"""
RATE_WORDS = frozenset(_RATE_WORDS.split())
RATE_SHORTHAND = {"mo": "month", "nt": "night", "ea": "each", "pp": "person", "pax": "person", "s": "second"}
