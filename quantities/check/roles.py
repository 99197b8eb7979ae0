"""Whether a real figure stands in the wrong role: an entry as the total, one entry as another."""

import re
from decimal import Decimal
from typing import NamedTuple

from ..numbers import read_number
from . import cues
from .amounts import Amount
from .claims import Claim
from .evidence import Evidence, Tally
from .working import is_restated

_DESTINATION = re.compile(r"\b(?:to|toward|reach)\b(.*)")
_OF_THE_WHOLE = re.compile(
    r"(?<!total )(?<!cost )\b(?:of|toward) (?:the|your|my|our) (?:\w+ )?(?:total|day|trip)\b"
)
_NUMBERED_DAY = re.compile(r"\bday (?:\d|one|two|three)")
_FOR_SOMETHING = re.compile(r"(?: in total| total)? (?:on|at|for|to) (?!the (?:day|trip|whole|entire))")
_CALLED_THE_TOTAL = re.compile(
    r"\btotal (?:of|was|is) +(?:just |only |about )? ?_|_ +(?:in total|in all|altogether|all told|overall)\b"
)
_SO_FAR = cues.PART - {"first", "last", "from", "there"}
_OUT_OF = re.compile(r"\b(?:of|in|toward) (?:an?|the|your|my|our|that) $")
_NOT_SPENT = re.compile(
    r"_ +(?:left ?over|left\W*$|to spare|in change|refund|discount|in savings)"
    r"|\b(?:saved|(?:refund|discount|budget) (?:of|was)) +_"
)
_EVERYTHING = re.compile(
    r"\b(?:for (?:everything|it all)|(?:everything|it all) (?:cost|came|added|together|included)"
    r"|sum of it all"
    r"|grand total|after all that|course of the (?:day|trip)"
    r"|(?<!of )(?:all|the|your) (?P<count>\d+|[a-z]+) (?:stops|legs|drives|expenses|items|purchases))\b"
)
_EXCEPTING = frozenset({"but", "apart", "aside", "than"})
_AS_A_RATE = re.compile(r" (?:each\b|apiece|per (?:gallon|mile|hour|stop|leg)\b)")
_BRINGS_TO = re.compile(r"\b(?:br(?:ought|ings?|inging)|t(?:ook|akes?|aking)|push\w*) .* to (?:an? )?$")
_ORDER = {"first": 0, "opening": 0, "second": 1, "third": 2, "last": -1, "final": -1}
_WHICH_LEG = re.compile(
    r"(?<!after the )(?<!before the )(?<!by the )\b"
    rf"({'|'.join(_ORDER)}) (?:leg|hop|drive|stretch)\b.* (?:was|is) "
)
_INCLUDING = re.compile(r"\b(?:counting|including)\b.*|, [a-z ]+ (?:and all|included)\b")
_SPAN = re.compile(r"\bfrom\b.*\bto\b|\w to \w+ to\b")
_MONEY_AS_DISTANCE = re.compile(  # "@" stands for the figure
    r"@[ -](?:miles?|km|kilomet\w+)\b(?!:| driven)|\bdrove(?: a total of)? @(?! worth)"
    r"|^(?!.*(?:cost|spen|price).*distance).*\bdistance(?: \w+)?(?::| was| is| of) @"
)
_HARMLESS = {"alone", "then", "next", "from", "up", "over"}
_ASIDES = cues.PART.union(cues.DIFFERENCE, cues.SHARE, cues.MULTIPLES, {"but"}) - _HARMLESS
_POINTS_BACK = re.compile(r"\b(?:this|that|it|which) (?:cost|was|ran)\b")
_SHARES_A_SUBJECT = re.compile(r"[a-z ]{0,12} and (?:cost|was|ran) (?:us |me |you )?")
_PLACE = re.compile(r" (?:in|around|across|exploring|visiting) ")


class Fault(NamedTuple):
    reason: str
    right: Amount | None = None
    """The figure that belongs there, if the words leave no doubt."""


