"""One price with a tip, tax or discount, perhaps split: "Dinner was $210. Add 20% and split it 7 ways"."""

from dataclasses import dataclass, field
from decimal import Decimal

from ..amounts import amount_fact, show_amount
from ..arithmetic import DIVISION_BY_ZERO
from ..facts import Fact, Unanswerable
from .money import CURRENCY, mark_money
from .percentages import percent_of
from .wording import Message, is_inert, only, pattern, words_of

_N = r"(?<![\w.-])(\d+(?:\.\d+)?)"
_CUE = r"%|\b(?:tip|split|div|shar|each|per (?:person|head)|apiece|ways|between|among|halves)"
_TIP = r"(?:tip|gratuity|service charge|service)"
_TAX = r"(?:sales tax|tax|vat|gst|hst)"
_PEOPLE = "people|persons|ppl|friends|guests|roommates|housemates|flatmates|coworkers|adults|of us"
_RATES = {
    "TIP": rf"{_N}% (?:as a |for (?:the |a )?)?{_TIP}\b"
    rf"|\b(?:{_TIP}|tipping|tipped|leave|leaving)(?: of| is| at)? {_N}%",
    "TAX": rf"{_N}% {_TAX}\b|\b{_TAX}(?: rate)?(?: of| is| at)? {_N}%",
    "OFF": rf"{_N}% (?:off of|off|discount)\b"
    rf"|\b(?:discount(?:ed)?|marked down|reduced)(?: of| by| is)? {_N}%",
}
_SPLIT = (
    rf"{_N}[ -](?:ways?|{_PEOPLE})\b|\b(?:between|among|amongst|across|by|party of|table of|group of|we are"
    rf"|we were|for) (?:the |us )?{_N}(?: (?:{_PEOPLE}))?(?![\d%]|\.\d| [A-Z])"
)
_KNOWN = """M TIP TAX OFF SPLIT bill check tab cheque total subtotal price cost costs amount came dinner lunch
    meal restaurant on for at with plus add adding added including include incl after if want wanna should
    leave leaving tip tax discount pay pays paying owe owes each per person head apiece everyone everybody
    everyone's person's share split splitting divide divided evenly equally even between among final grand
    altogether all sale new now save saving savings top take apply applied gets have has had going am up end
    be they like before originally normally regularly listed priced marked item one sales vat way + / @ &
    put needs ways rent fare once when just only by into goes spend spent ends due charge charged had
    become becomes today tonight extra part portion spent at"""
