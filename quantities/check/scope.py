"""Which figures need a source. Years, labels, small counts and general knowledge do not."""

import re

from ..numbers import is_label
from . import cues
from .amounts import Range, scale
from .claims import Claim
from .evidence import Evidence
from .sources import role_of
from .working import shown_result

_SMALL = 12
_READINGS = ("temperature", "angle", "percent", "speed")
_NAME_BEFORE = re.compile(r"(?:[^\s.:!?|>#-] [A-Z][a-z]+|\b[A-Z]{2,}) $|[A-Za-z]-$")
_YEAR = re.compile(r"(?:1\d|20)\d\d")
_NO_YEAR = re.compile(
    r"\b(?:is|are|were|have|has|be|get) @|(?<!the )(?<!in )(?<!since )(?<!'s )@ [a-z]{2,}[^\Wsaiu]s\b"
)
_VARIABLE = re.compile(r"\b[a-z] ?= ?$")
_FORMULA = re.compile(r"[-+×*/÷^=]|\b(?:by|times|per)\b")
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
    value = claim.quantity.value
    if claim.kind not in ("number", "duration"):
        return value != 1
    is_answer = claim.is_result or claim.lead.endswith((" is ", "'s ")) or not claim.lead.strip()
    if is_answer and _ends_sentence(claim) and not _VARIABLE.search(claim.lead):
        return True
    in_formula = claim.kind == "duration" or _FORMULA.search(claim.lead[-12:] + claim.tail[:12])
    in_words = claim.written[0].isalpha() and value <= _SMALL
    return not (in_words or _is_name(claim) or (in_formula and value in _FORMULA_CONSTANTS))


def _ends_sentence(claim: Claim) -> bool:
    return not claim.tail.strip(" .!")


def _is_at_issue(claim: Claim, evidence: Evidence) -> bool:
    """Whether the evidence speaks of this kind of thing."""
    if claim.kind in ("money", "length"):
        return not cues.FIGURE_OF_SPEECH.fullmatch(claim.written) or bool(claim.clause.words & cues.SPENDING)
    if claim.kind == "percent" and evidence.tallies:
        return claim.tail.startswith(" of") and claim.quantity.value != 100
    if claim.kind == "duration" and (claim.written[0].isalpha() or evidence.tallies):
        return False
    if _is_measured(claim, evidence) or claim.is_result:
        return True
    could_be = claim.kind in _READINGS or ("" in evidence.everything.measures and claim.kind != "duration")
    return could_be and not evidence.tallies


def _is_measured(claim: Claim, evidence: Evidence) -> bool:
    return any(scale(unit).measure in evidence.everything.measures for unit in claim.units)


def _is_stated_number(claim: Claim, evidence: Evidence) -> bool:
    value = claim.quantity.value
    is_small = abs(value) <= _SMALL and value == value.to_integral_value()
    if claim.lead.rstrip().endswith(("=", "≈")):
        return True
    if claim.is_result and (not is_small or _ends_sentence(claim)):
        return True
    if _is_name(claim):
        return False
    if is_small:
        return not evidence.tallies and claim.written[-1].isdigit() and _repeats_a_result(claim, evidence)
    is_bare = not claim.sentence.words or claim.is_listed or claim.sentence.columns
    return bool(not evidence.tallies or claim.sentence.is_foreign or is_bare)


def _repeats_a_result(claim: Claim, evidence: Evidence) -> bool:
    """Whether a small number is "the high" that a tool gave, or counts what a tool gave one count of."""
    if _ends_sentence(claim) and role_of(cues.stems(claim.clause.before)[-3:]) in evidence.roles:
        return True
    counted = frozenset(cues.stems(claim.clause.after)[:2]) - cues.PLAIN
    return (
        len(evidence.everything.few("", 1)) == 1
        and len(evidence.facts) < 2
        and bool(counted & evidence.words)
    )


def _is_name(claim: Claim) -> bool:
    """A year, a day of the month, or part of a name such as "Route 66"."""
    text, start = claim.sentence.text, claim.quantity.span[0]
    if _MONTH_AFTER.match(claim.tail) or is_label(text, start):
        return True
    if _YEAR.fullmatch(claim.written):
        return not _NO_YEAR.search(f"{claim.lead[-16:]}@{claim.tail[:24]}") or "year" in claim.sentence.words
    named = _NAME_BEFORE.search(text[max(0, start - 24) : start])
    return bool(named) and claim.written.isdecimal() and not claim.sentence.is_foreign


def _is_general_knowledge(claim: Claim, evidence: Evidence) -> bool:
    words, clause = claim.sentence.words, claim.clause.words
    following = claim.neighbour(1)
    if claim.quantity.value == 1 and following and shown_result(following):
        return True  # "1 mile is 1.609 km": the other side is checked against it
    if clause & cues.PERSONAL - {"you", "your"} or claim.is_result:
        return False
    if (words & cues.COMPARISON) - evidence.words and not clause & cues.SPENDING - {"cost"}:
        return True
    return not clause & (cues.PERSONAL | cues.WHOLE) and _describes_the_world(claim, evidence)


def _describes_the_world(claim: Claim, evidence: Evidence) -> bool:
    """Whether it is a size of something that the evidence does not measure: "the tower is 442 m tall"."""
    words, clause = claim.sentence.words, claim.clause.words
    if claim.kind == "money":
        return bool(evidence.tallies and words & cues.HISTORY and not words & cues.PERSONAL)
    if not evidence.tallies:
        return bool(clause & cues.DESCRIPTION - evidence.words) and not _is_measured(claim, evidence)
    value = claim.quantity.value
    if value != value.to_integral_value() and evidence.ledger.holds([Range(value, value, "")]):
        return False  # the ledger's own 9.3, in another unit
    has_subject = clause - cues.PLAIN - {"long", "way"} and not clause & (cues.SPENDING | cues.ROUTE)
    return bool(has_subject and (clause & cues.DESCRIPTION or claim.quantity.unit in ("foot", "inch")))
