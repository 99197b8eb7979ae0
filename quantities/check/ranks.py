"""Claims about order: "Marco closed the most", "the weakest month, at $120,400", "sales fell in May"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from .cells import Cell, Column, Rows, Table
from .gauges import changes, named_columns, ratios
from .lookup import Lookup
from .readings import Readings
from .terms import Term, compared, counted, level
from .verdicts import Finding
from .words import (
    CHANGE,
    COMPARING,
    CUES,
    DOWN,
    EACH,
    EXTREME,
    HIGHEST,
    LOWEST,
    MEAN,
    NEGATION,
    NO_WORDS,
    QUALIFIERS,
    TOTAL,
    UP,
    Words,
    words,
)

_MORE_IS_BETTER = words("revenue sales profit income margin rating uptime orders")
_PLACES = {"second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3}
_PLACE = re.compile(r"\b(second|third|fourth|2nd|3rd|4th)(?=[- ](?:\w+est|most|least)\b| by\b| in\b|\W*$)")
_VAGUE = re.compile(r"\b(?:next|one of|among|at|near|not)[- ](?:the )?\w*(?:est|most|least)\b|\bmost of\b")
_RANGING = re.compile(r"\b(?:rang|var[yi])\w* (?:from|between) (?:\S+ (?:\S+ )?(?:to|and) )?$")

Standing = dict[Rows, Term]
"""The rivals for a rank, each with what it comes to."""


def ordered(lookup: Lookup) -> Finding | None:
    """A rank or a comparison that gives no amount."""
    claim, judge = lookup.claim, _compared if lookup.claim.direction else _ranked
    if claim.sentence.words & NEGATION or _VAGUE.search(claim.sentence.text.lower()):
        return None
    tables = [each for each in lookup.evidence.tables if not each.is_prose]
    findings = [finding for table in tables if table.rows[1:] and (finding := judge(lookup, table))]
    return min(findings, key=lambda each: each.status != "backed", default=None)


def _compared(lookup: Lookup, table: Table) -> Finding | None:
    """Only where the words name the column and both sides, and say nothing else."""
    claim, named = lookup.claim, _worths(lookup, table) or named_columns(table, lookup.claim.sentence)
    if not named or not lookup.groups(table) or _unknown(lookup, table):
        return None
    sides = [(own, other) for own, other, is_signed in Readings(lookup).sides(table, named) if is_signed]
    gaps = [gap for own, other in sides for gap in compared(own, other, claim, is_signed=True)]
    if agreeing := [gap for gap in gaps if gap.value * claim.direction > 0]:
        return Finding("backed", agreeing[0].source)
    return Finding.instead(gaps[0]) if gaps else None


def _ranked(lookup: Lookup, table: Table) -> Finding | None:
    claim = lookup.claim
    said, named = claim.sentence.words, named_columns(table, claim.sentence)
    if len(groups := table.groups([said])) != 1 or len(unknown := _unknown(lookup, table)) > 2:
        return None
    if unknown and named and all(each.words & QUALIFIERS for each in named):
        return None  # "missed its target by the most" does not rank the targets
    rows, place, cues = groups[0], _place(lookup), said - table.vocabulary
    is_change = bool(cues & (UP | DOWN | CHANGE))
    if is_change:
        columns = changes(table, named) + changes(table, named, in_percent=True)
    elif cues & (EACH - MEAN | words("ratio")):
        columns = ratios(table, named) + [each for each in named if each.measure == "percent"]
    elif worths := _worths(lookup, table):
        columns = named = worths
    else:
        is_derived = cues & (COMPARING | words("return")) or (cues & TOTAL and len(rows) == 1)
        columns = [] if is_derived else named or _meant(lookup, table)
    is_counted = words(claim.written) <= words("most fewest") and claim.noun & table.nouns and not named
    ends: list[tuple[Standing, bool]] = [
        (standing, is_highest != (is_change and bool(cues & DOWN)))
        for column in columns
        for standing in _standings(lookup, column, rows, is_named=bool(named) and table.amounts != named)
        for is_highest in _orders(said & EXTREME, column)
    ]
    ends = [each for each in ends if is_counted and each[0][rows].how == "counted"] or ends
    for standing, is_highest in ends:
        if _in_place(standing, place, is_highest).value == standing[rows].value:
            return Finding("backed", f"{standing[rows].source}, ranked") if named else None
    if not ends:
        return None
    status = "wrong" if named or len(columns) == 1 or not unknown else "unbacked"
    return Finding.instead(_in_place(ends[0][0], place, ends[0][1]), status=status)


def _worths(lookup: Lookup, table: Table) -> list[Column]:
    is_asked = lookup.claim.sentence.words & (TOTAL | words("value valuable worth")) - table.vocabulary
    return table.worths if is_asked else []


def _meant(lookup: Lookup, table: Table) -> list[Column]:
    """With none named any column may be, but "the best month" is not the one with the lowest costs."""
    is_judged = lookup.claim.sentence.words & words("best worst")
    good = [each for each in table.amounts if is_judged and each.words & _MORE_IS_BETTER]
    asked = [each for each in table.amounts if each.words & lookup.evidence.question]
    return (asked + good if good else table.amounts)[:20]


def _standings(lookup: Lookup, column: Column, rows: Rows, is_named: bool) -> Iterator[Standing]:
    """A row stands against the others, or those that share a named key. A group, against its key's groups."""
    table = column.table
    if len(rows) == 1 and column.of(rows):
        # "East's best month" is among East's rows, and not among that month's.
        varied = words(
            " ".join(
                key for name, key in table.rows[min(rows)].keys.items() if lookup.claim.noun & words(name)
            )
        )
        keys = lookup.claim.sentence.words & table.index.keys() - varied
        for scope in [table.body, *(table.index[word] for word in keys if len(table.index[word]) > 1)]:
            alone = (frozenset([at]) for at in scope & column.values.keys() | rows)
            yield {each: level(column, each) for each in alone}
    elif column.of(rows):
        groups = _partition(table, rows)
        for how in ("summed", "averaged", "highest", "lowest")[: 4 if groups else 0]:
            if how in ("summed", "averaged") or not is_named:
                yield {each: level(column, each, how) for each in groups if column.of(each)}
        yield from [{each: counted(table, each) for each in groups}] if groups and not is_named else ()


