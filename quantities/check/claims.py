"""The figures that a sentence states: amounts, dates, times and identifiers."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING

from ..currencies import FAMILIES, WRITTEN_AS_DOLLARS
from ..dates import CLOCK, DATE, read_clock, read_date
from ..facts import Unanswerable
from ..markers import scale_after, unit_named
from ..mentions import find_quantities
from ..numbers import is_label
from ..quantity import Quantity
from .layout import Layout, unmarked
from .measures import (
    NAMING,
    NO_YEAR,
    as_date,
    bounds,
    converted,
    date_digits,
    is_bound,
    is_hedged,
    scale,
    unit_called,
    unit_of_field,
)
from .subjects import Subject, give_subjects
from .words import DOWN, EXTREME, MEAN, PERIODS, QUALIFIERS, UP, Words, date_words, words

if TYPE_CHECKING:
    from .evidence import Evidence

_DATE = re.compile(rf"(?i)(?<![\w:/-])(?:{DATE})(?![\d:a-su-z])")
_HAS_DATE = re.compile(r"(?i)jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|\d[-/.]\d\d?[-/.]\d")
_CLOCK = re.compile(rf"(?i)(?:(?<![\w:+.])|(?<=\dT))(?=\d)(?:{CLOCK})(?![\d:a-y])")
_HAS_CLOCK = re.compile(r"(?i)\d(?::\d| ?[ap]\.?m| o'clock)")
_CODE = re.compile(r"(?<![\w$€£.,-])(?=[A-Z\d_-]{0,30}\d{3})(?:[A-Z]+[-_]?|\d+[A-Z]+)\d[A-Z\d_-]*\b(?<!-)")
MIXED = re.compile(r"(?<![\w$€£.,-])(?=[\w-]{0,30}\d)(?=[\d_-]{0,30}[A-Za-z])\w[\w-]*\b(?<!-)")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][\w.&/-]*\w(?: [A-Z]\w+)*")
_NO_AMOUNT = re.compile(
    r"(?=[\dh#\[])(?:https?://\S+|\[\d{1,2}\]|#\d{1,3}\b|(?<![\d.,$])(?:\d{4}-\d\d\b|\d{1,4}(?:st|nd|rd|th)\b"
    r"|\d{1,3}0'?s\b|24/7|\d\d?/\d\d\b|(?:\d{3}[-.]){2}\d{4}))"
    r"|^[\s#>]*\d{1,3}[.)](?= )"
)
_WAY_OF_SPEAKING = re.compile(
    r"(?i)(?:an?|one|another|half|(?:second )?quarter|the|hundred|a [mb]illion)\b[ -]?[a-z]*"
)
# In these "@" stands for the number.
_PART_OF_A_NAME = re.compile(
    r"(?:[^\s.:!?|>#-] [A-Z][a-z]+ |\b[A-Z]{2,} |\b(?:ending in|number|ID:?) )@(?! (?!was|has)\w\w+s\b)"
    r"|[A-Za-z][-_]@|(?<![\d$€£])\d\d?[-–]@|@[-–]\d\d?\b"
    r"|^[\W\d]*[A-Z][a-z]+ @(?: \(| (?:is|was|has|[a-z]+ed)\b)|[a-z] @:"
)
_OF_A_WHOLE = re.compile(
    r"(?!.*\b(?:the|first|second|third|fourth|last|this|s) @).*@ (?:of|the|your) ", re.I | re.S
)
_NO_YEAR = re.compile(
    r"(?:\b(?:is|are|were|have|has|had|be|get)|[:=]|\|[^|]{0,40}\|) @"
    r"|(?<!the )(?<!in )(?<!'s )@ [a-z]{2,}[^\Wsaiu]s\b"
)
_SYMBOL = re.compile(r" ?([kMGh](?:Wh|W|Pa|bps))\b")
_TIMES = re.compile(r" ?(?:x|×|times(?! ?[.,;!]| (?:in|on|this|last|since)\b)|-?fold)(?!\w)(?! ?[\d$€£])")
_MULTIPLE = re.compile(r"\b(?:(twice(?= as | the )|doubled)|(tripled)|(quadrupled))\b")
_MOVED = re.compile(r"\b(up|down)(?: by)?(?: (?!to)\w+)? $")
_PHRASAL = re.compile(r"\b(?:ma[dk]|add|sum|set|pick|rack|r[ai]ng|end|t[ao][ko])\w* up\b")
_PLACED = re.compile(r"(?i)(?<=rank[se] )\w+|(?<=ranked )\w+|\b(?:\w+est|worst|most|least|peaked)\b")
_AT_A_BAR = re.compile(r"(?:above|below)(?= (?:the|its|their|your) [a-z ]{1,60} of $)")
_RANKS = EXTREME | words("first second third fourth")
_REACH = 160


@dataclass(eq=False)
class Claim:
    sentence: "Sentence"
    kind: str
    value: Decimal
    unit: str
    span: tuple[int, int]
    per: str | None = None
    is_ambiguous: bool = False
    is_spoken: bool = False
    """Whether it is a word such as "half" or "doubled", and so rough."""
    place: int = 0
    """Which of the sentence's amounts it is."""
    subject: Subject = field(init=False)

    def __post_init__(self) -> None:
        text, (start, end) = self.sentence.text, self.span
        self.written = text[start:end]
        self.lead, self.tail = text[max(0, start - _REACH) : start].lower(), text[end : end + _REACH].lower()
        self.is_share = self.kind == "percent" and (self.is_spoken or self.tail.startswith(" of "))
        self.noun = words("".join(re.findall(r"^ [a-z]+", self.tail)))
        self.is_part = self.kind == "number" and self.tail.startswith((" of ", " out of "))
        self.is_hedged = is_hedged(self.lead, self.tail)
        is_times = self.is_spoken or bool(_TIMES.match(self.tail))
        self.is_multiple = self.kind == "number" and self.value < 1000 and is_times
        is_count = self.kind == "number" and "." not in self.written and not self.is_multiple
        is_count = is_count and not (self.lead.endswith(" by ") and self.noun == {"point"})
        self.is_small_count = is_count and abs(self.value) <= 12
        # "Two invoices" and "52-week high" are part of another figure's subject, and so do not cut it short.
        is_attribute = self.kind == "duration" and "-" in self.written
        is_aside = is_attribute or (self.is_small_count and self.tail[1:2].isalpha())
        self.sort = self.kind if self.kind in NAMING or is_aside else "amount"

    @property
    def own(self) -> Words:
        """The words of its own clause that may name something."""
        return self.subject.layers[0]

    @property
    def is_whole(self) -> bool:
        """As the five is in "two of the five"."""
        return self.place > 0 and self.sentence.amounts[self.place - 1].is_part and " of " in self.lead[-16:]

    @cached_property
    def units(self) -> list[str]:
        """Each unit that it may be in: "$" is any dollar, and "72°" either scale."""
        if self.unit == "degree":
            return [self.unit, "degree_Celsius", "degree_Fahrenheit"]
        if self.kind != "money":
            return [self.unit, "GBP"] if self.unit == "pound" and self.is_ambiguous else [self.unit]
        marks = re.sub(r"[\d.,\s-]+(?:[kKMBT]\b|[mb]illion)?", " ", self.written).split() or ["$"]
        family = named.name if (named := unit_named(marks[-1])) else ""
        if family in ("dollar", "cent"):
            return [self.unit, *sorted(WRITTEN_AS_DOLLARS if self.unit == "USD" else ())]
        return [self.unit, *FAMILIES.get(family, {}).values()]

    @cached_property
    def ranges(self) -> list[tuple[Decimal, Decimal]]:
        """The true values that it can stand for, in each of its readings."""
        values = [self.value]
        if self.kind in NAMING:
            is_either_half = self.kind == "time" and re.fullmatch(r"(?:[1-9]|1[0-2]):[\d:]+", self.written)
            return [(each, each) for each in values + [(self.value + 720) % 1440] * bool(is_either_half)]
        if self.lead.endswith(("minus ", "negative ")) or self.tail.startswith((" below zero", " below fr")):
            values = [-self.value]
        if other := re.fullmatch(r"\D*(\d{1,3})\.(\d{3})\D*", self.written):
            values += [Decimal(f"{other[1]}.{other[2]}"), Decimal(other[1] + other[2])]
        limits = [bounds(each, self.written, self.lead, self.tail, self.is_spoken) for each in values]
        is_level = self.kind in ("temperature", "angle") and (self.value < 0 or not self.direction)
        # "Fell 2%" stands for -2, and "a $5 refund" for -5.
        return limits if is_level or self.lead.endswith("= ") else limits + [(-b, -a) for a, b in limits]

    def ranges_in(self, unit: str, is_difference: bool = False) -> Iterator[tuple[Decimal, Decimal]]:
        if unit in self.units or not (unit and self.unit):
            yield from self.ranges if unit == self.unit or (unit + self.unit) not in NAMING else ()
            return
        for own in self.units[-2:] if self.kind != "money" else ():
            for ends in self.ranges:
                low, high = (converted(end, own, unit, is_difference) for end in ends)
                if low is not None and high is not None:
                    # A conversion by a rounded factor may be out by one in its last digit.
                    slack = min(abs(high) / 250, high - low) if "degree" not in unit else 0
                    yield low - slack, high + slack

    def fits(self, value: Decimal, unit: str, is_difference: bool = False) -> bool:
        if self.kind == unit == "date" and min(value, self.value) < 10**7:
            return value % 10_000 == self.value % 10_000  # one of them has no year
        return any(low <= value <= high for low, high in self.ranges_in(unit, is_difference))

    @cached_property
    def direction(self) -> int:
        """1 if the words say that it is a rise or an excess, -1 for a fall or a shortfall, else 0."""
        if self.kind == "rank":
            return bool(words(self.written) & UP) - bool(words(self.written) & DOWN)
        if self.lead.endswith((" to ", " from ", " at ")) or self.kind in NAMING or self.is_share:
            return 0
        if self.value < 0 or self.written.startswith("+"):
            return -1 if self.value < 0 else 1
        before = self.subject.before.rsplit(" ", 3)[0] if is_bound(self.lead) else self.subject.before
        said = words(f"{before} {self.written} {self.subject.after}")
        if words(self.tail[:24]) & (QUALIFIERS | MEAN) and self.tail.startswith((" over ", " under ")):
            return 1 if self.tail.startswith(" over") else -1
        if self.kind == "duration" and said & words("slower faster quicker"):
            return 1 if "slower" in said else -1
        moved = (not _PHRASAL.search(self.lead[-30:]) and _MOVED.search(self.lead[-30:])) or re.match(
            r" (up|down)\b(?! to)", self.tail
        )
        return (1 if moved[1] == "up" else -1) if moved else bool(said & UP) - bool(said & DOWN)


