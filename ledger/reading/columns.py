"""What each column of a table holds, going by its heading and its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from .cells import read_figure, unit_of
from .lexicon import GOODS, singular

Rows = Sequence[Sequence[str]]


class Role(Enum):
    TEXT = auto()
    IGNORED = auto()
    CURRENCY = auto()
    UNIT = auto()
    COUNT = auto()
    PRICE = auto()
    """The price of one, to be multiplied by a count."""
    TOTAL = auto()
    CREDIT = auto()
    MONEY = auto()
    LENGTH = auto()
    UNKNOWN = auto()
    """Figures under a heading that says nothing known."""


# The first role with a word in the heading wins.
HEADINGS = {
    Role.IGNORED: """id no nr # number ref reference code date time balance budget budgeted planned estimate
        estimated quote quoted odometer odo elevation elev altitude ascent descent climb climbing gain height
        pace speed mpg % percent running cumulative remaining year zip phone exchange fx gallons gal liters
        litres hours steps people datum fecha saldo""",
    Role.PRICE: "rate each per",
    Role.COUNT: "qty quantity count nights units menge anzahl",
    Role.LENGTH: "distance dist mileage driven walked strecke",
    Role.TOTAL: "total totals sum gross gesamt summe",
    Role.CREDIT: "credit refund refunds refunded discount",
    Role.MONEY: """amount amt cost costs price spent spend spending paid debit value money subtotal net vat
        misc other actual betrag preis kosten montant prix importe precio importo valor""",
    Role.CURRENCY: "currency ccy cur curr währung devise moneda",
    Role.UNIT: "unit",
}
AMOUNTS = frozenset({Role.PRICE, Role.TOTAL, Role.CREDIT, Role.MONEY, Role.LENGTH})
LAST_HEADER_ROW = 30

_WORDS = {role: frozenset(words.split()) for role, words in HEADINGS.items()}
_WORD = re.compile(r"[A-Z]{0,3}[$€£¥₹]|[A-Z]?[a-z]+(?![^\W\d_A-Z])|[^\W\d_]+|[#%]")


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    role: Role
    mark: str = ""
    """The unit that its heading names: "km", "€"."""


def find_columns(rows: Rows) -> tuple[list[Column], int]:
    """The columns of rows of equal width, and the first row after the header and any titles above it."""
    header = max(range(min(len(rows), LAST_HEADER_ROW)), key=lambda at: _likeness_to_header(rows, at))
    start = header + 1 if _likeness_to_header(rows, header)[0] else 0
    headings = rows[header] if start else [""] * len(rows[0])
    columns = [_by_heading(index, heading) for index, heading in enumerate(headings)]
    return [_by_cells(column, rows[start:]) for column in columns], start


def names_amounts(heading: str) -> bool:
    return _by_heading(0, heading).role in AMOUNTS


def _likeness_to_header(rows: Rows, at: int) -> tuple[int, int]:
    """A header has no figures, and names the amounts or comes before every figure."""
    if any(map(read_figure, rows[at])):
        return 0, 0
    below = rows[at + 1 : at + 4]
    over_figures = [
        cell for index, cell in enumerate(rows[at]) if cell and any(read_figure(row[index]) for row in below)
    ]
    if not over_figures:
        return 0, 0
    named = any(map(names_amounts, over_figures))
    is_first = not any(read_figure(cell) for row in rows[:at] for cell in row)
    return (named + is_first) * sum(map(bool, rows[at])), at if is_first else -at


@lru_cache(maxsize=256)
def _by_heading(index: int, heading: str) -> Column:
    written = _WORD.findall(heading)
    words = {word.lower() for word in written}
    marks = {
        unit.kind: word for word in written if word.lower() not in ("in", "foot") and (unit := unit_of(word))
    }
    role = next((role for role, known in _WORDS.items() if words & known), Role.TEXT)
    is_money = "money" in marks or bool(words & _WORDS[Role.MONEY] - {"actual", "other", "net"})
    if role is Role.IGNORED:
        return Column(index, heading, role)
    if is_money and ("unit" in words or (len(marks) == 2 and "/" in heading)):
        role = Role.PRICE
    elif role is not Role.PRICE and not is_money and (role is Role.LENGTH or "length" in marks):
        return Column(index, heading, Role.LENGTH, marks.get("length", "miles" if "mileage" in words else ""))
    elif role in (Role.TEXT, Role.LENGTH) and (is_money or not GOODS.isdisjoint(map(singular, words))):
        role = Role.MONEY
    return Column(index, heading, role, marks.get("money", ""))


def _by_cells(column: Column, rows: Rows) -> Column:
    """Cells overrule a heading: "Paid" may hold names, and "Tuesday" may hold prices."""
    cells = [row[column.index] for row in rows if any(map(str.isalnum, row[column.index]))]
    figures = [figure for cell in cells if (figure := read_figure(cell))]
    if column.role in (Role.IGNORED, Role.CURRENCY, Role.UNIT):
        return column
    if len(figures) * 3 < len(cells) or not figures:
        units = {unit and unit.kind for unit in map(unit_of, set(cells))} if len(set(cells)) < 50 else set()
        return replace(column, role=Role.CURRENCY if units == {"money"} else Role.TEXT)
    kinds = {unit.kind for figure in figures if figure.mark and (unit := unit_of(figure.mark))}
    if kinds == {"length"}:
        return replace(column, role=Role.LENGTH)
    if column.role is Role.TEXT:
        return replace(column, role=Role.MONEY if kinds else Role.UNKNOWN)
    return column
