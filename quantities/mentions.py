"""Find every quantity that a text mentions, whatever its role."""

import re
from dataclasses import replace
from decimal import Decimal

from .currencies import FAMILIES, SYMBOLS, WITH_THREE_DECIMALS
from .markers import Marker, marker_after, marker_before, rate_after, scale_after
from .numbers import Number, find_numbers, is_label, plain
from .quantity import Quantity
from .senses import sense, thousands_sense
from .shared_names import settle_shared_names
from .unit_names import MEASURES, METRES, Unit

_NO_UNIT = Unit("number", "")
_RATIOS = {("length", "duration"): "speed", ("length", "volume"): "fuel_economy"}
_SHORT_TIMES = ("hour", "minute", "second", "millisecond")
_FUEL = ("liter", "gallon", "kilowatt_hour")
_RANGE = re.compile(r" ?[-–] ?| to | or ")
_AND_A_HALF = re.compile(r"[ -]and[ -]a[ -](half|quarter)\b(?![ -](?:mile|hour|of))")
_SPLIT_CENTS = re.compile(r"[.,] (\d\d)(?=$| ?[^\w\s.,:%/-]| (?:zł|TL|Kč|kr|lei|EUR|руб))")
_AFTER_BARE_CENTS = re.compile(r"$|[.,;!?)](?!\d)|\n| (?:for|on|each|more|at|per|a)\b")
_CODE_PREFIX = re.compile(r"[A-Za-z_]\d*-$")
_NO_CENTS = re.compile(r"[,.][-–]{1,2}(?= ?[^\d\s])")


def find_quantities(text: str, dollar: str = "USD", numbers: bool = False) -> list[Quantity]:
    """Every amount in the text, in order. With `numbers`, those with no unit too.

    A bare $ is the dollar that the text points to, else `dollar`.
    """
    text = plain(text)
    found: list[Quantity] = []
    all_numbers = list(find_numbers(text))
    floor = 0
    for index, number in enumerate(all_numbers):
        if number.start < floor:
            continue
        following = all_numbers[index + 1] if index + 1 < len(all_numbers) else None
        quantity = _money_after_symbol(text, number, floor) or _number_then_unit(text, number, following)
        if quantity is None:
            continue
        if found and quantity.span[0] - found[-1].span[1] <= len(" and "):
            quantity = _join_to_previous(text, found, quantity)
        quantity, floor = _with_rate(text, quantity)
        if number.ambiguous or (quantity.per in _FUEL and quantity.kind == "money"):
            quantity = _settle_separator(text, number, quantity)
        found.append(quantity)
    found = settle_shared_names(text, found, dollar)
    return found if numbers else [quantity for quantity in found if quantity.kind != "number"]


def _quantity(text: str, unit: Unit, value: Decimal, span: tuple[int, int], ambiguous: bool) -> Quantity:
    start, end = span
    if unit.scale != 1:
        value *= unit.scale
    # A hyphen is a minus only where it joins nothing: not in "10-15", nor as the bullet of "-3 miles".
    if (
        text[start - 1 : start] == "-"
        and unit.kind != "length"
        and text[start - 2 : start - 1] in " \n\t(=:|*"
    ):
        is_bullet = unit.kind == "money" and text[start - 2 : start - 1] == "\n"
        value, start, ambiguous = (value, start, True) if is_bullet else (-value, start - 1, ambiguous)
    return Quantity(unit.kind, value, unit.name, (start, end), None, ambiguous)


def _money_after_symbol(text: str, number: Number, floor: int) -> Quantity | None:
    """Read "$20", "EUR 1.2k" and "$20 CAD"."""
    symbol = None if number.in_words else marker_before(text, number.start, floor)
    if not symbol:
        return None
    unit = symbol.unit
    value, end = _with_split_cents(text, number)
    if scale := scale_after(text, end):
        value, end = value * scale[0], scale[1]
    if text[number.start - 1] == "-":
        value = -value
    after = marker_after(text, end, fillers=0)
    if after and after.unit.kind == "money" and after.unit.scale == 1 and _repeats(text, symbol, after):
        unit, end = after.unit if unit.name in FAMILIES else unit, after.end
    return _quantity(text, unit, value, (symbol.start, end), False)


