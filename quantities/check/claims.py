"""The figures that a sentence states, each with the words that belong to it."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from ..currencies import FAMILIES, WRITTEN_AS_DOLLARS
from ..markers import unit_named
from ..mentions import find_quantities
from ..quantity import Quantity
from . import cues
from .amounts import TEMPERATURES, Range, scale
from .markup import Layout, only_amounts, unit_in_heading, unmarked
from .precision import bounds

_JOIN = r"[&+]|,(?! (?:[a-z]+ing (?:the|your|you|it)|so|then|for a)\b)|\b(?:and|plus|with|or)\b"
_BOUNDARY = re.compile(
    rf"({_JOIN})|[,;:()|—–]| - |\b(?:(?<!everything )(?<!all )but|while|including|which|where|whereas)\b"
)
_RELATIVE = re.compile(r",? (?:which(?= cost| was| set)|where(?= \w+ (?:paid|spent|w[ae]|cost)))")
_LABEL_MARK = re.compile(r"(?:[:(—–=]| -) *(?:[~≈]|about |around |just |only )?$")
_LABEL = re.compile(r"([^\d:.,·•]{1,30}): *~?$")
_ASIDE = re.compile(r" ?\([^()\d]{0,16}\d[^()]{0,20}\)")  # the "(8.9 km)" of "5.5 miles (8.9 km) to the zoo"
_LISTED = re.compile(r",? ?(?:and|or|to|plus|then|[,+×*/–-]) ?")
_PLURAL = re.compile(r"\b(?!mile|kilomet|dollar|total|expense|cost)[a-z]{2,}[^\Wsiu]s\b")
_OPENS_WITH_A_VERB = re.compile(r" *(?:was|were|is|came|cost|ran|totall?ed)\b")
_NOT_UNIT = re.compile(r"[\d.,\s-]+|(?<=\d)[kKMB]\b")
_REACH = 160  # characters to either side that can belong to a figure
_ROLE_KINDS = ("money", "length")


class Sentence:
    def __init__(self, raw: str, layout: Layout) -> None:
        self.text, self.layout = unmarked(raw), layout
        self.columns = layout.columns or ("",) if self.text.lstrip().startswith("|") else ()
        found = find_quantities(only_amounts(self.text), numbers=True)
        self.claims = [Claim(self, at, self._with_heading(quantity)) for at, quantity in enumerate(found)]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(cues.stems(self.text))

    @cached_property
    def is_foreign(self) -> bool:
        """Whether it may be in a language whose units and cue words the check does not know."""
        is_unknown = bool(self.words - cues.PLAIN or self.words & cues.FOREIGN)
        return is_unknown and not self.layout.in_english and not self.words & cues.ENGLISH

    def headings(self, start: int) -> str:
        """The row's and the column's heading for a place in a table."""
        if not self.columns or start > 10 * _REACH:
            return ""
        cells = self.text[:start].split("|")
        column = self.columns[len(cells) - 1] if len(cells) <= len(self.columns) else ""
        return " ".join([*(cell for cell in cells[:-1] if not re.search(r"\d", cell[:4])), column])

    def _with_heading(self, quantity: Quantity) -> Quantity:
        """Give a bare number the unit of its column, or of a label such as "Miles driven:"."""
        start, end = quantity.span
        if quantity.kind != "number" or self.text[end : end + 2].strip().isalpha():
            return quantity
        label = _LABEL.search(self.text[max(0, start - 34) : start])
        unit = unit_in_heading(self.headings(start) or (label[1] if label else ""))
        return replace(quantity, kind=scale(unit).measure, unit=unit) if unit else quantity


@dataclass
class Claim:
    sentence: Sentence
    index: int
    quantity: Quantity

    @property
    def kind(self) -> str:
        return self.quantity.kind

    @property
    def written(self) -> str:
        return self.sentence.text[slice(*self.quantity.span)]

    @cached_property
    def lead(self) -> str:
        """The sentence up to the figure, in lower case."""
        start = self.quantity.span[0]
        return self.sentence.text[max(0, start - _REACH) : start].lower()

    @cached_property
    def tail(self) -> str:
        end = self.quantity.span[1]
        return self.sentence.text[end : end + _REACH].lower()

    @cached_property
    def units(self) -> list[str]:
        """Each unit that it may be in: "$" is any dollar, and "72°" either scale."""
        unit = self.quantity.unit
        if unit == "degree":
            return [unit, *TEMPERATURES]
        if self.kind != "money":
            return [unit, "GBP"] if unit == "pound" and self.quantity.ambiguous else [unit]
        mark = _NOT_UNIT.sub(" ", self.written).strip() or "$"
        named = unit_named(mark) or unit_named(mark.split(" ")[-1])
        if named and named.name in ("dollar", "cent") and unit == "USD":
            return [unit, *sorted(WRITTEN_AS_DOLLARS - {unit})]
        family = FAMILIES.get(named.name, {}) if named and named.name != "dollar" else {}
        return list(dict.fromkeys([unit, *family.values()]))

    @cached_property
    def ranges(self) -> list[Range]:
        """What the figure can stand for, in each of its readings."""
        value = self.quantity.value
        if cues.NEGATIVE.search(self.lead) or re.match(r" below (?:zero|freezing)", self.tail):
            values = [-value, value]
        elif self.kind in ("temperature", "angle") or (self.kind == "number" and self.is_result):
            values = [value]
        else:
            values = [value, value.copy_negate()]  # "fell 2%" for -2%, "a $5 refund" for -$5
        other = re.fullmatch(r"\D*(\d{1,3})([.,])(\d{3})\D*", self.written)
        if other and (other[2] == "." or (self.sentence.is_foreign and other[3][-1] != "0")):
            values += [Decimal(f"{other[1]}.{other[3]}"), Decimal(other[1] + other[3])]
        limits = [bounds(each, self.written, self.lead, self.tail) for each in values]
        return [Range(low, high, unit) for unit in self.units for low, high in limits]

    def fits(self, value: Decimal, unit: str) -> bool:
        return any((within := each.to(unit)) and within.low <= value <= within.high for each in self.ranges)

    @cached_property
    def is_result(self) -> bool:
        return cues.RESULT.search(self.lead[-40:]) is not None

    def neighbour(self, step: int) -> "Claim | None":
        at = self.index + step
        return self.sentence.claims[at] if 0 <= at < len(self.sentence.claims) else None

    @property
    def gap(self) -> str:
        """The text since the figure before."""
        previous = self.neighbour(-1)
        return self.sentence.text[previous.quantity.span[1] if previous else 0 : self.quantity.span[0]]

    @property
    def subject(self) -> str:
        """The words before it, with any that an aside cuts off: "the last drive, to dinner, was"."""
        return self.gap.lower() if _OPENS_WITH_A_VERB.match(self.clause.before) else self.clause.before

    @property
    def is_listed(self) -> bool:
        """Whether it is one of a run: "5.5, 1.5 and 2.3 miles", "$55 + $32"."""
        pairs = [(self.neighbour(-1), self), (self, self.neighbour(1))]
        return any(
            first
            and second
            and {first.kind, second.kind} <= {self.kind, "number"}
            and _LISTED.fullmatch(second.gap)
            for first, second in pairs
        )

    @cached_property
    def clause(self) -> "Clause":
        start, end = self.quantity.span
        text = self.sentence.text
        aside = _ASIDE.match(text, end)
        end = aside.end() if aside else end
        nearby = self.sentence.claims[max(0, self.index - 4) : self.index + 6]
        spans = [other.quantity.span for other in nearby if other.kind in _ROLE_KINDS]
        floor = max([0, *(last for _, last in spans if last <= start)])
        ceiling = min([end + _REACH, *(first for first, _ in spans if first >= end)])
        lead, tail = text[max(floor, start - _REACH) : start].lower(), text[end:ceiling].lower()
        return _clause(lead, tail, floor > 0, self.sentence.headings(start).lower())


@dataclass(frozen=True, slots=True)
class Clause:
    """The words that say what one figure is."""

    before: str
    after: str
    words: frozenset[str]
    in_a_list: bool
    """Whether its words are the end or the start of a list: "the museum and the pizza cost $62"."""

    @property
    def text(self) -> str:
        return f"{self.before} _ {self.after}"

    @property
    def is_about_several(self) -> bool:
        return bool(self.words & cues.SEVERAL - {"all"} or _PLURAL.search(self.text))


def _clause(lead: str, tail: str, follows_figure: bool, headings: str) -> Clause:
    unlabelled = _LABEL_MARK.sub(" ", lead)
    *earlier, before = _BOUNDARY.split(_RELATIVE.sub(" ", unlabelled))
    if follows_figure and not earlier and unlabelled != lead:
        before = ""  # in "2.3 miles to dinner: 9.3 miles" the words are the first figure's
    if follows_figure and not earlier and before.endswith((" to a ", " to an ")):
        before = ""  # and so they are in "from a $55 game to a $30 pizza"
    after, *later = _BOUNDARY.split(tail.removeprefix(" ("))
    # Splitting leaves each boundary between its two sides: a joining word, or None.
    ends_list = bool(
        earlier and earlier[-1] and _names_something([before]) and _names_something(earlier[::2])
    )
    starts_list = bool(later and later[0] and cues.stems(after) and _names_something(later[1::2]))
    before = f"{headings} {before}"
    return Clause(before, after, frozenset(cues.stems(f"{before} {after}")), ends_list or starts_list)


def _names_something(parts: list[str]) -> bool:
    return not cues.PLAIN.issuperset(cues.stems(" ".join(parts)))
