"""The best reading's guess at which amounts were not spent or travelled. Any other amount counts."""

from collections.abc import Callable, Sequence

from .claims import Claim
from .patterns import Pattern
from .story import REACH

NOT_SPENT = "it was not spent"

# Each is an amount's size against the largest other one of its kind.
NOT_TRIFLING, DEAR, FAR = 0.1, 1.75, 8
MANY_PRICES = 3
"""Among fewer others, the dearest is simply the main cost."""

_NOT_SPENT = Pattern(
    "skipped | (would have (cost | been) | budget ANY{0,6} was | instead of | down from) <about>? $"
)
_DENIED = Pattern("(?! no | nothing) <not> ANY{0,5} $")
_SUPPOSED = Pattern("<would> (?! <paid>) ANY{0,6} $ | (we'd | i'd) have")
_PLANNED = Pattern("<planned>")
_LIMIT = Pattern("^ (<planned> | max | left | remaining | to go (',' | $))")
_COMPARED = Pattern("(instead of | than | under) pay? <the>? $")
_DEPOSIT = Pattern("^ WORD? (deposit | hold)")

_DONE = Pattern("(<paid> | <went> | bought) (<about> | <the> | WORD | <at> | me | us){0,3} $")
_WE_WENT = Pattern("(<we> | ^) WORD? <went> ANY{0,4} $")
_LAPS = Pattern("(laps | lengths) <at> <the>? $")
_ON_FOOT = Pattern("^ (walk | swim | run | stroll | ride | on foot | to the)")
_AWAY = Pattern("^ (away | ahead | off | long | wide | from (?! ANY{1,4} to | my | our | home))")
_DESCRIBED = Pattern("(is | are | PAST | said | says | does | has | have) ANY{0,4} $")
_LEADS = Pattern("^ ANY{0,2} (to | home | back | from | into | <at> the | by | each | round)")
_BUT = Pattern("^ ANY{0,8} but")

_WE_PAID = Pattern("(<we> | and | ^) WORD? (<paid> | bought | got | ordered | booked | gave) ANY{0,12} $")
_BILLED = Pattern(
    """(<paid> | (<we> | ^) <bought> | paying | spending) ANY{0,9} $
    | (<cost> | came to | charged | ran | ':' | '(') (me | us)? (<about> | another | an extra)? $
    | ^ (<the>? (WORD | NUMBER | <at> | '+'){0,5} (?! PAST | <at>) ANY)? $"""
)
_CONTRAST = Pattern(
    "^ (?! ANY* <paid>) (ANY{0,6} (so | but) | ANY{0,10} (<we> | ',' | and) (<not> | passed))"
)


def leave_out_unspent(claims: Sequence[Claim]) -> None:
    """The one rule that plain forms need too."""
    for claim in claims:
        if _NOT_SPENT.occurs_in(claim.before):
            claim.leave_out(NOT_SPENT)


def guess_roles(claims: Sequence[Claim]) -> None:
    for claim in claims:
        rules = RULES | (PRICE_RULES if claim.is_money else LENGTH_RULES)
        if claim.counted and (why := next((why for why in rules if rules[why](claim)), None)):
            claim.leave_out(why)


def _is_a_height(claim: Claim) -> bool:
    """Metres and feet are mostly heights."""
    is_leg = _DONE.occurs_in(claim.before) or _ON_FOOT.occurs_in(claim.after) or _LAPS.occurs_in(claim.before)
    return claim.sentence.words[claim.at] == "SIZE" and not is_leg


def _is_vouched_for(claim: Claim) -> bool:
    """A price beside it makes it a leg: "the museum was 2 miles away and cost $32"."""
    near = claim.sentence.words[max(claim.at - REACH, 0) : claim.at + REACH]
    return "MONEY" in near or _DONE.occurs_in(claim.before)


def _lies_away(claim: Claim) -> bool:
    return _AWAY.occurs_in(claim.after) and not _is_vouched_for(claim)


def _is_too_far(claim: Claim) -> bool:
    return claim.peers > 1 and claim.scale > (FAR * FAR if _is_vouched_for(claim) else FAR)


def _leads_nowhere(claim: Claim) -> bool:
    is_described = _DESCRIBED.occurs_in(claim.before) and not _DONE.occurs_in(claim.before)
    return claim.peers > 1 and claim.scale > 1 and is_described and not _LEADS.occurs_in(claim.after)


def _is_given_up(claim: Claim) -> bool:
    return claim.peers > 0 and _BUT.occurs_in(claim.after) and not _WE_WENT.occurs_in(claim.before)


def _is_a_weight(claim: Claim) -> bool:
    """Pounds that nothing shows to be money, among prices in another currency."""
    return claim.pot == "GBP" and claim.quantity.ambiguous and claim.peers == 0 and claim.others > 1


def _may_be_a_price_tag(claim: Claim, scale: float) -> bool:
    """Prices that are told of but not paid are mostly whole and large, with no "we paid" before them."""
    return claim.scale > scale and not claim.amount % 1 and not _WE_PAID.occurs_in(claim.lead)


def _is_dear_and_unbilled(claim: Claim) -> bool:
    is_one_of_many = claim.peers >= MANY_PRICES
    return is_one_of_many and _may_be_a_price_tag(claim, DEAR) and not _BILLED.occurs_in(claim.before)


def _is_turned_down(claim: Claim) -> bool:
    return _may_be_a_price_tag(claim, NOT_TRIFLING) and _CONTRAST.occurs_in(claim.after)


Rules = dict[str, Callable[[Claim], bool]]
RULES: Rules = {
    "it is denied": lambda claim: _DENIED.occurs_in(claim.before),
    "it is only supposed": lambda claim: _SUPPOSED.occurs_in(claim.before),
    "it is a plan or a quote": lambda claim: _PLANNED.occurs_in(claim.before),
    "it is a limit, or what was left": lambda claim: _LIMIT.occurs_in(claim.after),
    "it is a comparison": lambda claim: _COMPARED.occurs_in(claim.before),
}
LENGTH_RULES: Rules = {
    "it is a height or a size": _is_a_height,
    "it is where something lies": _lies_away,
    "it is far longer than any leg": _is_too_far,
    "it describes something, and is no leg": _leads_nowhere,
    "it seems to have been given up": _is_given_up,
}
PRICE_RULES: Rules = {
    "it is a weight": _is_a_weight,
    "it is a deposit, which comes back": lambda claim: _DEPOSIT.occurs_in(claim.after),
    "it is dear, and nobody is said to pay it": _is_dear_and_unbilled,
    "it seems to have been turned down": _is_turned_down,
}
