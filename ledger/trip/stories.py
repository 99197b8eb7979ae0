"""A story's or a file's ledger as entries of the trip."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from datetime import date
from decimal import Decimal
from hashlib import blake2b

from ...quantities.periods import Period
from ...quantities.sentences import Clauses
from ...quantities.unit_names import METRES
from ..categories import CATEGORIES, THINGS, category_of, stems, way_of_going
from ..entries import ME, Entry, Ledger
from ..itemise import escape
from . import wording
from .days import days_of
from .people import NAME, people_named, person
from .record import SETTLED, UNPRICED, Outcome, Row, Trip, added, with_rows

CONTEXT = 40
NARRATOR = re.compile(r"(?i)\b(?:i|we|me|us|my|our)\b")
_OWNER = re.compile(rf"^({NAME})['’]s \w|\bfor ({NAME})$")


def new_row(label: str, amount: Decimal, unit: str, day: date, passage: str = "") -> Row:
    is_length = unit in METRES
    row = {
        "kind": "length" if is_length else "money",
        "label": label,
        "amount": f"{amount:f}",
        "unit": unit,
        "multiplier": "1",
        "counted": True,
        "day": day.isoformat(),
        "category": "transport" if is_length else category_of(label, passage),
        "payer": None,
        "shares": {},
    }
    row |= {"way": way_of_going(passage or label)} if is_length else {}
    words = wording.figure(row)
    return row | {"words": words, "passage": passage or words} | SETTLED | UNPRICED


def with_owner(row: Row, trip: Trip) -> Row:
    """ "Ben's ticket" and "a ticket for Ben" are Ben's to bear, if he is on the trip."""
    found = (
        row["kind"] == "money" and not row["shares"] and not row["by_model"] and _OWNER.search(row["label"])
    )
    owner = found and person(found[1] or found[2], trip)
    return row | {"shares": {owner: "1"}} if owner and owner in people_named(trip) else row


def rows_of(ledger: Ledger, text: str, trip: Trip, today: date) -> list[Row]:
    clauses = Clauses(text)
    entries = _kept(ledger)
    latest = date.fromisoformat(trip["entries"][-1]["day"]) if trip["entries"] else today
    days = days_of([entry.span[0] for entry in entries], clauses, today, latest)
    names = _names(entries, trip)
    rows, way = [], ""
    for entry, day in zip(entries, days, strict=True):
        (start, end), clause = entry.span, clauses.clause(entry.span[0])
        passage = text[max(clause.start, start - CONTEXT) : min(clause.stop, end + CONTEXT)].strip()
        row = with_owner(_row(entry, passage, day.day if day else today, names), trip)
        if entry.kind == "length":
            row["way"] = way = row["way"] or way  # "drove 5 miles, then 3 more"
        rows.append(row | ({"numbered_day": day.numbered} if day and day.numbered else {}))
    return rows


def _kept(ledger: Ledger) -> list[Entry]:
    """The entries that count, and those that might."""
    return [entry for entry in ledger.entries if entry.counted or entry.payee or _doubt(entry)]


def _doubt(entry: Entry) -> str:
    is_clear = entry.certain or (entry.by_model and not entry.disputed)
    return "" if is_clear else entry.why or "it is a best reading"


def _names(entries: Sequence[Entry], trip: Trip) -> dict[str, str]:
    told = {name for entry in entries for name in (entry.payer, entry.payee, *dict(entry.shares))}
    return {name: person(name, trip) for name in told if name}


def _row(entry: Entry, passage: str, day: date, names: dict[str, str]) -> Row:
    label = entry.label or next((word for word in stems(passage) if word in THINGS), "")
    row = new_row(
        label, entry.amount, entry.unit, date.fromisoformat(entry.day) if entry.day else day, passage
    )
    shares = defaultdict[str, Decimal](Decimal)
    for name, weight in entry.shares:
        shares[names[name]] += abs(Decimal(weight))
    row |= {"words": entry.words, "multiplier": f"{entry.multiplier:f}", "counted": entry.counted}
    row |= {"certain": entry.certain, "by_model": entry.by_model, "why": _doubt(entry)}
    row |= {
        "payer": names.get(entry.payer),
        "shares": {name: f"{size:f}" for name, size in shares.items() if size},
    }
    row |= {"category": entry.category} if entry.category in CATEGORIES else {}
    return row | ({"payee": names[entry.payee]} if entry.payee and entry.payer else {})


def with_story(trip: Trip, rows: Sequence[Row], text: str, today: date) -> Trip:
    story = {
        "told": today.isoformat(),
        "day": max(row["day"] for row in rows),
        "narrated": NARRATOR.search(text) is not None,
        "recap": "",
    }
    return added(trip, rows, "adding the last entries") | {"stories": [*trip["stories"], story]}


def imported(ledger: Ledger, trip: Trip, period: Period | None, ticked: Set[int], today: date) -> Outcome:
    """The trip with a file's rows, but for those that it has from an earlier import."""
    entries = _kept(ledger)
    dated = [e for e in entries if not period or (e.day and period.holds(date.fromisoformat(e.day)))]
    wanted = [(entry, key) for entry, key in _fingerprinted(dated) if not ticked or entry.id in ticked]
    known = {row.get("imported") for row in trip["entries"]}
    new = [(entry, key) for entry, key in wanted if key not in known]
    names = _names(dated, trip)
    # A statement that names no payers is the user's own.
    own = {} if any(entry.payer for entry in entries) else {"payer": ME}
    rows = [
        _row(entry, "", today, names) | {"imported": key} | (own if entry.kind == "money" else {})
        for entry, key in new
    ]
    skipped = {
        "on the trip already": len(wanted) - len(new),
        f"not dated {period}": len(entries) - len(dated),
        "not ticked": len(dated) - len(wanted),
        "not spending": len(ledger.entries) - len(entries),
    }
    left_out = wording.listing([f"{count:,} {why}" for why, count in skipped.items() if count])
    said = f"Imported {wording.entries(len(rows))}: {wording.total_text(with_rows(trip, rows))}."
    text = (said if rows else "I imported nothing.") + (left_out and f" Rows left out: {left_out}.")
    if undated := sum(not entry.day for entry, _ in new):
        text += f" With no date that I could read, {wording.entries(undated)} got today's."
    blocks = [text, " ".join(map(escape, ledger.notes)), wording.bullets(rows)]
    return Outcome(added(trip, rows, "the import") if rows else trip, "\n\n".join(filter(None, blocks)))


def _fingerprinted(entries: Sequence[Entry]) -> Iterator[tuple[Entry, str]]:
    """A key that stays with an entry through corrections. Two equal rows are two costs, with a key each."""
    seen = Counter[str]()
    for entry in entries:
        total = (entry.amount * entry.multiplier).normalize()
        seen[told := ascii((entry.day, entry.label, total, entry.unit, entry.payer))] += 1
        yield entry, blake2b(f"{told}{seen[told]}".encode(), digest_size=8).hexdigest()
