"""How many times each amount counts: "each", "a night", "x2", "each way", laps and mileage."""

from decimal import Decimal
from functools import cached_property

from ...quantities.formatting import format_number
from ...quantities.unit_names import METRES
from .claims import NEARBY, Claim, are_close, earlier, later, remarks_on
from .counts import TIME_UNITS, TIMES, count_of, counted_at, first, party_size, people_named, things, whole
from .cues import Cue
from .lexicon import GOODS, RATE_UNITS, VAGUE_GOODS, Cues, singular, words_of
from .story import LENGTH, MEASURE, NUMBER, VERBS, Story

ONE, TWO = Decimal(1), Decimal(2)
SAID_TIMES = {"twice": TWO, "thrice": Decimal(3)}
BULK_UNITS = words_of("gallon liter kilowatt_hour pound kilogram")
FUELS = words_of("gas gasoline fuel petrol diesel")
FUEL = FUELS | words_of("fill fillup tank session charge")
DEAREST_FUEL = 7
"""Below this, "gas was $3.49" is the price at the pump."""
HELPINGS = words_of("go ride game round turn time try throw glass bottle pint cup slice bag bed plate load")
SOLD_SINGLY = VAGUE_GOODS | words_of("beer burger cocktail coffee drink latte margarita sandwich taco")
"""A pair of these is two, where a pair of boots is one."""
TAKING = words_of("had bought got took ordered needed drank ate stayed were")
LONGEST_REMARK = 8
MULTIPLYING = frozenset({Cue.EACH, Cue.EACH_WAY, Cue.EACH_DAY, Cue.LAPS, Cue.AND_BACK})


class Background:
    """Counts that hold for the whole story, found once if they are needed."""

    def __init__(self, story: Story) -> None:
        self.story = story

    @cached_property
    def party(self) -> Decimal | None:
        is_a_pair = Cue.PAIR in self.cues or "we" in self.story.words
        return party_size(self.story, self.story.quantities) or (TWO if is_a_pair else None)

    @cached_property
    def cues(self) -> Cues:
        return self.story.cues_in(0, len(self.story.words))

    @cached_property
    def counts(self) -> dict[str, Decimal | None]:
        return dict(counted_at(self.story, at) for at in reversed(self.story.quantities))


def multiply(story: Story, claims: list[Claim]) -> None:
    background = Background(story)
    for index, claim in enumerate(claims):
        if not claim.counted:
            continue
        claim.per = _per(story, claim) or _shared_way(story, claims, index)
        if times := _written_times(story, claim):
            _apply(claim, times)
        elif claim.kind == "money" and (claim.per in METRES or _follows_distance(story, claim)):
            _mileage(claims, index)
        elif claim.per == "way":
            _each_way(story, claims, index)
        elif claim.per in TIME_UNITS or claim.per in BULK_UNITS:
            _rate(story, claims, index, background)
        elif claim.per:
            _each(story, claims, index, background)
        elif claim.kind == "money" and story.word(claim.at - 1) == "at":
            _several_at(story, claim)
        elif claim.kind == "money" and Cue.PRICED in claim.verb:
            _counted_afterwards(story, claim)
        if Cue.LAPS in claim.around or Cue.REPEATED in claim.around:
            _repeats(story, claim)
        if claim.times == 1 and Cue.REPEATED in claim.sequel:
            _done_again(story, claim)
        if claim.per and claim.counted:
            _second_rate(story, claim, background)


def _apply(claim: Claim, times: Decimal, why: str = "") -> None:
    claim.times *= times
    claim.explained |= MULTIPLYING
    if claim.certain:
        claim.count(why or f"counted {format_number(claim.times)} times")


def _each_way(story: Story, claims: list[Claim], index: int) -> None:
    """Tell "$9 each way" from "$9 for both directions" and from a return that is told as well."""
    claim = claims[index]
    is_whole = Cue.EACH_WAY in claim.before and "both" in story.words[claim.start : claim.at]
    is_told_again = claim.kind == "length" and any(
        other.amount == claim.amount and story.word(other.at + 1) in ("back", "home")
        for other in later(claims, index)
    )
    if is_told_again or (is_whole and claim.kind == "money"):
        claim.doubt("it may count twice, once each way")
        return
    _apply(claim, TWO, "each way")
    if "same" in story.words[claim.at : claim.reach.stop]:
        claim.explained.add(Cue.REPEATED)
    touches = Cue.EACH_WAY in claim.after | claim.sequel or Cue.AWAY in claim.trailing
    if not touches or "both" in story.words[claim.at : claim.reach.stop]:
        claim.doubt("it may cover both ways already")


