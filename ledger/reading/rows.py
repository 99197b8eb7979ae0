"""Turns the rows of a table into claims."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from ...quantities import Quantity
from .cells import Figure, decimal_mark, read_figure, unit_of
from .claims import LONGEST_PASSAGE, Claim
from .columns import AMOUNTS, Column, Role, Rows, find_columns
from .lexicon import names_goods
from .totals import AGREES, DIFFERS, disagreement

_TOTAL = re.compile(r"(?i)\b(?:(?:sub-?)?totals?|sum|summe|gesamt|average|avg)\b")
_ONLY_TOTAL = re.compile(
    r"(?i)\W*(?:\w+ )?(?:(?:sub-?)?totals?|sum|summe|gesamt)(?: (?:for .*|spent|costs?|expenses|amount))?\W*"
)
_AVERAGE = re.compile(r"(?i)\W*(?:average|avg|mean|budget|balance|remaining)\W*")
_NOT_PAID = re.compile(
    r"(?i)\b(?:cancell?ed|void(?:ed)?|declined|quoted?|planned|skipped|unpaid|not (?:paid|bought)|didn.?t)\b"
)
_REFUND = re.compile(r"(?i)\b(?:refund|refunded|rebate|cashback|discount|coupon)\b")
_NO_CHARGE = re.compile(r"(?i)[-–—:]+|none|nil|free|included")
_BLANK = re.compile(r"(?i)\W*(?:n/?a|null)?\W*")
_IN_THOUSANDS = re.compile(r"(?i)(?<![\d,.])(?:1,?)?000(?!\d)|\bthousands\b|[$€£]k\b")
_SHARED_MARKS = ("", "$", "¥", "kr")


@dataclass(slots=True)
class Table:
    """The reading of a table. A claim's place is its row and column."""

    columns: list[Column]
    first_row: int
    currency: str
    dollar: str
    claims: dict[tuple[int, int], Claim] = field(default_factory=dict)
    unread: dict[tuple[int, int], Claim] = field(default_factory=dict)
    """Cells in a column of amounts that are not one figure."""
    notes: list[str] = field(default_factory=list)
    ambiguities: list[str] = field(default_factory=list)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def cell(self, row: Sequence[str], role: Role) -> str:
        return next(filter(None, (row[column.index] for column in self.having(role))), "")


def read_rows(rows: Rows, currency: str, dollar: str) -> Table:
    """Read rows of equal width. A figure with no currency anywhere is in `currency`."""
    table = Table(*find_columns(rows), currency, dollar)
    figures = {
        column: {
            at: figure
            for at in range(table.first_row, len(rows))
            if (figure := read_figure(rows[at][column.index]))
        }
        for column in _added_up(table, rows)
    }
    table_mark = decimal_mark(figure for column in figures.values() for figure in column.values())
    for column, own in figures.items():
        _read_column(table, rows, column, own, decimal_mark(own.values()) or table_mark)
    return table


def missing(label: str, passage: str, currency: str) -> Claim:
    """An item that has no amount to add, so that no total can be certain."""
    claim = Claim("money", Decimal(0), currency, (0, 0), passage[:LONGEST_PASSAGE], label)
    claim.leave_out("its amount is missing, or is not one figure", certain=False)
    return claim


def _added_up(table: Table, rows: Rows) -> list[Column]:
    """A column of totals stands for the other columns of money, and amounts stand for unit prices."""
    money = table.having(Role.TOTAL)[-1:] or table.having(Role.MONEY, Role.CREDIT)
    lengths, unknown = table.having(Role.LENGTH), table.having(Role.UNKNOWN)
    if not money and (table.having(Role.COUNT) or lengths):
        money = table.having(Role.PRICE)[:1]
    if not money and not lengths and len(unknown) == 1:
        return unknown
    for columns in (money, lengths):
        first = next(
            (
                row
                for row in rows[table.first_row :]
                if sum(bool(read_figure(row[c.index])) for c in columns) > 1
            ),
            None,
        )
        if first and len({column.mark.lower() for column in columns}) > 1 and _same_heading(columns):
            del columns[1:]
    if not table.having(Role.TOTAL):
        money += [c for c in unknown if money and any(re.search(r"[.,]\d\d$", row[c.index]) for row in rows)]
    return money + lengths


def _same_heading(columns: list[Column]) -> bool:
    """Whether they are one amount in several units: "Amount (EUR)" and "Amount (USD)"."""
    return len({re.sub(r"\W", "", column.heading.replace(column.mark, "")) for column in columns}) == 1


def _read_column(table: Table, rows: Rows, column: Column, figures: dict[int, Figure], mark: str) -> None:
    sums: defaultdict[str, list[Decimal]] = defaultdict(lambda: [Decimal(0), Decimal(0)])
    for at in range(table.first_row, len(rows)):
        cell = rows[at][column.index]
        if at not in figures:
            if not _is_nothing(table, rows[at], column):
                label = table.cell(rows[at], Role.TEXT) or f"row {at + 1}"
                claim = table.unread[at, column.index] = missing(label, " | ".join(rows[at]), table.currency)
                if column.role is Role.LENGTH:
                    claim.kind, claim.unit = "length", "meter"
            continue
        claim = table.claims[at, column.index] = _claim(table, rows[at], column, figures[at], mark)
        if not claim.certain and column.role is not Role.UNKNOWN:
            table.ambiguities.append(f'Row {at + 1}, "{cell}": {claim.why}.')
        text = " ".join(
            filter(None, (rows[at][c.index] for c in table.columns if not read_figure(rows[at][c.index])))
        )
        if not _is_total(table, claim, rows[at], text, sums[claim.pot]):
            _heed_remarks(claim, text)
            sums[claim.pot] = [so_far + claim.size * claim.counted for so_far in sums[claim.pot]]


