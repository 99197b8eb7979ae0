"""The writer's own totals: each counts once, and one that disagrees with its items is pointed out."""

from collections.abc import Callable
from decimal import Decimal

from ...quantities.formatting import format_distance, format_money, rounded
from .claims import Claim, by_pot
from .cues import Cue
from .lexicon import GOODS, words_of

TOTALS = frozenset({Cue.TOTAL, Cue.GRAND_TOTAL})
OF_EVERYTHING = words_of("walked drove driven rode hiked driving walking riding spend spending expense")
NEARLY_ALL = Decimal("0.75")
FEW_PARTS, MOST_PARTS = 3, 40
AGREES = "your own total, which agrees with its items"
DIFFERS = "your own total, which differs from the items"


def settle_totals(claims: list[Claim]) -> list[str]:
    """Leave out totals of other amounts, and return a note for each that does not add up."""
    notes = []
    for pot in by_pot(claims):
        if len(pot) > 1:
            pot = _without_sums(_without_sums(pot, _sums_up)[::-1], _announces)[::-1]
        notes += _disagreements(pot)
    return notes


def _without_sums(claims: list[Claim], is_sum: Callable[[Claim, list[Claim]], bool]) -> list[Claim]:
    """Drop each claim that equals the sum of those just before it in this order, if that is no accident."""
    items: list[Claim] = []
    running, starts = Decimal(0), {Decimal(0): 0}
    for claim in claims:
        size = rounded(claim.size, 2)
        parts = items[max(starts.get(running - size, len(items)), len(items) - MOST_PARTS) :]
        if parts and _could_be_sum(claim, parts, of_all=len(parts) == len(items)) and is_sum(claim, parts):
            is_no_accident = len(parts) > FEW_PARTS and bool(claim.verb) and claim.names.isdisjoint(GOODS)
            claim.leave_out(
                AGREES, certain=is_no_accident or not claim.names or not claim.own.isdisjoint(TOTALS)
            )
        else:
            items.append(claim)
            running += size
            starts[running] = len(items)
    return items


def _could_be_sum(claim: Claim, parts: list[Claim], *, of_all: bool) -> bool:
    """A named amount may equal a few others by chance, but hardly all. A table finds its own totals."""
    if not claim.sentence:
        return False
    is_together = all(part.sentence == claim.sentence for part in parts)
    is_new_thing = claim.names & GOODS and not any(claim.names & part.names for part in parts)
    is_called_a_total = Cue.GRAND_TOTAL in claim.own or (Cue.TOTAL in claim.own and not is_new_thing)
    return of_all or is_together or not claim.names or is_called_a_total


def _sums_up(claim: Claim, parts: list[Claim]) -> bool:
    is_worked_out = any(part.times != 1 or part.amount < 0 or part.is_percentage for part in parts)
    if len(parts) == 1 and not is_worked_out:
        return _is_grand(claim) and Cue.HEADING not in claim.trailing
    if not claim.own.isdisjoint(TOTALS):
        return True
    if claim.kind == "length":
        is_a_leg = Cue.HEADING in claim.trailing or claim.names or claim.verb_at >= claim.start
        return not is_a_leg or (is_worked_out and parts[0].sentence == claim.sentence)
    is_a_thing = not claim.names.isdisjoint(GOODS) or (Cue.PAID in claim.verb and claim.names - OF_EVERYTHING)
    is_new = is_a_thing and not any(claim.names & part.names for part in parts)
    return not is_new and (not claim.names or len(parts) > 2 or is_worked_out)


def _announces(claim: Claim, parts: list[Claim]) -> bool:
    """Read "$60 in all: $40 for gas and $20 for lunch", where the parts come after."""
    is_together = all(part.sentence == claim.sentence for part in parts)
    if len(parts) == 1:
        return is_together and parts[0].times != 1 and (claim.kind == "money" or parts[0].per == "way")
    if not claim.own.isdisjoint(TOTALS) or (is_together and Cue.BREAKDOWN in parts[-1].leading):
        return True
    is_unnamed = claim.names.isdisjoint(GOODS) and Cue.HEADING not in claim.trailing
    return is_unnamed and (len(parts) > 2 or (is_together and not claim.names - OF_EVERYTHING))


def _is_grand(claim: Claim) -> bool:
    """Whether it is given as the total of everything, not of one item: "Total: $90", "$90 all told"."""
    if Cue.TOTAL in claim.explained or (Cue.TOTAL in claim.leading and Cue.HEADING in claim.trailing):
        return False
    if Cue.GRAND_TOTAL in claim.own:
        return claim.names.isdisjoint(GOODS)
    return Cue.TOTAL in claim.own and claim.names <= OF_EVERYTHING


def _disagreements(items: list[Claim]) -> list[str]:
    stated = [claim for claim in items if _is_grand(claim)]
    if not stated:
        return []
    sizes = [claim.size for claim in items if not _is_grand(claim)]
    total, largest = sum(sizes, Decimal(0)), max(sizes, default=0)
    notes = []
    for claim in stated:
        if len(items) == 1:
            claim.explained |= TOTALS
        elif claim.size > largest and (
            claim.size > total / 2 if len(sizes) > 1 else total > claim.size * NEARLY_ALL
        ):
            claim.leave_out(DIFFERS, certain=False)
            notes.append(disagreement(claim, total))
        elif claim.size >= largest:
            claim.doubt("it may be a total of other amounts")
    return notes


def disagreement(stated: Claim, items: Decimal) -> str:
    write = format_money if stated.kind == "money" else format_distance
    given, found = write(stated.size, stated.unit), write(items, stated.unit)
    return f"You give a total of {given}, but the items add up to {found}."
