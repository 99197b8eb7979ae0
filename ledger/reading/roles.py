"""Weighs the signs around each amount, to decide whether it was really paid or travelled."""

from heapq import nlargest
from itertools import pairwise

from . import signs
from .claims import Claim, are_close, by_pot, measure_scales
from .cues import Cue
from .evidence import signs_of
from .lexicon import DEAR_GOODS, VAGUE_GOODS
from .story import VERBS, Story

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
    | {signs.UNTENSED, signs.DEED, signs.ON_OFFER, signs.TRACK_UNIT, signs.SUBJECT}
)
DEEDS = frozenset(
    {signs.PAID, signs.TRAVELLED, signs.HAD, signs.ACCEPTED, signs.CENTS, signs.VISITED, signs.ENJOYED}
    | {signs.JOURNEY, signs.HEADING}
)
"""Without one of these, a second thought is enough for doubt."""
TIMELESS = frozenset({signs.PRESENT, signs.HABITUAL, signs.UNTENSED})
ONLY_A_PLACE = TIMELESS | {signs.AWAY, signs.DEED}
"""Signs against a length that mean nothing once the place is known to have been visited."""
REFUSING = frozenset({Cue.DECLINED, Cue.SETBACK, Cue.NEGATED, Cue.SKIPPED, Cue.CONTRAST, Cue.MADE_DO})
FORGONE = frozenset({signs.PLANNED, signs.QUOTED, signs.ADMIRED, signs.SETBACK})
ARITHMETIC = frozenset(
    {Cue.SURCHARGE, Cue.SHARED, Cue.REFUNDED, Cue.RETURNED, Cue.HELD, Cue.TOTAL, Cue.GRAND_TOTAL}
)
"""Cues of a remark that works on a price, and so does not refuse it."""
TAKEN = frozenset({signs.PAID, signs.ACCEPTED, signs.ENJOYED})
STRIKING = 2
"""A price this many times any other is more often turned down than paid, if the writer remarks on it."""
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
            is_writers = Cue.WRITER in story.cues_in(claim.sentence.start, claim.at) and not claim.is_anothers
            if is_writers and story.word(claim.verb_at) in ("pay", "buy", "spend"):
                claim.signs.add(signs.PAID)
    # Where metres were swum or rowed, a bare "1,500 m" is one more leg.
    units = {
        claim.unit for claim in claims if signs.TRAVELLED in claim.signs and signs.THING not in claim.signs
    }
    for claim in claims:
        if signs.LIST_ITEM in claim.signs and claim.unit in units and not story.is_naming(claim.at + 1):
            claim.signs.discard(signs.THING)
        _weigh(claim)
    for index, claim in enumerate(claims):
        if claim.kind == "money" and not claim.signs.isdisjoint(TIMELESS) and index:
            _weigh_admission(story, claim, claims[index - 1])
    for index, claim in enumerate(claims):
        if signs.AWAY in claim.signs or (claim.kind == "length" and not claim.certain):
            _weigh_visit(claim, claims[max(index - 1, 0) : index + 2])
    for claim, following in pairwise(claims):
        if not claim.counted and not claim.certain:
            claim.certain = _gave_way_to(story, claim, following)
    measure_scales(claims)
    for claim in claims:
        if not claim.counted and not claim.certain:
            claim.certain = _is_borne_out_by_size(claim)
        elif claim.counted and _is_refused_by_implication(story, claim):
            claim.leave_out("it seems to have been passed over", certain=False)
    for pot in by_pot(claims):
        if len(pot) >= 3:
            _weigh_outlier(*nlargest(2, pot, key=lambda claim: claim.size))


def _weigh(claim: Claim) -> None:
    is_money = claim.kind == "money"
    weights = sorted((sign.money if is_money else sign.length, sign.why) for sign in claim.signs) or [(0, "")]
    unsaid = f"it does not say that this was {'paid' if is_money else 'travelled'}"
    score = sum(weight for weight, _ in weights)
    (against, why_not), (support, why) = weights[0], weights[-1]
    if score < 0 and against < -1:
        is_clear = score <= -CONVINCING and against <= -DECISIVE and _is_corroborated(claim, weights)
        claim.leave_out(why_not, certain=is_clear)
    elif against <= -TROUBLING or (
        claim.signs.isdisjoint(DEEDS) and not claim.signs.isdisjoint(SECOND_THOUGHTS)
    ):
        claim.count(f"it may be {why_not}" if against < -1 else unsaid, certain=False)
    elif score < CONVINCING and (support < CONVINCING or against < -1):
        claim.count(unsaid, certain=False)
    else:
        claim.count(why)


