"""Unit conversions: "165 lbs to kg", "The tank takes 50 litres; give me that in US gallons"."""

import re
from decimal import Decimal
from functools import cache

from ..facts import Fact
from ..units import Unit, convert_parts, convert_to_pair, everyday_units, find_unit
from .wording import NUMBER, Message, clauses_of, is_background, is_inert, only, pattern, value_of

_ASKING = """A U many convert converted conversion converting change express expressed turn into from make
    makes up far fast hot cold warm long tall high heavy big large deep wide weigh weighs weight height speed
    distance temperature temp size he she am equivalent same translate translates degrees if say fit go goes
    works out number hold holds put for"""
_CHANGE = """difference change increase decrease rise drop swing delta gap warming cooling warmer colder
    cooler hotter higher lower rose risen rises dropped drops fell falls warmed cooled increased increases
    decreases cool warm heat fall
    decreased jumped climbed raise raised raising lowered up down by above below differ changed range too"""
_A_CHANGE = "difference|change|increase|decrease|rise|drop|swing|delta|gap"
_IS_A_CHANGE = (
    rf"\bby A|(?:{_A_CHANGE}) (?:in temperature )?(?:of|is|was) A|A (?:temperature |temp )?(?:{_A_CHANGE})"
    r"|A (?:warmer|colder|cooler|hotter|higher|lower|of warming|too (?:hot|cold|warm|high|low))"
    r"|(?:rose|dropped|fell|jumped|climbed|warmed|cooled|increased|decreased|(?:went|gone|goes) (?:up|down)"
    r"|warmed up|cooled down|rises|drops|falls|increases|decreases) A"
)
_TARGET = (
    r"(?:\b(?:in|to|into|as|many|what|equals?|is|number of)|=) ?(?:a )?U|\bU equivalent|^U (?:in|for|of) A"
)
_WHERE_A_TARGET_STANDS = (
    r"(?:^|= ?|\b(?:in|to|into|as|many|what|equals?|is|of|the) )(?=(?:a |deg\w* |° ?)?([^\W\d]+[²³]?))"
)
_PHYSICAL = {"length", "mass", "volume", "area", "speed", "temperature", "storage"}
_SPELLINGS = [
    (r"(?<![\d.])(\d+) ?' ?(\d+(?:\.\d+)?)(?: ?(?:\"|''|inches|in\b(?= (?:in|to)\b)))?", r"\1 ft \2 inches"),
    (r"(?<=\d) ?(?:\"|'')", " inches"),
    (r"(?<=\d)'(?!\w)", " ft"),
    (
        r"\b(\d+ ?(?:ft|foot|feet) \d+(?:\.\d+)?)(?= (?:in|to|tall|into|is)\b(?! (?:in|to)\b)|[,.?] |$)",
        r"\1 inches",
    ),
    (r"\b(\d+ ?(?:st|stone) \d+)(?= (?:in|to|into|is)\b|[,.?] |$)", r"\1 lb"),
    (r"(?<=\d)-(?=[a-z])", " "),
    (r"\b(sq|fl|cu|oz|lbs?|ft|in)\.(?= [a-z]|$)(?! (?:what|how))", r"\1"),
    (r"\bu\.s\.?(?= )", "us"),
    (r"\b(\w+) \((us|uk|imperial|metric)\)", r"\2 \1"),
    (r"(?:(?<![a-z])(?:degrees?|degs?) |° ?)(?=(?:[cfk]|cel[sc]ius|centigrade|fa\w+t|kelvin)\b)", " "),
    (r"\b(celsius|fahrenheit) degrees\b", r"\1"),
    (r"(?<=\d) ?(?:°|degrees)(?! below| r)(?!\w)(?=.* (?:celsius|centigrade)$)", " f"),
    (r"(?<=\d) ?(?:°|degrees)(?! below| r)(?!\w)(?=.* fahrenheit$)", " c"),
    (r"(?<=[a-z])\^?([23])\b", lambda power: "²" if power[1] == "2" else "³"),
    (r"(?<![\d.-])([\d.]+(?: +\w+)?) below 0\b", r"-\1"),
    (r"  +", " "),
]
_TOKEN = rf"(?<![\w.])-?{NUMBER}(?:e-?\d+)?|{NUMBER}|[^\W\d]+[²³]?(?:'[a-z]+)?|\s+|."
_LONGEST_NAME = 7  # tokens, spaces included: "nautical miles per hour"

Part = tuple[Decimal, Unit]


def answer_conversion(message: Message) -> list[Fact] | None:
    if _first_words().isdisjoint(pattern(_WHERE_A_TARGET_STANDS).findall(message.words)):
        return None
    shape, amounts, targets = read_shape(message.words)
    if not amounts and len(targets) == 2:
        shape, amounts, targets = _one_of_a_unit(shape, targets)
    if len(amounts) != 1 or not targets or not pattern(_TARGET).search(shape) or "many A" in shape:
        return None
    parts, target = _read_k(amounts[0], targets[0]), targets[0]
    is_change = target.measure == "temperature" and _is_change(shape)
    if is_change is None or not _is_understood(shape, len(targets), is_change):
        return None
    return convert_to(parts, targets, is_change) if _is_a_conversion(shape, [parts[0][1], *targets]) else None


