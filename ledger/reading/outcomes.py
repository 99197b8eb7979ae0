"""The signs in what the writer goes on to say of an amount: that it was accepted, refused or thought over."""

from collections.abc import Iterator

from . import signs
from .claims import Claim
from .cues import Cue
from .lexicon import ARTICLES, SMALL_WORDS, singular, words_of
from .signs import Sign
from .story import LENGTH, VERBS, Story

WISHES = frozenset({Cue.PLANNED, Cue.SUPPOSED, Cue.QUOTED, Cue.ADMIRED})
DONE = frozenset({Cue.PAID, Cue.BILLED, Cue.TRAVELLED})
SETTLING_FOR_LESS = frozenset({Cue.CONTRAST, Cue.MADE_DO})
REDUCING = frozenset({Cue.REFUNDED, Cue.VOUCHER, Cue.OWN_SHARE})
BECAUSE = words_of("because bc cuz cos coz cause since")
PAYING = words_of("pay spend buy do try bother .")
REGRETS = words_of("need want use worth slept ignored justify afford")
OURS = words_of("my our me us")
DEAR = 20
"""Hardly anyone tells of turning down less than this."""


def signs_of_outcome(story: Story, claim: Claim) -> Iterator[Sign]:
    """What the writer goes on to say about it."""
    outcome = claim.after | claim.sequel
    declined = Cue.DECLINED in outcome and _is_declined(story, claim, range(claim.at, claim.reach.stop))
    if not declined and Cue.SUPPOSED not in outcome and _is_accepted(story, claim):
        yield signs.ACCEPTED
    elif declined:
        yield signs.DECLINED
    elif Cue.DECLINED in claim.afterword and _is_declined(story, claim, story.next_sentence(claim.at)[:8]):
        yield signs.DECLINED_LATER
    if Cue.WENT in outcome and claim.kind == "length":
        return
    if claim.verb.isdisjoint(DONE) or (claim.kind == "money" and Cue.HAD in claim.verb):
        yield from _of_second_thoughts(story, claim)


def _is_accepted(story: Story, claim: Claim) -> bool:
    """Read "and we took it", but not "and Jo took it"."""
    if Cue.ACCEPTED not in claim.after | claim.sequel | claim.afterword:
        return False
    words = range(claim.at, max(claim.reach.stop, story.next_sentence(claim.at).stop))
    at = next(at for at in words if Cue.ACCEPTED in story.cues[at])
    is_a_verb = not story.cues[at].isdisjoint(VERBS) or story.words[at] in ("did", "took", "went")
    subject = story.subject_of(at)
    return not (is_a_verb and story.word(subject - 1) in ("and", "but", ",") and story.is_naming(subject))


def is_paid_outright(story: Story, claim: Claim) -> bool:
    """Read "they wanted $11, which I paid." and "the pass is $15 and I paid it"."""
    return claim.next_at == claim.sentence.stop and any(
        story.words[at] == "paid"
        and story.word(story.subject_of(at)) in ("i", "we")
        and story.word(at + 1) in (".", "!", "it")
        for at in range(claim.at, claim.reach.stop)
    )


def _of_second_thoughts(story: Story, claim: Claim) -> Iterator[Sign]:
    """Hints after a figure that was only stated."""
    upto_next = story.cues_in(claim.at + 1, claim.next_at)
    is_got = (
        claim.kind == "money" and Cue.HAD in claim.verb and not (claim.is_anothers or only_has(story, claim))
    )
    if Cue.SETBACK in upto_next and not is_got:
        yield signs.SETBACK
    if Cue.NEGATED in claim.around:
        yield signs.DENIED
    if Cue.CONTRAST in upto_next:
        yield signs.CONTRASTED
    if not is_got and "instead" in story.words[claim.end : claim.sentence.stop]:
        yield signs.INSTEAD
    following = story.quantities.get(claim.next_at)
    is_cheaper = following and following.unit == claim.unit and following.value < claim.amount
    is_reduced = not story.cues_in(claim.end, claim.sentence.stop).isdisjoint(REDUCING)
    if is_cheaper and not is_got and not is_reduced and not upto_next.isdisjoint(SETTLING_FOR_LESS):
        yield signs.UNDERCUT
    is_ours = not OURS.isdisjoint(story.words[claim.start : claim.end])
    is_remarked_on = not claim.sequel.isdisjoint(VERBS - DONE) and Cue.SURCHARGE not in claim.sequel
    moves_on = story.word(claim.end) == "and" and story.word(claim.end + 1) in ("the", "my", "our")
    if is_round(claim) and claim.verb and is_remarked_on and not is_ours and not moves_on:
        yield signs.COMMENTED
    if _thwarts_a_wish(story, claim):
        yield signs.THWARTED


