"""The best reading's guess at which amounts were not spent or travelled. Any other amount counts."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from .claims import Claim
from .patterns import Pattern
from .story import REACH

SKIPPED = "it was skipped"

FAR_MORE = 8
PEERS = 3
SMALL, DEARER = 0.1, 1.75

_DONE = Pattern("(<paid> | <went> | bought) (<about> | <the> | WORD | <at> | me | us){0,3} $")
_AWAY = Pattern("^ (away | ahead | off | from (?! ANY{1,4} to | my | our | home))")
_LEG = Pattern("^ (walk | swim | run | stroll | ride | on foot | to the)")
_LAPS = Pattern("(laps | lengths) (of | <at>) <the>? $")
_WE_PAID = Pattern("(<we> | and | ^) WORD? (<paid> | bought | got | ordered | booked | gave) ANY{0,12} $")
_BILLED = Pattern(
    """(<paid> | (<we> | ^) <bought> | paying | spending) ANY{0,9} $
    | (<cost> | came to | charged | ran | ':' | '(') (me | us)? (<about> | another | an extra)? $
    | ^ (<the>? (WORD | NUMBER | <at> | '+'){0,5} (?! PAST | <at>) ANY)? $"""
)
_CONTRAST = Pattern(
    "^ (?! ANY* <paid>) (ANY{0,6} (so | but) | ANY{0,10} (<we> | ',' | and) (<not> | passed))"
)


class Rule(NamedTuple):
    why: str
    applies: Callable[[Claim], bool]


def _says(side: Literal["before", "after"], source: str) -> Callable[[Claim], bool]:
    pattern = Pattern(source)
    return lambda claim: pattern.occurs_in(getattr(claim, side))


def _is_a_height(claim: Claim) -> bool:
    """Metres and feet are mostly heights."""
    is_leg = _DONE.occurs_in(claim.before) or _LEG.occurs_in(claim.after) or _LAPS.occurs_in(claim.before)
    return claim.sentence.words[claim.at] == "SIZE" and not is_leg


def _lies_away(claim: Claim) -> bool:
    """Money spent there makes it a leg: "the museum was 2 miles away and cost $32"."""
    is_away = not claim.is_money and _AWAY.occurs_in(claim.after)
    return is_away and not (_DONE.occurs_in(claim.before) or _is_priced(claim))


def _is_too_far(claim: Claim) -> bool:
    is_far = not claim.is_money and claim.scale > FAR_MORE and claim.peers > 1
    return is_far and not (_DONE.occurs_in(claim.before) or _is_priced(claim))


def _is_priced(claim: Claim) -> bool:
    return "MONEY" in claim.sentence.words[max(claim.at - REACH, 0) : claim.at + REACH]


def _may_be_a_price_tag(claim: Claim) -> bool:
    """Prices that are told of but not paid are mostly whole, and have no "we paid" before them."""
    return claim.is_money and claim.scale > 0 and not claim.amount % 1 and not _WE_PAID.occurs_in(claim.lead)


def _is_dear_and_unpaid(claim: Claim) -> bool:
    is_dear = claim.scale > DEARER and claim.peers >= PEERS
    return is_dear and _may_be_a_price_tag(claim) and not _BILLED.occurs_in(claim.before)


def _is_turned_down(claim: Claim) -> bool:
    return _may_be_a_price_tag(claim) and claim.scale > SMALL and _CONTRAST.occurs_in(claim.after)


def _is_a_weight(claim: Claim) -> bool:
    """Such pounds as nothing shows to be money, in a story that has no other sterling."""
    return claim.pot == "GBP" and claim.quantity.ambiguous and claim.peers == 0 and claim.others > 1


RULES = (
    Rule("it is denied", _says("before", "(?! no | nothing) <not> ANY{0,5} $")),
    Rule("it is only supposed", _says("before", "<would> (?! <paid>) ANY{0,6} $ | (we'd | i'd) have")),
    Rule("it is a plan or a quote", _says("before", "<planned>")),
    Rule("it is what was left", _says("after", "^ (left | remaining | to go (',' | $))")),
    Rule("it is a comparison", _says("before", "(instead of | than | down from | under) pay? <the>? $")),
    Rule("it is a height or a size", _is_a_height),
    Rule("it is a weight", _is_a_weight),
    Rule("it is where something lies", _lies_away),
    Rule("it is a deposit, which comes back", _says("after", "^ WORD? (deposit | hold)")),
    Rule("it is far longer than any leg", _is_too_far),
    Rule("it is dear, and nobody is said to pay it", _is_dear_and_unpaid),
    Rule("it seems to have been turned down", _is_turned_down),
)


def leave_out_skipped(claims: Sequence[Claim]) -> None:
    for claim in claims:
        if "skipped " in claim.before:
            claim.leave_out(SKIPPED)


def guess_roles(claims: Sequence[Claim]) -> None:
    for claim in claims:
        if claim.counted and (rule := next((rule for rule in RULES if rule.applies(claim)), None)):
            claim.leave_out(rule.why)
