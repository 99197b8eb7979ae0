"""The amounts in the user's words and in tool results, whether prose, a table or JSON."""

import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from ..currencies import CODES
from ..mentions import find_quantities
from ..numbers import is_label
from ..quantity import Quantity
from .amounts import TEMPERATURES, scale, unit_called
from .cues import PLAIN, ROLES, stems
from .markup import only_amounts

_KEY_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[%°]\w?|[$€£¥]")
_DECIMAL = re.compile(r"-?\d+(?:\.\d+)?")
_CSV_ROW = re.compile(r"[^\d\s],\d|\d,[^\d\s]")
_ROW_NAME = re.compile(r"[-*• ]*([^\W\d][^:|$€£\n]{1,24})(?=[:$€£])")
_NAME = re.compile(r"(?<=\w )(?<! in )(?<!from )(?<!fter )(?<!left )[A-Z][a-z]{2,}")
_COUNTS = re.compile(r" (?!(?:to|on|for|and|or|in|at|each|per|is|total|x)\b)[A-Za-z]")
_WEEKDAYS = {day[:3]: day for day in stems("monday tuesday wednesday thursday friday saturday sunday")}
# What a key's unit can be, where the key names only the measure.
_IMPLIED = {
    **dict.fromkeys(["temp", "temperature", "feel"], TEMPERATURES),
    **dict.fromkeys(["humidity", "probability", "chance", "percentage"], ("percent",)),
}


class Source(NamedTuple):
    value: Decimal
    unit: str
    role: str = ""
    """Such as "high" or "total"."""
    names: frozenset[str] = frozenset()
    """The words that name its row."""


class _Place(NamedTuple):
    """Where in the data a value stands."""

    dollar: str
    key: tuple[str, ...] = ()
    declared: tuple[str, ...] = ()
    """The units that fields beside it name, as in {"unit": "km"}."""
    names: frozenset[str] = frozenset()


def read_sources(text: str, dollar: str) -> list[Source]:
    try:
        return list(_in_data(json.loads(text, parse_float=Decimal, parse_int=Decimal), _Place(dollar)))
    except (ValueError, ArithmeticError, RecursionError):
        return list(_in_text(text, _Place(dollar)))


def priced_names(story: str) -> Iterator[tuple[str, Decimal]]:
    """Each capitalised word that is used once, and is followed in its sentence by the only price there."""
    uses = Counter(stems(story))
    for sentence in re.split(r"[.!?]\s|\n", story):
        names = [
            (name, found.end())
            for found in _NAME.finditer(sentence)
            for name in stems(found[0])
            if uses[name] == 1
        ]
        prices = [found for found in find_quantities(sentence) if found.kind == "money"] if names else []
        if len(prices) == 1:
            yield from ((name, prices[0].value) for name, end in names if end < prices[0].span[0])


def role_of(words: list[str] | tuple[str, ...]) -> str:
    """The last role that the words name."""
    return next((ROLES[word] for word in reversed(words) if word in ROLES), "")


def _in_text(text: str, place: _Place) -> Iterator[Source]:
    if rows := _table(text):
        yield from _in_data(rows, place)
        return
    text = only_amounts(text)
    # In a row of a file "120,150" may be two cells.
    for reading in [text, text.replace(",", " ; ")] if _CSV_ROW.search(text) else [text]:
        for found in find_quantities(reading, place.dollar, numbers=True):
            lead = reading[max(0, found.span[0] - 80) : found.span[0] + 1]
            role = role_of(stems(lead[-17:-1])[-2:]) or role_of(place.key)
            row = _ROW_NAME.match(lead.rpartition("\n")[2]) if "\n" in lead or found.span[0] <= 80 else None
            names = _names(row[1]) if row else place.names
            yield from (Source(found.value, unit, role, names) for unit in _readings(found, reading))


def _readings(found: Quantity, text: str) -> list[str]:
    """A bare number may be in any unit, but the 5 of "5 rooms" or "Jan 5" is no temperature or price."""
    if not found.unit and (_COUNTS.match(text, found.span[1]) or is_label(text, found.span[0])):
        return ["count"]
    return [found.unit, *(TEMPERATURES if found.unit == "degree" else ())]


