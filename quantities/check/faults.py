"""What may be untrue of a cell that a figure rightly names: its direction, rank, key, date or kind."""

import re

from .cells import Cell
from .claims import Claim
from .lookup import Lookup
from .measures import NAMING, NO_YEAR, as_date
from .ranks import wrong_rank
from .totals import total_as_part
from .verdicts import Finding
from .words import (
    CHANGE,
    COMPARING,
    MONTH,
    NEGATION,
    SPENDING_KINDS,
    words,
)

_LEG = re.compile(r"(?<!after )(?<!before )\bthe (?:(first)|last|final) (?:leg|drive|hop)\b\D* (?:was|is) $")
_PERIODS = [re.compile(each) for each in (r"(?:19|20)\d\d", MONTH, rf"(?:{MONTH})\d\d?")]


def misread(lookup: Lookup, cell: Cell) -> Finding | None:
    if cell.row.is_total:
        return total_as_part(lookup, cell)
    if cell.column.table.is_prose or lookup.claim.kind in NAMING:
        return _wrong_weekday(lookup.claim, cell)
    checks = [_wrong_entry] if cell.column.table.is_ledger else [_wrong_direction, wrong_key, _wrong_period]
    return next(filter(None, (check(lookup, cell) for check in [*checks, wrong_rank])), None)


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


def wrong_key(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "Umbrella's invoice for $530.25 is overdue", when it is paid."""
    table, said, sentence = cell.column.table, lookup.claim.own, lookup.claim.sentence
    is_simple = sentence.layout.columns or not sentence.amounts[1:]
    if not is_simple or sentence.words & (COMPARING | NEGATION | words("and or")):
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
        is_its_own = said <= lookup.subject.names or not lookup.claim.sentence.amounts[1:]
        if len(said) == 1 and own and said.isdisjoint(own) and is_its_own:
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
