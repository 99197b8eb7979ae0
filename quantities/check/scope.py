"""Which figures need a source: those about the user's data, and not general knowledge or estimates."""

import re
from datetime import date

from .evidence import USER
from .lookup import Lookup
from .measures import NAMING, as_date, has_fraction, is_hedged
from .shown import is_factor
from .words import CUES, SUPPOSING, words

CONSTANTS = {*range(13), 24, 28, 30, 31, 52, 60, 100, 180, 360, 365, 366, 1000, 1024, 3600}

# "Your balance is", "you have spent": the user's own affairs, told as fact.
_PERSONAL = re.compile(
    r"\b(?:your|my|our)\b[^,;]{1,60}?(?:\b(?:is|are|was|were|has|have|had|came|comes|stands|totals|\w{3,}ed)\b|:)"
    r"|\b(?:you|we|i)(?:'ve| have| had| currently| still| also| now)* "
    r"(?:have|had|owe|spent|paid|made|sold|drove|ran|got|found|[a-z]{3,}(?<!e)ed)\b"
)
_ADVICE = re.compile(
    r"\b(?:should|can|may|need|want|expect|budget|aim|plan|allow|try|would|will|if|when|once)\b|'(?:ll|d)\b"
)
_CONDITION = re.compile(r"\W*(?:if|say|assuming|for (?:scale|reference|comparison|context))\b")
# "A marathon is", "water freezes at": something with a name of its own, in the timeless present.
_TIMELESS = re.compile(r"(\w+)(?= (?:is|are|\w{3,}[^\Ws]s)\b)")
# In "leave by 2:30" or "start at 9am" a time is the model's own.
_STATED = re.compile(r"(?:\w+ \w.* (?:at|on|for)|(?<!\w)on|\b(?:is|was|be|due)|[:|]) $")


def needs_source(lookup: Lookup) -> bool:
    claim, evidence, subject = lookup.claim, lookup.evidence, lookup.subject
    if claim.kind in NAMING:
        return _is_stated_moment(lookup)
    if evidence.calculation:
        is_answer = (
            claim.lead.endswith((" is ", "= "))
            and not claim.tail.strip(" .!")
            and not re.search(r"\b\w = $", claim.lead)
        )
        return is_answer or not (
            claim.kind in ("number", "duration")
            and is_constant(lookup)
            and (claim.value < 13 or is_factor(claim))
        )
    if (claim.kind == "number" and is_factor(claim)) or _is_supposed(lookup):
        return False
    is_personal = _PERSONAL.search(claim.lead) is not None
    if not evidence.is_fresh:
        is_told = not (
            _ADVICE.search(claim.lead) or is_hedged(claim.lead, claim.tail) or claim.per or claim.is_ambiguous
        )
        is_retold = not (claim.sentence.layout.is_item or claim.sentence.layout.columns or ": " in claim.lead)
        return is_told and (
            _names_data(lookup, evidence_only=not is_retold)
            or (is_personal and claim.kind in ("money", "number", "percent", "length"))
        )
    if claim.kind == "money":
        return True
    if (
        (evidence.items or evidence.totals)
        and claim.kind != "length"
        and not _names_data(lookup, evidence_only=True)
    ):
        # A recap may count and time things as it likes, but not give a bare total or a share.
        is_bare = claim.kind == "number" and re.match(r" ?(?:[^\w\s]|and\b|in (?:all|total)|$)", claim.tail)
        return bool(
            is_bare or (claim.kind == "percent" and claim.tail.startswith(" of") and claim.value != 100)
        )
    if claim.kind == "duration":
        return any(lookup.measure in source.measures for source in evidence.sources) and _names_data(lookup)
    topic = subject.layers[0] - CUES - evidence.question
    is_general = topic & words(" ".join(_TIMELESS.findall(subject.before))) and claim.kind not in (
        "number",
        "percent",
    )
    is_general = is_general or (
        topic and claim.kind == "number" and is_hedged(claim.lead, claim.tail) and has_fraction(claim.value)
    )
    return is_personal or not is_general or _names_data(lookup)


def is_constant(lookup: Lookup) -> bool:
    """A formula has its own numbers, and writes a given 5% as 0.05 or 1.05."""
    value = lookup.claim.value
    rates = [value * 100, (value - 1) * 100, (1 - value) * 100]
    return value in CONSTANTS or any(
        each.between("percent", rate, rate) for each in lookup.evidence.sources for rate in rates
    )


def _is_supposed(lookup: Lookup) -> bool:
    claim = lookup.claim
    said = (claim.subject.names | claim.sentence.words_in(0, claim.span[0])) & SUPPOSING
    is_field = said and any(
        said <= table.vocabulary for source in lookup.evidence.data for table in source.tables
    )
    is_supposed = (
        said
        and not is_field
        and not _PERSONAL.search(claim.subject.before.lower())
        and (claim.kind != "money" or not has_fraction(claim.value))
    )
    return bool(is_supposed or _CONDITION.match(claim.lead))


def _names_data(lookup: Lookup, evidence_only: bool = False) -> bool:
    """Whether its words name a field or a row that it could be from. `evidence_only` leaves out prose."""
    said = lookup.subject.names - CUES
    tables = [each for each in lookup.evidence.tables if not (each.is_prose and evidence_only)]
    return any(said & table.vocabulary - table.words and lookup.columns(table) for table in tables)


def _is_stated_moment(lookup: Lookup) -> bool:
    claim, evidence = lookup.claim, lookup.evidence
    sources = [
        each
        for each in evidence.sources
        if claim.kind in each.by_unit and (each.name != USER or each in evidence.data)
    ]
    if not sources or not evidence.is_fresh or not _STATED.search(claim.lead) or _is_supposed(lookup):
        return False
    if claim.kind == "time":
        return not evidence.items
    day, today = as_date(claim.value), date.today()
    is_history = day.year > 1000 and all(abs(day.year - year) > 5 for each in sources for year in each.years)
    return not is_history and (day.month, day.day) != (today.month, today.day)
