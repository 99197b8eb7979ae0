"""What a figure's words ask of a table, read plainly: a cell, a sum, a count, a change, a share."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from decimal import Decimal
from functools import cached_property
from itertools import combinations, permutations, product

from .cells import NO_ROWS, Column, Rows, Table
from .evidence import USER
from .lookup import Lookup, best_named
from .measures import NAMING, as_date, date_digits
from .terms import Term, compared, counted, level, share
from .words import CHANGE, COMPARING, EACH, MEAN, MONEY, NO_WORDS, PLAIN, QUALIFIERS, times, words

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
        self.is_by = self.claim.lead.endswith(" by ") or self.claim.is_multiple
        self.compares = (
            bool(self.cues & COMPARING or self.claim.direction or self.is_by) and not self.claim.is_share
        )

    @cached_property
    def tables(self) -> list[Table]:
        """Those that it can be worked from, the best named first."""
        evidence, layers = self.lookup.evidence, [*self.subject.layers, self.subject.reference]
        tables = [
            each for each in evidence.tables if not each.is_prose or each.source == USER or not evidence.data
        ]
        tables = list(filter(self._is_spoken_of, tables))
        tables.sort(key=lambda table: [-len(each - PLAIN & table.vocabulary) for each in layers])
        return [each for each in tables if not self.lookup.is_in_doubt(each)][:_MOST_TABLES]

    def _is_spoken_of(self, table: Table) -> bool:
        """Money may also be a named column at some rate."""
        lookup, is_rated = self.lookup, self.claim.kind == "money" and not self.lookup.evidence.is_crowded
        return bool(self.columns(table) or lookup.groups(table)) or (
            is_rated and any(map(lookup.is_named, table.amounts))
        )

    @cached_property
    def all(self) -> list[tuple[Table, Term]]:
        return [(table, term) for table in self.tables for term in self._of(table)]

    def columns(self, table: Table) -> list[Column]:
        """A ratio can be of any column, and a share's base may name it: "22% of the bill"."""
        columns = self.lookup.columns(table)
        if self.is_ratio:
            base = NO_WORDS if self.compares else self.subject.reference
            columns = best_named(table.amounts, *self.subject.layers, base - QUALIFIERS)
            columns = ([each for each in columns if base & MONEY and each.measure == "money"] or columns)[:6]
        columns = [each for each in columns if not self.lookup.is_passed_over(each)]
        is_for_one = self.claim.per or self.cues & (EACH - MEAN | words("price"))
        if is_for_one or self.lookup.evidence.is_crowded:
            return columns
        named = [each for each in table.worths if any(factor in columns for factor in each.factors)]
        return columns + [each for each in named if not self.is_ratio or each.factors[0] in columns]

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
        given = CHANGE if self.is_by else CHANGE | self.cues & COMPARING  # a margin moves "by" its change
        is_given = any(each.words & given for each in columns)
        if table.is_prose or self.claim.kind in NAMING:
            yield from (self.level(each, focus) for each in columns if len(each.of(focus)) == 1)
        elif self.compares and (not is_given or self.subject.reference & table.vocabulary):
            for own, other, is_signed in self.sides(table, columns):
                yield from compared(own, other, self.claim, is_signed)
        elif self.claim.kind == "percent":
            whole = table.named(self.subject.reference) or table.body
            if focus == table.body and whole != focus and self.claim.is_share:
                focus, whole = whole, focus  # "half of the runs passed"
            if self.subject.reference & table.nouns and not any(self.cues & each.words for each in columns):
                yield from share(counted(table, focus & whole), counted(table, whole))
                columns = [each for each in columns if each.measure == "money"]
            for column in columns if focus & whole else ():
                part = self.level(column, focus & whole)
                base = self.level(column, whole & column.signed_like(focus))
                yield from [part] if self.lookup.is_sure(column) else share(part, base)
        else:
            yield from (self.level(column, focus) for column in columns if column.of(focus))
        yield from self.spans([table]) if self.claim.kind == "duration" else ()

    def spans(self, tables: Iterable[Table] = ()) -> Iterator[Term]:
        """The days between a row's dates or up to its parent's, and the date so many days after one."""
        parents = [(each, each.body) for each in self.lookup.evidence.tables if len(each.rows) == 1]
        for table in tables or self.tables:
            rows = self.lookup.focus(table)
            dates = _dates(table, rows) if len(rows) == 1 else []
            others = [each for parent in parents[:3] for each in _dates(*parent)] if not dates[1:] else []
            for first, last in combinations(dates + others, 2) if dates and self.claim.kind != "date" else ():
                days = abs(as_date(last.value) - as_date(first.value)).days
                yield Term(Decimal(days), "day", f"{first.origin}, to {last.origin}", "in days")
            lengths = [level(each, rows) for each in table.amounts if dates and each.unit in ("", "day")]
            for first, days in product(dates, lengths) if self.claim.kind == "date" else ():
                if 0 < days.value < 400 and as_date(first.value).year < 9000:
                    later = as_date(first.value) + timedelta(int(days.value))
                    yield Term(date_digits(later), "date", first.origin, f"plus the days of {days.origin}")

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


def _dates(table: Table, rows: Rows) -> list[Term]:
    return [level(each, rows) for each in table.columns.values() if each.unit == "date" and each.of(rows)]


def _within(periods: list[Rows], places: Iterable[int]) -> Rows:
    return NO_ROWS.union(*(periods[at] for at in places))
