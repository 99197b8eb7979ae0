"""Reads one clause as a command: it must have a known form, and make sense for this trip."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache

from ...quantities import find_quantities
from ...quantities.numbers import read_number
from . import phrases
from .categories import THINGS, stems
from .changes import candidates, read_amount, read_unit
from .companions import is_benefactor
from .days import find_days
from .edits import CHANGES, Step
from .finding import FILLERS, has_amounts, read_target
from .payers import person, read_people
from .questions import read_question
from .record import ME, Trip, costs, people_named
from .shelf import find_trip
from .spelling import respelled, without_emoji

LONGEST_ORDER = 160
JOINT = re.compile(r",? (?:and|then|but) |, | [-–—] ")
_POLITENESS = phrases.LEAD_INS + phrases.SECOND_THOUGHTS + phrases.LEAD_INS
_NO_THING = FILLERS | {"plu", "another", "more", "with"}


@dataclass(frozen=True, slots=True)
class Scene:
    trip: Trip
    past: Sequence[Trip]
    after_trip: bool
    is_owning_up: bool = False
    """The message says somewhere that a figure was wrong."""

    @property
    def today(self) -> date:
        """Days are only recognised here, so any date that is not behind the user's will do."""
        return date.today() + timedelta(days=1)


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def bare(text: str, lead_ins: str = _POLITENESS) -> str:
    """The words without the politeness around them."""
    words = (
        pattern(f"^{lead_ins}")
        .sub("", respelled(" ".join(without_emoji(text).split())), count=1)
        .rstrip(" .!?;")
    )
    return pattern(phrases.SIGN_OFFS).sub("", words)


def read_order(text: str, scene: Scene) -> Step | None:
    if len(text) > LONGEST_ORDER or not (words := bare(text)):
        return None
    forms = phrases.FORMS if scene.trip["entries"] else phrases.FIRST_FORMS
    if scene.trip["entries"] and _is_second_thought(text, words, scene):
        forms = forms + phrases.PLAIN_CORRECTIONS
    # "The taxi was really $25?" doubts, while "could you remove the taxi?" orders.
    is_doubt = text.rstrip().endswith("?") and not pattern(r"\b(?:can|could|would|will) (?:you|we)").search(
        text
    )
    for action, form in forms:
        if (match := pattern(form).fullmatch(words)) and not (is_doubt and action in CHANGES):
            step = Step(action, **{key: value for key, value in match.groupdict().items() if value})  # pyright: ignore[reportArgumentType]
            step = _between_people(step, scene.trip) if action == "repay" else step
            if _makes_sense(step, words, scene):
                return step
    told = None if is_doubt else _part_refund(words, scene) or _bare_price(words, scene)
    return (
        told or _past_total(words, scene) or read_question(words, scene.trip, scene.today, scene.after_trip)
    )


def _is_second_thought(text: str, words: str, scene: Scene) -> bool:
    is_marked = words != bare(text, phrases.LEAD_INS) or pattern(phrases.AFTERTHOUGHT).search(text)
    return bool(is_marked or scene.is_owning_up) and not pattern(phrases.ONE_MORE).search(text)


def _between_people(step: Step, trip: Trip) -> Step:
    """In "sent her $40" the user pays, and "her" is their companion if they have just one."""
    others = [name for name in people_named(trip) if name != ME]
    names = [step.name or ME, step.target]
    if len(others) == 1:
        names = [others[0] if name.lower() in ("he", "she", "him", "her") else name for name in names]
    return replace(step, name=names[0], target=names[1])


def _part_refund(words: str, scene: Scene) -> Step | None:
    """Money back makes its entry cheaper, so that it goes to whoever paid that."""
    matches = filter(None, (pattern(form).fullmatch(words) for form in phrases.PART_REFUNDS))
    steps = (Step("correct", match["target"], f"{match['value']} less") for match in matches)
    return next((step for step in steps if _makes_sense(step, words, scene)), None)


def _bare_price(words: str, scene: Scene) -> Step | None:
    """ "Coffee 4.50" is in the currency that was spent last."""
    match = next(filter(None, (pattern(form).fullmatch(words) for form in phrases.BARE_PRICES)), None)
    if not match or not (spent := costs(scene.trip["entries"])):
        return None
    things = stems(match["thing"])
    is_terse = words.endswith(match["number"])
    if not 0 < len(things) <= 3 or things[-1] not in THINGS or pattern(phrases.NOT_A_PRICE).search(words):
        return None
    if is_terse and match["number"].isdigit() and things[-1] in phrases.NUMBERED.split():
        return None
    price = f"{match['number']} {spent[-1]['unit']}"
    told = f"the {match['thing']} was {price}" if " was " in words else f"{price} for {match['thing']}"
    step = Step("add", value=told)
    return step if scene.after_trip or not is_terse else None


def _past_total(words: str, scene: Scene) -> Step | None:
    match = pattern(phrases.COST_OF).fullmatch(words)
    at = match and find_trip(match["value"], [*scene.past, scene.trip])
    return Step("trips") if at is not None and at < len(scene.past) else None


