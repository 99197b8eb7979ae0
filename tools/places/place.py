"""A place on the map, and matching its name however it is written."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from ...quantities.formatting import format_distance, rounded
from ...quantities.unit_names import METRES
from ...quantities.zones import folded
from ...runtime import run
from .short_names import CITIES, REGIONS

EARTH_RADIUS_METRES = 6_371_009
_ABBREVIATIONS = {"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort"}


@dataclass(frozen=True)
class Place:
    name: str
    latitude: float
    longitude: float
    regions: tuple[str, ...] = ()
    """What it lies in, from the smallest up to the country."""
    country: str = ""
    """An ISO code."""
    zone: str = ""
    source: str = ""

    def __str__(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, (self.name, *self.regions))))

    def lies_in(self, region: str) -> bool:
        """Whether `region` is its state, country or both: "Oregon", "OR", "Oregon, USA"."""
        rest = f" {fold(region)} "
        names = {fold(name) for name in (*self.regions, self.country) if name}
        names |= {short for short, full in REGIONS if full in names}
        for name in sorted(names, key=len, reverse=True):
            rest = rest.replace(f" {name} ", " ")
        return not rest.strip()

    def metres_to(self, other: "Place") -> Decimal:
        """In a straight line over the globe."""
        here, there = math.radians(self.latitude), math.radians(other.latitude)
        across = math.sin(math.radians(other.longitude - self.longitude) / 2) ** 2
        half_chord = math.sqrt(math.sin((there - here) / 2) ** 2 + math.cos(here) * math.cos(there) * across)
        return Decimal(round(2 * EARTH_RADIUS_METRES * math.asin(min(half_chord, 1))))

    def is_imperial(self, asked: str | None = None) -> bool:
        """The units asked for, else the user's own, else those that are usual here."""
        system = asked or run.preferences().unit_system
        return system == "imperial" if system else self.country == "US"


def show_distance(metres: Decimal, imperial: bool) -> str:
    unit = "mile" if imperial else "kilometer"
    return format_distance(rounded(metres / METRES[unit], 1 if metres > 1000 else 2) * METRES[unit], unit)


def fold(name: str) -> str:
    """Lower case, without accents, punctuation or "the": St. Étienne is saint etienne."""
    words: list[str] = re.findall(r"\w+", folded(name))
    return " ".join(_ABBREVIATIONS.get(word, word) for word in words if word != "the")


def in_full(name: str) -> str:
    return CITIES.get(fold(name), " ".join(name.split()))


def readings(name: str) -> Iterator[tuple[str, str]]:
    """The ways to split a name into a town and its region, likeliest first: "Paris, France", "Austin TX"."""
    town, comma, region = name.partition(",")
    yield town.strip(), region.strip()
    words = [] if comma else name.split()
    for length in (1, 2):
        if len(words) > length:
            yield " ".join(words[:-length]), " ".join(words[-length:])