def ledger_fault(claim: Claim, evidence: Evidence) -> Fault | None:
    """Catch an entry or a partial sum given as the total, and the reverse, and one entry as another."""
    tally = _tally(claim, evidence)
    if tally and len(tally.values) > 1 and _AS_A_RATE.match(claim.tail) and _is_a_total(claim, tally):
        return Fault("is the total, not a share or a rate")
    if not tally or claim.quantity.per:
        return None
    if claim.is_listed and (claim.clause.in_a_list or not _FOR_SOMETHING.match(claim.clause.after)):
        return None
    if _is_not_the_extreme(claim, tally):
        return Fault("is not the largest or smallest entry")
    if _is_money_never_had(claim, evidence):
        return Fault("was spent, not left over or saved")
    if _is_a_total(claim, tally):
        return _total_as_entry(claim, tally)
    if _is_another_leg(claim, tally):
        return Fault("belongs to another leg")
    if _is_an_entry_called_the_total(claim, tally) or _is_said_of_everything(claim, tally, evidence):
        return Fault("is not the total", _plain_total(claim, tally, evidence))
    if named := tally.named(_naming_words(claim)):
        return _wrong_entry(claim, tally, named, evidence)
    if _is_of_another_category(claim, tally) or _is_of_another_place(claim, tally, evidence):
        return Fault("belongs to another entry")
    if not _stands_as_total(claim, tally) or evidence.computed.holds(claim.ranges):
        return None
    if not any(each.to(tally.unit) for each in claim.ranges) and evidence.everything.holds(claim.ranges):
        return None
    return Fault("is not the total", _plain_total(claim, tally, evidence))


def _is_said_of_everything(claim: Claim, tally: Tally, evidence: Evidence) -> bool:
    """As in "all four stops came to $107", when there are four."""
    clause, count = claim.clause, len(tally.values)
    lead = claim.lead if claim.index == 0 and "grand total" in claim.lead else claim.subject
    found = _EVERYTHING.search(f"{lead} _ {clause.after}")
    words = frozenset(cues.stems(f"{claim.lead.rpartition(':')[2]} {claim.tail}"))
    if not found or words & (_SO_FAR | cues.SHARE | _EXCEPTING) - {"leg", "stop", "after"}:
        return False
    is_all = not found["count"] or read_number(found["count"]) == count
    is_elsewhere = evidence.computed.holds(claim.ranges) or len(evidence.tallies.keys() - {"length"}) > 1
    return is_all and not is_elsewhere and not cues.categories(clause.words) and not claim.is_listed


def _is_another_leg(claim: Claim, tally: Tally) -> bool:
    """As in "the first leg was 2.3 miles", when that was the third."""
    found = _WHICH_LEG.search(claim.subject) if claim.kind == "length" else None
    at = _ORDER[found[1]] if found else len(tally.values)
    if at >= len(tally.values) or " and " in claim.subject or claim.clause.words & cues.DIFFERENCE:
        return False
    return tally.entries.holds(claim.ranges) and not claim.fits(tally.values[at], tally.unit)


def _is_one_part_of_several(claim: Claim, tally: Tally) -> bool:
    """As in "$137 on tickets and $30 on pizza", when $137 is all of it."""
    clause, following = claim.clause, claim.neighbour(1)
    meant = cues.categories(clause.words) if _FOR_SOMETHING.match(clause.after) else []
    is_paired = following and following.kind == claim.kind == "money" and following.gap.endswith(" and ")
    if not meant or not is_paired or clause.in_a_list:
        return False
    return not _fits_one_or_all(claim, tally, tally.of_categories(*meant, ""))


def _is_money_never_had(claim: Claim, evidence: Evidence) -> bool:
    """As in "we had $30 left over", when nothing speaks of a budget or a saving."""
    if claim.kind != "money" or not _NOT_SPENT.search(claim.clause.text):
        return False
    return evidence.ledger.holds(claim.ranges) and evidence.words.isdisjoint(cues.NOT_SPENT)


def _plain_total(claim: Claim, tally: Tally, evidence: Evidence) -> Amount | None:
    """The total, if it can go in the figure's place with no doubt."""
    rivals = evidence.tallies.keys() - {"length", tally.unit} if claim.kind == "money" else ()
    alike = [
        other for other in claim.sentence.claims[:50] if other.kind == claim.kind and not is_restated(other)
    ]
    is_clear = len(tally.totals) == len(alike) == 1 and not rivals and claim.clause.words <= cues.PLAIN
    # "This cost $55" may be about one entry, and the total in its place would be a new error.
    is_vague = _POINTS_BACK.search(claim.clause.before) and not claim.clause.words & (cues.TOTAL | cues.WHOLE)
    return (tally.totals[0], tally.unit) if is_clear and not is_vague else None


