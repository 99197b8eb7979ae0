"""Numbers whose unit goes without saying: "parking was 12", "9 miles out and 11 back"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...quantities import Quantity
from ...quantities.unit_names import METRES
from .cues import Cue
from .lexicon import GOODS, HEDGES, RATE_UNITS, SMALL_WORDS, singular, words_of
from .story import AMOUNTS, LENGTH, MEASURE, MONEY, NUMBER, STAND_INS, Story

ENDS = words_of(". , ; ) !") | {"", "\n"}
AFTER_A_PRICE = ENDS | words_of("and for on each plus so but with")
NOT_BOUGHT_FOR = words_of("table room dinner lunch breakfast reservation booking booked enough seat ticket")
"""After these, "for 4" tells how many people."""
SMALLEST_BARE_PRICE = 13
STAGES = words_of("first second third fourth fifth next last following")
AFTER_A_LEG = words_of("back home to more on down up out")
SPENDING = words_of("paid spent tipped cost charged")
HAGGLING = words_of("settled agreed shook")
BILLS = words_of("parking lunch dinner breakfast gas fuel coffee tip tolls food snacks")
ADJECTIVES_AND_UNIT = re.compile(r" ((?:[a-z-]+(?:,| and)? ){1,3}?)(miles|kilomet(?:er|re)s|km)\b")
NOT_ADJECTIVES = (SMALL_WORDS - words_of("very really pretty more and")) | words_of(
    "square sq cubic air airline flyer flier bonus reward award few several many"
)
LONGEST_LIST = 10
FURTHEST_LEG = 25


def reach_units(text: str, quantities: Sequence[Quantity]) -> Iterator[Quantity]:
    """Join a number to a unit that adjectives keep from it: "264 very quiet miles"."""
    limits = [*(quantity.span[0] for quantity in quantities[1:]), len(text)]
    for quantity, limit in zip(quantities, limits, strict=False):
        found = quantity.kind == "number" and ADJECTIVES_AND_UNIT.match(text, quantity.span[1], limit)
        if found and not any(word in NOT_ADJECTIVES or word.endswith("s") for word in found[1].split()):
            unit = "mile" if found[2] == "miles" else "kilometer"
            yield replace(quantity, kind="length", unit=unit, span=(quantity.span[0], found.end()))
        else:
            yield quantity


def supply_units(story: Story) -> None:
    """Give such a number the unit last used. Outside a list that is a guess, so it is marked ambiguous."""
    last = {story.words[at]: at for at in reversed(story.quantities) if story.words[at] in AMOUNTS}
    for at, quantity in story.quantities.items():
        if story.words[at] in last:
            last[story.words[at]] = at
        elif story.words[at] == NUMBER and _could_be_an_amount(story, at):
            if like := _ends_list(story, at):
                _give_unit(story, at, quantity, story.quantities[like], ambiguous=False)
            elif MONEY in last and _names_currency(story, at, last[MONEY]):
                named = replace(quantity, span=(quantity.span[0], story.spans[at + 1][1]))
                _give_unit(story, at, named, story.quantities[last[MONEY]], ambiguous=False)
            elif (like := _said_again(story, at, last)) is not None:
                _give_unit(story, at, quantity, story.quantities[like])
            elif LENGTH in last and _is_leg(story, at, last[LENGTH]):
                _give_unit(story, at, quantity, story.quantities[last[LENGTH]])
            elif MONEY in last and _is_price(story, at):
                _give_unit(story, at, quantity, story.quantities[last[MONEY]])


def settle_pounds(story: Story) -> None:
    """Pounds that may be a weight or money follow the story's other amounts."""
    found = story.quantities
    money = [at for at in found if story.words[at] == MONEY]
    pounds = [at for at in money if found[at].unit == "GBP"]
    is_spent = any(story.word(at + 1) in ("for", "on") or story.word(at - 1) in SPENDING for at in pounds)
    is_outnumbered = len(pounds) * 2 + is_spent <= len(money)
    if pounds and is_outnumbered and all(found[at].ambiguous for at in pounds):
        for at in pounds:
            story.words[at] = MEASURE
            found[at] = replace(found[at], unit="pound")
    elif pounds:
        for at in [at for at in found if found[at].unit == "pound" and story.word(at + 1) == NUMBER]:
            # "Six pounds fifty."
            price = found[at].value + found[at + 1].value / 100
            _give_unit(
                story,
                at,
                replace(found[at], value=price, span=(found[at].span[0], found[at + 1].span[1])),
                found[pounds[0]],
            )


