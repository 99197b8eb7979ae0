"""The last check: certainty is earned.

No list of cues covers what people write, so these rules do not ask which cue is there. They ask whether there
is room for one that the reader missed: words it does not know, a remark it did not use, a figure that does
not look like its role.
"""

from collections.abc import Iterable
from itertools import pairwise, takewhile

from . import signs
from .claims import LONGEST_PASSAGE, Claim, are_close, measure_scales, remarks_on
from .counts import party_size
from .cues import Cue
from .lengths import ROAD_UNITS, SHORTEST_LEG, TRACK_UNITS
from .lexicon import ARTICLES, CHARGES, DEAR_GOODS, FOREIGN, GOODS, NEEDS, singular, words_of
from .loose_cues import CAME_BACK, MORE_THAN_ONCE, unexplained_cue
from .outcomes import OURS
from .restatements import CORRECTS
from .roles import REFUSING, STRIKING
from .story import AMOUNTS, NOT_PEOPLE, VERBS, Story
from .totals import AGREES, TOTALS

STATEMENT = VERBS | {Cue.WRITER, Cue.NEGATED}
"""Cues that show that more is being said."""
DEEDS = frozenset({Cue.PAID, Cue.BILLED, Cue.HAD, Cue.TRAVELLED})
MULTIPLIERS = words_of("same twice double half times")
MEASURES = words_of("amount price cost fare fee toll charge sum thing order deal road path trail streets")
SHOWS = words_of("game match show film movie play concert exhibit exhibition")
LEG_CUES = frozenset({Cue.HEADING, Cue.JOURNEY, Cue.AWAY, Cue.MEASURED})
ONWARD = words_of("further farther")
GIVING = words_of("put gave give given took handed sent")
PRONOUNS = words_of("that those it them")
OBJECTIONS = words_of("but no not")
FAR_REACHING = frozenset(
    {signs.BUDGET, signs.NOT_SPENDING, signs.ADMIRED, signs.QUOTED, signs.FUTURE, signs.SUPPOSED}
    | {signs.ELSEWHEN, signs.PLANNED, signs.DECLINED_LATER, signs.SKIPPED}
)
"""Signs whose cue may well be about something else in the sentence."""
OUTRIGHT = frozenset({signs.DECLINED, signs.REPLACED, signs.SETBACK, signs.CONTRASTED})
SPENT = frozenset({signs.PAID, signs.HAD, signs.CENTS, signs.LIST_ITEM})
DIMENSIONS = frozenset({signs.SIZE, signs.VERTICAL, signs.MEASURED, signs.EXTENT, signs.PRESENT})
ENGLISH_UNITS = words_of("miles miles, miles. bucks")
WITHIN_REACH = 4
"""How many words before an amount a verb still plainly governs it."""


def check_certainty(story: Story, claims: list[Claim]) -> None:
    english = _is_english(story)
    measure_scales(claims)
    for claim in claims:
        if not claim.amount and story.quantities[claim.at].ambiguous:
            claim.leave_out("it has too many digits to be a real amount", certain=False)
        elif not english:
            claim.doubt("only English is understood")
        elif claim.certain and claim.counted and (why := _doubt_of_counted(story, claim)):
            claim.doubt(why)
        elif claim.certain and not claim.counted and not _is_plainly_out(story, claim):
            claim.certain = False
    for kind in ("money", "length"):
        for first, second in pairwise(claim for claim in claims if claim.kind == kind):
            if _are_rivals(story, first, second):
                first.doubt("the next figure may replace it")
                second.doubt("it may replace the figure before it")
    for claim in claims:
        if not claim.certain and (following := _next_remark(story, claim)):
            claim.remark = story.quote(following.start, following.stop)[:LONGEST_PASSAGE]


def _doubt_of_counted(story: Story, claim: Claim) -> str | None:
    if why := unexplained_cue(story, claim):
        return why
    if claim.why == CORRECTS:
        return None
    if _may_count_again(story, claim):
        return MORE_THAN_ONCE
    if _is_anothers_deed(story, claim):
        return "it may be someone else's"
    if _is_given_back(story, claim):
        return CAME_BACK
    if _is_spoken_of_as_known(story, claim):
        return "it may be part of another amount, or only spoken of"
    if claim.kind == "money":
        return "it may be a price that was not paid" if _may_be_unpaid(story, claim) else None
    return "it may be a length that was not travelled" if _may_be_untravelled(story, claim) else None


