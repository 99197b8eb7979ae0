"""Plain questions about the weather: a topic, a place, and perhaps a time and units, in any order."""

import re
from dataclasses import dataclass, replace
from datetime import date

from ...quantities.dates import MONTHS, WEEKDAYS
from ...quantities.facts import Unanswerable
from ...quantities.periods import DAY_PARTS, PERIOD, in_year_of, read_period, split_day_part
from .call import PlainCall
from .names import is_name, is_well_known


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Topics with a tool of their own, which tells of the present only.
_SPECIAL = {
    "get_air_quality": _words("air aqi pollution smog uv"),
    "get_weather_alerts": _words("alert alerts warning warnings advisory advisories"),
    "get_marine_conditions": _words("marine surf wave waves swell sea"),
    "get_river_conditions": _words("river"),
    "get_wildfires": _words("wildfire wildfires"),
}
# These alone may be asked about as geography: "is there a river in Paris?"
_NEEDS = {"river": _words("conditions level levels high"), "sea": _words("conditions temperature warm cold")}
_GENERAL = _words("weather forecast temperature temperatures temp temps")
_MOMENTARY = _words("hot cold warm chilly freezing humid humidity wind windy sunny cloudy raining snowing")
_DAILY = _words("rain rained rainfall snow snowed snowfall precipitation sunrise sunset")
_ADVICE = _words("umbrella raincoat jacket coat sunscreen")
_HAZARDS = _words("tornado hurricane storm thunderstorm flood heat")
CUES = frozenset().union(_GENERAL, _MOMENTARY, _DAILY, _ADVICE, *_SPECIAL.values(), {"outside"})

_PAST = _words("was were did been has have rained snowed history historical changed")
_FUTURE = _words("will going gonna forecast expected")
_SO_FAR = _words("much rainfall snowfall precipitation average far had")
_WORDED = _words("change changed average high low highs lows trend chance need bring should")
_OPENERS = _words("what how is are will was were did has do does should any when current")
_PREPOSITIONS = _words("in for at near around")
_TELLING = _OPENERS - {"current"} | _MOMENTARY - {"wind", "humidity"} | _words("it i we rained snowed")
_FILLERS = _words("""the a an it be to of i we get fell there like look looking looks supposed much time take
    pack now right currently out big had so far report conditions quality index level levels height
    speed active severe""")
_VOCABULARY = CUES | _HAZARDS | _PAST | _FUTURE | _WORDED | _OPENERS | _PREPOSITIONS | _FILLERS

_PART = "|".join(DAY_PARTS)
_WHEN = (
    rf"(?i)(?:\b(?:on|for|over|during|in) )??(?:\bthe )?\b(?P<when>this (?:{_PART})|last night"
    rf"|(?:{PERIOD})(?: (?:{_PART}))?)(?:'s)?(?![\w-])"
)
_DAY_IN_A_NAME = rf"\b(?:in|at|for) (?i:{'|'.join(WEEKDAYS)}) (?!(?i:{_PART}|in|at)\b)[A-Z][a-z]+|\bCape May"
_JUST_GONE = 14  # days within which "3 June" is the one just past, and not next year's
_UNITS = r"(?i),? ?\bin (?:degrees )?°?(?:(celsius|centigrade|metric|c)|fahrenheit|imperial|f)(?: units)?\b"


@dataclass(frozen=True)
class Question:
    words: tuple[str, ...]
    """What is left without the place, time and units, in lower case."""
    place: str
    when: str
    units: str

    def has(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)


def read(text: str, previous: PlainCall | None) -> PlainCall | None:
    question = _parse(text)
    if not question or not question.has(CUES) or not _asks(question):
        return None
    if not question.place and previous and _is_weather(previous):
        units = question.units or previous.args.get("units", "")
        when = in_year_of(previous.args.get("when", ""), question.when) or _same_days(question, previous)
        question = replace(question, place=previous.args["place"], when=when, units=units)
    return _call(question) if question.place else None


def follow(text: str, previous: PlainCall) -> PlainCall | None:
    """Another place, time or units for the same question."""
    question = _parse(text) if _is_weather(previous) else None
    if not question or not {*question.words} <= _PREPOSITIONS | {"right", "now"}:
        return None
    given = {key: value for key in ("place", "when", "units") if (value := getattr(question, key))}
    name, args = previous.name, previous.args | given
    if name in _SPECIAL:
        return PlainCall(name, args, previous.worded) if given.keys() == {"place"} else None
    if question.when:
        when = args["when"] = in_year_of(previous.args.get("when", ""), question.when)
        name = _tool_for(when, past=name == "get_weather_history" and "this" not in when)
    elif "now" in question.words:
        name, args = "get_weather", {key: value for key, value in args.items() if key != "when"}
    is_new = (name, args) != (previous.name, previous.args)
    return PlainCall(name, args, previous.worded) if name and is_new else None


def _same_days(question: Question, previous: PlainCall) -> str:
    """After tomorrow's weather, "will it rain?" is about tomorrow, if its tense allows."""
    is_same_tense = question.has(_PAST) == (previous.name == "get_weather_history")
    is_present = question.has(_words("now currently current").union(*_SPECIAL.values()))
    return previous.args.get("when", "") if is_same_tense and not is_present else ""


