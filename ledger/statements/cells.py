"""Cells as spreadsheets and banks write them: "1.234,50 €", "(12.00)", "12.00 CR", "12 km", "03/01/25"."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ...quantities import Quantity, find_quantities
from ...quantities.dates import MONTHS
from ...quantities.numbers import plain

MOST_DIGITS = 13

_FIGURE = re.compile(
    r"(?P<before>\D{0,8}?)(?P<number>(?P<digits>\d[\d.,' ]{0,30}?|(?<![^\W\d])[.,]\d{1,9})(?:[eE][-+]?0?\d)?)"
    r"(?:[.,][-–]{1,2})?(?P<after>(?:[^\d.,]\D{0,20})?)"
)
_SIGNS = re.compile(r"(?i)[-–+()*'=\"\u200e\u200f]|\b[cd]r\b\.?")
_GROUPED = r"\d{{1,3}}(?:[{0} ']\d{{2,3}})*[{0} ']\d{{3}}"
_WRITTEN_WITH = {
    mark: re.compile(rf"(?:\d*|(?!0){_GROUPED.format(other)})(?:[{mark}]\d+)?")
    for mark, other in (".,", ",.")
}
_NARROW = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_NINES = str.maketrans("12345678", "9" * 8) | _NARROW
_NOT_DIGITS = {".": re.compile(r"[^\d.eE+-]"), ",": re.compile(r"[^\d,eE+-]")}
_LOCAL_NAMES = {"人民币": "CNY", "د.ا": "JOD", "د.أ": "JOD", "د.ك": "KWD", "د.ب": "BHD", "د.ت": "TND"}
_MONTHS = [month[:3] for month in MONTHS]
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )??((?:19|20)\d\d(?=\d{4})|\d{4}(?=\D)|\d\d?(?=\D)|[a-z]{3,9})[-/. ]{0,2}"
    r"(\d\d?|[a-z]{3,9})(?:(?<=\d{6})|[-/.,' ]{1,2})(\d{4}(?!\d)|\d\d?(?:(?![\d,])|(?=\d{6})))"
)


class Figure(NamedTuple):
    """How a cell writes its one number."""

    place: slice
    is_negative: bool
    mark: str
    """The unit written in the cell, if any."""
    decimal_marks: str
    """Those under which it is a well-formed number: both for "12" and for "1,234"."""
    has_separator: bool
    way: int
    """1 if it calls itself money out (DR), -1 if money in (CR or +), else 0."""

    def value(self, cell: str, decimal_mark: str) -> Decimal:
        mark = decimal_mark if decimal_mark and decimal_mark in self.decimal_marks else self.decimal_marks[0]
        value = Decimal(
            _NOT_DIGITS[mark].sub("", plain(cell[self.place].translate(_NARROW))).replace(",", ".")
        )
        return -value if self.is_negative else value


def read_figure(cell: str) -> Figure | None:
    """The cell as one number with at most a unit, or None if it is anything else."""
    return _read_shape(cell.translate(_NINES))  # a column has few shapes, however long it is


@lru_cache(maxsize=4096)
def _read_shape(shape: str) -> Figure | None:
    if not (found := _FIGURE.fullmatch(plain(shape))):
        return None
    around, digits = f"{found['before']} {found['after']}", found["digits"].strip()
    mark = " ".join(_SIGNS.sub(" ", around).split())
    marks = "".join(mark for mark, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(digits))
    if not marks or (mark and not unit_of(mark)):
        return None
    if sum(map(str.isdigit, digits.partition(marks[0])[0])) > MOST_DIGITS:
        return None
    words = re.findall(r"\w+|\+", around.lower())
    is_negative = "-" in around or "–" in around or ("(" in found["before"] and ")" in found["after"])
    way = 1 if "dr" in words else -1 if "cr" in words or "+" in words else 0
    return Figure(slice(*found.span("number")), is_negative, mark, marks, "." in digits or "," in digits, way)


def decimal_mark(figures: Iterable[Figure]) -> str:
    """The decimal mark that these figures show, or nothing if they show neither or both."""
    shown = {figure.decimal_marks for figure in figures if len(figure.decimal_marks) == 1}
    return shown.pop() if len(shown) == 1 else ""


@lru_cache(maxsize=256)
def unit_of(mark: str, dollar: str = "USD") -> Quantity | None:
    """One of what the mark names, if it is a currency or a unit of length and nothing more."""
    name = unicodedata.normalize("NFKC", mark).rstrip(".")
    text = f"100 {_LOCAL_NAMES.get(name, name)}"
    found = find_quantities(text, dollar=dollar)
    if not found or found[0].kind not in ("money", "length") or found[0].span != (0, len(text)):
        return None
    return Quantity(found[0].kind, found[0].value / 100, found[0].unit, (0, 0))


def read_day(cell: str, day_first: bool, yearless: bool = False) -> str:
    """The ISO date that the cell starts with, or nothing. `yearless` takes "4-Mar" as the latest such day."""
    if len(cell) == 5 and cell.isdecimal():  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(int(cell))).isoformat()
    if not (found := _DATE.match(_ORDINAL.sub("", cell.lower()))):
        latest = date.today() + timedelta(1)  # in any time zone
        days = (read_day(f"{cell} {latest.year - ago}", day_first) for ago in (0, 1) if yearless)
        return next((day for day in days if "" < day <= latest.isoformat()), "")
    first, second, third = found.groups()
    if first.isdigit() and len(first) == 4:
        year, month, day = first, second, third
    elif second.isalpha() or (day_first and first.isdigit()):
        day, month, year = first, second, third
    else:
        month, day, year = first, second, third
    try:
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
        return date(int(year) + 2000 * (len(year) < 4), number, int(day)).isoformat()
    except ValueError:
        return ""


def names_in(cell: str) -> list[str]:
    """As in "Ana, Ben and Cy"."""
    return [name for each in re.split(r",(?!\d)|[;&/+]|\band\b", cell) if (name := each.strip())]
