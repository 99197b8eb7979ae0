"""A source as the check sees it: tables of cells, each with its field's name and its row's keys."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from .measures import NAMING, has_fraction, scale
from .words import EACH, MONEY, NO_WORDS, PERIODS, QUANTITY, Words, field_parts, field_words, times, words

Rows = frozenset[int]
NO_ROWS: Rows = frozenset()
RESULT = "result"
"""The name of a number that a source gives with no name."""


@dataclass(slots=True)
class Row:
    words: Words
    """The words of its keys, and of its parents' keys."""
    keys: dict[str, str]
    """The fields that name it."""
    parent: int = 0
    """Rows of one list share this."""
    when: Decimal = Decimal(0)
    is_total: bool = False

    @property
    def period(self) -> str:
        """The period that it is about, as against a date that it merely has."""
        for at, key in enumerate(self.keys.values()):
            is_day = self.when and key.removeprefix("FY")[:1].isdecimal()
            if (is_day and (not at or len(key) < 8)) or (
                words(key) & PERIODS and words(key) == times(words(key))
            ):
                return key
        return ""

    @property
    def thing(self) -> Words:
        """What it is about, whatever the period."""
        return self.words - times(self.words) - words(self.period)


@dataclass(eq=False)
class Column:
    table: "Table"
    name: str
    words: Words
    unit: str
    values: dict[int, Decimal] = field(default_factory=dict[int, Decimal])
    factors: "tuple[Column, ...]" = ()
    """The columns that it is the product of."""

    @cached_property
    def measure(self) -> str:
        is_money = self.words & MONEY - {"total"} or self.name.lower().endswith("total")
        is_ratio = self.words & words("rate") and all(
            abs(each) < 1 for each in self.values.values()
        )  # `tax_rate`
        return scale(self.unit).measure or ("money" if is_money and not is_ratio else "")

    @cached_property
    def leaf(self) -> Words:
        """The words of its own name, without those of the objects that it is in."""
        return field_words(self.name.rpartition(".")[2])

    @cached_property
    def is_fraction(self) -> bool:
        """Whether its 0.94 may be told as 94%."""
        values = self.values.values()
        return (
            not self.measure
            and all(abs(each) <= 1 for each in values)
            and any(has_fraction(each) for each in values)
        )

    @cached_property
    def is_whole(self) -> bool:
        return not any(map(has_fraction, self.values.values()))

    @cached_property
    def is_rate(self) -> bool:
        """Whether it is an amount for one of something, so that its sum means nothing."""
        return bool(words(" ".join(field_parts(self.name))) & (EACH | words("unit price")))

    @cached_property
    def worths(self) -> "list[Column]":
        """A price times each column that may be its quantity."""
        whole = [each for each in self.table.amounts if each.is_whole]
        counts = [
            each for each in whole if not (each.words & MONEY or each.is_rate or each.unit == "percent")
        ]
        counts = [each for each in counts if each.words & QUANTITY] or counts[:3] * self.is_rate
        is_price = self.measure == "money" and (self.is_rate or self.words & MONEY == {"cost"})
        return [self.times(each) for each in counts if is_price]

    def times(self, other: "Column") -> "Column":
        size = 100 if other.unit == "percent" else 1
        values = {
            at: each * other.values[at] / size for at, each in self.values.items() if at in other.values
        }
        return Column(
            self.table, f"{self.name} by {other.name}", self.words, self.unit, values, (self, other)
        )

    def is_like(self, other: "Column") -> bool:
        """Whether the two can be added or compared."""
        return self.measure == other.measure or not (self.unit or other.unit)

    def signed_like(self, rows: Rows) -> Rows:
        """All the money that came in, or all that went out, if these rows are of one kind."""
        signs = {value < 0 for value in self.of(rows)} if self.measure == "money" else {True, False}
        return frozenset(at for at in self.table.body & self.values.keys() if (self.values[at] < 0) in signs)

    def of(self, rows: Iterable[int]) -> list[Decimal]:
        return [self.values[row] for row in rows if row in self.values]


