"""The words for units of measure, and what a rate can be for each of."""

from decimal import Decimal
from typing import NamedTuple


class Unit(NamedTuple):
    kind: str
    name: str
    """An ISO currency code, a pint name, or a family of currencies such as "dollar"."""
    scale: Decimal = Decimal(1)
    """0.01 for cents."""


METRES = {
    name: Decimal(size)
    for name, size in {
        "nanometer": "1e-9",
        "micrometer": "1e-6",
        "millimeter": "0.001",
        "centimeter": "0.01",
        "decimeter": "0.1",
        "meter": "1",
        "kilometer": "1000",
        "inch": "0.0254",
        "foot": "0.3048",
        "yard": "0.9144",
        "fathom": "1.8288",
        "furlong": "201.168",
        "mile": "1609.344",
        "nautical_mile": "1852",
        "astronomical_unit": "149597870700",
        "light_year": "9460730472580800",
    }.items()
}

# kind: {pint name: other spellings}. The pint name, plurals, "-re" endings and capitals are implied.
_SPELLINGS = {
    "length": dict.fromkeys(METRES, "")
    | {
        "nanometer": "nm",
        "micrometer": "µm, μm, micron",
        "millimeter": "mm",
        "centimeter": "cm",
        "decimeter": "dm",
        "meter": "m, mtr",
        "kilometer": "km, klick, kilo meter, kilómetro, kilomètre, quilômetro, chilometri, км, 公里",
        "inch": 'inches, in, "',
        "foot": "feet, ft, '",
        "yard": "yd",
        "mile": "mi, miler, statute mile, milla, milha, meile, meilen, miglia, миль, мили, 英里, マイル",
        "nautical_mile": "nmi, NM, sea mile",
        "light_year": "lightyear",
    },
    "percent": {"percent": "%, per cent, pct, percentage point"},
    "speed": {"mile / hour": "mph", "kilometer / hour": "kph, kmh, kmph", "knot": "kt, kn"},
    "fuel_economy": {"mile / gallon": "mpg", "kilometer / liter": "kmpl"},
    "mass": {
        "microgram": "µg, μg, mcg",
        "milligram": "mg",
        "gram": "g, gramme",
        "kilogram": "kg, kilo, kilogramme",
        "metric_ton": "tonne",
        "ton": "",
        "ounce": "oz",
        "pound": "lb",
        "stone": "",
    },
    "temperature": {
        "degree_Celsius": "°c, ° c, ºc, ℃, C, celsius, centigrade, ° celsius, degree c, degrees c, "
        "degrees celsius, degrees centigrade, deg c, degc",
        "degree_Fahrenheit": "°f, ° f, ºf, ℉, F, fahrenheit, ° fahrenheit, degree f, degrees f, "
        "degrees fahrenheit, deg f, degf",
        "kelvin": "",
    },
    "angle": {"degree": "°, º", "radian": ""},
    "volume": {
        "milliliter": "ml",
        "centiliter": "cl",
        "liter": "l, ltr",
        "gallon": "gal, us gallon",
        "imperial_gallon": "",
        "quart": "qt",
        "fluid_ounce": "fl oz",
        "cup": "",
        "pint": "",
        "tablespoon": "tbsp",
        "teaspoon": "tsp",
    },
    "area": {"acre": "", "hectare": "ha", "foot ** 2": "sqft", "meter ** 2": "sqm"},
    "duration": {
        "millisecond": "ms",
        "second": "sec",
        "minute": "min",
        "hour": "h, hr",
        "day": "",
        "week": "wk",
        "month": "",
        "year": "yr",
    },
    "storage": {
        "byte": "",
        "kilobyte": "kb",
        "megabyte": "mb",
        "gigabyte": "gb",
        "terabyte": "tb",
        "kibibyte": "kib",
        "mebibyte": "mib",
        "gibibyte": "gib",
        "tebibyte": "tib",
    },
    "energy": {"kilowatt_hour": "kwh", "kilocalorie": "kcal"},
}


def _forms(name: str, others: str) -> list[str]:
    words = [name.replace("_", " ").lower(), *filter(None, others.split(", "))]
    words += [word[:-2] + "re" for word in words if word.endswith(("meter", "liter"))]
    return words + [f"{word}s" for word in words if len(word) > 1 and word not in ("in", "mi")]


MEASURES = {
    form: unit
    for kind, units in _SPELLINGS.items()
    for name, others in units.items()
    for unit in [Unit(kind, name)]
    for form in _forms(name, others)
}

POWERS = {"square": 2, "sq": 2, "squared": 2, "²": 2, "2": 2, "cubic": 3, "cu": 3, "cubed": 3, "³": 3, "3": 3}

# After "a" only these make a rate: "$90 a night", but not "paid $9 a taxi driver had asked for".
_RATE_WORDS = """night person head piece pop ticket adult child kid couple share dozen ride trip way leg lap
    bottle glass plate slice scoop round game session visit room bed seat bag box pack load tank unit item
    serving meal drink class lesson pair barrel"""
RATE_WORDS = frozenset(_RATE_WORDS.split())
RATE_SHORTHAND = {"mo": "month", "nt": "night", "ea": "each", "pp": "person", "pax": "person", "s": "second"}