def _is_anothers_deed(story: Story, claim: Claim) -> bool:
    """Whether the one who paid or travelled is named by a word that is not known to mean the writer."""
    deed = Cue.PAID if claim.kind == "money" else Cue.TRAVELLED
    if (
        claim.verb_at <= claim.start
        or deed not in claim.verb
        or claim.is_worked_on
        or signs.OURS in claim.signs
    ):
        return False
    subject = story.subject_of(claim.verb_at)
    word = singular(story.word(subject))
    if story.words[claim.verb_at] == "added":
        return False
    is_nobody = word in GOODS or word in NOT_PEOPLE or word.endswith("ing") or len(word) == 1
    is_ours = not claim.before.isdisjoint({Cue.WRITER, Cue.JOURNEY})
    return subject >= claim.start and story.is_naming(subject) and not is_nobody and not is_ours


def _is_given_back(story: Story, claim: Claim) -> bool:
    """Read "I put the $9 hat back" and "they gave it all back"."""
    if claim.kind != "money" or claim.amount < 0 or claim.is_worked_on:
        return False
    backs = (at for at in range(claim.at, remarks_on(story, claim).stop) if story.words[at] == "back")
    return any(not GIVING.isdisjoint(story.words[max(at - 5, 0) : at]) for at in backs)


def _is_spoken_of_as_known(story: Story, claim: Claim) -> bool:
    """Read "the hardest 2 miles were" and "mostly the $22 fudge", where no deed of its own makes it new."""
    if claim.kind == "money":
        is_done = signs.PAID in claim.signs or story.word(claim.verb_at) in ("got", "took", "had", "did")
        is_a_cost = is_done or claim.amount < 0 or not claim.names.isdisjoint(CHARGES)
        return story.word(claim.at - 1) == "the" and not is_a_cost
    is_led_nowhere = claim.signs.isdisjoint({signs.HEADING, signs.JOURNEY, signs.LAPS})
    if story.word(claim.at - 1) == "the" and is_led_nowhere and Cue.WRITER in claim.after:
        return True
    is_a_subject = story.word(claim.at + 1) in ("was", "were") and claim.verb_at < claim.start
    return is_a_subject and claim.scale < 1 and "the" in story.words[claim.start : claim.at]


def _may_be_unpaid(story: Story, claim: Claim) -> bool:
    """A refusal is often only implied, so a whole price that nobody is said to pay must stand bare."""
    if claim.amount % 1 or claim.amount < 0 or _is_said_to_be_paid(story, claim):
        return False
    if Cue.NEGATED in story.cues_in(claim.sentence.start, claim.sentence.stop):
        return True
    if claim.times != 1 or not claim.signs.isdisjoint({signs.ENJOYED, signs.ACCEPTED}):
        return False
    if _is_a_necessity(claim):
        return False
    if 0 < claim.scale <= 1:
        return signs.GOODS not in claim.signs and Cue.WRITER in claim.sequel and _is_remarked_on(story, claim)
    if Cue.ACTED in claim.verb or _is_remarked_on(story, claim):
        return True
    # Unknown words in the name of a known thing are only adjectives, unless it wears a price tag.
    is_price_tag = story.word(claim.at - 1) in ARTICLES and signs.LIST_ITEM not in claim.signs
    start = claim.at if signs.GOODS in claim.signs and not is_price_tag else claim.start
    return _unknown(story, range(start, claim.reach.stop)) > 1


def _is_a_necessity(claim: Claim) -> bool:
    """A meal, fuel or a bed is paid for, unless the writer goes on to say what they did about it."""
    is_stated = not claim.verb or Cue.PRICED in claim.verb
    is_answered = not (claim.after | claim.sequel | claim.afterword).isdisjoint(REFUSING | {Cue.WRITER})
    is_plain = bool(claim.names) and claim.names <= NEEDS | DEAR_GOODS
    return is_stated and is_plain and not is_answered and not claim.is_anothers


