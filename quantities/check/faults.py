"""What may be untrue of a cell that a figure rightly names: its direction, rank, key, date or kind."""

import re

from .cells import Cell, Column
from .claims import Claim
from .lookup import Lookup, best_named
from .measures import NAMING, NO_YEAR, as_date
from .terms import level
from .totals import total_as_part
from .verdicts import Finding
from .words import (
    CHANGE,
    COMPARING,
    CUES,
    EACH,
    EXTREME,
    HIGHEST,
    LOWEST,
    MEAN,
    MONEY,
    MONTH,
    NO_WORDS,
    QUANTITY,
    RANKED_BY,
    SPENDING_KINDS,
    TOTAL,
    words,
)

_MORE_IS_BETTER = words("revenue sales profit income margin rating uptime orders")
_PLACES = {"second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3}
_PLACE = re.compile(r"\b(second|third|fourth|2nd|3rd|4th)(?=[- ](?:\w+est|most|least)\b| by\b| in\b|\W*$)")
_VAGUE_RANK = re.compile(
    r"\b(?:next|one of|among|at|near|not)[- ](?:the )?\w*(?:est|most|least)\b|\bmost of\b"
)
_RANGING = re.compile(r"\b(?:rang|var[yi])\w* (?:from|between) (?:\S+ (?:\S+ )?(?:to|and) )?$")
_LEG = re.compile(r"(?<!after )(?<!before )\bthe (?:(first)|last|final) (?:leg|drive|hop)\b\D* (?:was|is) $")
_PERIODS = [re.compile(each) for each in (r"(?:19|20)\d\d", MONTH, rf"(?:{MONTH})\d\d?")]


def misread(lookup: Lookup, cell: Cell) -> Finding | None:
    if cell.row.is_total:
        return total_as_part(lookup, cell)
    if cell.column.table.is_prose or lookup.claim.kind in NAMING:
        return _wrong_weekday(lookup.claim, cell)
    checks = [_wrong_entry] if cell.column.table.is_ledger else [_wrong_direction, _wrong_key, _wrong_period]
    return next(filter(None, (check(lookup, cell) for check in [*checks, _wrong_rank])), None)


def ranked(lookup: Lookup) -> Finding | None:
    """A rank with no amount, as in "Marco closed the most tickets", if one row and its column are named."""
    said = lookup.claim.sentence.words
    measures = {measure for measure, each in RANKED_BY.items() if said & each}
    for table in (table for source in lookup.evidence.data for table in source.tables if not table.is_prose):
        rows = [each for each in table.groups([said]) if len(each) == 1]
        columns = [
            each
            for each in table.amounts
            if said & each.words - table.words - (QUANTITY if said & MONEY else CUES)
        ]
        columns = best_named(columns or [each for each in table.amounts if each.measure in measures], said)
        is_named, columns = bool(columns), columns or table.amounts
        is_derived = said & (EACH - MEAN | COMPARING | TOTAL | words("ratio return")) - table.vocabulary
        if len(rows) == 1 and len(table.body) > 1 and not is_derived:
            cells = [Cell(each, min(rows[0])) for each in columns if each.of(rows[0])]
            faults = [_wrong_rank(lookup, cell) for cell in cells]
            if None in faults:
                return Finding("backed", f"{cells[faults.index(None)].source}, ranked") if is_named else None
            return (
                (faults[0] if is_named or len(faults) == 1 else Finding("unbacked", "no field ranks it so"))
                if faults and len(said - table.vocabulary - CUES - lookup.evidence.question) < 3
                else None
            )
    return None


def _wrong_rank(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "July was the weakest month at $120,400", when September was weaker."""
    claim, column, table = lookup.claim, cell.column, cell.column.table
    text, nearby = claim.sentence.text.lower(), claim.sentence.words
    said = (claim.subject.cues if claim.sentence.amounts[1:] else nearby) & EXTREME - cell.row.words
    said -= claim.subject.reference | (column.words if len(lookup.focus(table)) == 1 else frozenset())
    place = _PLACES[found[1]] if (found := _PLACE.search(text)) else 0
    if _RANGING.search(claim.lead):
        said = EXTREME
    elif (claim.kind != "rank" and (not said or claim.subject.is_shared)) or _VAGUE_RANK.search(text):
        return None
    good, bad = (words("best"), words("worst")) if column.words & _MORE_IS_BETTER else (NO_WORDS, NO_WORDS)
    orders = [True] if said <= HIGHEST | good else [False] if said <= LOWEST | bad else [True, False]
    # It may lead among those that share a named key with it, or by another named column.
    keys = (claim.subject.names | nearby) & cell.row.words & table.index.keys()
    scopes = [rows for rows in (lookup.focus(table), *(table.index[word] for word in keys)) if len(rows) > 1]
    is_apart = claim.kind != "rank" and (claim.subject.cues.isdisjoint(said) or not lookup.is_named(column))
    for each in [column, *(each for each in table.amounts if is_apart and each.words & nearby - EXTREME)]:
        for values in (each.of(rows) for rows in (table.body, *scopes)):
            best = [
                value
                for order in orders
                for key in (None, abs)
                for value in sorted(values, key=key, reverse=order)[place : place + 1]
            ]
            if each.values.get(cell.at) in best or (
                each is column and any(claim.fits(v, each.unit) for v in best)
            ):
                return None
    return _in_that_place(column, place, is_highest=orders[0])


def _in_that_place(column: Column, place: int, is_highest: bool) -> Finding:
    rows = sorted(column.table.body & column.values.keys(), key=column.values.__getitem__, reverse=is_highest)
    how = f"the {f'number {place + 1} ' * bool(place)}{'highest' if is_highest else 'lowest'}"
    return Finding.instead(level(column, frozenset(rows[: place + 1][-1:]))._replace(how=how))


def _wrong_weekday(claim: Claim, cell: Cell) -> Finding | None:
    weekday = re.match(r"(?i)mon|tue|wed|thu|fri|sat|sun", claim.written)
    day = as_date(cell.value) if weekday and claim.kind == "date" else NO_YEAR
    is_wrong = weekday and day.year != NO_YEAR.year and weekday[0].lower() != f"{day:%a}".lower()
    return Finding("wrong", f"{day:%B} {day.day}, {day.year} is a {day:%A}") if is_wrong else None


def _wrong_direction(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "up 1.93%" for -1.93. In a column of debits the minus is only a habit."""
    claim, column = lookup.claim, cell.column
    if claim.direction * cell.value >= 0 or claim.subject.cues & column.words & COMPARING - CHANGE:
        return None
    if column.words & CHANGE or (claim.kind == "percent" and cell.value < 0):
        return Finding.at(cell, claim, "wrong")
    is_habit = sum(value < 0 for value in column.values.values()) > max(1, len(column.values) / 2)
    is_doubted = cell.value < 0 and not is_habit and claim.kind != "temperature"
    return Finding.at(cell, claim, "unbacked") if is_doubted else None


def _wrong_key(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "Umbrella's invoice for $530.25 is overdue", when it is paid."""
    table, said, sentence = cell.column.table, lookup.claim.own, lookup.claim.sentence
    is_simple = sentence.layout.columns or not sentence.amounts[1:]
    if not is_simple or sentence.words & (COMPARING | words("not no t and or")):
        return None
    for word in sorted((said & table.index.keys()) - cell.row.words - cell.column.words - table.words):
        for name, key in table.rows[min(table.index[word])].keys.items():
            own = words(cell.row.keys.get(name, key)) - words(key)
            if word in words(key) <= said and own and own.isdisjoint(lookup.subject.names | sentence.words):
                return Finding("wrong", f"{cell.source} is {cell.row.keys[name]}, not {key}")
    return None


def _wrong_period(lookup: Lookup, cell: Cell) -> Finding | None:
    """The sentence dates it to a year, month or day for which the source may have no row at all."""
    nearby = lookup.claim.sentence.words
    is_open = not cell.row.when or nearby & words("since between until through before after last ago")
    for pattern in () if is_open else _PERIODS:
        said, own = (set(filter(pattern.fullmatch, each)) for each in (nearby, cell.row.words))
        if len(said) == 1 and own and said.isdisjoint(own) and said <= lookup.subject.names:
            return Finding("unbacked", f"it is {cell.source}, and not for the date given")
    return None


def _wrong_entry(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "you tipped $20" when that was a ticket, or "the first leg" for the last."""
    if cell.column.measure == "length":
        leg = _LEG.search(lookup.claim.lead)
        at = cell.at if not leg else 0 if leg[1] else max(cell.column.table.body)
        return Finding.at(Cell(cell.column, at), lookup.claim, "wrong") if at != cell.at else None
    own = [kind for kind in SPENDING_KINDS if kind & cell.row.words]
    is_other = any(kind & lookup.claim.own for kind in SPENDING_KINDS)
    if own and is_other and not any(kind & lookup.subject.hints for kind in own):
        return Finding("unbacked", f"it is {cell.source}, which is another kind of thing")
    return None
