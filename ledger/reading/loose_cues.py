"""Cues near an amount that no rule has accounted for."""

import re

from . import signs
from .claims import Claim, remarks_on
from .cues import Cue
from .lexicon import GOODS, singular
from .story import LONGEST_SENTENCE, NUMBER, Story

_SPACED = re.compile(r"\d \d{3}")
MORE_THAN_ONCE = "it may count more than once"
CAME_BACK = "some of it may have come back"
SOMEONE_ELSE = "someone else may have paid some of it"
NEARBY_WARNINGS = {
    "money": {
        **dict.fromkeys((Cue.EACH, Cue.EACH_WAY, Cue.EACH_DAY, Cue.REPEATED), MORE_THAN_ONCE),
        **dict.fromkeys((Cue.REFUNDED, Cue.RETURNED, Cue.DISCOUNT, Cue.VOUCHER, Cue.HELD), CAME_BACK),
        **dict.fromkeys((Cue.SHARED, Cue.TREATED), SOMEONE_ELSE),
    },
    "length": dict.fromkeys(
        (Cue.EACH_WAY, Cue.EACH_DAY, Cue.REPEATED, Cue.AND_BACK, Cue.LAPS), MORE_THAN_ONCE
    ),
}
"""Cues that put an amount in doubt anywhere in its part of the sentence."""
OWN_WARNINGS = {
    Cue.BOUND: "it is a rough figure or a bound",
    Cue.NEGATED: "it may not have happened",
    **dict.fromkeys(
        (Cue.CORRECTED, Cue.REVISED, Cue.MISTAKEN), "it may correct another figure, or be corrected"
    ),
    Cue.GRAND_TOTAL: "it may be a total of other amounts",
    Cue.ALREADY_IN: "it may be part of another amount",
}
"""Cues that do so only when they lead up to it, or touch it."""
LATE_WARNINGS = frozenset({Cue.REFUNDED, Cue.CORRECTED, Cue.EACH_WAY, Cue.SHARED, Cue.TREATED})
"""Cues that may still be about an amount when they stand in the next sentence."""


def unexplained_cue(story: Story, claim: Claim) -> str | None:
    if story.quantities[claim.at].ambiguous and not _is_plain_enough(story, claim):
        return "it can be read in more than one way"
    if claim.is_anothers and Cue.OTHERS not in claim.explained:
        return "it may be someone else's"
    if claim.kind == "money" and (why := _remark_against(story, claim)):
        return why
    # "We came home by the coast, 90 km" tells of that leg alone.
    is_the_return = (
        claim.verb_at >= 0 and Cue.AND_BACK in claim.verb and story.word(claim.verb_at + 1) == "home"
    )
    explained = claim.explained | (
        {Cue.AND_BACK} if is_the_return and Cue.AND_BACK not in claim.after | claim.sequel else set()
    )
    if Cue.REVISED in claim.own and _is_first_of_its_name(story, claim):
        explained |= {Cue.REVISED}
    afterwards = claim.sequel | (claim.afterword & LATE_WARNINGS)
    for warnings, cues in (
        (OWN_WARNINGS, claim.before | claim.leading | claim.trailing | (afterwards & {Cue.CORRECTED})),
        (NEARBY_WARNINGS[claim.kind], claim.own | afterwards),
    ):
        if found := (warnings.keys() & cues) - explained:
            return warnings[min(found)]
    return None


def _is_first_of_its_name(story: Story, claim: Claim) -> bool:
    """Whether "parking ended up being $16" has no earlier parking to revise."""
    things = claim.names & GOODS if story.word(claim.verb_at) in ("ended", "turned", "be") else frozenset()
    said = story.words[max(claim.start - LONGEST_SENTENCE, 0) : claim.start]
    return claim.kind == "money" and bool(things) and things.isdisjoint(map(singular, said))


def _remark_against(story: Story, claim: Claim) -> str | None:
    """What the words up to the next amount hint at: "Gran got those", "I had a bath instead"."""
    is_only_stated = claim.signs.isdisjoint({signs.PAID, signs.HAD, signs.ACCEPTED, signs.ENJOYED})
    for at in remarks_on(story, claim):
        if is_only_stated and Cue.FOOTED in story.cues[at] and story.is_anothers(at):
            return SOMEONE_ELSE
        if is_only_stated and (Cue.SPARED in story.cues[at] or story.words[at] == "instead"):
            return "it may have been passed over"
        if Cue.RETURNED in story.cues[at] and {"it", "them", "lot"} & set(story.words[at : at + 3]):
            return CAME_BACK
    return None


def _is_plain_enough(story: Story, claim: Claim) -> bool:
    """Whether a choice in reading it is one that its words bear out: "ran a 5K", "drove 1 300 km"."""
    written = story.text[claim.span[0] : claim.span[1]].lower()
    is_range = story.word(claim.at - 1) in ("-", "–", "to", "or") and story.word(claim.at - 2) == NUMBER
    return not is_range and (written.endswith(("k", "pesos", "pounds")) or bool(_SPACED.search(written)))
