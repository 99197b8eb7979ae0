"""Figures that are honestly worked out from known ones: sums, differences, shares and conversions."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext
from functools import reduce
from itertools import combinations, permutations
from operator import add, mul, sub, truediv

from . import cues
from .amounts import TEMPERATURES, Amount, converted
from .claims import Claim
from .evidence import Evidence, Tally

# Among more amounts than these, nearly any figure is some sum or difference of them.
_MOST_SUMMED = 6
_MOST_PAIRED = 12

_THAN = re.compile(r" \w+(?: expensive)? than ([a-z' ]+)")
_SAME_THING = re.compile(r"(?: (?:on|for|at) the(?: [a-z]+){1,2})?, which (?:cost|is|was) ")
_THOSE = re.compile(
    r"\b(?:the two|those two|both|the pair)(?: of them)?(?: together)? (?:cost|came|ran|were)\b"
)
_FOR_ONE_THING = re.compile(r" (?:for|on) (?:the|an?|your)(?: [a-z]+){0,2} (?:ticket|seat|pass|fare)\b")
_EQUALS = re.compile(r" ?[=≈] ?(?:about |~)?")
_SIGNS = {
    "+": add,
    "-": sub,
    "–": sub,
    "×": mul,
    "x": mul,
    "*": mul,
    "\\times": mul,
    "÷": truediv,
    "/": truediv,
}
_DIGITS = 10_000
_RESTATES = re.compile(
    r" ?(?:[(=≈/]|,? ?or|,? ?(?:which|that)(?: i|')s|is|equals)"
    r" ?(?:[~≈]|about|roughly|around|approx\w*\.?)? ?"
)


def shown_result(claim: Claim) -> Amount | None:
    """What the figure must be, where the sentence shows its working: "$55 + $32 = ", "9.3 miles (…)"."""
    previous = claim.neighbour(-1)
    if previous and _EQUALS.fullmatch(claim.gap) and (result := _equation(previous, claim)):
        return result
    return (previous.quantity.value, previous.quantity.unit) if previous and is_restated(claim) else None


def contradicts_the_last(claim: Claim) -> bool:
    """As in "we spent $137 on the game, which cost $55"."""
    previous = claim.neighbour(-1)
    if not previous or claim.kind != "money" or not _SAME_THING.fullmatch(claim.gap):
        return False
    is_other = (
        previous.quantity.unit == claim.quantity.unit and previous.quantity.value != claim.quantity.value
    )
    return is_other and claim.clause.after.strip(" .!") in ("", "in total") and not claim.quantity.per


def is_restated(claim: Claim) -> bool:
    """Whether it is the figure before it, in another unit."""
    previous = claim.neighbour(-1)
    if not previous or claim.kind == "duration" or not _RESTATES.fullmatch(claim.gap):
        return False
    if claim.kind == "temperature" and previous.clause.words & cues.DIFFERENCE:
        return False
    unit, target = previous.quantity.unit, claim.quantity.unit
    return bool(unit and target) and unit != target and converted(Decimal(1), unit, target) is not None


def _equation(last: Claim, result: Claim) -> Amount | None:
    """The value of a run of figures joined by one operator."""
    sign, terms = _SIGNS.get(last.gap.strip()), [last]
    while sign and _SIGNS.get(terms[0].gap.strip()) == sign and (term := terms[0].neighbour(-1)):
        terms.insert(0, term)
    units = {term.quantity.unit for term in (*terms, result)} - {""}
    is_whole = not re.search(r"[-+×x*/÷^(√)] ?$", terms[0].gap[-3:]) or terms[0].index == 0
    if len(terms) < 2 or not is_whole or len(units) > 1 or "percent" in units or len(terms) > 50:
        return None
    if sign is mul and sum(term.kind == "money" for term in terms) > 1:
        return None
    first, *rest = (term.quantity.value for term in terms)
    if not sign or (sign is truediv and not all(rest)):
        return None
    with localcontext(prec=_DIGITS):
        return reduce(sign, rest, first), ""


def is_worked_out(claim: Claim, evidence: Evidence) -> bool:
    if claim.kind == "number" and any(claim.fits(factor, "") for factor in _conversion_factors(claim)):
        return True
    for unit in claim.units:
        tally = evidence.tallies.get(claim.kind) or evidence.tallies.get(unit)
        results = _from_ledger(claim, tally, evidence) if tally else _from_results(claim, unit, evidence)
        if any(claim.fits(value, tally.unit if tally else unit) for value in results):
            return True
    return claim.kind == "percent" and any(
        claim.fits(value, "percent") for value in _percentages(claim, evidence)
    )


def _conversion_factors(claim: Claim) -> Iterator[Decimal]:
    """The 1.609 of "9.3 miles × 1.609 = 14.96 km"."""
    units = {other.quantity.unit for other in _others(claim)} - {""}
    if not units.isdisjoint(TEMPERATURES) and claim.is_listed:
        yield from (Decimal("1.8"), Decimal(32))
    yield from filter(None, (converted(Decimal(1), *pair) for pair in permutations(units, 2)))


def _from_ledger(claim: Claim, tally: Tally, evidence: Evidence) -> Iterator[Decimal]:
    if compared := _compared(claim, tally):
        yield from compared
        return
    words, stated = claim.sentence.words, _stated(claim, tally.unit)
    groups = [sum(group, Decimal(0)) for group in _groups(claim, tally)]
    yield from (*groups, *_sums(stated))
    if len(stated) > 1 and _THOSE.search(claim.clause.before):
        return
    if _speaks_of_a_part(claim, tally):
        yield from (value for value in _partial_sums(claim, tally) if _is_close(claim, value, tally.unit))
    if words & cues.DIFFERENCE - {"up", "down"}:
        known = evidence.everything.few(tally.unit, _MOST_PAIRED) or tally.totals
        yield from (abs(first - second) for first, second in combinations([*known, *stated], 2))
        yield from (total - group for total in tally.totals for group in groups)
    wholes = [*tally.totals, *stated, *groups]
    yield from _shares_and_multiples(claim, wholes, evidence, len(tally.values))


def _compared(claim: Claim, tally: Tally) -> list[Decimal]:
    """The gap in "the game was $25 more than dinner", when the words say what each side is."""
    found = _THAN.match(claim.tail) if claim.kind == "money" else None
    if not found or re.search(r"\b(?:and|plus)\b", claim.gap):
        return []
    sides = [
        [_meant(frozenset(cues.stems(name)), tally) for name in re.split(r" and | plus ", side)]
        for side in (claim.clause.before, found[1])
    ]
    if any(len(entries) != 1 for side in sides for entries in side):
        return []
    first, second = (sum((entries[0] for entries in side), Decimal(0)) for side in sides)
    return [abs(first - second)]


def _speaks_of_a_part(claim: Claim, tally: Tally) -> bool:
    """Whether anything says that it is less than the whole. "The tab closed at $107" does not."""
    words, clause = claim.sentence.words, claim.clause
    if words & (cues.PART | cues.SEVERAL):
        return True
    if _FOR_ONE_THING.match(clause.after):
        return False
    if not clause.words & (cues.SPENDING | cues.WHOLE):
        return not clause.words <= cues.PLAIN
    is_named = (
        tally.named(words) or cues.categories(words) or (claim.kind == "length" and " to " in claim.lead)
    )
    return not clause.words <= cues.PLAIN and bool(is_named or clause.is_about_several or clause.in_a_list)


def _meant(words: frozenset[str], tally: Tally) -> list[Decimal]:
    """The entries that the words name, or else those of the category that they name."""
    return tally.named(words) or tally.of_categories(*cues.categories(words))


def _is_close(claim: Claim, value: Decimal, unit: str) -> bool:
    """Some sum of legs is near almost any figure, so one that is not called rough must be close."""
    if claim.kind != "length" or claim.quantity.unit != unit or cues.ABOUT.search(claim.lead):
        return True
    is_bound = cues.BELOW.search(claim.lead) or cues.ABOVE.search(claim.lead)
    return bool(is_bound) or abs(claim.quantity.value - value) <= value / 30


def _groups(claim: Claim, tally: Tally) -> list[list[Decimal]]:
    """The entries that one name, the clause, the sentence or a category picks out."""
    clause, sentence = claim.clause.words, claim.sentence.words
    namings = [*(frozenset([word]) for word in clause), clause, sentence]
    by_category = [tally.of_categories(name) for name in cues.categories(sentence)]
    return [group for group in (*map(tally.named, namings), *by_category) if group]


def _partial_sums(claim: Claim, tally: Tally) -> Iterator[Decimal]:
    """Sums of entries that the words do not all name. There is no pizza among "the tickets"."""
    words, clause = claim.sentence.words, claim.clause
    if claim.kind == "money" and "before" in clause.words:
        later = _meant(frozenset(cues.stems(clause.text.partition("before")[2])), tally)
        return _sums([value for value in tally.values if len(later) != 1 or value not in later])
    if clause.words & cues.DIFFERENCE or "but" in clause.words:
        return _sums(tally.values)
    if claim.kind != "money":
        is_any = words & (cues.SEVERAL | cues.DIFFERENCE | {"and"}) - {"from"}
        return _sums(tally.values) if is_any else _runs(tally.values)
    meant = cues.categories(clause.words)
    values = tally.of_categories(*meant, "") if meant and not clause.in_a_list else tally.values
    is_alone = all(other.kind != "money" for other in _others(claim))
    listed = words if is_alone else frozenset(cues.stems(claim.gap) if claim.index == 0 else ())
    lists_them = clause.in_a_list and not words & (cues.PART | cues.DIFFERENCE)
    return _sums(values, including=tally.named(listed) if lists_them else ())


def _from_results(claim: Claim, unit: str, evidence: Evidence) -> Iterator[Decimal]:
    words, stated = claim.sentence.words, _stated(claim, unit)
    known = evidence.everything.few(unit, _MOST_PAIRED)
    if words & (cues.TOTAL | cues.SEVERAL) and claim.kind not in ("temperature", "angle"):
        yield from (*_sums(known), *_sums(stated), sum(known, Decimal(0)))
    if claim.clause.words & cues.DIFFERENCE:
        yield from (abs(first - second) for first, second in combinations([*known, *stated], 2))
    if known and words & {"average", "averaging", "mean"}:
        yield sum(known, Decimal(0)) / len(known)
    if claim.kind in ("money", "length", "number"):
        yield from _shares_and_multiples(claim, known or stated, evidence, 0)
    if claim.kind == "money" and "rate" in evidence.words:
        yield from _exchanged(unit, evidence)


def _sums(values: list[Decimal], including: Sequence[Decimal] = ()) -> Iterator[Decimal]:
    for count in range(2, len(values) + 1 if len(values) <= _MOST_SUMMED else 0):
        choices = (
            chosen for chosen in combinations(values, count) if all(each in chosen for each in including)
        )
        yield from (sum(chosen, Decimal(0)) for chosen in choices)


def _runs(legs: list[Decimal]) -> Iterator[Decimal]:
    """Sums of legs that follow one another."""
    ends = combinations(range(len(legs) + 1 if len(legs) <= _MOST_SUMMED else 0), 2)
    return (sum(legs[start:end], Decimal(0)) for start, end in ends)


def _others(claim: Claim) -> list[Claim]:
    """The figures nearby. Each is checked in its own turn, so it can be built on."""
    return [other for step in range(-_MOST_SUMMED, 3) if step and (other := claim.neighbour(step))]


def _stated(claim: Claim, unit: str) -> list[Decimal]:
    """The comparable figures before this one. Later ones would let two wrong figures vouch for each other."""
    earlier = [
        other.quantity for other in _others(claim) if other.index < claim.index and other.kind == claim.kind
    ]
    return [value for each in earlier if (value := converted(each.value, each.unit, unit)) is not None]


def _shares_and_multiples(
    claim: Claim, wholes: list[Decimal], evidence: Evidence, entries: int
) -> Iterator[Decimal]:
    words, others = claim.sentence.words, [other.quantity for other in _others(claim)]
    counts = [each.value for each in others if each.kind in ("number", "duration") and each.value > 1]
    if claim.quantity.per or (claim.clause.words | words & {"split", "average"}) & cues.SHARE:
        per = claim.quantity.per or ""
        party = [] if words & {"stop", "leg", "item", "attraction"} else [*map(Decimal, (2, 3, 4))]
        people = counts or [*party, *evidence.everything.few("", _MOST_PAIRED)]
        rates = evidence.everything.few(per, _MOST_PAIRED) if per else []
        divisors = filter(None, [*people, *rates, entries, 2 * ("half" in words)])
        yield from (whole / divisor for divisor in divisors for whole in wholes)
    factors = [*counts, *(cues.MULTIPLES[word] for word in claim.clause.words & cues.MULTIPLES.keys())]
    for percent in (each.value / 100 for each in others if each.kind == "percent"):
        factors += [percent, 1 + percent, 1 - percent]
    yield from (whole * factor for factor in factors for whole in wholes)


def _exchanged(currency: str, evidence: Evidence) -> Iterator[Decimal]:
    """Amounts in other currencies, at a rate that a tool gave."""
    pool = evidence.everything
    rates = {*pool.few("", _MOST_PAIRED), *pool.few(currency, _MOST_PAIRED)}
    others = [unit for unit in pool.by_unit if unit.isupper() and unit != currency][:_MOST_SUMMED]
    for amount in (amount for unit in others for amount in pool.few(unit, _MOST_PAIRED)):
        for rate in (rate for rate in rates if rate != rate.to_integral_value()):
            yield from (amount * rate, amount / rate)


def _percentages(claim: Claim, evidence: Evidence) -> Iterator[Decimal]:
    """An entry's part of the total, one figure's part of another, or the change between two."""
    for tally in evidence.tallies.values():
        named = [sum(group, Decimal(0)) for group in _groups(claim, tally)]
        sums = _sums(tally.values) if claim.clause.is_about_several or claim.clause.in_a_list else ()
        few = [*tally.values, *sums] if len(tally.values) <= _MOST_SUMMED else []
        entries = tally.named(claim.sentence.words)[:_MOST_PAIRED]
        parts = [*named, *(entries or few), *(other.quantity.value for other in _others(claim))]
        yield from (100 * part / total for total in tally.totals if total for part in parts)
    if evidence.tallies or not (claim.clause.words & cues.DIFFERENCE or claim.tail.startswith(" of")):
        return
    for unit, values in evidence.everything.by_unit.items():
        for part, whole in (
            permutations(values, 2) if len(values) <= _MOST_SUMMED and unit != "percent" else ()
        ):
            if whole:
                yield 100 * (part if claim.tail.startswith(" of") else abs(part - whole)) / whole
