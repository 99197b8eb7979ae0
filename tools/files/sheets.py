"""An Excel workbook as CSV lines, with each cell as its owner sees it."""

import csv
import io
import locale
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from decimal import Decimal
from functools import cache
from typing import Any

from ...quantities.currencies import FAMILIES, WRITTEN_AS_DOLLARS

SHEET_HEADING = "## Sheet: "
UNCALCULATED = "#UNCALCULATED"
"""Stands for a formula that was saved without its result, as programs other than spreadsheets do."""

# The unit that a number format prints: [$€-407], "km", \z\ł, or a bare sign.
FORMAT_UNIT = re.compile(r'\[\$([^\]-]{0,9})[^\]]{0,40}\]|"([^"]{0,40})"|[_*].|\\([^\s()-])|([$£€¥₹₩₪₺₽฿])')
FORMAT_LOCALE = re.compile(r"\[\$(\$|kr|[¥￥])\.?-(?:([\dA-Fa-f]{3,4})|[a-z]{2}-([A-Z]{2}))\]")
SHARED_SIGNS = {"$": WRITTEN_AS_DOLLARS, "kr": FAMILIES["krona"].values()}
LOCAL_DATE_FORMATS = {*range(27, 37), *range(50, 59), *range(71, 82)}  # built in, but unknown to openpyxl
LOOKS_GROUPED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")  # as text, 1.234 could mean 1234


def workbook_lines(file: io.BytesIO) -> Iterator[str]:
    """The rows of every visible sheet, under a heading each if there are several."""
    sheets = list(zip(_visible_sheets(file, results=True), _visible_sheets(file, results=False), strict=True))
    for results, formulas in sheets:
        if len(sheets) > 1:
            yield SHEET_HEADING + results.title
        blank = 0  # kept above a row, so that a message can name the row by its number
        typed = enumerate(formulas.iter_rows(values_only=True))  # parsed only as far as a cell with no result
        for at, row in enumerate(results.iter_rows()):
            written = [cell.value for cell in row]
            if any(cell.value is None and hasattr(cell, "row") for cell in row):
                written = next(cells for number, cells in typed if number == at)
            if any(value is not None for value in written):
                yield "\n" * blank + csv_line(map(_cell_text, row, written))
                blank = 0
            else:
                blank += 1


def split_sheets(text: str) -> dict[str, str]:
    """The CSV of each sheet that is not empty, from a workbook's text. A lone sheet has no name."""
    if not text.startswith(SHEET_HEADING):
        return {"": text}
    _, *pieces = re.split(rf"(?m)^{SHEET_HEADING}(.*)\n", text)
    return {name: sheet for name, sheet in zip(pieces[::2], pieces[1::2], strict=True) if sheet}


def csv_line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def plain_number(value: float) -> str:
    """Fifteen digits, as spreadsheets keep: 0.1 + 0.2 is 0.3."""
    return f"{Decimal(f'{value:.15g}'):f}"


def _visible_sheets(file: io.BytesIO, *, results: bool) -> list[Any]:
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and features that it would not save
    workbook = load_workbook(file, read_only=True, data_only=results)
    sheets: list[Any] = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    return sheets


def _cell_text(cell: Any, written: object) -> str:
    if isinstance(value := cell.value, int | float) and cell.style_array.numFmtId in LOCAL_DATE_FORMATS:
        from openpyxl.utils.datetime import from_excel

        value = from_excel(value, cell.parent.parent.epoch)
    match value:
        case None:
            return "" if written is None or cell.data_type == "str" else UNCALCULATED
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case int() | float() if not isinstance(value, bool):
            return _number_text(value, cell.number_format)
        case _:
            return str(value)


def _number_text(value: float, number_format: str) -> str:
    """A cell's currency is often only in its format, so it is written out beside the number."""
    positive = number_format.partition(";")[0]
    if positive.endswith("%"):
        return f"{plain_number(value * 100)}%"
    unit = _local_currency(positive) or "".join(map("".join, FORMAT_UNIT.findall(positive))).strip()
    number = plain_number(value)
    if LOOKS_GROUPED.fullmatch(number):
        number += "0"
    if not unit:
        return number
    return f"{number} {unit}" if unit[-1].isalpha() else f"{'-' * (value < 0)}{unit}{number.lstrip('-')}"


@cache
def _local_currency(number_format: str) -> str:
    """Which dollar, krone or yen a format means, by the locale that follows its sign."""
    if not (found := FORMAT_LOCALE.search(number_format)):
        return ""
    from babel.numbers import get_territory_currencies

    sign, number, country = found.groups()
    country = country or locale.windows_locale.get(int(number, 16), "")[-2:]
    meant = SHARED_SIGNS.get(sign, FAMILIES["yen"].values())
    return next((code for code in get_territory_currencies(country) if code in meant), "")
