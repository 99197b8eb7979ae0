"""Says of each amount whether it is spending, a refund, money in, or no item at all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from ...quantities.formatting import format_distance, format_money
from ...quantities.unit_names import METRES
from .columns import Column, Row
from .layout import Layout
from .rows import ZERO, Line
from .vocabulary import Role, Says, said_by, words_of

REFUND = "a refund"
SETTLES = "it pays someone back"
AGREES = "the table's own total, which agrees with its items"
ADDS_UP = "it is the sum of the rows above, so it is taken for their total"
MOVES = "it moves money between accounts"
NO_REFUND = {Says.INCOME, Says.RECEIVED, Says.MOVED, Says.OWN_ACCOUNT, Says.CARD_REPAYMENT}


@dataclass(slots=True)
class Sums:
    """What a stated total of a column may be the sum of."""

    items: int = 0
    every: Decimal = ZERO
    counted: Decimal = ZERO
    at_last_total: Decimal = ZERO

    def give(self, total: Decimal) -> bool:
        sums = (self.every, self.counted, self.every - self.at_last_total)
        return any(abs(abs(total) - abs(each)) < Decimal("0.01") for each in sums if each)


class Judge:
    """Sees the lines once, in order, and keeps only sums and the money in that is still unexplained."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.notes = layout, list[str]()
        self.flag, self.kinds = layout.first(Role.SETTLES), layout.having(Role.CATEGORY, Role.KIND)
        self.transfers = layout.transfers()
        self.dearest = max((value for each in layout.amounts for value in each.values), default=ZERO)
        self.sums: defaultdict[tuple[Column, str], Sums] = defaultdict(Sums)
        dates = [layout.is_dated(row) for row in layout.rows if any(at.value(row) for at in layout.amounts)]
        self.dates_every_row = not layout.is_list and sum(dates) > 1 and all(dates[: sum(dates)])
        self.spent_at: defaultdict[str, Decimal] = defaultdict(Decimal)

    def judged(self, lines: Iterable[tuple[Line, frozenset[Says]]]) -> Iterator[Line]:
        """Money in and stated totals come last, since any later row may explain them."""
        money_in, totals, below = list[Line](), list[Line](), list[Line]()
        for line, said in lines:
            sums = self.sums[line.column, line.unit.unit]
            if line.counted and self._is_total(line, said, sums):
                sums.at_last_total = sums.every
                totals.append(line)
                continue
            sums.items += 1
            sums.every += line.total
            if line.counted and not self._judge(line, said, is_below_total=bool(totals)):
                money_in.append(line)
                continue
            sums.counted += line.total * line.counted
            if sums.at_last_total and line.counted and not self.layout.is_dated(line.row):
                below.append(line)
            else:
                yield line
        for line in below:
            if line.at > totals[-1].at:
                line.doubt("it stands below the table's last total, and may be no item")
            yield line
        for line in money_in:
            self._judge_money_in(line)
            self.sums[line.column, line.unit.unit].counted += line.total * line.counted
            yield line
        for line in totals:
            if line.why != ADDS_UP:
                self._check_total(line)
            yield line

    def _is_total(self, line: Line, said: frozenset[Says], sums: Sums) -> bool:
        layout = self.layout
        is_dated = layout.is_dated(line.row)
        is_bare = layout.worded and not is_dated and not any(line.row[index] for index in layout.worded)
        may_be = Says.TOTAL in said or ((is_bare or Says.HAS_TOTAL in said) and sums.items > 1)
        may_close = not is_dated and sums.items > (1 if layout.dated else 2)
        if may_be and Says.BALANCE not in said and sums.give(line.total):
            is_a_shop = is_dated and Says.TOTAL not in said  # perhaps, such as "Total Wine & More"
            line.leave_out(ADDS_UP if is_a_shop else AGREES, certain=not is_a_shop)
        elif Says.TOTAL in said and (layout.is_list or not is_dated):  # on a statement, Total sells fuel
            line.leave_out("the table's own total, which differs from the items", certain=False)
        elif may_close and line.row == layout.rows[-1] and sums.give(line.total):
            line.leave_out(ADDS_UP, certain=False)
        return not line.counted

    def _check_total(self, line: Line) -> None:
        sums, unit = self.sums[line.column, line.unit.unit], line.unit.unit
        if line.certain or sums.give(line.total):
            line.leave_out(AGREES)
            return
        write, scale = (format_money, 1) if line.unit.kind == "money" else (format_distance, METRES[unit])
        given, found = write(line.total * scale, unit), write(sums.counted * scale, unit)
        self.notes.append(f"The table gives a total of {given}, but its items add up to {found}.")

    def _judge(self, line: Line, said: frozenset[Says], is_below_total: bool) -> bool:
        """False: it is money in, and its words do not say from where."""
        layout = self.layout
        label = layout.label(line.row)
        if Says.FAILED in said:
            line.leave_out("it did not go through")
        elif (self.flag or Says.SETTLES in said) and self._settles(line.row, label):
            line.leave_out(SETTLES, certain=bool(self.flag or layout.members or " paid " in label.lower()))
        elif layout.is_list and not said.isdisjoint((Says.BALANCE, Says.SUMMARY)):
            line.leave_out("not an item", certain=is_below_total)
        elif Says.BALANCE in said:
            line.leave_out("not an item")
        elif self.dates_every_row and line.amount > 0 and not layout.is_dated(line.row):
            line.leave_out("it has no date, so it is taken for a summary", certain=False)
        elif self.transfers and self._is_a_transfer(line, said):
            line.leave_out(MOVES, certain=False)
        elif line.amount >= 0:
            self._judge_money_out(line, said)
            if line.counted and not layout.is_list:
                self.spent_at[label] += line.amount
        elif layout.members or (said & {Says.REFUND, Says.RETURN} and "tax" not in words_of(label)):
            line.why, line.certain = REFUND, said.isdisjoint((Says.INCOME, Says.RECEIVED))
        elif said & NO_REFUND:
            line.leave_out("money in")
        else:
            return False
        return True

    def _is_a_transfer(self, line: Line, said: frozenset[Says]) -> bool:
        """One that says it is a payment or a transfer may take days to arrive."""
        dated = self.layout.dated
        day = line.row[dated.index] if dated and Says.MOVED not in said else ""
        return (day, abs(line.amount)) in self.transfers

    def _settles(self, row: Row, label: str) -> bool:
        if self.flag:
            return row[self.flag.index].lower() in ("yes", "true", "1")
        if self.layout.members and label.lower() == "settle all balances":  # which Splitwise files as a cost
            return True
        is_so_filed = any(Says.SETTLES in said_by(row[each.index]) for each in self.kinds)
        return is_so_filed and (self.layout.is_shared or (self.layout.is_list and " paid " in label.lower()))

    def _judge_money_out(self, line: Line, said: frozenset[Says]) -> None:
        marker, is_list = self.layout.marker, self.layout.is_list
        if marker and line.row[marker.index].lower() not in (*marker.ways, ""):
            line.leave_out(MOVES)
        elif not said:
            return
        elif Says.CARD_REPAYMENT in said:
            line.leave_out("it repays a card", certain=not is_list)
        elif Says.OWN_ACCOUNT in said:
            line.leave_out(MOVES, certain=False)
        elif Says.UNDONE in said or (is_list and Says.UNPAID in said):
            line.leave_out("its row says that it did not happen", certain=False)
        elif is_list and Says.REFUND in said and line.unit.kind == "money":
            line.amount = -line.amount
            line.doubt("its row speaks of money back, so it is subtracted")
        elif is_list and said & {Says.INCOME, Says.RECEIVED}:
            line.leave_out("its row speaks of money in", certain=False)

    def _judge_money_in(self, line: Line) -> None:
        """It is a refund if as much was spent under the same name."""
        layout = self.layout
        if (label := layout.label(line.row)) and self.spent_at[label] >= -line.amount:
            self.spent_at[label] += line.amount
            line.why = REFUND
        elif layout.sign < 0 or layout.money_in or layout.marker or layout.balance:
            line.leave_out("money in")
        elif layout.dated and -line.amount > self.dearest:
            line.leave_out("it is taken for a payment to the card, and may be a refund", certain=False)
        elif layout.dated:
            line.doubt("it is taken for a refund, and may be a payment to the card")
