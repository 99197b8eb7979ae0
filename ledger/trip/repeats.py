"""Whether the trip has heard a story before, word for word or with another figure."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from ..categories import head, stems
from . import wording
from .finding import FILLERS
from .record import (
    SETTLED,
    UNPRICED,
    Outcome,
    Row,
    Trip,
    as_one_change,
    asking,
    is_in_doubt,
    removed,
    replaced,
    total_of,
)

RECENT = 100
REMEMBERED = 1000
SHORT_STORY = 3
IN_DOUBT = {"certain": False, "why": "it may correct an earlier entry"}
_ONE_MORE = re.compile(r"(?i)\b(?:another|again|second|one more|also|too|return|back)\b")
# "The taxi was $22" may speak of the taxi that the trip has, where "took a taxi for $22" does not.
_RESTATING = re.compile(r"(?i)\w (?:was|were|cost|came to)\b")
_JOINTS = ("and", "but", "then")


def new_and_repeated(trip: Trip, rows: Sequence[Row], today: date) -> tuple[list[Row], list[Row]]:
    """Set apart what the trip still holds in the same words: a story told again, perhaps with more added."""
    is_undated = len(rows) > 1 and all(row["day"] == today.isoformat() for row in rows)
    latest, passages = trip["entries"][-len(rows) - REMEMBERED :], {_words(row["passage"]) for row in rows}
    held = [row for row in latest if _words(row["passage"]) in passages]
    if is_undated and not Counter(map(_told, rows)) - Counter(map(_told, held)):
        return [], list(rows)
    left, new, repeated = Counter((_told(row), row["day"]) for row in held), [], []
    for row in rows:
        left[key := (_told(row), row["day"])] -= 1
        (repeated if left[key] >= 0 else new).append(row)
    is_habit = len(repeated) == 1 and (new or _ONE_MORE.search(rows[0]["passage"]))
    return (list(rows), []) if is_habit else (new, repeated)


def _told(row: Row) -> tuple[str, ...]:
    """Its clause, which a correction leaves as it was."""
    return row.get("numbered_day", ""), _words(row["passage"])


@lru_cache(maxsize=4 * REMEMBERED)
def _words(passage: str) -> str:
    return " ".join(word for word in re.findall(r"\w+|[^\w\s.,;:!?]", passage.lower()) if word not in _JOINTS)


def with_doubts(trip: Trip, told: int) -> Outcome:
    """Compare the last `told` entries with earlier ones. One that may be a correction is asked about."""
    earlier, notes = trip["entries"][-told - RECENT : -told], []
    for row in trip["entries"][-told:] if told <= SHORT_STORY else ():
        old = next((old for old in reversed(earlier) if _is_alike(old, row)), None)
        if not old or _ONE_MORE.search(row["passage"]):
            continue
        is_restated = _RESTATING.search(row["passage"]) and (
            told == 1 or row["passage"].lower().startswith("the ")
        )
        is_same_day = _day(old) == _day(row) or _was_just_told(old, row, trip)
        if is_same_day and (is_restated or is_in_doubt(row)):
            trip = _asking_if_same(trip, old, row)
        elif told == 1 and _day(old) == _day(row) and total_of(old) == total_of(row):
            notes.append(f"That is as well as {wording.describe(old)}. If that is wrong, say “undo”.")
    return Outcome(trip, "\n\n".join(notes))


def with_doubt_if_known(trip: Trip, message: str) -> Trip:
    """A small model adds a second aquarium for "put the aquarium down as $25", so the user is asked."""
    new, first_new = trip["entries"][-1], trip["undo"][-1]["kept"]["next_id"]
    if f"the {new['label']}".lower() not in message.lower() or _ONE_MORE.search(message):
        return trip
    for old in reversed(trip["entries"][-RECENT:]):
        is_same = _is_alike(old, new) and _day(old) == _day(new) and old["payer"] in (None, new["payer"])
        if is_same and old["id"] < first_new:
            return _asking_if_same(trip, old, new)
    return trip


def _was_just_told(old: Row, new: Row, trip: Trip) -> bool:
    """Whether the old one came with the change before this story, today, and the new one names no day."""
    if len(trip["undo"]) < 2 or len(trip["stories"]) < 2 or "numbered_day" in new:
        return False
    before, latest = trip["stories"][-2:]
    is_undated = new["day"] == latest["told"] and "today" not in new["passage"].lower()
    return (
        is_undated and before["told"] == latest["told"] and old["id"] >= trip["undo"][-2]["kept"]["next_id"]
    )


def merge(ids: Sequence[int], trip: Trip) -> Outcome:
    """The later of two entries was a correction: the earlier one takes its figure."""
    old, new = (next(row for row in trip["entries"] if row["id"] == key) for key in ids)
    figures = {key: new[key] for key in ("words", "amount", "unit", "multiplier")}
    corrected = old | UNPRICED | figures | {"payer": new["payer"] or old["payer"]} | SETTLED
    trip = as_one_change(removed(replaced(trip, [corrected], ""), [new], ""), "the correction")
    return Outcome(trip, f"Changed {wording.describe(old)} to {wording.figure(corrected)}.")


def _asking_if_same(trip: Trip, old: Row, new: Row) -> Trip:
    question = (
        f"I already have {wording.describe(old)}, and have counted {wording.figure(new)} beside it for now. "
        "Is it the same one? Say “yes” to replace it, or “no” to keep both."
    )
    doubted = replaced(trip, [new | IN_DOUBT], "") | {"undo": trip["undo"]}  # a part of adding it
    is_asked = any(old["id"] in asked.get("ids", ()) for asked in trip["pending"])
    return doubted if is_asked else asking(doubted, "same", question, ids=[old["id"], new["id"]])


def _is_alike(old: Row, new: Row) -> bool:
    is_comparable = old["counted"] and new["counted"] and old["kind"] == new["kind"]
    return bool(is_comparable and total_of(old) * total_of(new) >= 0 and _names(old) & _names(new))


def _day(row: Row) -> tuple[str, str | None]:
    return row["day"], row.get("numbered_day")


def _names(row: Row) -> set[str]:
    return set(stems(head(row["label"]) or row["label"])) - FILLERS
