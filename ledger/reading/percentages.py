"""Tips, taxes and discounts that are given as a percentage of a price."""

from bisect import bisect

from ...quantities.formatting import format_money, rounded
from .claims import NEARBY, Claim, passage_at
from .cues import Cue
from .lexicon import words_of
from .story import PERCENT, Story

ADDING = words_of("plus + left added")
ADDED = words_of("added top extra")
BEFORE_A_BASE = words_of("a an the on off my our")
UNPAID = frozenset({Cue.SKIPPED, Cue.SUPPOSED, Cue.NEGATED, Cue.ELSEWHEN, Cue.QUOTED})
FURTHEST_BASE = 15


def find_percentages(story: Story, claims: list[Claim]) -> list[Claim]:
    """A claim for each such percentage, with its amount worked out."""
    prices = [claim for claim in claims if claim.kind == "money"]
    places = [claim.at for claim in prices]
    found = []
    for at in story.quantities:
        if story.words[at] == PERCENT:
            index = bisect(places, at)
            before, after = prices[max(index - NEARBY, 0) : index], prices[index : index + 1]
            found.append(_percentage(story, at, before, after[0] if after else None))
    return [claim for claim in found if claim]


def _percentage(story: Story, at: int, before: list[Claim], following: Claim | None) -> Claim | None:
    clause = story.clauses[at]
    start = max(clause.start, before[-1].at + 1 if before else 0)
    label = _label(story, at, range(max(start, at - 5), min(at + 4, clause.end)))
    base = next((old for old in reversed(before) if old.counted), None)
    if following and following.sentence != clause.sentence:
        following = None
    if following and following.at - at <= 5 and story.word(following.at - 1) in BEFORE_A_BASE:
        base, following = following, None
    if (
        not label
        or not base
        or not base.counted
        or clause.sentence.start - base.sentence.stop > FURTHEST_BASE
    ):
        return None
    amount = rounded(base.total * story.quantities[at].value / 100, 2) * (-1 if label == "discount" else 1)
    claim = Claim(
        "money", amount, base.unit, story.spans[at], passage_at(story, at), label, is_percentage=True
    )
    claim.at, claim.start, claim.end, claim.sentence = at, start, clause.end, clause.sentence
    claim.count(f"of {format_money(base.total, base.unit)}")
    if following and following.amount == abs(amount):
        claim.leave_out("its amount is given")
    else:
        _settle(story, claim, base)
    return claim


def _label(story: Story, at: int, near: range) -> str:
    """What the percentage is, or nothing if it is no part of a bill."""
    words = story.words[near.start : near.stop]
    if "discount" in words or any(Cue.DISCOUNT in cues for cues in story.cues_beside(at)):
        return "discount"
    surcharges = (
        story.words[word]
        for word in sorted(near, key=lambda word: abs(word - at - 1))
        if Cue.SURCHARGE in story.cues[word]
    )
    label = next(surcharges, "tip" if story.word(at - 1) in ADDING else "")
    return "tip" if label.startswith("tip") else label


def _settle(story: Story, claim: Claim, base: Claim) -> None:
    lead = story.words[claim.start : claim.at]
    is_off = claim.amount < 0
    is_included = Cue.ALREADY_IN in story.cues_in(claim.start, claim.end) and "not" not in lead
    if (
        is_included
        or "after" in lead
        or ("with" in lead and not is_off and ADDED.isdisjoint(story.words[claim.at : claim.end]))
    ):
        claim.leave_out("already in the price", certain=is_included or "after" in lead)
    elif not story.cues_in(claim.start, claim.at).isdisjoint(UNPAID):
        claim.leave_out("does not seem to have been paid", certain=False)
    elif is_off and base.at < claim.at and (Cue.PAID in base.before or lead[-1:] == ["("]):
        claim.leave_out("a discount that seems to be in the price already", certain=False)
    elif is_off or base.sentence != claim.sentence or PERCENT in story.words[base.at : claim.at]:
        claim.doubt("it is unclear which price this applies to")
    elif not base.certain:
        claim.doubt("the price that it applies to is in doubt")