def _thwarts_a_wish(story: Story, claim: Claim) -> bool:
    """Read "we wanted to go up, but it was $40" and "we camped for $20 because rooms were $200"."""
    if claim.kind != "money" or claim.verb.isdisjoint({Cue.PRICED, Cue.PRESENT}):
        return False
    opening = story.words[claim.start : claim.start + 2]
    if "but" in opening:
        is_first = claim.reach.start == claim.sentence.start
        return is_first and not story.cues_in(claim.sentence.start, claim.start).isdisjoint(WISHES)
    is_a_reason = not BECAUSE.isdisjoint(opening) and "of" not in story.words[claim.start : claim.start + 3]
    return is_a_reason and claim.start > claim.sentence.start and not claim.amount % 1


def is_the_price_of_a_refusal(story: Story, claim: Claim) -> bool:
    """Read "we didn't get the passes, they were $110"."""
    is_of_it = Cue.PRICED in claim.verb and story.word(claim.verb_at - 1) in ("it", "they")
    if not is_of_it or claim.start <= claim.reach.start or Cue.TURN in claim.before:
        return False
    return Cue.SKIPPED in story.cues_in(
        max(story.clauses[claim.start - 1].start, claim.reach.start), claim.start
    )


def is_round(claim: Claim) -> bool:
    """Asking prices are rounder than bills."""
    return claim.kind == "money" and claim.amount > DEAR and claim.amount % 5 == 0


def _is_declined(story: Story, claim: Claim, words: range) -> bool:
    """Whether a refusal in these words is of this: "we didn't buy it", but not "we didn't buy the hat"."""
    refusals = (at for at in words if Cue.DECLINED in story.cues[at])
    return any(_refuses_it(story, claim, at) for at in refusals)


def _refuses_it(story: Story, claim: Claim, at: int) -> bool:
    words = story.words[at : at + 4]
    if claim.verb_at >= claim.start and Cue.HAD not in claim.verb:
        # Nothing undoes a walk, and a regret does not undo a purchase.
        is_walked = claim.kind == "length" and Cue.TRAVELLED in claim.verb and Cue.PRICED not in claim.verb
        if is_walked or (Cue.PAID in claim.verb and not REGRETS.isdisjoint(words)):
            return False
    if words[:2] == ["just", "looked"] and not claim.own.isdisjoint({Cue.REVISED, Cue.CORRECTED}):
        return False
    if words[0] == "slept" and LENGTH in story.words[claim.sentence.start : claim.sentence.stop]:
        return False
    # "Those the gulls didn't get" is no refusal of the writer's.
    if story.word(at - 2) == "the" and story.is_naming(at - 1) and story.word(at - 1).endswith("s"):
        return singular(story.words[at - 1]) in claim.names
    # "Nobody wanted to leave" refuses something else, where "nobody wanted to pay" refuses this.
    if words[1:3] in (["want", "to"], ["wanted", "to"]):
        return words[-1] in PAYING
    return Cue.SKIPPED not in story.cues[at] or is_about_it(story, claim, at)


def is_about_it(story: Story, claim: Claim, verb: int) -> bool:
    """Whether a later verb has no object of its own, or has this claim's."""
    rest = range(verb + 1, min(verb + 5, story.clauses[verb].end - 1))
    objects = {singular(story.words[at + 1]) for at in rest if story.words[at] in ARTICLES}
    return not objects or not objects.isdisjoint(claim.names | {"bill", "check", "tab", "lot", "whole"})


def only_has(story: Story, claim: Claim) -> bool:
    """In "the shop had a $90 coat", nobody got it."""
    subject = story.word(story.subject_of(claim.verb_at))
    is_thing = subject.isalpha() and subject not in SMALL_WORDS
    return story.word(claim.verb_at) == "had" and (is_thing or subject == "they")
