"""English number words: "a hundred and two", "two and a half", "three quarters of a"."""

import re
from decimal import Decimal

_ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SMALL = {word: value for value, word in enumerate(_ONES.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), start=2)
}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
SCALES |= {"lakhs": 10**5, "crores": 10**7, "billion": 10**9, "trillion": 10**12}
PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9}
PARTS |= {"tenth": 10, "twelfth": 12, "sixteenth": 16, "twentieth": 20, "hundredth": 100, "thousandth": 1000}
PARTS |= {f"{word}s": size for word, size in PARTS.items()} | {"halves": 2}

# "A" counts as one only before these: "a mile" is a distance, "a second look" is no time.
_COUNTED = (
    "mile|kilomet(?:er|re)|km|met(?:er|re)|dollar|buck|euro|quid|penny|dime|grand|hour|gallon|lit(?:er|re)"
)
_AFTER_A = "|".join([_COUNTED, *SCALES, "half|third|quarter|tenth"])
FIRST_WORD = (
    rf"{'|'.join(SMALL)}|half|quarter|hundred|thousand|dozen"
    rf"|(?:an?|another)(?=[ -](?:{_AFTER_A})\b(?! (?:store|shop|marker|sign|bill|coin)))"
    rf"|an?(?= (?:{'|'.join(PARTS)}) of )"
    r"|the(?= \w{1,12}[ -]and[ -]a[ -]half)"
)
_ARTICLES = ("a", "an", "another", "the")
_WORD = re.compile(r"[ -]?([A-Za-z]+|&)")
_LONGEST_NUMBER = 30  # words


class _Words:
    """The words from a position on, read only as far as they are asked for."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._words: list[str] = []
        self.ends = [start]

    def __getitem__(self, index: int) -> str:
        while len(self._words) <= index:
            word = index < _LONGEST_NUMBER and _WORD.match(self._text, self.ends[-1])
            if not word:
                return ""
            self._words.append(word[1].lower())
            self.ends.append(word.end())
        return self._words[index]


def read_words(text: str, start: int) -> tuple[Decimal, int]:
    """The value and end of the number whose FIRST_WORD stands at `start`."""
    words = _Words(text, start)
    if fraction := _fraction(words, 0):
        value, at = fraction
        at += words[at] == "of" and words[at + 1] in ("a", "an")
        at += words[at] in ("a", "an")
    else:
        whole, at = _whole(words)
        value, at = _decimals(words, Decimal(whole), at)
    value, at = _tail(words, value, at)
    return value, words.ends[at]


def read_tail(text: str, value: Decimal, end: int) -> tuple[Decimal, int]:
    """Apply the words that go on from a number in digits: "2 and a half", "1.5 million"."""
    words = _Words(text, end)
    value, at = _tail(words, value, 0)
    return value, words.ends[at]


def _tail(words: _Words, value: Decimal, at: int) -> tuple[Decimal, int]:
    if words[at] == "and" and (fraction := _fraction(words, at + 1)):
        value, at = value + fraction[0], fraction[1]
    while words[at] in SCALES:
        value, at = value * SCALES[words[at]], at + 1
    return value, at


def _fraction(words: _Words, at: int) -> tuple[Decimal, int] | None:
    if words[at] in ("half", "quarter"):
        return Decimal(1) / PARTS[words[at]], at + 1
    count = 1 if words[at] in _ARTICLES else SMALL.get(words[at])
    # "Two half-mile laps" counts halves of a mile; "two halves" and "three-quarter" are fractions.
    if count and words[at + 1] in PARTS:
        part = words[at + 1]
        if count == 1 or part.endswith("s") or (count, part) == (3, "quarter"):
            return Decimal(count) / PARTS[part], at + 2
    return None


def _whole(words: _Words) -> tuple[int, int]:
    group, at = _below_hundred(words, 0) or (1, int(words[0] in _ARTICLES))
    total, last_scale = 0, 10**15
    while (scale := SCALES.get(words[at])) and scale < last_scale and group:
        if scale >= 1000:
            total, group, last_scale = total + group * scale, 0, scale
        elif group < 100:
            group *= scale
        else:
            break
        at += 1
        rest = _below_hundred(words, at + (words[at] in ("and", "&")))
        if rest and scale != SCALES["dozen"] and words[rest[1]] not in PARTS:
            group, at = group + rest[0], rest[1]
    return total + group, at


def _below_hundred(words: _Words, at: int) -> tuple[int, int] | None:
    value = SMALL.get(words[at])
    if value is None:
        return None
    if value >= 20 and 0 < SMALL.get(words[at + 1], 0) < 10:
        return value + SMALL[words[at + 1]], at + 2
    return value, at + 1


def _decimals(words: _Words, whole: Decimal, at: int) -> tuple[Decimal, int]:
    if words[at] != "point":
        return whole, at
    digits, end = "", at + 1
    while part := _below_hundred(words, end):
        digits, end = digits + str(part[0]), part[1]
    return (Decimal(f"{whole}.{digits}"), end) if digits else (whole, at)
