"""What a command on the trip asks for, and what comes of it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple, get_args

from .record import Row, Trip

Change = Literal[
    "correct", "remove", "confirm", "set_payer", "set_category", "set_day", "set_unit", "set_count"
]
Question = Literal["total", "list", "breakdown", "split", "settle", "export"]
Shelving = Literal["start", "rename", "reopen", "trips"]
Telling = Literal["add", "tell", "again"]
Refusal = Literal["cancel", "decline", "unclear"]
Action = Change | Question | Shelving | Telling | Refusal | Literal["repay", "people", "undo", "merge"]

CHANGES, QUESTIONS, SHELVING = get_args(Change), get_args(Question), get_args(Shelving)


@dataclass(frozen=True, slots=True)
class Step:
    action: Action
    target: str = ""
    """The words that point at entries: "yesterday's taxi"."""
    value: str = ""
    """The words for an amount, a day, a category, a trip, a format, or what to add."""
    name: str = ""
    """A person."""
    old: str = ""
    """The amount that a correction says was wrong."""
    unit: str = ""
    """The currency or unit of length to answer in."""
    ids: Sequence[int] = ()
    """The entries that the user was asked to choose from. `target` then points among these."""
    rows: Sequence[Row] = ()
    """The entries of a story that was held back."""
    is_answer: bool = False
    """It answers the first pending question."""


@dataclass(frozen=True, slots=True)
class Edit:
    """A message that is a command on the trip, or several."""

    steps: tuple[Step, ...]


class Outcome(NamedTuple):
    trip: Trip
    text: str = ""


def asking(trip: Trip, kind: Literal["which", "each", "again", "same"], text: str, step: Step) -> Trip:
    """The trip with one more question for the user. Their answer completes the step."""
    waiting = asdict(step) | {"ids": list(step.ids), "rows": list(step.rows)}
    return trip | {"pending": [*trip["pending"], {"kind": kind, "text": text, "step": waiting}]}
