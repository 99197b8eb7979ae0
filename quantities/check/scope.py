"""Which figures need a source: those about the user's data, and not general knowledge or estimates."""

import re
from datetime import date

from .claims import Claim
from .evidence import USER
from .lookup import Lookup
from .measures import NAMING, as_date, has_fraction, is_bound
from .shown import is_factor
from .words import CUES, EXTREME, MEAN, SUPPOSING, TOTAL, words

_CONSTANTS = {*range(13), 24, 28, 30, 31, 52, 60, 100, 180, 360, 365, 366, 1000, 1024, 3600}
_OPERATOR = re.compile(r"(?:[\w)] ?[*×÷]| x| /|\)/|(?:multipl|divid)[a-z ]{1,30} by) ?$")
# "Your balance is", "you have spent": the user's own affairs, told as fact.
_PERSONAL = re.compile(
    r"\b(?:your|my|our)\b[^,;]{1,60}?(?:\b(?:is|are|was|were|has|have|had|came|comes|stands|\w{3,}ed)\b|:)"
    r"|\b(?:you|we|i)(?:'ve| have| had| currently| still| also| now)* "
    r"(?:have|had|owe|spent|paid|made|sold|drove|ran|got|found|[a-z]{3,}(?<!e)ed)\b"
)
_ADVICE = re.compile(
    r"\b(?:should|can|need|want|expect|budget|aim|plan|try|would|will|if|when)\b|'(?:ll|d)\b"
)
_CONDITION = re.compile(r"\W*(?:if|say|assuming|for (?:scale|reference|comparison|context))\b")
# "A marathon is", "water freezes at": something with a name of its own, in the timeless present.
_TIMELESS = re.compile(r"\b(\w+)(?= (?:is|are|\w{3,}[^\Ws]s)\b)")
# In "leave by 2:30" or "start at 9am" a time is the model's own.
_STATED = re.compile(r"(?:\w \w.{0,40} (?:at|on|for|of|until)|(?<!\w)on|\b(?:is|was|be|due|due by)|[:|]) $")


def needs_source(lookup: Lookup) -> bool:
    claim, evidence = lookup.claim, lookup.evidence
    if claim.kind in NAMING:
        return _is_stated_moment(lookup)
    if evidence.calculation:
        is_answer = re.search(r"(?: is|(?<!\b\w) =) $", claim.lead) and not claim.tail.strip(" .!")
        in_formula = claim.kind in ("number", "duration") and (claim.value < 13 or is_factor(claim))
        return bool(is_answer) or not (in_formula and is_constant(lookup))
    is_bar = is_bound(claim.lead) and any(
        each.is_small_count or each.written.isalpha() for each in claim.sentence.amounts if each is not claim
    )
    is_in_formula = _OPERATOR.search(claim.lead) and claim.kind != "money" and claim.value in _CONSTANTS
    is_counted = is_bar and (claim.kind == "percent" or (claim.place and not lookup.evidence.items))
    is_scale = claim.value in (5, 10, 100) and claim.lead.endswith(" out of ")
    if (claim.kind == "number" and (is_scale or is_factor(claim))) or is_in_formula or is_counted:
        return False
    if not evidence.is_fresh:
        return not is_supposed(claim) and _is_told_of_the_user(lookup)
    if is_supposed(claim):
        # An offer or a condition is the model's own, unless it prices something that the sources do.
        is_condition = _CONDITION.match(claim.lead) and ", " not in claim.lead
        return claim.kind == "money" and not is_condition and not claim.is_hedged and _names_data(lookup)
    return claim.kind == "money" or _is_at_issue(lookup)


def is_supposed(claim: Claim) -> bool:
    said = (claim.subject.names | claim.sentence.words_in(0, claim.span[0])) & SUPPOSING
    if said:  # a name supposes nothing: "the Standard tier"
        said -= words(" ".join(re.findall(r"(?<=[a-z\d] )[A-Z]\w+", claim.sentence.text)))
    is_told = _PERSONAL.search(claim.subject.before.lower()) or (
        claim.kind == "money" and has_fraction(claim.value)
    )
    return bool(_CONDITION.match(claim.lead) or (said and not is_told))


