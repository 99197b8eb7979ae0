"""Find the cells that hold a figure's value, and the rows and columns that its words name."""

import re
from collections.abc import Iterator
from functools import cached_property

from .cells import NO_ROWS, Cell, Column, Rows, Source, Table
from .claims import Claim
from .evidence import DATA, Evidence
from .measures import NAMING, NO_YEAR, has_fraction, scale
from .words import (
    CHANGE,
    COMPARING,
    CUES,
    GRAMMAR,
    MEAN,
    NO_WORDS,
    PLAIN,
    QUALIFIERS,
    QUANTITY,
    REST,
    TOTAL,
    Words,
    words,
)

_MOST_HOLDERS = 60


class Lookup:
    def __init__(self, claim: Claim, evidence: Evidence, stated: list[Claim]) -> None:
        """`stated` holds the reply's own figures that stand, the latest last."""
        self.claim, self.subject, self.evidence, self.stated = claim, claim.subject, evidence, stated
        self.measure = scale(claim.units[-1]).measure
        self._groups: dict[Table, list[Rows]] = {}
        self._columns: dict[Table, list[Column]] = {}

    @cached_property
    def holders(self) -> list[Cell]:
        """The cells whose value it can stand for, whatever they are about. The best named come first."""
        found = [cell for source in self.evidence.sources for cell in self._held_in(source)]
        names = self.subject.names - PLAIN
        found.sort(key=lambda cell: (cell.column.table.is_prose, -len(cell.said_in(names))))
        return found[:_MOST_HOLDERS]

    @cached_property
    def said(self) -> Words:
        """The words of the question and of the reply so far."""
        return self.evidence.question | self.claim.sentence.words | self.claim.sentence.layout.said

    @cached_property
    def in_cents(self) -> Cell | None:
        """The cell that gives its digits, but in cents."""
        value = self.claim.value / 100
        sources = self.evidence.data if self.claim.kind == "money" and not self.holders else []
        cells = (
            cell for each in sources for unit in self.claim.units for cell in each.between(unit, value, value)
        )
        return next((cell for cell in cells if "cent" in cell.column.words), None)

    def _held_in(self, source: Source) -> Iterator[Cell]:
        claim = self.claim
        if claim.kind == "date":
            year, day = divmod(claim.value, 10_000)
            for each in source.years if year == NO_YEAR.year else (year, NO_YEAR.year):
                yield from source.between("date", each * 10_000 + day, each * 10_000 + day)
            return
        for unit in source.by_unit:
            for low, high in claim.ranges_in(unit):
                yield from (cell for cell in source.between(unit, low, high) if self._may_hold(cell, source))
        for low, high in claim.ranges if claim.kind == "percent" else ():
            yield from (cell for cell in source.between("", low / 100, high / 100) if cell.column.is_fraction)

    def _may_hold(self, cell: Cell, source: Source) -> bool:
        column, table, claim = cell.column, cell.column.table, self.claim
        if self.is_in_doubt(table):
            return False
        if claim.sort == "number" and claim.written.isalpha() and has_fraction(cell.value):
            return False
        if self.is_passed_over(column):
            return False
        if claim.is_multiple and not (has_fraction(cell.value) or self.is_named(column) or table.is_prose):
            return table.is_bare
        if claim.is_small_count:
            return table.is_bare or self.is_named(column) or bool(table.is_prose and cell.said_in(claim.own))
        is_relative = claim.kind == "percent" and (claim.direction or self.subject.reference)
        is_unsaid = is_relative and not (self.is_named(column) or column.words & COMPARING)
        bases = [each for each in table.amounts if claim.is_share and self.subject.reference & each.words]
        is_of_another = bases and not any(each.measure or column.words & each.words for each in bases)
        if is_unsaid and (is_of_another or any(map(self.is_named, table.amounts))):
            return False  # it is that other column's change or share
        if column in bases and not (self.is_sure(column) or has_fraction(cell.value)):
            return False  # a headcount of 48 is not "48% of the headcount"
        if column.unit or not claim.unit:
            return True
        if claim.kind == "money" and source.currencies and source.currencies.isdisjoint(claim.units):
            return False
        if claim.kind == "percent" and not self.is_named(column):
            return not column.is_fraction and (len(table.amounts) < 4 or not self.unknown(table))
        # A number with no unit may be in any, unless it looks like a count beside others in this one.
        is_alone = not any(scale(unit).measure == self.measure for unit in source.by_unit)
        is_open = self.measure not in source.measures or (is_alone and not self._is_count(column))
        return self.suits(column) or is_open or has_fraction(cell.value)

    def is_in_doubt(self, table: Table) -> bool:
        """Among many results a calculator may have been given the wrong ones.

        Its word is not enough for a total if the reply shows the parts, or if a later source says more.
        """
        is_calculated = table.is_bare and (table.source == DATA or "calc" in table.source)
        if not (is_calculated and self.evidence.is_crowded and self.subject.cues & (TOTAL | COMPARING)):
            return False
        tables, said = self.evidence.tables, self.subject.names & TOTAL
        has_parts = any(each.unit == self.claim.unit for each in self.stated)
        is_outdated = any(
            self.measure in each.measures for each in tables[: tables.index(table)] if not each.is_prose
        )
        return (
            has_parts
            or is_outdated
            or any(len(each.rows) < 4 and said & each.vocabulary for each in tables if each.is_prose)
        )

    def is_passed_over(self, column: Column) -> bool:
        """A variance may be signed either way, so "over budget" is worked from the budget itself."""
        if not column.words & CHANGE - self.subject.cues or column.unit == "percent":
            return False
        alike = [each for each in column.table.amounts if each is not column and each.is_like(column)]
        return len(alike) > 1 and any(self.subject.reference & each.words & QUALIFIERS for each in alike)

    def is_sure(self, column: Column) -> bool:
        """Whether the column measures what the figure does."""
        return column.measure == self.measure or (self.measure == "percent" and column.is_fraction)

    def is_named(self, column: Column) -> bool:
        """A number of things is named by its row: "3 pairs of shoes" is the shoes' quantity."""
        said = self.claim.own - PLAIN if self.claim.is_small_count else self.claim.own
        is_count = self.claim.kind == "number" and column.words & QUANTITY and column.table.groups([said])
        return bool(is_count or said & column.words)

    def suits(self, column: Column) -> bool:
        is_open = not (column.measure and self.measure) and {column.unit, self.claim.kind}.isdisjoint(NAMING)
        is_counted = self.claim.sort == "number" or (
            not self.claim.unit and self.claim.noun & column.table.index.keys()
        )
        is_open = is_open and not (is_counted and column.measure)
        return self.is_sure(column) or (is_open and not self._is_count(column) and self.is_named(column))

    def _is_count(self, column: Column) -> bool:
        """Beside a column of money, whole numbers count or identify something: `orders`, `order`."""
        is_beside_money = self.measure == "money" and "money" in column.table.measures
        is_other = is_beside_money and (re.search(r"s(?:[._]|$)", column.name) or column.is_whole)
        return bool(is_other or (self.measure and column.words & QUANTITY))

    def groups(self, table: Table) -> list[Rows]:
        if table not in self._groups:
            self._groups[table] = table.groups(self.subject.layers)
        return self._groups[table]

    def focus(self, table: Table) -> Rows:
        """The rows that its words name, or else all, less what "unpaid" or "excluding rent" leave out."""
        rows = NO_ROWS.union(*self.groups(table)) or table.body
        denied = frozenset(
            word[2:] for word in self.claim.own if word[:2] == "un" and word not in table.index
        )
        left_out = table.named(denied | self.subject.reference if self.subject.cues & REST else denied)
        return (rows - left_out or rows) if left_out else rows

    def columns(self, table: Table) -> list[Column]:
        """The columns that it can be from, and that its words name best."""
        if table not in self._columns:
            columns = [column for column in table.columns.values() if self.suits(column)]
            if not columns and self.claim.kind not in NAMING and not self.evidence.is_crowded:
                columns = [column for column in table.amounts if not column.measure]
            # In "you spent $5 and brought in $9" the second has a verb of its own.
            has_verb = (
                self.claim.place and words(self.subject.before) - GRAMMAR - table.vocabulary - COMPARING
            )
            layers = self.subject.layers[: 1 if has_verb else None]
            layers = () if self.claim.is_whole or (self.claim.is_part and self.claim.value > 12) else layers
            if not self.claim.unit and self.claim.noun - table.vocabulary - CUES:
                layers = [each - MEAN for each in layers]  # "28 students on average" is no `avg_score`
            self._columns[table] = best_named(columns, *layers)
        return self._columns[table]

    def unknown(self, table: Table) -> Words:
        """The words of its clause that neither the table, the question nor a working accounts for."""
        return self.claim.own - table.vocabulary - CUES - self.evidence.question


def best_named(columns: list[Column], *layers: Words) -> list[Column]:
    """The word "economy" names that column and not "basic economy", and "spent" does not name the budget."""
    names = NO_WORDS.union(*layers)
    plain = NO_WORDS.union(*(each.words for each in columns if not each.words & QUALIFIERS))
    columns = [each for each in columns if each.words <= plain or names & each.words - plain] or columns
    for layer in layers if len(columns) > 1 else ():
        said = [layer & each.words for each in columns]
        columns = [each for each in columns if not any(layer & each.words < other for other in said)]
        for whole in [each.words for each in columns if each.leaf <= layer]:
            columns = [
                each
                for each in columns
                if not (whole and whole < each.words and each.words - whole - layer - CUES)
            ]
    return columns
