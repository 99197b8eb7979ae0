"""Finds the signs around an amount."""

from collections.abc import Iterator

from ...quantities.unit_names import METRES
from . import signs
from .claims import UNREAL, Claim
from .counts import count_of
from .cues import Cue
from .lengths import signs_of_length
from .lexicon import ARTICLES, BELONGINGS, CHARGES, GOODS, RATE_UNITS, singular, words_of
from .outcomes import (
    DEAR,
    DONE,
    OURS,
    is_about_it,
    is_paid_outright,
    is_round,
    is_the_price_of_a_refusal,
    only_has,
    signs_of_outcome,
)
from .signs import Sign
from .story import LENGTH, MEASURE, MONEY, NUMBER, Story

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
NOT_DONE = UNREAL | {Cue.QUOTED, Cue.ADMIRED, Cue.ELSEWHEN, Cue.DECLINED, Cue.BUDGET, Cue.TREATED}
GOT = frozenset({Cue.HAD, Cue.TRAVELLED, Cue.PAID})
TURNS_BACK = frozenset({Cue.NOW, Cue.TURN})

BEING = words_of("is are it's its that's thats they're")
WAS = words_of("was were came")
ABOUT = words_of("for of at toward towards about against")
FEW_WORDS = 7
FORTUNE = 100_000


def signs_of(story: Story, claim: Claim) -> set[Sign]:
    found = {GOVERNING[cue] for cue in GOVERNING.keys() & (claim.before | claim.leading)}
    found.update(GOVERNING[cue] for cue in claim.trailing & {Cue.REPLACED, Cue.PLANNED})
    if signs.QUOTED in found and story.word(claim.verb_at) in ("wanted", "wants"):
        found.discard(signs.ADMIRED)
    if _was_only_meant(story, claim):
        found.add(signs.PLANNED)
    if is_the_price_of_a_refusal(story, claim):
        found.add(signs.THWARTED)
    if claim.is_past_mood:
        found = found - {GOVERNING[cue] for cue in UNREAL} | {signs.HINTED}
    of_kind = _of_money if claim.kind == "money" else signs_of_length
    found.update(
        of_kind(story, claim), _of_form(story, claim), _of_time(story, claim), signs_of_outcome(story, claim)
    )
    # "Paid" is no acceptance when someone else did the paying.
    if signs.TREATED in found:
        return found - {signs.ACCEPTED}
    if signs.ACCEPTED in found and is_paid_outright(story, claim):
        found -= {signs.QUOTED, signs.PRESENT, signs.HABITUAL}
    return found - {signs.ROUND, signs.COMMENTED, signs.CONTRASTED} if signs.ACCEPTED in found else found


def _was_only_meant(story: Story, claim: Claim) -> bool:
    """Read "so much for the 50 miles of coast I had been hoping for"."""
    is_done = Cue.WRITER in claim.before and not claim.verb.isdisjoint(DONE)
    is_meant = {Cue.WRITER, Cue.PLANNED} <= claim.after
    return is_meant and not is_done and story.word(claim.at - 1) == "the" and claim.kind == "length"


def _of_money(story: Story, claim: Claim) -> Iterator[Sign]:
    is_cash = story.word(claim.at + 1) in ("bill", "note") and Cue.NOT_SPENDING in claim.leading
    names_a_thing = story.is_naming(claim.at + 1) and not is_cash
    is_price_tag = names_a_thing and story.word(claim.at - 1) in ARTICLES
    is_goods = not claim.names.isdisjoint(GOODS)
    link = story.word(claim.at + 1)
    is_a_quantity = Cue.HAD in claim.verb and (link in ("of", "worth") or (link == "in" and is_goods))
    if Cue.BILLED in claim.before or (Cue.PAID in claim.before and not claim.is_anothers):
        yield signs.PAID
    elif is_price_tag and _is_only_spoken_of(story, claim):
        yield signs.PRICE_TAG
    elif Cue.PRICED in claim.verb:
        yield signs.PRICED
    elif not claim.verb.isdisjoint(GOT) and not only_has(story, claim):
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
    elif is_round(claim) and Cue.PAID not in claim.verb:
        yield signs.ROUND
    if only_has(story, claim):
        yield signs.ON_OFFER
    if _is_owned_already(story, claim):
        yield signs.OWNED
    # In "I had a $9 beer" and "it earned me a $17 burger", it is still a thing's price.
    not_spent = claim.trailing if is_price_tag or is_a_quantity or (names_a_thing and is_goods) else claim.own
    if Cue.NOT_SPENDING in not_spent or Cue.SAVED in claim.own:
        yield signs.NOT_SPENDING
    # In "theirs were $9, and I got in free", the treat is of something else.
    is_another_matter = story.word(claim.end + (story.word(claim.end) == ",")) == "and" and (
        "free" in story.words[claim.end : claim.reach.stop] and Cue.WRITER in claim.sequel
    )
    is_treat = (
        Cue.TREATED in (claim.own if is_another_matter else claim.around) and Cue.PAID not in claim.verb
    )
    if is_treat or (Cue.SHARED not in claim.sequel and _another_paid(story, claim)):
        yield signs.TREATED
    sentence = story.words[claim.sentence.start : claim.sentence.stop]
    if claim.per in METRES and (LENGTH in sentence or "mileage" in sentence):
        yield signs.MILEAGE
    elif claim.per and {NUMBER, MEASURE}.isdisjoint(sentence) and Cue.PAIR not in claim.around:
        is_a_head = RATE_UNITS.get(claim.per) == "person" and claim.verb and Cue.PRESENT not in claim.verb
        yield signs.UNTENSED if is_a_head else signs.RATE


