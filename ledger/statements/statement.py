"""A table's rows as a ledger, with an account of how they were read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import chain, islice

from ...quantities.currencies import CODES, WRITTEN_AS_DOLLARS
from ...quantities.facts import Unanswerable
from ...quantities.formatting import format_money
from ..entries import Entry, Ledger
from .cells import read_day
from .columns import Row, find_header, is_header
from .formats import NotATable
from .layout import Named, find_layout
from .rows import Line, RowReader
from .sharing import Amounts, paid_and_owed
from .verdicts import AGREES, REFUND, SETTLES, Judge
from .vocabulary import Role

ROWS_SAMPLED = 1000
MOST_COLUMNS = 200
LONGEST_PASSAGE = 300
DOUBTS_KEPT = 10


class Statement:
    """A table whose layout is decided from its first rows. `ledger` then reads them all, once."""

    def __init__(
        self, rows: Iterable[Row], currency: str = "USD", named: Named | None = None, dollar: str = ""
    ) -> None:
        rows = ([cell.strip() for cell in row] for row in rows)
        first = list(islice(rows, ROWS_SAMPLED))
        if max(map(len, first), default=0) > MOST_COLUMNS:
            raise Unanswerable(f"The table has more than {MOST_COLUMNS} columns.")
        if not any(map(any, first)):
            raise Unanswerable("The table is empty.")
        if sum(map(any, first)) == 1 and any(map(is_header, first)):
            raise NotATable("The table has a header and no rows.")
        start = find_header(first) + 1
        headings = first[start - 1] if start else [""] * max(map(len, first))
        body = [row for row in _padded(first[start:], len(headings)) if any(row)]
        self.layout, self.named = find_layout(headings, body, named), named
        titles = " ".join(chain(*first[: max(start - 1, 0)]))  # "Currency: EUR", or a balance of "12,50 EUR"
        self._stated = {*re.findall(r"(?:(?i:currency)\W+|[.,]\d\d )([A-Z]{3})\b", titles)} & {*CODES}
        currency = min(self._stated) if len(self._stated) == 1 else currency
        dollar = dollar or (currency if currency in WRITTEN_AS_DOLLARS else "USD")
        self.reader = RowReader(self.layout, currency, dollar)
        self._rows = enumerate(_padded(chain(first[start:], rows), len(headings)), start)
        self._day_first, self.guessed_dates = self._order_of_dates()
        self._verdicts: Counter[str] = Counter()
        self._unpaid = 0

    def ledger(self, most: int | None = None) -> Ledger:
        """Past `most` entries, rows with the same fate are summed into one. A span is a row and a column."""
        if not self.layout.amounts and not self.layout.lengths:
            raise NotATable('The table has no column of amounts. Head one "Amount", "Cost (EUR)" or "Km".')
        kept: list[Entry] = []
        folds: dict[tuple[object, ...], _Fold] = {}
        judge = Judge(self.layout)
        for line in judge.judged(self.reader.lines(self._rows)):
            self._verdicts["" if line.counted and line.why != REFUND else line.why] += 1
            for part, payer, payee, shares in self._parties(line):
                if most is None or len(kept) < most + DOUBTS_KEPT * (not part.certain):
                    kept.append(self._entry(part, payer, payee, shares))
                    continue
                fate = (part.unit.unit, part.counted, part.why, part.certain, payer, payee, bool(shares))
                if fate not in folds:
                    folds[fate] = _Fold(self._entry(part, payer, payee, {}))
                folds[fate].add(part.total, shares)
        entries = [*sorted(kept, key=lambda entry: entry.span), *(fold.entry() for fold in folds.values())]
        notes = judge.notes[:DOUBTS_KEPT]
        if self._unpaid:
            notes.append(f"The table does not say who paid for {_some(self._unpaid)}.")
        return Ledger(tuple(self._finished(entry, at) for at, entry in enumerate(entries, 1)), tuple(notes))

    def whole(self, most: int | None = None) -> Ledger:
        """The ledger of a file, with its account. A cell that could be read in two ways is refused."""
        ledger = self.ledger(most)
        if self.reader.ambiguity:
            raise Unanswerable(self.reader.ambiguity)
        entries = tuple(replace(entry, span=(0, 0)) for entry in ledger.entries)
        return Ledger(entries, (*ledger.notes, self.account()))

    def account(self) -> str:
        """How the rows were read. Ask after `ledger`."""
        layout, verdicts = self.layout, self._verdicts.copy()
        read = " and ".join(each.name for each in [*layout.amounts, *self.layout.lengths])
        read += "".join(
            f" {'less' if each.role is Role.REFUND else 'plus'} {each.name}" for each in layout.extras
        )
        if layout.money_in:
            read += f" as money out and {layout.money_in.name} as money in"
        elif self.layout.marker and layout.sign > 0:
            read += f", with {self.layout.marker.name} telling money out from money in"
        elif not layout.is_list and layout.amounts:
            read += f", where spending is {'negative' if layout.sign < 0 else 'positive'}"
        if self.named and self.named.by_model:
            read += ", on the model's reading"
        counted, is_proved = verdicts.pop("", 0), verdicts.pop(AGREES, 0)
        refunds, repayments = verdicts.pop(REFUND, 0), verdicts.pop(SETTLES, 0)
        left_out = "; ".join(f"{count:,} ({why})" for why, count in verdicts.most_common(DOUBTS_KEPT))
        noun = "row" if len(layout.amounts) + len(self.layout.lengths) == 1 else "amount"
        is_at_home = self.reader.first_unit() is self.reader.home and len(self._stated) != 1
        sentences = [
            f"I read {read}.",
            f"It names no currency, so I took it as {self.reader.home.unit}." if is_at_home else "",
            f"I counted {_some(counted, noun)}" + f", less {_some(refunds, 'refund')}" * bool(refunds) + ".",
            f"I took {_some(repayments)} as paying someone back, which is no cost." if repayments else "",
            f"I left out {left_out}." if left_out else "",
            f"The running balance in {layout.balance.name} bears this out." if layout.balance else "",
            "The table's own total agrees." if is_proved else "",
            f"It is not verified: {'; '.join(layout.unclear[:3])}." if layout.unclear else "",
        ]
        return " ".join(filter(None, sentences))

    def _parties(self, line: Line) -> Iterator[tuple[Line, str, str, Amounts]]:
        """The line with its payer, payee and shares. A second payer's part is a payment to the first."""
        if (
            not self.layout.is_shared
            or line.unit.kind != "money"
            or not (line.counted or line.why == SETTLES)
        ):
            yield line, "", "", {}
            return
        paid, owed = paid_and_owed(self.layout, line.row, line.total)
        payer, *others = paid or [""]
        self._unpaid += not payer
        if line.counted:
            yield line, payer, "", owed
        else:
            named = re.fullmatch(f"(?i){re.escape(payer)} paid (.+)", self.layout.label(line.row))
            for payee, amount in (owed or {named[1] if named else "": line.total}).items():
                yield replace(line, amount=amount), payer, payee, {}
        for other in others:
            yield (
                replace(line, amount=paid[other], counted=False, why="a second payer's part"),
                other,
                payer,
                {},
            )

    def _entry(self, line: Line, payer: str, payee: str, shares: Amounts) -> Entry:
        row, dated, category = line.row, self.layout.dated, self.layout.first(Role.CATEGORY)
        is_a_part = len(self.layout.amounts) > 1 and line.column in self.layout.amounts
        names = [self.layout.label(row), line.column.heading if is_a_part else ""]
        return Entry(
            id=0,
            kind="money" if line.unit.kind == "money" else "length",
            words=row[line.column.index],
            span=(line.at, line.column.index),
            label=", ".join(filter(None, names))[:LONGEST_PASSAGE] or f"row {line.at + 1}",
            passage=" | ".join(row)[:LONGEST_PASSAGE],
            amount=line.amount + 0,  # no minus before a zero
            unit=line.unit.unit,
            multiplier=line.times,
            counted=line.counted,
            why=line.why,
            certain=line.certain,
            category=row[category.index] if category else "",
            day=read_day(row[dated.index], self._day_first, yearless=True) if dated else "",
            payer=payer,
            shares=_weights(shares),
            payee=payee,
        )

    def _finished(self, entry: Entry, number: int) -> Entry:
        """A doubt about the layout is a doubt about every amount."""
        by_model = bool(self.named and self.named.by_model)
        if (self.layout.unclear or by_model) and entry.certain and entry.kind == "money":
            why = "the table's layout is unclear" if entry.counted else entry.why
            return replace(entry, id=number, certain=False, by_model=by_model, why=why)
        return replace(entry, id=number)

    def _order_of_dates(self) -> tuple[bool, str]:
        """Whether the day comes first, and a sentence if that is a guess."""
        dated = self.layout.dated
        cells = [row[dated.index] for row in self.layout.rows] if dated else []
        day_first, month_first = ([read_day(cell, order, True) for cell in cells] for order in (True, False))
        if day_first == month_first or day_first.count("") != month_first.count(""):
            return day_first.count("") <= month_first.count(""), ""
        if any(cell.count(".") == 2 for cell in cells):
            return True, ""
        first = "month" if (self.reader.first_unit() or self.reader.home).unit == "USD" else "day"
        return first == "day", f"Its dates could be read either way; I put the {first} first."