def _is_an_entry_called_the_total(claim: Claim, tally: Tally) -> bool:
    """As in "from first pitch to last slice you went 5.5 miles in total", whatever else is said."""
    clause = claim.clause
    if not _CALLED_THE_TOTAL.search(clause.text) or not tally.entries.holds(claim.ranges):
        return False
    is_a_part = (
        claim.sentence.words & _SO_FAR
        or _FOR_SOMETHING.match(clause.after)
        or _NUMBERED_DAY.search(claim.lead)
    )
    named = tally.named(claim.sentence.words) or cues.categories(clause.words)
    return not (is_a_part or named or claim.sentence.columns)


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
        return _shared_subject(claim) or clause.words
    destination = _DESTINATION.search(clause.after) or _DESTINATION.search(clause.before)
    return frozenset(cues.stems(destination[1].split(" from ")[0]) if destination else ())


def _shared_subject(claim: Claim) -> frozenset[str]:
    """As in "the museum was 2 miles further and cost $20"."""
    leg = claim.neighbour(-1)
    is_shared = leg and leg.kind == "length" and _SHARES_A_SUBJECT.fullmatch(claim.gap)
    is_placed = leg and is_shared and leg.clause.before.endswith(" was ")
    return frozenset(cues.stems(leg.clause.before) if leg and is_placed else ())


def _is_plainly_about(claim: Claim, tally: Tally) -> bool:
    """Whether the clause says no more than what its entry came to."""
    return not claim.clause.in_a_list and claim.clause.words - cues.PLAIN - {"alone"} <= tally.by_name.keys()


def _total_as_entry(claim: Claim, tally: Tally) -> Fault | None:
    clause, named = claim.clause, tally.named(_naming_words(claim))
    if _BRINGS_TO.search(clause.before):
        return None
    if _is_one_part_of_several(claim, tally):
        return Fault("is the total, not that part")
    if len(named) != 1 or claim.fits(named[0], tally.unit) or clause.in_a_list:
        return None
    if clause.words & (cues.TOTAL | cues.WHOLE | cues.SEVERAL | cues.PART - {"alone"}):
        return None
    # In "the $30 pizza brought you to $137" the entry has its own figure.
    is_priced = any(
        other.kind == claim.kind and other.fits(named[0], tally.unit) for other in claim.sentence.claims[:50]
    )
    if is_priced or (claim.kind == "money" and _SPAN.search(clause.before)):
        return None
    # "$137 in Chicago" is about the whole, even if an entry is "Chicago pizza".
    if _PLACE.match(clause.after) and not tally.named(frozenset(cues.stems(clause.before))):
        return None
    is_clear = _is_plainly_about(claim, tally) and cues.categories(clause.words)
    return Fault("is the total, not that entry", (named[0], tally.unit) if is_clear else None)


def _wrong_entry(claim: Claim, tally: Tally, named: list[Decimal], evidence: Evidence) -> Fault | None:
    # "The priciest stop was the museum" still says what the museum came to.
    is_ranked = not claim.clause.words.isdisjoint(cues.EXTREMES)
    asides = _ASIDES - {*cues.EXTREMES, "stop", "leg"} if is_ranked else _ASIDES
    if claim.clause.words & asides or _fits_one_or_all(claim, tally, named):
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
    is_the_whole = claim.clause.words & cues.WHOLE or _OUT_OF.search(claim.clause.before)
    is_real = tally.entries.holds(claim.ranges) or (_is_a_total(claim, tally) and not is_the_whole)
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
    # In "$87, counting the game and the museum", those are among the entries and not all of them.
    named = frozenset(cues.stems(f"{claim.lead} {_INCLUDING.sub('', claim.tail)}"))
    if claim.fits(sum(tally.named(named), Decimal(0)), tally.unit):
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
