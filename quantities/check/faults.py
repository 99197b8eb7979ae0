"""Why a cell that holds a figure's value may not back it: the words give it another row, sign or rank."""

import re
from decimal import Decimal

from .cells import NO_ROWS, RESULT, Cell, Column
from .lookup import Lookup
from .measures import NAMING, NO_YEAR, as_date, is_bound
from .terms import Term, level
from .verdicts import Finding
from .words import (
    ALL,
    CHANGE,
    COMPARING,
    EACH,
    EXTREME,
    HIGHEST,
    LOWEST,
    NO_WORDS,
    PART,
    PLAIN,
    SPENDING_KINDS,
    TOTAL,
    words,
)

_WHOLE = words("day trip outing adventure journey weekend holiday vacation tour bill tab damage route")
_CALLED = re.compile(r"(?: for the)?(?: \w+)?")
_RANKED_BELOW = re.compile(
    r"(?i)\b(?:second|third|next|\d(?:nd|rd|th)|one of|among|at)[- ](?:the )?\w*(?:est|most|least)\b"
)
_RANGING = re.compile(r"\b(?:rang|var[yi])\w* (?:from|between) (?:\S+ (?:\S+ )?(?:to|and) )?$")
_PERIOD = [
    re.compile(each)
    for each in (r"(?:19|20)\d\d", r"jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec", r"[a-z]{3}\d\d?")
]


def misplaced(lookup: Lookup, cell: Cell) -> Finding | None:
    """The words name another cell."""
    if cell.row.is_total or not (rival := lookup.rival(cell)):
        return None
    is_loose = rival.column.table.is_prose or len(lookup.unknown(rival.column.table)) > 3
    return Finding.instead(_term(lookup, rival), status="unbacked" if is_loose else "wrong")


def misread(lookup: Lookup, cell: Cell) -> Finding | None:
    """The words may well name this cell, and say something untrue of it."""
    if cell.row.is_total:
        return _total_as_part(lookup, cell)
    if cell.column.table.is_prose or lookup.claim.kind in NAMING:
        return _wrong_weekday(lookup, cell)
    checks = (_wrong_entry,) if cell.column.table.is_ledger else (_wrong_direction, _wrong_key, _wrong_period)
    checks += (_wrong_rank,)
    return next(filter(None, (check(lookup, cell) for check in checks)), None)


def _term(lookup: Lookup, cell: Cell) -> Term:
    return level(cell.column, frozenset([cell.at]), "", in_percent=lookup.claim.kind == "percent")


def _wrong_weekday(lookup: Lookup, cell: Cell) -> Finding | None:
    weekday = re.match(r"(?i)mon|tue|wed|thu|fri|sat|sun", lookup.claim.written)
    day = as_date(cell.value) if weekday and lookup.claim.kind == "date" else NO_YEAR
    is_wrong = weekday and day.year != NO_YEAR.year and weekday[0].lower() != f"{day:%a}".lower()
    return Finding("wrong", f"{day:%B} {day.day}, {day.year} is a {day:%A}") if is_wrong else None


