"""Weighs the signs around each amount, to decide whether it was really paid or travelled."""

from heapq import nlargest
from itertools import pairwise

from . import signs
from .claims import Claim, are_close, by_pot, measure_scales
from .counts import TIME_UNITS
from .cues import Cue
from .evidence import signs_of
from .lexicon import CHARGES, DEAR_GOODS, NEEDS, VAGUE_GOODS, VEHICLES
from .story import LENGTH, PERCENT, VERBS, Story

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
DWARFING = 4
"""A price this many times any other counts only if something says that it was paid."""
SURE_CHARGES = CHARGES - {"fine", "deposit", "entry", "admission"}
"""What is added to a bill unasked."""
FARES = VEHICLES | {"seat", "fare"}
SLIGHT = 0.5
"""A price below this share of the largest is seldom one that was turned down."""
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
        if not claim.counted and not claim.certain and _is_an_ordinary_price(story, claim):
            claim.count("it may be only a general statement", certain=False)
        elif not claim.counted and not claim.certain:
            claim.certain = _is_borne_out_by_size(claim)
        elif claim.counted and not claim.certain and _is_an_unopposed_purchase(claim):
            claim.count("a small cost that nothing speaks against")
        elif claim.counted and _is_refused_by_implication(story, claim):
            claim.leave_out("it seems to have been passed over", certain=False)
    for claim, following in pairwise(claims):
        _share_fate(story, claim, following)
    for pot in by_pot(claims):
        if len(pot) >= 3:
            _weigh_outlier(story, *nlargest(2, pot, key=lambda claim: claim.size))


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
        # "We were 3 miles from the border" places the writer, and leads nowhere.
        is_visit &= not (Cue.WRITER in claim.before and Cue.PRICED in claim.verb)
    else:
        is_sure = any(other.certain and other.sentence == claim.sentence for other in paid)
        has_a_fare = any(
            other.sentence == claim.sentence and (other.names | claim.names) & FARES for other in paid
        )
        is_general = has_a_fare and not claim.signs.isdisjoint(TIMELESS)
        is_visit = is_sure and (signs.HEADING in claim.signs or claim.signs <= {signs.OURS} or is_general)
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


def _is_an_ordinary_price(story: Story, claim: Claim) -> bool:
    """Read "the temple charges $3": a price that is not dear and not refused is told because it was paid."""
    against = {sign for sign in claim.signs if sign.money < -1}
    if not claim.names.isdisjoint(SURE_CHARGES):
        against -= {signs.PRICE_TAG}
    if story.word(claim.verb_at) in ("asks", "asked") and not claim.is_anothers and claim.scale < SLIGHT:
        against = against - {signs.QUOTED} | {signs.PRESENT}
    is_a_rate = story.word(claim.at + 1) == "a" and Cue.EACH not in claim.trailing
    if (
        claim.kind != "money"
        or is_a_rate
        or not against
        or not against <= TIMELESS | {signs.OTHERS, signs.DENIED}
    ):
        return False
    is_taken = Cue.WRITER in claim.sequel and not claim.sequel.isdisjoint({Cue.PAID, Cue.HAD})
    is_reached = (
        story.word(claim.verb_at - 1) == "which" and LENGTH in story.words[claim.sentence.start : claim.at]
    )
    is_modest = 0 < claim.scale <= 1 or (is_reached and not claim.names.isdisjoint(DEAR_GOODS))
    is_refused = _may_be_refused(claim)
    if is_modest and not claim.names.isdisjoint(SURE_CHARGES):
        is_refused = Cue.DECLINED in claim.around
    return (is_taken or is_modest) and not is_refused and claim.per not in TIME_UNITS


def _is_an_unopposed_purchase(claim: Claim) -> bool:
    """Read "a shop fitted new pads for $41": a known thing, a slight price, and nothing against it."""
    is_opposed = any(sign.money < -1 for sign in claim.signs) or signs.UNTENSED in claim.signs
    is_opposed |= Cue.WRITER in claim.sequel and Cue.WRITER not in claim.before
    is_slight = 0 < claim.scale < SLIGHT
    return signs.GOODS in claim.signs and is_slight and not is_opposed and not _may_be_refused(claim)


def _may_be_refused(claim: Claim) -> bool:
    return not claim.around.isdisjoint(REFUSING) or Cue.DECLINED in claim.afterword


def _share_fate(story: Story, claim: Claim, following: Claim) -> None:
    """In "the cruise, 45 miles and $79, was cancelled", neither counts."""
    is_paired = following.at == claim.at + 2 and story.words[claim.at + 1] in ("and", "for", ",")
    is_off = not following.counted and signs.DECLINED in following.signs
    if (
        is_paired
        and is_off
        and claim.kind != following.kind
        and claim.counted
        and Cue.TRAVELLED not in claim.verb
    ):
        claim.leave_out(following.why, certain=False)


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
    is_a_bill = (claim.names and claim.names <= NEEDS) or PERCENT in story.words[claim.at : claim.reach.stop]
    if is_taken or is_a_bill or not claim.around.isdisjoint(ARITHMETIC):
        return False
    is_unclaimed = (
        not claim.certain
        and signs.DEED not in claim.signs
        and claim.scale > DWARFING
        and Cue.ACTED in claim.verb
    )
    if is_unclaimed or Cue.CONTRAST in claim.sequel:
        return True
    is_a_statement = Cue.LINK in story.cues_in(claim.end, claim.end + 1) and not VERBS.isdisjoint(
        claim.sequel
    )
    is_last = claim.next_at == claim.sentence.stop
    runs_on = (
        Cue.PRICED in claim.verb
        and Cue.WRITER in claim.after
        and "for" not in story.words[claim.at : claim.end]
    )
    return is_last and claim.scale > STRIKING and (Cue.WRITER in claim.sequel or is_a_statement or runs_on)


def _weigh_outlier(story: Story, largest: Claim, second: Claim) -> None:
    """Figures that people only marvel at tend to dwarf their own."""
    is_expected = signs.JOURNEY in largest.signs or not largest.names.isdisjoint(VEHICLES | DEAR_GOODS)
    lead = story.cues_in(largest.sentence.start, largest.at)
    is_expected |= signs.TRAVELLED in largest.signs and Cue.WRITER in lead and Cue.OTHERS not in lead
    if is_expected and not largest.is_anothers and largest.size < second.size * max(OUTLIERS):
        return
    if sign := next((sign for times, sign in OUTLIERS.items() if largest.size >= second.size * times), None):
        if Cue.AWAY in largest.trailing:
            largest.signs.discard(signs.VISITED)
        largest.signs.add(signs.ANOTHERS_FEAT if largest.is_anothers else sign)
        _weigh(largest)
        largest.certain = largest.certain and largest.counted
