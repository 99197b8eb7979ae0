"""Amounts that say another again: in a second unit, corrected, or as a total. Each thing counts once."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from ...quantities.formatting import format_distance, format_money
from .claims import Claim, by_pot
from .patterns import Pattern

AGREES = "your own total, which agrees with its items"
SUMS = "it seems to be a total of the others"
DIFFERS = "your own total, which differs from the items"
CONVERTED = "it is the amount before it, in another unit"
MOST_PARTS = 12
SOON = 120  # characters

_CONVERTED = Pattern(
    "^ ANY{0,4} ('(' | '=' | '/' | or | that's | thats | which is) (<about> | almost | nearly | like)? $"
)
_CORRECTED = Pattern(
    """<sorry> | make that | scratch that | or rather | hang on | ^ (',' | '-')? no (',' | $ | it | they)
    | (says | shows) ANY{0,3} $"""
)
_COUNTERED = Pattern("(but | ';') ANY{0,12} (it was | is | <we> (<paid> | <went>)) (<about> | really)? $")
_CALLED_A_TOTAL = Pattern("<total> | in all | all told | all in")
_IS_THE_TOTAL = Pattern("^ (<the> | grand)? <total> (cost | spent | distance | length)? (':' | was | is)? $")
_IN_TOTAL = Pattern("^ (in total | in all | altogether) $")


def settle_restatements(text: str, claims: Sequence[Claim]) -> None:
    last: dict[str, Claim] = {}
    for earlier, claim in zip([None, *claims], claims, strict=False):
        alike = last.get(claim.quantity.kind)
        if earlier and earlier is alike and _is_converted(earlier, claim):
            claim.leave_out(CONVERTED)
            earlier.label = claim.label = claim.label or earlier.label
            continue
        if alike and alike.counted and claim.counted and _is_corrected(text, alike, claim):
            alike.leave_out("it was corrected")
        last[claim.quantity.kind] = claim


def settle_totals(claims: Sequence[Claim], tabled: dict[str, Decimal]) -> list[str]:
    """Leave out the writer's own totals, with a note for each that does not add up.

    `tabled` is what the message's tables come to in each pot.
    """
    notes = []
    for pot, items in by_pot(claim for claim in claims if claim.counted).items():
        whole = sum(claim.size for claim in items) + tabled.get(pot, Decimal(0))
        for at, claim in enumerate(items):
            if _is_a_sum(claim, items[max(at - MOST_PARTS, 0) : at], items[at + 1 : at + MOST_PARTS], whole):
                claim.leave_out(AGREES if _is_called_a_total(claim) else SUMS)
            elif _is_the_total(claim) and claim.size / 2 < whole - claim.size < claim.size * 2:
                claim.leave_out(DIFFERS)
                notes.append(_disagreement(claim, whole - claim.size))
            whole -= 0 if claim.counted else claim.size
    return notes


def _is_the_total(claim: Claim) -> bool:
    is_concluded = claim.lead.endswith("so ") and _IN_TOTAL.occurs_in(claim.after)
    return is_concluded or _IS_THE_TOTAL.occurs_in(claim.before)


def _is_called_a_total(claim: Claim) -> bool:
    return _CALLED_A_TOTAL.occurs_in(claim.before + claim.sentence.tokens(claim.at + 1, claim.at + 4))


def _is_a_sum(claim: Claim, earlier: list[Claim], later: list[Claim], whole: Decimal) -> bool:
    """Two round amounts may equal a third by chance, so that takes the word "total"."""
    if claim.size * 2 == whole and _is_called_a_total(claim):
        return True
    for neighbours in (earlier[::-1], later):
        sums = accumulate(part.size for part in neighbours if part.counted)
        count = next((count for count, total in enumerate(sums, 1) if total == claim.size), 0)
        is_no_accident = claim.size * 2 == whole and (count > 2 or claim.size % 1 != 0)
        if count > 1 and (is_no_accident or _is_called_a_total(claim)):
            return True
    return False


def _is_converted(earlier: Claim, claim: Claim) -> bool:
    is_near = earlier.sentence is claim.sentence and earlier.quantity.unit != claim.quantity.unit
    return is_near and _CONVERTED.occurs_in(claim.lead)


def _is_corrected(text: str, earlier: Claim, claim: Claim) -> bool:
    """A slip is put right soon after, by a figure of much its size."""
    start = claim.quantity.span[0]
    if text[max(start - 2, 0) : start] == "\n*":
        return True
    is_alike = earlier.pot == claim.pot and earlier.amount / 3 < claim.amount < earlier.amount * 3
    is_countered = earlier.sentence is claim.sentence and _COUNTERED.occurs_in(claim.lead)
    is_soon = start - earlier.quantity.span[1] < SOON
    return is_alike and is_soon and (is_countered or _CORRECTED.occurs_in(claim.lead))


def _disagreement(stated: Claim, items: Decimal) -> str:
    write, unit = format_money if stated.is_money else format_distance, stated.quantity.unit
    return f"You give a total of {write(stated.size, unit)}, but the items add up to {write(items, unit)}."
