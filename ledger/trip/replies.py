"""The user's reply to "which one?", "each or in all?", "the same one?" and "count it again?"."""

import re
from datetime import date
from typing import Any

from ...quantities.facts import Unanswerable
from . import edits
from .amounts import EACH, IN_ALL
from .changes import MOST_CHOICES, apply, ask_which
from .finding import ALL, PRONOUN, find
from .record import Outcome, Row, Trip
from .repeats import merge
from .stories import with_story

_YES = r"yes|yeah|yep|y|sure|ok|okay"
_REPLIES: dict[str, dict[str, str]] = {
    "same": {
        "yes": rf"{_YES}|(?:yes,? )?(?:replace it|(?:the )?same one)",
        "no": r"no|nope|n|(?:no,? )?keep both",
    },
    "again": {"yes": rf"{_YES}|(?:yes,? )?(?:count|add) (?:it|them)(?: again)?"},
    "each": {"all": IN_ALL, "each": EACH},
    "which": {},
}
_CANCEL = r"no|nope|n|neither|none|cancel|never ?mind"
_NUMBERS = r"(?:(?:number |#)?\d\d?(?:, ?| and |$))+"


def read_reply(words: str, trip: Trip, today: date) -> edits.Answer | None:
    question, words = trip["pending"][0], words.lower()
    for reply, form in (_REPLIES[question["kind"]] | {"cancel": _CANCEL}).items():
        if re.fullmatch(form, words):
            return edits.Answer.model_validate({"reply": reply})
    if question["kind"] != "which" or PRONOUN.fullmatch(words):
        return None
    shown = question["ids"][:MOST_CHOICES]
    if re.fullmatch(_NUMBERS, words):
        numbers = [int(digits) for digits in re.findall(r"\d+", words)]
        if all(0 < number <= len(shown) for number in numbers):
            return edits.Answer(reply="yes", ids=tuple(shown[number - 1] for number in numbers))
    is_choice = find(words, trip, today, _offered(words, question, trip), any_day=True)
    return edits.Answer(reply="yes", target=words) if is_choice and re.search(r"\w\w", words) else None


def _offered(words: str, question: dict[str, Any], trip: Trip) -> list[Row]:
    ids = set(question["ids"] if ALL.search(words) else question["ids"][:MOST_CHOICES])
    return [row for row in trip["entries"] if row["id"] in ids]


def answered(answer: edits.Answer, question: dict[str, Any], trip: Trip, today: date) -> Outcome:
    """The trip once the change that waited on this answer is made."""
    match question["kind"], answer.reply:
        case "same", "yes":
            return merge(question["ids"], trip)
        case "same", "no":
            return apply(edits.Confirm(ids=question["ids"][1:]), trip, today)
        case "again", "yes":
            return Outcome(with_story(trip, question["rows"], "", today), "Counted it again.")
        case "each", "each" | "all":
            return apply(
                edits.from_json(question["operation"] | {"ids": question["ids"], "per": answer.reply}),
                trip,
                today,
            )
        case "which", "yes":
            rows = answer.target and find(answer.target, trip, today, _offered(answer.target, question, trip))
            if not (ids := answer.ids or [row["id"] for row in rows or ()]):
                raise Unanswerable("That is none of those entries.")
            change = edits.from_json(question["operation"] | {"ids": ids})
            if answer.target and len(ids) > 1 and not ALL.search(answer.target):
                return Outcome(ask_which(change, trip, rows or ()))
            return apply(change, trip, today)
    return Outcome(trip, "All right, I left that as it was.")
