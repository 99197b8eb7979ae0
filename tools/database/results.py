"""The limits of a query, how it fails, and its rows as the model reads them."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any

from ..files.sheets import csv_line, plain_number
from ..parts import PART_CHARACTERS

SECONDS = 10
ROW_LIMIT = 100


class BadQuery(ValueError):
    """The database did not understand the query, so its schema may help."""


class NotReadOnly(ValueError):
    def __init__(self) -> None:
        super().__init__("The database is read-only: send a single SELECT.")


class TooSlow(ValueError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"The query was stopped at the limit of {seconds} seconds.")


def as_csv(rows: Iterator[Sequence[Any]]) -> str:
    """CSV, which costs the fewest tokens. It says so when it is not the whole result."""
    lines, room = [_line(next(rows))], PART_CHARACTERS
    for row in rows:
        if len(lines) > ROW_LIMIT or room <= 0:
            more = f"[Only the first {len(lines) - 1} rows. Narrow the query, or count and add up in SQL.]"
            return "\n".join([*lines, more])
        lines.append(_line(row))
        room -= len(lines[-1])
    return "\n".join(lines) if len(lines) > 1 else "No rows match."


def _line(row: Iterable[Any]) -> str:
    line = csv_line(map(cell_text, row))
    return line if len(line) <= PART_CHARACTERS else f"{line[:PART_CHARACTERS]} [cut off]"


def cell_text(value: Any) -> str:
    match value:
        case None:
            return "NULL"
        case float():
            return plain_number(value)
        case Decimal():
            return f"{value:f}"
        case datetime(hour=0, minute=0, second=0, microsecond=0, tzinfo=None):
            return value.date().isoformat()
        case bytes():
            return f"[{len(value):,} bytes]"
        case dict() | list():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
