"""Whether a real figure stands in the wrong role: an entry as the total, one entry as another."""

import re
from decimal import Decimal
from typing import NamedTuple

from . import cues
from .amounts import Amount
from .claims import Claim
from .evidence import Evidence, Tally
from .sources import role_of
from .working import is_restated

_DESTINATION = re.compile(r"\b(?:to|toward|reach)\b(.*)")
_OF_THE_WHOLE = re.compile(
    r"(?<!total )(?<!cost )\b(?:of|toward) (?:the|your|my|our) (?:\w+ )?(?:total|day|trip)\b"
)
_NUMBERED_DAY = re.compile(r"\bday (?:\d|one|two|three)")
_FOR_SOMETHING = re.compile(r"(?: in total| total)? (?:on|at|for|to) (?!the (?:day|trip|whole|entire))")
_ANSWER = re.compile(r"\b(?:answer|result|product)(?: is|:) ?$")
_COMPARING = cues.DIFFERENCE - {"up", "over"}
_MONEY_AS_DISTANCE = re.compile(  # "@" stands for the figure
    r"@[ -](?:miles?|km|kilomet\w+)\b(?!:| driven)|\bdrove(?: a total of)? @(?! worth)"
    r"|^(?!.*(?:cost|spen|price).*distance).*\bdistance(?: \w+)?(?::| was| is| of) @"
)
_HARMLESS = {"alone", "then", "next", "from", "up", "over"}
_ASIDES = cues.PART.union(cues.DIFFERENCE, cues.SHARE, cues.MULTIPLES) - _HARMLESS
_PLACE = re.compile(r" (?:in|around|across|exploring|visiting) ")


class Fault(NamedTuple):
    reason: str
    right: Amount | None = None
    """The figure that belongs there, if the words leave no doubt."""


def ledger_fault(claim: Claim, evidence: Evidence) -> Fault | None:
    """Catch an entry or a partial sum given as the total, and the reverse, and one entry as another."""
    tally = _tally(claim, evidence)
    if not tally or claim.quantity.per:
        return None
    if claim.is_listed and (claim.clause.in_a_list or not _FOR_SOMETHING.match(claim.clause.after)):
        return None
    if _is_not_the_extreme(claim, tally):
        return Fault("is not the largest or smallest entry")
    if _is_a_total(claim, tally):
        return _total_as_entry(claim, tally)
    if named := tally.named(_naming_words(claim)):
        return _wrong_entry(claim, tally, named, evidence)
    if _is_of_another_category(claim, tally) or _is_of_another_place(claim, tally, evidence):
        return Fault("belongs to another entry")
    if not _stands_as_total(claim, tally) or evidence.computed.holds(claim.ranges):
        return None
    if not any(each.to(tally.unit) for each in claim.ranges) and evidence.everything.holds(claim.ranges):
        return None
    rivals = evidence.tallies.keys() - {"length", tally.unit} if claim.kind == "money" else ()
    alike = [
        other for other in claim.sentence.claims[:50] if other.kind == claim.kind and not is_restated(other)
    ]
    is_clear = len(tally.totals) == len(alike) == 1 and not rivals and claim.clause.words <= cues.PLAIN
    return Fault("is not the total", (tally.totals[0], tally.unit) if is_clear else None)


def kind_fault(claim: Claim, evidence: Evidence) -> Fault | None:
    """Catch money given as a distance: "$9.3 miles", "the distance was $55"."""
    is_confused = (
        claim.kind == "money"
        and evidence.tallies
        and _MONEY_AS_DISTANCE.search(f"{claim.lead.lstrip()}@{claim.tail}")
    )
    return Fault("is money where a distance belongs") if is_confused else None


def sum_fault(claim: Claim, evidence: Evidence) -> Fault | None:
    """Catch "Total: $55 + $32 = $87", which is good arithmetic on too few entries."""
    tally = _tally(claim, evidence)
    if not tally or not claim.lead.rstrip().endswith("=") or "=" in claim.tail or claim.quantity.per:
        return None
    words = frozenset(cues.stems(claim.sentence.claims[0].lead + claim.tail))
    if "+" not in claim.lead or not words & (cues.TOTAL | cues.SPENDING) or _is_a_total(claim, tally):
        return None
    if words <= cues.PLAIN:
        return Fault("is not the total")
    named = tally.named(words) if claim.kind == "money" and not words & _ASIDES else []
    is_short = named and claim.quantity.value < sum(named)
    return Fault("leaves out an entry that it names") if is_short else None