_PART = (
    r"\b(?:what|how much|calculate|work out)(?: is| will| would| should)?(?: be)?(?: the| an?| my)? "
    r"(?:TIP|TAX|tip|tax|sales tax|vat|discount|savings?)\b|^(?:an? )?(?:TIP|TAX|tip|tax) (?:on|for|of)\b"
    r"|how much (?:\w+ ){0,3}(?:tip|save|saving|leave|TIP)\b|\b(?:tip|tax) amount"
    r"|what (?:do|should) (?:i|we) (?:tip|leave|save)|how much is an? OFF|how much extra"
)
_WHOLE = (
    r"\b(?:total(?! (?:is |was |of |bill is )?M)|altogether|all in|final|pay|with|plus|add|including|after)\b"
    r"|\b(?:sale|new) price|\b(?:what|how much)\b.*\b(?:price|cost|now|become)\b|\+"
)
_EACH = r"\b(?:each|per|apiece|everyone|everybody|share|my part|my portion|split|splitting|divided?|ways)\b"
_UNCLEAR = (
    # The amount is already one person's.
    r"M (?:each|per|apiece|a head|a person)"
    r"|\b(?:each|everyone)\b(?![^.?,]* (?:split|share|divide))[^.?,]*(?<! on)(?<! on a)(?<! of a) M"
    r"|\bSPLIT (?:pay|have|had|put|owe|spen[dt]) (?:in )?M(?! total| in total| altogether)"
    r"|^(?!.*\b(?:split|share|divide|total|between|among|M SPLIT))(?=.*SPLIT)"
    r"(?:.*\b(?:tickets?|entry|admission|seats?|pass(?:es)?)\b|an? [a-z ]+ (?:costs?|is) M)"
    # The number of people leaves someone out.
    r"|(?:\bwith|\bmy|\bi and|me and) SPLIT|SPLIT (?:and|plus) (?:i|me)\b(?! want| need)"
    # The amount is the tip, tax or saving itself, or what is left after it.
    r"|(?:TIP|TAX|OFF) (?:is|was|comes to|came to|in|equals|=) M|\btip (?:is|was|of|in) M"
    r"|\b(?:save|saving|savings|discount|tax|vat)(?: is| was| of| in)? M"
    r"|M (?:in )?(?:tax|tip|discount|savings)\b(?! TIP)|\b(?:now|sale \w+(?: is)?) M"
)
_ASKS_BACKWARDS = r"\b(?:what|how much)\b[^.?,M]*\b(?:before|original(?:ly)?|normally|regularly|subtotal)\b"
# The price may already hold the tip, tax or discount.
_INCLUDED = (
    r"(?<!what )(?<!much )\b(?:is|was|came to|comes to|paid|costs?) M,? (?:with|including|incl|after)\b"
    r"|\b(?:TIP|TAX)(?: is| was)? include|^(?:after|with|including)\b[^?]*\b(?:is|was|costs?|came to) M"
)
_BOUGHT = (
    r"(?:^|[.,] |\bif )(?:(?:the|an?|my|our|this|these) )?((?:[a-z]+ ){1,3}?)"
    r"(?:is|are|was|were|costs?|came to|comes to|ran) (?:[a-z]+ )?M"
    r"|\b(?:an?|the|my|our|this) M((?: [a-z]+){1,2})"
)
_ASKS = r"\b(?:what|how much|calculate|work out)\b|(?:^|[.,] |and )(?:split|divide|add)\b"
_TELLS = r"\b(?:i|we|was|were|is|had|came|paid|tipped)\b"


@dataclass
class _Bill:
    shape: str
    """The words, with capitals for what has been read from them."""
    price: Decimal = Decimal(0)
    currency: str | None = None
    rates: list[tuple[str, Decimal]] = field(default_factory=list)
    people: Decimal | None = None

    def take(self, phrase: str, mark: str) -> list[Decimal]:
        found = ["".join(match.groups("")) for match in pattern(phrase).finditer(self.shape)]
        self.shape = pattern(phrase).sub(mark, self.shape)
        return [Decimal(number) for number in found]

    def has(self, phrase: str) -> bool:
        return pattern(phrase).search(self.shape) is not None

    def show(self, amount: Decimal) -> str:
        return show_amount(amount, self.currency)


def answer_bill(message: Message) -> list[Fact] | None:
    if not pattern(_CUE).search(message.words):
        return None
    words = mark_money(message.words, message.home_currency)
    if tipped := _tip_rate(words):
        return [tipped]
    bill = _read_bill(words)
    if bill is None or bill.has(_UNCLEAR):
        return None
    if not (bill.has(_ASKS) or "?" in message.written or not bill.has(_TELLS)):
        return None
    is_forwards = not (bill.rates and bill.has(_INCLUDED)) and not bill.has(_ASKS_BACKWARDS)
    return _work_out(bill) if is_forwards and _is_understood(bill.shape) else None


def _read_bill(words: str) -> _Bill | None:
    bill = _Bill(pattern(r"\b(?:in|into) (?:0\.5|(\d+))$").sub(lambda n: f"{n[1] or 2} ways", words))
    for name in ("OFF", "TAX", "TIP"):
        bill.rates += [(name, rate) for rate in bill.take(_RATES[name], name)]
    if not bill.rates:
        named = {word.upper() for word in pattern("tip|tax").findall(words)}
        # What is added to a meal's bill, and is not called tax, is a tip.
        if not named and bill.has(r"\b(?:bill|check|tab|meal|dinner|lunch)\b.*add [\d.]+%"):
            named = {"TIP"}
        bill.rates = [(name, rate) for name in named for rate in bill.take(rf"{_N}%", name)]
    people = bill.take(_SPLIT, "SPLIT")
    prices = bill.take(rf"{_N}(?![\d%]|\.\d)(?: {CURRENCY})?", "M")
    currencies = set(pattern(CURRENCY).findall(words))
    names = [name for name, _ in bill.rates]
    # Whether a tip goes on the tax, or on the price before a discount, is the asker's choice.
    is_clear = len(names) <= 1 or ("TIP" not in names and names.count("TAX") <= 1)
    is_one_bill = len(prices) == 1 and len(set(people)) <= 1 and len(currencies) <= 1
    if not (is_one_bill and is_clear and (names or people)):
        return None
    bill.price, bill.currency = prices[0], next(iter(currencies), None)
    bill.people = next(iter(people), None)
    return bill if bill.currency or names or bill.has(r"\b(?:split|bill)\b") else None


