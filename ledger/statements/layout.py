"""Decides, before anything is added, which column is the amount and which way its money goes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from itertools import pairwise, permutations
from typing import Literal, NamedTuple

from ...quantities.facts import Unanswerable
from .cells import names_in
from .columns import MONEY, Column, Row, find_columns, is_day
from .vocabulary import EXCLUSIVE, INCLUSIVE, MARKERS, Role, Says, said_by, words_of

COMES_IN = frozenset({Says.INCOME, Says.RECEIVED, Says.REFUND})
WORDED = (Role.LABEL, Role.TEXT, Role.KIND, Role.CATEGORY, Role.MARKER, Role.PAYER)


class Named(NamedTuple):
    """Columns as the user or the model named them, each by its heading or its number."""

    amount: str
    money_in: str = ""
    sign: int = 0
    """That of spending; 0 leaves it to the table."""
    by_model: bool = False


@dataclass
class Layout:
    columns: list[Column]
    rows: Sequence[Row]
    """The first rows, on which it was decided."""
    amounts: list[Column] = field(default_factory=list)
    """One, unless the table has a column for each kind of cost."""
    money_in: Column | None = None
    extras: list[Column] = field(default_factory=list)
    """Fees and taxes that come on top of the amount, and discounts that come off it."""
    members: list[Column] = field(default_factory=list)
    sign: int = 1
    """That of spending."""
    is_list: bool = False
    """Nothing in it marks money in, as in a list of costs that someone typed."""
    balance: Column | None = None
    """The running balance, if it moves by the amounts."""
    unclear: list[str] = field(default_factory=list)
    guess: Literal["", "column", "sign"] = ""
    """What was guessed, of the things that a model or the user could name."""

    def __post_init__(self) -> None:
        self.dated, self.marker = self.first(Role.DATE), self.first(Role.MARKER)
        self.worded = [each.index for each in self.having(*WORDED)]
        texts = sorted(self.having(Role.TEXT), key=lambda each: -sum(map(str.isalpha, "".join(each.words))))
        ways = [each for each in self.columns if any(pair.keys() <= each.words for pair in MARKERS)]
        self._names = sorted(self.having(Role.LABEL), key=lambda at: len(at.words) == 1 or at in ways) + texts

    @cached_property
    def lengths(self) -> list[Column]:
        """Without those that give the first again, in another unit."""
        found = self.having(Role.LENGTH)
        return [each for each in found if each.mark.lower() == found[0].mark.lower()]

    @cached_property
    def is_shared(self) -> bool:
        return bool(self.members or self.having(Role.PAYER, Role.SHARERS))

    def label(self, row: Row) -> str:
        return next((row[each.index] for each in self._names if row[each.index]), "")

    def is_dated(self, row: Row) -> bool:
        cell = row[self.dated.index] if self.dated else ""
        return cell[:1].isdigit() or cell[-1:].isdigit() or is_day(cell)

    def said_in(self, row: Row) -> frozenset[Says]:
        cells = [row[index] for index in self.worded]
        if self.dated and not row[self.dated.index][-1:].isdigit():
            cells.append(row[self.dated.index])
        said = frozenset().union(*map(said_by, cells))
        # An app has already put this row into its members' balances, though it be called "Deposit".
        is_booked = self.members and self.is_dated(row) and any(each.value(row) < 0 for each in self.members)
        return said & {Says.SETTLES} if is_booked and row[self.amounts[0].index] else said

    def guessed(self, why: str, what: Literal["column", "sign"] = "column") -> None:
        self.unclear.append(why)
        self.guess = self.guess or what

    def transfers(self) -> set[tuple[str, Decimal]]:
        """Each amount that leaves one of the table's accounts and enters another: its size, with no day,
        and with its day if both ends have the same."""
        account, dated = self.first(Role.ACCOUNT), self.dated
        if not (account and dated and self.amounts):
            return set()
        moves = {
            (day, abs(flow) * _way(self, row) if self.marker else flow): row[account.index]
            for row, flow in zip(self.rows, _flows(self.amounts[0], self.money_in), strict=True)
            for day in (row[dated.index], "")
        }
        return {(day, abs(flow)) for (day, flow), own in moves.items() if moves.get((day, -flow), own) != own}

    def having(self, *roles: Role) -> list[Column]:
        """In the order of the roles."""
        return [column for role in roles for column in self.columns if column.role is role]

    def first(self, *roles: Role) -> Column | None:
        return next(iter(self.having(*roles)), None)


def find_layout(headings: Row, rows: Sequence[Row], named: Named | None) -> Layout:
    layout = Layout(find_columns(headings, rows), rows)
    if named:
        layout.amounts = [_called(named.amount, layout)]
        layout.money_in = _called(named.money_in, layout) if named.money_in else None
    elif layout.having(*MONEY):
        _choose_by_heading(layout)
    elif layout.having(Role.RATE) and layout.having(Role.COUNT, Role.LENGTH):
        layout.amounts = layout.having(Role.RATE)[:1]
    elif not layout.having(Role.LENGTH):
        _choose_by_cells(layout)
    if layout.amounts:
        layout.money_in = layout.money_in or layout.first(Role.IN)
        _find_members(layout)
        _find_sharers(layout)
        _find_extras(layout, is_named=bool(named and not named.by_model))
        _find_sign(layout, named.sign if named else 0)
    return layout


def _called(name: str, layout: Layout) -> Column:
    usable = [column for column in layout.columns if column.figures]
    for column in usable:
        if name == column.name or name.casefold() in (column.heading.casefold(), str(column.index + 1)):
            return column
    raise Unanswerable(f'No column of figures is called "{name}". There is {_listed(usable) or "none"}.')


def _choose_by_heading(layout: Layout) -> None:
    filled = [column for column in layout.having(*MONEY) if column.figures]
    best = (filled or layout.having(*MONEY))[0].role
    rivals = layout.having(best)
    if best is Role.PART:
        layout.amounts = rivals
        return
    if best is Role.TOTAL:
        rivals.reverse()  # a grand total stands to the right of the others
    rivals.sort(key=lambda each: "home" not in each.heading.lower())
    rivals.sort(key=lambda each: (not _balanced(layout, each.values), -len(each.figures), not each.mark))
    layout.amounts = [chosen := rivals[0]]
    # The same amount in another currency is no rival.
    differing = [each for each in rivals[1:] if each.mark == chosen.mark and _sizes(each) != _sizes(chosen)]
    is_converted = "home" in chosen.heading.lower() and len(layout.having(Role.CURRENCY)) > 1
    if differing and not is_converted and best is not Role.TOTAL and not _balanced(layout, chosen.values):
        layout.guessed(f"{_listed([chosen, *differing])} could each be the amount")


def _choose_by_cells(layout: Layout) -> None:
    """With no known heading, look for columns that a balance proves, or for the only one like money."""
    unknown = layout.having(Role.UNKNOWN)
    likely = [each for each in unknown if _is_like_money(each)][:6] or unknown[:6]
    pairs = [(one, other) for one, other in permutations(likely, 2) if one.takes_turns_with(other)]
    for out, money_in in [*pairs, *((each, None) for each in likely)]:
        flows = _flows(out, money_in)
        for balance in [*likely, *layout.having(Role.BALANCE)]:
            moves = balance not in (out, money_in) and _moves(balance, flows)
            if moves and (moves < 0 or not money_in):
                layout.amounts, layout.money_in, balance.role = [out], money_in, Role.BALANCE
                return
    layout.amounts = likely[:1]
    if len(likely) > 1:
        if likely[0].takes_turns_with(likely[1]):  # money goes out more often than it comes in
            *layout.amounts, layout.money_in = sorted(likely[:2], key=lambda each: -len(each.figures))
        layout.guessed(f"{_listed(likely)} could each be the amount")
    elif likely and likely[0].heading and not (layout.having(Role.CURRENCY) or likely[0].figures[0].mark):
        layout.guessed(f"the heading {likely[0].name} does not say that it is a cost")


def _find_members(layout: Layout) -> None:
    """Columns named after people hold balances, which add up to nothing, or shares, which make the amount."""
    if members := layout.having(Role.OWED):
        layout.members = members
        return
    last = max(each.index for each in layout.having(Role.CURRENCY, Role.PAYER) + layout.amounts)
    members = [each for each in layout.columns[last + 1 :] if each.figures and each.heading]
    members = [each for each in members if each.role not in (Role.BALANCE, Role.IGNORED)]
    rows = zip(*(each.values for each in [layout.amounts[0], *members]), strict=True)
    rows = [(abs(amount), cells) for amount, *cells in rows if any(cells)]
    slack = Decimal("0.01") * len(members)
    fitting = sum(min(abs(sum(cells)), abs(sum(map(abs, cells)) - amount)) <= slack for amount, cells in rows)
    is_a_group = layout.having(Role.PAYER) or any(min(cells) < 0 < max(cells) for _, cells in rows)
    has_names = len(members) > 1 and any(each.role is Role.UNKNOWN for each in members)
    if is_a_group and has_names and fitting * 2 > len(rows):
        layout.members = members
        for member in members:
            member.role = Role.OWED


def _find_sharers(layout: Layout) -> None:
    """Under any heading, cells that list several of the payers say who shares a row."""
    payers = {name for each in layout.having(Role.PAYER) for name in each.words}
    for column in layout.having(Role.TEXT) if payers and not layout.members else ():
        if any(len(payers.intersection(names_in(cell))) > 1 for cell in column.words):
            column.role = Role.SHARERS


def _find_extras(layout: Layout, is_named: bool) -> None:
    amount = layout.amounts[0]
    if is_named or amount.role is Role.TOTAL or INCLUSIVE.search(amount.heading):
        return
    others = layout.having(Role.FEE, Role.TAX, Role.PART, Role.REFUND)
    others = [each for each in others if any(each.values) and each not in layout.amounts]
    is_bare = EXCLUSIVE.search(amount.heading) or {"net", "subtotal", "fare"} & {*words_of(amount.heading)}
    is_statement = layout.money_in or sum(amount.values) < 0 or layout.having(Role.BALANCE, Role.MARKER)
    for other in others:
        if is_bare or other.role is Role.REFUND or amount.role in (Role.PART, Role.PRICE, Role.RATE):
            layout.extras.append(other)
        elif other.role is Role.FEE and "total" in words_of(other.heading):
            continue  # it sums up the fees that the amount holds
        elif is_statement:
            if other.role is Role.FEE and _is_charged_apart(layout, amount, other):
                layout.extras.append(other)
        else:
            is_added = other.role is not Role.TAX or "tip" in other.heading.lower()
            layout.extras += [other] * is_added
            layout.unclear.append(f"{other.name} may or may not be part of {amount.name}")
    unknown = [each for each in layout.having(Role.UNKNOWN) if each.heading and _is_like_money(each)]
    if (unknown := [each for each in unknown if each is not amount]) and not is_statement:
        layout.amounts += unknown * (amount.role is Role.PART)
        layout.unclear.append(f"{_listed(unknown)} may or may not hold further costs")


def _is_charged_apart(layout: Layout, amount: Column, fee: Column) -> bool:
    """A fee is on top of the amount, unless the balance moves by the amount alone."""
    with_fees = [value - abs(charge) for value, charge in zip(amount.values, fee.values, strict=True)]
    balance = layout.first(Role.BALANCE)
    return not balance or abs(_moves(balance, with_fees)) >= abs(_moves(balance, amount.values))


def _find_sign(layout: Layout, given: int) -> None:
    amount, marker = layout.amounts[0], layout.marker
    negative, positive = (sum(value * sign > 0 for value in amount.values) for sign in (-1, 1))
    moves = _balanced(layout, _flows(amount, layout.money_in))
    layout.balance = layout.first(Role.BALANCE) if moves else None
    is_marked = bool(layout.money_in or marker or any(figure.way for figure in amount.figures))
    layout.is_list = not (negative or is_marked or moves < 0)
    layout.sign = given or (-1 if negative >= max(positive, 1) else 1)
    if given or layout.money_in or layout.members or amount.role is Role.OUT:
        return
    if negative and positive:
        _weigh_signs(layout, negative, positive, moves)
    elif layout.is_list and layout.having(Role.BALANCE):
        layout.unclear.append(f"the balance does not show which rows of {amount.name} are money out")
    elif layout.is_list and layout.dated:
        for column in filter(_may_be_a_marker, layout.having(Role.TEXT, Role.KIND)):
            layout.unclear.append(f"{column.name} may tell money out from money in")


def _weigh_signs(layout: Layout, negative: int, positive: int, moves: float) -> None:
    """An account writes spending as negative, and a card often as positive. The rows' words tell which."""
    amount = layout.amounts[0]
    signed = [
        (1 if value > 0 else -1, row) for value, row in zip(amount.values, layout.rows, strict=True) if value
    ]
    votes = sum(sign * _way(layout, row) for sign, row in signed)
    is_telling = votes * layout.sign > 0 or max(negative, positive) <= 3 * abs(votes)
    has_plus = any(figure.way < 0 and not figure.is_negative for figure in amount.figures)
    if has_plus or (moves > 0 and votes <= 0):
        layout.sign = -1
    elif votes and (is_telling or layout.marker):
        layout.sign = 1 if votes > 0 else -1
    elif votes or negative == positive or (negative < positive and layout.dated):
        layout.guessed(f"nothing shows whether spending in {amount.name} is positive or negative", "sign")
        moved = sum(sign for sign, row in signed if Says.MOVED in layout.said_in(row))
        if not votes and positive <= 3 * negative:
            layout.sign = 1 if moved < 0 and negative < positive else -1


