"""The sums that a model would otherwise try in its head, handed to it with a tool's rows."""

import json
import re
from calendar import month_name
from collections import defaultdict
from decimal import Decimal
from functools import lru_cache
from typing import Any

FEWEST_ROWS, MOST_GROUPS, MOST_COLUMNS = 3, 8, 3
NOT_A_QUANTITY = re.compile(
    r"(?i)(?:^|_)(?:id|no|number|code|year|month|day|pct|percent|rate|ratio|price|avg|mean|median|balance)(?:_|$)"
)
MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?=$|-\d\d(?:$|[T ]))")
WORD = re.compile(r"\w+")
UNIT_COLUMNS = {"currency", "unit"}

Row = dict[str, Any]


@lru_cache(maxsize=64)
def with_subtotals(result: str, question: str = "") -> str:
    """A JSON list of records, followed by what code makes of it. Anything else is left."""
    try:
        rows = json.loads(result, parse_float=Decimal) if result.startswith("[") else []
    except (ValueError, RecursionError):
        return result
    return "\n".join([result, *subtotals(rows, question)])


def subtotals(rows: list[Any], question: str = "") -> list[str]:
    """Each column's sum, in all and by group. For a question that names two rows, how those compare."""
    if len(rows) < FEWEST_ROWS or not all(isinstance(row, dict) for row in rows):
        return []
    columns = {name: [row.get(name) for row in rows] for name in rows[0]}
    if any(
        len(set(map(str, values))) > 1 for name, values in columns.items() if name.lower() in UNIT_COLUMNS
    ):
        return []  # euros and dollars do not add
    quantities = [name for name, values in columns.items() if _is_a_quantity(name, values)][:MOST_COLUMNS]
    groups = list(filter(_is_a_group, map(_as_periods, columns.values())))[:MOST_COLUMNS]
    match next(filter(None, (_named(values, question.lower()) for values in columns.values())), None):
        case [_]:
            lines = []
        case [first, last]:
            lines = [_comparison(name, columns[name], first, last) for name in quantities]
        case _:
            lines = [_sums(rows, name, groups) for name in quantities]
    return ["Worked out by code:", *lines] if lines else []


def _named(keys: list[Any], question: str) -> list[tuple[int, str]]:
    """The place and key of each row that the question names, if the column tells the rows apart."""
    if not all(isinstance(key, str) and key for key in keys) or len(set(keys)) < len(keys):
        return []
    is_in_order = keys in (sorted(keys), sorted(keys, reverse=True))
    if MONTH.fullmatch(keys[0]) and not (is_in_order and len({key[5:] for key in keys}) == len(keys)):
        return []  # "July" could be either year's
    words = f" {' '.join(WORD.findall(question[:2000]))} "
    names = (month_name[int(month[2])] if (month := MONTH.fullmatch(key)) else key for key in keys)
    return [
        (at, keys[at])
        for at, name in enumerate(names)
        if f" {' '.join(WORD.findall(name.lower()))} " in words
    ]


def _comparison(name: str, values: list[Any], first: tuple[int, str], last: tuple[int, str]) -> str:
    (start, one), (end, other) = sorted((first, last), key=lambda each: each[1])
    before, after = values[start], values[end]
    percent = f" ({100 * (after - before) / before:+.1f}%)" if before > 0 else ""
    if MONTH.fullmatch(one):
        between = sum(values[min(start, end) : max(start, end) + 1])
        change = f"change = {after - before}{percent}"
        return f"{name} from {one} to {other}: {change}; total of those months = {between}"
    return f"{name} of {one} and {other}: difference = {abs(after - before)}; sum = {before + after}"


def _is_a_quantity(name: str, values: list[Any]) -> bool:
    are_numbers = all(type(value) in (int, Decimal) for value in values)
    return are_numbers and max(map(abs, values)) > 1 and not NOT_A_QUANTITY.search(name)


def _as_periods(values: list[Any]) -> list[Any]:
    """Dates as their months, or else as their quarters."""
    dates = [found for value in values if (found := MONTH.match(str(value)))]
    if len(dates) < len(values):
        return values
    months = [each[0] for each in dates]
    return months if _is_a_group(months) else [f"{each[1]} Q{(int(each[2]) + 2) // 3}" for each in dates]


def _is_a_group(values: list[Any]) -> bool:
    are_names = all(isinstance(value, str) and len(value) < 40 for value in values)
    return are_names and 1 < len(set(values)) <= min(MOST_GROUPS, len(values) - 1)


def _sums(rows: list[Row], name: str, groups: list[list[str]]) -> str:
    parts = [f"{name} of all {len(rows)} rows = {sum(row[name] for row in rows)}"]
    for group in groups:
        sums: defaultdict[str, Any] = defaultdict(int)
        for key, row in zip(group, rows, strict=True):
            sums[key] += row[name]
        parts.append(", ".join(f"{key} = {total}" for key, total in sums.items()))
    return "; ".join(parts)
