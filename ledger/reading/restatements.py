"""Amounts that say an earlier one again: corrections, conversions, second mentions and parts."""

from decimal import Decimal

from . import signs
from .claims import Claim, are_close, earlier
from .cues import Cue
from .lexicon import GOODS, words_of
from .story import AMOUNTS, Story

CORRECTS, CORRECTED, REPEATS = "corrects an earlier figure", "corrected later", "mentioned before"
NO_CORRECTION = frozenset(
    {signs.REPLACED, signs.BUDGET, signs.SKIPPED, signs.PLANNED, signs.FUTURE, signs.QUOTED, signs.DECLINED}
    | {signs.NOT_SPENDING, signs.SIZE, signs.SMALL_UNIT, signs.VERTICAL, signs.EXTENT, signs.ENORMOUS}
)
CORRECTING = frozenset({Cue.CORRECTED, Cue.REVISED, Cue.MISTAKEN, Cue.NEGATED})
CONVERTING = words_of(
    "about around roughly approximately approx like ~ ≈ or = / equals equivalent only just maybe"
)
ADDING = frozenset({Cue.LINK, Cue.PAID, Cue.BILLED, Cue.AGAIN})
SURCHARGES = words_of("tip tax fee service door")
ORDINALS = words_of("first second third fourth next middle")
LONGEST_CONVERSION = 9
ROUGHLY = Decimal("0.12")


def settle_restatements(story: Story, claims: list[Claim]) -> None:
    for index, claim in enumerate(claims):
        if before := earlier(claims, index):
            for rule in (_denies, _converts, _corrects, _repeats, _is_part, _is_tendered, _reprices):
                if rule(story, claim, before):
                    break
        else:
            claim.explained.add(Cue.ALREADY_IN)


def _denies(story: Story, claim: Claim, before: list[Claim]) -> bool:
    """In "lunch was $64, not $46", the $46 written earlier goes too."""
    is_denied = (
        story.word(claim.at - 1) in ("not", "wasn't")
        or Cue.MISTAKEN in claim.before
        or (Cue.KNOWN in claim.leading and Cue.CORRECTED in claim.after)
    )
    if not is_denied or not (wrong := _same_amount(claim, before)):
        return False
    claim.leave_out(CORRECTED)
    right = before[0]
    if right is not wrong and right.sentence == claim.sentence and Cue.REPLACED in claim.leading:
        _replace(wrong, right, certain=True)
    else:
        wrong.leave_out(CORRECTED, certain=False)
        claim.label, claim.names = wrong.label, wrong.names
    return True


def _converts(story: Story, claim: Claim, before: list[Claim]) -> bool:
    """Read "€50 (about $54)" and "10 km, or 6.2 miles"."""
    first = before[0]
    if first.unit == claim.unit or not are_close(first, claim):
        return False
    is_near = claim.at - first.at <= LONGEST_CONVERSION
    own_words = story.words[claim.start : claim.at]
    is_marked = not CONVERTING.isdisjoint(own_words) or story.word(claim.at - 1) == "("
    if claim.kind == "length":
        is_equal = (
            abs(claim.size / claim.times - first.size / first.times)
            <= abs(first.size / first.times) * ROUGHLY
        )
        is_same = is_equal and (
            is_marked or (Cue.CONVERTED in claim.leading and Cue.HEADING not in claim.trailing)
        )
    else:
        is_new = any(
            word in GOODS or word in ("and", "plus") for word in story.words[claim.start : claim.end]
        )
        is_same = not is_new and (
            is_marked or (Cue.CONVERTED in claim.leading and claim.names <= first.names)
        )
    if is_same:
        claim.leave_out("the same amount in another unit", certain=is_marked and is_near)
        claim.label = first.label
    return is_same