def _wrong_direction(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "up 1.93%" for -1.93. In a column of debits the minus is only a habit."""
    claim, column = lookup.claim, cell.column
    if claim.direction * cell.value >= 0 or claim.subject.cues & column.words & COMPARING - CHANGE:
        return None
    is_change = column.words & CHANGE or (claim.kind == "percent" and cell.value < 0)
    is_habit = sum(value < 0 for value in column.values.values()) > max(1, len(column.values) / 2)
    if is_change or (cell.value < 0 and not is_habit and claim.kind != "temperature"):
        return Finding.instead(
            _term(lookup, cell)._replace(is_signed=True), status="wrong" if is_change else "unbacked"
        )
    return None


def _wrong_rank(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "July was the weakest month at $120,400", when September was weaker."""
    claim, column, table = lookup.claim, cell.column, cell.column.table
    is_alone = len(claim.sentence.amounts) == 1
    said = (
        claim.sentence.words if is_alone else claim.subject.cues
    ) & EXTREME - cell.row.words - claim.subject.reference
    said -= column.words if len(lookup.focus(table)) == 1 else NO_WORDS
    if _RANGING.search(claim.lead):
        said = words("best")
    elif not said or claim.subject.is_shared or _RANKED_BELOW.search(claim.sentence.text):
        return None
    ends = [max] if said <= HIGHEST else [min] if said <= LOWEST else [max, min]
    # It may be the highest of those that share a named key with it, or by another named column.
    names = (claim.subject.names | claim.subject.hints) & cell.row.words & table.index.keys()
    scopes = [rows for rows in (lookup.focus(table), *map(table.index.__getitem__, names)) if len(rows) > 1]
    is_apart = claim.subject.cues.isdisjoint(said) or not lookup.is_named(column)
    ranked = [each for each in table.amounts if is_apart and each.words & claim.sentence.words - EXTREME]
    for each in (column, *ranked):
        for values in filter(None, map(each.of, [table.body, *scopes])):
            best = [value for end in ends for value in (end(values), end(values, key=abs))]
            if each.values.get(cell.at) in best or (each is column and claim.fits(best[0], each.unit)):
                return None
    best = _term(
        lookup, Cell(column, ends[0](table.body & column.values.keys(), key=column.values.__getitem__))
    )
    return Finding.instead(best._replace(how="the highest" if ends[0] is max else "the lowest"))


def _wrong_key(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "Umbrella's invoice for $530.25 is overdue", when it is paid."""
    table, said, sentence = cell.column.table, lookup.subject.layers[0], lookup.claim.sentence
    is_simple = sentence.layout.columns or not sentence.amounts[1:]
    if not is_simple or sentence.words & (COMPARING | {"not", "no", "t", "and", "or"}):
        return None
    for word in sorted((said & table.index.keys()) - cell.row.words - cell.column.words - table.words):
        for name, key in table.rows[min(table.index[word])].keys.items():
            own = words(cell.row.keys.get(name, key)) - words(key)
            if (
                word in words(key)
                and words(key) <= said
                and own
                and own.isdisjoint(lookup.subject.names | sentence.words)
            ):
                return Finding(
                    "wrong", f"{cell.source} has {name or 'the key'} = {cell.row.keys[name]}, not {key}"
                )
    return None


def _wrong_period(lookup: Lookup, cell: Cell) -> Finding | None:
    """The sentence dates it to a year, month or day for which the source may have no row at all."""
    sentence = lookup.claim.sentence
    if not cell.row.when or sentence.words & words("since between until through before after last ago"):
        return None
    for pattern in _PERIOD:
        said, own = (set(filter(pattern.fullmatch, each)) for each in (sentence.words, cell.row.words))
        if len(said) == 1 and own and said.isdisjoint(own) and said <= lookup.subject.names:
            return Finding("unbacked", f"it is in {cell.source}, and not for the date given")
    return None


def _wrong_entry(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "you tipped $20" when that was a ticket, or "the first leg" for the last."""
    said, table = lookup.subject.layers[0], cell.column.table
    leg = re.search(
        r"(?<!after )(?<!before )\bthe (?:(first)|last|final) (?:leg|drive|hop)\b[^\d]* (?:was|is) $",
        lookup.claim.lead,
    )
    if leg and cell.column.measure == "length" and cell.at != (0 if leg[1] else max(table.body)):
        return Finding.instead(_term(lookup, Cell(cell.column, 0 if leg[1] else max(table.body))))
    kinds = [kind for kind in SPENDING_KINDS if kind & cell.row.words and cell.column.measure == "money"]
    is_other = (
        kinds
        and any(kind & said for kind in SPENDING_KINDS)
        and not any(kind & lookup.subject.hints for kind in kinds)
    )
    return Finding("unbacked", f"it is {cell.source}, which is another kind of thing") if is_other else None


def _total_as_part(lookup: Lookup, cell: Cell) -> Finding | None:
    """As in "the pizza alone was $137", when that is the total."""
    claim, subject, table = lookup.claim, lookup.subject, cell.column.table
    if len(table.body) > 1 and (
        re.match(r" (?:each|apiece|miles|km|per (?!day|person))", claim.tail)
        or (
            words(subject.before) & EXTREME - {"best"}
            and not claim.lead.endswith(("of a ", "of your ", "of the ", "on a "))
        )
    ):
        return Finding("wrong", f"{cell.source} is the whole, not a part")
    rows = NO_ROWS.union(*table.groups(subject.layers[:1]))
    is_whole = subject.cues & (TOTAL | _WHOLE | {"all", "and", "from"}) or re.search(
        r"\b(?:(?:to|of)(?: \w+)?|it|and|plus.*) $", claim.lead
    )
    if (
        not rows
        or is_whole
        or is_bound(claim.lead)
        or claim.tail.startswith(" in ")
        or subject.cues & PART
        or lookup.unknown(table)
    ):
        return None
    part = level(cell.column, rows, "summed")
    return (
        None
        if part.gives(claim) or (" and " in claim.lead[-len(subject.before) - 6 :] and not claim.place)
        else Finding.instead(part, not part.how)
    )


def whole(lookup: Lookup) -> Term | None:
    """The total, if the words can mean nothing else: "sales came to a total of", or of a trip "you spent"."""
    claim, subject, data = lookup.claim, lookup.subject, lookup.evidence.data
    is_ledger = bool(data) and data[0].tables[0].is_ledger
    columns = (
        [each for table in data[0].tables for each in lookup.columns(table) if lookup.is_sure(each)]
        if is_ledger or len(data) == 1
        else []
    )
    columns = [each for each in columns if each.unit in claim.units] or columns
    if (
        len(columns) != 1
        or claim.per
        or claim.kind in ("percent", *NAMING)
        or (subject.is_shared and not claim.lead.endswith("= "))
    ):
        return None
    column, table = columns[0], columns[0].table
    is_entry = any(cell.column is column and not cell.row.is_total for cell in lookup.holders)
    is_elsewhere = any(cell.column.name == RESULT for cell in lookup.holders)
    if (
        is_elsewhere
        or not (is_ledger or is_entry)
        or subject.cues & (COMPARING - {"up", "down"} | EACH | EXTREME)
    ):
        return None
    if table.groups(subject.layers[:1]) and (is_ledger or len(lookup.focus(table)) == 1):
        return None
    if not _says_whole(lookup, column, is_entry):
        return None
    totals = [_term(lookup, Cell(column, at)) for at in column.values.keys() - table.body]
    return (
        next((each for each in totals if each.gives(claim)), totals[0])
        if totals
        else level(column, lookup.focus(table), "summed")
    )


def _says_whole(lookup: Lookup, column: Column, is_entry: bool) -> bool:
    claim, subject, table = lookup.claim, lookup.subject, column.table
    nearby = table.groups(
        [
            subject.names
            | subject.hints
            | claim.sentence.layout.previous
            | (NO_WORDS if table.is_ledger else lookup.evidence.question)
        ]
    )
    is_named = any(
        claim.fits(sum(column.of(rows), Decimal(0)), column.unit)
        for rows in [*nearby, NO_ROWS.union(*nearby)]
        if rows
    )
    if (
        is_entry
        and subject.cues & TOTAL - column.words
        and not is_named
        and not subject.cues & PART - {"first", "last"}
    ):
        return True
    unknown = lookup.unknown(table) - _WHOLE
    if not table.is_ledger or subject.cues & PART - table.words - {"budget"} or subject.reference:
        return False
    counts = {
        each.value
        for each in claim.sentence.amounts
        if each.is_small_count and words(each.tail[:12]) & table.words
    }
    if (
        subject.cues & (ALL | {"total", "all"})
        or words(subject.before + _CALLED.match(subject.after)[0]) & _WHOLE
        or counts == {len(table.body)}
    ):
        is_counted = counts - {len(table.body)}
        return "everything" in subject.cues or (
            len(unknown) < 2
            and not any(f"{word}s" in claim.lead for word in unknown)
            and not is_counted
            and not (is_named and lookup.groups(table))
        )
    is_first = claim.lead.endswith("= ") or all(
        each.kind != claim.kind for each in claim.sentence.amounts[: claim.place]
    )
    return (
        bool(subject.layers[0])
        and subject.names <= PLAIN | column.words
        and is_first
        and not is_named
        and not claim.sentence.words & PART
    )