def _per(story: Story, claim: Claim) -> str:
    """What it is a price or a distance for each of."""
    went_and_returned = Cue.AWAY in claim.trailing and {Cue.WENT, Cue.JOURNEY} <= claim.sequel
    went_and_returned &= "times" not in story.words[claim.end : claim.reach.stop]
    is_one_of_two = Cue.ONE_WAY in claim.after and Cue.AND_BACK in story.cues_in(
        claim.sentence.start, claim.at
    )
    if claim.per not in METRES and (went_and_returned or is_one_of_two or Cue.EACH_WAY in claim.around):
        return "way"
    if claim.per:
        return RATE_UNITS.get(claim.per, claim.per)
    if (
        claim.names
        and claim.names <= FUELS | {"regular", "unleaded"}
        and claim.kind == "money"
        and claim.amount < DEAREST_FUEL
        and claim.amount % 1
    ):
        return "gallon" if claim.unit == "USD" else "liter"
    if story.word(claim.at + 1) == "a":
        thing = story.word(claim.at + 2)
        if count_of(story, claim.sentence, thing) or (claim.kind == "money" and thing in HELPINGS):
            return thing
    if Cue.EACH_DAY in claim.own:
        return (
            "day"
            if {"night", "nights", "nightly"}.isdisjoint(story.words[claim.start : claim.end])
            else "night"
        )
    if Cue.EACH_OF in story.cues_in(claim.reach.start, claim.end):
        return next((unit for unit in ("day", "night") if count_of(story, claim.reach, unit)), "each")
    if Cue.EACH in claim.own:
        nearby = story.cues_in(max(claim.start, claim.at - 4), min(claim.at + 4, claim.end))
        return "each" if Cue.EACH in nearby else ""
    return ""


def _shared_way(story: Story, claims: list[Claim], index: int) -> str:
    """In "45 miles and £14 each way", both are."""
    claim = claims[index]
    is_paired = claim.next_at == claim.at + 2 < claim.sentence.stop and story.words[claim.at + 1] == "and"
    return "way" if is_paired and Cue.EACH_WAY in claims[index + 1].after else ""


def _written_times(story: Story, claim: Claim) -> Decimal | None:
    """Read "2 x $9", "3 nights @ $90", "$9 x 2", "$90 a night x 3" and "two $9 beers"."""
    at, word = claim.at, story.word
    for sign in range(at + 1, at + (5 if claim.per else 3)):
        if word(sign) in TIMES and word(sign + 1) in (NUMBER, MEASURE) and word(sign + 2) not in TIMES:
            return story.quantities[sign + 1].value if sign <= claim.end + 1 else None
    if word(at - 1) in TIMES:
        places = range(at - 2, max(at - 6, claim.start - 1), -1)
        return first(story.quantities[place].value for place in places if word(place) in (NUMBER, MEASURE))
    is_a_pair = word(at - 2) == "pair" and singular(word(at + 1)) in SOLD_SINGLY
    if word(at - 1) == "of" and (word(at - 2) == "couple" or is_a_pair):
        return TWO
    if word(at - 1) == NUMBER and story.is_naming(at + 1) and word(at - 2) not in ("at", "by", "around"):
        return whole(story.number(at - 1))
    return None


def _several_at(story: Story, claim: Claim) -> None:
    """In "two tickets at $20", the price is that of one, unless it is called a total."""
    words = range(claim.at - 2, max(claim.at - 6, claim.start - 1), -1)
    if not (
        count := things(story, words) or count_of(story, words, "night") or count_of(story, words, "day")
    ):
        return
    is_whole = Cue.TOTAL in claim.after or story.word(claim.at + 1) in ("for", "the")
    if not is_whole:
        _apply(claim, count)
    # Two sandwiches may share a price, but nights and tickets are priced singly.
    noun = story.word(claim.at - 2)
    if is_whole or not (noun in ("nights", "days") or singular(noun) in VAGUE_GOODS):
        claim.doubt(f"it may be the price of one or of all {format_number(count)}")