def _corrects(story: Story, claim: Claim, before: list[Claim]) -> bool:
    previous = before[0]
    if (
        previous.why == CORRECTS
        and previous.amount == claim.amount
        and are_close(previous, claim)
        and Cue.HEADING not in claim.trailing
        and GOODS.isdisjoint(claim.names - previous.names)
    ):
        claim.leave_out(REPEATS)
        return True
    # A cue at the end of the sentence before is about this, unless an amount there takes it.
    start = max(previous.at + 1, claim.sentence.start - 6)
    is_taken = not AMOUNTS.isdisjoint(story.words[start : claim.sentence.start])
    lead = story.cues_in(claim.sentence.start if is_taken else start, claim.at)
    cues = lead | claim.leading | claim.trailing | claim.after
    if story.word(claim.at - 1) in ("plus", "+"):
        return False
    is_outright = (
        Cue.CORRECTED in cues
        or (
            story.words[claim.sentence.start : claim.sentence.start + 2] == ["no", ","]
            and previous.at < claim.sentence.start
        )
        or (Cue.CORRECTED in claim.sequel and not claim.names and claim.next_at == claim.sentence.stop)
        or (Cue.MISTAKEN in previous.before and are_close(previous, claim))
    )
    if _says_it_better(story, claim, previous):
        _replace(previous, claim, certain=not cues.isdisjoint({Cue.CORRECTED, Cue.REVISED}))
        return True
    if not (is_outright or Cue.REVISED in cues) or (not claim.counted and claim.signs & NO_CORRECTION):
        return False
    wrong = _corrected(claim, before, is_outright=is_outright)
    if not wrong or wrong.amount == claim.amount:
        return False
    # A "sorry" may be about anything, unless it leads to the new figure and that is for nothing new.
    is_announced = not CORRECTING.isdisjoint(lead | claim.leading | claim.trailing | previous.before)
    is_same_thing = bool(claim.names & wrong.names) or (wrong is previous and claim.names.isdisjoint(GOODS))
    is_plain = is_announced and is_same_thing and Cue.LINK not in story.cues[claim.start]
    _replace(wrong, claim, certain=is_plain and (is_outright or wrong.sentence == claim.sentence))
    if wrong.why == CORRECTED and (echo := _same_amount(wrong, before)) and Cue.KNOWN in wrong.leading:
        echo.leave_out(CORRECTED)
    return True


def _says_it_better(story: Story, claim: Claim, previous: Claim) -> bool:
    """Read "I logged 24 miles, but with the detour it was 29 miles"."""
    if not (claim.counted and previous.counted) or previous.sentence != claim.sentence:
        return False
    is_about_it = Cue.PRICED in claim.verb and story.word(claim.verb_at - 1) == "it"
    is_alike = claim.pot == previous.pot and previous.amount / 2 < claim.amount < previous.amount * 2
    is_new = claim.kind == "money" and not GOODS.isdisjoint(claim.names - previous.names)
    return is_about_it and is_alike and not is_new and "but" in story.words[previous.at : claim.at]


def _corrected(claim: Claim, before: list[Claim], *, is_outright: bool) -> Claim | None:
    """The earlier figure for the same thing, else the last one, unless this is plainly a new item."""
    is_a_deed = not claim.verb.isdisjoint({Cue.PAID, Cue.TRAVELLED}) and Cue.REVISED not in claim.before
    if not is_outright and (is_a_deed or Cue.AGAIN in claim.own):
        return None
    if named := next((old for old in before if old.counted and old.names & claim.names), None):
        return named
    previous = before[0]
    is_a_thing = not claim.names.isdisjoint(GOODS) if claim.kind == "money" else claim.label.startswith("to ")
    if (is_a_thing and previous.names) or claim.sentence.start - previous.sentence.stop > 12 * is_outright:
        return None
    is_alike = claim.unit == previous.unit and claim.amount < previous.amount * 2 < claim.amount * 4
    return previous if is_outright or is_alike else None


def _replace(wrong: Claim, right: Claim, *, certain: bool) -> None:
    wrong.leave_out(CORRECTED, certain=certain)
    right.count(CORRECTS, certain=certain)
    right.label, right.names = wrong.label or right.label, wrong.names | right.names
    right.explained |= CORRECTING
    if wrong.times != 1 and right.times != wrong.times and right.amount < wrong.amount * 2:
        right.times = wrong.times
        right.doubt("it may not be multiplied like the figure that it corrects")


def _repeats(story: Story, claim: Claim, before: list[Claim]) -> bool:
    """Read "that $48 fine still hurts" and "Yes, $48!"."""
    is_an_echo = (
        claim.kind == "money" and not (claim.names or claim.verb) and claim.sentence != before[0].sentence
    )
    is_known = Cue.KNOWN in claim.leading or (is_an_echo and "\n" not in story.words[before[0].at : claim.at])
    if not claim.counted or not is_known or not (same := _same_amount(claim, before)):
        return False
    if not claim.own.isdisjoint({Cue.AGAIN, Cue.REFUNDED, Cue.RETURNED}):
        return False
    heads_elsewhere = Cue.HEADING in claim.trailing and story.word(claim.at + 1) != story.word(same.at + 1)
    is_an_item = Cue.TRAVELLED in claim.verb or not claim.names.isdisjoint(GOODS)
    is_new = (claim.kind == "length" and heads_elsewhere) or (
        is_an_item and claim.names.isdisjoint(same.names)
    )
    if not is_new:
        claim.leave_out(REPEATS, certain=False)
    return not is_new


