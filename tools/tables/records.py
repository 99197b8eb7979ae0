"""The rows in a text: CSV as people save it, a Markdown table, or the records in some JSON."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...ledger.statements import NotATable, split_rows
from ...ledger.statements.columns import is_header
from ...ledger.statements.vocabulary import Says, said_by

LAST_HEADER_ROW = 30
DEEPEST = 4


@dataclass
class Records:
    headings: list[str]
    rows: list[list[str]]
    notes: list[str] = field(default_factory=list)
    beside: str = ""
    """What else the text holds: titles, or the rest of the JSON."""


def from_cells(rows: list[list[str]]) -> Records | None:
    """Without titles, empty rows, and total rows, which a sum would count a second time."""
    rows = [row for row in rows if any(cell.strip(" -:`") for cell in row)]
    if not rows:
        return None
    filled = [sum(map(bool, row)) for row in rows[:LAST_HEADER_ROW]]
    usual = sorted(filled)[len(filled) // 2]
    start = next(at for at, count in enumerate(filled) if count >= usual)
    headings, titles = [cell.strip() for cell in rows[start]], rows[:start]
    is_headed = is_header([cell for cell in headings if not re.fullmatch(r"(19|20)\d\d(-\d\d)?", cell)])
    headings = headings if is_headed else [""] * max(map(len, rows))
    body = [row for row in rows[start + is_headed :] if row != rows[start] or not is_headed]
    items = [row for row in body if (all(row) and row is not body[-1]) or not _is_total(row)]
    for row in items:
        if any(row[len(headings) :]):
            raise NotATable(f"The row that starts {','.join(row)[:60]!r} has more cells than the header.")
    notes = [f"I left out {count:,} of its rows as totals."] if (count := len(body) - len(items)) else []
    beside = "\n".join(" ".join(row).strip() for row in titles)
    return Records(headings, items, notes, beside) if items else None


def from_json(text: str) -> Records | None:
    """The longest list of records, at any depth. Numbers are kept as they were written."""
    try:
        data = json.loads(text, parse_float=str)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        data = [json.loads(line, parse_float=str) for line in text.split("\n") if line.strip()]
    holder, records = max(_lists(data, 0), key=lambda found: len(found[1]), default=([], []))
    if not records:
        return None
    flat = [dict(_flattened(record, "")) for record in records]
    headings = list(dict.fromkeys(key for record in flat for key in record))
    rows = [[record.get(key, "") for key in headings] for record in flat]
    if holder is data:
        return Records(headings, rows)
    holder.clear()
    return Records(headings, rows, beside=json.dumps(data, ensure_ascii=False))


def from_result(content: str) -> Records | None:
    """A tool may as well have returned prose, so its rows must be plainly a table."""
    try:
        if content.lstrip().startswith(("[", "{")):
            return from_json(content)
        rows = split_rows(re.sub(r"(?m)^\||\|\r?$", "", content))
        widths = Counter(len(row) for row in rows if row)
        [(width, count)] = widths.most_common(1)
        records = from_cells(rows) if width > 1 and count > max(2, 0.9 * widths.total()) else None
    except (ValueError, RecursionError):
        return None
    return records if records and all(len(each.split()) <= 5 for each in records.headings) else None


def _is_total(row: list[str]) -> bool:
    return Says.TOTAL in said_by(next(filter(None, row)))


def _lists(data: Any, depth: int) -> Iterator[tuple[Any, list[dict[str, Any]]]]:
    """Each part of the data that can be read as records, with those records."""
    if isinstance(data, list) and data and all(isinstance(each, dict) for each in data):
        yield data, data
    parts = list(data.values()) if isinstance(data, dict) else data[:3] if isinstance(data, list) else []
    if isinstance(data, dict) and len(data) > 1:
        if all(isinstance(each, dict) and each.keys() == parts[0].keys() for each in parts):
            yield data, [{"key": key, **record} for key, record in data.items()]
        elif all(isinstance(each, list) and len(each) == len(parts[0]) for each in parts):
            yield data, [dict(zip(data, values, strict=True)) for values in zip(*parts, strict=True)]
    for part in parts if depth < DEEPEST else ():
        yield from _lists(part, depth + 1)


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}_")
        elif value is not None:
            yield prefix + key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