class _Fold:
    """Rows that are not kept one by one."""

    def __init__(self, first: Entry) -> None:
        self.first, self.count, self.total = first, 0, Decimal(0)
        self.shares: Amounts = {}

    def add(self, amount: Decimal, shares: Amounts) -> None:
        self.count += 1
        self.total += amount
        for name, share in shares.items():
            self.shares[name] = self.shares.get(name, 0) + share

    def entry(self) -> Entry:
        is_money = self.first.kind == "money"
        return replace(
            self.first,
            words=format_money(abs(self.total), self.first.unit) if is_money else f"{self.total:,f}",
            label=f"{_some(self.count)} more",
            passage="",
            amount=self.total,
            multiplier=Decimal(1),
            category="",
            day="",
            shares=_weights(self.shares),
        )


def _weights(shares: Amounts) -> tuple[tuple[str, str], ...]:
    return tuple((name, f"{abs(round(share, 6)).normalize():f}") for name, share in shares.items())


def _padded(rows: Iterable[list[str]], width: int) -> Iterator[list[str]]:
    """Short rows are filled out, and empty cells past the header's last are dropped."""
    for row in rows:
        if len(row) < width:
            yield row + [""] * (width - len(row))
        else:
            yield row if len(row) == width or any(row[width:]) else row[:width]


def _some(count: int, noun: str = "row") -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
