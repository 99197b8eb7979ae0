"""Finds how many there were: of nights, of gallons, of tickets, of people."""

from collections.abc import Iterable
from decimal import Decimal

from .lexicon import RATE_UNITS, singular, words_of
from .story import MEASURE, NUMBER, Story

TIMES = words_of("x × * @ times")
TIME_UNITS = words_of("night day hour minute week month year")
GROUPS = words_of("family party group table")
MOST_TIMES = 500


def count_of(story: Story, words: Iterable[int], unit: str) -> Decimal | None:
    """How many of a unit these words give: "3 nights", "a 2-hour rental", "11.2 gallons", "both days"."""
    return first(count for at in words for found, count in [counted_at(story, at)] if found == unit)


def counted_at(story: Story, at: int) -> tuple[str, Decimal | None]:
    """The unit and the count that start at this word, if any do."""
    word = story.words[at]
    if word == MEASURE and story.word(at - 1) != "per" and not story.quantities[at].per:
        return story.quantities[at].unit, story.quantities[at].value
    if word not in (NUMBER, "both"):
        return "", None
    noun = story.word(at + 1 + (story.word(at + 1) in ("-", "more", "full")))
    return RATE_UNITS.get(noun, singular(noun)), Decimal(2) if word == "both" else story.number(at)


def things(story: Story, words: Iterable[int]) -> Decimal | None:
    """The first number among these words that counts things: "3 smoothies", "two subway rides"."""
    return first(
        whole(story.number(at)) for at in words if story.words[at] == NUMBER and _counts_things(story, at)
    )


def party_size(story: Story, words: Iterable[int]) -> Decimal | None:
    """How many people these words say there were: "the four of us", "a family of 5"."""
    return first(
        whole(story.number(at)) for at in words if story.words[at] == NUMBER and _counts_people(story, at)
    )


def people_named(story: Story, words: range) -> Decimal | None:
    """Count the list in "for me, Ben and his mother"."""
    start = next((at for at in words if story.words[at] == "for"), words.stop)
    listed = story.words[start : min(start + 12, words.stop)]
    last = listed.index("and") if "and" in listed else 0
    if not last or {"me", "myself", "i"}.isdisjoint(listed[: last + 2]):
        return None
    others = first(story.number(start + last + step) for step in (1, 2, 3)) or Decimal(1)
    return listed[: last - 1].count(",") + 1 + others


def whole(number: Decimal | None) -> Decimal | None:
    return number if number and 0 < number <= MOST_TIMES and number % 1 == 0 else None


def first(numbers: Iterable[Decimal | None]) -> Decimal | None:
    return next(filter(None, numbers), None)


def _counts_things(story: Story, at: int) -> bool:
    if RATE_UNITS.get(story.word(at + 1)) in TIME_UNITS:
        return False
    for noun in range(at + 1, at + 5):
        if story.word(noun).endswith(("s", "children", "people")) and story.word(noun) not in ("was", "is"):
            return True
        if not story.is_naming(noun) and story.word(noun) not in ("-", "more"):
            break
    is_taken = story.word(at - 1) in ("for", "bought", "got", "had", "needed", "ordered", "took")
    return is_taken or story.word(at - 1) in TIMES or story.word(at + 1) in ("x", "×", "at", ")", "of")


def _counts_people(story: Story, at: int) -> bool:
    return (
        story.words[at + 1 : at + 3] == ["of", "us"]
        or RATE_UNITS.get(story.word(at + 1)) == "person"
        or (story.word(at - 2) in GROUPS and story.word(at - 1) == "of")
    )
