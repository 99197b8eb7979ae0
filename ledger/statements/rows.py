"""Takes one amount from each row, and says whether it is spending."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from ...quantities import Quantity
from ...quantities.currencies import WITH_THREE_DECIMALS
from ...quantities.formatting import format_distance, format_money, rounded
from ...quantities.unit_names import METRES
from .cells import Figure, read_figure, unit_of
from .columns import Column, Row, is_header, names_amounts
from .layout import WORDED, Layout
from .vocabulary import Role, Says, said_by, words_of

ZERO, ONE = Decimal(0), Decimal(1)
SETTLES = "it pays someone back"
AGREES = "the table's own total, which agrees with its items"
_NO_CHARGE = re.compile(r"(?i)[-–—:]+|none|nil|free|included")
_NOT_YET_KNOWN = re.compile(r"(?i)tb[cd]|n/?a|\?+|unknown")
_IN_THOUSANDS = re.compile(r"(?i)(?<![\d,.])(?:1,?)?000(?!\d)|\bthousands\b|[$€£]k\b")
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
    """Reads rows once, in order, and keeps only sums, so a file's length costs no memory."""

    def __init__(self, layout: Layout, currency: str, dollar: str) -> None:
        self.layout, self.dollar = layout, dollar
        self.home = Quantity("money", ONE, currency, (0, 0))
        self.notes: list[str] = []
        self.ambiguity = ""
        """The first cell that could be read in two ways."""
        lengths = layout.having(Role.LENGTH)
        self.lengths = [each for each in lengths if each.mark.lower() == lengths[0].mark.lower()]
        self.worded = [each.index for each in layout.having(*WORDED)]
        texts = sorted(layout.having(Role.TEXT), key=lambda each: -sum(map(str.isalpha, "".join(each.words))))
        self.names = sorted(layout.having(Role.LABEL), key=lambda each: len(each.words) == 1) + texts
        self.dated, self.marker = layout.first(Role.DATE), layout.first(Role.MARKER)
        self.flag, self.count = layout.first(Role.SETTLES), layout.first(Role.COUNT)
        self.is_shared = bool(layout.members or layout.having(Role.PAYER))
        self.units = {each: self._unit_column(each) for each in layout.columns}
        self.thousands = {each for each in layout.columns if _IN_THOUSANDS.search(each.heading)}
        self.sums: defaultdict[tuple[Column, str], list[Decimal]] = defaultdict(lambda: [ZERO] * 3)
        """A column's rows: all, those since its last total, and those counted."""
        self.spent_at: defaultdict[str, Decimal] = defaultdict(Decimal)
        self.dearest = max((value for each in layout.amounts for value in each.values), default=ZERO)

    def lines(self, rows: Iterable[tuple[int, Row]]) -> Iterator[Line]:
        """Money in and stated totals come last, since any later row may explain them."""
        waiting: list[tuple[Line, bool]] = []
        for at, row in self._own_rows(rows):
            said = frozenset().union(*[said_by(row[index]) for index in self.worded])
            if self.dated and not row[self.dated.index][-1:].isdigit():
                said |= said_by(row[self.dated.index])
            for line in self._amounts(at, row, said):
                sums = self.sums[line.column, line.unit.unit]
                if line.counted and self._is_total(line, said, sums):
                    sums[1] = ZERO
                    waiting.append((line, True))
                    continue
                sums[0] += line.total
                sums[1] += line.total
                if line.counted and not self._judge(line, said):
                    waiting.append((line, False))
                    continue
                sums[2] += line.total * line.counted
                yield line
        for line, is_total in waiting:
            (self._check_total if is_total else self._judge_money_in)(line)
            yield line

    def label(self, row: Row) -> str:
        return next((row[each.index] for each in self.names if row[each.index]), "")

    def first_unit(self) -> Quantity | None:
        """That of the first amount of money. It is `home` itself if the table names none."""
        cells = ((row, column) for column in self.layout.amounts for row in self.layout.rows)
        units = (self._unit(row, at, figure) for row, at in cells if (figure := read_figure(row[at.index])))
        return next(units, None)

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
        for extra in layout.extras if lines else ():
            size = abs(extra.value(row)) * (-1 if extra.role is Role.REFUND else 1)
            if size and lines[0].counted:
                lines[0].amount, lines[0].times = lines[0].total + size, ONE
        if not lines and layout.amounts and self._lacks_its_cost(row, said):
            lines = [self._missing(at, row, layout.amounts[0])]
        for column in self.lengths:
            if line := self._read(at, row, column):
                lines.append(line)
            elif not lines and column is self.lengths[-1] and self._lacks_its_cost(row, said):
                lines.append(self._missing(at, row, column))
        return lines

    def _read(self, at: int, row: Row, column: Column) -> Line | None:
        cell, is_shifted = row[column.index], False
        if len(row) > len(self.layout.columns) and read_figure(beside := row[column.index + 1]):
            # An unquoted comma made a cell too many. It is mended only where one reading is left.
            is_last = column.index + 2 == len(row) and read_figure(cell)
            is_shifted = not (
                is_last and re.match(r"\d{2,3}(?!\d)", beside) and read_figure(f"{cell},{beside}")
            )
            cell = cell if is_shifted else f"{cell},{beside}"
            row = [*row[: column.index], cell, *row[column.index + 1 :]]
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
        if is_shifted:
            self._cannot_tell(
                line, "it has more cells than the header; put quotes around a cell with a comma"
            )
        elif not unit:
            given = row[other.index] if (other := self.units[column]) else ""
            advice = "its unit is unknown; put km or miles in the heading"
            self._cannot_tell(line, f'"{given}" is not a known unit' if given else advice)
        elif (
            not mark
            and figure.has_separator
            and len(figure.decimal_marks) == 2
            and not ("," in cell and unit.unit in _GROUPED_WITH_COMMAS)
        ):
            self._cannot_tell(
                line, "the mark may be for thousands or for decimals; write two decimals or none"
            )
        return line

    def _direct(self, line: Line, figure: Figure) -> None:
        """Make spending positive and money in negative, and multiply a price."""
        way = -1 if line.column is self.layout.money_in else figure.way
        if self.marker and not figure.is_negative and self.layout.sign > 0:
            way = self.marker.ways.get(line.row[self.marker.index].lower(), way)
        line.amount = abs(line.amount) * way if way else line.amount * self.layout.sign
        if line.column.role in (Role.PRICE, Role.RATE):
            count = self.count or (
                self.lengths[0] if self.lengths and line.column.role is Role.RATE else None
            )
            if count and read_figure(line.row[count.index]):
                line.times = count.value(line.row)

    def _unit_column(self, column: Column) -> Column | None:
        found = self.layout.having(Role.UNIT if column.role is Role.LENGTH else Role.CURRENCY)
        return min(found, key=lambda each: abs(each.index - column.index - 0.5), default=None)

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
        if said & {Says.NOT_AN_ITEM, Says.TOTAL, Says.FAILED} or (Says.ON_FOOT in said and self.lengths):
            return False
        if any(row[each.index] for each in layout.amounts) or (
            self.dated and not layout.is_list and not row[self.dated.index]
        ):
            return False
        return sum(any(map(str.isalnum, cell)) for cell in row) * 2 >= len(layout.columns)

    def _missing(self, at: int, row: Row, column: Column) -> Line:
        unit = Quantity("length", ONE, "meter", (0, 0)) if column.role is Role.LENGTH else self.home
        return Line(
            at, row, column, ZERO, unit, ONE, False, "its amount is missing, or is not one figure", False
        )

    def _is_total(self, line: Line, said: frozenset[Says], sums: list[Decimal]) -> bool:
        is_bare = self.worded and not any(line.row[index] for index in self.worded)
        may_be = Says.HAS_TOTAL in said or (is_bare and not (self.dated and line.row[self.dated.index]))
        if may_be and Says.NOT_AN_ITEM not in said and _is_among(line.total, sums):
            line.leave_out(AGREES)
        elif Says.TOTAL in said and (
            self.layout.is_list or not self.dated or not line.row[self.dated.index][-1:].isdigit()
        ):
            line.leave_out("the table's own total, which differs from the items", certain=False)
        return not line.counted

    def _check_total(self, line: Line) -> None:
        sums = self.sums[line.column, line.unit.unit]
        if line.certain or _is_among(line.total, sums):
            line.leave_out(AGREES)
            return
        write = format_money if line.unit.kind == "money" else format_distance
        scale = ONE if line.unit.kind == "money" else METRES[line.unit.unit]
        given, found = (write(each * scale, line.unit.unit) for each in (line.total, sums[2]))
        self.notes.append(f"The table gives a total of {given}, but its items add up to {found}.")

    def _judge(self, line: Line, said: frozenset[Says]) -> bool:
        """Settle whether a line counts. False: it is money in, and its words do not say from where."""
        if Says.FAILED in said:
            line.leave_out("it did not go through")
        elif self._settles(line.row, said):
            line.leave_out(SETTLES)
        elif Says.NOT_AN_ITEM in said and (
            self.layout.is_list
            or said_by(self.label(line.row)) >= {Says.NOT_AN_ITEM}
            or not self.label(line.row)
        ):
            line.leave_out("not an item")
        elif line.amount < 0:
            if (
                Says.REFUND in said
                and not said & {Says.INCOME}
                and "tax" not in words_of(self.label(line.row))
            ):
                line.why = "a refund"
            elif self.layout.members:
                line.why = "money that the group got back"
            elif said & {Says.INCOME, Says.RECEIVED, Says.MOVED, Says.OWN_ACCOUNT, Says.CARD_REPAYMENT}:
                line.leave_out("money in")
            else:
                return False
        else:
            if said:
                self._judge_money_out(line, said)
            if line.counted and not self.layout.is_list:
                self.spent_at[self.label(line.row)] += line.amount
        return True

    def _settles(self, row: Row, said: frozenset[Says]) -> bool:
        if self.flag:
            return row[self.flag.index].lower() in ("yes", "true", "1")
        return Says.SETTLES in said and (
            self.is_shared or (self.layout.is_list and " paid " in self.label(row))
        )

    def _judge_money_out(self, line: Line, said: frozenset[Says]) -> None:
        is_unmarked = self.marker and line.row[self.marker.index].lower() not in (*self.marker.ways, "")
        if Says.CARD_REPAYMENT in said and not self.layout.is_list:
            line.leave_out("it repays a card")
        elif Says.OWN_ACCOUNT in said or is_unmarked:
            line.leave_out("it moves money between accounts", certain=bool(is_unmarked))
        elif not self.layout.is_list:
            return
        elif Says.REFUND in said and line.unit.kind == "money":
            line.amount = -line.amount
            line.doubt("its row speaks of money back, so it is subtracted")
        elif Says.UNPAID in said:
            line.leave_out("its row says that it did not happen", certain=False)
        elif said & {Says.INCOME, Says.RECEIVED}:
            line.leave_out("its row speaks of money in", certain=False)

    def _judge_money_in(self, line: Line) -> None:
        label, layout = self.label(line.row), self.layout
        if label and self.spent_at[label] >= -line.amount:
            self.spent_at[label] += line.amount
            line.why = "a refund"
        elif layout.sign < 0 or layout.money_in or self.marker or layout.balance:
            line.leave_out("money in")
        elif self.dated and -line.amount > self.dearest:
            line.leave_out("it is taken for a payment to the card, and may be a refund", certain=False)
        elif self.dated:
            line.doubt("it is taken for a refund, and may be a payment to the card")


def _is_among(total: Decimal, sums: list[Decimal]) -> bool:
    return any(abs(abs(total) - abs(each)) < Decimal("0.01") for each in sums if each)
