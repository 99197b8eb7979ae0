"""Weighs the signs around each amount, to decide whether it was really paid or travelled."""

from heapq import nlargest

from . import signs
from .claims import Claim, by_pot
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
SECOND_THOUGHTS = frozenset(
    {
        signs.DENIED,
        signs.CONTRASTED,
        signs.HINTED,
        signs.HEARSAY,
        signs.COMMENTED,
        signs.UNTENSED,
        signs.DEED,
        signs.ON_OFFER,
    }
)
DEEDS = frozenset({signs.PAID, signs.TRAVELLED, signs.HAD, signs.ACCEPTED, signs.HEADING, signs.CENTS})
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
    for pot in by_pot(claims):
        if len(pot) >= 3:
            _weigh_outlier(*nlargest(2, pot, key=lambda claim: claim.size))


def _weigh(claim: Claim) -> None:
    is_money = claim.kind == "money"
    weights = sorted((sign.money if is_money else sign.length, sign.why) for sign in claim.signs) or [(0, "")]
    score = sum(weight for weight, _ in weights)
    (against, why_not), (support, why) = weights[0], weights[-1]
    if score < 0 and against < -1:
        is_contradicted = not claim.signs.isdisjoint({signs.ACCEPTED, signs.HEADED}) or (
            signs.PAID in claim.signs and claim.signs.isdisjoint(UNDOING)
        )
        claim.leave_out(
            why_not, certain=score <= -CONVINCING and against <= -DECISIVE and not is_contradicted
        )
    elif against <= -TROUBLING or (
        claim.signs.isdisjoint(DEEDS) and not claim.signs.isdisjoint(SECOND_THOUGHTS)
    ):
        claim.count(f"it may be {why_not if against < 0 else signs.COMMENTED.why}", certain=False)
    elif score < CONVINCING and (support < CONVINCING or against < -1):
        claim.count(f"it does not say that this was {'paid' if is_money else 'travelled'}", certain=False)
    else:
        claim.count(why)


def _weigh_outlier(largest: Claim, second: Claim) -> None:
    """Figures that people only marvel at tend to dwarf their own."""
    if sign := next((sign for times, sign in OUTLIERS.items() if largest.size >= second.size * times), None):
        largest.signs.add(signs.ANOTHERS_FEAT if largest.is_anothers else sign)
        _weigh(largest)
        largest.certain = largest.certain and largest.counted
