"""Which entries words such as "yesterday's taxi", "the $12 one" or "food" point at."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from difflib import get_close_matches

from ...quantities import Quantity, find_quantities
from ...quantities.unit_names import METRES
from .categories import NAMED, THINGS, WAYS, head, stems
from .days import Mention, find_days
from .payers import person
from .record import Row, Trip, costs, total_of

_FILLERS = """the an my our that this it those these them they one entry item line expense cost price charge
    amount payment bill from for on of to at in we had paid pay by bought took added just told you about trip
    and or most more thing stuff since between during was were ride duplicate extra"""
FILLERS = frozenset(stems(_FILLERS))
PLACES = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3}
PLACES |= {"earlier": 0, "former": 0, "last": -1, "latest": -1, "later": -1, "latter": -1, "recent": -1}
SIZES = {"cheaper": min, "cheapest": min, "smaller": min, "smallest": min, "cheap": min}
SIZES |= dict.fromkeys(("expensive", "pricier", "priciest", "dearer", "bigger", "biggest", "largest"), max)
_PLACE = re.compile(rf"\b(?:most )?({'|'.join(PLACES)})\b(?! class)")
_ALL = re.compile(r"\b(?:all|both|every|everything|rest|else|others)\b")
_THOSE = re.compile(r"\b(?:those|these|them|they)\b")
_WEEK = re.compile(r"\b(this|last) week\b")
_DISTANCE = frozenset({"distance", "mileage"})


@dataclass(frozen=True, slots=True)
class Target:
    words: tuple[str, ...]
    amounts: tuple[Quantity, ...]
    is_on: Callable[[Row], bool] | None
    place: int | None
    is_all: bool
    is_rest: bool
    is_those: bool = False
    """All that the latest change touched."""

    @property
    def is_pronoun(self) -> bool:
        return not (self.words or self.amounts or self.is_on or self.is_all) and self.place is None

    @property
    def sounds_like_spending(self) -> bool:
        return self.words[-1] in THINGS if self.words else any(q.kind != "number" for q in self.amounts)


def read_target(phrase: str, trip: Trip, today: date) -> Target:
    text = phrase.lower()
    days = find_days(text, today)
    is_on = _day_test(text, days, trip, today)
    text = _WEEK.sub(" ", _without(text, [(day.start, day.end) for day in days]))
    place, everything = _PLACE.search(text), _ALL.findall(text)
    text = _ALL.sub(" ", _PLACE.sub(" ", text))
    amounts = [
        q for q in find_quantities(text, numbers=True) if q.kind != "number" or text[q.span[0]].isdigit()
    ]
    words = [word for word in stems(_without(text, [q.span for q in amounts])) if word not in FILLERS]
    is_rest = not {"rest", "else", "others"}.isdisjoint(everything)
    is_bare = not (words or amounts or is_on or place)
    is_those = is_bare and _THOSE.search(text) is not None
    is_all = bool(everything) or is_those or (is_bare and "trip" in text.split())
    return Target(
        tuple(words), tuple(amounts), is_on, PLACES[place[1]] if place else None, is_all, is_rest, is_those
    )


def find(target: Target, rows: Sequence[Row]) -> list[Row]:
    found = [row for row in rows if not target.is_on or target.is_on(row)]
    for amount in target.amounts:
        found = [row for row in found if comes_to(row, amount)]
    if names := [word for word in target.words if word not in SIZES]:
        found = _called(names, found)
    if pick := next((SIZES[word] for word in target.words if word in SIZES), None):
        found = _by_size(pick, costs(found))
    return found if target.place is None else found[target.place :][:1]


def _by_size(pick: Callable[..., Decimal], rows: Sequence[Row]) -> list[Row]:
    """The dearest or the cheapest; all of them if their currencies cannot be compared."""
    if not rows or len({row["unit"] for row in rows if not row["home_amount"]}) > 1:
        return list(rows)
    sizes = [Decimal(row["home_amount"] or total_of(row)) for row in rows]
    best = pick(sizes)
    return [row for row, size in zip(rows, sizes, strict=True) if size == best]


def has_amounts(text: str) -> bool:
    return any(quantity.kind in ("money", "length") for quantity in find_quantities(text))


def comes_to(row: Row, amount: Quantity) -> bool:
    sizes = (abs(total_of(row)), abs(total_of(row | {"multiplier": "1"})))
    if amount.kind == "length":
        return row["kind"] == "length" and amount.metres in (size * METRES[row["unit"]] for size in sizes)
    return amount.kind in ("number", row["kind"]) and abs(amount.value) in sizes


def _called(words: Sequence[str], rows: Sequence[Row]) -> list[Row]:
    """The closest matches: "the aquarium" is the aquarium, or failing that, "lunch at the aquarium"."""
    if all(word in NAMED for word in words):
        return [row for row in rows if row["category"] in {NAMED[word] for word in words}]
    payers = {row["payer"] for row in rows}
    named = {word for word in words if person(word) in payers - {None}}
    if named:
        rows = [row for row in rows if row["payer"] in map(person, named)]
    if _DISTANCE.intersection(words):
        rows = [row for row in rows if row["kind"] == "length"]
    ways = {word for word in words if WAYS.get(word, "ride") != "ride" and word not in ("bike", "flight")}
    if gone := [row for row in rows if row.get("way") in {WAYS[word] for word in ways}]:
        rows, named = gone, named | ways
    wanted = set(words) - named - _DISTANCE
    for naming in (lambda row: head(row["label"]), lambda row: row["label"], _everything_said):
        if found := [row for row in rows if wanted.issubset(stems(naming(row)))]:
            return found
    # People say "the hotel" of an inn, and "the aquarium tickets" of the aquarium.
    if wanted <= {"hotel", "room"}:
        return [row for row in rows if row["category"] == "lodging"]
    plainer = wanted - {"ticket", "fare", "fee", "admission", "visit"}
    if plainer and plainer != wanted:
        return _called(list(plainer), rows)
    return [row for row in rows if all(_is_misspelt_in(word, row) for word in wanted)]


def _is_misspelt_in(word: str, row: Row) -> bool:
    """ "Museum" finds "musuem" and the other way round, but "brunch" is no slip for "lunch"."""
    names = [name for name in stems(row["label"]) if name == word or not (name in THINGS and word in THINGS)]
    return len(word) > 3 and bool(get_close_matches(word, names, 1, cutoff=0.8))


def things_named(text: str, rows: Sequence[Row]) -> str:
    """The words in a remark that are the names of entries."""
    names = {word for row in rows for word in stems(head(row["label"]))} - FILLERS
    return " ".join(dict.fromkeys(word for word in stems(text) if word in names))


def _everything_said(row: Row) -> str:
    return f"{row['label']} {row['passage']}"


def _day_test(
    text: str, mentions: Sequence[Mention], trip: Trip, today: date
) -> Callable[[Row], bool] | None:
    days = sorted(mention.day.isoformat() for mention in mentions)
    if week := _WEEK.search(text):
        monday = today - timedelta(days=today.weekday() + (7 if week[1] == "last" else 0))
        return lambda row: str(monday) <= row["day"] <= str(monday + timedelta(days=6))
    if not mentions:
        return None
    if numbered := re.fullmatch(r"day (\d{1,4})\S*", mentions[0].words):
        return _numbered_day(int(numbered[1]), trip)
    if "since " in text:
        return lambda row: row["day"] >= days[0]
    if len(days) == 2 and re.search(r"\b(?:between|to)\b", text):
        return lambda row: days[0] <= row["day"] <= days[1]
    return lambda row: row["day"] in days


def _numbered_day(number: int, trip: Trip) -> Callable[[Row], bool]:
    """By the story's own numbering if it had one, else counting from the trip's first day."""
    rows = trip["entries"]
    if not rows or any("numbered_day" in row for row in rows):
        return lambda row: row.get("numbered_day") == f"day {number}"
    day = date.fromisoformat(min(row["day"] for row in rows)) + timedelta(days=number - 1)
    return lambda row: row["day"] == day.isoformat()


def _without(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in reversed(spans):
        text = f"{text[:start]} {text[end:]}"
    return text