def _could_be_an_amount(story: Story, at: int) -> bool:
    return (story.number(at) or 0) >= 1 or story.word(at - 1) in ("at", "@")


def _give_unit(story: Story, at: int, number: Quantity, like: Quantity, *, ambiguous: bool = True) -> None:
    story.words[at] = STAND_INS[like.kind]
    story.quantities[at] = replace(number, kind=like.kind, unit=like.unit, ambiguous=ambiguous)


def _ends_list(story: Story, at: int) -> int | None:
    """Where the unit of "were 5, 8 and 2 miles" stands, if this number is in such a list."""
    is_listed = story.word(at - 1) in ("were", "of", ":") or (
        story.word(at - 1) == "," and story.word(at - 2) in AMOUNTS
    )
    for gap in range(at + 1, at + 2 * LONGEST_LIST, 2) if is_listed else ():
        last = gap + 1 + (story.word(gap + 1) == "and")
        if "and" in story.words[gap:last] and story.word(last) in AMOUNTS:
            return last if story.text[story.spans[last][0]].isalnum() else None
        if story.words[gap : gap + 2] != [",", NUMBER]:
            break
    return None


def _names_currency(story: Story, at: int, price: int) -> bool:
    """Whether a word that has other senses is the story's currency: "a 25 soles hat" after "16 soles"."""
    currency = story.quote(price, price + 1).split()[-1].lower()
    return currency.isalpha() and story.word(at + 1) == currency


def _said_again(story: Story, at: int, last: dict[str, int]) -> int | None:
    """Where the amount stands that this number puts right: "32 miles. Sorry, 23"."""
    amount = max((place for place in last.values() if place < at), default=None)
    if amount is None or at - amount > FURTHEST_LEG or story.word(at + 1) not in ENDS:
        return None
    if MEASURE in story.words[amount:at]:
        return None
    is_alike = (
        story.quantities[amount].value / 3 < story.quantities[at].value < story.quantities[amount].value * 3
    )
    is_announced = not story.cues_in(max(at - 3, amount), at).isdisjoint({Cue.CORRECTED, Cue.REVISED})
    return amount if is_alike and is_announced and story.word(at - 1) not in ("at", "by", "of") else None


def _is_price(story: Story, at: int) -> bool:
    if story.word(at + 1) in ("per", "a", "/") and RATE_UNITS.get(story.word(at + 2)) in METRES:
        return story.word(at - 1) in ("at", "@") and story.quantities[at].value < 2
    if story.word(at + 1) not in AFTER_A_PRICE:
        return False
    before = at - 1
    while story.word(before) in HEDGES or story.word(before) in (":", "me", "us"):
        before -= 1
    if story.word(before) in SPENDING or (story.word(before - 1) in HAGGLING and story.word(before) == "on"):
        return True
    if story.word(before) == "for":
        # "A massage for 300 baht and a snack for 220."
        sentence = story.clauses[at].sentence
        is_bought = story.is_naming(before - 1) and singular(story.words[before - 1]) not in NOT_BOUGHT_FOR
        is_a_sum = (
            story.quantities[at].value >= SMALLEST_BARE_PRICE and not 1900 < story.quantities[at].value < 2100
        )
        return is_bought and is_a_sum and MONEY in story.words[sentence.start : at]
    if story.word(before) in ("was", "were") or (story.word(before - 1), story.word(before)) == (
        "came",
        "to",
    ):
        before -= 1 + (story.word(before) == "to")
    elif story.quantities[at].value.as_tuple().exponent != -2 and story.word(before) not in BILLS:
        return False
    clause = story.clauses[at]
    return singular(story.word(before)) in GOODS and MONEY not in story.words[clause.start : clause.end]


def _is_leg(story: Story, at: int, last: int) -> bool:
    if (
        not 0 < at - last <= FURTHEST_LEG
        or story.word(at - 1) == "the"
        or story.quantities[at].value == 1
        or story.word(at + 2) == NUMBER
    ):
        return False
    before = at - 1 - (story.word(at - 1) in HEDGES - {"another"})
    if story.word(at + 1) in AFTER_A_LEG or (story.word(at + 1) == "the" and story.word(at + 2) in STAGES):
        return story.word(before) in ("and", "then", "another", ",") or Cue.TRAVELLED in story.cues[before]
    moved = Cue.TRAVELLED in story.cues[before] and Cue.HAD not in story.cues[before]
    return moved and not story.is_naming(at + 1) and story.word(at + 1) not in ("-", "x", "of")
