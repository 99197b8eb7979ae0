"""Find the cells that hold a figure's value, and those that its words name."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property

from .cells import NO_ROWS, RESULT, Cell, Column, Rows, Source, Table
from .claims import Claim
from .evidence import DATA, Evidence
from .measures import NAMING, NO_YEAR, has_fraction, scale
from .words import (
    COMPARING,
    CUES,
    EACH,
    NO_WORDS,
    PLAIN,
    QUALIFIERS,
    QUANTITY,
    REST,
    TOTAL,
    Words,
    field_words,
)

_MOST_HOLDERS = 60
_TERSE = 8  # prose with no more words than this beside a figure is read as a label


class Lookup:
    def __init__(self, claim: Claim, evidence: Evidence) -> None:
        self.claim, self.subject, self.evidence = claim, claim.subject, evidence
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

    def _held_in(self, source: Source) -> Iterator[Cell]:
        claim = self.claim
        if claim.kind == "date":
            for year in (
                {Decimal(NO_YEAR.year), claim.value // 10_000} if claim.value > 10**7 else source.years
            ):
                yield from source.between("date", *[year * 10_000 + claim.value % 10_000] * 2)
            return
        for unit in source.by_unit:
            for low, high in claim.ranges_in(unit):
                yield from (cell for cell in source.between(unit, low, high) if self._may_hold(cell, source))
        for low, high in claim.ranges if claim.kind == "percent" else ():
            yield from (cell for cell in source.between("", low / 100, high / 100) if cell.column.is_fraction)

    def _may_hold(self, cell: Cell, source: Source) -> bool:
        column, claim = cell.column, self.claim
        if self.is_untraceable(column.table):
            return False
        if claim.is_small_count:
            is_counted = column.table.is_prose and cell.said_in(self.subject.layers[0])
            return self.is_named(column) or bool(is_counted) or column.name == RESULT
        if column.unit or not claim.unit:
            return True
        if claim.kind == "money" and source.currencies and source.currencies.isdisjoint(claim.units):
            return False
        if claim.kind == "percent" and not self.is_named(column):
            return not column.is_fraction and (
                len(column.table.amounts) < 4 or not self.unknown(column.table)
            )
        # A number with no unit may be in any, unless it looks like a count beside others in this one.
        return self.suits(column) or self.measure not in source.measures or bool(has_fraction(cell.value))

    def is_untraceable(self, table: Table) -> bool:
        """Among many results a calculator may have been given the wrong ones, so its word is not enough."""
        is_bare = table.is_bare and (table.source == DATA or "calc" in table.source)
        return is_bare and self.evidence.is_crowded and bool(self.subject.cues & (TOTAL | COMPARING))

    def is_sure(self, column: Column) -> bool:
        """Whether the column measures what the figure does."""
        return column.measure == self.measure or (self.measure == "percent" and column.is_fraction)

    def is_named(self, column: Column) -> bool:
        said = self.subject.layers[0]
        if self.claim.kind != "number":
            return bool(said & column.words)
        is_counted = column.words & QUANTITY and not column.measure and column.table.groups([said])
        return bool(
            is_counted or said & column.words - (PLAIN if self.claim.is_small_count else NO_WORDS) - QUANTITY
        )

    def suits(self, column: Column) -> bool:
        is_open = not (column.measure and self.measure) and {column.unit, self.claim.kind}.isdisjoint(NAMING)
        is_count = self.measure == "money" and "s." in f"{column.name}." and "money" in column.table.measures
        return self.is_sure(column) or (is_open and not is_count and self.is_named(column))

    def groups(self, table: Table) -> list[Rows]:
        if table not in self._groups:
            self._groups[table] = table.groups(self.subject.layers)
        return self._groups[table]

    def focus(self, table: Table) -> Rows:
        """The rows that its words name, or else all, less what "unpaid" or "excluding rent" leave out."""
        groups = self.groups(table)
        rows = groups[0].union(*groups[1:]) if groups else table.body
        denied = {word[2:] for word in self.subject.layers[0] if word[:2] == "un" and word not in table.index}
        left_out = table.groups([(self.subject.reference if self.subject.cues & REST else NO_WORDS) | denied])
        return (rows - NO_ROWS.union(*left_out) or rows) if left_out else rows

    def columns(self, table: Table) -> list[Column]:
        """The columns that it can be from, and that its words name best."""
        if table not in self._columns:
            columns = [column for column in table.columns.values() if self.suits(column)]
            if not columns and self.claim.kind not in NAMING and not self.evidence.is_crowded:
                columns = [column for column in table.amounts if not column.measure]
            self._columns[table] = self.best_named(columns, self.subject.layers)
        return self._columns[table]

    def best_named(self, columns: list[Column], layers: tuple[Words, ...]) -> list[Column]:
        """ "Economy" names that column, not "basic economy", and "spent" does not name the budget."""
        names = NO_WORDS.union(*layers)
        columns = [each for each in columns if not each.words & QUALIFIERS or names & each.words] or columns
        for layer in layers if len(columns) > 1 else ():
            said = {column: layer & column.words for column in columns}
            whole = [each.words for each in columns if field_words(each.name.rpartition(".")[2]) <= layer]
            columns = [each for each in columns if not any(said[each] < other for other in said.values())]
            columns = [
                each
                for each in columns
                if not any(own and own < each.words - layer - CUES | own <= each.words for own in whole)
            ]
        return columns

    def unknown(self, table: Table) -> Words:
        """The words of its clause that neither the table, the question nor a working accounts for."""
        return self.subject.layers[0] - table.vocabulary - CUES - self.evidence.question

    def rival(self, cell: Cell) -> Cell | None:
        """A cell with another value that has all that this one has of the subject, and more."""
        own = cell.column.table
        if own.is_bare and self.subject.cues & (TOTAL | COMPARING | EACH):
            return None  # a bare result may be any working
        for table in dict.fromkeys([own, *self._rival_tables]):
            rows = [cell.at] * (table is own) + ([min(rows) for rows in self.groups(table)[:8]] or [0])
            for column in dict.fromkeys([cell.column] * (table is own) + self.columns(table)):
                rivals = (Cell(column, row) for row in rows if row in column.values)
                if found := next((each for each in rivals if each != cell and self._beats(each, cell)), None):
                    return found
        return None

    @cached_property
    def _rival_tables(self) -> list[Table]:
        holding = {cell.column.table for cell in self.holders}
        said = self.subject.layers[0] - PLAIN if self.claim.kind not in NAMING else NO_WORDS
        tables = [table for table in self.evidence.tables if not table.is_prose]
        return [table for table in tables if table in holding or not said.isdisjoint(table.vocabulary)]

    def _beats(self, rival: Cell, cell: Cell) -> bool:
        subject, table = self.subject, rival.column.table
        is_elsewhere = table is not cell.column.table
        if table.is_prose and max(len(rival.row.words), len(cell.row.words)) > _TERSE:
            return False
        if is_elsewhere and not (self.is_sure(rival.column) or rival.column.name == RESULT):
            return False
        for depth, layer in enumerate(subject.layers):
            own, other = (
                each.said_in(layer - PLAIN if is_elsewhere or depth else layer) for each in (cell, rival)
            )
            if own != other:
                hints = (
                    subject.hints
                    if layer <= subject.hints
                    else subject.hints | self.claim.sentence.layout.previous
                )
                is_hinted = hints & cell.row.words - rival.row.words
                is_own = any(each & cell.row.words for each in subject.layers[: depth + 1])
                is_weak = depth and (
                    is_hinted or (is_elsewhere and (is_own or not self.is_named(rival.column)))
                )
                return own < other and not is_weak and self._is_free(rival)
        is_plainer = not is_elsewhere and rival.at == cell.at and cell.column not in self.columns(table)
        is_qualified = rival.column.words < cell.column.words or cell.column.words & QUALIFIERS
        is_unsaid = subject.hints.isdisjoint(cell.column.words - rival.column.words) and not subject.reference
        return bool(
            is_plainer and is_qualified and is_unsaid and not subject.cues & CUES - PLAIN - {"per"}
        ) and self._is_free(rival)

    def _is_free(self, rival: Cell) -> bool:
        """Whether no figure of the sentence, this one included, already stands for the rival."""
        named = rival.said_in(self.subject.layers[0])
        return not any(
            each.fits(rival.value, rival.column.unit)
            and (each is self.claim or named <= each.subject.layers[0])
            for each in [self.claim, *self.claim.sentence.claims[:40]]
            if each.kind == self.claim.kind
        )