def _repeats(text: str, symbol: Marker, after: Marker) -> bool:
    """Whether the currency after an amount is that amount's own, as in "$20 CAD", and not the next one's."""
    if re.match(r" ?\d", text[after.end : after.end + 2]) and after.written.lower() not in (
        "dollars",
        "bucks",
    ):
        return False
    if symbol.unit.name in FAMILIES:
        return after.written.lower() not in ("pound", "pounds", "won")
    return after.unit.name == symbol.unit.name or after.unit.name in FAMILIES


def _with_split_cents(text: str, number: Number) -> tuple[Decimal, int]:
    """Price tags set their cents apart: "$119. 95", "50,- Kč"."""
    if text[number.end : number.end + 1] not in (".", ",") or number.in_words:
        return number.value, number.end
    if cents := _SPLIT_CENTS.match(text, number.end):
        whole = number.value * 1000 if number.ambiguous and "." in str(number.value) else number.value
        if whole == whole.to_integral_value() and len(text) < 40:
            return whole + Decimal(cents[1]) / 100, cents.end()
    dash = _NO_CENTS.match(text, number.end)
    return number.value, dash.end() if dash else number.end


def _number_then_unit(text: str, number: Number, following: Number | None) -> Quantity | None:
    """Read "20 euros", "3-mile", "5K" and bare numbers."""
    before = text[max(0, number.start - 6) : number.start]
    if (before[-1:].isascii() and before[-1:].isalpha() and before[-1] != "x") or (
        before[-1:] == "-"
        and _CODE_PREFIX.search(before)
        and text[number.end : number.end + 3].strip() == "m"
    ):
        return None
    value, end = _with_split_cents(text, number)
    scale = scale_after(text, end)
    marker = marker_after(text, scale[1], fillers=0) if scale else None
    if scale and marker and (marker.unit.kind == "money" or (scale[0] == 1000 and len(marker.written) > 2)):
        value *= scale[0]
    elif scale and text[scale[1] - 1] in "kK":
        unit = thousands_sense(text, number, scale[1])
        return _quantity(
            text, unit or _NO_UNIT, value if unit else value * 1000, (number.start, scale[1]), True
        )
    else:
        marker = marker_after(text, end)
    meant = marker and not _belongs_to_next(text, number, marker, following) and sense(text, number, marker)
    if not marker or not meant:
        return _bare_number(text, number)
    (unit, ambiguous), end = meant, marker.end
    if unit.kind == "money" and marker.written.isupper() and (scale := scale_after(text, end)):
        value, end = value * scale[0], scale[1]
    elif half := _AND_A_HALF.match(text, end):
        value, end = value + Decimal("0.5" if half[1] == "half" else "0.25"), half.end()
    return _quantity(text, unit, value, (number.start, end), ambiguous)


def _bare_number(text: str, number: Number) -> Quantity | None:
    if number.in_words and text[number.start : number.end].lower() in ("a", "an", "another", "the"):
        return None
    return _quantity(text, _NO_UNIT, number.value, (number.start, number.end), False)


def _belongs_to_next(text: str, number: Number, marker: Marker, following: Number | None) -> bool:
    """Whether a mark between two numbers is the second one's, as in "two $20 bills" and "Day 3 EUR 40"."""
    if not following or not 0 <= following.start - marker.end <= 1 or following.in_words:
        return False
    gap = text[marker.end : following.start]
    if marker.unit.kind != "money":
        # "24703m212" is a part number, but "5ft10" and "1h30" are amounts.
        return not gap and marker.written not in ("'", "ft", "h", "hr", "%")
    if (
        marker.start == number.end
        or gap.strip()
        or not (SYMBOLS.get(marker.written.lower()) or marker.written.isupper())
    ):
        return False
    if not gap or number.in_words or is_label(text, number.start):
        return True
    own_unit = marker_after(text, following.end, fillers=0)
    if own_unit and own_unit.written not in ("in", "dollars"):
        return False
    return marker.written in "$£" or following.end - following.start != 2 or 1900 < number.value < 2100