def _counted_afterwards(story: Story, claim: Claim) -> None:
    """Read "beers were $7 and I had four", and "the site was $25. We stayed three nights"."""
    for at in remarks_on(story, claim)[:LONGEST_REMARK]:
        if not (count := whole(story.number(at))) or count == 1 or story.word(at - 1) not in TAKING:
            continue
        is_bare = not story.word(at + 1).isalpha() or story.words[at + 1 : at + 3] == ["of", "them"]
        if is_bare and story.word(at + 1) != "-" and story.word(at - 1) != "were":
            _apply(claim, count)
        is_for_people = story.words[at + 1 : at + 3] == ["of", "us"] and claim.names & VAGUE_GOODS
        if is_bare or is_for_people or story.word(at + 1) == "nights":
            claim.doubt(f"it may be the price of each of the {format_number(count)}")
            return


def _repeats(story: Story, claim: Claim) -> None:
    """Read "8 laps of the 400 m track" and "the 3 km loop twice"."""
    if claim.times != (TWO if claim.per == "way" else ONE):
        return
    reads_on = claim.per == "way" or (
        claim.kind == "length" and story.word(claim.end) in (",", "(", "which", "and")
    )
    for at in range(claim.start, claim.reach.stop if reads_on else claim.end):
        is_laps = claim.kind == "length" and Cue.LAPS in story.cues_in(at + 1, at + 2)
        # In "5 km in 12 laps" the distance is already the whole.
        counts = story.word(at + 1) == "times" or (is_laps and (at < claim.at or story.word(at - 1) != "in"))
        times = SAID_TIMES.get(story.words[at]) or (story.number(at) if counts else None)
        if times and Cue.ALREADY_IN in story.cues_in(claim.at, at):
            return
        if times and story.word(at + 1) == "more":
            _apply(claim, times + 1)
            return
        is_in_a_relative = claim.kind == "money" and not {"i", "we", "that"}.isdisjoint(
            story.words[claim.at : at]
        )
        if times and (
            (at < claim.end and not is_in_a_relative)
            or claim.per
            or Cue.TRAVELLED in story.cues_in(at - 3, at)
            or story.word(at - 1) in (",", "(")
        ):
            _apply(claim, times)
            claim.explained.add(Cue.REPEATED)
            if at > claim.at and not VERBS.isdisjoint(story.cues_in(claim.at, at) - {Cue.TRAVELLED}):
                claim.doubt("it may be something else that was done more than once")
            return


def _done_again(story: Story, claim: Claim) -> None:
    """Read "and we paid it twice" and "then did it again"."""
    for at in range(claim.end, claim.reach.stop):
        is_a_deed = story.words[at] in ("paid", "did") or Cue.TRAVELLED in story.cues[at]
        if is_a_deed and story.word(at + 1) in ("it", "that") and story.word(at + 2) in ("again", "twice"):
            _apply(claim, TWO)
            claim.doubt("it may be something else that was done more than once")
            return


def _second_rate(story: Story, claim: Claim, background: Background) -> None:
    """Read "each way for 3 days", "$20 a night each" and "$30 per person per night"."""
    after = range(claim.at + 1, claim.end)
    if claim.per == "way" and (days := count_of(story, claim.sentence, "day")):
        _apply(claim, days)
        claim.doubt("it may not have been every day")
    if claim.kind == "length":
        return
    if claim.per == "way" or claim.per in TIME_UNITS:
        if any(Cue.EACH in story.cues[at] and Cue.EACH_WAY not in story.cues[at] for at in after):
            _apply(claim, party_size(story, claim.sentence) or background.party or ONE)
            claim.doubt("the number of people is unclear")
        return
    units = (RATE_UNITS.get(story.word(at + 1), "") for at in after if story.words[at] in ("per", "a", "/"))
    if unit := next((unit for unit in units if unit in TIME_UNITS), None):
        _apply(claim, count_of(story, claim.sentence, unit) or background.counts.get(unit) or ONE)
        claim.doubt("it has two rates")


