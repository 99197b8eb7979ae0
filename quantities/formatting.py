"""Amounts written out for people."""

import re
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal

from .currencies import WITH_THREE_DECIMALS, WITHOUT_CENTS
from .unit_names import MEASURES, METRES

_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹", "KRW": "₩", "ILS": "₪", "VND": "₫"}
_SYMBOLS |= {"CAD": "CA$", "AUD": "A$", "NZD": "NZ$", "HKD": "HK$", "MXN": "MX$", "BRL": "R$", "CNY": "CN¥"}
_SHORT_NAMES = {"kilometer": "km", "meter": "m", "centimeter": "cm", "millimeter": "mm"}
_PLURALS = {"foot": "feet", "inch": "inches"}
_SHOWN_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?(?:e-\d+)?")
_EXACT = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)


def rounded(value: Decimal, places: int) -> Decimal:
    """Round half up, as people do, however long the number."""
    return value.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def format_money(value: Decimal, currency: str) -> str:
    """Such as "$137.00", "¥1,300", "CA$22.00" and "CHF 9.50"."""
    places = 0 if currency in WITHOUT_CENTS else 3 if currency in WITH_THREE_DECIMALS else 2
    amount = rounded(value, 8 if currency in ("BTC", "ETH") else places)
    return f"{'-' if amount < 0 else ''}{_SYMBOLS.get(currency, f'{currency} ')}{amount.copy_abs():,f}"


def format_distance(metres: Decimal, unit: str) -> str:
    """Such as "9.3 miles" and "14.97 km". The unit is a pint name or a usual spelling: "mile", "km"."""
    name = MEASURES[unit].name if unit in MEASURES else unit
    if name not in METRES:
        raise ValueError(f"{unit!r} is not a unit of length.")
    number = format_number(metres / METRES[name], places=2)
    word = name if number == "1" else _PLURALS.get(name, f"{name}s")
    return f"{number} {_SHORT_NAMES.get(name, word.replace('_', ' '))}"


def format_number(value: Decimal, places: int = 6) -> str:
    """Such as "1,605,954" and "0.333333". A small number keeps as many significant digits as `places`."""
    if 0 < value.copy_abs() < 1:
        places -= value.adjusted() + 1
    written = f"{rounded(value, places):,f}" if value else "0"
    return written.rstrip("0").rstrip(".") if "." in written else written


def figure(value: Decimal, places: int = 10) -> str:
    return f"{value:.6e}" if value and value.adjusted() < -12 else format_number(value, places)


def equation(given: str, shown: str, value: Decimal) -> str:
    """Join the two sides with =, or with ≈ if `shown` rounds the value."""
    is_exact = Decimal(_SHOWN_NUMBER.findall(shown)[0].replace(",", "")) == value.copy_abs()
    return f"{given} {'=' if is_exact else '≈'} {shown}"


def in_full(value: Decimal) -> str:
    """A decimal as a fact's value: no exponent and no trailing zeros."""
    digits = f"{value:f}"
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) if value else "0"
