"""Who is on a trip, and under which name."""

import re
from collections.abc import Sequence

from ...quantities.dates import WEEKDAYS
from ...quantities.numbers import read_number
from ..entries import ME
from .record import Trip

NAME = r"(?:my )?[^\W\d_]{1,30}(?:-[^\W\d_]{1,30})?"
NAMES = rf"{NAME}(?:(?:,| and|, and| &) {NAME}){{0,19}}"
_THE_USER = ("i", "me", "myself", "mine", "you")
_NOBODY = """we us he she him her they them it that this who what all both each everyone everybody someone
    somebody nobody anyone others friends family kids the a an and not never already just also cash card
    today yesterday tonight finally later"""
_NOT_NAMES = frozenset([*_NOBODY.split(), *WEEKDAYS])
_PROPER = r"[A-ZÀ-Þ][^\W\d_]{1,29}"
_LIST = re.compile(
    rf"(?P<along>ling with )?\b(?P<names>{_PROPER}(?:(?:, {_PROPER}){{0,9}},? and {_PROPER})?)"
    r"(?![\w'’]| [A-Z])(?P<and_i> and I\b)?"
)
OPENING = 400  # characters


def person(words: str, trip: Trip) -> str:
    """The name under which someone is kept: as the trip has it, if it knows them or their first name."""
    name = " ".join(words.split())
    key = name.casefold().removeprefix("my ")
    known = people_named(trip)
    alike = [other for other in known if other.casefold() == key]
    alike = alike or [other for other in known if other.casefold().split()[0] == key]
    if len(alike) == 1:
        return alike[0]
    return ME if key in _THE_USER else key.title() if name.islower() else name


def is_name(words: str, trip: Trip) -> bool:
    """Whether a command names someone here. A stranger must be written as "Ana" or "my sister" is."""
    if words.lower() in _NOT_NAMES or not re.fullmatch(NAME, words) or read_number(words) is not None:
        return False
    return words[0].isupper() or words.startswith("my ") or person(words, trip) in (ME, *people_named(trip))


def split_names(words: str) -> list[str]:
    return re.split(r",? and |, | & ", words)


def people_named(trip: Trip) -> list[str]:
    """Everyone who was said to be along, to have paid, to share a cost or to have been paid back."""
    in_rows = (
        name for row in trip["entries"] for name in (row["payer"], row.get("payee"), *row.get("shares", ()))
    )
    return list(dict.fromkeys(filter(None, [*trip["people"], *trip.get("along", ()), *in_rows])))


def group_of(trip: Trip) -> list[str]:
    """Those who share the costs: as the user named them, else all who are known, with the user if along."""
    people = trip["people"] or people_named(trip)
    is_along = len(people) < max(2, trip["ways"]) or any(story["narrated"] for story in trip["stories"])
    if not trip["people"] and ME not in people and is_along and len(people) != (trip["ways"] or None):
        people = [ME, *people]
    return [*people, *(f"Person {number + 1}" for number in range(len(people), trip["ways"]))]


def companions_in(text: str, trip: Trip) -> list[str]:
    """Who a story says is along: "travelling with Joe", "Joe and I", or a list that holds a payer."""
    known, found = people_named(trip), []
    for each in _LIST.finditer(text, 0, OPENING):
        names = split_names(each["names"])
        is_along = (
            each["along"] or (each["and_i"] and not each.start()) or any(name in known for name in names)
        )
        found += names if is_along and all(is_name(name, trip) for name in names) else []
    return found


def joined_by(trip: Trip, names: Sequence[str]) -> Trip:
    """The trip with these people on it too. A group that was not spelled out stays open."""
    key = "people" if trip["people"] else "along"
    return trip | {key: list(dict.fromkeys([*(trip[key] or [ME]), *names]))} if names else trip
