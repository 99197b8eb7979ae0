"""The rows in a text: CSV as people save it, a Markdown table, or the records in some JSON."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from ...ledger.statements import NotATable, split_rows
from ...ledger.statements.cells import read_figure
from ...ledger.statements.columns import is_header
from ...ledger.statements.vocabulary import Says, said_by

LAST_HEADER_ROW = 30
DEEPEST = 4
YEAR = re.compile(r"(19|20)\d\d(-\d\d)?")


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
    # The corner above the rows' labels is often left empty.
    filled = [1 + sum(map(bool, row[1:])) for row in rows[:LAST_HEADER_ROW]]
    usual = sorted(filled)[len(filled) // 2]
    start = next(at for at, count in enumerate(filled) if count >= usual)
    headings, titles = [cell.strip() for cell in rows[start]], rows[:start]
    is_headed = _heads(headings, rows[min(start + 1, len(rows) - 1)])
    headings = headings if is_headed else [""] * max(map(len, rows))
    body = [row for row in rows[start + is_headed :] if row != rows[start] or not is_headed]
    items = _without_totals(body)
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
    if not (found := sorted(_lists(data, ()), key=lambda each: -len(each[2]))):
        return None
    (path, holder, records), *others = found
    flat = [dict(_flattened(record, "")) for record in records]
    headings = list(dict.fromkeys(key for record in flat for key in record))
    rows = [[record.get(key, "") for key in headings] for record in flat]
    if holder is data:
        return Records(headings, rows)
    holder.clear()
    left_out = [".".join(place) for place, part, _ in others if isinstance(part, list) and len(part) > 1]
    notes = [f"These rows are {'.'.join(path)}, without {', '.join(left_out[:5])}."] if left_out else []
    return Records(headings, rows, notes, json.dumps(data, ensure_ascii=False))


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


def _heads(row: list[str], below: list[str]) -> bool:
    """Years head columns too, and so do dates that stand over figures."""
    names = [
        cell
        for cell, under in zip_longest(row, below, fillvalue="")
        if not (YEAR.fullmatch(cell) or (read_figure(under) and not read_figure(cell)))
    ]
    return is_header(names) or not any(names)


def _without_totals(rows: list[list[str]]) -> list[list[str]]:
    """A row that is called a total and is full may be a shop, so it must add up or come last."""
    items: list[list[str]] = []
    sums, at_last_total, summed = defaultdict[int, Decimal](Decimal), dict[int, Decimal](), 0
    for row in rows:
        is_called_one = Says.TOTAL in said_by(next(filter(None, row)))
        is_bare = row is rows[-1] and len(items) > 1 and sum(map(bool, row)) < sum(map(bool, items[-1]))
        if is_called_one or is_bare:
            for column, value in (each for item in items[summed:] for each in _figures(item).items()):
                sums[column] += value
            summed, figures = len(items), _figures(row)
            adds_up = any(
                value and value in (sums[column], sums[column] - at_last_total.get(column, 0))
                for column, value in figures.items()
            )
            words = sum(map(bool, row)) - len(figures)
            closes = not all(row) or (row is rows[-1] and words == 1)
            if (adds_up or closes) if is_called_one else (adds_up and not words):
                at_last_total = dict(sums)
                continue
        items.append(row)
    return items


def _figures(row: list[str]) -> dict[int, Decimal]:
    return {at: figure.value(cell, "") for at, cell in enumerate(row) if (figure := read_figure(cell))}


def _lists(data: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any, list[dict[str, Any]]]]:
    """Each part of the data that can be read as records: where it is, the part, and those records."""
    if isinstance(data, list) and data and all(isinstance(each, dict) for each in data):
        yield path, data, data
        if len(data) > 1:  # a list inside one of them is only that record's
            return
    if records := _under_headings(data):
        yield path, data, records
        return
    parts = data if isinstance(data, dict) else dict(enumerate(data[:3])) if isinstance(data, list) else {}
    if isinstance(data, dict) and len(values := list(data.values())) > 1:
        if all(isinstance(each, dict) and each.keys() == values[0].keys() for each in values):
            yield path, data, [{"key": key, **record} for key, record in data.items()]
        elif all(isinstance(each, list) and 0 < len(each) == len(values[0]) for each in values):
            yield path, data, [dict(zip(data, row, strict=True)) for row in zip(*values, strict=True)]
    for key, part in parts.items() if len(path) < DEEPEST else ():
        yield from _lists(part, (*path, str(key)))


def _under_headings(data: Any) -> list[dict[str, Any]]:
    """Rows as lists, as databases and spreadsheets give them: after their headings, or beside them."""
    match [each for each in data.values() if isinstance(each, list)] if isinstance(data, dict) else data:
        case [[str(), *_] as headings, [[*_], *_] as rows] | [[[*_], *_] as rows, [str(), *_] as headings]:
            pass
        case [[str(), *_] as headings, *rows] if isinstance(data, list):
            pass
        case _:
            return []
    are_names = all(isinstance(each, str) for each in headings) and len(set(headings)) == len(headings)
    fit = all(isinstance(row, list) and len(row) == len(headings) for row in rows)
    is_table = are_names and fit and is_header(headings)
    return [dict(zip(headings, row, strict=True)) for row in rows] if is_table else []


def _flattened(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}_")
        elif value is not None:
            yield prefix + key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