def _is_understood(shape: str) -> bool:
    """Every word is known, but for the name of what was bought."""
    things = ["".join(groups) for groups in pattern(_BOUGHT).findall(shape)]
    unknown = [word for word in words_of(" ".join(things)) if not only(word, _KNOWN)]
    return is_inert(unknown) and all(word in unknown or only(word, _KNOWN) for word in words_of(shape))


def _work_out(bill: _Bill) -> list[Fact] | None:
    facts, total = [], bill.price
    for name, rate in bill.rates:
        if name == "OFF" and rate > 100:
            return None
        part = total * rate / 100
        facts.append(amount_fact(f"{_label(name, rate)} on {bill.show(total)}", part, bill.currency))
        total += -part if name == "OFF" else part
    wants_part = bill.has(_PART) and not bill.has(r"\btotal\b(?! (?:is |was |of |bill is )?M)|altogether")
    # A tip "on" a bill that is then split is one step of the sum, and each step is shown.
    if wants_part and not bill.has(r"^(?:an? )?TIP on M,? (?:and |then )?split (?:it )?SPLIT$"):
        is_alone = len(facts) == 1 and bill.people is None and not bill.has(_EACH)
        return facts if is_alone and not bill.has(r"M,? (?:including|incl|after)\b|M with TAX") else None
    if bill.has(r"(?:TIP|TAX|OFF) of M"):
        return None
    if total != bill.price or facts:
        facts.append(amount_fact("Total", total, bill.currency))
    if bill.people is None:
        return facts if (bill.has(_WHOLE) or bill.has("OFF")) and not bill.has(_EACH) else None
    return _split(bill, total, facts)


def _split(bill: _Bill, total: Decimal, facts: list[Fact]) -> list[Fact] | None:
    is_asked = bill.has(_EACH) or bill.has(r"^(?:what is )?M SPLIT$|^M\b.*SPLIT$")
    wants_total = bill.has(r"\b(?:what|how much)\b[^.?,M]*\b(?:total|altogether)\b(?!.*\b(?:each|per)\b)")
    if not is_asked or wants_total or bill.people is None or bill.people % 1:
        return None
    if not bill.people:
        raise Unanswerable(DIVISION_BY_ZERO)
    return [
        *facts,
        amount_fact(f"{bill.show(total)} split {bill.people} ways", total / bill.people, bill.currency),
    ]


def _label(name: str, rate: Decimal) -> str:
    return f"{show_amount(rate, 'percent')} {'discount' if name == 'OFF' else name.lower()}"


def _tip_rate(words: str) -> Fact | None:
    """As in "I left $9 on a $45 check. What percentage did I tip?"."""
    money, bought = rf"{_N}(?: ({CURRENCY}))?", "bill check tab meal dinner lunch order fare ride haircut"
    found = pattern(rf"{money}(?: tip)? (?:on|for) (?:an? |the |my )?(?:bill of )?{money}").search(words)
    if not found or not pattern("percent|what rate").search(words) or "tip" not in words:
        return None
    rest = words.replace(found[0], " ")
    known = "left leave gave give waiter waitress server driver tip tipped tipping percent percentage if rate"
    tip, price, currencies = Decimal(found[1]), Decimal(found[3]), {found[2], found[4]} - {None}
    is_clear = only(rest, known, bought) and tip < price * Decimal("0.6") and len(currencies) <= 1
    return percent_of(tip, price, next(iter(currencies), None)) if is_clear else None
