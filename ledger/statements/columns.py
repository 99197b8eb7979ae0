"""Where a table's header is, and what each column holds, going by its heading and its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from ...quantities.currencies import CODES
from .cells import Figure, decimal_mark, read_day, read_figure, unit_of
from .vocabulary import (
    EXCLUSIVE,
    INCLUSIVE,
    MARKERS,
    OVER_FIGURES,
    OVER_TEXT,
    WAYS_TO_PAY,
    Role,
    Says,
    role_of,
    said_by,
)

Row = Sequence[str]

LAST_HEADER_ROW = 40
MONEY = (Role.OUT, Role.TOTAL, Role.AMOUNT, Role.PRICE, Role.PART)
AMOUNTS = (*MONEY, Role.IN, Role.RATE, Role.LENGTH)

_WORD = re.compile(r"[A-Z]{0,3}[$€£¥₹]|[A-Z]?[a-z]+(?![^\W\d_A-Z])|[^\W\d_]+")


@dataclass(eq=False, slots=True)
class Column:
    index: int
    heading: str
    role: Role = Role.TEXT
    mark: str = ""
    """The unit that its heading names: "km", "€"."""
    decimal: str = ""
    figures: list[Figure] = field(default_factory=list)
    values: list[Decimal] = field(default_factory=list)
    """One for each of the first rows; zero where it has none."""
    words: set[str] = field(default_factory=set)
    """A text column's different cells, in lower case."""
    ways: dict[str, int] = field(default_factory=dict)
    """A marker's words: 1 for money out, -1 for money in."""

    @property
    def name(self) -> str:
        return f'"{self.heading}"' if self.heading else f"column {self.index + 1}"

    def takes_turns_with(self, other: "Column") -> bool:
        """Whether no row has an amount in both."""
        return not any(map(all, zip(self.values, other.values, strict=True)))

    def value(self, row: Row) -> Decimal:
        figure = read_figure(cell := row[self.index])
        return figure.value(cell, self.decimal) if figure else Decimal(0)


def find_header(rows: Sequence[Row]) -> int:
    """Which row is the header, below any titles; -1 if there is none."""
    likeness = [_likeness_to_header(rows, at) for at in range(min(len(rows), LAST_HEADER_ROW))]
    return likeness.index(max(likeness)) if any(max(likeness)) else -1


def find_columns(headings: Row, rows: Sequence[Row]) -> list[Column]:
    columns = [_column(index, heading, rows) for index, heading in enumerate(headings)]
    usual = decimal_mark(
        figure for each in columns if each.role is not Role.IGNORED for figure in each.figures
    )
    for column in columns:
        column.decimal = decimal_mark(column.figures) or usual
        column.values = [column.value(row) for row in rows] if column.figures else [Decimal(0)] * len(rows)
    return columns


def names_amounts(heading: str) -> bool:
    return _over_figures(heading)[0] in AMOUNTS


def is_header(row: Row) -> bool:
    return any(row) and not any(read_figure(cell) or is_day(cell) for cell in row)


def _likeness_to_header(rows: Sequence[Row], at: int) -> tuple[bool, int]:
    """A header has no figures and stands over some. It names the amounts, or comes before every figure."""
    if not is_header(rows[at]):
        return False, 0
    below = [row for row in rows[at + 1 : at + 9] if any(row)][:4]
    over = [
        heading
        for index, heading in enumerate(rows[at])
        if heading and any(read_figure(cell) for row in below for cell in row[index : index + 1])
    ]
    is_named = any(map(names_amounts, over))
    width = sum(map(bool, rows[at]))
    spans_the_rest = all(sum(map(bool, row)) < width for row in rows[:at] if not is_header(row))
    return is_named and width > 1, width + is_named if over and (is_named or spans_the_rest) else 0


def _column(index: int, heading: str, rows: Sequence[Row]) -> Column:
    """Cells overrule a heading: "Paid" may hold names, and "Tuesday" may hold prices."""
    cells = [row[index] for row in rows if any(map(str.isalnum, row[index])) and row[index] != heading]
    figures = [figure for cell in cells if (figure := read_figure(cell))]
    role, mark = _over_figures(heading)
    days = sum(is_day(cell, is_expected=role is Role.DATE) for cell in cells[:50])
    if role not in AMOUNTS and days * 2 > len(cells[:50]):
        return Column(index, heading, Role.DATE)
    role = Role.IGNORED if role is Role.DATE else role
    if role is Role.COUNT and any(map(str.isdigit, "".join(cells[:50]))):  # "x3" is no reason to pass it over
        return Column(index, heading, role, mark, figures=figures)
    if len(figures) * 3 < len(cells) or not (cells or role in (Role.IN, Role.OUT, Role.FEE, Role.OWED)):
        return _text_column(index, heading, {cell.lower() for cell in cells})
    kinds = {unit.kind for figure in figures if figure.mark and (unit := unit_of(figure.mark))}
    if kinds == {"length"} and role is not Role.IGNORED:
        role = Role.LENGTH
    return Column(index, heading, role, mark, figures=figures)


def _over_figures(heading: str) -> tuple[Role, str]:
    """What a heading means if there are figures under it, and the unit that it names."""
    units = ((word, unit_of(word)) for word in _WORD.findall(heading) if word.lower() not in ("in", "foot"))
    marks = {unit.kind: word for word, unit in units if unit}
    role = role_of(EXCLUSIVE.sub("", INCLUSIVE.sub("", heading)), OVER_FIGURES)
    if len(marks) == 2 and "/" in heading:
        return Role.RATE, marks["money"]
    if "money" not in marks and (role is Role.LENGTH or (marks and role in (None, Role.TOTAL, Role.PART))):
        return Role.LENGTH, marks.get("length", "miles" if "mileage" in heading.lower() else "")
    is_money = "money" in marks and role in (None, Role.LENGTH)
    return Role.AMOUNT if is_money else role or Role.UNKNOWN, marks.get("money", "")


def _text_column(index: int, heading: str, cells: set[str]) -> Column:
    role = role_of(heading, OVER_TEXT) or Role.TEXT
    if role is Role.IGNORED or not cells or (role is Role.PAYER and cells & WAYS_TO_PAY):
        return Column(index, heading, Role.IGNORED)
    if role is Role.TEXT and all(map(_is_currency, cells)) and (index or heading):
        return Column(index, heading, Role.CURRENCY)
    # Beside its two words, a marker may have one for money that only moves between accounts.
    ways = {cell for cell in cells if not said_by(cell) & {Says.OWN_ACCOUNT, Says.SETTLES}}
    marker = next((pair for pair in MARKERS if ways and ways <= pair.keys()), None)
    is_a_lone_letter = sum(map(len, ways)) == 1  # "C" may as well mean cleared
    if marker and not is_a_lone_letter and role not in (Role.PAYER, Role.LABEL):
        return Column(index, heading, Role.MARKER, ways=marker)
    return Column(index, heading, role, words=cells)


def _is_currency(cell: str) -> bool:
    is_a_sign = len(cell) < 5 and not (cell.isascii() and cell.isalpha())
    return cell.upper() in CODES or bool(is_a_sign and (unit := unit_of(cell)) and unit.kind == "money")


def is_day(cell: str, is_expected: bool = False) -> bool:
    days = (read_day(cell, day_first, yearless=is_expected) for day_first in (True, False))
    return (is_expected or len(cell) > 5) and any(days)