def read_sequel(text: str, previous: Step, scene: Scene) -> Step | None:
    """The second half of "remove the pizza and the taxi", or of "…was actually $25 and the taxi $14"."""
    words = bare(text)
    if previous.action == "correct":
        match = pattern(phrases.NEXT_CORRECTION).fullmatch(words)
        step = match and Step("correct", match["target"], match["value"])
    elif previous.action == "set_payer" and (match := pattern(phrases.NEXT_PAYER).fullmatch(words)):
        step = Step("set_payer", match["target"], name=match["name"])
    else:
        step = replace(previous, target=words) if previous.action in CHANGES else None
    is_thing = step and read_target(step.target, scene.trip, scene.today).words
    return step if step and is_thing and _makes_sense(step, words, scene) else None


def _makes_sense(step: Step, words: str, scene: Scene) -> bool:
    match step.action:
        case "add":
            return _is_addition(step.value, words, scene)
        case "undo":
            return scene.after_trip
        case "start":
            is_name = len(step.value.split()) <= 6 and not pattern(phrases.NOT_A_NAME).match(step.value)
            return is_name and not has_amounts(step.value)
        case "reopen":
            is_plain = pattern(r"(?:re-?open|resume|switch to) (?:\w+ ){0,4}trip\b[\w ]*").fullmatch(words)
            is_plain = is_plain or (scene.past and re.fullmatch(r"[Rr]e-?open [A-Z][a-z]+", words))
            return bool(is_plain) or find_trip(step.value, [*scene.past, scene.trip]) is not None
        case "repay":
            return _is_repayment(step, words, scene)
        case "people":
            names = step.name or step.value
            is_named = not names.islower() or re.search(r"^my | and ", names)
            is_group = read_people(names) and is_named if step.name else ME in read_people(names)
            is_on_topic = scene.after_trip or pattern(r"\btrip\b|travell?ing").search(words)
            return bool(is_on_topic and (is_group or read_number(names)))
        case action if action in CHANGES:
            return _is_complete(step, words, scene) and _points_at_entries(step, words, scene)
    return True


def _is_repayment(step: Step, words: str, scene: Scene) -> bool:
    amount, companions = read_amount(step.value), {ME, *people_named(scene.trip)}
    payer, payee = person(step.name), person(step.target)
    if not (amount and amount.kind != "length" and amount.value > 0 and payer and payee != payer):
        return False
    is_plain = amount.kind == "money" and not is_benefactor(payer) and " for " not in words
    return payee in companions and (payer in companions or is_plain)


def _is_complete(step: Step, words: str, scene: Scene) -> bool:
    if step.action == "correct":
        is_plain = step.target or has_amounts(step.value)
        return bool(is_plain) and all(read_amount(amount) for amount in (step.value, step.old) if amount)
    if step.action == "set_count":
        return bool(read_number(step.value))
    if step.action == "set_unit":
        return read_unit(step.value) is not None
    if step.action == "set_day":
        days = [day.words for day in find_days(step.value, scene.today)]
        return days == [step.value.lower().removeprefix("the ")] and not re.match(r"day \d", days[0])
    if step.action == "set_payer" and not pattern(phrases.PAYING).search(words):  # on Ana, or on Broadway?
        return person(step.name) in (ME, *people_named(scene.trip))
    return step.action != "set_payer" or person(step.name) is not None


def _points_at_entries(step: Step, words: str, scene: Scene) -> bool:
    target = read_target(step.target, scene.trip, scene.today)
    is_soft = step.action == "remove" and pattern(phrases.SOFT_REMOVAL).match(words)
    is_vague = not (target.words or target.amounts or pattern(r"entr|refund|night|\btrip\b").search(words))
    if (is_soft and is_vague) or (not scene.after_trip and (is_soft or is_vague)):
        return False
    if step.action != "remove" and pattern(r"(?:\w+ ){0,2}(?<!for )(?:an?|another) ").match(step.target):
        return False  # "Ana paid for a taxi" is a new one
    if step.action != "remove" and target.amounts and not pattern(r"(?:the|that) \S*\d").match(step.target):
        return False  # and so is "Ana paid $12 for the taxi"
    found = candidates(
        step if target.is_pronoun else replace(step, old=""), scene.trip, replace(target, is_on=None)
    )
    if step.action == "confirm":
        return any(not row["certain"] for row in found)
    is_missing = step.action == "remove" and not is_soft and target.sounds_like_spending
    is_about_the_trip = scene.after_trip or not words.endswith(step.target)  # "…from the trip"
    return bool(found) or (is_missing and is_about_the_trip and not JOINT.search(step.target))


def _is_addition(value: str, words: str, scene: Scene) -> bool:
    """One adds "a $12 taxi" to a trip, but "$12 and $15" or "15% to $80" are sums."""
    amounts = [quantity for quantity in find_quantities(value) if quantity.kind in ("money", "length")]
    if not amounts or pattern(phrases.NOT_THE_TRIP).search(value):
        return False
    sequels = (read_order(value[joint.end() :], scene) for joint in JOINT.finditer(value))
    if any(step and step.action != "set_payer" for step in sequels):
        return False  # another command follows, and is read by itself
    edges = [0, *(edge for quantity in amounts for edge in quantity.span), len(value)]
    between = [value[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    things = [word for gap in between for word in stems(gap) if word not in _NO_THING]
    if len(amounts) == 1 and not things:
        return not re.search(r"\d", "".join(between)) and (scene.after_trip or not words.endswith(value))
    return len(things) >= len(amounts) and not re.search(r"\bto (?:the |my |a )?[$€£\d]", value)
