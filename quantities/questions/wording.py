"""A message made regular: lower case, no courtesies or contractions, every number in digits."""

import re
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from decimal import Decimal
from fractions import Fraction
from functools import cache

from ..arithmetic import to_decimal
from ..formatting import in_full
from ..numbers import Number, find_numbers, plain
from ..politeness import bare_question
from ..sentences import split_clauses
from ..unit_table import CASED
from . import cues

NUMBER = r"\d+(?:\.\d+)?(?:/[1-9]\d*)?"
_LONGEST = 240
_LONG_EXPRESSION = r"[^\d]{0,30}[\d\s.,+*/^()x×÷=?-]{1,2000}"
_RUN_ON = r" (?<! by )(?=(?:so |and )?(?:what|how) (?:is|much|many)\b)"
_SPELLINGS = [
    (r"\b(what|how|when|that|it|there|she|he)'?s\b(?<!\bits)", r"\1 is"),
    (r"\b([a-z]+)'s(?= (?:[-\d$€£¥]|(?:going|gone|up|down|now|at|about) ))", r"\1 is"),
    (r"\bwhat (?=[\d$€£(]|the )(.+) (?:is|equals|comes to|would be)(?=\W*$)", r"what is \1"),
    (r"\bi'?m\b", "i am"),
    (r"\b(?:i'd|i would) like\b(?! to)", "i need"),
    (r"\bi'?ve(?: got)?\b", "i have"),
    (r"(?<=\d) ?(?:(?:per ?cent|pct)\b|%(?! ?\d))", "%"),
    (r"(?:^|(?<=[a-z] ))%(?:age)?|\bper cent\b", "percent"),
    (r"[º˚]", "°"),
    (r"℃", "°c"),
    (r"℉", "°f"),
    (r" ?(?:-+>|=>|→) ?", " to "),
    (r"\b(?:minus|negative) (?=\d+(?:\.\d+)? ?(?:°|deg|[cf]\b|cel|fa))|\bnegative (?=\d)", "-"),
]


@dataclass(frozen=True, slots=True)
class Message:
    words: str
    written: str
    """As it was typed."""
    zone: tzinfo | None = None
    home_currency: str = "USD"

    @property
    def today(self) -> date:
        return datetime.now(self.zone).date()


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, so that a message pays only for the readers that it reaches."""
    return re.compile(source)


@cache
def vocabulary(*lists: str) -> frozenset[str]:
    return frozenset(" ".join(lists).split())


def read_message(text: str, zone: tzinfo | None = None, home_currency: str = "USD") -> Message | None:
    """None for a message that cannot be a plain question, or whose numbers could be read two ways."""
    if len(text) > _LONGEST and not pattern(_LONG_EXPRESSION).fullmatch(text):
        return None
    has_amount = pattern(r"[\d¼-¾⅐-⅞]| (?:in|to) an? \w+(?: \w+)?\W*$|s an? \w+(?: \w+)? in \w").search(text)
    if not has_amount and vocabulary(cues.SUBJECTS).isdisjoint(words_of(text.lower())):
        return None
    words = regular_words(text)
    return Message(words, text, zone, home_currency) if words else None


def regular_words(text: str) -> str | None:
    words = _without_courtesies(text)
    words = pattern(rf"(?<![A-Za-z])(?:{'|'.join(CASED)})(?![\w/])").sub(lambda unit: CASED[unit[0]], words)
    if not (words := _in_digits(" ".join(plain(words).lower().split()))):
        return None
    for spelling, regular in _SPELLINGS:
        words = pattern(spelling).sub(regular, words)
    return words


def _without_courtesies(words: str) -> str:
    bare = bare_question(words)
    is_factorial = bare[-1:].isdecimal() and f"{bare}!" in words
    return f"{bare}!" if is_factorial else bare


def words_of(text: str) -> list[str]:
    """Words, numbers and signs. Only punctuation that carries no meaning is left out."""
    return pattern(r"[^\W_]+(?:'[a-z]+)?|[^\w\s.,;:?!()'\"—–-]").findall(text)


def clauses_of(text: str) -> list[str]:
    """A question that runs on from a statement is a clause too."""
    parts = (part for clause in split_clauses(text) for part in pattern(_RUN_ON).split(clause))
    return list(filter(None, (part.strip(" ,.:;?!—–-") for part in parts)))


def only(text: str, *lists: str) -> bool:
    """Whether every word is in one of these lists, or is filler."""
    return vocabulary(cues.FILLER, *lists).issuperset(words_of(text))


def without_names(clause: str, where: str) -> str:
    """The clause less the names of things: any inert words that stand where the pattern matches."""
    return pattern(where).sub(lambda name: "" if is_inert(words_of(name[0])) else name[0], clause)


def is_inert(words: list[str], pointed_at: bool = False) -> bool:
    """Whether words that we do not know hold no number, no request, and nothing that changes a sum."""
    loaded = vocabulary(cues.LOADED, "" if pointed_at else cues.RELATIVE)
    return all(word[0].isalpha() for word in words) and loaded.isdisjoint(words)


def is_background(clause: str, pointed_at: bool = False) -> bool:
    """Whether a clause only sets the scene: "the recipe says X". Capitals stand for what has been read."""
    words = words_of(clause.removeprefix("if "))
    is_statement = (
        not words
        or words[0].isupper()
        or words[0] in vocabulary(cues.STATEMENT_OPENERS)
        or any(word.endswith(("s", "ed", "ing")) for word in words[:4])
        or not vocabulary(cues.STATEMENT_VERBS).isdisjoint(words[1:4])
    )
    return is_statement and len(words) <= 14 and is_inert(words, pointed_at)


def value_of(number: str) -> Decimal:
    """A NUMBER's value."""
    top, _, bottom = number.partition("/")
    return to_decimal(Fraction(Decimal(top)) / Fraction(Decimal(bottom))) if bottom else Decimal(top)


def _in_digits(text: str) -> str | None:
    pieces, position = [], 0
    for number in find_numbers(text):
        written = text[number.start : number.end]
        if pattern(r"an?|another|\d+(?:[./]\d+)?(?:e.*)?").fullmatch(written):
            continue
        if _is_unclear(number, written, text[number.end : number.end + 6]):
            return None
        pieces += [text[position : number.start], _digits(number.value)]
        position = number.end
    return "".join([*pieces, text[position:]])


def _is_unclear(number: Number, written: str, after: str) -> bool:
    """With no unit after it, 3,4 may be a list and 3-1/2 a subtraction. 3 120 may be two numbers."""
    needs_unit = pattern(r"\d*,(?!\d{3}\b)\d+|\d+-\d+/\d+").fullmatch(written)
    has_unit = pattern(r" ?(?!and|x\b|times|plus|minus|divi|mult|over)[a-z°%€]").match(after)
    return number.ambiguous or bool(needs_unit and not has_unit)


def _digits(value: Decimal) -> str:
    """A third stays exact, as 1/3."""
    is_endless = len(value.as_tuple().digits) >= 27 and value < 1000
    near = Fraction(value).limit_denominator(100) if is_endless else None
    if near and abs(near - Fraction(value)) < Fraction(1, 10**23):
        return str(near)
    return in_full(value)
