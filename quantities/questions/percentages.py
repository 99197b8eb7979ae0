"""Percentages asked any way round: "36 is what percent of 144?", "from $80 to $92"."""

from decimal import Decimal
from fractions import Fraction

from ..amounts import amount_fact, show_amount
from ..arithmetic import DIVISION_BY_ZERO, to_decimal
from ..facts import Fact, Unanswerable
from ..units import find_unit
from .money import CURRENCY, mark_money
from .wording import NUMBER, Message, clauses_of, is_background, is_inert, only, pattern, value_of, words_of

_PERCENT = r"percent(?:age)?"
_THING = r"(?: (?!is\b|of\b|to\b|out\b|in\b|as\b|and\b)[a-z]+)?"
_ASKING = (
    "percent percentage S score grade mark rate convert express expressed turn into write by on they terms"
)
_RISE = """increase increased rise raise growth gain up markup higher jump grow grew bump hike more
    rose risen climbed jumped raised gained"""
_FALL = """decrease decreased drop fall fell reduction discount down off decline lower cut save saving loss
    less lose lost dropped decreased reduced shrank markdown declined"""
_CHANGING = "change changed go went going gone price"

# N is a number and P a percentage. Each shape gives the order of the part and the whole.
_SHARES = [
    (rf"N is (?:what|how many|how much) {_PERCENT} of N|N (?:is )?as an? {_PERCENT} of N", False),
    (rf"(?:what|how many) {_PERCENT} (?:is|does) N (?:of|out of|make of|represent of)? ?N", False),
    (rf"what {_PERCENT} of N (?:is|would be|equals|makes|gives|does) N(?: make(?: up)?| represent)?", True),
]
_OLD_AND_NEW = (
    rf"(?:from )?N{_THING}(?: up| down)? to N"
    r"|(?:was|cost|used to be) N(?:,| and| but)? (?:it is |its |is )?now(?: it is| its| is| costs| at)? N"
)
_UNKNOWN = r"(?:what|(?:what|which|a|some) (?:number|amount|total|value))"
_WHOLES = rf"(?:if )?(?:N is P of {_UNKNOWN}|P of {_UNKNOWN} (?:is|equals|=) N)"
_FRAME = (
    r"^(?:what(?: number)? (?:is|would|does|will)|how (?:much|many) is|calculate|compute|find|work out"
    r"|give me|i need"
    r"|take(?= P of)) |[,.]? (?:is what|is how much|be|comes? to|equals?|what is (?:it|the number))$"
)
_UP = r"increased?|raised?|marked up|mark up|bump(?:ed)?(?: up)?|plus|up|more than|higher than|on top of|add"
_DOWN = r"decreased?|reduced?|lower(?:ed)?|cut|minus|down|less than|lower than|subtract|less"


def answer_percentage(message: Message) -> list[Fact] | None:
    if "%" not in message.words and "percent" not in message.words:
        return None
    marked = mark_money(message.words, message.home_currency)
    marked = pattern(r"\b((?:got|scored|(?:score|mark|grade) (?:is|was)) \d+)/").sub(r"\1 out of ", marked)
    found = pattern(rf"(?<![\w.-])({NUMBER})(%| {CURRENCY})?")
    numbers = [(value_of(number), sign.strip()) for number, sign in found.findall(marked)]
    currencies = {sign for _, sign in numbers} - {"", "%"}
    shape = found.sub(lambda number: "P" if number[2] == "%" else "N", marked)
    plain = [value for value, sign in numbers if sign != "%"]
    rates = [value for value, sign in numbers if sign == "%"]
    if len(currencies) > 1 or len(numbers) > 2 or _changes_unit(shape):
        return None
    currency = next(iter(currencies), None)
    if len(plain) == 2:
        fact = _share(shape, *plain) or _change(shape, plain[0], plain[1], currency)
    elif plain and rates:
        fact = _apply_rate(shape, plain[0], rates[0], currency)
    else:
        is_asked = pattern(rf"(?:what is |convert |express |write )?N (?:as an?|to an?|to|in) {_PERCENT}")
        is_clear = plain and is_asked.fullmatch(shape)
        fact = amount_fact(found.findall(marked)[0][0], plain[0] * 100, "percent") if is_clear else None
    return [fact] if fact else None