def _is_nothing(table: Table, row: Sequence[str], column: Column) -> bool:
    """Whether a cell with no figure is meant so. An item with no amount in any column has one missing."""
    cell = row[column.index]
    if cell == column.heading or _NO_CHARGE.fullmatch(cell) or unit_of(cell.strip("()[]")):
        return True
    width = sum(bool(other.heading) for other in table.columns) or len(row)
    is_an_item = sum(map(bool, row)) * 2 >= width and any(map(str.isalnum, "".join(row)))
    # A distance explains the lack of a cost for "Walk to the zoo", but not for "Train to Lyon".
    needs_cost = column.role is not Role.LENGTH and names_goods(table.cell(row, Role.TEXT).split(" to ")[0])
    roles = AMOUNTS - {Role.LENGTH} if needs_cost else AMOUNTS
    figures = (read_figure(row[other.index]) for other in table.having(*roles))
    has_amount = any(figure and figure.digits.strip("0.,") for figure in figures)
    return bool(_BLANK.fullmatch(cell)) and (has_amount or not is_an_item)


def _claim(table: Table, row: Sequence[str], column: Column, figure: Figure, mark: str) -> Claim:
    marks = figure.decimal_marks
    amount = figure.value(mark if mark and mark in marks else marks[0])
    unit = _unit(table, row, column, figure)
    kind = "length" if (unit.kind == "length" if unit else column.role is Role.LENGTH) else "money"
    texts = [row[other.index] for other in table.having(Role.TEXT) if row[other.index]]
    is_one_of_several = kind == "money" and len(table.having(Role.MONEY)) > 1 and not table.having(Role.TOTAL)
    label = ", ".join([*texts[:2], *([column.heading] if is_one_of_several or not texts else [])])
    passage = " | ".join(row)[:LONGEST_PASSAGE]
    claim = Claim(
        kind,
        amount * (unit.value if unit else 1),
        unit.unit if unit else table.currency if kind == "money" else "mile",
        (0, 0),
        passage,
        label,
        why="in the table",
    )
    if _IN_THOUSANDS.search(column.heading):
        claim.amount *= 1000
    if column.role is Role.CREDIT:
        claim.amount = -abs(claim.amount)
    if column.role is Role.PRICE or ("price" in column.heading.lower() and column.role is Role.MONEY):
        claim.times = _count(table, row, column, mark)
    if not unit:
        given = table.cell(row, Role.UNIT if kind == "length" else Role.CURRENCY)
        claim.doubt(
            f'"{given}" is not a known unit'
            if given
            else "its unit is unknown; put km or miles in the heading"
        )
    elif (
        len(marks) == 2
        and not mark
        and figure.value(".") != figure.value(",")
        and not ("," in figure.digits and unit.unit in ("USD", "GBP", "JPY", "INR", "KRW", "mile"))
    ):
        claim.doubt("the mark may be for thousands or for decimals; write it with two decimals or none")
    elif column.role is Role.UNKNOWN and column.heading:
        claim.doubt("its heading does not say that it is a cost")
    return claim


def _unit(table: Table, row: Sequence[str], column: Column, figure: Figure) -> Quantity | None:
    """The cell's own unit, unless the row or the heading says which dollar that is."""
    is_length = column.role is Role.LENGTH
    given = table.cell(row, Role.UNIT if is_length else Role.CURRENCY) or column.mark
    mark = given if given and figure.mark in _SHARED_MARKS else figure.mark
    if mark or is_length:
        return unit_of(mark, table.dollar) or unit_of(mark.upper(), table.dollar)
    return Quantity("money", Decimal(1), table.currency, (0, 0))


def _count(table: Table, row: Sequence[str], column: Column, mark: str) -> Decimal:
    cell = table.cell(row, Role.COUNT) or (table.cell(row, Role.LENGTH) if column.role is Role.PRICE else "")
    count = read_figure(cell)
    return (
        count.value(mark if mark and mark in count.decimal_marks else count.decimal_marks[0])
        if count
        else Decimal(1)
    )


def _is_total(table: Table, claim: Claim, row: Sequence[str], text: str, sums: list[Decimal]) -> bool:
    """Leave out a row that sums others. `sums` holds the column's sum, and that since the last such row."""
    agrees = any(abs(claim.size - so_far) < Decimal("0.01") for so_far in sums if so_far)
    if _AVERAGE.fullmatch(text):
        claim.leave_out("not an item")
    elif agrees and (_TOTAL.search(text) or (not text and bool(table.having(Role.TEXT)))):
        claim.leave_out(AGREES)
    elif any(_ONLY_TOTAL.fullmatch(cell) for cell in row):
        claim.leave_out(DIFFERS, certain=False)
        table.notes.append(disagreement(claim, sums["sub" in text.lower()]))
    else:
        return False
    sums[1] = Decimal(0)
    return True


def _heed_remarks(claim: Claim, text: str) -> None:
    if claim.amount <= 0:
        return
    if claim.kind == "money" and _REFUND.search(text):
        claim.amount = -claim.amount
        claim.count("its row speaks of money back, so it is subtracted", certain=False)
    elif _NOT_PAID.search(text):
        claim.leave_out("its row says that it did not happen", certain=False)
