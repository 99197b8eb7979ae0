"""A part given as the total, and the total given as a part."""

import re
from decimal import Decimal

from .cells import Cell, Column, Table
from .lookup import Lookup
from .measures import NAMING, is_bound
from .terms import Term, level
from .verdicts import Finding
from .words import COMPARING, EACH, EXTREME, NO_WORDS, PART, PLAIN, TOTAL, words

WHOLE = words("day trip outing adventure journey weekend holiday vacation tour bill tab damage route")
_CALLED = re.compile(r"^((?: for the)?(?: \w+)?).*", re.DOTALL)
_AS_A_RATE = re.compile(r" (?:each|apiece|miles|km|per (?!day|person))")
_LEADING_UP = re.compile(r"\b(?:(?:to|of|on)(?: \w+)?|it|and|plus.{0,40}) $")


def total_as_part(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "the pizza alone was $137", "your longest leg was 9.3 miles" and "9.3 miles each way"."""
    claim, subject, table = lookup.claim, lookup.subject, cell.column.table
    if len(table.body) < 2 or _LEADING_UP.search(claim.lead) or is_bound(claim.lead):
        return None
    if _AS_A_RATE.match(claim.tail) or words(subject.before) & EXTREME - words("best"):
        return Finding("wrong", f"it is {cell.source}, not a part of it")
    rows = table.named(claim.own)
    is_listed = " and " in claim.lead[-len(subject.before) - 6 :] and not claim.place
    is_whole = (
        subject.cues & (TOTAL | WHOLE | PART) or subject.says("all and from") or claim.tail[:4] == " in "
    )
    part = level(cell.column, rows, "summed")
    if not rows or is_whole or is_listed or lookup.unknown(table) or part.gives(claim):
        return None
    return Finding.instead(part, is_clear=not part.how)


def whole(lookup: Lookup) -> Term | None:
    """The total, if the words can mean nothing else: "sales came to a total of", or of a trip "you spent"."""
    claim, subject = lookup.claim, lookup.subject
    is_listed = subject.is_shared and not claim.lead.endswith("= ")
    if (
        claim.per
        or is_listed
        or "unning" in claim.lead + claim.sentence.heading(claim.span[0])
        or subject.cues & (COMPARING | EACH | EXTREME)
        or not (subject.cues & TOTAL or lookup.evidence.items or lookup.evidence.totals)
        or not (column := _only_column(lookup))
    ):
        return None
    table = column.table
    is_part = table.named(claim.own) and not (subject.says("included") and subject.hints & words("entire"))
    if is_part and (table.is_ledger or len(lookup.focus(table)) == 1):
        return None
    is_entry = any(cell.column is column and not cell.row.is_total for cell in lookup.holders)
    is_called_total = subject.cues & TOTAL - column.words and not subject.cues & PART - table.words - words(
        "first last"
    )
    is_named = _is_named_nearby(lookup, column)
    if not (is_entry and is_called_total and not is_named) and not _is_of_the_trip(lookup, table, is_named):
        return None
    totals = [level(column, frozenset([at])) for at in column.values.keys() - table.body]
    totals = totals or [level(column, lookup.focus(table), "summed")]
    return next((each for each in totals if each.gives(claim)), totals[0])


def _only_column(lookup: Lookup) -> Column | None:
    claim, data = lookup.claim, lookup.evidence.data
    if (
        not data
        or claim.kind in ("percent", *NAMING)
        or any(cell.column.table.is_bare for cell in lookup.holders)
    ):
        return None
    tables = data[0].tables if data[0].tables[0].is_ledger or not data[1:] else []
    columns = [each for table in tables for each in lookup.columns(table) if lookup.is_sure(each)]
    columns = [each for each in columns if each.unit in claim.units] or columns
    return columns[0] if len(columns) == 1 else None


def _is_named_nearby(lookup: Lookup, column: Column) -> bool:
    """Whether it is what the rows come to that its sentence, or the one before, speaks of."""
    claim, table = lookup.claim, column.table
    said = claim.subject.names | claim.subject.hints | claim.sentence.layout.previous
    said |= NO_WORDS if table.is_ledger else lookup.evidence.question
    groups = filter(None, [*table.groups([said]), table.named(said)])
    return any(claim.fits(sum(column.of(rows), Decimal(0)), column.unit) for rows in groups)


def _is_of_the_trip(lookup: Lookup, table: Table, is_named: bool) -> bool:
    claim, subject, amounts = lookup.claim, lookup.subject, lookup.claim.sentence.amounts
    if not table.is_ledger or subject.cues & PART - table.words - words("budget") or subject.reference:
        return False
    unknown = lookup.unknown(table) - WHOLE
    counts = {each.value for each in amounts if each.is_small_count and words(each.tail[:12]) & table.words}
    if subject.says("everything entire included") or counts == {len(table.body)}:
        return True
    if (
        subject.cues & TOTAL
        or subject.says("all")
        or words(subject.before + _CALLED.sub(r"\1", subject.after)) & WHOLE
    ):
        is_several = counts or any(f"{word}s" in claim.lead for word in unknown)
        return len(unknown) < 2 and not is_several and not (is_named and lookup.groups(table))
    is_first = claim.lead.endswith("= ") or all(each.kind != claim.kind for each in amounts[: claim.place])
    is_plain = (
        claim.own and subject.names <= PLAIN | table.amounts[0].words and not claim.sentence.words & PART
    )
    return bool(is_plain) and is_first and not is_named