def _is_weather(call: PlainCall) -> bool:
    return call.name in (*_SPECIAL, "get_weather", "get_forecast", "get_weather_history")


def _parse(text: str) -> Question | None:
    """None unless every word is in the vocabulary, but for one run that names a place."""
    units = when = ""
    if found := re.search(_UNITS, text):
        units, text = "metric" if found[1] else "imperial", text.replace(found[0], " ", 1)
    if found := re.search(_WHEN, re.sub(_DAY_IN_A_NAME, lambda name: "_" * len(name[0]), text)):
        when, text = found["when"].lower(), f"{text[: found.start()]} {text[found.end() :]}"
    written = re.sub(r"(?i)\bat the moment\b|'s(?= (?:weather|forecast|temp|air))", " ", text).split()
    words = [word.lower().strip(",:") for word in written]
    unknown = [at for at, word in enumerate(words) if word and word not in _VOCABULARY]
    if not unknown:
        return Question(tuple(filter(None, words)), "", when, units)
    start, end = unknown[0], unknown[-1] + 1
    # A capital keeps a word of the vocabulary in the name: "High Point", "Hood River".
    while start > 1 and written[start - 1].istitle() and words[start - 1] not in _PREPOSITIONS:
        start -= 1
    while end < len(words) and written[end].istitle() and words[end] not in _GENERAL | {"i"}:
        end += 1
    place, before, after = " ".join(written[start:end]).strip(",:"), words[:start], words[end:]
    question = Question(tuple(filter(None, before + after)), place, when, units)
    return question if _is_place(question, before) else None


def _is_place(question: Question, before: list[str]) -> bool:
    place = question.place
    if is_well_known(place.split(",")[0]):
        return is_name(place)
    if before[-1:] == ["the"]:
        return before[-2:-1] in (["in"], ["at"], ["near"]) and is_name(place)
    if not before or before[-1] not in _PREPOSITIONS:
        is_alone = not question.has(CUES) or before[-1:] == ["weather"]
        return is_alone and is_name(place)
    # "The forecast for Tesla" and "the temperature for Chicken" need not be about the weather.
    is_open = question.has(CUES) and not ("weather" in before or question.when or "," in place)
    if before[-1] == "for" and is_open:
        return False
    # "The weather for hiking" names a purpose as readily as a town.
    is_surely_weather = "weather" in question.words or question.has(_DAILY) or bool(question.when)
    is_surely_weather &= before[-1] != "for"
    return re.fullmatch(r"\d{5}", place) is not None or is_name(place, any_case=is_surely_weather)


def _asks(question: Question) -> bool:
    """Whether it is a question, and not a remark such as "it was cold in Oslo"."""
    words = question.words[1:] if question.words[0] in ("the", "a") else question.words
    if words[0] in _OPENERS:
        return words[:2] != ("what", "a") and not ("when" in words and not {"sunrise", "sunset"} & {*words})
    return not question.has(_TELLING) or words[:2] == ("if", "it")


def _call(question: Question) -> PlainCall | None:
    worded = question.has(_MOMENTARY | _DAILY | _ADVICE | _WORDED)
    args = {"place": question.place}
    if special := [name for name, cues in _SPECIAL.items() if question.has(cues)]:
        is_clear = len(special) == 1 and _suits(special[0], question)
        return PlainCall(special[0], args, worded) if is_clear else None
    if question.has(_HAZARDS) or ({*question.words} & CUES == {"outside"} and "like" not in question.words):
        return None
    if question.units:
        args["units"] = question.units
    past, when = question.has(_PAST), question.when
    if not when and (past or question.has(_words("average trend change does"))):
        return None  # about the climate, or some time that it does not name
    if not when and question.has(_DAILY | _ADVICE | _WORDED | _FUTURE):
        when = "next 7 days" if "forecast" in question.words else "today"
    if not when:
        return PlainCall("get_weather", args, worded)
    name = _tool_for(when, past, so_far=question.has(_SO_FAR) and not question.has(_FUTURE))
    return PlainCall(name, args | {"when": when}, worded) if name else None


def _suits(special: str, question: Question) -> bool:
    if question.when not in ("", "today") or question.units or question.has(_PAST | _FUTURE - {"forecast"}):
        return False
    if special != "get_weather_alerts" and question.has(_HAZARDS):
        return False
    if special == "get_air_quality":
        return not question.has(_GENERAL)  # "air temperature"
    return all(question.has(needs) for topic, needs in _NEEDS.items() if topic in question.words)


def _tool_for(when: str, past: bool, so_far: bool = False) -> str | None:
    """With `so_far`, the days gone by are wanted of a month that is under way."""
    if when in MONTHS and not past:
        return None  # "the weather in July" asks what is usual
    today, days = date.today(), split_day_part(when)[0]
    try:
        period = read_period(days, today, past=past)
        if (period.first - today).days > 365 - _JUST_GONE:
            period = read_period(days, today, past=True)
    except Unanswerable:
        return None
    looks_back = past or period.days > 31 or (so_far and period.days > 7)
    is_history = period.last < today or (looks_back and period.first < today)
    is_history |= past and days in WEEKDAYS
    return "get_weather_history" if is_history else "get_forecast"
