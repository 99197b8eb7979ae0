"""Reads a question about the trip: "total so far", "food yesterday, in euros", "who owes whom?"."""

import re
from dataclasses import replace
from datetime import date

from ...quantities import find_quantities
from ...quantities.numbers import read_number
from ...quantities.unit_names import METRES
from . import question_words as cues
from .categories import NAMED
from .edits import Action, Step
from .finding import find, read_target
from .payers import NAME, person, read_people
from .record import ME, Trip, people_named

_COMMON = frozenset(cues.COMMON.split())
_TOKEN = re.compile(r"[^\s,?!:]+")
_UNIT = r"\b(?:in|into|to|as|many) (?=((?:\w+ )?[\w$€£¥]+))"
_SYSTEMS = {"metric": "kilometer", "imperial": "mile"}
_GROUP = rf"(?i)\b(between|among|amongst|with) ({NAME}(?:(?:,| and|, and| &) {NAME}){{0,19}})$"


def read_question(text: str, trip: Trip, today: date, after_trip: bool) -> Step | None:
    if re.search(cues.SOMETHING_ELSE, text.lower()) or re.match(cues.A_STATEMENT, text.lower()):
        return None
    group, text = _take_group(re.sub(r"\b50\W50\b", "in half", text))
    is_one_word = text.isalpha() and len(text) not in (1, 3)  # "euros?", but not "try"
    unit, words = _take_unit(f"in {text.lower()}" if is_one_word else text.lower())
    topic = next((topic for topic in cues.TOPICS if re.search(topic.marks, words)), None)
    if topic is None:
        return _follow_up(words, unit, trip, today) if after_trip else None
    action, _, own_words = topic
    is_at_hand = re.search("export|download", words) or re.match(cues.ABOUT_A_TRIP_AT_HAND, words)
    if not (after_trip or (is_at_hand and trip["entries"]) or re.search(cues.ABOUT_THE_TRIP, words)):
        return None
    rest = [word for word in _TOKEN.findall(words) if word not in _COMMON and word not in own_words.split()]
    if action in ("split", "settle") and not group:
        group, rest = _take_count(rest, words)
    if action == "settle":
        rest = [word for word in rest if person(word) not in people_named(trip)]
    step = Step(action, _target(rest, words, trip), group or _variant(action, words), unit=unit)
    if group and action not in ("split", "settle"):
        return None
    if step.target and (action in ("settle", "export") or not _is_known(step.target, trip, today)):
        return None
    if action == "total" and re.search(cues.NOT_YET_SPENT, words):
        return _follow_up(words, unit, trip, today) if unit and not step.target else None
    is_that = "that" in words.split() and not step.target and after_trip and trip["asked"]
    return replace(step, target=trip["asked"]["target"]) if is_that and action == "split" else step


def _follow_up(words: str, unit: str, trip: Trip, today: date) -> Step | None:
    """ "In euros" and "and yesterday?" ask the last question again, with one part changed."""
    last = Step(**trip["asked"]) if trip["asked"] else Step("total")
    rest = " ".join(word for word in _TOKEN.findall(words) if word not in _COMMON)
    if unit in METRES and not rest:
        return Step("total", last.target if last.value == "length" else "", "length", unit=unit)
    if unit and not rest:
        return replace(last, unit=unit, value="" if last.value == "length" else last.value)
    is_elliptical = re.match(r"(?:what|how) about |on |for |the \w+$", words) or len(words.split()) <= 2
    if re.fullmatch(r"(?:(?:what|how) about )?now", words) and trip.get("ever_asked"):
        return Step(**trip["ever_asked"])
    is_narrowable = trip["asked"] and last.action in ("total", "split")
    if rest and is_elliptical and is_narrowable and _is_known(rest, trip, today):
        return replace(last, target=rest, unit=unit or last.unit)
    return None


def _take_unit(words: str) -> tuple[str, str]:
    for match in re.finditer(_UNIT, words):
        name = match[1].split()[0]
        if name in _SYSTEMS:
            return _SYSTEMS[name], words.replace(name, "")
        sample = f"2 {name.upper() if len(name) == 3 and _is_last(match, words) else match[1]}"
        found = find_quantities(f"2 {match[1]}") or find_quantities(sample)
        if found and found[0].span[0] == 0 and (found[0].kind == "money" or found[0].unit in METRES):
            end = match.end() + found[0].span[1] - len("2 ")
            return found[0].unit, words[: match.end()] + words[end:]
    return "", words


def _is_last(match: re.Match[str], words: str) -> bool:
    """A code that is also a word, such as "mad", counts only at the end. "In all" is no code."""
    return words[match.end() :] == match[1] != "all"


def _take_group(text: str) -> tuple[str, str]:
    match = re.search(_GROUP, text)
    if not match or not (names := read_people(match[2])) or read_number(match[2]):
        return "", text
    return ", ".join([ME, *names] if match[1].lower() == "with" else names), text[: match.start()].strip()


def _take_count(rest: list[str], words: str) -> tuple[str, list[str]]:
    for word in rest:
        count = read_number(word.removesuffix("-way").removesuffix("-ways"))
        if count is not None and count == int(count):
            return str(int(count)), [other for other in rest if other != word]
    return "2" if "half" in words else "", rest


def _variant(action: Action, words: str) -> str:
    if action in cues.VARIANTS:
        return next(name for name, cue in cues.VARIANTS[action].items() if re.search(cue, words))
    if action != "total":
        return ""
    about_money, about_length = (
        re.search(cues.MONEY, words),
        re.search(cues.DISTANCE, words),
    )
    return "" if bool(about_money) == bool(about_length) else "money" if about_money else "length"


def _target(rest: list[str], words: str, trip: Trip) -> str:
    own_name = trip["name"].lower().split()
    rest = [word for word in rest if word not in own_name]
    if week := re.search(r"\bthis (?:week|morning|afternoon|evening)", words):
        rest = [word for word in rest if word not in week[0].split()] + [week[0]]
    if re.search(r"\b(?:from|between) .* (?:to|and) ", words) and rest:
        rest.append("between")
    if not rest and re.search(r"\b(?:did|have) i (?:pay|paid)\b", words) and ME in people_named(trip):
        return "mine"
    return " ".join(rest)


def _is_known(phrase: str, trip: Trip, today: date) -> bool:
    """Whether these words point at entries, or at a day or a category that has none."""
    target = read_target(phrase, trip, today)
    if target.is_pronoun or (target.amounts and not target.words):
        return False
    return all(word in NAMED for word in target.words) or bool(
        find(replace(target, is_on=None), trip["entries"])
    )