def is_recalled(claim: Claim) -> bool:
    return bool(re.search(r"\b(?:was|were|spent|paid|came)\b", claim.lead))


def is_advice(claim: Claim) -> bool:
    return bool(_ADVICE.search(claim.lead)) or "?" in claim.tail


def is_constant(lookup: Lookup) -> bool:
    """A formula has its own numbers, and writes a given 5% as 0.05 or 1.05."""
    value, sources = lookup.claim.value, lookup.evidence.sources
    rates = [value * 100, (value - 1) * 100, (1 - value) * 100]
    return value in _CONSTANTS or any(
        each.between("percent", rate, rate) for each in sources for rate in rates
    )


def _is_told_of_the_user(lookup: Lookup) -> bool:
    """With no data at issue: a plain statement about "you", or about what an earlier source gives."""
    claim, layout = lookup.claim, lookup.claim.sentence.layout
    if _ADVICE.search(claim.lead) or claim.is_hedged or claim.per or claim.is_ambiguous:
        return False
    is_personal = _PERSONAL.search(claim.lead) and claim.kind in ("money", "number", "percent", "length")
    is_planned = layout.is_item or bool(layout.columns) or ": " in claim.lead
    is_a_total = lookup.evidence.totals and claim.kind == "money" and claim.subject.cues & TOTAL
    return bool(is_personal or is_a_total) or _names_data(lookup, in_prose=not is_planned)


def _is_at_issue(lookup: Lookup) -> bool:
    claim, evidence = lookup.claim, lookup.evidence
    if (
        (evidence.items or evidence.totals)
        and claim.kind != "length"
        and not _names_data(lookup, in_prose=False)
    ):
        # A recap may count and time things as it likes, but not give a bare total or a share.
        is_bare = claim.kind == "number" and re.match(r" ?(?:[^\w\s]|and\b|in (?:all|total)|$)", claim.tail)
        return bool(is_bare) or (claim.kind == "percent" and claim.tail[:3] == " of" and claim.value != 100)
    if claim.kind == "duration":
        measures = {measure for each in evidence.data for measure in each.measures}
        is_of_a_row = any(len(lookup.focus(each)) == 1 for each in evidence.records)
        is_told = " took " in claim.lead or (is_of_a_row and not (evidence.is_crowded or is_advice(claim)))
        is_dated = "date" in measures and claim.unit == "day" and is_told
        is_worked = "duration" in measures and claim.subject.cues & (TOTAL | EXTREME | MEAN)
        return bool(is_dated or is_worked) or _names_data(lookup)
    topic = claim.own - CUES - evidence.question
    if claim.kind in ("number", "percent"):
        is_general = topic and claim.kind == "number" and claim.is_hedged and has_fraction(claim.value)
    else:
        is_general = topic & words(" ".join(_TIMELESS.findall(claim.subject.before)))
    is_own = claim.subject.cues & TOTAL or _PERSONAL.search(claim.lead)
    return not is_general or bool(is_own) or _names_data(lookup)


def _names_data(lookup: Lookup, in_prose: bool = True) -> bool:
    """Whether its words name a field or a row that it could be from."""
    said, is_timed = lookup.subject.names - CUES, lookup.claim.kind == "duration"
    return any(
        said & table.vocabulary - table.words and (not is_timed or lookup.suits(column))
        for table in lookup.evidence.tables
        if in_prose or not table.is_prose
        for column in (lookup.columns(table) if lookup.claim.unit or table.is_ledger else table.amounts)
    )


def _is_stated_moment(lookup: Lookup) -> bool:
    claim, evidence = lookup.claim, lookup.evidence
    sources = [each for each in evidence.sources if each.name != USER or each in evidence.data]
    if not any(claim.kind in each.by_unit for each in sources) or not evidence.is_fresh:
        return False
    if not _STATED.search(claim.lead) or is_supposed(claim):
        return False
    if claim.kind == "time":
        return not evidence.items
    day, today, years = as_date(claim.value), date.today(), {year for each in sources for year in each.years}
    is_history = day.year > 1000 and all(abs(day.year - year) > 5 for year in years)
    return not is_history and (day.month, day.day) != (today.month, today.day)
