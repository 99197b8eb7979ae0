"""Unit conversions: "165 lbs to kg", "The tank takes 50 litres; give me that in US gallons"."""

import re
from decimal import Decimal

from ..facts import Fact
from ..units import Unit, convert_parts, convert_to_pair, everyday_units
from .measures import Part, names_a_unit, read_shape
from .wording import Message, clauses_of, is_background, only, pattern, without_names, words_of

_ASKING = """A U many convert converted conversion converting change changed express expressed turn turned
    into from make makes making up far fast hot cold warm long tall high heavy big large deep wide weigh
    weighs weight height length distance speed temperature temp size area volume capacity mass he she am
    equivalent equivalence same translate translates translated degrees if say fit fits go goes works number
    count value amount hold holds put for write written restate restated rewrite state render swap switch
    flip recalculate break down over match matches correspond corresponds corresponding represent represents
    mean means but instead terms units unit measure measured measurement read reading setting worth become
    becomes talking looking at total by they those these have here one going vs versus metric land space
    storage room liquid someone like recast report list quote pour"""
_CHANGE = """difference change increase decrease rise drop swing delta gap warming cooling warmer colder
    cooler hotter higher lower rose risen rises dropped drops fell falls warmed cooled increased increases
    decreases cool warm heat fall decreased jumped jump climbed climb raise raised raising lowered up down
    by above below differ differs changed range too shift spread interval variation swung swings vary varies
    varied fluctuates shot sank slid dips dip spikes spike soars plunges plummets margin tolerance accurate
    accuracy error within off hotter apart adds raises lowers lifts reduces reduce knocks boost"""
_A_CHANGE = "difference|change|increase|decrease|rise|drop|swing|delta|gap|jump|shift|spread|interval|fall"
_IS_A_CHANGE = (
    rf"\bby A|(?:{_A_CHANGE}) (?:in temperature |between [a-z ]+ )?(?:of|is|was) A"
    rf"|A (?:temperature |temp )?(?:{_A_CHANGE})"
    r"|A (?:warmer|colder|cooler|hotter|higher|lower|of (?:warming|cooling)|too (?:hot|cold|warm|high|low))"
    r"|(?:rose|risen|dropped|fell|fallen|jumped|climbed|warmed|cooled|increased|decreased|plunged"
    r"|plummeted|soared|spiked|dipped|gained|lost"
    r"|(?:went|gone|goes) (?:up|down)|warmed up|cooled down|rises|drops|falls|increases|decreases) A"
)
# Any verb in the past may tell of a change, but for those that tell of a reading.
_MAY_BE_A_CHANGE = r"\b(?!reach|show|regist|measur|record|topp|averag|touch|report|predict|need)\w+ed A"
_PHYSICAL = {"length", "mass", "volume", "area", "speed", "temperature", "storage"}
# The name of what is measured: "A of flour", "a wind of A", "for my sewing project".
_THING = (
    r"(?<=A)(?: of)?(?: [a-z]+){1,3}?(?= (?:(?:in|to|into|as) U|is|are|be|weighs?|holds?|comes?)\b|$)"
    r"|\b(?:an?|the|my|our)(?: [a-z]+){1,2}? (?:of|at|that is)(?= A)"
    r"|(?<=A) (?:a|per|every) (?:day|week|month|year)(?= in U)"
)
_POINTS_AT_IT = r"\b(?:that|this)\b|^(?:and |so )?(?:in )?U$"
_DIMENSIONS = ("long length", "tall high height", "deep depth", "wide width")
_STATEMENT = r"^(?:i|we|he|she|it|my)\b(?! need| want| am A)|\b(?:my|our|your|his|her) U|write down"


