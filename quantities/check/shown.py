"""Arithmetic that a reply shows, which can be checked with no source: a sum, a conversion, a list's total."""

import re
from decimal import Decimal
from itertools import pairwise

from ..arithmetic import evaluate
from ..facts import Unanswerable
from .claims import Claim, Sentence
from .measures import NAMING, converted, has_fraction, is_bound, scale
from .terms import Term
from .words import PLAIN, TOTAL, words

_NOUN = r"(?:(?:/| per | an? )[a-z]+| (?!x\b|of\b|plus|minus|times|divided)[a-z]+| \([a-z ]{1,30}\))?"
_OPERATOR = re.compile(
    rf"{_NOUN}( ?\){{0,4}} ?(?:[-–+×*/÷^·]|x|plus|minus|times|divided by|(?<=% )of) ?\({{0,4}} ?)"
)
_EQUALS = re.compile(
    rf"{_NOUN}( ?\){{0,4}}) ?(?:[=≈→]|equals|is|gives|makes|comes (?:out )?(?:to|at)) ?(?:about |~)?"
)
# These show that a working is part of a longer one, which has a variable or a function in it.
_BEGUN = re.compile(r"(?:\S ?[-+*/×÷^]|\b(?:x|mod|log|ln|sqrt|root of)|√) ?\(*$|[a-z\d)]\(+$")
_UNFINISHED = re.compile(r"[a-z(^]|/\d| ?[-+*×] \w| r(?:emainder)? ?\d|,? (?:with|in (?:binary|base)|mod)")
_RESTATES = re.compile(r" ?(?:[(/=≈]|, or|, which is|\(that.s) ?(?:about |roughly |approx\w*\.? |[~≈] ?)?")
_SPOKEN = {"plus": "+", "minus": "-", "times": "*", "divided by": "/", "x": "*", "of": "*"}
_LONGEST = 60


def worked(claim: Claim) -> list[Term]:
    """What the working beside a figure comes to, in each reading: "3 × $40 = $120", "$9 ($4 + $5)"."""
    amounts, at = claim.sentence.amounts if claim.kind not in NAMING else [], claim.place
    before, after = amounts[max(0, at - _LONGEST) : at], amounts[at + 1 : at + _LONGEST]
    if after and _sign(claim, after[0]):
        return []
    if before and (equals := _between(_EQUALS, before[-1], claim)):
        start = max((place + 1 for place, pair in enumerate(pairwise(before)) if not _sign(*pair)), default=0)
        lead = before[start].lead.lstrip("\r\n -*")
        if before[start + 1 :] and not _BEGUN.search(lead) and not _UNFINISHED.match(claim.tail):
            return _evaluated(claim, before[start:], lead[len(lead.rstrip("(")) :], equals[1])
    elif after and _between(re.compile(rf"{_NOUN} \("), claim, after[0]):
        end = next((place + 1 for place, pair in enumerate(pairwise(after)) if not _sign(*pair)), len(after))
        if end > 1 and re.match(rf"{_NOUN}\)", after[end - 1].tail):
            is_sum = re.search(r"[+×*x]", _sign(*after[:2]))  # "($4 - $9)" may be a range
            return [term for term in _evaluated(claim, after[:end], "", "") if is_sum or term.gives(claim)]
    return _restated(claim, before[-1]) if before else []


def is_factor(claim: Claim) -> bool:
    """Whether it multiplies or divides in a shown working: the 1.609 of "9.3 miles × 1.609"."""
    around = claim.sentence.amounts[max(0, claim.place - 1) : claim.place + 2]
    return any(_sign(*pair).strip("() ") not in "+-–" for pair in pairwise(around))


def _between(pattern: re.Pattern[str], first: Claim, second: Claim) -> re.Match[str] | None:
    return pattern.fullmatch(first.sentence.text, first.span[1], second.span[0])


def _sign(first: Claim, second: Claim) -> str:
    found = _between(_OPERATOR, first, second)
    return re.sub(r"[a-z]+(?: by)?", lambda word: _SPOKEN[word[0]], found[1]) if found else ""


def _evaluated(result: Claim, operands: list[Claim], opening: str, closing: str) -> list[Term]:
    signs = [*(_sign(*pair) for pair in pairwise(operands)), closing]
    numbers = [f"{each.value:f}{'%' * (each.kind == 'percent')}" for each in operands]
    text = "".join(number + sign for number, sign in zip(numbers, signs, strict=True))
    try:
        value = evaluate(opening[: max(0, text.count(")") - text.count("("))] + text)
    except Unanswerable:
        return []
    readings = [value] if result.kind != "percent" else [value, value * 100][:: 1 if "100" in text else -1]
    # Factors that were rounded for the eye leave the result a little room.
    is_rounded = any(
        has_fraction(each.value) and each.kind != "money" and is_factor(each) for each in operands
    )
    if is_rounded and abs(readings[0] - result.value) <= abs(readings[0]) / 200:
        readings = [result.value]
    origin = result.sentence.text[operands[0].span[0] : operands[-1].span[1]]
    terms = [Term(each, result.unit, origin, "worked out") for each in readings]
    every = [*operands, result]
    units = {each.unit for each in every} | {each.per or "" for each in every}
    measures = [scale(unit).measure for unit in units - {""}]
    # Minutes times a rate by the hour need a conversion that is not shown.
    is_mixed = len(measures) > len(set(measures)) or "speed" in measures or any(c.is_ambiguous for c in every)
    return [term for term in terms if term.gives(result) or not is_mixed]


