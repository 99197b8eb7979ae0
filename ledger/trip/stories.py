"""A story's ledger as entries of the trip."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from zlib import crc32

from ...quantities import find_quantities
from ..entries import Entry, Ledger
from .categories import THINGS, category_of, stems, way_of_going
from .clauses import Clauses
from .companions import read_shared
from .days import days_of
from .payers import companions_in, payers_of
from .record import UNPRICED, Row, Trip, added, joined_by

CONTEXT = 40
_NARRATOR = re.compile(r"(?i)\b(?:i|we|me|us|my|our)\b")


def read_addition(words: str, trip: Trip) -> Ledger:
    """Read "a $12 taxi". The order to add it settles that it happened, though not how many times."""
    entries = read_shared(words, trip).entries
    is_any_counted = any(entry.counted for entry in entries)
    rates = {quantity.span for quantity in find_quantities(words) if quantity.per}

    def settled(entry: Entry) -> Entry:
        if entry.certain and not entry.counted and is_any_counted:
            return entry  # such as the same amount put another way
        is_open = entry.span in rates and entry.multiplier == 1
        return replace(entry, counted=True, certain=not is_open, why="it is a rate, and was counted once")

    return Ledger(tuple(map(settled, entries)))


def rows_of(ledger: Ledger, text: str, today: date) -> list[Row]:
    """What a trip keeps of a ledger: the entries that count, and those that might."""
    clauses = Clauses(text)
    entries = [entry for entry in ledger.entries if entry.counted or not entry.certain]
    payers = payers_of(ledger.entries, clauses)
    days = days_of([entry.span[0] for entry in entries], clauses, today)
    rows, way = [], ""
    for entry, day in zip(entries, days, strict=True):
        row = _row(entry, clauses, day.day if day else today, day.words if day else "", payers.get(entry.id))
        if entry.kind == "length":
            row["way"] = way = way_of_going(row["passage"]) or way  # "drove 5 miles, then 3 more"
        rows.append(row)
    return rows


def _row(entry: Entry, clauses: Clauses, day: date, day_words: str, payer: str | None) -> Row:
    start, end = entry.span
    clause = clauses.clause(start)
    passage = clauses.text[max(clause.start, start - CONTEXT) : min(clause.stop, end + CONTEXT)].strip()
    told = f"{entry.total.normalize()} {entry.unit} {entry.label} {day_words} {payer}".lower()
    return {
        "kind": entry.kind,
        "words": entry.words,
        "label": entry.label or next((word for word in stems(passage) if word in THINGS), ""),
        "passage": passage,
        "amount": f"{entry.amount:f}",
        "unit": entry.unit,
        "multiplier": f"{entry.multiplier:f}",
        "counted": entry.counted,
        "why": "" if entry.certain else entry.why,
        "certain": entry.certain,
        "day": day.isoformat(),
        "category": category_of(entry.label, passage) if entry.kind == "money" else "transport",
        "payer": payer,
        "key": crc32(told.encode(errors="replace")),
        **UNPRICED,
        **({"numbered_day": day_words} if day_words.startswith("day ") and day_words[4].isdigit() else {}),
    }


def with_story(trip: Trip, rows: Sequence[Row], text: str, today: date) -> Trip:
    story = {
        "told": today.isoformat(),
        "day": max(row["day"] for row in rows),
        "keys": [row["key"] for row in rows],
        "narrated": _NARRATOR.search(text) is not None,
        "recap": "",
    }
    rows = [{name: value for name, value in row.items() if name != "key"} for row in rows]
    told = {"stories": [*trip["stories"], story]} | joined_by(trip, companions_in(text))
    return added(trip, rows, "adding the last entries") | told
