"""Reading "remember that…", "forget…" and "what do you remember?".

A request counts only where it opens a short message of one line, so pasted or quoted text makes none.
"""

import re
from dataclasses import dataclass
from typing import Literal
from zoneinfo import ZoneInfo

from ...ledger import categories
from ...quantities.currencies import FAMILIES, usual_member
from ...quantities.facts import Unanswerable
from ...quantities.markers import unit_named
from ...quantities.politeness import request_span, without_courtesies
from ...quantities.sentences import sentence_spans
from ...runtime.memory import SETTINGS, Memory, note_key
from ...runtime.words import stems
from . import cues

LONGEST_MESSAGE = 600


@dataclass(frozen=True)
class Request:
    action: Literal["remember", "forget", "show"]
    words: str
    end: int
    """Where the rest of the message begins."""
    names_memory: bool = False

    @property
    def is_about_memory(self) -> bool:
        """Whether a "forget…" can mean nothing else, as "forget the pizza" can."""
        about_the_user = rf"(?:that )?(?:i|we|my|our)\b.*|(?:the )?note\b.*|{cues.EVERYTHING}"
        return self.names_memory or bool(_whole(about_the_user, self.words))


def read_request(message: str) -> Request | None:
    text = message.rstrip().replace("’", "'")
    if len(text) > LONGEST_MESSAGE or "\n" in text.lstrip():
        return None
    first = sentence_spans(text)[0].stop
    run_on = re.search(cues.RUN_ON, text[:first])
    for stop, end in (run_on.span() if run_on else (first, first), (len(text), len(text))):
        if request := _request(" ".join(text[:stop].split()), end, is_alone=end == len(text)):
            return None if re.search(cues.ABOUT_THE_TEXT, text[end:], re.IGNORECASE) else request
    return None


def entries_in(statement: str) -> Memory:
    """The settings that a statement makes, and a note of whatever else it says."""
    settings: Memory = {}
    others: list[str] = []
    parts = re.split(cues.PARTS, re.sub(cues.UNWANTED, "", statement), flags=re.IGNORECASE)
    continues = all(_choices_in(part, statement, True) for part in parts)  # "kilometres and euros"
    for part in parts:
        found = _zone_in(part) or _choices_in(part, statement, continues)
        continues = bool(found)
        others += [] if found else [part]
        for key, value in found:
            if settings.setdefault(key, value) != value:
                both = f"{settings[key]} or {value}"
                raise Unanswerable(f"I keep one choice of {SETTINGS[key].lower()}. Which is it: {both}?")
    note = " and ".join(others) if settings else statement
    return settings | ({note_key(note): note} if note else {})


def entries_meant(words: str, memory: Memory) -> tuple[Memory, bool]:
    """What "forget …" points to, and whether it could mean just one of several notes."""
    if _whole(cues.EVERYTHING, words):
        return memory, False
    if number := _whole(r"(?:note |number |#)(\d{1,3})", words):
        return {key: memory[key] for at, key in enumerate(memory, 1) if at == int(number[1])}, False
    if _whole("it|that|this", words):
        return memory, len(memory) > 1
    words = re.sub(r"(?i)^that ", "", words)
    try:
        stated = entries_in(f"use {words}") | entries_in(words)
    except Unanswerable:
        stated = {}
    parts = re.split(r",? and |, ", words)
    named = {
        key
        for key, name in cues.SETTING_NAMES.items()
        if any(
            _whole(rf"(?:my |our |the )?(?:home |preferred )?(?:{name})(?: \w+ences?)?", part)
            for part in parts
        )
    }
    if exact := {key: value for key, value in memory.items() if key in named or stated.get(key) == value}:
        return exact, False
    telling = _stems(words) - _stems(cues.UNTELLING)
    alike = {key: value for key, value in memory.items() if telling and telling <= _stems(value)}
    return alike, len(alike) > 1


def _request(sentence: str, end: int, is_alone: bool) -> Request | None:
    bare = without_courtesies(re.sub(cues.LEAD, "", without_courtesies(sentence)))
    is_polite = " you" in sentence[: request_span(sentence).start]

    def words(pattern: str) -> str:
        found = _whole(pattern, bare)
        return (found["words"] or found["before"]) if found else ""

    if is_alone and _whole(cues.SHOW, bare):
        return Request("show", "", end)
    if "?" in sentence.rstrip("?") or ("?" in sentence and not is_polite):
        return None  # "Remember that hotel in Rome?"
    if (told := words(cues.REMEMBER)) and not _tells_of_spending(told):
        return Request("remember", told, end)
    if (told := words(cues.PREFER)) and _sets_only(told):
        return Request("remember", told, end)
    if is_alone and (told := words(cues.ERASE)):
        return Request("forget", told, end, names_memory=True)
    return Request("forget", told, end) if is_alone and (told := words(cues.FORGET)) else None


def _tells_of_spending(statement: str) -> bool:
    """That belongs on the trip, where it is added up."""
    is_travel = not categories.THINGS.keys().isdisjoint(categories.stems(statement))
    text = statement.lower()
    return bool(re.match(cues.SPENDING, text) or (is_travel and re.search(cues.A_PAST_PRICE, text)))


def _sets_only(statement: str) -> bool:
    try:
        return entries_in(statement).keys() <= SETTINGS.keys()
    except Unanswerable:
        return True  # so that the user hears what is unclear about it


def _choices_in(part: str, statement: str, continues: bool) -> list[tuple[str, str]]:
    """Units and currencies, if the part chooses them and says nothing else."""
    part = re.sub(cues.USING, " use", part)
    if not continues and cues.CHOOSING.isdisjoint(part.lower().split()):
        return []
    names = [
        " ".join(word for word in each.split() if word.lower() not in cues.FILLER) for each in part.split(",")
    ]
    choices = [choice for name in names if (choice := _choice(name, statement))]
    return choices if len(choices) == len(names) else []


def _choice(name: str, statement: str) -> tuple[str, str] | None:
    word = name.lower()
    if system := cues.SYSTEMS.get(word) or cues.SYSTEMS.get(word.removesuffix("s")):
        return "units", system
    if word == "pounds" and re.search(cues.WEIGHTS, statement, re.IGNORECASE):
        return "units", "imperial"
    if name.upper() in cues.ALSO_WORDS and not re.search(cues.MONEY, statement, re.IGNORECASE):
        return None
    unit = unit_named(name) or unit_named(word)
    if unit is None or unit.kind != "money" or unit.scale != 1:
        return None
    if unit.name in FAMILIES.keys() - cues.USUALLY_ONE:
        codes = ", ".join(dict.fromkeys(FAMILIES[unit.name].values()))
        raise Unanswerable(f"Several currencies have that name; tell me its code, such as {codes}.")
    return "home_currency", usual_member(unit.name) if unit.name in FAMILIES else unit.name


def _zone_in(part: str) -> list[tuple[str, str]]:
    from ...quantities.zones import UnknownPlace, find_zone

    if not (found := _whole(cues.ZONE, part)):
        return []
    try:
        zone = find_zone(found["words"] or found["before"])
    except UnknownPlace:
        if found["words"]:
            raise
        return []  # "I work in real time"
    if not isinstance(zone, ZoneInfo):
        raise Unanswerable("An offset does not say when your clocks change; name a large city near you.")
    return [("time_zone", zone.key)]


def _stems(text: str) -> set[str]:
    return {*stems(text), *re.findall(r"\d+", text)}  # search passes over a lone digit


def _whole(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)
