"""Which entries words such as "yesterday's taxi", "the $12 one" or "food" point at."""

import re
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from decimal import Decimal

from ...quantities import Quantity, find_quantities
from ...quantities.periods import find_periods
from ...quantities.unit_names import METRES
from ..categories import NAMED, WAYS, head, stems
from .people import people_named, person
from .record import Row, Trip, costs, last_touched, total_of

_FILLERS = """the an my our that this it those these them one entry item expense cost from for on of to at in
    by paid and most all both every everything rest else trip since between"""
FILLERS = frozenset(stems(_FILLERS))
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1, "latest": -1}
_SIZES = {"cheaper": min, "cheapest": min, "expensive": max, "biggest": max}
_PLACE = re.compile(rf"\b({'|'.join(_PLACES)})\b(?! class)")
_NUMBERED_DAY = re.compile(r"\bday (\d{1,4})\b")
ALL = re.compile(r"(?i)\b(?:all|both|every|everything|rest|else|those|these|them)\b")
PRONOUN = re.compile(r"(?i)(?:it|that|this|those|these|them)?")


def find(words: str, trip: Trip, today: date, rows: Sequence[Row], *, any_day: bool = False) -> list[Row]:
    """Those of `rows` that fit every word. A pronoun means what the latest change touched."""
    if PRONOUN.fullmatch(words):
        touched = {row["id"] for row in last_touched(trip)}
        return [row for row in rows if row["id"] in touched]
    text, is_on = _take_days(words.lower(), trip, today)
    found = [row for row in rows if any_day or is_on(row)]
    place, text = _PLACE.search(text), _PLACE.sub(" ", text)
    for amount in reversed(find_quantities(text, numbers=True)):
        start, end = amount.span
        # A bare number may be a part of a name, as in "the 7-Eleven".
        if (priced := [row for row in found if comes_to(row, amount)]) or amount.kind != "number":
            found, text = priced, f"{text[:start]} {text[end:]}"
        elif text[start].isdigit():
            found = [row for row in found if text[start:end] in re.findall(r"[\d.]+", row["label"])]
    names = [word for word in stems(text) if word not in FILLERS]
    found = _called([word for word in names if word not in _SIZES], found, trip)
    if pick := next((_SIZES[word] for word in names if word in _SIZES), None):
        found = _by_size(pick, costs(found))
    return found[_PLACES[place[1]] :][:1] if place else found


def things_in(words: str, trip: Trip, today: date) -> list[str]:
    """The words that name something, without days, articles and the like."""
    text = _PLACE.sub(" ", _take_days(words.lower(), trip, today)[0])
    return [word for word in stems(text) if word not in FILLERS]


def comes_to(row: Row, amount: Quantity) -> bool:
    sizes = (abs(total_of(row)), abs(Decimal(row["amount"])))
    if amount.kind == "length":
        return row["kind"] == "length" and amount.metres in (size * METRES[row["unit"]] for size in sizes)
    return amount.kind in ("number", row["kind"]) and abs(amount.value) in sizes


def _by_size(pick: Callable[..., Decimal], rows: Sequence[Row]) -> list[Row]:
    """The dearest or the cheapest; all of them if their currencies cannot be compared."""
    if not rows or len({row["unit"] for row in rows if not row["home_amount"]}) > 1:
        return list(rows)
    sizes = [Decimal(row["home_amount"] or total_of(row)) for row in rows]
    best = pick(sizes)
    return [row for row, size in zip(rows, sizes, strict=True) if size == best]


def _called(words: Sequence[str], rows: Sequence[Row], trip: Trip) -> list[Row]:
    """The closest matches: "the aquarium" is the aquarium, or failing that, "lunch at the aquarium"."""
    wanted, people = set(words), people_named(trip)
    for word in words:
        way = WAYS.get(word, "ride") if word not in ("bike", "flight") else "ride"
        if word in NAMED:
            rows = [row for row in rows if row["category"] == NAMED[word]]
        elif (name := person(word, trip)) in people:
            rows = [row for row in rows if row["payer"] == name or word in stems(row["label"])]
        elif way != "ride" and (gone := [row for row in rows if row.get("way") == way]):
            rows = gone
        else:
            continue
        wanted.discard(word)
    for naming in (lambda row: head(row["label"]), lambda row: row["label"], _everything_said):
        if found := [row for row in rows if wanted.issubset(stems(naming(row)))]:
            return found
    # People say "the hotel" of an inn.
    return [row for row in rows if row["category"] == "lodging" and wanted <= {"hotel", "room"}]


def _everything_said(row: Row) -> str:
    return f"{row['label']} {row['passage']} {'repayment' if 'payee' in row else ''}"


def _take_days(text: str, trip: Trip, today: date) -> tuple[str, Callable[[Row], bool]]:
    """The text without the days that it names, and a test for an entry of those days."""
    if numbered := _NUMBERED_DAY.search(text):
        return text.replace(numbered[0], " "), _on_numbered_day(int(numbered[1]), trip)
    mentions = find_periods(text, today, past=True)
    spans = [(str(period.first), str(today if "since " in text else period.last)) for *_, period in mentions]
    for start, end, _ in reversed(mentions):
        text = f"{text[:start]} {text[end:]}"
    return text, lambda row: not spans or any(first <= row["day"] <= last for first, last in spans)


def _on_numbered_day(number: int, trip: Trip) -> Callable[[Row], bool]:
    """By the story's own numbering if it had one, else counting from the trip's first day."""
    rows = trip["entries"]
    if not rows or any("numbered_day" in row for row in rows):
        return lambda row: row.get("numbered_day") == f"day {number}"
    first = date.fromisoformat(min(row["day"] for row in rows))
    return lambda row: date.fromisoformat(row["day"]) - first == timedelta(days=number - 1)