@dataclass(eq=False)
class Table:
    source: str
    words: Words
    """What its rows are, as far as the source says: "invoice"."""
    is_prose: bool = False
    is_ledger: bool = False
    rows: list[Row] = field(default_factory=list[Row])
    columns: dict[tuple[str, str], Column] = field(default_factory=dict[tuple[str, str], Column])

    def add(self, name: str, words: Words, unit: str, value: Decimal) -> None:
        """Add a cell to the last row."""
        if (name, unit) not in self.columns:
            if words & QUANTITY:  # "units" names a quantity by any name, but no "unit price"
                words = words - QUANTITY if words & MONEY else words | QUANTITY
            self.columns[name, unit] = Column(self, name, words, unit)
        self.columns[name, unit].values[len(self.rows) - 1] = value

    @cached_property
    def body(self) -> Rows:
        return frozenset(at for at, row in enumerate(self.rows) if not row.is_total)

    @cached_property
    def amounts(self) -> list[Column]:
        return [column for column in self.columns.values() if column.unit not in NAMING]

    @cached_property
    def worths(self) -> list[Column]:
        return [worth for each in self.amounts for worth in each.worths]

    @cached_property
    def is_bare(self) -> bool:
        """Whether it is one number with no name."""
        return len(self.rows) == 1 and [column.name for column in self.amounts] == [RESULT]

    @cached_property
    def measures(self) -> Words:
        return frozenset(column.measure for column in self.columns.values())

    @cached_property
    def index(self) -> dict[str, Rows]:
        """The rows that each word tells from the others."""
        found: defaultdict[str, list[int]] = defaultdict(list)
        for at in self.body:
            for word in self.rows[at].words:
                found[word].append(at)
        for word in self.nouns & found.keys():  # "the bookings" are not those made on Booking.com
            if not any(words(key) == {word} for key in self.rows[found[word][0]].keys.values()):
                del found[word]
        return {word: frozenset(rows) for word, rows in found.items() if len(rows) < max(2, len(self.body))}

    @cached_property
    def vocabulary(self) -> Words:
        return self.nouns.union(*(each.words for each in (*self.rows, *self.columns.values())))

    @cached_property
    def nouns(self) -> Words:
        return self.words.union(*map(field_words, self.rows[0].keys))

    @cached_property
    def periods(self) -> list[Rows]:
        """The rows of each period in order of time, if each row is about one."""
        found: defaultdict[str, set[int]] = defaultdict(set)
        for at in sorted(self.body, key=lambda at: (self.rows[at].when, at)):
            found[self.rows[at].period].add(at)
        return [frozenset(rows) for rows in found.values()] if len(found) > 1 and "" not in found else []

    @cached_property
    def series(self) -> list[int]:
        """Its rows in order, if they follow one another."""
        return [at for rows in ([self.body] if self.is_ledger else self.periods) for at in sorted(rows)]

    @cached_property
    def families(self) -> list[Rows]:
        """The rows of each list, if it holds a few lists."""
        found: defaultdict[int, set[int]] = defaultdict(set)
        for at in self.body:
            found[self.rows[at].parent].add(at)
        return [frozenset(rows) for rows in found.values()] if 1 < len(found) < 50 else []

    def groups(self, layers: Iterable[Words]) -> list[Rows]:
        """The sets of rows that words name. Each layer narrows those of the layer before it."""
        groups: list[Rows] = []
        for layer in layers:
            if said := layer & self.index.keys():
                within = groups[:12] or [self.body]
                groups = [each for rows in within for each in self._best(frozenset(said), rows) or [rows]]
        return groups

    def named(self, said: Set[str]) -> Rows:
        return NO_ROWS.union(*self.groups([frozenset(said)]))

    def _best(self, said: Words, within: Rows) -> list[Rows]:
        """Rows by the words they have. "Acme overdue" is one group, and "Acme and Globex" two."""
        by_words: defaultdict[Words, set[int]] = defaultdict(set)
        for at in NO_ROWS.union(*(self.index[word] & within for word in said)):
            by_words[said & self.rows[at].words].add(at)
        best = [rows for own, rows in by_words.items() if not any(own < other for other in by_words)]
        return sorted(map(frozenset, best), key=min)

    def describe(self, rows: Rows) -> str:
        """Such as " where status = overdue"."""
        if not rows or (rows == self.body and len(self.rows) > 1):
            return ""
        keys = [self.rows[at].keys for at in sorted(rows)]
        for name, key in keys[0].items():
            if all(each.get(name) == key for each in keys) and (
                len(rows) == 1 or self.rows[0].keys.get(name) != key or self.rows[-1].keys.get(name) != key
            ):
                return f" where {name} = {key}" if name else f" for {key}"
        labels = [next(iter(each.values()), "") for each in keys[:5]]
        return (
            f" for {', '.join(labels)}"
            if len(rows) < 5 and all(labels)
            else f" in {len(rows)} rows" * (len(rows) > 1)
        )


class Cell(NamedTuple):
    column: Column
    at: int

    @property
    def value(self) -> Decimal:
        return self.column.values[self.at]

    @property
    def row(self) -> Row:
        return self.column.table.rows[self.at]

    def said_in(self, layer: Words) -> Words:
        return (layer & self.column.words) | (layer & self.row.words)

    @property
    def source(self) -> str:
        table = self.column.table
        if table.is_prose:
            return f'{table.source}: "{self.row.keys[""]}"'
        return f"{table.source}: {self.column.name}{table.describe(frozenset([self.at]))}"


@dataclass(eq=False)
class Source:
    name: str
    tables: list[Table] = field(default_factory=list[Table])
    codes: set[str] = field(default_factory=set[str])
    """Its identifiers: "INV-2041", "7447"."""
    currencies: set[str] = field(default_factory=set[str])

    @cached_property
    def measures(self) -> Words:
        return NO_WORDS.union(*(table.measures for table in self.tables))

    @cached_property
    def by_unit(self) -> dict[str, list[Cell]]:
        """The cells in order of value, so that a look-up stays quick among many."""
        found: defaultdict[str, list[Cell]] = defaultdict(list)
        for column in (column for table in self.tables for column in table.columns.values()):
            found[column.unit] += (Cell(column, row) for row in column.values)
        return {unit: sorted(cells, key=_value) for unit, cells in found.items()}

    @cached_property
    def years(self) -> set[Decimal]:
        return {cell.value // 10_000 for cell in self.by_unit.get("date", ())}

    def between(self, unit: str, low: Decimal, high: Decimal) -> list[Cell]:
        cells = self.by_unit.get(unit, [])
        return cells[bisect_left(cells, low, key=_value) : bisect_right(cells, high, key=_value)]


def _value(cell: Cell) -> Decimal:
    return cell.column.values[cell.at]