def _is_part(story: Story, claim: Claim, before: list[Claim]) -> bool:
    """Read "including a $5 tip" and "the last 2 miles were steep"."""
    if (
        not claim.counted
        or claim.own.isdisjoint({Cue.ALREADY_IN, Cue.PART})
        or Cue.OWN_SHARE in claim.explained
    ):
        return False
    # "The island is 17 miles long, and we walked 4 miles of it" is part of what does not count.
    is_of_the_last = Cue.ALREADY_IN in claim.trailing and before[0].sentence == claim.sentence
    whole = next((old for old in before[: 1 if is_of_the_last else None] if old.counted), None)
    if not whole or whole.size <= claim.size or whole.pot != claim.pot:
        claim.explained.add(Cue.ALREADY_IN)
        return False
    claim.explained |= (
        {Cue.ALREADY_IN} if claim.kind == "length" and Cue.ALREADY_IN in claim.leading else set()
    )
    if Cue.TOTAL in whole.own and whole.sentence != claim.sentence and claim.kind == "money":
        claim.explained.add(Cue.ALREADY_IN)
        return False
    lead = story.cues_in(claim.start, claim.at) | claim.trailing
    if claim.kind == "money" and not before[0].own.isdisjoint({Cue.REFUNDED, Cue.RETURNED}):
        return False
    if Cue.ALREADY_IN in lead and Cue.NEGATED not in lead and are_close(whole, claim):
        claim.leave_out("part of an amount that is counted", certain=whole.sentence == claim.sentence)
    elif claim.kind == "length" and _is_a_point_on_the_way(story, claim):
        leads_on = Cue.HEADING in claim.trailing or Cue.TRAVELLED in story.cues_in(
            claim.at, claim.sentence.stop
        )
        claim.doubt("it may be part of another distance")
        # After "the first leg" and "the second", "the last 70 miles" is one more.
        is_next = not ORDINALS.isdisjoint(story.words[whole.start : whole.end]) and Cue.PART not in whole.own
        is_stated = are_close(whole, claim) and (Cue.PRICED in claim.after or Cue.PRICED in claim.verb)
        is_apposed = whole.sentence == claim.sentence and story.words[claim.start : claim.start + 2] == [
            ",",
            "the",
        ]
        is_a_point = story.word(claim.at + 1) == "in" and Cue.PART in claim.trailing
        if is_a_point or (not leads_on and not is_next and (is_stated or is_apposed)):
            claim.leave_out("part of a distance that is counted", certain=False)
    return not claim.counted


def _is_a_point_on_the_way(story: Story, claim: Claim) -> bool:
    """Read "the first 3 miles" and "after 3 miles", where no verb of its own says that it was travelled."""
    is_after = story.word(claim.at - 1) == "after" and story.word(claim.at + 1) != "of"
    is_travelled = Cue.TRAVELLED in claim.verb and claim.verb_at >= claim.start
    return (Cue.PART in claim.own or is_after) and not is_travelled


def _is_tendered(story: Story, claim: Claim, before: list[Claim]) -> bool:
    """Read "I handed over $50 for a $32 lunch", and "I got $140 boots for $65"."""
    note = before[0]
    link = claim.at - 1 - (story.word(claim.at - 1) in ("just", "only"))
    name = range(note.at + 1, link)
    is_tagged = story.word(link) == "for" and 0 < len(name) <= 4 and all(map(story.is_naming, name))
    if is_tagged and claim.kind == "money" and note.counted and claim.counted and note.amount > claim.amount:
        note.leave_out("the price before it was reduced", certain=False)
        return True
    between = story.words[note.at + 1 : claim.at] if claim.at - note.at == 3 else []
    if between[:1] != ["for"] or claim.kind != "money" or not note.counted or note.amount <= claim.amount:
        return False
    note.leave_out("more than the price, so change was due", certain=False)
    return True


def _reprices(story: Story, claim: Claim, before: list[Claim]) -> bool:
    """A price of nothing new, straight after another, may be that one again: "$22, $26 with tip"."""
    first = before[0]
    if claim.kind != "money" or not (claim.counted and first.counted) or first.sentence != claim.sentence:
        return False
    if not 0 < first.total / 2 < claim.total < first.total * 2 or claim.pot != first.pot:
        return False
    between = story.cues_in(first.at, claim.at)
    is_listed = (
        not first.names
        or story.word(claim.at + 1) in ("and", "for", "to", "on")
        or story.word(claim.at + 2) in AMOUNTS
    )
    is_summed = story.word(claim.at - 1) == "so" and Cue.SURCHARGE in between and claim.total > first.total
    if (Cue.GROSS in claim.own or is_summed) and claim.names <= SURCHARGES | first.names:
        _replace(first, claim, certain=Cue.LINK not in between and claim.total > first.total)
        claim.explained.add(Cue.ALREADY_IN)
    elif not claim.names and not claim.explained and between.isdisjoint(ADDING) and not is_listed:
        claim.doubt("it may be the price before it, said again")
    return not first.counted


def _same_amount(claim: Claim, before: list[Claim]) -> Claim | None:
    return next(
        (old for old in before if old.counted and (old.amount, old.unit) == (claim.amount, claim.unit)), None
    )
