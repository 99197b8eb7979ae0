"""What may be untrue of a cell that a figure rightly names: its direction, rank, key, date or kind."""

import re

from .cells import Cell, Table
from .claims import Claim
from .lookup import Lookup
from .measures import NAMING, NO_YEAR, as_date
from .ranks import wrong_rank
from .scope import is_advice, is_supposed
from .totals import total_as_part
from .verdicts import Finding
from .words import CHANGE, COMPARING, MONTH, NEGATION, NO_WORDS, SPENDING_KINDS, Words, words

_MOST_ROWS = 200
_LEG = re.compile(
    r"(?<!after )(?<!before )\bthe (?:(first)|last|final) (?:leg|drive|hop)\b\D{0,80} (?:was|is) $"
)
_PERIODS = [re.compile(each) for each in (r"(?:19|20)\d\d", MONTH, rf"(?:{MONTH})\d\d?")]


def misread(lookup: Lookup, cell: Cell) -> Finding | None:
    if cell.row.is_total:
        return total_as_part(lookup, cell)
    if cell.column.table.is_prose or lookup.claim.kind in NAMING:
        return _wrong_weekday(lookup.claim, cell)
    checks = [_wrong_entry] if cell.column.table.is_ledger else [_wrong_direction, _wrong_key, _wrong_period]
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


def mispaired(lookup: Lookup) -> Finding | None:
    """As in "the Gdansk shipment went with UPS", when none of UPS's rows is for Gdansk."""
    claim, faults = lookup.claim, list[Finding | None]()
    if claim.sentence.amounts or lookup.evidence.is_crowded or is_supposed(claim) or is_advice(claim):
        return None
    for table in (each for each in lookup.evidence.records if len(lookup.unknown(each)) < 3):
        rows = sorted(table.named(words(claim.written)))
        found = [_other_key(lookup, table, at) for at in rows] if len(rows) < _MOST_ROWS else []
        faults += found if any(found) else []
    is_sure = len(faults) == 1 and not all(map(lookup.unknown, lookup.evidence.records))
    fault = faults[0] if faults and all(faults) else None
    return fault if not fault or is_sure else fault._replace(status="unbacked")


def _wrong_key(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "Umbrella's invoice for $530.25 is overdue", when it is paid."""
    is_simple = lookup.claim.sentence.layout.columns or not lookup.claim.sentence.amounts[1:]
    return _other_key(lookup, cell.column.table, cell.at, cell.column.words) if is_simple else None


def _other_key(lookup: Lookup, table: Table, at: int, field: Words = NO_WORDS) -> Finding | None:
    said, sentence, row = lookup.claim.own, lookup.claim.sentence, table.rows[at]
    if sentence.words & (COMPARING | NEGATION | words("and or")):
        return None
    for word in sorted((said & table.index.keys()) - row.words - field - table.words):
        for name, key in table.rows[min(table.index[word])].keys.items():
            own = words(row.keys.get(name, key)) - words(key)
            if word in words(key) <= said and own and own.isdisjoint(lookup.subject.names | sentence.words):
                place = f"{table.source}: {name or 'the name'}{table.describe(frozenset([at]))}"
                return Finding("wrong", f"{place} is {row.keys[name]}, not {key}")
    return None


def _wrong_period(lookup: Lookup, cell: Cell) -> Finding | None:
    """The sentence dates it to a year, month or day for which the source may have no row at all."""
    nearby = lookup.claim.sentence.words - cell.column.words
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