def percent_of(part: Decimal, whole: Decimal, currency: str | None = None) -> Fact:
    given = f"{show_amount(part, currency)} out of {show_amount(whole, currency)}"
    return amount_fact(given, _ratio(part * 100, whole), "percent")


def _ratio(top: Decimal, bottom: Decimal) -> Decimal:
    if not bottom:
        raise Unanswerable(DIVISION_BY_ZERO)
    return to_decimal(Fraction(top) / Fraction(bottom))


def _share(shape: str, first: Decimal, second: Decimal) -> Fact | None:
    for phrase, is_reversed in _SHARES:
        if pattern(rf"(?:what is |calculate |express )?(?:{phrase})").fullmatch(shape):
            return percent_of(second, first) if is_reversed else percent_of(first, second)
    found = pattern(rf"N({_THING}) (?:out )?of (?:the |my |our )?N").search(shape)
    is_clear = found and is_inert(found[1].split()) and _is_understood(shape.replace(found[0], "S"), _ASKING)
    return percent_of(first, second) if is_clear else None


def _changes_unit(shape: str) -> bool:
    """From 900 g to 2 kg is no fall."""
    units = {find_unit(word) for word in pattern(r"N (?!in\b)([^\W\d]+)").findall(shape)} - {None}
    return len(units) > 1


def _change(shape: str, old: Decimal, new: Decimal, currency: str | None) -> Fact | None:
    shape = pattern(_OLD_AND_NEW).sub(
        "was S", pattern(r"(?<=N) (?:a|per) (?:month|year|week|hour)").sub("", shape)
    )
    asking = set(words_of(next((clause for clause in clauses_of(shape) if "percent" in clause), "")))
    rises, falls = _directions(asking)
    are_years = not currency and all(number % 1 == 0 and 1900 < number < 2100 for number in (old, new))
    # Asked only "what is that in percent?", the scene says which way it went.
    if not (rises or falls) and "that" in asking and not asking & {"of", "change"}:
        rises, falls = _directions(set(words_of(shape)))
    if "S" not in shape or are_years or not (rises or falls or asking & {"change", "changed"}):
        return None
    if (
        not _is_understood(shape, _ASKING, _RISE, _FALL, _CHANGING)
        or (rises and new < old)
        or (falls and new > old)
    ):
        return None
    change = _ratio((new - old) * 100, old)
    name = "decrease" if falls else "increase" if rises else "change"
    given = f"The {name} from {show_amount(old, currency)} to {show_amount(new, currency)}"
    return amount_fact(given, abs(change) if falls else change, "percent")


def _directions(words: set[str]) -> tuple[set[str], set[str]]:
    return words & set(_RISE.split()), words & set(_FALL.split())


def _is_understood(shape: str, *lists: str) -> bool:
    """The clause that asks for a percentage has only known words, and the others set the scene."""
    clauses = clauses_of(shape)
    asking = [clause for clause in clauses if "percent" in clause]
    scene = [clause for clause in clauses if clause not in asking and not only(clause, *lists)]
    is_known = len(asking) == 1 and only(asking[0], *lists)
    return is_known and "N" not in shape and all(map(is_background, scene))


def _apply_rate(shape: str, number: Decimal, rate: Decimal, currency: str | None) -> Fact | None:
    amount, percent = show_amount(number, currency), show_amount(rate, "percent")
    bare = pattern(_FRAME).sub("", shape)
    if pattern(_WHOLES).fullmatch(bare):
        return amount_fact(f"The number of which {amount} is {percent}", _ratio(number * 100, rate), currency)
    for verbs, sign, name in ((_UP, 1, "plus"), (_DOWN, -1, "less")):
        forms = rf"(?:{verbs}) N by P|N (?:{verbs})(?: by)? P|P (?:{verbs}) N|(?:{verbs}) P (?:to|from) N"
        if pattern(forms).fullmatch(bare):
            return amount_fact(f"{amount} {name} {percent}", number + sign * number * rate / 100, currency)
    thing = pattern(
        r"(?:an? )?P(?: commission| deposit| fee| down payment)? (?:of|on) (?:an? |my )?N((?: [a-z]+){0,2})"
    ).fullmatch(bare)
    if (
        thing
        and (currency or len(thing[1].split()) < 2)
        and not find_unit(thing[1].strip())
        and is_inert(thing[1].split())
    ):
        return amount_fact(f"{percent} of {amount}", number * rate / 100, currency)
    return None
