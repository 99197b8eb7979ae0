"""Which figures need a source. Years, labels, small counts and general knowledge do not."""

import re

from ..numbers import is_label
from . import cues
from .amounts import scale
from .claims import Claim
from .evidence import Evidence

_SMALL = 12
_NAME_BEFORE = re.compile(r"(?:[^\s.:!?|>#-] |\b[A-Z]{2,} )?\b[A-Z][A-Za-z]*[ -]$")
_MONTH_AFTER = re.compile(
    r" (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b| o'clock| ?(?:h|uhr)\b"
)
_FORMULA_CONSTANTS = {0, 1, 2, 4, 7, 12, 24, 52, 60, 100, 360, 365, 1000}


def needs_source(claim: Claim, evidence: Evidence) -> bool:
    if claim.kind == "number":
        return _is_stated_number(claim, evidence) and not _is_general_knowledge(claim, evidence)
    return _is_at_issue(claim, evidence) and not _is_general_knowledge(claim, evidence)


def is_calculated(claim: Claim) -> bool:
    """Whether a figure in the answer to a calculation is more than a label or a formula's constant."""
    if claim.kind != "number":
        return claim.quantity.value != 1 and (
            claim.kind != "duration" or claim.is_result or _ends_sentence(claim)
        )
    is_answer = _ends_sentence(claim) and not re.search(r"\b[a-z] ?= ?$|[-+×*/^] ?$", claim.lead)
    if is_answer and (claim.is_result or claim.lead.endswith((" is ", "'s ")) or not claim.lead.strip()):
        return True
    in_words = claim.written[0].isalpha() and claim.quantity.value <= _SMALL
    return not (in_words or _is_name(claim) or claim.quantity.value in _FORMULA_CONSTANTS)


def _ends_sentence(claim: Claim) -> bool:
    return not claim.tail.strip(" .!")


def _is_at_issue(claim: Claim, evidence: Evidence) -> bool:
    """Whether the evidence speaks of this kind of thing."""
    if claim.kind in ("money", "length"):
        return not re.fullmatch(r"(?i)(?:an?|one|another) \w+", claim.written) or bool(
            claim.clause.words & cues.SPENDING
        )
    if claim.kind == "percent" and evidence.tallies:
        return claim.tail.startswith(" of") and claim.quantity.value != 100
    measures = evidence.everything.measures
    if claim.kind == "duration" and (claim.written[0].isalpha() or evidence.tallies):
        return False
    if any(scale(unit).measure in measures for unit in claim.units):
        return True
    return not evidence.tallies and (claim.kind != "duration" or claim.is_result)


def _is_stated_number(claim: Claim, evidence: Evidence) -> bool:
    value = claim.quantity.value
    is_small = abs(value) <= _SMALL and value == value.to_integral_value()
    if claim.lead.rstrip().endswith(("=", "≈")):
        return True
    if claim.is_result and (not is_small or _ends_sentence(claim)):
        return True
    if is_small or _is_name(claim):
        return False
    return (
        not evidence.tallies or claim.sentence.is_foreign or claim.is_listed or bool(claim.sentence.columns)
    )


def _is_name(claim: Claim) -> bool:
    """A year, a day of the month, or part of a name such as "Route 66"."""
    text, start = claim.sentence.text, claim.quantity.span[0]
    if (
        re.fullmatch(r"1[0-9]\d\d|20\d\d", claim.written)
        or _MONTH_AFTER.match(claim.tail)
        or is_label(text, start)
    ):
        return True
    named = _NAME_BEFORE.search(text[max(0, start - 24) : start])
    is_inside = named is not None and (" " in named[0][:-1] or named[0][:-1].isupper() or named[0][-1] == "-")
    return is_inside and claim.written.isdecimal() and not claim.sentence.is_foreign


def _is_general_knowledge(claim: Claim, evidence: Evidence) -> bool:
    words = claim.sentence.words
    if claim.quantity.value == 1 and claim.neighbour(1):
        return True  # "1 mile is 1.609 km": the other side is checked against it
    if claim.clause.words & cues.PERSONAL - {"you", "your"} or claim.is_result:
        return False
    if (words & cues.COMPARISON) - evidence.words and not claim.clause.words & cues.SPENDING - {
        "cost",
        "run",
    }:
        return True
    if claim.clause.words & (cues.PERSONAL | cues.WHOLE):
        return False
    if evidence.tallies:
        if claim.kind == "money":
            return (
                bool(words & {"built", "build", "founded", "opened", "worth"}) and not words & cues.PERSONAL
            )
        described = claim.clause.words | {*cues.stems(claim.written)}
        return bool(described & cues.DESCRIPTION) and not claim.clause.words & (
            cues.SPENDING | {"leg", "hop", "route"}
        )
    measures = evidence.everything.measures
    is_new = claim.kind != "money" and not any(scale(unit).measure in measures for unit in claim.units)
    return is_new and bool(claim.clause.words & cues.DESCRIPTION - evidence.words)