def _is_corroborated(claim: Claim, weights: list[tuple[int, str]]) -> bool:
    if not claim.signs.isdisjoint({signs.ACCEPTED, signs.HEADED, signs.AWAY}):
        return False
    if signs.PAID in claim.signs:
        return not claim.signs.isdisjoint(UNDOING)
    # "They wanted $60 and what could I do" may end either way.
    is_open = claim.signs.isdisjoint(PLAIN_ALONE | {signs.SETBACK}) and Cue.LINK in claim.sequel
    if is_open and not claim.signs.isdisjoint({signs.QUOTED, signs.ADMIRED}):
        return False
    # What a companion wanted is often bought for them.
    needed = 3 if {signs.ADMIRED, signs.OTHERS} <= claim.signs else 2
    # A mere hint settles nothing about what is otherwise listed as done.
    least = TROUBLING if signs.LIST_ITEM in claim.signs else 2
    return not claim.signs.isdisjoint(PLAIN_ALONE) or sum(-weight >= least for weight, _ in weights) >= needed


def _weigh_admission(story: Story, claim: Claim, leg: Claim) -> None:
    """In "2 miles to the zoo, where entry is $9.", no words are left in which to turn it down."""
    is_arrival = leg.kind == "length" and leg.sentence == claim.sentence
    is_unremarked = claim.at + 2 >= claim.sentence.stop and claim.afterword.isdisjoint(REFUSING)
    if (
        is_arrival
        and is_unremarked
        and claim.names & VAGUE_GOODS
        and story.word(claim.verb_at) in ("is", "are")
    ):
        claim.signs = claim.signs - TIMELESS | {signs.ADMITTED}
        _weigh(claim)


def _weigh_visit(claim: Claim, neighbours: list[Claim]) -> None:
    """A place "2 miles away" was gone to if something was paid there."""
    paid = [other for other in neighbours if other.kind == "money" and other.counted]
    if signs.AWAY in claim.signs:
        is_visit = any(other.sentence.stop > claim.at and are_close(claim, other) for other in paid)
    else:
        is_sure = any(other.certain and other.sentence == claim.sentence for other in paid)
        is_visit = is_sure and (signs.HEADING in claim.signs or claim.signs <= {signs.OURS})
    if is_visit:
        claim.signs = claim.signs - ONLY_A_PLACE | {signs.VISITED}
        _weigh(claim)


def _gave_way_to(story: Story, claim: Claim, other: Claim) -> bool:
    """Read "they wanted $90, so we took the $4 bus" and "the plan was 30 km but I rode 24 km"."""
    if claim.signs.isdisjoint(FORGONE) or not claim.signs.isdisjoint({signs.PAID, signs.ACCEPTED}):
        return False
    is_taken = other.counted and other.certain and other.verb_at > claim.at and Cue.WRITER in other.before
    is_lesser = other.sentence == claim.sentence and other.pot == claim.pot and other.size < claim.size
    return is_taken and is_lesser and Cue.CONTRAST in story.cues_in(claim.at, other.at)


def _is_borne_out_by_size(claim: Claim) -> bool:
    """Being the largest is the second sign that a decisive one needs, unless a deed speaks for it."""
    against = min(sign.money if claim.kind == "money" else sign.length for sign in claim.signs)
    is_done = not claim.signs.isdisjoint(
        {signs.PAID, signs.ACCEPTED, signs.TRAVELLED, signs.HAD, signs.HEADED}
    )
    return claim.is_dear and against <= -DECISIVE and not is_done


def _is_refused_by_implication(story: Story, claim: Claim) -> bool:
    """Read "the photo was $180 and I can see him fine from here": dear, only stated, and then remarked on."""
    if claim.kind != "money" or not claim.is_dear or claim.per or not claim.names.isdisjoint(DEAR_GOODS):
        return False
    is_taken = Cue.WRITER in claim.before or not claim.signs.isdisjoint(TAKEN)
    if is_taken or not claim.around.isdisjoint(ARITHMETIC):
        return False
    if Cue.CONTRAST in claim.sequel:
        return True
    is_a_statement = Cue.LINK in story.cues_in(claim.end, claim.end + 1) and not VERBS.isdisjoint(
        claim.sequel
    )
    is_last = claim.next_at == claim.sentence.stop
    return is_last and claim.scale > STRIKING and (Cue.WRITER in claim.sequel or is_a_statement)


def _weigh_outlier(largest: Claim, second: Claim) -> None:
    """Figures that people only marvel at tend to dwarf their own."""
    is_expected = signs.JOURNEY in largest.signs or not largest.names.isdisjoint(DEAR_GOODS)
    if is_expected and not largest.is_anothers and largest.size < second.size * max(OUTLIERS):
        return
    if sign := next((sign for times, sign in OUTLIERS.items() if largest.size >= second.size * times), None):
        largest.signs.add(signs.ANOTHERS_FEAT if largest.is_anothers else sign)
        _weigh(largest)
        largest.certain = largest.certain and largest.counted
