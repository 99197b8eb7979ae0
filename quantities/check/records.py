"""Find the records in a text or in JSON, however its tables are laid out."""

import ast
import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Any

from .words import PERIODS, field_parts, words

Record = dict[str, Any]

DEEPEST = 30
_JSON_START = re.compile(r'\[\s*[{\[]|\{\s*"|\A\[')
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_int=Decimal)
_AMOUNT = re.compile(r"[-+(]?[$€£¥]? ?\d[\d,. ]*\S{0,4}")
_BARE = re.compile(r"-?\d+(?:\.\d+)?")
_YEAR = re.compile(r"(?:19|20)\d\d")


def split_json(text: str) -> tuple[list[Any], str]:
    """The JSON values in a text, and the text around them. A Python literal counts as JSON."""
    found: list[Any] = []
    rest, at = "", 0
    with suppress(ValueError, ArithmeticError, RecursionError):
        while start := _JSON_START.search(text, at):
            value, end = _DECODER.raw_decode(text, start.start())
            found.append(value)
            rest, at = rest + text[at : start.start()], end
    if not found and text.startswith(("[", "{")):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return [json.loads(json.dumps(ast.literal_eval(text), default=str))], ""
    return found, rest + text[at:]


def split_grids(text: str) -> tuple[list[list[list[str]]], str]:
    """The runs of lines that one separator cuts into as many cells each, and the other lines."""
    grids: list[list[list[str]]] = []
    lines = [line for line in text.splitlines() if line.strip(" ,;\t|:+-")]
    for separator in "|\t;,":
        cut, lines = [(line, _cells(line, separator)) for line in lines], []
        for width, run in groupby(cut, key=lambda pair: len(pair[1])):
            raw, rows = zip(*run, strict=True)
            has_amounts = any(_AMOUNT.fullmatch(cell) for row in rows[1:9] for cell in row)
            if width > 1 and has_amounts and _is_header(rows[0]):
                grids.append(list(rows))
            else:
                lines += raw
    column = [*takewhile(_BARE.fullmatch, lines[1:])]
    if column and _is_header(lines[:1]) and not re.search(r"\d", lines[0]):  # as a query for one sum gives
        return [*grids, [[line] for line in [lines[0], *column]]], "\n".join(lines[len(column) + 1 :])
    return grids, "\n".join(lines)


def _cells(line: str, separator: str) -> list[str]:
    if separator not in line or len(line) > csv.field_size_limit():
        return [line]
    line = line.strip().strip("|") if separator == "|" else line
    return [cell.strip(" *") for cell in next(csv.reader([line], delimiter=separator), [])]


def _is_header(row: list[Any]) -> bool:
    is_named = all(isinstance(cell, str) and len(cell) < 60 for cell in row)
    return is_named and not any(_AMOUNT.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row)


def as_list(data: Any) -> list[Any]:
    """Records, from rows under a header, from lists side by side, or from rows by name."""
    match data:
        case {"columns": list(header)} | {"headers": list(header)} if body := data.get("rows") or data.get(
            "data"
        ):
            return as_list([header, *body] if isinstance(body, list) and _is_grid(body) else body)
        case dict():
            return _from_object(data)
        case list() if _is_grid(data):
            header, body = (data[0], data[1:]) if _is_header(data[0]) and data[1:] else ([], data)
            names = [*header, *(f"column {at + 1}" for at in range(len(header), max(map(len, data))))]
            return [dict(zip(names, row, strict=False)) for row in body]
        case _:
            return data if isinstance(data, list) else [data]


def _from_object(record: Record) -> list[Record]:
    lists = {name: each for name, each in record.items() if _is_grid([each]) and len(each) > 1}
    if len(lists) > 1 and len({len(each) for each in lists.values()}) == 1:
        zipped = [dict(zip(lists, each, strict=True)) for each in zip(*lists.values(), strict=True)]
        return [{name: each for name, each in record.items() if name not in lists} | {"": zipped}]
    values = list(record.values())
    rows = {name: each for name, each in record.items() if isinstance(each, dict)}
    if len(rows) < len(record):  # beside other fields, only a key such as "FY2025" names a row
        rows = {name: each for name, each in rows.items() if not name[:1].islower()}
    if len(rows) > 1 and set.intersection(*map(set, list(rows.values())[:2])):
        named, rest = [{"": name} | each for name, each in rows.items()], record.keys() - rows.keys()
        return [{name: record[name] for name in record if name in rest} | {"": named}] if rest else named
    if len(values) > 1 and all(
        not name[:1].islower() and isinstance(each, Decimal | int | float) for name, each in record.items()
    ):
        return [{"": name, "value": each} for name, each in record.items()]
    return [record]


def _is_grid(rows: list[Any]) -> bool:
    return bool(rows) and all(
        isinstance(row, list) and row and not any(isinstance(cell, list | dict) for cell in row)
        for row in rows
    )


def fields(record: Record, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A record's fields at any depth. Those named for periods, such as "Q1" and "Q2", become rows."""
    periods = {
        name: period
        for name in record
        if (period := _period(name)) and not isinstance(record[name], list | dict)
    }
    if len(set(periods.values())) > 1:
        rows: dict[str, Record] = {period: {"period": period} for period in periods.values()}
        for name, period in periods.items():
            rows[period][name.replace(period, "").strip("_ ") or "value"] = record[name]
        record = {name: each for name, each in record.items() if name not in periods} | {"": [*rows.values()]}
    for key, value in record.items():
        name = ".".join(filter(None, (prefix, key)))
        if not isinstance(value, dict):
            yield name, value
        elif name.count(".") < DEEPEST:
            inner = as_list(value)
            yield from (
                fields(inner[0], name) if len(inner) == 1 and isinstance(inner[0], dict) else [(name, inner)]
            )


@lru_cache(maxsize=4096)
def _period(name: str) -> str:
    return next((part for part in field_parts(name) if words(part) & PERIODS or _YEAR.fullmatch(part)), "")