def _is_a_total(claim: Claim, tally: Tally) -> bool:
    return any(claim.fits(total, tally.unit) for total in tally.totals)


def _tally(claim: Claim, evidence: Evidence) -> Tally | None:
    """The entries that a figure is about. Money in a strange currency is about the ledger's only one."""
    tallies = evidence.tallies
    if claim.kind != "money":
        return tallies.get(claim.kind)
    currencies = tallies.keys() & claim.units or tallies.keys() - {"length"}
    return tallies[currencies.pop()] if len(currencies) == 1 else None


def _naming_words(claim: Claim) -> frozenset[str]:
    """A leg is named by where it leads; other places in its clause may be where it began."""
    clause = claim.clause
    if claim.kind == "money":
        return clause.words
    destination = _DESTINATION.search(clause.after) or _DESTINATION.search(clause.before)
    return frozenset(cues.stems(destination[1].split(" from ")[0]) if destination else ())


def _is_plainly_about(claim: Claim, tally: Tally) -> bool:
    """Whether the clause says no more than what its entry came to."""
    return not claim.clause.in_a_list and claim.clause.words - cues.PLAIN - {"alone"} <= tally.by_name.keys()


def _total_as_entry(claim: Claim, tally: Tally) -> Fault | None:
    clause, named = claim.clause, tally.named(_naming_words(claim))
    if len(named) != 1 or claim.fits(named[0], tally.unit) or clause.in_a_list:
        return None
    if clause.words & (cues.TOTAL | cues.WHOLE | cues.SEVERAL | cues.PART - {"alone"}):
        return None
    # "$137 in Chicago" is about the whole, even if an entry is "Chicago pizza".
    if _PLACE.match(clause.after) and not tally.named(frozenset(cues.stems(clause.before))):
        return None
    is_clear = _is_plainly_about(claim, tally) and cues.categories(clause.words)
    return Fault("is the total, not that entry", (named[0], tally.unit) if is_clear else None)


def _wrong_entry(claim: Claim, tally: Tally, named: list[Decimal], evidence: Evidence) -> Fault | None:
    if claim.clause.words & _ASIDES or _fits_one_or_all(claim, tally, named):
        return None
    right = (named[0], tally.unit) if len(named) == 1 and _is_plainly_about(claim, tally) else None
    if tally.entries.holds(claim.ranges):
        return Fault("belongs to another entry", right)
    if right and not claim.clause.is_about_several and not evidence.everything.holds(claim.ranges):
        return Fault("is not what that entry came to", right)
    return None


def _is_of_another_category(claim: Claim, tally: Tally) -> bool:
    """As in "$32 for dinner", when that was the museum."""
    meant = cues.categories(claim.clause.words - cues.NO_NAME) if claim.kind == "money" else []
    if not meant or claim.clause.words & _ASIDES or not tally.entries.holds(claim.ranges):
        return False
    return not any(_fits_one_or_all(claim, tally, tally.of_categories(name)) for name in (*meant, ""))


def _is_of_another_place(claim: Claim, tally: Tally, evidence: Evidence) -> bool:
    """As in "Wrigley was $32", when the story has Wrigley beside another price."""
    words = claim.clause.words
    if (
        claim.kind != "money"
        or words <= cues.NO_NAME
        or words & _ASIDES
        or not tally.entries.holds(claim.ranges)
    ):
        return False
    prices = [evidence.places[word] for word in words if word in evidence.places]
    is_entry = any(price in tally.values for price in prices)
    return is_entry and not _fits_one_or_all(claim, tally, prices)


def _is_not_the_extreme(claim: Claim, tally: Tally) -> bool:
    """As in "your longest leg was 9.3 miles", when that is the total or a shorter leg."""
    before = frozenset(cues.stems(claim.clause.before))
    extremes = [cues.EXTREMES[word] for word in before if word in cues.EXTREMES]
    if (
        not extremes
        or not tally.values
        or before & _ASIDES - cues.EXTREMES.keys() - {"leg", "hop", "stop", "stretch"}
    ):
        return False
    is_real = tally.entries.holds(claim.ranges) or (_is_a_total(claim, tally) and not before & cues.WHOLE)
    return is_real and not claim.fits(extremes[0](tally.values), tally.unit)


