"""Numbers whose unit goes without saying: "parking was 12", "9 miles out and 11 back"."""

from dataclasses import replace

from ...quantities import Quantity
from .cues import Cue
from .lexicon import GOODS, HEDGES, singular, words_of
from .story import AMOUNTS, LENGTH, MEASURE, MONEY, NUMBER, Story

AFTER_A_PRICE = words_of(". , ; ) ! and for on each plus so but with") | {"", "\n"}
AFTER_A_LEG = words_of("back home to more on down up out")
SPENDING = words_of("paid spent tipped cost charged")
BILLS = words_of("parking lunch dinner breakfast gas fuel coffee tip tolls food snacks")
FURTHEST_LEG = 25


def supply_units(story: Story) -> None:
    """Give such a number the unit last used. It is marked ambiguous, so it is never certain."""
    last = {story.words[at]: at for at in reversed(story.quantities) if story.words[at] in AMOUNTS}
    for at, quantity in story.quantities.items():
        if story.words[at] in last:
            last[story.words[at]] = at
        elif story.words[at] == NUMBER and (story.number(at) or 0) >= 1:
            if LENGTH in last and _is_leg(story, at, last[LENGTH]):
                _give_unit(story, at, quantity, last[LENGTH])
            elif MONEY in last and _is_price(story, at):
                _give_unit(story, at, quantity, last[MONEY])


def settle_pounds(story: Story) -> None:
    """Pounds that may be a weight are money only in a story that counts no other money."""
    money = [at for at in story.quantities if story.words[at] == MONEY]
    if any(story.quantities[at].unit == "GBP" and not story.quantities[at].ambiguous for at in money):
        return
    pounds = [at for at in money if story.quantities[at].unit == "GBP"]
    if len(pounds) * 2 < len(money):
        for at in pounds:
            story.words[at] = MEASURE


def _give_unit(story: Story, at: int, number: Quantity, like: int) -> None:
    model = story.quantities[like]
    story.words[at] = story.words[like]
    story.quantities[at] = replace(number, kind=model.kind, unit=model.unit, ambiguous=True)


def _is_price(story: Story, at: int) -> bool:
    if story.word(at + 1) not in AFTER_A_PRICE:
        return False
    before = at - 1
    while story.word(before) in HEDGES or story.word(before) in (":", "me", "us"):
        before -= 1
    if story.word(before) in SPENDING:
        return True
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
    if story.word(at + 1) in AFTER_A_LEG:
        return story.word(before) in ("and", "then", "another", ",") or Cue.TRAVELLED in story.cues[before]
    moved = Cue.TRAVELLED in story.cues[before] and Cue.HAD not in story.cues[before]
    return moved and not story.is_naming(at + 1) and story.word(at + 1) not in ("-", "x", "of")
