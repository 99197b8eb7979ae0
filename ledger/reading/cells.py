"""Figures as spreadsheets write them: "1.234,50 €", "(12.00)", "12 km"."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from ...quantities import Quantity, find_quantities
from ...quantities.numbers import plain
from .story import is_realistic

_FIGURE = re.compile(
    r"(?P<before>[^\d]{0,8}?)(?P<digits>\d[\d.,' ]{0,30}?|[.,]\d{1,9})(?:[eE](?P<power>[-+]?\d{1,2}))?"
    r"(?:[.,]-)?(?P<after>(?:[^\d.,][^\d]{0,20})?)"
)
_SIGNS = re.compile(r"[-–+()*'=\"]")
_GROUPED = r"\d{{1,3}}(?:[{0} ']\d{{2,3}})*[{0} ']\d{{3}}"
_WRITTEN_WITH = {
    mark: re.compile(rf"(?:\d*|(?!0){_GROUPED.format(other)})(?:[{mark}]\d+)?")
    for mark, other in (".,", ",.")
}


class Figure(NamedTuple):
    digits: str
    scale: Decimal
    """Its sign and power of ten."""
    mark: str
    """The unit written in the cell, if any."""

    def value(self, decimal_mark: str) -> Decimal:
        whole, _, part = self.digits.partition(decimal_mark)
        return Decimal(re.sub(r"\D", "", whole) + "." + part) * self.scale

    @property
    def decimal_marks(self) -> str:
        """The decimal marks under which it is a well-formed number: both for "12" and for "1,234"."""
        return "".join(mark for mark, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(self.digits))


def read_figure(cell: str) -> Figure | None:
    """The cell as one number with at most a unit, or None if it is anything else."""
    found = _FIGURE.fullmatch(plain(cell).strip())
    if not found:
        return None
    around = f"{found['before']} {found['after']}"
    is_negative = "-" in around or "–" in around or ("(" in found["before"] and ")" in found["after"])
    scale = Decimal(-1 if is_negative else 1).scaleb(int(found["power"] or 0))
    figure = Figure(found["digits"].strip(), scale, " ".join(_SIGNS.sub(" ", around).split()))
    is_a_number = figure.decimal_marks and is_realistic(figure.value(figure.decimal_marks[0]))
    return figure if is_a_number and (not figure.mark or unit_of(figure.mark)) else None


def decimal_mark(figures: Iterable[Figure]) -> str:
    """The decimal mark that these figures show, or nothing if they show neither or both."""
    shown = {marks for figure in figures if len(marks := figure.decimal_marks) == 1}
    return shown.pop() if len(shown) == 1 else ""


@lru_cache(maxsize=256)
def unit_of(mark: str, dollar: str = "USD") -> Quantity | None:
    """One of what the mark names, if it is a currency or a unit of length and nothing more."""
    text = f"100 {unicodedata.normalize('NFKC', mark).rstrip('.')}"
    found = find_quantities(text, dollar=dollar)
    if not found or found[0].kind not in ("money", "length") or found[0].span != (0, len(text)):
        return None
    return Quantity(found[0].kind, found[0].value / 100, found[0].unit, (0, 0))
