"""A thread's trips: the running one, and those put away."""

import re
from collections.abc import Sequence

from ..itemise import escape
from . import wording
from .edits import Shelve
from .record import Trip, new_trip

_AROUND_A_NAME = re.compile(r"(?i)^(?:(?:the|my|our) )?(?:trip (?:to |called |named )?(?!\d))?|(?:^| )trip$")
_PREVIOUS = re.compile(r"(?i)(?:the |my |our )?(?:last|previous|old|other) trip")


def find_trip(words: str, trips: Sequence[Trip]) -> int | None:
    """Where the trip of this name stands among `trips`, of which the last is the running one."""
    if _PREVIOUS.fullmatch(words):
        return len(trips) - 2 if len(trips) > 1 else None
    names = [_plain(trip["name"]) for trip in trips]
    return names.index(_plain(words)) if _plain(words) and _plain(words) in names else None


def shelve(operation: Shelve, trip: Trip, past: Sequence[Trip]) -> tuple[Trip, list[Trip], str]:
    """The running trip and the others after this operation, and what to tell the user."""
    name, trips = operation.name.strip("\"'“”‘ "), [*past, trip]
    at = find_trip(name, trips)
    if operation.action == "list":
        return trip, list(past), _listed(trips)
    if operation.action == "reopen":
        return _reopened(name, at, trip, past)
    if at is not None and at < len(past):
        taken = wording.title(past[at])
        return (
            trip,
            list(past),
            f"There is already a trip called {taken}. Say “reopen {taken}”, or pick another name.",
        )
    if operation.action == "rename":
        return trip | {"name": name}, list(past), f"This trip is now called {escape(name)}."
    if at is not None and trip["entries"]:
        return trip, list(past), f"{wording.title(trip)} is already open. Pick another name for a new trip."
    shelf, kept = _put_away(trip, past)
    started = f"Started a new trip{f' called {escape(name)}' if name else ''}.{kept}"
    return new_trip(name, trip["home"]["currency"]), shelf, started


def _reopened(name: str, at: int | None, trip: Trip, past: Sequence[Trip]) -> tuple[Trip, list[Trip], str]:
    if at is None:
        return trip, list(past), f"I have no trip called “{escape(name)}”. {_listed([*past, trip])}"
    if at == len(past):
        return trip, list(past), f"{wording.title(trip)} is already open."
    shelf, kept = _put_away(trip, past)
    reopened = shelf.pop(at)
    return reopened, shelf, f"Reopened {wording.title(reopened)}.{kept}"


def _put_away(trip: Trip, past: Sequence[Trip]) -> tuple[list[Trip], str]:
    if not (trip["entries"] or trip["name"] or trip["undo"]):
        return list(past), ""
    taken = {_plain(other["name"]) for other in past}
    free = (f"Trip {number}" for number in range(1, len(past) + 2) if f"trip {number}" not in taken)
    kept = trip | {"name": trip["name"] or next(free), "pending": [], "asked": None}
    return [*past, kept], f" The other one is kept: say “reopen {wording.title(kept)}” to go back to it."


def _listed(trips: Sequence[Trip]) -> str:
    lines = [
        f"- {wording.capital(wording.title(trip))}{' (open)' if trip is trips[-1] else ''}: "
        + wording.total_text(trip)
        for trip in trips
        if trip["entries"] or trip["name"]
    ]
    return "\n".join(["Your trips in this conversation:", "", *lines]) if lines else wording.NO_TRIP


def _plain(name: str) -> str:
    return _AROUND_A_NAME.sub("", name.strip("\"'“”‘ ")).casefold()