def _fits_one_or_all(claim: Claim, tally: Tally, values: list[Decimal]) -> bool:
    return any(claim.fits(value, tally.unit) for value in (*values, sum(values, Decimal(0))))


def _stands_as_total(claim: Claim, tally: Tally) -> bool:
    clause = claim.clause
    if clause.words & cues.PART or _OF_THE_WHOLE.search(clause.text) or _NUMBERED_DAY.search(claim.lead):
        return False
    says_total = bool(clause.words & cues.TOTAL or cues.TOTAL_PHRASE.search(clause.text))
    if not clause.words <= cues.PLAIN:
        return _has_the_whole_as_subject(claim, says_total)
    if claim.fits(sum(tally.named(claim.sentence.words), Decimal(0)), tally.unit):
        return False
    if clause.words & cues.WHOLE:
        return True
    if says_total:
        # After "then" or "by noon" it may be the total so far.
        return cues.PART.isdisjoint(cues.stems(claim.lead)) or tally.entries.holds(claim.ranges)
    return _is_implied_total(claim, tally)


def _has_the_whole_as_subject(claim: Claim, says_total: bool) -> bool:
    """Whether it is like "your Chicago adventure cost $107", and not like "tickets totalled $107"."""
    clause = claim.clause
    is_whole = clause.words & cues.WHOLE and not cues.SPENDING.isdisjoint(cues.stems(clause.before))
    is_part = (
        cues.categories(clause.words) or claim.clause.is_about_several or _FOR_SOMETHING.match(clause.after)
    )
    return "grand total" in clause.text or bool((says_total or is_whole) and not is_part)


def _is_implied_total(claim: Claim, tally: Tally) -> bool:
    """Whether a bare "you spent $55" can only be about the whole, given what stands before it."""
    sentence, layout = claim.sentence, claim.sentence.layout
    heading, lead = frozenset(cues.stems(layout.heading)), frozenset(cues.stems(claim.lead))
    is_entry = tally.entries.holds(claim.ranges)
    if not sentence.words:
        return layout.previous == layout.heading and bool(heading & cues.TOTAL)
    if any(other.kind == claim.kind for other in sentence.claims[max(0, claim.index - 8) : claim.index]):
        return False
    opening = lead if lead <= cues.PLAIN else frozenset()
    if opening & cues.TOTAL:
        return True
    if not (claim.clause.words | opening) & cues.SPENDING or sentence.words & cues.PART or sentence.columns:
        return False
    is_in_a_section = heading - cues.PLAIN and not heading & (cues.WHOLE | cues.TOTAL)
    just_named = tally.named(sentence.words.union(cues.stems(layout.previous)))
    was_named = len(just_named) <= 2 and _fits_one_or_all(claim, tally, just_named)
    return not is_entry or (lead <= cues.PLAIN and not is_in_a_section and not was_named)


def result_fault(claim: Claim, evidence: Evidence) -> Fault | None:
    """Catch a tool's low given as its high, one row's figure as another's, or an input as the answer."""
    if evidence.tallies or claim.is_listed or claim.clause.in_a_list or claim.clause.words & _COMPARING:
        return None
    if _is_of_another_row(claim, evidence):
        return Fault("belongs to another row")
    if evidence.computed.holds(claim.ranges):
        return None
    if evidence.computed.by_unit and _ANSWER.search(claim.lead):
        return Fault("is not the result")
    role, roles = role_of(cues.stems(claim.clause.before)[-4:]), evidence.roles
    if role not in roles or roles[role].holds(claim.ranges):
        return None
    others = [*roles.values()]
    if role == "total" and not claim.sentence.words & evidence.rows.keys():
        others += evidence.rows.values()
    return Fault(f"is not the {role}") if any(pool.holds(claim.ranges) for pool in others) else None


def _is_of_another_row(claim: Claim, evidence: Evidence) -> bool:
    rows, clause = evidence.rows, claim.clause
    subjects = [rows[word] for word in cues.stems(clause.before) if word in rows]
    if not subjects or (claim.kind == "number" and clause.after.strip(" .")):
        return False
    if any(rows[word].holds(claim.ranges) for word in clause.words if word in rows):
        return False
    # Only rows of one shape are alternatives. "Oslo now: …" is no rival of "Tuesday: …".
    shape = subjects[-1].by_unit.keys()
    return any(row.by_unit.keys() == shape and row.holds(claim.ranges) for row in rows.values())
