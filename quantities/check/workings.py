"""Short workings over named cells. All pairs would explain any number, so words must call for one."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, combinations, permutations

from ..currencies import CODES
from ..numbers import read_number
from .cells import NO_ROWS, Column, Rows, Table
from .claims import Claim
from .evidence import USER
from .lookup import Lookup
from .measures import NAMING, has_fraction
from .terms import Term, compared, counted, find, level, scaled, share
from .words import (
    CHANGE,
    COMPARING,
    EACH,
    EXTREME,
    MEAN,
    NO_WORDS,
    PART,
    PLAIN,
    QUANTITY,
    REST,
    TOTAL,
    words,
)

_FEW = 6


class Workings:
    def __init__(self, lookup: Lookup, stated: list[Claim]) -> None:
        """`stated` holds the reply's own figures that stand, the latest last."""
        self.lookup, self.claim, self.subject, self.stated = lookup, lookup.claim, lookup.subject, stated
        self.cues = self.subject.cues
        self.is_ratio = self.claim.kind == "percent" or self.claim.is_multiple
        self.compares = bool(
            self.cues & COMPARING - {"up", "down"} or self.claim.direction or self.claim.lead.endswith(" by ")
        )

    def found(self, is_pinned: bool) -> Term | None:
        """When the words pin one reading, only the workings nearest to it are tried."""
        searches = [
            self._across,
            self._selected,
            self._from_the_reply,
            self._reply_combined,
            self._parts,
            self._further,
        ]
        plain = find(self.claim, (term for _, term in self.readings if term.how))
        return plain or next(
            filter(None, (find(self.claim, each()) for each in searches[: 3 if is_pinned else None])), None
        )

    @cached_property
    def tables(self) -> list[Table]:
        """Those that it can be worked from, the best named first."""
        evidence, said = self.lookup.evidence, [*self.subject.layers, self.subject.reference]
        tables = [
            each for each in evidence.tables if not each.is_prose or not evidence.data or each.source == USER
        ]
        tables = [
            table
            for table in tables
            if (self._columns(table) or self._counts(table)) and not self.lookup.is_untraceable(table)
        ]
        return sorted(tables, key=lambda table: [-len(each - PLAIN & table.vocabulary) for each in said])[:12]

    @cached_property
    def readings(self) -> list[tuple[Table, Term]]:
        """What the words ask of each table, read in the plainest way."""
        return [(table, term) for table in self.tables for term in self._readings(table)]

    def _readings(self, table: Table) -> Iterator[Term]:
        focus, columns = self.lookup.focus(table), self._columns(table)
        if self.claim.kind in NAMING or table.is_prose:
            is_summed = (
                table.is_prose
                and self.cues & TOTAL
                and not self.lookup.evidence.data
                and self.claim.kind not in NAMING
            )
            rows = table.body if is_summed else focus
            yield from (self._level(each, rows) for each in columns if len(each.of(rows)) == 1 or is_summed)
        elif self._counts(table):
            yield counted(table, self._passing(table, focus))
        elif self.claim.is_multiple or (
            self.compares
            and (
                self.subject.reference & table.vocabulary
                or not any(self.cues & COMPARING & each.words or each.words & CHANGE for each in columns)
            )
        ):
            for own, other, is_signed in self._sides(table):
                yield from compared(own, other, self.claim, is_signed)
        elif self.claim.kind == "percent" and not all(map(self.lookup.is_sure, columns)):
            whole = NO_ROWS.union(*table.groups([self.subject.reference])) or table.body
            for column in columns if focus & whole else ():
                part = self._level(column, focus & whole)
                yield from [part] if part.unit == "percent" else share(part, self._level(column, whole))
        else:
            yield from (self._level(column, focus) for column in columns if column.of(focus))

    def _columns(self, table: Table) -> list[Column]:
        if not self.is_ratio:
            return self.lookup.columns(table)
        layers = (*self.subject.layers, NO_WORDS if self.compares else self.subject.reference)
        return self.lookup.best_named(table.amounts, layers)[:_FEW]

    def _counts(self, table: Table) -> bool:
        """Whether the figure counts the table's rows: "three invoices", "two are overdue"."""
        if (
            self.claim.kind != "number"
            or table.is_prose
            or table.is_ledger
            or has_fraction(self.claim.value)
            or self.is_ratio
            or len(table.rows) < 2
        ):
            return False
        noun = words(" ".join(self.subject.after.split()[:2]) or self.subject.before) - PLAIN
        nouns = table.nouns | self.lookup.evidence.question
        is_field = any(
            self.lookup.is_named(column) and (noun & column.words or column.words & QUANTITY)
            for column in table.amounts
        )
        return not is_field and bool(
            noun & nouns or (noun and noun <= table.index.keys() and len(self.lookup.focus(table)) > 1)
        )

    def _passing(self, table: Table, rows: Rows) -> Rows:
        """The rows that are "over budget", or "above $100"."""
        test = re.search(
            r"\b(?:(over|above|exceed\w*|more than)|under|below|less than|fewer than) (.*)", self.claim.tail
        )
        limits = self.claim.sentence.amounts[self.claim.place + 1 :][:1]
        bars = [
            each for each in table.amounts if test and not limits and each.words & words(test[2]) - PLAIN
        ][:1]
        others = [
            each
            for each in table.amounts
            if any(each.measure == bar.measure and each is not bar for bar in bars)
            or any(Lookup(limit, self.lookup.evidence).suits(each) for limit in limits)
        ]
        columns = self.lookup.best_named(others, (self.subject.hints,))
        if not test or len(columns) != 1:
            return rows
        margins = {
            at: value
            - (
                bars[0].values.get(at, value)
                if bars
                else limits[0].value / (100 if columns[0].is_fraction and limits[0].unit else 1)
            )
            for at, value in columns[0].values.items()
        }
        return frozenset(at for at in rows if margins.get(at, 0) * (1 if test[1] else -1) > 0)

    def _level(self, column: Column, rows: Rows) -> Term:
        """The rows' sum, or their mean where the words or the measure call for that."""
        asked = self.cues & MEAN - column.words
        is_mean = asked or column.is_fraction or column.measure in ("percent", "temperature")
        how = "median" if "median" in asked else "averaged" if is_mean else "summed"
        return level(column, rows, how, in_percent=self.claim.kind == "percent" or "point" in self.cues)

    def _sides(self, table: Table) -> Iterator[tuple[Term, Term, bool]]:
        """The two things compared, and whether it is known which is measured against which."""
        groups, focus, reference = self.lookup.groups(table), self.lookup.focus(table), self.subject.reference
        others = NO_ROWS.union(
            *table.groups([reference, *self.subject.layers]) if table.groups([reference]) else ()
        )
        bases = self.lookup.best_named(
            [each for each in table.amounts if reference & each.words], (reference,)
        )
        pairs = [(focus - others or focus, others)] if others and groups else self._in_time(table, others)
        if not pairs and len(groups) == 2:
            pairs = list(permutations(groups))
        for column in self._columns(table):
            own = self._level(column, focus)
            if bases and column not in bases and not others:
                yield from (
                    (own, self._level(each, focus), True)
                    for each in bases
                    if each.measure == column.measure or not (each.measure and column.measure)
                )
            elif reference & MEAN and groups:
                yield own, level(column, table.body, "averaged", own.unit == "percent"), True
            else:
                is_signed = bool(others or table.series)
                yield from (
                    (self._level(column, a), self._level(column, b), is_signed)
                    for a, b in pairs
                    if column.of(a) and column.of(b)
                )

    def _in_time(self, table: Table, earlier: Rows) -> list[tuple[Rows, Rows]]:
        """Two periods in order, or one and the one before, or the last and the first."""
        groups = self.lookup.groups(table)
        family = next((rows for rows in table.families if groups and groups[0] <= rows), table.body)
        order = [at for at in table.series if at in family] if not table.is_ledger else []
        if len(groups) == 2 and table.series and not table.is_ledger:
            first, second = sorted(groups, key=lambda rows: table.series.index(min(rows)))
            return [(second, first)]
        if len(groups) == 1 and order and groups[0] != family:
            start = next(place for place, at in enumerate(order) if at in groups[0])
            return (
                [(groups[0], frozenset(order[start - len(groups[0]) : start]))]
                if start >= len(groups[0])
                else []
            )
        bases = [earlier] if earlier else [frozenset(order[:1]), frozenset(order[-2:-1])]
        return [(frozenset(order[-1:]), rows) for rows in bases] if order and len(groups) < 2 else []

    def _across(self) -> Iterator[Term]:
        """Two columns of the named rows: price times quantity, revenue per order, cost against budget."""
        said = self.subject.names | self.subject.reference
        for table in (each for each in self.tables if not each.is_prose):
            rows, columns = self.lookup.focus(table), self._columns(table)
            is_small = len(table.amounts) <= _FEW and (
                len(rows) == 1 or not self.is_ratio or len(columns) == 1
            )
            for own, other in permutations(
                table.amounts[:20] if len(rows) == 1 or not self.lookup.evidence.is_crowded else (), 2
            ):
                is_named = bool(said & other.words) or any(
                    part.startswith(word) for word in said for part in other.words
                )
                if (
                    (own in columns or (other in columns and self.is_ratio))
                    and (is_named or is_small)
                    and other.of(rows)
                    and own.of(rows)
                ):
                    yield from self._pair(own, other, rows, is_named)
            if self.cues & TOTAL and 2 < len(columns) <= 12 and len({each.unit for each in columns}) == 1:
                total = sum((value for each in columns for value in each.of(rows)), Decimal(0))
                yield Term(
                    total,
                    columns[0].unit,
                    f"{table.source}: {' + '.join(each.name for each in columns)}",
                    "summed",
                )

    def _pair(self, first: Column, second: Column, rows: Rows, is_named: bool) -> Iterator[Term]:
        own, other = level(first, rows, "summed"), level(second, rows, "summed")
        if (
            first.measure == second.measure != "temperature"
            or not (first.unit or second.unit)
            or self.claim.kind == first.measure
        ):
            if (
                self.compares
                and not any(term.is_signed and self.subject.reference for _, term in self.readings)
            ) or self.claim.is_multiple:
                yield from compared(own, other, self.claim)
            if self.claim.kind == "percent" and not self.claim.direction:
                yield from share(own, other)
                yield from share(own._replace(value=own.value - other.value), own)
            elif self.cues & TOTAL or (is_named and self.lookup.is_named(first)):
                yield Term(own.value + other.value, own.unit, f"{own.source}, plus {second.name}", "summed")
        if (
            not self.is_ratio
            and second.measure != "money"
            and (is_named or second.words & QUANTITY or len(first.table.amounts) < 4)
        ):
            if self.cues & EACH or self.claim.per:
                yield from scaled(own, other._replace(how="", origin=second.name), divide=True)
            total = sum((first.values.get(at, 0) * second.values.get(at, 0) for at in rows), Decimal(0))
            source = f"{first.table.source}: {first.name} × {second.name}{first.table.describe(rows)}"
            yield from [Term(total, first.unit, source, "multiplied")] if first.measure == "money" else []

    def _selected(self) -> Iterator[Term]:
        """The sums, shares and counts of other sets of rows that the words may mean."""
        for table in self.tables if not self.claim.direction or self.subject.is_shared else ():
            for rows in self._selections(table):
                count, everything = counted(table, rows), counted(table, table.body)
                yield from (
                    share(count, everything)
                    if self.claim.kind == "percent"
                    else [count] * (self._counts(table) and not self.claim.is_small_count)
                )
                for column in self._columns(table):
                    term = self._level(column, rows)
                    if self.claim.kind == "percent" and term.unit != "percent":
                        yield from share(term, self._level(column, table.body))
                    elif term.how:
                        yield from [
                            term,
                            *[level(column, rows, "averaged")]
                            * bool(self.cues & EACH and not self.lookup.evidence.is_crowded),
                        ]

    def _selections(self, table: Table) -> list[Rows]:
        groups, focus, subject = self.lookup.groups(table), self.lookup.focus(table), self.subject
        if table.is_prose:
            return [rows for rows in table.groups([subject.hints]) if len(rows) == 1]
        found = [
            focus,
            *groups[:_FEW],
            *(rows for rows in table.families if all(rows & each for each in groups)),
        ]
        if len(table.groups(subject.layers[:1])) != 1 and (groups or focus == table.body):
            # Its own clause does not settle which rows, so those that the sentence or the reply names may do.
            for said in (subject.hints, frozenset(self.claim.sentence.layout.said)):
                found.append(NO_ROWS.union(*table.groups([said])))
            found.append(table.body)
        if self.cues & REST:
            found += [table.body - rows for rows in found]
        named = [
            place
            for place, at in enumerate(table.series)
            if table.rows[at].words & (subject.layers[0] | subject.reference) & table.index.keys()
        ]
        if named and (
            subject.reference
            or len(groups) > 1
            or self.cues & {"running", "cumulative", "by", "through", "until", "had", "d"}
        ):
            first, last, order = named[0], named[-1], table.series
            found += map(
                frozenset,
                (order[first : last + 1], order[: last + 1], order[:first], order[first:], order[last + 1 :]),
            )
        for end in re.finditer(
            r"\b(first|last|past|top|largest|biggest) (\w+)", self.claim.lead + self.claim.tail
        ):
            size, columns = int(read_number(end[2]) or 0), self._columns(table)
            by_size = sorted(table.body, key=lambda at: columns[0].values.get(at, 0)) if columns else []
            order = table.series if end[1] in ("first", "last", "past") else by_size
            found += [frozenset(order[:size] if end[1] == "first" else order[-size:])] if size else []
        return [rows for rows in dict.fromkeys(found) if rows]

    def _parts(self) -> Iterator[Term]:
        """Any part of a short table, when the words speak of several things that its keys do not name."""
        is_several = re.search(
            r"\b(?:and|two|three|both|further|so far|\w{3,}[^\Ws]s)\b",
            f"{self.claim.lead[-60:]} {self.subject.after}",
        )
        is_several = (
            (is_several or self.cues & (PART | {"had"})) and not self.is_ratio and not self.claim.direction
        )
        is_several = is_several and not words(self.subject.before) & {"before"}
        for table in (
            self.tables[:1]
            if is_several
            and self.tables
            and self.tables[0].is_ledger
            and not self.tables[0].groups([self.subject.reference])
            else ()
        ):
            groups = table.groups(self.subject.layers[:1])
            is_open = (
                self.lookup.unknown(table)
                or (self.cues & (PART | TOTAL) and groups)
                or self.subject.is_shared
                or self.cues & REST
            )
            for size in range(2, len(table.body)) if is_open and len(table.body) <= _FEW else ():
                for rows in map(frozenset, combinations(sorted(table.body), size)):
                    terms = [
                        level(column, rows, "summed")
                        for column in self._columns(table)
                        if all(rows & each for each in groups)
                    ]
                    yield from (term for term in terms if abs(term.value) == self.claim.value)

    def _from_the_reply(self) -> Iterator[Term]:
        """A figure that the reply has worked out already, or the sum of some that it has given."""
        said = self.subject.layers[0] - PLAIN
        alike = [
            each for each in reversed(self.stated) if each.unit == self.claim.unit and not each.is_small_count
        ]
        named = [
            each
            for each in alike
            if each.subject.layers[0] - PLAIN and each.subject.layers[0] - PLAIN <= said
        ]
        fullest = [
            each
            for each in named
            if not any(each.subject.layers[0] < other.subject.layers[0] for other in named)
        ]
        for run in (alike, fullest) if not self.is_ratio and (self.cues & TOTAL or not said) else ():
            for total in list(accumulate(each.value for each in run))[1:]:
                yield Term(total, self.claim.unit, "the figures before it", "summed")
        if not any(self.lookup.groups(table) for table in self.tables[:1]) or self.claim.tail[:2] in (
            " -",
            " +",
        ):
            yield from (
                Term(each.value, each.unit, "as above", "restated")
                for each in alike
                if each.value == self.claim.value and not Lookup(each, self.lookup.evidence).holders
            )

    def _reply_combined(self) -> Iterator[Term]:
        alike = [each for each in self.stated if self.is_ratio or each.unit == self.claim.unit]
        return self._combined([Term(each.value, each.unit, each.written) for each in alike[-_FEW:]])

    def _further(self) -> Iterator[Term]:
        """One more step, from the reply's figures and from what the named rows come to."""
        own = [Term(each.value, each.unit, each.written) for each in self.stated[-4:]]
        for table in self.tables:
            selections = self._selections(table)
            if not (self.lookup.groups(table) and self.readings) and len(table.body) <= (
                1 if self.lookup.evidence.is_crowded else _FEW
            ):
                selections += [frozenset([at]) for at in table.body]
            for column in self._columns(table):
                own += [
                    self._level(column, rows)
                    for rows in selections[:10]
                    if column.of(rows) and not (table.is_prose and len(rows) > 1)
                ]
                own += [
                    level(column, table.body, how)
                    for how in ("highest", "lowest")
                    if self.cues & (EXTREME | CHANGE) and len(self.tables) < 3
                ]
        yield from self._combined(
            list(
                {
                    term[:2]: term
                    for term in own
                    if term.value
                    and (self.is_ratio or term.unit in ("", *self.claim.units) or term.unit in CODES)
                }.values()
            )[:30]
        )

    def _combined(self, terms: list[Term]) -> Iterator[Term]:
        for own, other in permutations(terms, 2):
            if self.compares or self.claim.is_multiple:
                yield from compared(own, other, self.claim)
            if self.claim.kind == "percent" and not self.claim.direction:
                yield from share(own, other)
        for term in terms if not self.is_ratio and not self.claim.is_small_count else ():
            for factor in self._factors:
                yield from scaled(term, factor, divide=False)
                yield from (
                    scaled(term, factor, divide=True)
                    if self.cues & EACH or self.claim.per or has_fraction(factor.value)
                    else ()
                )

    @cached_property
    def _factors(self) -> list[Term]:
        """The counts and rates that the reply gives, that a short source does, or that "per" asks for."""
        evidence, said = self.lookup.evidence, self.claim.sentence.layout.said | self.subject.hints
        found = [
            Term(each.value, each.unit, each.written)
            for each in self.stated[-8:]
            if each.kind in ("number", "percent", "duration")
        ]
        for table in evidence.tables:
            if self.cues & TOTAL and table.words & said and not table.is_prose:
                found.append(counted(table, table.body))
            if self.cues & TOTAL and table.is_prose and len(table.rows) < _FEW:
                found += [
                    level(each, frozenset([at]), "")
                    for each in table.amounts
                    for at in each.values
                    if not each.unit and table.rows[at].words & said
                ]
            if table.is_ledger and self.cues & EACH:
                found += [level(each, table.body, "summed") for each in table.amounts]
            elif (
                not table.is_ledger
                and sum(len(each.values) for each in table.amounts) <= 4
                and (len(evidence.tables) <= 3 or table.source == USER)
            ):
                found += [
                    level(each, frozenset([at]), "")
                    for each in table.amounts
                    for at in each.values
                    if each.measure != "money"
                    or each.unit not in self.claim.units
                    or has_fraction(each.values[at])
                ]
        return list({term.value: term for term in found if term.value not in (0, 1)}.values())
