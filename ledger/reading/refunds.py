"""Money that came back or came off: refunds, returned deposits and discounts."""

from ...quantities.unit_names import METRES
from . import signs
from .claims import Claim, are_close, earlier
from .cues import Cue
from .story import Story

UNREAL = frozenset(
    {signs.SUPPOSED, signs.PLANNED, signs.FUTURE, signs.SKIPPED, signs.REPLACED, signs.DECLINED}
)
COMING_BACK = frozenset({Cue.REFUNDED, Cue.RETURNED, Cue.DISCOUNT, Cue.VOUCHER, Cue.HELD})
GETTING = frozenset({"got", "gave", "get", "sent", "getting", "paid", "handed", "took", "put"})


def subtract_refunds(story: Story, claims: list[Claim]) -> None:
    for index, claim in enumerate(claims):
        if claim.kind != "money" or (
            claim.amount > 0 and COMING_BACK.isdisjoint(claim.around | claim.afterword)
        ):
            continue
        paid = [
            old for old in earlier(claims, index) if old.counted and old.pot == claim.pot and old.amount > 0
        ]
        if claim.amount < 0:
            _subtract(claim, "money back", certain=bool(paid))
        elif claim.signs & UNREAL or claim.per in METRES:
            continue
        elif Cue.DISCOUNT in claim.leading | claim.trailing or (
            Cue.VOUCHER in claim.after and story.is_naming(claim.at + 1) and Cue.PAID not in claim.verb
        ):
            _discount(story, claim, paid)
        elif _is_refund(story, claim):
            _refund(story, claim, paid)
        elif claim.counted and _was_returned(claim):
            is_whole = Cue.HELD in claim.own and claim.sequel.isdisjoint({Cue.REPEATED, Cue.CONTRAST})
            claim.leave_out(
                "paid and then refunded", certain=is_whole and claim.next_at == claim.sentence.stop
            )


def _subtract(claim: Claim, why: str, *, certain: bool) -> None:
    claim.amount = -abs(claim.amount)
    claim.count(why, certain=certain)
    claim.explained |= {*COMING_BACK, Cue.OTHERS}


def _is_refund(story: Story, claim: Claim) -> bool:
    own = story.cues_in(claim.start, claim.at) | claim.leading | claim.after
    is_listed = not claim.names - {"refund"} or story.words[claim.at - 2 : claim.at] == ["and", "the"]
    if Cue.REFUNDED in own or (Cue.REFUNDED in claim.before and is_listed):
        return Cue.NEGATED not in own
    if Cue.RETURNED in claim.trailing:
        # Not the fare in "$20 there and $25 back".
        words = story.words[claim.start : claim.at]
        return not GETTING.isdisjoint(words) and ("paid" not in words or words[-1] in ("me", "us"))
    # Nor the one in "we came back on the $9 bus".
    is_of_money = Cue.RETURNED in claim.after or story.word(claim.at - 1) in ("the", "my", "our", "for")
    return Cue.RETURNED in own and is_of_money and own.isdisjoint({Cue.PAID, Cue.BILLED, Cue.JOURNEY})


def _refund(story: Story, claim: Claim, paid: list[Claim]) -> None:
    same = [old for old in paid if old.total == claim.total]
    is_its_object = Cue.REFUNDED in story.cues_in(claim.at - 2, claim.at) and claim.verb_at < claim.start
    is_a_price = Cue.KNOWN in claim.leading or not (
        is_its_object or claim.verb.isdisjoint({Cue.PRICED, Cue.PAID})
    )
    is_taken_back = story.word(claim.at - 2) == "returned" and story.is_naming(claim.at + 1)
    was_refunded = is_a_price and (is_taken_back or not claim.after.isdisjoint({Cue.REFUNDED, Cue.RETURNED}))
    if not same and (was_refunded or (is_a_price and not paid)):
        claim.leave_out("paid and then refunded", certain=False)
    elif any(old.total >= claim.total for old in paid):
        _subtract(claim, "refunded", certain=bool(same) or not is_a_price)
        for old in same:
            old.explained |= COMING_BACK
    else:
        _subtract(claim, "a refund of something that is not listed", certain=False)


def _was_returned(claim: Claim) -> bool:
    is_held = Cue.HELD in claim.own
    outcome = claim.sequel | claim.afterword if is_held else claim.sequel
    came_back = Cue.REFUNDED in outcome or (Cue.RETURNED in outcome and is_held)
    return came_back and outcome.isdisjoint({Cue.NEGATED, Cue.DECLINED})


def _discount(story: Story, claim: Claim, paid: list[Claim]) -> None:
    """A discount comes off the price before it, unless that price is what was paid in the end."""
    price = paid[0] if paid and are_close(paid[0], claim) else None
    words = story.words[claim.start : claim.at]
    if not price or "after" in words or (Cue.PAID in price.before and "with" in words) or words[-1:] == ["("]:
        claim.leave_out("a discount that is already in the price", certain="after" in words and bool(price))
    else:
        price.explained.add(Cue.DISCOUNT)
        _subtract(claim, "a discount", certain=Cue.DISCOUNT in claim.leading and price.total > claim.total)
