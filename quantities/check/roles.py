"""Whether a real figure stands in the wrong role: an entry as the total, one entry as another."""

import re
from decimal import Decimal
from typing import NamedTuple

from . import cues
from .amounts import Amount
from .claims import Claim
from .evidence import Evidence, Tally
from .sources import role_of

_DESTINATION = re.compile(r"\b(?:to|toward|reach)\b(.*)")
_OF_THE_WHOLE = re.compile(r"\b(?:of|in|to|toward) (?:the|your|my|our|that|a) (?:\w+ )?(?:total|day|trip)\b")


class Fault(NamedTuple):
    reason: str
    right: Amount | None = None
    """The figure that belongs there, if the words leave no doubt."""


def ledger_fault(claim: Claim, evidence: Evidence, recent: frozenset[str]) -> Fault | None:
    """`recent` holds the words of the sentence before, which may have named an entry."""
    tally = _tally(claim, evidence)
    if not tally or claim.quantity.per or claim.is_listed:
        return None
    if any(claim.fits(total, tally.unit) for total in tally.totals):
        return _total_as_entry(claim, tally)
    if named := tally.named(_naming_words(claim)):
        return _wrong_entry(claim, tally, named, evidence)
    if not _stands_as_total(claim, tally, recent) or evidence.computed.holds(claim.ranges):
        return None
    if not any(each.to(tally.unit) for each in claim.ranges) and evidence.everything.holds(claim.ranges):
        return None
    is_clear = len(tally.totals) == 1 and claim.clause.words <= cues.PLAIN
    return Fault("is not the total", (tally.totals[0], tally.unit) if is_clear else None)


def _tally(claim: Claim, evidence: Evidence) -> Tally | None:
    tallies = evidence.tallies
    if claim.kind != "money":
        return tallies.get(claim.kind)
    currencies = [unit for unit in claim.units if unit in tallies] or [
        unit for unit in tallies if unit != "length"
    ]
    return tallies[currencies[0]] if len(set(currencies)) == 1 else None


def _naming_words(claim: Claim) -> frozenset[str]:
    """A leg is named by where it leads; other places in its clause may be where it began."""
    clause = claim.clause
    if claim.kind == "money":
        return clause.words
    destination = _DESTINATION.search(clause.after) or _DESTINATION.search(clause.before)
    return frozenset(cues.stems(destination[1].split(" from ")[0]) if destination else ())


def _is_plainly_about(claim: Claim, tally: Tally) -> bool:
    """Whether the clause says no more than what its entry came to."""
    return not claim.clause.in_a_list and all(
        word in tally.by_name for word in claim.clause.words - cues.PLAIN
    )


def _total_as_entry(claim: Claim, tally: Tally) -> Fault | None:
    clause, named = claim.clause, tally.named(_naming_words(claim))
    if len(named) != 1 or claim.fits(named[0], tally.unit) or clause.in_a_list:
        return None
    if clause.words & (cues.TOTAL | cues.WHOLE | cues.SEVERAL) or clause.words & cues.PART - {"alone"}:
        return None
    return Fault(
        "is the total, not that entry", (named[0], tally.unit) if _is_plainly_about(claim, tally) else None
    )


def _wrong_entry(claim: Claim, tally: Tally, named: list[Decimal], evidence: Evidence) -> Fault | None:
    clause = claim.clause
    if any(claim.fits(value, tally.unit) for value in (*named, sum(named, Decimal(0)))):
        return None
    asides = (cues.PART | cues.DIFFERENCE | cues.SHARE) - {"alone", "then", "next", "from", "up", "over"}
    if clause.words & asides or clause.words & cues.MULTIPLES.keys():
        return None
    right = (named[0], tally.unit) if len(named) == 1 and _is_plainly_about(claim, tally) else None
    if tally.entries.holds(claim.ranges):
        return Fault("belongs to another entry", right)
    is_one_entry = (
        right
        and not clause.words & cues.SEVERAL
        and not re.search(r"[a-z]{3}s\b", clause.before + clause.after)
    )
    return (
        Fault("is not what that entry came to", right)
        if is_one_entry and not evidence.everything.holds(claim.ranges)
        else None
    )


def _stands_as_total(claim: Claim, tally: Tally, recent: frozenset[str]) -> bool:
    clause = claim.clause
    text = f"{clause.before} _ {clause.after}"
    if clause.words & cues.PART or _OF_THE_WHOLE.search(text) or _is_numbered(claim):
        return False
    says_total = bool(clause.words & cues.TOTAL or cues.TOTAL_PHRASE.search(text))
    if not clause.words <= cues.PLAIN:
        # "Tickets totalled $107" is a part; "your Chicago adventure cost $107" is the whole.
        is_whole = clause.words & cues.WHOLE and (says_total or cues.SPENDING & {*cues.stems(clause.before)})
        return bool(is_whole and not re.match(r" (?:on|at|for|to) ", clause.after)) or "grand total" in text
    lead = frozenset(cues.stems(claim.lead))
    is_first = not any(
        other.kind == claim.kind for other in claim.sentence.claims[max(0, claim.index - 8) : claim.index]
    )
    opens_plainly = is_first and lead <= cues.PLAIN
    if not (
        says_total or clause.words & cues.SPENDING or (opens_plainly and lead & (cues.TOTAL | cues.SPENDING))
    ):
        return False
    if claim.fits(sum(tally.named(claim.sentence.words), Decimal(0)), tally.unit):
        return False
    if says_total or clause.words & cues.WHOLE or (opens_plainly and lead & cues.TOTAL):
        return not (
            lead & cues.PART
            and is_first
            and not tally.entries.holds(claim.ranges)
            and not clause.words & cues.WHOLE
        )
    return _is_unqualified(claim, tally, recent, opens_plainly) and is_first


def _is_numbered(claim: Claim) -> bool:
    """As in "Day 2 cost $80" and "two days came to $150"."""
    return re.search(r"\bday (?:\d|one|two|three)", claim.lead) is not None


def _is_unqualified(claim: Claim, tally: Tally, recent: frozenset[str], opens_plainly: bool) -> bool:
    """Whether a bare "you spent $55" can only be about the whole."""
    if claim.sentence.words & cues.PART or claim.sentence.columns:
        return False
    if not tally.entries.holds(claim.ranges):
        return True
    just_named = tally.named(recent | claim.sentence.words)
    return opens_plainly and not (
        len(just_named) <= 2 and any(claim.fits(each, tally.unit) for each in just_named)
    )


def result_fault(claim: Claim, evidence: Evidence) -> Fault | None:
    """Catch a tool's low given as its high, or a subtotal as the total."""
    role = role_of(cues.stems(claim.clause.before)[-4:])
    if not role or evidence.tallies or role not in evidence.roles or evidence.roles[role].holds(claim.ranges):
        return None
    if evidence.computed.holds(claim.ranges) or claim.is_listed:
        return None
    is_another = any(pool.holds(claim.ranges) for pool in evidence.roles.values())
    return Fault(f"is not the {role}") if is_another else None
