"""A story's ledger as entries of the trip, and whether the trip has heard it before."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from zlib import crc32

from ...quantities import find_quantities
from ..entries import Entry, Ledger
from ..reading.lexicon import SMALL_WORDS
from .categories import THINGS, category_of, head, stems, way_of_going
from .clauses import Clauses
from .companions import read_shared
from .days import days_of
from .payers import payers_of
from .phrases import CORRECTING
from .record import UNPRICED, Row, Trip, added, total_of
from .wording import MOST_LISTED, describe, figure

CONTEXT = 40
RECENT = 100
_RESTATES = re.compile(r"(?i)the [\w ]+ (?:was|were|cost) ")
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
    return added(trip, rows, "adding the last entries") | {"stories": [*trip["stories"], story]}


def new_and_repeated(trip: Trip, rows: Sequence[Row], today: date) -> tuple[list[Row], list[Row]]:
    """Set apart an earlier story told again: on its own, or on the same day with more added."""
    keys = {row["key"] for row in rows}
    for story in reversed(trip["stories"]):
        if not keys.issuperset(story["keys"]):
            continue
        left, new, repeated = Counter(story["keys"]), [], []
        for row in rows:
            left[row["key"]] -= 1
            (repeated if left[row["key"]] >= 0 else new).append(row)
        is_extended = len(repeated) > 1 and story["told"] == today.isoformat()
        if len(repeated) == len(story["keys"]) and (not new or is_extended):
            return new, repeated
    return list(rows), []


def with_doubts(trip: Trip, rows: Sequence[Row], ledger: Ledger) -> tuple[list[Row], list[str]]:
    """Look for earlier entries that these may correct or repeat. A likely correction puts one in doubt."""
    checked, warnings = list(rows), []
    entries = ledger.entries if trip["entries"] else ()
    correcting = {entry.words for entry in entries if re.search(CORRECTING, entry.passage.lower())}
    if not correcting and len(rows) != 1:
        return checked, warnings
    recent = [(_names(old), old) for old in reversed(trip["entries"][-RECENT:])]
    for at, row in enumerate(rows):
        names = _names(row)
        alike = (
            old for others, old in recent if old["counted"] and old["kind"] == row["kind"] and names & others
        )
        if not (old := next(alike, None)):
            continue
        corrects = row["words"] in correcting
        is_same = (old["day"], total_of(old)) == (row["day"], total_of(row))
        repeats = len(rows) == 1 and (is_same or _RESTATES.match(row["passage"]))
        if corrects:
            checked[at] = row | {"certain": False, "why": "it may correct an earlier entry"}
        if corrects or repeats:
            warnings.append(
                f"I counted {figure(row)} as new, beside {describe(old)}. "
                "If they are the same thing, tell me which to remove."
            )
    return checked, warnings[:MOST_LISTED]


def _names(row: Row) -> set[str]:
    return set(stems(head(row["label"]) or row["label"])) - SMALL_WORDS