def answer_conversion(message: Message) -> list[Fact] | None:
    if not names_a_unit(message.words):
        return None
    shape, amounts, targets = read_shape(message.words)
    if not amounts and len(targets) == 2:
        shape, amounts, targets = _one_of_a_unit(shape, targets)
    if len(amounts) != 1 or not targets or "many A" in shape:
        return None
    parts, target = _read_k(amounts[0], targets[0]), targets[0]
    is_change = target.measure == "temperature" and _is_change(shape)
    if is_change is None or not _is_understood(shape, targets, is_change):
        return None
    return convert_to(parts, targets, is_change) if _is_a_conversion(shape, [parts[0][1], *targets]) else None


def _is_a_conversion(shape: str, units: list[Unit]) -> bool:
    """Kilograms to miles is one, to be refused. Miles to hours, or cups of flour to grams, is another sum."""
    measures = {unit.measure for unit in units}
    is_bare = only(shape, "A U many convert into") and pattern(r"(?:in|to|many) U").search(shape)
    return all(map(units[0].converts_to, units)) or (measures <= _PHYSICAL and bool(is_bare))


def convert_to(parts: list[Part], targets: list[Unit], is_change: bool) -> list[Fact]:
    if len(targets) == 2 and (pair := convert_to_pair(parts, *targets)):
        return [pair]
    return [convert_parts(parts, target, is_change) for target in targets]


def _one_of_a_unit(shape: str, units: list[Unit]) -> tuple[str, list[list[Part]], list[Unit]]:
    """In "how many feet in a mile", the amount is one mile."""
    found = pattern(r"\b(?:an?|per) U").search(shape)
    # Words that we do not know may be a part of it: "the better part of a mile".
    if not found or units[0].measure == "temperature" or not only(shape, _ASKING, "per"):
        return shape, [], units
    source = units.pop(shape[: found.start()].count("U"))
    return f"{shape[: found.start()]}A{shape[found.end() :]}", [[(Decimal(1), source)]], units


def _read_k(parts: list[Part], target: Unit) -> list[Part]:
    """Beside a length, 10K is a race."""
    value, unit = parts[0]
    return (
        [(value, everyday_units()["km"])] if unit.name == "kelvin" and target.measure == "length" else parts
    )


def _is_change(shape: str) -> bool | None:
    """Whether a temperature is a difference. None when the words point both ways."""
    if pattern(_IS_A_CHANGE).search(shape):
        return True
    if pattern(_MAY_BE_A_CHANGE).search(shape):
        return None
    is_reading = pattern(r"\bto A").search(shape) and not pattern("difference|change").search(shape)
    return False if is_reading or set(_CHANGE.split()).isdisjoint(re.findall(r"\w+", shape)) else None


def _is_understood(shape: str, targets: list[Unit], is_change: bool) -> bool:
    """One clause asks, in words that we know or that repeat the others, which only set the scene."""
    if len(targets) > 1 and (len(targets) > 2 or "U and U" not in shape):
        return False
    clauses, known = clauses_of(shape), (_ASKING, _CHANGE if is_change else "")
    asking = next(clause for clause in clauses if "U" in clause)
    scene = [each for each in clauses if each is not asking and not only(without_names(each, _THING), *known)]
    if "A" in asking:
        asking = without_names(asking, _THING)
    elif _asks_another_dimension(asking, next(clause for clause in clauses if "A" in clause)):
        return False
    if pattern(_STATEMENT).search(asking) or not only(asking, *known):
        return False
    # "A more than yesterday" is no reading on a thermometer.
    is_pointed_at = is_change or (
        targets[0].measure != "temperature" and bool(pattern(_POINTS_AT_IT).search(asking))
    )
    return all("A" in clause and is_background(clause, is_pointed_at) for clause in scene)


def _asks_another_dimension(asking: str, told: str) -> bool:
    """As in "The pool is A long. How many U deep is it?"."""
    asked, given = (
        {names for names in _DIMENSIONS if set(names.split()) & set(words_of(clause))}
        for clause in (asking, told)
    )
    return bool(asked and given and asked != given)