def _may_be_a_marker(column: Column) -> bool:
    """Two or three codes, the two words of its own heading, or a type that is money in."""
    if column.role is Role.KIND and any(pair.get(word) == -1 for pair in MARKERS for word in column.words):
        return True
    is_coded = sum(len(word) <= 2 for word in column.words - {"y", "no"}) == 2
    return len(column.words) in (2, 3) and (
        is_coded or column.words == set(column.heading.lower().split("/"))
    )


def _way(layout: Layout, row: Row) -> int:
    """1 if the row's words call it money out, -1 if money in, else 0."""
    if marker := layout.marker:
        return marker.ways.get(row[marker.index].lower(), 0)
    said = layout.said_in(row)
    return -1 if said & COMES_IN else 1 if Says.SPENT in said else 0


def _flows(out: Column, money_in: Column | None) -> list[Decimal]:
    if not money_in:
        return out.values
    return [abs(spent) - abs(got) for spent, got in zip(out.values, money_in.values, strict=True)]


def _balanced(layout: Layout, flows: Sequence[Decimal]) -> float:
    return _moves(balance, flows) if (balance := layout.first(Role.BALANCE)) else 0


def _moves(balance: Column, flows: Sequence[Decimal]) -> float:
    """The share of the balance's steps that the flows explain, if most. Negative: it falls by them."""
    steps = [(a, b) for a, b in pairwise(zip(balance.values, flows, strict=True)) if a[0] and b[0]]
    shares = [
        sign * sum(step == sign * flow != 0 for step, flow in order) / max(len(steps), 1)
        for order in (
            [(b[0] - a[0], b[1]) for a, b in steps],
            [(a[0] - b[0], a[1]) for a, b in steps],  # the newest row comes first
        )
        for sign in (1, -1)
    ]
    return best if abs(best := max(shares, key=abs)) > 0.6 else 0


def _is_like_money(column: Column) -> bool:
    return any(figure.has_separator or figure.mark or figure.is_negative for figure in column.figures)


def _sizes(column: Column) -> list[Decimal]:
    return list(map(abs, column.values))


def _listed(columns: Sequence[Column]) -> str:
    return " and ".join(column.name for column in columns)