def _join_to_previous(text: str, found: list[Quantity], second: Quantity) -> Quantity:
    """Make one amount of "4 dollars 25 cents" and "5 ft 2 in", and mark the ends of "10-15 miles"."""
    first = found[-1]
    gap = text[first.span[1] : second.span[0]]
    if gap in ("", " ", " and ") and not first.per and (lesser := _lesser_part(text, first, second)):
        found.pop()
        return replace(first, value=first.value + lesser[0], span=(first.span[0], lesser[1]), ambiguous=False)
    if _RANGE.fullmatch(gap) and "number" in (first.kind, second.kind) and 0 < first.value < second.value:
        is_range = second.value <= first.value * 5 and " - " not in gap and not is_label(text, first.span[0])
        if is_range and (first.kind == "number" or gap in "-–"):
            found[-1] = replace(first, ambiguous=True)
            return replace(second, ambiguous=True)
    return second


def _lesser_part(text: str, first: Quantity, second: Quantity) -> tuple[Decimal, int] | None:
    """What the second mention adds to the first, in the first's unit, and where it ends."""
    end = second.span[1]
    if first.value != first.value.to_integral_value():
        return None
    if first.unit == "foot" and second.value < 12:
        if second.unit == "inch":
            return second.value / 12, end
        inches = marker_after(text, end)
        if second.kind == "number" and inches and inches.unit.name == "inch":
            return second.value / 12, inches.end
    if first.kind != "money":
        return None
    written = text[second.span[0] : end]
    if second.kind == "money" and second.value < 1 and second.unit in ("cent", first.unit):
        return (
            (second.value, end)
            if written[-1] == "¢" or (written[-1].isalpha() and "." not in written)
            else None
        )
    names_currency_last = not text[first.span[1] - 1].isdigit()
    is_cents = second.kind == "number" and 10 <= second.value < 100 and "." not in written
    if names_currency_last and is_cents and _AFTER_BARE_CENTS.match(text, end):
        return second.value / 100, end
    return None


def _with_rate(text: str, quantity: Quantity) -> tuple[Quantity, int]:
    """The quantity with its "per night" or "an hour", and where those words end."""
    start, end = quantity.span
    rate = rate_after(text, end) if quantity.kind != "number" else None
    if not rate:
        return quantity, end
    per, end = rate
    below = MEASURES.get(per, _NO_UNIT).kind
    kind = _RATIOS.get((quantity.kind, below))
    if kind and (below != "duration" or per in _SHORT_TIMES):
        return Quantity(kind, quantity.value, f"{quantity.unit} / {per}", (start, end)), end
    return replace(quantity, per=per), end


def _settle_separator(text: str, number: Number, quantity: Quantity) -> Quantity:
    """Choose for "1.459": a price of fuel has three decimals, while "Rp 31.500" has none."""
    written = text[number.start : number.end]
    if not number.ambiguous:
        is_decimal_comma = quantity.unit == "EUR" and re.fullmatch(r"\d,\d{3}", written)
        return (
            replace(quantity, value=quantity.value / 1000, ambiguous=True) if is_decimal_comma else quantity
        )
    if "." not in written or quantity.value.copy_abs() != number.value:
        return replace(quantity, ambiguous=quantity.value.copy_abs() == number.value)
    if quantity.kind != "money":
        groups = quantity.unit in ("kilometer", "meter") and written.endswith("00")
    elif quantity.per in (*_FUEL, *METRES) or quantity.unit in {*WITH_THREE_DECIMALS, "BTC", "ETH"}:
        groups = False
    else:
        groups = quantity.unit not in ("dollar", "USD", "GBP") or written.endswith("0")
    value = Decimal(int(quantity.value * 1000)) if groups else quantity.value
    return replace(quantity, value=value, ambiguous=True)
