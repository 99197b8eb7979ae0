"""Currency at a rate that the message states: "£80 in USD if the pound is at $1.27"."""

from decimal import Decimal
from typing import NamedTuple

from ..amounts import amount_fact, show_amount
from ..facts import Fact
from ..formatting import figure
from .money import CURRENCY, mark_money
from .wording import Message, clauses_of, is_background, only, pattern

_N = r"(?<![\w.-])\d+(?:\.\d+)?"
_C = CURRENCY
_WORTH = (
    r"(?:=|is worth|is at|is trading at|is equal to|is|equals|worth|(?:buys|buying|gets)(?: you| me)?"
    r"|fetches|costs|trades at|trading at|to|at|:)"
)
_PER = r"(?:per|to the|to an?|to 1|for (?:every|each|an?|1)|an?|on the|/)"
# So many (n) of one currency (quote) for one of another (base).
_RATES = (
    rf"(?P<n>{_N}) (?P<quote>{_C}) ?{_PER} ?(?P<base>{_C})",
    rf"(?:(?<![\d.])1|\bthe|\ban?|\beach) (?P<base>{_C}) ?{_WORTH} ?(?P<n>{_N})(?: (?P<quote>{_C}))?",
    rf"(?<!\d )(?P<base>{_C}) ?/? ?(?P<quote>{_C})(?: rate)?(?: {_WORTH}| of)? (?P<n>{_N})",
    rf"(?P<n>{_N}) (?:per|to the) (?P<base>{_C})",
    rf"(?:\bat|@|\brate(?: of| is| was| ?[:=])?|\busing) (?P<n>{_N})(?![\d.]| {_C})",
)
_ASKING = """M C R many convert converted change exchange exchanging rate at if using use with assuming assume
    given into worth when for have today's today current say cost costs an buy swap switch turn trade
    taking take going by make makes back receive value equivalent express put on based applying apply"""
# Roughly how many to the US dollar: only to tell which way round a bare rate is meant.
_SCALE = {"GBP": 0.78, "CHF": 0.87, "EUR": 0.9, "USD": 1, "SGD": 1.33, "CAD": 1.37, "AUD": 1.5, "NZD": 1.65}
_SCALE |= {"AED": 3.7, "PLN": 4, "BRL": 5.5, "DKK": 6.8, "CNY": 7.2, "HKD": 7.8, "SEK": 10, "NOK": 10.5}
_SCALE |= {"ZAR": 18, "MXN": 18, "CZK": 23, "THB": 34, "PHP": 57, "INR": 85, "JPY": 150, "HUF": 360}
_SCALE |= {"KRW": 1400, "IDR": 16000, "VND": 25000}


class _Rate(NamedTuple):
    base: str
    quote: str
    price: Decimal
    """Of one `base`, in `quote`."""


def answer_exchange(message: Message) -> list[Fact] | None:
    if len(pattern(_N).findall(message.words)) not in (2, 3):
        return None
    words = mark_money(message.words, message.home_currency)
    currencies = set(pattern(_C).findall(words))
    found = len(currencies) == 2 and next(
        filter(None, (pattern(rate).search(words) for rate in _RATES)), None
    )
    if not found or not Decimal(found["n"]):
        return None
    shape = f"{words[: found.start()]}R{words[found.end() :]}"
    amounts = pattern(rf"({_N}) ({_C})").findall(shape)
    if len(amounts) != 1:
        return None
    amount, source = Decimal(amounts[0][0]), amounts[0][1]
    (target,) = currencies - {source}
    shape = shape.replace(" ".join(amounts[0]), "M").replace(target, "C")
    rate = _read_rate(found.groupdict(), source, target)
    if not rate or not _is_understood(shape, message) or _may_be_a_weight(rate, shape, message):
        return None
    result = amount * rate.price if rate.base == source else amount / rate.price
    given = f"{show_amount(amount, source)} at {figure(rate.price)} {rate.quote} per {rate.base}"
    return [amount_fact(given, result, target)]


def _read_rate(found: dict[str, str | None], source: str, target: str) -> _Rate | None:
    price, base = Decimal(found["n"] or 0), found.get("base")
    if base and base == found.get("quote"):
        return None
    stated = base and _Rate(base, source if base == target else target, price)
    if not {source, target} <= _SCALE.keys():
        return stated or None
    # "USD/EUR" and a bare "at 1.08" are written both ways round, so the rate must look like the real one.
    readings = [stated] if stated else [_Rate(source, target, price), _Rate(target, source, price)]
    return next((rate for rate in readings if _is_plausible(rate, is_stated=bool(stated))), None)


def _may_be_a_weight(rate: _Rate, shape: str, message: Message) -> bool:
    """As in "Apples are $2 a pound. How much is 3 pounds?"."""
    if rate.base != "GBP" or pattern(r"£|gbp|sterling|british|quid|exchange|\brate").search(message.words):
        return False
    is_near = rate.quote in _SCALE and 0.85 < float(rate.price) / _usual(rate) < 1.15
    return not (is_near and only(shape, _ASKING))


def _usual(rate: _Rate) -> float:
    return _SCALE[rate.quote] / _SCALE[rate.base]


def _is_plausible(rate: _Rate, is_stated: bool) -> bool:
    usual = _usual(rate)
    is_same_side = (usual > 1) == (rate.price > 1)
    return is_same_side if is_stated else is_same_side and 0.6 < float(rate.price) / usual < 1.6


def _is_understood(shape: str, message: Message) -> bool:
    clauses = clauses_of(pattern(r" (?:and|but) (?=the rate)").sub(", ", shape))
    scene = [clause for clause in clauses if not only(clause, _ASKING)]
    is_asked = pattern(r"\b(?:what|how|convert)\b|^(?:R,? )?M\b|(?:in|to|into|as) C|[.,] C$").search(shape)
    is_scene = all(is_background(clause, "that" in shape) and "C" not in clause for clause in scene)
    return bool(is_asked) and is_scene and len(scene) <= 2 and not pattern(_C).search(shape)