def _table(text: str) -> list[dict[str, str]] | None:
    """The rows of a text that is a header and lines of as many cells."""
    header, *lines = [line.strip(" |") for line in text.strip().splitlines() if line.strip(" |:-")] or [""]
    delimiter = next((mark for mark in "|\t;," if mark in header), None)
    if not delimiter or not lines or re.search(r"\b\d|[.?!]$", header):
        return None
    try:
        keys, *rows = csv.reader([header, *lines], delimiter=delimiter)
    except csv.Error:
        return None
    if len(set(keys)) < len(keys) or any(len(row) != len(keys) for row in rows):
        return None
    return [{key: cell.strip() for key, cell in zip(keys, row, strict=True)} for row in rows]


def _names(label: str) -> frozenset[str]:
    words = stems(label) if len(label) < 40 else []
    return frozenset(_WEEKDAYS.get(word, word) for word in words if len(words) <= 3).difference(PLAIN, ROLES)


def _in_data(data: Any, place: _Place) -> Iterator[Source]:
    if isinstance(data, dict):
        place = _within(data, place)
        for key, value in data.items():
            yield from _in_data(value, place._replace(key=tuple(stems(" ".join(_KEY_WORD.findall(key))))))
    elif isinstance(data, list):
        yield Source(Decimal(len(data)), "count")
        yield from _columns(data, place)
        for value in data:
            yield from _in_data(value, place)
    elif isinstance(data, Decimal) or (isinstance(data, str) and _DECIMAL.fullmatch(data)):
        yield from _under_key(Decimal(data), place)
    elif data in CODES:
        yield Source(Decimal(1), data)  # the currency is at least spoken of
    elif isinstance(data, str):
        yield from _in_text(data, place)


def _within(record: dict[str, Any], place: _Place) -> _Place:
    texts = {key: value for key, value in record.items() if isinstance(value, str)}
    units = [unit_called(value, place.dollar) for key, value in texts.items() if "unit" in key.lower()]
    name = next(iter(texts.values()), "")
    return place._replace(
        declared=tuple(filter(None, units[:4])) or place.declared, names=_names(name) or place.names
    )


def _columns(rows: list[Any], place: _Place) -> Iterator[Source]:
    """The sum and the mean of each column."""
    columns: defaultdict[str, list[Decimal]] = defaultdict(list)
    for row in rows:
        for key, value in row.items() if isinstance(row, dict) else [(" ".join(place.key), row)]:
            if isinstance(value, Decimal) or (isinstance(value, str) and _DECIMAL.fullmatch(value)):
                columns[key].append(Decimal(value))
    for key, values in columns.items():
        total = sum(values, Decimal(0))
        for source in _in_data({key: total}, place) if len(values) > 1 else ():
            if source.unit not in (*TEMPERATURES, "percent"):
                yield Source(source.value, source.unit, "total")
            yield Source(source.value / len(values), source.unit, "average")


def _under_key(value: Decimal, place: _Place) -> Iterator[Source]:
    key, role = place.key, role_of(place.key)
    if key[-1:] == ("cent",):
        value, key = value / 100, key[:-1]
    if 0 < abs(value) <= 1:
        yield Source(value * 100, "percent", role, place.names)
    for unit in _units(key, place):
        yield Source(value, unit, role, place.names)


def _units(key: tuple[str, ...], place: _Place) -> list[str]:
    """The units that a key such as "wind_km_h" or "temp" allows."""
    if "wind" in key and key[-1] == "ms":
        return ["meter/second"]
    is_minimum = key[-1:] == ("min",) and not {"duration", "time", "eta"} & {*key}
    if key and "per" not in key and not is_minimum:
        ratio = scale("/".join(key[-2:]))
        if unit := ratio.name if ratio.measure == "speed" else unit_called(key[-1], place.dollar):
            return [unit]
    implied = next((_IMPLIED[word] for word in key if word in _IMPLIED), ())
    return [unit for unit in place.declared if unit in implied or not implied] or [*implied] or [""]