def _rate(story: Story, claims: list[Claim], index: int, background: Background) -> None:
    """A price a night or a gallon counts when its quantity is given and its total is not."""
    claim = claims[index]
    unit, is_bulk = claim.per, claim.per in BULK_UNITS
    own = count_of(story, range(claim.start, claim.sentence.stop), unit) or count_of(
        story, claim.sentence, unit
    )
    count = own or count_of(story, story.next_sentence(claim.at), unit) or background.counts.get(unit)
    neighbours = [other for other in earlier(claims, index)[:1] if are_close(other, claim)]
    neighbours += [other for other in later(claims, index)[:1] if are_close(claim, other)]
    if count and any(abs(other.amount - claim.amount * count) < 1 for other in neighbours):
        claim.leave_out("a rate whose total is given")
    elif is_bulk and any(not other.names or other.names & FUEL for other in neighbours):
        claim.leave_out("a rate whose total is given", certain=not own)
    elif not own and any(_is_total_of(other, claim) for other in neighbours):
        claim.leave_out("a rate whose total is given", certain=False)
    elif count:
        _apply(claim, count, f"for {format_number(count)} {unit.replace('_', ' ')}s")
        if not own:
            claim.doubt(f"the number of {unit}s is taken from another sentence")
    elif is_bulk or unit in ("month", "year", "minute"):
        claim.leave_out("a rate, with no quantity", certain=is_bulk and bool(story.quantities[claim.at].per))
    else:
        claim.doubt(f"it does not say how many {unit}s")


def _is_total_of(other: Claim, rate: Claim) -> bool:
    is_same_thing = other.names <= rate.names or other.names.isdisjoint(GOODS)
    return is_same_thing and other.amount > rate.amount > 0 and other.amount % rate.amount == 0


def _follows_distance(story: Story, claim: Claim) -> bool:
    """Whether it is the rate in "134 miles at 70¢" or "134 miles at the usual rate of 70 cents"."""
    lead = story.words[claim.sentence.start : claim.at]
    is_rate = story.word(claim.at - 1) in ("at", *TIMES) or "rate" in story.words[claim.start : claim.at]
    return is_rate and LENGTH in lead and claim.amount < 2 and not story.quantities[claim.at].per


def _mileage(claims: list[Claim], index: int) -> None:
    claim = claims[index]
    nearby = claims[max(index - NEARBY, 0) : index + NEARBY]
    legs = [leg for leg in nearby if leg.kind == "length" and leg.counted]
    if not legs:
        claim.leave_out("a rate, with no distance")
        return
    own = [leg for leg in legs if leg.sentence == claim.sentence and leg.at < claim.at]
    unit = claim.per or legs[0].unit
    claim.times = sum(leg.size for leg in own or legs) / METRES[unit]
    claim.label = claim.label or "mileage"
    claim.count(f"for {format_number(claim.times)} {unit}s", certain=len(own) == 1)
    claim.per = unit
    claim.explained |= MULTIPLYING | {Cue.REFUNDED}


def _each(story: Story, claims: list[Claim], index: int, background: Background) -> None:
    """Find how many things or people a price "each" is for."""
    claim = claims[index]
    thing = "" if claim.per in ("each", "person", "piece", "pop") else claim.per
    ahead = range(claim.at + 1, claim.reach.stop)
    count = (
        (count_of(story, claim.sentence, thing) if thing else None)
        or count_of(story, ahead, "time")
        or things(story, range(claim.at - 1, claim.start - 1, -1))
        or party_size(story, claim.reach)
        or (TWO if claim.per == "person" and "both" in story.words[claim.at : claim.reach.stop] else None)
        or things(story, [*range(claim.start - 1, claim.reach.start - 1, -1), *ahead])
        or people_named(story, ahead)
        or party_size(story, claim.sentence)
        or (TWO if Cue.PAIR in claim.around else None)
    )
    if count:
        _apply(claim, count)
    elif any(
        other.sentence == claim.sentence and _is_total_of(other, claim) for other in later(claims, index)[:1]
    ):
        claim.leave_out("a rate whose total is given", certain=False)
    elif Cue.REPEATED not in claim.own and Cue.LAPS not in claim.own:
        words = story.words[claim.reach.start : claim.reach.stop]
        # Where bills are split, a price a head is the writer's share.
        is_alone = (
            "we" not in words and claim.per != "each" and ("i" in words or Cue.SHARED in background.cues)
        )
        guess = background.counts.get(thing) if thing else background.party
        _apply(claim, ONE if is_alone and not thing else guess or ONE)
        claim.doubt("it does not say how many")
