"""What a figure's words ask of a table, read plainly: a cell, a sum, a count, a change, a share."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from itertools import permutations, product

from .cells import NO_ROWS, Column, Rows, Table
from .evidence import USER
from .lookup import Lookup, best_named
from .measures import NAMING, as_date
from .terms import Term, compared, level, share
from .words import CHANGE, COMPARING, MEAN, MONEY, NO_WORDS, PLAIN, QUALIFIERS, TOTAL, times

_MOST_TABLES = 12


class Readings:
    def __init__(self, lookup: Lookup) -> None:
        self.lookup, self.claim, self.subject, self.cues = (
            lookup,
            lookup.claim,
            lookup.subject,
            lookup.subject.cues,
        )
        self.is_ratio = self.claim.kind == "percent" or self.claim.is_multiple
        is_by = self.claim.lead.endswith(" by ") or self.claim.is_multiple
        self.compares = (
            bool(self.cues & COMPARING or self.claim.direction or is_by) and not self.claim.is_share
        )

    @cached_property
    def tables(self) -> list[Table]:
        """Those that it can be worked from, the best named first."""
        evidence, layers = self.lookup.evidence, [*self.subject.layers, self.subject.reference]
        tables = [
            each for each in evidence.tables if not each.is_prose or each.source == USER or not evidence.data
        ]
        tables = [each for each in tables if self.columns(each) or self.lookup.groups(each)]
        tables.sort(key=lambda table: [-len(each - PLAIN & table.vocabulary) for each in layers])
        return [each for each in tables if not self._is_ruled_out(each, tables[0])][:_MOST_TABLES]

    def _is_ruled_out(self, table: Table, best: Table) -> bool:
        """Where a record has a `tax` of its own, "the tax" is not worked out from its lines."""
        said = self.subject.names | self.subject.reference | self.claim.sentence.layout.previous
        is_field = len(best.rows) == 1 and any(
            NO_WORDS < each.words <= self.claim.own for each in best.amounts
        )
        is_plain = (
            is_field and not self.compares and not self.is_ratio and len(self.lookup.evidence.data) == 1
        )
        is_passed_over = is_plain and table is not best and not said & table.vocabulary - best.vocabulary
        return is_passed_over or self.lookup.is_in_doubt(table)

    @cached_property
    def all(self) -> list[tuple[Table, Term]]:
        return [(table, term) for table in self.tables for term in self._of(table)]

    def columns(self, table: Table) -> list[Column]:
        """A ratio can be of any column, and a share's base may name it: "22% of the bill"."""
        if not self.is_ratio:
            return self.lookup.columns(table)
        base = NO_WORDS if self.compares else self.subject.reference
        columns = best_named(table.amounts, *self.subject.layers, base - QUALIFIERS)
        return ([each for each in columns if base & MONEY and each.measure == "money"] or columns)[:6]

    def level(self, column: Column, rows: Rows) -> Term:
        """The rows' sum, or their mean where the words or the measure call for that."""
        asked = self.cues & MEAN - column.words
        is_mean = asked or column.is_fraction or column.measure in ("percent", "temperature")
        how = "median" if "median" in asked else "averaged" if is_mean else "summed"
        return level(
            column, rows, how, in_percent=self.claim.kind == "percent" or self.subject.says("points")
        )

    def _of(self, table: Table) -> Iterator[Term]:
        focus, columns = self.lookup.focus(table), self.columns(table)
        is_given = any(each.words & (CHANGE | self.cues & COMPARING) for each in columns)
        if table.is_prose and self.cues & TOTAL and not self.lookup.evidence.data:
            yield from (self.level(each, table.body) for each in columns if each.unit not in NAMING)
        elif table.is_prose or self.claim.kind in NAMING:
            yield from (self.level(each, focus) for each in columns if len(each.of(focus)) == 1)
        elif self.compares and (not is_given or self.subject.reference & table.vocabulary):
            for own, other, is_signed in self.sides(table, columns):
                yield from compared(own, other, self.claim, is_signed)
        elif self.claim.kind == "percent":
            whole = table.named(self.subject.reference) or table.body
            for column in columns if focus & whole else ():
                part = self.level(column, focus & whole)
                yield from [part] if self.lookup.is_sure(column) else share(part, self.level(column, whole))
        else:
            yield from (self.level(column, focus) for column in columns if column.of(focus))
            yield from self._spans(table)

    def _spans(self, table: Table) -> list[Term]:
        """The days between a row's two dates."""
        rows = self.lookup.focus(table) if self.claim.kind == "duration" else NO_ROWS
        dated = [
            each
            for each in table.columns.values()
            if each.unit == "date" and len(rows) == 1 and each.of(rows)
        ]
        if len(dated) != 2:
            return []
        first, last = (as_date(each.of(rows)[0]) for each in dated)
        origin = f"{table.source}: {dated[0].name} to {dated[1].name}{table.describe(rows)}"
        return [Term(Decimal(abs((last - first).days)), "day", origin, "in days")]

    def sides(self, table: Table, columns: list[Column]) -> Iterator[tuple[Term, Term, bool]]:
        """The two things compared, and whether it is known which is measured against which."""
        groups, focus, reference = self.lookup.groups(table), self.lookup.focus(table), self.subject.reference
        others = table.named(reference) and NO_ROWS.union(*table.groups([reference, *self.subject.layers]))
        bases = best_named([each for each in table.amounts if reference & each.words], reference)
        bases = bases or [each for each in table.amounts if "previous" in each.words]
        pairs = [(focus - others or focus, others)] if others and groups else self._in_time(table, others)
        is_signed = bool(pairs)
        pairs = pairs or list(permutations(groups, 2) if len(groups) == 2 else ())
        for column in columns:
            own = self.level(column, focus)
            if bases and column not in bases and not others:
                yield from ((own, self.level(each, focus), True) for each in bases if each.is_like(column))
            elif reference & MEAN and groups and not others:
                yield own, level(column, table.body, "averaged", own.unit == "percent"), True
            else:
                for (first, second), base in product(pairs, dict.fromkeys([column, *bases])):
                    if column.of(first) and base.of(second) and base.is_like(column):
                        yield self.level(column, first), self.level(base, second), is_signed

    def _in_time(self, table: Table, earlier: Rows) -> list[tuple[Rows, Rows]]:
        """Two periods in order, or one and the one before, or the last and the first."""
        layers, periods = self.subject.layers, table.periods
        spans = table.groups(map(times, layers))
        things = table.groups(each - times(each) for each in layers) or [table.body]
        if not periods or len(spans) > 2 or len(things) > 1:
            return []
        places = sorted([at for at, rows in enumerate(periods) if rows & span] for span in spans)
        if len(places) == 2:
            pairs = [(places[1], places[0])]
        elif places:
            pairs = [(places[0], range(max(0, places[0][0] - len(places[0])), places[0][0]))]
        else:
            before = [at for at, rows in enumerate(periods) if rows & earlier]
            pairs = [([-1], each) for each in ([before] if before else [[0], [-2]])]
        return [
            (_within(periods, own) & things[0], _within(periods, base) & things[0])
            for own, base in pairs
            if len(own) == len(base) or len(places) != 1
        ]


def _within(periods: list[Rows], places: Iterable[int]) -> Rows:
    return NO_ROWS.union(*(periods[at] for at in places))
