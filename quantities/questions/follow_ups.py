"""Follow-ups on the last answer: "and in feet?", "times 3", "and in Tokyo?"."""

from datetime import datetime
from decimal import Decimal

from .. import times
from ..amounts import calculate
from ..currencies import CODES
from ..facts import Fact
from ..units import find_unit, unit_named
from ..zones import UnknownPlace, find_zone
from .bills import answer_bill
from .conversions import convert_to
from .exchange import answer_exchange
from .money import mark_money
from .percentages import answer_percentage
from .sums import apply_steps, split_steps
from .wording import Message, pattern, regular_words

_LEAD = r"^(?:(?:and|now|then|also|what about|how about|what is|how much is|what time is (?:it|that))\b,? ?)+"
_A_WHOLE = r"\b(?:that|this|the|my|our) (?:trip )?(?:total|sum|bill|check|cost)\b"
# Before a noun, as in "that lunch", the word points at something else.
_ALONE = (
    r"(?! (?!(?:in|to|into|as|at|by|with|after|between|among|and|plus|split|evenly|equally|is|be)\b)[a-z])"
)
_THE_AMOUNT = rf"{_A_WHOLE}|\b(?:all (?:of )?)?(?:it|(?:that|this)(?: amount|{_ALONE}))\b"
_WORKED_OUT = ("convert_units", "calculate", "convert_currency", "total_costs")
_TARGET = (
    r"(?:(?:convert |give me |put )?(?:that|it|this) )?(?:in|to|into|as) (.+)"
    r"|how many (.+?)(?: is (?:that|it))?"
)


def follow_question(text: str, previous: Fact) -> list[Fact] | None:
    """Carry on from `previous`, the last answer. None unless the whole message is understood."""
    words = regular_words(text) if len(text) < 100 and previous.value else None
    if not words or not previous.value:
        return None
    request = pattern(_LEAD).sub("", words)
    named = pattern(_TARGET).fullmatch(request)
    target = (named[1] or named[2]) if named else request if request != words else ""
    if previous.source in ("convert_time", "get_time") and "T" in previous.value:
        return _in_another_zone(previous, target) if target else None
    # After a tip alone, "the bill" is not the last answer.
    names_another = (
        previous.unit in CODES and pattern(_A_WHOLE).search(request) and "Total" not in previous.text
    )
    if names_another or not pattern(r"-?\d+(?:\.\d+)?").fullmatch(previous.value):
        return None
    return (
        _in_another_unit(previous, target) or _worked_on(previous, request) or _as_a_price(previous, request)
    )


def _in_another_zone(previous: Fact, place: str) -> list[Fact] | None:
    wall = datetime.fromisoformat(previous.value or "")
    try:
        source, target = find_zone(previous.unit or "", wall.date()), find_zone(place, wall.date())
    except UnknownPlace:
        return None
    if previous.source == "get_time":
        return [times.now_in(target)]
    return [times.in_zone(times.localise(wall, source), target)]


def _in_another_unit(previous: Fact, name: str) -> list[Fact] | None:
    source = unit_named((previous.unit or "").removeprefix("delta_"))
    targets = [unit for each in name.split(" and ") if (unit := find_unit(each))]
    is_whole = len(targets) == name.count(" and ") + 1
    # After a forecast, "and in Fahrenheit?" is about all of its figures.
    if previous.source not in ("convert_units", "calculate") or not source or not is_whole:
        return None
    if not all(map(source.converts_to, targets)):
        return None
    return convert_to([(Decimal(previous.value or 0), source)], targets, "delta_" in (previous.unit or ""))


def _as_a_price(previous: Fact, request: str) -> list[Fact] | None:
    """Ask again with the amount in place of the words for it: "add a 15% tip on that total"."""
    if (
        previous.unit not in CODES
        or previous.source not in _WORKED_OUT
        or (previous.value or "").startswith("-")
    ):
        return None
    price = f"{previous.value} {previous.unit.lower()}"
    words, references = pattern(_THE_AMOUNT).subn(price, request, count=1)
    # With no word for it, a second amount could be the price, and only a tip or a tax goes without saying.
    if not references and not pattern(r"^(?:add|plus|with)\b(?!.* (?:on|to|for) ).*%").match(request):
        return None
    message = Message(words if references else f"{price}, {request}", "?", home_currency=previous.unit)
    return answer_percentage(message) or answer_bill(message) or answer_exchange(message)


def _worked_on(previous: Fact, request: str) -> list[Fact] | None:
    unit = previous.unit
    if unit in CODES:
        request = mark_money(request, unit).replace(f" {unit}", "")
    expression = apply_steps(previous.value, split_steps(pattern(r"^(?:that|it) ").sub("", request)))
    if not expression or previous.source not in _WORKED_OUT:
        return None
    known = unit_named(unit or "")
    # Twice 20°C is not 40°C, and 25% plus 5% can be read two ways.
    if unit and not (unit in CODES or (known and known.measure != "temperature")):
        return None
    return None if unit and pattern(r"\^|sqrt").search(expression) else [calculate(expression, unit)]
