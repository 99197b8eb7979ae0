"""Measurements and weather codes, written out for people."""

from decimal import Decimal
from typing import Literal, NamedTuple

from ...quantities.facts import Fact
from ...quantities.formatting import format_number, rounded
from ...quantities.unit_names import METRES
from ..places.place import Place

Units = Literal["metric", "imperial"] | None

_SKIES = """0 clear, 1 mostly clear, 2 partly cloudy, 3 overcast, 45 fog, 48 rime fog, 51 light drizzle,
    53 drizzle, 55 dense drizzle, 56 light freezing drizzle, 57 dense freezing drizzle, 61 light rain,
    63 rain, 65 heavy rain, 66 light freezing rain, 67 heavy freezing rain, 71 light snow, 73 snow,
    75 heavy snow, 77 snow grains, 80 light showers, 81 showers, 82 violent showers, 85 light snow showers,
    86 heavy snow showers, 95 thunderstorm, 96 strong thunderstorm, 99 severe thunderstorm"""
SKIES = {Decimal(code): sky for code, sky in (entry.split(maxsplit=1) for entry in _SKIES.split(","))}
_WINDS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")


class Scale(NamedTuple):
    """Shows a metric value in some unit. What it says of a missing value is empty."""

    symbol: str
    unit: str
    places: int = 0
    size: Decimal = Decimal(1)
    """Of its degree or unit, in the metric one."""
    zero: int = 0
    factor: Decimal = Decimal(1)

    def of(self, metric: Decimal) -> Decimal:
        return metric * self.factor / self.size + self.zero

    def show(self, metric: Decimal | None, wording: str = "{}") -> str:
        if metric is None:
            return ""
        return wording.format(format_number(rounded(self.of(metric), self.places)) + self.symbol)

    def fact(self, source: str, text: str, metric: Decimal | None, credit: str) -> Fact:
        if metric is None:
            return Fact(source, text, credit=credit)
        return Fact(source, text, f"{self.of(metric):f}", self.unit, credit)


class Scales(NamedTuple):
    temperature: Scale
    warming: Scale
    wind: Scale
    rain: Scale
    snow: Scale
    wave: Scale
    flow: Scale


PERCENT = Scale("%", "percent")
METRIC = Scales(
    temperature=Scale("°C", "degree_Celsius", 1),
    warming=Scale("°C", "delta_degree_Celsius", 1),
    wind=Scale(" km/h", "kilometer / hour"),
    rain=Scale(" mm", "millimeter", 1),
    snow=Scale(" cm", "centimeter", 1),
    wave=Scale(" m", "meter", 1),
    flow=Scale(" m³/s", "meter ** 3 / second", 2),
)
IMPERIAL = Scales(
    temperature=Scale("°F", "degree_Fahrenheit", 1, zero=32, factor=Decimal("1.8")),
    warming=Scale("°F", "delta_degree_Fahrenheit", 1, factor=Decimal("1.8")),
    wind=Scale(" mph", "mile / hour", 0, METRES["mile"] / 1000),
    rain=Scale(" inches", "inch", 2, METRES["inch"] * 1000),
    snow=Scale(" inches", "inch", 1, METRES["inch"] * 100),
    wave=Scale(" ft", "foot", 1, METRES["foot"]),
    flow=Scale(" ft³/s", "foot ** 3 / second", 0, METRES["foot"] ** 3),
)


def scales_for(place: Place, units: Units = None) -> Scales:
    return IMPERIAL if place.is_imperial(units) else METRIC


def sky(code: Decimal | None) -> str:
    return "" if code is None else SKIES.get(code, "")


def coming_from(degrees: Decimal | None) -> str:
    return "" if degrees is None else f" from the {_WINDS[round(degrees / 45) % 8]}"


def listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))
