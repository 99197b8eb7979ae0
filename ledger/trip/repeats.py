"""Whether the trip has heard a story before, word for word or with another figure."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date

from ..entries import Ledger
from ..reading.lexicon import SMALL_WORDS
from . import phrases, wording
from .categories import head, stems
from .days import find_days
from .edits import Outcome, Step, asking
from .record import UNPRICED, Row, Trip, removed, replaced, total_of

RECENT = 100
MOST_QUESTIONS = 3
SHORT_STORY = 3
IN_DOUBT = {"certain": False, "why": "it may correct an earlier entry"}
_ONE_MORE = re.compile(phrases.ONE_MORE, re.IGNORECASE)


def new_and_repeated(trip: Trip, rows: Sequence[Row], today: date) -> tuple[list[Row], list[Row]]:
    """Set apart an earlier story told again: on its own, or on the same day with more added."""
    keys = {row["key"] for row in rows}
    for story in reversed(trip["stories"]):
        is_today = story["told"] == today.isoformat()
        is_habit = len(rows) == 1 and (not is_today or _ONE_MORE.search(rows[0]["passage"]))
        if is_habit or not keys.issuperset(story["keys"]):
            continue
        left, new, repeated = Counter(story["keys"]), [], []
        for row in rows:
            left[row["key"]] -= 1
            (repeated if left[row["key"]] >= 0 else new).append(row)
        if len(repeated) == len(story["keys"]) and (not new or (len(repeated) > 1 and is_today)):
            return new, repeated
    return list(rows), []


def with_doubts(trip: Trip, told: int, ledger: Ledger, today: date) -> Outcome:
    """Compare the last `told` entries with earlier ones. One that may be a correction is asked about."""
    earlier, rows, notes = trip["entries"][-told - RECENT : -told], trip["entries"][-told:], []
    if not earlier:
        return Outcome(trip)
    sentences = {entry.words: entry.passage.lower() for entry in ledger.entries}
    for row in filter(lambda row: row["counted"], rows):
        sentence = sentences.get(row["words"], "")
        corrects = re.search(phrases.CORRECTING, sentence)
        if not (corrects or told <= SHORT_STORY) or _ONE_MORE.search(sentence):
            continue
        is_dated = bool(find_days(sentence, today))
        alike = (old for old in reversed(earlier) if _is_alike(old, row))
        if not (old := next((old for old in alike if not is_dated or _day(old) == _day(row)), None)):
            continue
        passage = row["passage"].lower()
        restates = re.search(phrases.RESTATING, passage) and (told == 1 or passage.startswith("the "))
        if corrects or (restates and (_day(old) == _day(row) or _was_just_told(old, trip))):
            trip = _asking_if_same(trip, old, row)
        elif told == 1 and (restates or total_of(old) == total_of(row)):
            notes.append(f"That is as well as {wording.describe(old)}. If that is wrong, say “undo”.")
    return Outcome(trip, "\n\n".join(notes))


def _was_just_told(row: Row, trip: Trip) -> bool:
    """Whether it came with the change before this story, and on the same day."""
    if len(trip["undo"]) < 2 or len(trip["stories"]) < 2:
        return False
    before, latest = trip["stories"][-2:]
    return before["told"] == latest["told"] and row["id"] >= trip["undo"][-2]["kept"]["next_id"]


def merge(step: Step, trip: Trip) -> Outcome:
    """The later of two entries was a correction: the earlier one takes its figure."""
    old, new = (next(row for row in trip["entries"] if row["id"] == key) for key in step.ids)
    figures = {key: new[key] for key in ("words", "amount", "unit", "multiplier")}
    corrected = old | UNPRICED | figures | {"payer": new["payer"] or old["payer"], "certain": True, "why": ""}
    changed = replaced(trip, [corrected, new], "the correction")  # with both, so that undo restores both
    trip = removed(changed, [new], "") | {"undo": changed["undo"]}
    return Outcome(trip, f"Changed {wording.describe(old)} to {wording.figure(corrected)}.")


def _asking_if_same(trip: Trip, old: Row, new: Row) -> Trip:
    question = (
        f"I already have {wording.describe(old)}, and have counted {wording.figure(new)} beside it for now. "
        "Is it the same one? Say “yes” to replace it, or “no” to keep both."
    )
    doubted = replaced(trip, [new | IN_DOUBT], "") | {"undo": trip["undo"]}  # a part of adding it
    step = Step("merge", ids=[old["id"], new["id"]])
    return asking(doubted, "same", question, step) if len(trip["pending"]) < MOST_QUESTIONS else doubted


def _is_alike(old: Row, new: Row) -> bool:
    is_comparable = old["counted"] and old["kind"] == new["kind"] and total_of(old) * total_of(new) >= 0
    return bool(is_comparable and _names(old) & _names(new))


def _day(row: Row) -> tuple[str, str | None]:
    return row["day"], row.get("numbered_day")


def _names(row: Row) -> set[str]:
    return set(stems(head(row["label"]) or row["label"])) - SMALL_WORDS
