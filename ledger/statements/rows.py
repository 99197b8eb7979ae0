"""Takes one amount from each row: its figure, its unit and which way it goes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from ...quantities import Quantity
from ...quantities.currencies import WITH_THREE_DECIMALS
from ...quantities.formatting import rounded
from .cells import Figure, read_figure, unit_of
from .columns import Column, Row, is_header, names_amounts
from .layout import Layout
from .vocabulary import Role, Says, words_of

ZERO, ONE = Decimal(0), Decimal(1)
_NO_CHARGE = re.compile(r"(?i)[-–—:]+|none|nil|free|included")
_NOT_YET_KNOWN = re.compile(r"(?i)tb[cd]|n/?a|\?+|unknown")
_IN_THOUSANDS = re.compile(r"(?i)(?<![\d,.])(?:1,?)?000(?!\d)|\bthousands\b|[$€£]k\b")
_NO_ITEMS = {Says.BALANCE, Says.SUMMARY, Says.TOTAL, Says.FAILED}
_SHARED_MARKS = ("", "$", "¥", "kr")
_GROUPED_WITH_COMMAS = ("USD", "GBP", "JPY", "INR", "KRW", "mile")


@dataclass(slots=True)
class Line:
    """One amount of a row. It is lighter than an entry, as a file may have a million."""

    at: int
    row: Row
    column: Column
    amount: Decimal
    """Positive for spending."""
    unit: Quantity
    times: Decimal = ONE
    counted: bool = True
    why: str = "in the table"
    certain: bool = True

    def leave_out(self, why: str, certain: bool = True) -> None:
        self.counted, self.why, self.certain = False, why, certain

    def doubt(self, why: str) -> None:
        self.why, self.certain = why, False

    @property
    def total(self) -> Decimal:
        return self.amount if self.times is ONE else rounded(self.amount * self.times, 2)


class RowReader:
    def __init__(self, layout: Layout, currency: str, dollar: str) -> None:
        self.layout, self.dollar = layout, dollar
        self.home = Quantity("money", ONE, currency, (0, 0))
        self.ambiguity = ""
        """The first cell that could be read in two ways."""
        self.count = layout.first(Role.COUNT)
        self.units = {each: self._unit_column(each) for each in layout.columns}
        self.thousands = {each for each in layout.columns if _IN_THOUSANDS.search(each.heading)}
        self.verified = layout.first(Role.VERIFIED)
        self.foreign = {unit.unit: unit for unit in self._first_units() if unit and unit.unit != currency}

    def lines(self, rows: Iterable[tuple[int, Row]]) -> Iterator[tuple[Line, frozenset[Says]]]:
        """Each amount, with what its row's words say."""
        for at, row in self._own_rows(rows):
            said = self.layout.said_in(row)
            for line in self._amounts(at, row, said):
                yield line, said

    def first_unit(self) -> Quantity | None:
        """That of the first amount of money. It is `home` itself if the table names none."""
        return next(self._first_units(), None)

    def _first_units(self) -> Iterator[Quantity | None]:
        cells = ((row, column) for column in self.layout.amounts for row in self.layout.rows)
        return (self._unit(row, at, figure) for row, at in cells if (figure := read_figure(row[at.index])))

    def _own_rows(self, rows: Iterable[tuple[int, Row]]) -> Iterator[tuple[int, Row]]:
        """Without empty rows, repeated headers, and any other table below."""
        headings = [column.heading for column in self.layout.columns]
        after_gap = is_foreign = False
        for at, row in rows:
            if row == headings:
                is_foreign = False
            elif after_gap and self._starts_a_table(row):
                is_foreign = not any(map(names_amounts, row))
                if not is_foreign:
                    self.layout.unclear.append(f"another table starts at row {at + 1}")
            elif not is_foreign and any(row):
                yield at, row
            after_gap = not any(row)

    def _starts_a_table(self, row: Row) -> bool:
        """An item whose amount is "TBD" is also a row of words, so a header needs more of them."""
        words = [cell for cell in row if cell]
        is_wordy = len(words) > 2 or any(map(names_amounts, words[1:]))
        return is_wordy and is_header(row) and not any(map(_NOT_YET_KNOWN.fullmatch, words))

    def _amounts(self, at: int, row: Row, said: frozenset[Says]) -> list[Line]:
        layout = self.layout
        lines = [line for column in layout.amounts if (line := self._read(at, row, column))]
        if layout.money_in and not any(line.amount for line in lines):
            lines = [line] if (line := self._read(at, row, layout.money_in)) and line.amount else lines
        for line in (each for each in lines if each.unit is self.home) if self.foreign else ():
            if Says.TOTAL in said:
                line.unit = next(iter(self.foreign.values()))
            else:
                line.doubt(f"it names no currency where other rows do, and is taken as {self.home.unit}")
        for extra in layout.extras if lines else ():
            size = abs(extra.value(row)) * (-1 if extra.role is Role.REFUND else 1)
            if size and lines[0].counted:
                lines[0].amount, lines[0].times = lines[0].total + size, ONE
        if not lines and layout.amounts and self._lacks_its_cost(row, said):
            lines = [self._missing(at, row, layout.amounts[0])]
        for column in self.layout.lengths:
            if line := self._read(at, row, column):
                lines.append(line)
            elif not lines and column is self.layout.lengths[-1] and self._lacks_its_cost(row, said):
                lines.append(self._missing(at, row, column))
        return lines

    def _read(self, at: int, row: Row, column: Column) -> Line | None:
        has_slipped = len(row) > len(self.layout.columns) and read_figure(row[column.index + 1])
        if has_slipped and (mended := _mended(row, column)):
            row, has_slipped = mended, False
        cell = row[column.index]
        if not (figure := read_figure(cell)):
            is_nothing = not cell or _NO_CHARGE.fullmatch(cell) or unit_of(cell.strip("()[]"))
            return None if is_nothing or cell == column.heading else self._missing(at, row, column)
        unit = self._unit(row, column, figure)
        mark = column.decimal or ("." if unit and unit.unit in WITH_THREE_DECIMALS else "")
        line = Line(at, row, column, figure.value(cell, mark), unit or self.home)
        if line.unit.value != 1 or column in self.thousands:
            line.amount *= line.unit.value * (1000 if column in self.thousands else 1)
        if column.role is not Role.LENGTH:
            self._direct(line, figure)
            if self.verified and row[self.verified.index].lower() == "no":
                line.doubt("the table calls it not verified")
        may_be_grouped = not mark and figure.has_separator and len(figure.decimal_marks) == 2
        if has_slipped:
            self._cannot_tell(line, "it has more cells than the header; quote a cell that holds a comma")
        elif not unit:
            given = row[other.index] if (other := self.units[column]) else ""
            advice = "its unit is unknown; put km or miles in the heading"
            self._cannot_tell(line, f'"{given}" is not a known unit' if given else advice)
        elif may_be_grouped and not ("," in cell and unit.unit in _GROUPED_WITH_COMMAS):
            self._cannot_tell(line, "the mark may be for thousands or decimals; write two decimals or none")
        return line

    def _direct(self, line: Line, figure: Figure) -> None:
        """Make spending positive and money in negative, and multiply a price."""
        layout, role = self.layout, line.column.role
        way = -1 if line.column is layout.money_in else figure.way
        if layout.marker and not figure.is_negative and layout.sign > 0:
            way = layout.marker.ways.get(line.row[layout.marker.index].lower(), way)
        line.amount = abs(line.amount) * way if way else line.amount * layout.sign
        if role in (Role.PRICE, Role.RATE):
            count = self.count or (layout.first(Role.LENGTH) if role is Role.RATE else None)
            if count and read_figure(line.row[count.index]):
                line.times = count.value(line.row)
            elif count and any(map(str.isalnum, line.row[count.index])):
                line.doubt(f"its {count.name} is not one figure, so it is counted once")

    def _unit_column(self, column: Column) -> Column | None:
        found = self.layout.having(Role.UNIT if column.role is Role.LENGTH else Role.CURRENCY)
        own = [each for each in found if {*words_of(each.heading)} & {*words_of(column.heading)}]
        return min(own or found, key=lambda each: abs(each.index - column.index - 0.5), default=None)

    def _unit(self, row: Row, column: Column, figure: Figure) -> Quantity | None:
        """The cell's own unit, unless the heading or the row says which dollar that is."""
        mark = figure.mark
        if mark in _SHARED_MARKS:
            other = self.units[column] if column.mark in _SHARED_MARKS else None
            mark = (row[other.index] if other else "") or column.mark or mark
        if mark or column.role is Role.LENGTH:
            return unit_of(mark, self.dollar) or unit_of(mark.upper(), self.dollar)
        return self.home

    def _cannot_tell(self, line: Line, why: str) -> None:
        self.ambiguity = self.ambiguity or f'Row {line.at + 1}, "{line.row[line.column.index]}": {why}.'
        if line.column.role is Role.LENGTH and line.unit is self.home:
            line.unit = Quantity("length", ONE, "mile", (0, 0))
        line.doubt(why)

    def _lacks_its_cost(self, row: Row, said: frozenset[Says]) -> bool:
        """Whether a row with no amount is an item, and not a subheading, a balance or a walk."""
        layout = self.layout
        if said & _NO_ITEMS or (Says.ON_FOOT in said and layout.lengths):
            return False
        is_a_remark = layout.dated and not layout.is_list and not row[layout.dated.index]
        ends_a_group = layout.members and row == layout.rows[-1] and row[layout.members[0].index]
        if is_a_remark or ends_a_group or any(row[each.index] for each in layout.amounts):
            return False
        width = sum(bool(each.heading) for each in layout.columns) or len(row)
        return sum(any(map(str.isalnum, cell)) for cell in row) * 2 >= width

    def _missing(self, at: int, row: Row, column: Column) -> Line:
        unit = Quantity("length", ONE, "meter", (0, 0)) if column.role is Role.LENGTH else self.home
        line = Line(at, row, column, ZERO, unit)
        line.leave_out("its amount is missing, or is not one figure", certain=False)
        return line


def _mended(row: Row, column: Column) -> Row | None:
    """The row with a last cell of 1,250.50 made whole, where its unquoted comma had split it."""
    *before, whole, rest = row
    is_split = len(before) == column.index and read_figure(whole) and re.match(r"\d{2,3}(?!\d)", rest)
    return [*before, f"{whole},{rest}"] if is_split and read_figure(f"{whole},{rest}") else None