class Sentence:
    def __init__(self, raw: str, layout: Layout, evidence: "Evidence | None" = None) -> None:
        """A reply's sentence is read with the evidence's glossary, and a source's without."""
        self.text, self.layout, self._evidence = unmarked(raw), layout, evidence
        names = list(self._names()) if re.search(r"\d", self.text) else []
        rest = _NO_AMOUNT.sub(lambda found: "·" * len(found[0]), _blanked(self.text, names, "·"))
        amounts = list(filter(None, map(self._amount, _joined(rest, find_quantities(rest, numbers=True)))))
        for found in _MULTIPLE.finditer(rest) if evidence else ():
            times = Decimal((found.lastindex or 1) + 1)
            amounts.append(Claim(self, "number", times, "", found.span(), is_spoken=True))
        self.claims = sorted([*names, *amounts], key=lambda claim: claim.span)
        self.amounts = [claim for claim in self.claims if claim.kind not in NAMING]
        self.wording = _blanked(self.text, [claim for claim in self.claims if claim.kind != "code"], " ")
        self._dates = [claim for claim in names if claim.kind == "date"][:40]
        self.claims = sorted([*self.claims, *self._order()], key=lambda claim: claim.span)
        if evidence and not self.claims:  # with no figure, it may yet pair one row's key with another's
            spans = [each.span() for each in _NAME.finditer(self.text)]
            self.claims = [Claim(self, "code", Decimal(0), "code", span) for span in spans[-1:]]
        self._spelling = evidence.glossary.words if evidence and self.claims else words
        self.words = self.words_in(0, len(self.text))
        for place, claim in enumerate(self.amounts):
            claim.place = place
        for sort in {claim.sort for claim in self.claims}:
            give_subjects([claim for claim in self.claims if claim.sort == sort])

    def words_in(self, start: int, end: int, with_dates: bool = True) -> Words:
        """The words of a part of it, with those that its dates stand for."""
        said = self._spelling(self.wording[start:end])
        for each in self._dates if with_dates else ():
            if start <= each.span[0] < end:
                said |= words(each.written[:3]) & PERIODS | date_words(as_date(each.value))
        return said

    def heading(self, at: int) -> str:
        """The heading of the table column that a place is in."""
        column = self.text.count("|", 0, at) if self.layout.columns and at < 4000 else 0
        return self.layout.columns[column] if 0 < column < len(self.layout.columns) else ""

    def _order(self) -> list[Claim]:
        """The word that ranks or compares, if no amount says by how much."""
        if first := next((each for each in self.amounts if not each.is_small_count), None):
            bar = _AT_A_BAR.search(self.text, 0, first.span[0])
            return [Claim(self, "rank", Decimal(0), "rank", bar.span())] if bar else []
        found = [each for each in _PLACED.finditer(self.text) if words(each[0]) <= _RANKS]
        moves = [each for each in re.finditer(r"[a-z]+", self.text) if words(each[0]) <= UP | DOWN]
        found = found or (moves if len(moves) == 1 and not self.amounts else [])
        return [Claim(self, "rank", Decimal(0), "rank", each.span()) for each in found[:1]]

    def _names(self) -> Iterator[Claim]:
        for found in _DATE.finditer(self.text) if _HAS_DATE.search(self.text) else ():
            with suppress(Unanswerable):
                if re.search(r"\d", found[0]) and not found[0].endswith(" may"):
                    yield Claim(self, "date", date_digits(read_date(found[0], NO_YEAR)), "date", found.span())
        for found in _CLOCK.finditer(self.text) if _HAS_CLOCK.search(self.text) else ():
            with suppress(Unanswerable):
                clock = read_clock(found[0])
                yield Claim(self, "time", Decimal(clock.hour * 60 + clock.minute), "time", found.span())
        for found in MIXED.finditer(self.text):
            is_money = found[0][3:].isdecimal() and unit_named(found[0][:3])  # "USD150"
            is_known = self._evidence and self._evidence.glossary.is_code(found[0])
            if is_known or (not is_money and (found := _CODE.match(self.text, found.start()))):
                yield Claim(self, "code", Decimal(0), "code", found.span())

    def _amount(self, quantity: Quantity) -> Claim | None:
        kind, value, unit, (start, end) = quantity.kind, quantity.value, quantity.unit, quantity.span
        written, before = self.text[start:end], self.text[max(0, start - 34) : start]
        is_fraction = kind == "number" and 0 < value < 1 and written[0].isalpha()
        if is_fraction and _OF_A_WHOLE.match(f"{before}@{self.text[end : end + 8]}"):
            return Claim(self, "percent", value * 100, "percent", (start, end), is_spoken=True)
        if _WAY_OF_SPEAKING.fullmatch(written) or before.endswith("per "):
            return None
        if kind == "number" and written.isdecimal():
            around = f"{before}@{self.text[end : end + 24]}"
            is_name = self._evidence and self._evidence.glossary.is_name(before, written)
            if len(written) == 4 and not is_name and 1000 < value < 2100:
                is_year = (
                    not _NO_YEAR.search(around.lower()) or "year" in f"{before}{self.heading(start)}".lower()
                )
                if is_year:
                    return None
            elif is_name or is_label(self.text, start) or _PART_OF_A_NAME.search(around):
                return Claim(self, "code", value, "code", (start, end)) if len(written) > 3 else None
        if kind == "number":
            if scaled := scale_after(self.text, end):
                value, end = value * scaled[0], scaled[1]
            if (symbol := _SYMBOL.match(self.text, end)) and (known := unit_called(symbol[1])):
                kind, unit, end = scale(known[0]).measure, known[0], symbol.end()
            label = re.search(r"(?<!\d )\b([^\d:,·]{1,30})[:|] *~?$", before)
            named = unit_of_field(f"{label[1] if label else ''} {self.heading(start)}")
            if named and not self.text[end : end + 2].strip().isalpha():
                kind, value, unit = scale(named[0]).measure, value * named[1], named[0]
        start -= bool(re.search(r"(?:^|[a-z] |[:|(] ?)\+$", before[-4:]))  # a sign, and no operator
        return Claim(self, kind, value, unit, (start, end), quantity.per, quantity.ambiguous)


def _joined(text: str, quantities: Iterable[Quantity]) -> list[Quantity]:
    """With "2 hours 45 minutes" as one."""
    found: list[Quantity] = []
    for each in quantities:
        last = found[-1] if found and found[-1].kind == each.kind == "duration" else None
        is_next = last and text[last.span[1] : each.span[0]] in (" ", " and ")
        if last and is_next and scale(last.unit).size > scale(each.unit).size * each.value:
            value = each.value + (converted(last.value, last.unit, each.unit) or 0)
            found[-1] = replace(each, value=value.normalize() + 0, span=(last.span[0], each.span[1]))
        else:
            found.append(each)
    return found


def _blanked(text: str, claims: list[Claim], blank: str) -> str:
    letters = list(text)
    for start, end in (claim.span for claim in claims):
        letters[start:end] = blank * (end - start)
    return "".join(letters)
