"""Finds the signs around an amount."""

from collections.abc import Iterator

from ...quantities.unit_names import METRES
from . import signs
from .claims import MOODS, Claim
from .counts import count_of
from .cues import Cue
from .lengths import signs_of_length
from .lexicon import ARTICLES, CHARGES, GOODS, SMALL_WORDS, singular, words_of
from .signs import Sign
from .story import LENGTH, MEASURE, MONEY, NUMBER, VERBS, Story

GOVERNING = {
    Cue.REPLACED: signs.REPLACED,
    Cue.BUDGET: signs.BUDGET,
    Cue.SKIPPED: signs.SKIPPED,
    Cue.SUPPOSED: signs.SUPPOSED,
    Cue.PLANNED: signs.PLANNED,
    Cue.FUTURE: signs.FUTURE,
    Cue.QUOTED: signs.QUOTED,
    Cue.ADMIRED: signs.ADMIRED,
    Cue.SAID: signs.HEARSAY,
}
"""Cues that are a sign when they come before the amount."""
NOT_DONE = MOODS | {Cue.FUTURE, Cue.QUOTED, Cue.ADMIRED, Cue.ELSEWHEN, Cue.DECLINED, Cue.BUDGET, Cue.TREATED}
WISHES = frozenset({Cue.PLANNED, Cue.SUPPOSED, Cue.QUOTED, Cue.ADMIRED})
DONE = frozenset({Cue.PAID, Cue.BILLED, Cue.TRAVELLED})
GOT = frozenset({Cue.HAD, Cue.TRAVELLED, Cue.PAID})
SETTLING_FOR_LESS = frozenset({Cue.CONTRAST, Cue.MADE_DO})
REDUCING = frozenset({Cue.REFUNDED, Cue.VOUCHER, Cue.OWN_SHARE})
TURNS_BACK = frozenset({Cue.NOW, Cue.TURN})

BEING = words_of("is are it's its that's thats they're")
ABOUT = words_of("for of at toward towards about against")
BECAUSE = words_of("because bc cuz cos coz cause since")
PAYING = words_of("pay spend buy do try bother .")
OURS = words_of("my our me us")
FEW_WORDS = 7
DEAR = 20
"""Hardly anyone tells of turning down less than this."""
FORTUNE = 100_000


def signs_of(story: Story, claim: Claim) -> set[Sign]:
    found = {GOVERNING[cue] for cue in GOVERNING.keys() & (claim.before | claim.leading)}
    if Cue.REPLACED in claim.trailing:
        found.add(signs.REPLACED)
    if signs.QUOTED in found and story.word(claim.verb_at) in ("wanted", "wants"):
        found.discard(signs.ADMIRED)
    if _is_the_price_of_a_refusal(story, claim):
        found.add(signs.THWARTED)
    if claim.is_past_mood:
        found = found - {GOVERNING[cue] for cue in MOODS} | {signs.HINTED}
    of_kind = _of_money if claim.kind == "money" else signs_of_length
    found.update(
        of_kind(story, claim), _of_form(story, claim), _of_time(story, claim), _of_outcome(story, claim)
    )
    # "Paid" is no acceptance when someone else did the paying.
    return found - {signs.ACCEPTED} if signs.TREATED in found else found


def _of_money(story: Story, claim: Claim) -> Iterator[Sign]:
    is_cash = story.word(claim.at + 1) in ("bill", "note") and Cue.NOT_SPENDING in claim.leading
    names_a_thing = story.is_naming(claim.at + 1) and not is_cash
    is_price_tag = names_a_thing and story.word(claim.at - 1) in ARTICLES
    is_a_quantity = story.word(claim.at + 1) in ("of", "worth") and Cue.HAD in claim.verb
    is_goods = not claim.names.isdisjoint(GOODS)
    if Cue.BILLED in claim.before or (Cue.PAID in claim.before and not claim.is_anothers):
        yield signs.PAID
    elif is_price_tag and _is_only_spoken_of(story, claim):
        yield signs.PRICE_TAG
    elif Cue.PRICED in claim.verb:
        yield signs.PRICED
    elif not claim.verb.isdisjoint(GOT) and not _only_has(story, claim):
        yield signs.HAD
    elif claim.verb and is_price_tag and story.word(claim.at - 2) != "with" and claim.amount >= DEAR:
        yield signs.PRICE_TAG
    if Cue.ENJOYED in claim.after | claim.sequel and Cue.NEGATED not in claim.around:
        yield signs.ENJOYED
    if is_goods:
        yield signs.GOODS
    if claim.amount >= FORTUNE and claim.unit in ("USD", "EUR", "GBP"):
        yield signs.ENORMOUS
    if claim.amount % 1:
        yield signs.CENTS
    elif _is_round(claim) and Cue.PAID not in claim.verb:
        yield signs.ROUND
    if _only_has(story, claim):
        yield signs.ON_OFFER
    # In "I had a $9 beer" and "it earned me a $17 burger", it is still a thing's price.
    not_spent = claim.trailing if is_price_tag or is_a_quantity or (names_a_thing and is_goods) else claim.own
    if Cue.NOT_SPENDING in not_spent or Cue.SAVED in claim.own:
        yield signs.NOT_SPENDING
    is_treat = Cue.TREATED in claim.around and Cue.PAID not in claim.verb
    if is_treat or (Cue.SHARED not in claim.sequel and _another_paid(story, claim)):
        yield signs.TREATED
    sentence = story.words[claim.sentence.start : claim.sentence.stop]
    if claim.per in METRES and (LENGTH in sentence or "mileage" in sentence):
        yield signs.MILEAGE
    elif claim.per and {NUMBER, MEASURE}.isdisjoint(sentence) and Cue.PAIR not in claim.around:
        yield signs.RATE