def _partition(table: Table, rows: Rows) -> list[Rows]:
    """The groups of the field in which these rows, and no others, have one value, or else their lists."""
    for name in table.rows[min(rows)].keys:
        groups: defaultdict[str, set[int]] = defaultdict(set)
        for at in table.body:
            groups[table.rows[at].keys.get(name, "")].add(at)
        if rows in groups.values():
            return [frozenset(each) for each in groups.values()]
    return table.families * (rows in table.families)


def wrong_rank(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "July was the weakest month at $120,400", when September was weaker."""
    claim, column, table = lookup.claim, cell.column, cell.column.table
    nearby, place = claim.sentence.words, _place(lookup)
    said = (claim.subject.cues if claim.sentence.amounts[1:] else nearby) & EXTREME - cell.row.words
    said -= claim.subject.reference | (column.words if len(lookup.focus(table)) == 1 else NO_WORDS)
    if _RANGING.search(claim.lead):
        said = EXTREME
    elif not said or claim.subject.is_shared or _VAGUE.search(claim.sentence.text.lower()):
        return None
    orders = _orders(said, column)
    # It may lead among those that share a named key with it, or by another named column.
    keys = (claim.subject.names | nearby) & cell.row.words & table.index.keys()
    scopes = [rows for rows in (lookup.focus(table), *(table.index[word] for word in keys)) if len(rows) > 1]
    scopes.append(column.signed_like(frozenset([cell.at])))
    is_apart = claim.subject.cues.isdisjoint(said) or not lookup.is_named(column)
    for each in [column, *(each for each in table.amounts if is_apart and each.words & nearby - EXTREME)]:
        best: list[Decimal] = []
        for values in (each.of(rows) for rows in (table.body, *scopes)):
            orderings = (sorted(values, key=key, reverse=order) for order in orders for key in (None, abs))
            best += (value for ordering in orderings for value in ordering[place : place + 1])
        if each.values.get(cell.at) in best or (
            each is column and any(claim.fits(v, each.unit) for v in best)
        ):
            return None
    rows = sorted(table.body & column.values.keys(), key=column.values.__getitem__, reverse=orders[0])
    leader = frozenset(rows[: place + 1][-1:])
    return Finding.instead(level(column, leader)._replace(how=_called(place, orders[0])))


def _orders(said: Words, column: Column) -> list[bool]:
    """Whether the highest leads, or the lowest. Either may be "the best" of what is not plainly good."""
    good, bad = (words("best"), words("worst")) if column.words & _MORE_IS_BETTER else (NO_WORDS, NO_WORDS)
    return [True] if said <= HIGHEST | good else [False] if said <= LOWEST | bad else [True, False]


def _place(lookup: Lookup) -> int:
    return _PLACES[found[1]] if (found := _PLACE.search(lookup.claim.sentence.text.lower())) else 0


def _in_place(standing: Standing, place: int, is_highest: bool) -> Term:
    term = sorted(standing.values(), key=lambda term: term.value, reverse=is_highest)[: place + 1][-1]
    return term._replace(how=", ".join(filter(None, (term.how, _called(place, is_highest)))))


def _called(place: int, is_highest: bool) -> str:
    return f"the {f'number {place + 1} ' * bool(place)}{'highest' if is_highest else 'lowest'}"


def _unknown(lookup: Lookup, table: Table) -> Words:
    return (
        lookup.claim.sentence.words
        - table.vocabulary
        - CUES
        - lookup.evidence.question
        - words(f"rank {lookup.claim.written}")
    )