def _restated(claim: Claim, first: Claim) -> list[Term]:
    """The figure just before, if this one gives it in another unit: "9.3 miles (15 km)"."""
    is_alike = first.kind == claim.kind not in ("money", "duration", "angle") and first.unit != claim.unit
    if not is_alike or not _between(_RESTATES, first, claim):
        return []
    is_change = first.value > 0 and bool(first.direction)
    low, high, value = (
        converted(each, first.unit, claim.unit, is_change) for each in (*first.ranges[0], first.value)
    )
    if low is None or high is None or value is None:
        return []
    # Both may round the same true value, as in "9 miles (15 km)".
    is_near = any(low <= top and bottom <= high for bottom, top in claim.ranges) or abs(
        value - claim.value
    ) <= abs(value) / (50 if claim.written[0] != "0" and "0°" in claim.written else 100)
    return [Term(claim.value if is_near else value, claim.unit, first.written, "converted")]


class Lists:
    """The amounts of a reply's lists and tables, for the total that may come under them."""

    def __init__(self) -> None:
        self._lines: list[list[Claim]] = []
        self._start, self._is_over = 0, False

    def add(self, sentence: Sentence, is_sound: bool) -> None:
        layout, amounts = sentence.layout, sentence.amounts
        is_entry = (
            len(amounts) == 1 and len(sentence.words) < 6 and not amounts[0].tail.strip()
        )  # "Hotel: $90"
        is_listed = layout.is_item or bool(layout.columns) or (layout.starts_line and is_entry)
        if self._is_over or (amounts and not is_listed):
            self._start = len(self._lines)
        self._is_over = not is_listed
        self._lines += [amounts if is_sound else []] if is_listed and amounts else []

    def totals(self, claim: Claim) -> tuple[list[Term], bool]:
        """What a total may come to, the nearest first, and whether the list leaves no doubt of it."""
        if not _is_total(claim) or claim.kind in ("percent", *NAMING):
            return [], False
        every = [
            [each for each in line if each.unit == claim.unit and _column(claim) in (0, _column(each))]
            for line in self._lines
        ]
        lines = every[self._start :]
        items = [line[-1] for line in lines if line]
        if len(items) < 2:
            return [], False
        # It may cover the lists before, or only the outer items, or what follows a subtotal.
        last = max((at for at, each in enumerate(items) if _is_total(each)), default=0)
        outer = [each for each in items if _indent(each) == min(map(_indent, items[:2]))]
        parts = [
            [each for each in group if not _is_total(each)]
            for group in (items, outer, items[last:], [line[-1] for line in every if line])
        ]
        sums = [sum((each.value for each in group), Decimal(0)) for group in (*parts, items[last:])]
        discounted = [sums[-1] - 2 * each.value for each in items[last + 1 :]]
        sums.sort(key=lambda total: abs(total - claim.value))
        is_plain = claim.subject.layers[0] - words(claim.sentence.heading(claim.span[0])) <= PLAIN | words(
            "estimated budget price"
        )
        is_exact = not any(
            each.is_ambiguous or each.per != claim.per or is_bound(each.lead) for each in [*items, claim]
        )
        is_whole = all(len(line) == 1 or (line and "=" in line[-1].lead) for line in lines)
        # A rough total may round, and a multiple of the list may be for several days or people.
        is_rough = claim.is_hedged and abs(sums[0] - claim.value) < abs(sums[0]) / 10
        is_multiple = not sums[0] or not has_fraction(claim.value / sums[0])
        terms = [
            Term(total, claim.unit, "the list above", "summed")
            for total in [*dict.fromkeys(sums), *discounted]
        ]
        return terms, is_plain and is_exact and is_whole and not is_rough and not is_multiple


def _indent(claim: Claim) -> int:
    line = claim.sentence.text.lstrip("\r\n")
    return len(line) - len(line.lstrip())


def _is_total(claim: Claim) -> bool:
    return bool((words(claim.sentence.text.split("|")[1]) if _column(claim) else claim.subject.cues) & TOTAL)


def _column(claim: Claim) -> int:
    return claim.sentence.text.count("|", 0, claim.span[0]) if claim.sentence.text.lstrip()[:1] == "|" else 0