def _is_only_spoken_of(story: Story, claim: Claim) -> bool:
    """Tell "asked about a $90 tour" and "there was a $90 tour" from "drove home for a $30 pizza"."""
    link = story.word(claim.at - 2)
    if Cue.HAD in claim.verb or (link == "for" and Cue.TRAVELLED in claim.verb):
        return False
    return claim.names.isdisjoint(CHARGES) and (
        Cue.ON_OFFER in claim.before or bool(claim.verb and link in ABOUT)
    )


def _only_has(story: Story, claim: Claim) -> bool:
    """In "the shop had a $90 coat", nobody got it."""
    subject = story.word(story.subject_of(claim.verb_at))
    is_thing = subject.isalpha() and subject not in SMALL_WORDS
    return story.word(claim.verb_at) == "had" and (is_thing or subject == "they")


def _another_paid(story: Story, claim: Claim) -> bool:
    """Read "my aunt paid for the hotel, which was $420", "$80, but Dad paid" and "$90 (paid by Ana)"."""
    looks_back = claim.verb_at >= claim.start and not (Cue.WRITER in claim.before and Cue.HAD in claim.verb)
    for at in range(claim.reach.start if looks_back else claim.start, claim.reach.stop):
        if Cue.FOOTED in story.cues[at] and (at < claim.at or _is_about_it(story, claim, at)):
            payer = next((word + 1 for word in (at + 1, at + 2) if story.word(word) == "by"), None)
            if payer is None:
                return story.is_anothers(at) or _a_thing_pays(story, at)
            return story.is_other_person(payer + (story.word(payer) in ARTICLES))
    return False


def _a_thing_pays(story: Story, verb: int) -> bool:
    """Read "the gig paid $400" and "my pass covered the $35 fee", but not "the fare paid was $4"."""
    is_a_subject = story.is_naming(verb - 1) and not ARTICLES.isdisjoint(story.words[max(verb - 3, 0) : verb])
    has_object = story.word(verb + 1) in (MONEY, "the", "for")
    return story.words[verb] in ("paid", "covered") and is_a_subject and has_object


def _of_form(story: Story, claim: Claim) -> Iterator[Sign]:
    """What the shape of its clause shows."""
    verb = claim.verb or story.first_verb(claim.at + 1, claim.end)
    is_present = Cue.PRESENT in (claim.verb or story.first_verb(claim.at + 1, _before_relative(story, claim)))
    if Cue.EXTRA in claim.leading:
        yield signs.EXTRA
    elif is_present and Cue.WENT not in claim.sequel:
        yield signs.PRESENT
        if claim.verb_at >= 0 and story.words[claim.verb_at] not in BEING:
            yield signs.HABITUAL
    elif not claim.verb and (Cue.PRICED in verb or Cue.HAD in verb):
        yield signs.PRICED
    elif Cue.ACTED in verb:
        if not claim.is_anothers and _is_about_the_writer(story, claim):
            yield signs.DEED
    elif not claim.verb and _is_list_item(story, claim):
        yield signs.LIST_ITEM
    if not OURS.isdisjoint(story.words[claim.start : claim.end]):
        yield signs.OURS
    if not claim.verb and not claim.heading.isdisjoint(NOT_DONE):
        yield signs.HEADED
    # "There was a $9 tour", but not "the tour there was $9".
    is_a_place = story.word(claim.verb_at - 1) == "there" and story.is_naming(claim.verb_at - 2)
    if Cue.ON_OFFER in claim.before and not is_a_place and claim.names.isdisjoint(CHARGES):
        yield signs.ON_OFFER
    if claim.is_anothers:
        yield signs.OTHERS
    is_in_question = Cue.KNOWN in claim.leading and Cue.ASKING in story.cues_in(
        claim.sentence.start, claim.at
    )
    if story.text[claim.span[0] - 1 : claim.span[0]] in ('"', "“") or (
        is_in_question and claim.sentence.start > 0
    ):
        yield signs.ASKED


def _before_relative(story: Story, claim: Claim) -> int:
    """Where its own words end. The tense of "a $9 kite that will never fly" is not that of the purchase."""
    words = story.words[claim.at : claim.end]
    return claim.at + words.index("that") if "that" in words else claim.end


def _is_list_item(story: Story, claim: Claim) -> bool:
    """Whether it has no verb, and not one that is unknown: "The beam carries 24 miles"."""
    if not claim.names.isdisjoint(GOODS) or story.word(claim.at - 1) in (":", "then"):
        return True
    is_a_sentence = story.words[claim.start] in ARTICLES and claim.at - claim.start > 2
    is_short = claim.end - claim.start <= FEW_WORDS and len(story.words) > 2
    return is_short and not is_a_sentence and (claim.kind == "length" or story.word(claim.at - 1) != "the")