def _is_only_spoken_of(story: Story, claim: Claim) -> bool:
    """Tell "asked about a $90 tour" and "there was a $90 tour" from "drove home for a $30 pizza"."""
    link = story.word(claim.at - 2)
    if Cue.HAD in claim.verb or (link == "for" and Cue.TRAVELLED in claim.verb):
        return False
    return claim.names.isdisjoint(CHARGES) and (
        Cue.ON_OFFER in claim.before or bool(claim.verb and link in ABOUT)
    )


def _is_owned_already(story: Story, claim: Claim) -> bool:
    """Read "I wore my new $140 boots", but not "I ate my $9 sandwich"."""
    owner = story.word(claim.at - 1 - (story.word(claim.at - 1) in ("new", "old", "good")))
    is_a_thing = story.is_naming(claim.at + 1) and singular(story.word(claim.at + 1)) in BELONGINGS
    return owner in ("my", "our", "his", "her") and is_a_thing


def _another_paid(story: Story, claim: Claim) -> bool:
    """Read "my aunt paid for the hotel, which was $420", "$80, but Dad paid" and "$90 (paid by Ana)"."""
    if story.word(claim.at - 1) in ("losing", "paying", "spending", "dropping", "betting"):
        return Cue.OTHERS in story.cues_in(claim.at - 2, claim.at - 1)
    # "The others did a $250 flight; I slept."
    is_joined_in = not claim.sequel.isdisjoint({Cue.PAID, Cue.FOOTED, Cue.ACCEPTED, Cue.SHARED})
    is_an_outing = story.word(claim.verb_at) in ("did", "went") and story.word(claim.at - 1) in ARTICLES
    is_theirs = claim.is_anothers or (
        claim.verb_at >= claim.start and Cue.OTHERS in story.cues_in(claim.start, claim.verb_at)
    )
    if (
        is_an_outing
        and is_theirs
        and Cue.WRITER not in claim.before
        and Cue.WRITER in claim.sequel | claim.afterword
    ):
        return not is_joined_in
    looks_back = claim.verb_at >= claim.start and not (Cue.WRITER in claim.before and Cue.HAD in claim.verb)
    for at in range(claim.reach.start if looks_back else claim.start, claim.reach.stop):
        if Cue.FOOTED in story.cues[at] and (at < claim.at or is_about_it(story, claim, at)):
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
    is_a_total = claim.kind == "money" and Cue.GRAND_TOTAL in claim.around and claim.names.isdisjoint(GOODS)
    is_lost = claim.kind == "length" and story.word(claim.verb_at - 1) == "there"
    if Cue.EXTRA in claim.leading and not is_lost:
        yield signs.EXTRA
    elif is_present and is_a_total:
        yield signs.PRICED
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
    is_past = claim.verb_at >= claim.start and (Cue.HAD in claim.verb or story.word(claim.verb_at) in WAS)
    is_ahead = not is_past and Cue.FUTURE in story.cues_in(claim.at + 1, _before_relative(story, claim))
    if not is_done and (
        is_ahead or (not (is_past or claim.is_past_mood) and _follows_a_future(story, claim))
    ):
        yield signs.FUTURE
    # A story may itself be of "last summer".
    opening = story.cues_in(claim.sentence.start, claim.sentence.start + 1)
    is_set_then = (
        Cue.ELSEWHEN in opening
        and not claim.opens_story
        and TURNS_BACK.isdisjoint(story.cues_in(claim.sentence.start, claim.at))
    )
    if is_set_then and claim.reach.start == claim.sentence.start:
        yield signs.ELSEWHEN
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
