"""How many times an amount counts, and what is added to it or taken off: counts, rates, tips and refunds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from ...quantities.formatting import rounded
from .claims import Claim
from .patterns import Pattern
from .story import REACH, Sentence

MOST_TIMES = 60
COUNTED = "it was multiplied by its count"
REFUNDED = "it came back, so it is subtracted"
RATE = "it is a rate, with no quantity"
PART = "it is a part of the price before it"
BOTH_WAYS = "it was travelled both ways"

_EACH_WAY = Pattern("^ ANY{0,5} (each way | (each | both) (direction | directions) | the same (back | home))")
_EACH = Pattern("^ (<each> | pp)")
_TWICE = Pattern("^ (WORD | <at> | <the>){0,4} twice")
_TIMES = Pattern("^ (WORD | <at> | <the>){0,4} NUMBER times $")
_LAPS = Pattern("^ NUMBER (laps | lengths | loops) <at> <the>? $")
_AT = Pattern("^ (NUMBER x? WORD{1,3} | MEASURE) at $")
_SPLIT = Pattern("^ ANY{0,6} split ANY{0,2} NUMBER ways $")
_BACK = Pattern("<back>")
_BACK_AFTER = Pattern("^ WORD? (<back> | off) | ^ (was | were) <back>")
_GOT = Pattern("(got | gave) (me | us)? $")
_TIP = Pattern("tip | tipped | tax | service | gratuity")
_OFF = Pattern("off | discount | coupon")
_INCLUDED = Pattern("<including> | already | with the")


def multiply(claims: Sequence[Claim]) -> None:
    for claim in claims:
        if _EACH_WAY.occurs_in(claim.after):
            claim.times, claim.why = Decimal(2), claim.why or BOTH_WAYS
        elif (count := _count(claim)) and claim.counted:
            claim.times, claim.why = count, COUNTED
        elif claim.counted and claim.quantity.per not in (None, "night", "day", "person", "head"):
            claim.leave_out(RATE)


def subtract_refunds(claims: Sequence[Claim]) -> None:
    for claim in claims:
        if claim.is_money and claim.counted and _is_money_back(claim):
            claim.amount, claim.why = -abs(claim.amount), REFUNDED


def percentages(sentences: Sequence[Sentence], claims: Sequence[Claim]) -> Iterator[Claim]:
    """Each tip or discount, as a part of the last price before it."""
    prices = iter([claim for claim in claims if claim.is_money and claim.counted])
    base, following = None, next(prices, None)
    for sentence in sentences:
        for at, quantity in sentence.quantities.items():
            if following and quantity is following.quantity:
                base, following = following, next(prices, None)
            elif base and sentence.words[at] == "PERCENT" and (sign := _sign_of_percentage(sentence, at)):
                money = replace(base.quantity, span=quantity.span, per=None)
                amount = rounded(sign * base.size * quantity.value / 100, 2)
                part = Claim(sentence, at, money, amount, before="", lead="", after="")
                part.label, part.why = "tip" if sign > 0 else "discount", PART
                yield part


def _sign_of_percentage(sentence: Sentence, at: int) -> int:
    near = sentence.tokens(at - 3, at + 3)
    is_worked_out = "MONEY" in sentence.words[at + 1 : at + 4] and "(" in sentence.words[at + 1 : at + 3]
    if is_worked_out or _INCLUDED.occurs_in(near):
        return 0
    return 1 if _TIP.occurs_in(near) else -1 if _OFF.occurs_in(near) else 0


def _is_money_back(claim: Claim) -> bool:
    got_back = claim.after.startswith("back ") and _GOT.occurs_in(claim.before)
    return got_back or _BACK.occurs_in(claim.before) or _BACK_AFTER.occurs_in(claim.after)


def _count(claim: Claim) -> Decimal | None:
    return next(filter(None, (rule(claim) for rule in COUNTS)), None)


def _beside(claim: Claim) -> Decimal | None:
    """Read "three $14 tickets", "3 x $4" and "$6.50 x2"."""
    sentence, at = claim.sentence, claim.at
    if sentence.word(at - 1) == "x":
        return sentence.number(at - 2)
    if sentence.word(at + 1) == "x":
        return sentence.number(at + 2)
    is_plural = any(sentence.word(at + ahead).endswith("s") for ahead in (1, 2, 3))
    is_count = sentence.word(at - 1) == "NUMBER" and sentence.word(at - 2) != "day"
    return _few(sentence.number(at - 1)) if is_count and is_plural and claim.after.startswith("_") else None


def _rate(claim: Claim) -> Decimal | None:
    """Read "$90 a night for three nights" and "134 miles at 70 cents a mile"."""
    per, sentence = claim.quantity.per, claim.sentence
    for at in _outwards(claim) if per else ():
        quantity = sentence.quantities.get(at)
        if quantity and not quantity.per and per in (quantity.unit, sentence.word(at + 1).removesuffix("s")):
            return quantity.value
    return None


def _each(claim: Claim) -> Decimal | None:
    """Read "3 smoothies for $12 each" and "$24 each for the two of us"."""
    if not claim.is_money or not (_EACH.occurs_in(claim.after) or claim.quantity.per):
        return None
    if claim.quantity.per in ("night", "day", "hour", "gallon", "liter", "mile", "kilometer"):
        return None
    counts = (claim.sentence.number(at) for at in _outwards(claim) if claim.sentence.word(at) == "NUMBER")
    return _few(next(counts, None))


def _ahead(claim: Claim) -> Decimal | None:
    """Read "two tickets at $28" and "8 laps of the 400 m track"."""
    form = _AT if claim.is_money else _LAPS
    for at in range(claim.at - 2, claim.at - 6, -1):
        if count := _few(claim.sentence.number(at)):
            is_counted = not claim.quantity.per and form.occurs_in(claim.sentence.tokens(at, claim.at))
            return count if is_counted else None
    return None


def _behind(claim: Claim) -> Decimal | None:
    """Read "the 6 km loop twice", "… three times" and "$1,200 split six ways"."""
    if _TWICE.occurs_in(claim.after):
        return Decimal(2)
    for at in range(claim.at + 1, claim.at + 10):
        if count := _few(claim.sentence.number(at)):
            words = claim.sentence.tokens(claim.at + 1, at + 2)
            # A trip shares out what one of its group paid.
            is_split = not claim.payer and _SPLIT.occurs_in(words)
            return count if _TIMES.occurs_in(words) else 1 / count if is_split else None
    return None


COUNTS = (_beside, _rate, _each, _ahead, _behind)


def _outwards(claim: Claim) -> Iterator[int]:
    """The places before it and then those after it, as far as another price."""
    for step in (-1, 1):
        for at in range(claim.at + step, claim.at + step * REACH, step):
            if claim.sentence.word(at) in ("", "MONEY"):
                break
            yield at


def _few(count: Decimal | None) -> Decimal | None:
    return count if count and 1 <= count <= MOST_TIMES and count % 1 == 0 else None