def _is_about_the_writer(story: Story, claim: Claim) -> bool:
    """Whether the writer is in its clause, or the subject is left out, as in a diary."""
    subject = story.word(story.subject_of(claim.verb_at))
    is_named = Cue.WRITER in claim.before or not OURS.isdisjoint(story.words[claim.start : claim.end])
    return is_named or not subject.isalpha() or subject in ("and", "then", "so", "but")


def _of_time(story: Story, claim: Claim) -> Iterator[Sign]:
    is_done = not claim.before.isdisjoint(DONE)
    is_past = Cue.HAD in claim.verb and claim.verb_at >= claim.start
    is_ahead = not is_past and Cue.FUTURE in story.cues_in(claim.at + 1, _before_relative(story, claim))
    if not is_done and (is_ahead or _follows_a_future(story, claim)):
        yield signs.FUTURE
    # A story may itself be of "last summer".
    if Cue.ELSEWHEN in claim.own and not (is_done and claim.opens_story):
        yield signs.ELSEWHEN
    is_ours = Cue.WRITER in claim.before or (is_done and claim.verb_at == claim.sentence.start)
    if not is_ours and _has_a_year(story, claim):
        yield signs.ELSEWHEN
    if Cue.BUDGET in claim.after and Cue.BUDGET in story.cues_in(claim.at + 1, claim.at + 4):
        yield signs.BUDGET


def _has_a_year(story: Story, claim: Claim) -> bool:
    """Read "in 1985 it cost $4" and "ten years ago it was $3"."""
    if "ago" in story.words[claim.start : claim.end]:
        return bool(count_of(story, range(claim.start, claim.end), "year"))
    if not claim.verb or NUMBER not in story.words[claim.start : claim.end]:
        return False
    years = (
        story.number(at) for at in range(claim.start, claim.end) if story.word(at - 1) in ("in", "since")
    )
    return any(year and 1000 < year < 2100 for year in years)


def _follows_a_future(story: Story, claim: Claim) -> bool:
    """A "tomorrow" holds for its sentence, until the writer turns back to the trip."""
    for cues in reversed(story.cues[claim.sentence.start : claim.at]):
        if cues and (Cue.FUTURE in cues or not cues.isdisjoint(TURNS_BACK)):
            return Cue.FUTURE in cues
    return False


def _of_outcome(story: Story, claim: Claim) -> Iterator[Sign]:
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


def _of_second_thoughts(story: Story, claim: Claim) -> Iterator[Sign]:
    """Hints after a figure that was only stated."""
    upto_next = story.cues_in(claim.at + 1, claim.next_at)
    is_got = claim.kind == "money" and Cue.HAD in claim.verb and not _only_has(story, claim)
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
    if _is_round(claim) and claim.verb and is_remarked_on and not is_ours and not moves_on:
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


def _is_the_price_of_a_refusal(story: Story, claim: Claim) -> bool:
    """Read "we didn't get the passes, they were $110"."""
    is_about_it = Cue.PRICED in claim.verb and story.word(claim.verb_at - 1) in ("it", "they")
    if not is_about_it or claim.start <= claim.reach.start or Cue.TURN in claim.before:
        return False
    return Cue.SKIPPED in story.cues_in(
        max(story.clauses[claim.start - 1].start, claim.reach.start), claim.start
    )


def _is_round(claim: Claim) -> bool:
    """Asking prices are rounder than bills."""
    return claim.kind == "money" and claim.amount > DEAR and claim.amount % 5 == 0


def _is_declined(story: Story, claim: Claim, words: range) -> bool:
    """Whether a refusal in these words is of this: "we didn't buy it", but not "we didn't buy the hat"."""
    refusals = (at for at in words if Cue.DECLINED in story.cues[at])
    return any(_refuses_it(story, claim, at) for at in refusals)


def _refuses_it(story: Story, claim: Claim, at: int) -> bool:
    words = story.words[at : at + 4]
    # "Those the gulls didn't get" is no refusal of the writer's.
    if story.word(at - 2) == "the" and story.is_naming(at - 1) and story.word(at - 1).endswith("s"):
        return singular(story.words[at - 1]) in claim.names
    # "Nobody wanted to leave" refuses something else, where "nobody wanted to pay" refuses this.
    if words[1:3] in (["want", "to"], ["wanted", "to"]):
        return words[-1] in PAYING
    return Cue.SKIPPED not in story.cues[at] or _is_about_it(story, claim, at)


def _is_about_it(story: Story, claim: Claim, verb: int) -> bool:
    """Whether a later verb has no object of its own, or has this claim's."""
    rest = range(verb + 1, min(verb + 5, story.clauses[verb].end - 1))
    objects = {singular(story.words[at + 1]) for at in rest if story.words[at] in ARTICLES}
    return not objects or not objects.isdisjoint(claim.names | {"bill", "check", "tab", "lot", "whole"})
