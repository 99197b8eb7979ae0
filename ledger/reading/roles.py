"""Weighs the signs around each amount, to decide whether it was really paid or travelled."""

from heapq import nlargest

from . import signs
from .claims import Claim, are_close, by_pot
from .evidence import signs_of
from .story import Story

CONVINCING = 3
"""How far the signs must lean, either way, for the role to be certain."""
DECISIVE = 6
"""An amount is left out for certain only on a sign that weighs this much alone."""
TROUBLING = 3
"""An amount is never counted for certain against a sign that weighs this much."""
UNDOING = frozenset({signs.REPLACED, signs.SKIPPED, signs.SUPPOSED})
"""The only signs that can settle that "paid $5" was not paid."""
PLAIN_ALONE = UNDOING | {
    signs.BUDGET,
    signs.SIZE,
    signs.SMALL_UNIT,
    signs.VERTICAL,
    signs.DECLINED,
    signs.TREATED,
}
"""Any other sign rests on a word with several senses, so it needs a second one."""
SECOND_THOUGHTS = frozenset(
    {signs.DENIED, signs.CONTRASTED, signs.HINTED, signs.HEARSAY, signs.COMMENTED}
    | {signs.UNTENSED, signs.DEED, signs.ON_OFFER, signs.TRACK_UNIT}
)
DEEDS = frozenset(
    {signs.PAID, signs.TRAVELLED, signs.HAD, signs.ACCEPTED, signs.CENTS, signs.VISITED}
    | {signs.JOURNEY, signs.HEADING}
)
"""Without one of these, a second thought is enough for doubt."""
OUTLIERS = {100: signs.ENORMOUS, 12: signs.HUGE}
"""By how many times the next largest amount it is."""


def settle_roles(story: Story, claims: list[Claim]) -> None:
    for claim in claims:
        claim.signs = signs_of(story, claim)
    # The present tense sets an amount apart only from a story that is told in the past.
    present = [claim for claim in claims if signs.PRESENT in claim.signs]
    if len(present) * 2 >= len(claims):
        for claim in present:
            claim.signs = claim.signs - {signs.PRESENT, signs.HABITUAL} | {signs.UNTENSED}
    for claim in claims:
        _weigh(claim)
    for index, claim in enumerate(claims):
        if signs.AWAY in claim.signs:
            _weigh_visit(claim, claims[max(index - 1, 0) : index + 2])
    for pot in by_pot(claims):
        if len(pot) >= 3:
            _weigh_outlier(*nlargest(2, pot, key=lambda claim: claim.size))


def _weigh(claim: Claim) -> None:
    is_money = claim.kind == "money"
    weights = sorted((sign.money if is_money else sign.length, sign.why) for sign in claim.signs) or [(0, "")]
    score = sum(weight for weight, _ in weights)
    (against, why_not), (support, why) = weights[0], weights[-1]
    if score < 0 and against < -1:
        is_clear = score <= -CONVINCING and against <= -DECISIVE and _is_corroborated(claim, weights)
        claim.leave_out(why_not, certain=is_clear)
    elif against <= -TROUBLING or (
        claim.signs.isdisjoint(DEEDS) and not claim.signs.isdisjoint(SECOND_THOUGHTS)
    ):
        claim.count(f"it may be {why_not if against < 0 else signs.ON_OFFER.why}", certain=False)
    elif score < CONVINCING and (support < CONVINCING or against < -1):
        claim.count(f"it does not say that this was {'paid' if is_money else 'travelled'}", certain=False)
    else:
        claim.count(why)


def _is_corroborated(claim: Claim, weights: list[tuple[int, str]]) -> bool:
    if not claim.signs.isdisjoint({signs.ACCEPTED, signs.HEADED, signs.AWAY}):
        return False
    if signs.PAID in claim.signs:
        return not claim.signs.isdisjoint(UNDOING)
    return not claim.signs.isdisjoint(PLAIN_ALONE) or (len(weights) > 1 and weights[1][0] < -1)


def _weigh_visit(claim: Claim, neighbours: list[Claim]) -> None:
    """A place "2 miles away" was gone to if something was paid there."""
    paid = [other for other in neighbours if other.kind == "money" and other.counted]
    if any(other.sentence.stop > claim.at and are_close(claim, other) for other in paid):
        claim.signs = claim.signs - {signs.AWAY, signs.DEED} | {signs.VISITED}
        _weigh(claim)


def _weigh_outlier(largest: Claim, second: Claim) -> None:
    """Figures that people only marvel at tend to dwarf their own."""
    if sign := next((sign for times, sign in OUTLIERS.items() if largest.size >= second.size * times), None):
        largest.signs.add(signs.ANOTHERS_FEAT if largest.is_anothers else sign)
        _weigh(largest)
        largest.certain = largest.certain and largest.counted
