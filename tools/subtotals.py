"""The sums that a model would otherwise try in its head, handed to it with a tool's rows."""

import json
import re
from collections import defaultdict
from decimal import Decimal
from functools import lru_cache
from typing import Any

FEWEST_ROWS, MOST_GROUPS, MOST_COLUMNS = 3, 8, 3
NOT_A_QUANTITY = re.compile(
    r"(?i)(?:^|_)(?:id|no|number|code|year|month|day|pct|percent|rate|ratio|price|avg|mean|median|balance)(?:_|$)"
)
MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?=$|-\d\d(?:$|[T ]))")
UNIT_COLUMNS = {"currency", "unit"}

Row = dict[str, Any]


@lru_cache(maxsize=64)
def with_subtotals(result: str) -> str:
    """A JSON list of records, followed by each column's sum, in all and by group. Anything else is left."""
    try:
        rows = json.loads(result, parse_float=Decimal) if result.startswith("[") else []
    except (ValueError, RecursionError):
        return result
    if len(rows) < FEWEST_ROWS or not all(isinstance(row, dict) for row in rows):
        return result
    quantities = [name for name in rows[0] if _is_a_quantity(name, [row.get(name) for row in rows])]
    columns = (_as_periods([row.get(name) for row in rows]) for name in rows[0])
    groups = list(filter(_is_a_group, columns))
    if any(len({str(row.get(name)) for row in rows}) > 1 for name in rows[0] if name.lower() in UNIT_COLUMNS):
        return result  # euros and dollars do not add
    lines = [_sums(rows, name, groups[:MOST_COLUMNS]) for name in quantities[:MOST_COLUMNS]]
    return "\n".join([result, "Sums, by code:", *lines]) if lines else result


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