def _is_a_conversion(shape: str, units: list[Unit]) -> bool:
    """Kilograms to miles is one, to be refused. Miles to hours, or cups of flour to grams, is another sum."""
    measures = {unit.measure for unit in units}
    is_drink = pattern(r"\b(?:bottle|can|drink|water|milk|coffee|beer|soda|glass)\b").search(shape)
    if measures == {"mass", "volume"} and is_drink and any(unit.name == "ounce" for unit in units):
        return True
    return len(measures) == 1 or (measures <= _PHYSICAL and only(shape, "A U many convert into"))


def convert_to(parts: list[Part], targets: list[Unit], is_change: bool) -> list[Fact]:
    if len(targets) == 2 and (pair := convert_to_pair(parts, *targets)):
        return [pair]
    return [convert_parts(parts, target, is_change) for target in targets]


def read_shape(words: str) -> tuple[str, list[list[Part]], list[Unit]]:
    """The words with A for each amount and U for each unit that stands alone, and those amounts and units."""
    for spelling, regular in _SPELLINGS:
        words = pattern(spelling).sub(regular, words)
    tokens = pattern(_TOKEN).findall(words)
    shape, amounts, targets, at = "", [], [], 0
    while at < len(tokens):
        is_number = tokens[at][-1].isdecimal()
        start = at + is_number + (is_number and tokens[at + 1 : at + 2] == [" "])
        unit, end = _unit_at(tokens, start, is_number)
        if unit is None:
            shape, at = shape + tokens[at], at + 1
            continue
        if not is_number:
            shape, targets = f"{shape}U", [*targets, unit]
        elif (joint := pattern(r"A(?:,| and)? ?$").search(shape)) and _goes_on(amounts[-1], unit):
            shape = shape[: joint.start() + 1]
            amounts[-1].append((value_of(tokens[at]), unit))
        else:
            shape, amounts = f"{shape}A", [*amounts, [(value_of(tokens[at]), unit)]]
        at = end
    return shape, amounts, targets


def _unit_at(tokens: list[str], start: int, after_number: bool) -> tuple[Unit | None, int]:
    if start >= len(tokens) or tokens[start] not in _first_words():
        return None, start
    for end in range(min(start + _LONGEST_NAME, len(tokens)), start, -1):
        name = "".join(tokens[start:end])
        if name[-1] in " .-" or not (unit := find_unit(name)):
            continue
        rest = "".join(tokens[end:])
        is_inch = not rest or (after_number and pattern(r" (?:in|to|into|is|as|=)\b|[,.?]").match(rest))
        if name != "in" or is_inch:
            return unit, end
    return None, start


def _goes_on(parts: list[Part], unit: Unit) -> bool:
    """Whether this is the 6 oz of 7 lb 6 oz."""
    value, last = parts[-1]
    return value > 0 and last.measure == unit.measure != "temperature" and last.size > unit.size


def _one_of_a_unit(shape: str, units: list[Unit]) -> tuple[str, list[list[Part]], list[Unit]]:
    """In "how many feet in a mile", the amount is one mile."""
    found = pattern(r"\b(?:an?|per) U").search(shape)
    if not found or units[0].measure == "temperature":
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
    is_reading = pattern(r"\bto A").search(shape) and not pattern("difference|change").search(shape)
    return False if is_reading or set(_CHANGE.split()).isdisjoint(re.findall(r"\w+", shape)) else None


def _is_understood(shape: str, targets: int, is_change: bool) -> bool:
    """One clause asks, in words that we know. The others only set the scene."""
    if targets > 1 and (targets > 2 or "U and U" not in shape):
        return False
    clauses = clauses_of(shape)
    asking = next(clause for clause in clauses if "U" in clause)
    scene = [clause for clause in clauses if clause is not asking and not only(clause, _ASKING)]
    if is_change:
        scene = [pattern(r"\b(?:than|change)\b").sub("", clause) for clause in scene]
    if "A" in asking and (
        thing := pattern(r"A((?: of)?(?: [a-z]+){1,2}?)(?= (?:in|to|into) U|$)").search(asking)
    ):
        asking = asking.replace(thing[0], "A") if is_inert(thing[1].split()) else asking
    is_asked = "A" not in asking or not pattern(r"^(?:i|we|he|she|it|my)\b(?! need| am A)").match(asking)
    known = only(asking, _ASKING, _CHANGE if is_change else "")
    return known and is_asked and all("A" in clause and is_background(clause) for clause in scene)


@cache
def _first_words() -> frozenset[str]:
    return frozenset(re.split(r"[ /]", name)[0] for name in [*everyday_units(), "u"])
