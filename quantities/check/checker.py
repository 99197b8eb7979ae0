"""Check a reply a sentence at a time, and say what may be shown of each."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from ..formatting import rounded
from ..sentences import SentenceStream
from .claims import Claim, Sentence
from .evidence import Evidence
from .judge import judge
from .layout import OPENING, Layout, pieces, raw_span
from .measures import NAMING, converted, is_bound, show
from .shown import Lists
from .verdicts import Figure, Finding, Verdict

MARK = " (unchecked)"
NOTICE = "[A sentence was withheld: its figures did not match the data.]"
CELL_NOTICE = "[withheld]"
_ROUNDS = 3  # a repair can change what a later figure should be: "12 miles (19.3 km)"
_MEMORY = 40  # how many of the reply's own figures a working may draw on
_DIGITS = re.compile(r"\d(?:[\d,]*\d)?(?:\.\d+)?")

Edits = dict[tuple[int, int], str]


class _Judged(NamedTuple):
    claim: Claim
    finding: Finding
    figure: Figure
    may_change: bool
    """Whether it is at fault, and in prose. JSON and code are only reported."""


class Checker:
    """Takes one reply in chunks of any size, and gives a verdict on each sentence as it ends."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._stream, self._layout, self._lists = SentenceStream(), Layout(), Lists()
        self._stated: list[Claim] = []
        self._offset = 0

    def feed(self, chunk: str) -> list[Verdict]:
        return [self._verdict(each) for sentence in self._stream.feed(chunk) for each in pieces(sentence)]

    def finish(self) -> list[Verdict]:
        return [self._verdict(each) for sentence in self._stream.finish() for each in pieces(sentence)]

    def _verdict(self, original: str) -> Verdict:
        self._layout.enter(original)
        text, (sentence, judged, stated) = original, self._judged(original)
        figures = tuple(_moved(each.figure, self._offset) for each in judged)
        reasons = [
            f"{each.text} is {each.status}: {each.source}." for each in figures if each.status != "backed"
        ]
        for _ in range(_ROUNDS):
            if not (repairs := _repairs(text, judged)):
                break
            text = _edited(text, repairs)
            sentence, judged, stated = self._judged(text)
        faults = [each.figure for each in judged if each.may_change]
        barred = [each for each in faults if each.status == "wrong" or self._evidence.withholds]
        notice = _notice(text) if barred and not self._layout.columns else ""
        if notice:
            text, shown = "", ()
        else:
            edits = {each.span: CELL_NOTICE if each in barred else each.text + MARK for each in faults}
            kept = [each.figure for each in judged if each.figure not in barred]
            text, shown = _edited(text, edits), _shown(kept, edits)
        self._stated, self._offset = stated, self._offset + len(original)
        self._lists.add(sentence, is_sound=not faults)
        self._layout.leave(original, sentence.words, bool(sentence.amounts))
        return Verdict(text, original, " ".join(reasons) or None, figures, shown, bool(barred), notice)

    def _judged(self, text: str) -> tuple[Sentence, list[_Judged], list[Claim]]:
        sentence, stated = Sentence(text, self._layout, self._evidence), self._stated
        judged: list[_Judged] = []
        for claim in sentence.claims:
            finding = judge(claim, self._evidence, stated, self._lists)
            if claim.kind not in NAMING and (not finding or finding.status == "backed"):
                stated = [*stated[-_MEMORY:], claim]
            if finding and not (self._layout.is_program and finding.status == "unbacked"):
                start, end = span = raw_span(text, claim.span)
                # Backticks around a figure alone are only emphasis.
                is_quoted = text.count("`", 0, start) % 2 and text[start - 1] + text[end : end + 1] != "``"
                may_change = finding.status != "backed" and not (self._layout.is_code or is_quoted)
                judged.append(
                    _Judged(claim, finding, Figure(text[start:end], span, *finding[:2]), may_change)
                )
        return sentence, judged, stated


def check_reply(text: str, evidence: Evidence) -> list[Verdict]:
    """The verdicts on a whole reply."""
    checker = Checker(evidence)
    return checker.feed(text) + checker.finish()


def _moved(figure: Figure, by: int) -> Figure:
    return replace(figure, span=(figure.span[0] + by, figure.span[1] + by))


def _shown(figures: list[Figure], edits: Edits) -> tuple[Figure, ...]:
    growth = {start: len(new) - (end - start) for (start, end), new in edits.items()}
    return tuple(_moved(each, sum(by for at, by in growth.items() if at < each.span[0])) for each in figures)


def _edited(text: str, edits: Edits) -> str:
    for (start, end), new in reversed(edits.items()):
        text = text[:start] + new + text[end:]
    return text


def _notice(text: str) -> str:
    """It keeps the line's bullet, and both ends of emphasis that runs on into another sentence."""
    rest = OPENING.sub("", text, count=1)
    unpaired = "**" * (rest.count("**") % 2)
    return text.removesuffix(rest) + (unpaired + NOTICE if rest.startswith("**") else NOTICE + unpaired)


def _repairs(text: str, judged: list[_Judged]) -> Edits:
    """If a figure's right value stands beside it for something else, the sentence has a second slip."""
    standing = {each.claim.value for each in judged if not each.may_change and each.claim.kind not in NAMING}
    repairs: Edits = {}
    for claim, finding, figure, may_change in judged:
        if (
            may_change
            and finding.right
            and (finding.right.value not in standing or "|" in text)
            and (new := _written_like(claim, finding))
        ):
            # Emphasis that opened or closed inside the wrong figure has its other half outside.
            repairs[figure.span] = new + "".join(re.findall(r"[*`]", figure.text))
    return repairs


def _written_like(claim: Claim, finding: Finding) -> str | None:
    """The right figure in the manner of the wrong one. A bound or a direction cannot be put right."""
    right = finding.right
    if not right or right.unit in NAMING or is_bound(claim.lead) or claim.is_spoken:
        return right.origin if right and right.unit == "code" else None
    if (claim.direction * right.value < 0) if right.is_signed else (claim.value * right.value < 0):
        return None if right.is_signed or claim.direction > 0 else show(right.value, right.unit or claim.unit)
    values = (
        converted(right.value, right.unit, unit, right.how == "as a difference") for unit in claim.units
    )
    value, digits = next((each for each in values if each is not None), None), _DIGITS.findall(claim.written)
    is_plain = len(digits) == 1 and Decimal(digits[0].replace(",", "")) == claim.value.copy_abs()
    if value is None or not is_plain or (claim.unit and claim.fits(right.value, "")):
        written = show(abs(right.value), right.unit or claim.unit)
        return (
            written.replace(" ", "-").removesuffix("s")
            if re.search(r"\w-[a-z]+$", claim.written) and claim.unit
            else written
        )
    places = len(digits[0].partition(".")[2])
    if rounded(value, 6) != rounded(value, places):
        places = max(
            places, 2 if claim.kind == "money" or value == rounded(value, 2) != rounded(value, 1) else 1
        )
    separator = "," if "," in digits[0] or abs(claim.value) < 1000 else ""
    return claim.written.replace(digits[0], f"{rounded(value.copy_abs(), places):{separator}f}")