def _is_said_to_be_paid(story: Story, claim: Claim) -> bool:
    """Read "I paid $9", "we got seats for $9" and "$9 got me a seat", but not "it can be rented for $9"."""
    verb = story.word(claim.verb_at)
    if signs.PAID in claim.signs:
        return story.word(claim.verb_at - 1) not in ("be", "is", "are") and Cue.PRESENT not in claim.after
    is_taken = verb in ("got", "took") or (verb == "saw" and not claim.names.isdisjoint(SHOWS))
    is_for = is_taken and Cue.WRITER in claim.before and story.word(claim.at - 1) == "for"
    return is_for or story.word(claim.at + 1) in ("got", "bought")


def _is_remarked_on(story: Story, claim: Claim) -> bool:
    """Whether more is said before the next amount, other than to add a tip or to turn to something else."""
    is_striking = not 0 < claim.scale <= STRIKING and claim.names.isdisjoint(DEAR_GOODS)
    if following := _next_remark(story, claim):
        is_about_us = not OURS.isdisjoint(story.words[following.start : following.stop])
        if is_striking or is_about_us or Cue.NEGATED in claim.afterword:
            return True
    remark = claim.after | claim.sequel
    moves_on = story.word(claim.end) == "and" and story.word(claim.end + 1) in ("the", "our")
    if Cue.SURCHARGE in remark or (moves_on and Cue.WRITER not in remark):
        return False
    return not STATEMENT.isdisjoint(remark)


def _may_be_untravelled(story: Story, claim: Claim) -> bool:
    """With no verb of travel, the words that lead up to a length must be known. Few legs are in metres."""
    if claim.unit not in ROAD_UNITS and 0 < claim.scale < 0.5 and signs.LAPS not in claim.signs:
        return claim.at - claim.verb_at > 2 and Cue.JOURNEY not in claim.after
    if signs.TRAVELLED in claim.signs and claim.verb_at >= 0:
        return False
    if not claim.signs.isdisjoint({signs.VISITED, signs.LAPS}):
        return False
    if story.words[claim.at + 1 : claim.at + 3] == ["up", "."] and Cue.PRICED in claim.verb:
        return True
    if signs.CONTRASTED in claim.signs or (Cue.ACTED in claim.verb and signs.HEADING not in claim.signs):
        return True
    if claim.signs >= {signs.JOURNEY, signs.HEADING} or story.word(claim.at + 1) in ONWARD:
        return False
    is_suspect = claim.scale > 1 and signs.JOURNEY not in claim.signs
    return _unknown(story, range(claim.start, claim.at)) > (not is_suspect)


def _may_count_again(story: Story, claim: Claim) -> bool:
    """Whether a word such as "same" or "half", or a rate such as "$8 a go", multiplied nothing."""
    if claim.times != 1 or claim.is_worked_on:
        return False
    is_a_rate = claim.kind == "money" and (
        story.word(claim.at + 1) == "a" or story.word(claim.at - 2) == "pair"
    )
    # "The $12 tour, all three of us" and "the $8 toll, there and back".
    is_tagged = claim.kind == "money" and story.word(claim.at - 1) == "the" and story.is_naming(claim.at + 1)
    if is_tagged and (Cue.WENT in claim.sequel or party_size(story, range(claim.end, claim.reach.stop))):
        return True
    is_last = claim.next_at == claim.sentence.stop
    is_repeated = is_last and not {"again", "another"}.isdisjoint(story.words[claim.end : claim.reach.stop])
    return is_a_rate or is_repeated or any(_multiplies(story, at) for at in range(claim.at, claim.reach.stop))


def _multiplies(story: Story, at: int) -> bool:
    """Tell "the same again" and "the same fare" from "the same song"."""
    if story.words[at] == "same" and story.is_naming(at + 1):
        return singular(story.words[at + 1]) in MEASURES or bool(story.cues[at + 1] & LEG_CUES)
    return story.words[at] in MULTIPLIERS


