"""Workings beyond the plainest reading. All pairs would explain any number, so words must call for each."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, chain, combinations, permutations, product

from ..numbers import read_number
from .cells import Cell, Column, Rows, Table
from .claims import Claim
from .evidence import USER
from .lookup import best_named
from .measures import has_fraction, unit_of_field
from .readings import Readings
from .terms import Term, compared, counted, find, level, scaled, share
from .words import (
    COMPARING,
    EACH,
    EXTREME,
    GRAMMAR,
    MONEY,
    NO_WORDS,
    PART,
    PLAIN,
    QUALIFIERS,
    QUANTITY,
    REST,
    TOTAL,
    Words,
    words,
)

_FEW = 6
_AN_END = re.compile(r"\b(?:(first)|(last|past)|top|largest|biggest) (\w+)")
_SEVERAL = re.compile(r"\b(?:and|two|three|both|had|\w{3,}[^\Ws]s)\b")


class Workings(Readings):
    def found(self, is_pinned: bool) -> Term | None:
        """The working that gives the figure. When the words pin one reading, only those near it are tried."""
        if self._is_literal():
            return find(self.claim, chain(self._plain(), self._from_the_reply()))
        searches = [self._plain, self.across, self._selected, self._from_the_reply]
        searches += [self._gathered] if self.cues & TOTAL else []
        searches += [] if is_pinned else [self._between_figures, self._parts, self._further]
        return next(filter(None, (find(self.claim, search()) for search in searches)), None)

    def _is_literal(self) -> bool:
        """Whether its words are only the name of one row's price, as in "Price: $5" under an item."""
        said, lookup = self.cues - GRAMMAR, self.lookup
        return not self.claim.sentence.amounts[1:] and any(
            column.is_rate and said and said <= column.words and len(lookup.focus(table)) == 1
            for table in self.tables[:1]
            for column in self.columns(table)
        )

    def _plain(self) -> Iterator[Term]:
        return (term for _, term in self.all if term.how)

    def across(self) -> Iterator[Term]:
        """From several columns of the named rows: price times quantity, revenue per order, tax out of pay."""
        for table in (each for each in self.tables if not each.is_prose):
            rows, columns = self.lookup.focus(table), self.columns(table)
            rows = rows & table.named(self.subject.reference) or rows
            named = [each for each in table.amounts if _is_said(each.words, self.claim)]
            if len(rows) == 1 or not self.lookup.evidence.is_crowded:
                yield from self._pairs(table, rows, named)
            used = [each for each in named if each.measure != "money"] or table.amounts[:20]
            for column, rate in product(used, self._rates):
                yield from scaled(level(column, rows, "summed")._replace(unit=""), rate, divide=False)
            for column, extra in product(columns, self._extras) if len(rows) > 1 else ():
                own = level(column, rows, "summed")
                yield from share(own, extra) if self.claim.is_share else ()
                is_added = not self.is_ratio and extra.value != own.value  # or else it is their total
                for sign, word in ((1, "plus"), (-1, "less")) if is_added else ():
                    yield Term(own.value + sign * extra.value, own.unit, own.source, f"{word} {extra.origin}")
            if self.cues & TOTAL and 2 < len(columns) <= 12 and len({each.unit for each in columns}) == 1:
                total = sum((value for each in columns for value in each.of(rows)), Decimal(0))
                origin = f"{table.source}: its fields{table.describe(rows)}"
                yield Term(total, columns[0].unit, origin, "summed")

    def _pairs(self, table: Table, rows: Rows, named: list[Column]) -> Iterator[Term]:
        columns = self.columns(table)
        is_given = len(table.amounts) > 8 or (self.compares and len(named) == 2 and named == columns)
        others = [each for each in table.amounts if self.subject.reference & each.words]
        others = others or (named if is_given else table.amounts)
        if self.claim.is_share and columns == others:  # only the whole is named: "83% of consumption"
            columns = table.amounts[:20]
        for own in (each for each in columns if each.of(rows)):
            for other in table.worths if own.factors else others:
                is_named = _is_said(other.words - own.words, self.claim) or len(table.amounts) < 4
                is_meant = not self.is_ratio or named or len(rows) == 1 or own.words & other.words
                if is_meant and other is not own and other.of(rows):
                    yield from self._pair(own, other, rows, is_named)

    @cached_property
    def _extras(self) -> list[Term]:
        """What a parent adds to its rows, takes off or allows them: the shipping, a credit, a capacity."""
        evidence, said = self.lookup.evidence, self.claim.sentence.words - PLAIN
        parents = [each for each in evidence.tables if len(each.rows) == 1 and not each.is_prose]
        columns = [each for table in parents for each in table.amounts]
        columns = [each for each in columns if self.claim.is_share or self.lookup.is_sure(each)]
        columns = [each for each in columns if said & each.words or (self.cues & TOTAL and len(columns) == 1)]
        return [level(each, each.table.body) for each in columns if not evidence.is_crowded]

    @cached_property
    def _rates(self) -> list[Term]:
        """The rates that its sentence gives: "at 18 cents per kWh", "weighted at 40%"."""
        if self.claim.kind != "money":
            return []
        others = [each for each in self.claim.sentence.amounts[:_FEW] if each is not self.claim]
        rates = [_as_term(each) for each in others if each.per or each.kind == "percent"]
        for table in self.tables if self.tables[1:] and len(self.lookup.evidence.data) == 1 else ():
            if len(rows := self.lookup.focus(table)) == 1:  # a parent's rate, for the hours under it
                rates += [level(each, rows) for each in self.columns(table) if each.is_rate]
        is_unknown = any(map(self.lookup.unknown, self.tables[:1]))
        if (is_unknown or self.subject.says("year annual")) and not self.lookup.evidence.is_crowded:
            rates.append(Term(Decimal(12), "", "12 months"))
        return rates

    def _pair(self, first: Column, second: Column, rows: Rows, is_named: bool) -> Iterator[Term]:
        own, other = level(first, rows, "summed"), level(second, rows, "summed")
        is_free = is_named or not self.lookup.evidence.is_crowded
        is_fixed = self.subject.reference and any(term.is_signed for _, term in self.all)
        if (
            first.is_like(second)
            and not is_fixed
            and (self.compares or (is_free and len(rows) == 1 and not self.is_ratio))
        ):
            yield from self._gaps(first, second, rows)
        if first.is_like(second) and self.claim.kind == "percent" and not self.claim.direction:
            yield from share(own, other)
            rest = own._replace(value=own.value - other.value, how=f"less {second.name}")
            yield from share(rest, own) if not second.words & QUALIFIERS else ()
        is_mean = first.unit == "percent" or (first.is_rate and (self.cues & EACH or self.claim.per))
        if len(rows) > 1 and is_mean and not second.unit and other.value:
            weighted = sum(first.times(second).of(rows), Decimal(0)) / other.value
            yield own._replace(value=weighted, how=f"averaged by {second.name}")
        if self.is_ratio or first.factors:
            return
        is_added = self.subject.hints & (second.words - first.words | words("including"))
        if first.is_like(second) and (is_added or (self.cues & TOTAL and not self.lookup.is_named(first))):
            yield own._replace(value=own.value + other.value, how=f"plus {second.name}")
        if second.measure != "money" and (is_free or second.words & QUANTITY):
            if (self.cues & EACH or self.claim.per) and other.unit != "percent":
                size = read_number((self.claim.per or "").partition(" ")[0]) or 1  # "per 100 km"
                yield from scaled(own, other._replace(value=other.value / size), divide=True)
            is_said = second.words & QUANTITY or _is_said(second.words - first.words, self.claim)
            if not is_said and any(each.words & QUANTITY for each in first.table.amounts):
                return  # a price is multiplied by the quantity, and not by the reorder point
            yield from [level(first.times(second), rows, "summed")] if first.measure == "money" else ()

    def _gaps(self, first: Column, second: Column, rows: Rows) -> Iterator[Term]:
        """An opening balance stands before a closing one, so "it fell" says which is the greater."""
        pair = [each for each in first.table.amounts if each in (first, second)] or [first, second]
        pair.sort(key=lambda each: not each.words & QUALIFIERS)
        is_one_thing = not all(map(unit_of_field, first.words & second.words - QUANTITY))
        is_move = is_one_thing and self.claim.direction and not words(self.subject.after) & COMPARING
        is_signed = bool(is_move or "previous" in pair[0].words)
        for each in [pair] if is_signed or pair[0].words & QUALIFIERS else [pair, pair[::-1]]:
            base, later = (level(column, rows, "summed") for column in each)
            yield from compared(later, base, self.claim, is_signed)

    def _selected(self) -> Iterator[Term]:
        """The sums, shares and counts of other sets of rows that the words may mean."""
        is_averaged = self.cues & EACH and not self.lookup.evidence.is_crowded
        is_object = self.claim.noun - COMPARING and not self.claim.unit  # "lost 203 customers"
        is_level = not self.claim.direction or self.subject.is_shared or self.claim.value < 0 or is_object
        for table in self.tables if is_level else ():
            base = self.subject.reference
            whole = table.named(base) or table.body
            is_of_a_field = self.cues & MONEY or any(base & each.words for each in table.amounts)
            for rows in self._selections(table):
                if self.claim.kind == "percent" and (self.cues & table.nouns or not is_of_a_field):
                    yield from share(counted(table, rows), counted(table, table.body))
                for column in self.columns(table):
                    term = self.level(column, rows)
                    if self.claim.kind == "percent" and term.unit != "percent":
                        yield from share(term, self.level(column, whole))
                    elif term.how:
                        yield from [term, level(column, rows, "averaged")] if is_averaged else [term]

    def _selections(self, table: Table) -> list[Rows]:
        groups, focus, subject = self.lookup.groups(table), self.lookup.focus(table), self.subject
        if table.is_prose:
            is_summed = table.source == USER and (self.cues & TOTAL or subject.says("all"))
            return [rows for rows in table.groups([subject.hints]) if len(rows) == 1] + [table.body] * bool(
                is_summed
            )
        found = [
            focus,
            *groups[:_FEW],
            *(rows for rows in table.families if all(rows & each for each in groups)),
        ]
        if (
            len(own := table.groups([self.claim.own])) != 1
            and (groups or focus == table.body)
            and not self.is_ratio
        ):
            # Its clause does not settle which rows, so those that the reply or the question names may do.
            found += [table.named(subject.hints), table.named(self.claim.sentence.layout.said)]
            found += [] if own else [table.body, table.named(self.lookup.evidence.question)]
        for column in self.columns(table)[:_FEW]:  # money in, and money out
            if debits := frozenset(at for at in focus if column.values.get(at, 0) < 0):
                found += [debits, focus - debits] if column.measure == "money" else []
        if self.cues & REST:
            found += [table.body - rows for rows in found]
        return [rows for rows in dict.fromkeys([*found, *map(frozenset, self._runs(table))]) if rows]

    def _runs(self, table: Table) -> Iterator[list[int]]:
        """Rows from, up to or between those named, and "the first two" or "the top three"."""
        order, rows = table.series, table.named(self.claim.own | self.subject.reference)
        named = [place for place, at in enumerate(order) if at in rows]
        if named and (
            self.subject.reference
            or table.groups([self.claim.own])[1:]
            or self.subject.says("running by through until had d")
        ):
            first, last = named[0], named[-1] + 1
            yield order[first:last]
            is_span = last - first > len(named)  # both of its ends are given
            yield from () if is_span else (order[:last], order[:first], order[first:], order[last:])
        for end in _AN_END.finditer(self.claim.lead + self.claim.tail):
            for column in self.columns(table) if (size := int(read_number(end[3]) or 0)) else ():
                by_size = sorted(table.body, key=lambda at: column.values.get(at, 0))
                yield order[:size] if end[1] else order[-size:] if end[2] else by_size[-size:]

    def _gathered(self) -> Iterator[Term]:
        """The sum of the rows that the reply names by their keys, when they are in several results."""
        said, found = self.lookup.said, dict[str, dict[str, Cell]]()
        for table in self.tables if self.lookup.evidence.data[1:] and not self.is_ratio else ():
            rows = sorted(table.named(said))[:_FEW] if not table.is_prose else []
            for column, at in product(best_named(self.columns(table), said), rows):
                key = next(iter(table.rows[at].keys.values()), "")
                if at in column.values and NO_WORDS < words(key) <= said:
                    found.setdefault(column.name, {}).setdefault(key, Cell(column, at))
        for name, cells in found.items():
            first, *others = dict.fromkeys(cell.column for cell in cells.values())
            total, keys = sum((cell.value for cell in cells.values()), Decimal(0)), ", ".join(cells)
            if others:
                yield Term(total, first.unit, f"{first.table.source}: {name} for {keys}", "summed")

    def _from_the_reply(self) -> Iterator[Term]:
        """The sum of figures that the reply has given, or one that it has worked out already."""
        claim, said = self.claim, self.claim.own - PLAIN
        alike = [
            each
            for each in reversed(self.lookup.stated)
            if each.unit == claim.unit and not each.is_small_count
        ]
        named = [each for each in alike if each.own - PLAIN and each.own - PLAIN <= said]
        named = [each for each in named if not any(each.own < other.own for other in named)]
        for run in (alike, named) if not self.is_ratio and (self.cues & TOTAL or not said) else ():
            for total in list(accumulate(each.value for each in run))[1:]:
                yield Term(total, claim.unit, "the figures before it", "summed")
        if not self.lookup.holders and (
            claim.subject.is_shared or not any(map(self.lookup.groups, self.tables[:1]))
        ):
            yield from (
                Term(each.value, each.unit, "as above", "restated")
                for each in alike
                if each.value == claim.value
            )

    def _between_figures(self) -> Iterator[Term]:
        """From the reply's last few figures. An item under a total may be what the others leave."""
        alike = [each for each in self.lookup.stated if self.is_ratio or each.unit == self.claim.unit][-_FEW:]
        yield from self._combined([_as_term(each) for each in alike])
        for at, total in enumerate(alike[:-1] if self.claim.sentence.layout.is_item else ()):
            rest = total.value - sum(each.value for each in alike[at + 1 :])
            yield from [Term(rest, total.unit, total.written, "less its other parts")] * bool(
                total.subject.cues & TOTAL
            )

    def _parts(self) -> Iterator[Term]:
        """Any part of a short ledger, when the words speak of several things that its labels do not name."""
        claim, table = self.claim, self.tables[0] if self.tables else None
        if not table or not table.is_ledger or len(table.body) > _FEW or self.is_ratio or claim.direction:
            return
        groups, pool = table.groups([claim.own]), table.body
        if len(groups) == 1 and not self.lookup.unknown(table) and not self.cues & PART:
            # "The two museums" are of the one's kind.
            pool = frozenset(at for at in pool if table.rows[at].words & table.rows[min(groups[0])].words)
        is_several = _SEVERAL.search(claim.lead[-60:] + self.subject.after) or self.cues & PART
        is_open = (
            self.lookup.unknown(table)
            or self.cues & (REST if not groups else PART | TOTAL)
            or self.subject.is_shared
        )
        if is_several and is_open and not table.named(self.subject.reference) and "before" not in claim.lead:
            subsets = (
                frozenset(each) for size in range(2, len(table.body)) for each in combinations(pool, size)
            )
            terms = (
                level(table.amounts[0], rows, "summed")
                for rows in subsets
                if all(rows & each for each in groups)
            )
            yield from (term for term in terms if term.value == claim.value)

    def _further(self) -> Iterator[Term]:
        """One more step, from the reply's figures and from what the named rows come to."""
        stated, is_crowded = self.lookup.stated[-4:], self.lookup.evidence.is_crowded
        terms = [_as_term(each) for each in stated if each.sort != "number" or not self.claim.unit]
        is_named = not is_crowded and any(map(self.lookup.groups, self.tables))
        said = self.subject.names | self.claim.sentence.words - PLAIN
        is_open = self.is_ratio or all(self.lookup.measure not in each.measures for each in self.tables)
        for table in (
            each for each in self.tables if not is_named or each.is_prose or each.vocabulary & said
        ):
            selections = self._selections(table) if not (is_crowded and table.is_prose) else []
            is_unresolved = not table.named(self.subject.names | self.subject.hints) or (
                self.subject.reference and not self.all
            )
            if is_unresolved and len(table.body) <= (1 if is_crowded else _FEW):
                selections += [frozenset([at]) for at in table.body]
            for column in (each for each in self.columns(table) if is_open or self.lookup.is_sure(each)):
                terms += [self.level(column, rows) for rows in selections[:10] if column.of(rows)]
                if self.cues & EXTREME or self.subject.says("gap spread range apart"):
                    terms += [level(column, table.body, "highest"), level(column, table.body, "lowest")]
        terms += self._gathered()
        return self._combined(list({term[:2]: term for term in terms if term.value}.values())[:30])

    def _combined(self, terms: list[Term]) -> Iterator[Term]:
        for own, other in permutations(terms, 2):
            if self.compares and bool(own.unit) == bool(other.unit):
                yield from compared(own, other, self.claim)
            if self.claim.kind == "percent" and not self.claim.direction and self.subject.reference:
                yield from share(own, other)
        for term in terms if not self.is_ratio and not self.claim.is_small_count else ():
            for factor in self._factors:
                yield from scaled(term, factor, divide=False)
                if self.cues & EACH or self.claim.per or has_fraction(factor.value):
                    yield from scaled(term, factor, divide=True)

    @cached_property
    def _factors(self) -> list[Term]:
        """The counts and rates that the reply or a short source gives, and the lengths of lists it names."""
        tables, said = self.lookup.evidence.tables, self.claim.sentence.layout.said | self.subject.hints
        found = [
            _as_term(each)
            for each in self.lookup.stated[-8:]
            if each.kind in ("number", "percent", "duration")
        ]
        for table in tables:
            cells = (
                [(each, at) for each in table.amounts for at in each.values] if len(table.rows) < _FEW else []
            )
            if table.is_ledger:
                found += [level(table.amounts[0], table.body, "summed")] if self.cues & EACH else []
            elif len(cells) <= 4 and (len(tables) <= 3 or table.source == USER):
                found += [
                    level(each, frozenset([at]))
                    for each, at in cells
                    if (each.unit not in self.claim.units or has_fraction(each.values[at]))
                    and (each.unit != "percent" or self.claim.unit)
                ]
            elif self.cues & TOTAL and table.is_prose:
                found += [
                    level(each, frozenset([at]))
                    for each, at in cells
                    if not each.unit and table.rows[at].words & said
                ]
            elif self.lookup.evidence.data[1:] and table.words & (
                said if self.cues & TOTAL else self.claim.own
            ):
                found.append(counted(table, table.body))
        return list({term.value: term for term in found if term.value not in (0, 1)}.values())


def _as_term(claim: Claim) -> Term:
    return Term(claim.value, claim.unit, claim.written)


def _is_said(field: Words, claim: Claim) -> bool:
    """Part of its name will do: "per head" names the headcount."""
    return any(
        word.startswith(each) for word in field for each in claim.subject.names | claim.subject.reference
    )
