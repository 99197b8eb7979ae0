"""The amounts in the user's words and in tool results, whether prose, CSV or JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from ..currencies import FAMILIES, usual_member
from ..markers import unit_named
from ..mentions import find_quantities
from .amounts import scale
from .cues import ROLES, stems
from .markup import only_amounts

_KEY_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[%°]\w?")
_DECIMAL = re.compile(r"-?\d+(?:\.\d+)?")
_CSV_ROW = re.compile(r"[^\d\s],\d|\d,[^\d\s]")
_TEMPERATURES = ("degree_Celsius", "degree_Fahrenheit")
# What a key's unit can be, where the key names only the measure.
_IMPLIED = {
    **dict.fromkeys(["temp", "temperature", "feel"], _TEMPERATURES),
    **dict.fromkeys(["humidity", "probability", "chance", "percentage"], ("percent",)),
}


class Source(NamedTuple):
    value: Decimal
    unit: str
    role: str = ""


def read_sources(text: str, dollar: str) -> Iterable[Source]:
    try:
        data = json.loads(text, parse_float=Decimal, parse_int=Decimal)
        return list(_in_data(data, [], (), dollar))
    except (ValueError, ArithmeticError, RecursionError):
        return _in_prose(text, dollar)


def _in_prose(text: str, dollar: str) -> Iterator[Source]:
    text = only_amounts(text)
    # In a row of a file "120,150" may be two cells.
    for reading in [text, text.replace(",", " ; ")] if _CSV_ROW.search(text) else [text]:
        for found in find_quantities(reading, dollar, numbers=True):
            start = found.span[0]
            role = role_of(stems(reading[max(0, start - 16) : start])[-2:])
            for unit in _TEMPERATURES if found.unit == "degree" else ():
                yield Source(found.value, unit, role)
            yield Source(found.value, found.unit, role)


def role_of(words: list[str]) -> str:
    """The last role that the words name."""
    return next((ROLES[word] for word in reversed(words) if word in ROLES), "")


def _in_data(data: Any, key: list[str], declared: tuple[str, ...], dollar: str) -> Iterator[Source]:
    """`declared` holds the units that fields beside the data name, as in {"currency": "EUR"}."""
    if isinstance(data, dict):
        own = [value for name, value in data.items() if re.search("unit|currency", name, re.IGNORECASE)]
        declared = tuple(filter(None, (_unit(value, dollar) for value in own[:4]))) or declared
        for name, value in data.items():
            yield from _in_data(value, stems(" ".join(_KEY_WORD.findall(name))), declared, dollar)
    elif isinstance(data, list):
        yield Source(Decimal(len(data)), "count")
        for value in data:
            yield from _in_data(value, key, declared, dollar)
    elif isinstance(data, Decimal):
        yield from _under_key(data, key, declared, dollar)
    elif isinstance(data, str):
        if _DECIMAL.fullmatch(data):
            yield from _under_key(Decimal(data), key, declared, dollar)
        else:
            yield from (
                Source(value, unit, role or role_of(key)) for value, unit, role in _in_prose(data, dollar)
            )


def _under_key(value: Decimal, key: list[str], declared: tuple[str, ...], dollar: str) -> Iterator[Source]:
    if abs(value.adjusted()) > 100_000:
        return
    role = role_of(key)
    if key[-1:] == ["cent"]:
        value, key = value / 100, key[:-1]
    if 0 < abs(value) <= 1:
        yield Source(value * 100, "percent", role)
    for unit in _units_of_key(key, declared, dollar):
        yield Source(value, unit, role)


def _units_of_key(key: list[str], declared: tuple[str, ...], dollar: str) -> Iterable[str]:
    if "per" not in key and (named := _unit("/".join(key[-2:]), dollar) or _last_word_unit(key, dollar)):
        return [named]
    implied = next((_IMPLIED[word] for word in key if word in _IMPLIED), ())
    if implied:
        return [unit for unit in declared if unit in implied] or implied
    return declared or [""]


def _last_word_unit(key: list[str], dollar: str) -> str | None:
    if key[-1:] == ["ms"] and "wind" in key:
        return "meter/second"
    if key[-1:] == ["min"] and not {"duration", "time", "eta"} & {*key}:
        return None
    return _unit(key[-1], dollar) if key else None


def _unit(name: Any, dollar: str) -> str | None:
    if not isinstance(name, str):
        return None
    if unit := unit_named(name):
        if unit.name in FAMILIES and unit.kind == "money":
            return dollar if unit.name == "dollar" else usual_member(unit.name)
        return unit.name
    return scale(name).name if scale(name).measure == "speed" else None