def _is_plainly_out(story: Story, claim: Claim) -> bool:
    """What looks like an ordinary cost or leg is left out for certain only by a cue that governs it."""
    if claim.why == AGREES:
        return not claim.own.isdisjoint(TOTALS) or not claim.verb or claim.kind == "money"
    if claim.why == signs.SETBACK.why:
        return False  # that something was passed over is only ever inferred
    if claim.kind == "money":
        return claim.signs.isdisjoint(FAR_REACHING) or _is_plainly_unspent(story, claim)
    if claim.unit in ROAD_UNITS:
        is_placed = signs.EXTENT in claim.signs and story.word(claim.at + 1) == "from"
        return not is_placed and signs.ELSEWHEN not in claim.signs
    could_be_a_leg = claim.unit in TRACK_UNITS and claim.amount >= SHORTEST_LEG and signs.THING in claim.signs
    is_a_thing = story.is_naming(claim.at + 1) and Cue.JOURNEY not in claim.after
    return not could_be_a_leg or is_a_thing or not claim.signs.isdisjoint(DIMENSIONS)


def _is_plainly_unspent(story: Story, claim: Claim) -> bool:
    if not claim.signs.isdisjoint(OUTRIGHT) or (claim.is_dear and signs.LIST_ITEM not in claim.signs):
        return True
    is_governed = claim.verb_at >= max(claim.start, claim.at - WITHIN_REACH) or Cue.BUDGET in claim.after
    is_contradicted = not claim.signs.isdisjoint(SPENT) and claim.signs.isdisjoint(
        {signs.SUPPOSED, signs.SKIPPED}
    )
    return is_governed and not is_contradicted


def _are_rivals(story: Story, first: Claim, second: Claim) -> bool:
    """Whether the second, with no deed or name of its own, may be the first said better."""
    if not first.counted or (second.certain and not second.counted) or not are_close(first, second):
        return False
    if second.is_percentage:
        return False
    if first.pot != second.pot or first.amount == second.amount or not 0 < second.amount < first.amount * 2:
        return False
    between = story.words[first.at + 1 : second.at]
    if "but" in between and first.sentence == second.sentence and second.counted and not first.is_worked_on:
        return True
    is_added = Cue.LINK in story.cues[second.start] or not second.own.isdisjoint({Cue.AGAIN, Cue.EXTRA})
    if is_added or not second.verb.isdisjoint(DEEDS) or len(between) < 2:
        return False
    if "\n" in between:
        return bool(second.names & first.names) and Cue.PRICED in second.verb and not first.verb
    if second.kind == "money":
        is_new = not GOODS.isdisjoint(second.names - first.names)
    else:
        is_new = not LEG_CUES.isdisjoint(story.cues_in(second.start, second.end) | second.trailing)
    is_about_it = story.word(second.verb_at - 1) in ("it", "that") and second.sentence == first.sentence
    is_bare = not PRONOUNS.isdisjoint(between) and not any(
        map(story.is_naming, range(second.start, second.end))
    )
    is_nameless = (second.names <= first.names or is_about_it or is_bare) and AMOUNTS.isdisjoint(between)
    lead_up = takewhile(lambda word: word not in AMOUNTS, reversed(between))
    return not is_new and (is_nameless or not OBJECTIONS.isdisjoint(lead_up))


def _next_remark(story: Story, claim: Claim) -> range:
    """The next sentence, if it has no amount and is not the writer's question."""
    following = range(claim.sentence.stop, remarks_on(story, claim).stop) if claim.reach else range(0)
    is_a_request = following and (story.words[following[-1]] == "?" or Cue.TOTAL in claim.afterword)
    return following if not is_a_request and any(map(story.is_naming, following)) else range(0)


def _unknown(story: Story, words: Iterable[int]) -> int:
    return sum(map(story.is_unknown, words))


def _is_english(story: Story) -> bool:
    """Whether a third of its words are known, names aside, and hardly any are plainly foreign."""
    words = [at for at, word in enumerate(story.words) if word.isalpha() and not story.is_capital(at)]
    unknown = [story.words[at] for at in words if story.is_unknown(at)]
    is_known = len(unknown) * 3 <= len(words) * 2 or not ENGLISH_UNITS.isdisjoint(story.text.lower().split())
    return is_known and sum(word in FOREIGN for word in unknown) <= len(words) // 40
