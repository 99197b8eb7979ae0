"""The signs that tell a length that was travelled from one that only measures something."""

from collections.abc import Iterator

from . import signs
from .claims import Claim
from .cues import Cue
from .lexicon import ARTICLES, words_of
from .signs import Sign
from .story import Story

ROAD_UNITS = words_of("mile kilometer nautical_mile")
TRACK_UNITS = words_of("meter yard")
LEG_RATES = words_of("day way leg lap trip direction each night")
STRETCHES = words_of("day days second third fourth stretch section trail path road total session rest")
SHORTEST_LEG = 100
"""Fewer metres or yards than this are rarely told as a leg."""
ROUND_THE_WORLD = 40_000_000


def signs_of_length(story: Story, claim: Claim) -> Iterator[Sign]:
    own = claim.own
    moved = Cue.TRAVELLED in claim.verb or Cue.TRAVELLED in story.cues_in(claim.at + 1, claim.at + 2)
    if moved:
        yield signs.TRAVELLED
    elif Cue.PRICED in claim.verb:
        yield signs.PRICED
    is_a_route = not moved and _runs_between(story, claim)
    if Cue.JOURNEY in own or is_a_route:
        yield signs.JOURNEY
    if Cue.HEADING in own or is_a_route:
        yield signs.HEADING
    elif _is_said_of_a_thing(story, claim):
        yield signs.SUBJECT
    if _is_anothers_feat(story, claim):
        yield signs.ANOTHERS_FEAT
    if Cue.SAVED in claim.before:
        yield signs.SKIPPED
    if (
        Cue.LAPS in own
        or Cue.EACH_WAY in own
        or story.word(claim.at - 1) in ("x", "×")
        or Cue.WENT in claim.sequel | claim.afterword
    ):
        yield signs.LAPS
    elif Cue.SIZE in own and not (moved and claim.verb_at >= claim.start and Cue.EXPANSE in own):
        yield signs.SIZE
    elif Cue.EXTENT in own and (Cue.PRESENT in claim.verb or Cue.JOURNEY not in claim.before):
        if not (moved and claim.verb_at == claim.at - 1):
            yield signs.EXTENT
    elif Cue.AWAY in own and _says_how_far(story, claim):
        yield signs.AWAY
    if claim.per and claim.per not in LEG_RATES:
        yield signs.RATE
    if (Cue.MEASURED in claim.before and not moved) or claim.size > ROUND_THE_WORLD:
        yield signs.MEASURED
    if Cue.ACTED in claim.verb and story.word(claim.at - 1) == "the" and story.is_naming(claim.at + 1):
        yield signs.NAMED_ROUTE
    if claim.unit not in ROAD_UNITS:
        yield from _of_short_length(story, claim)


def _is_anothers_feat(story: Story, claim: Claim) -> bool:
    """Read "a man who had walked 90 miles" and "my seatmate had been aboard for 900 miles"."""
    lead = story.words[claim.start : claim.at]
    if "who" in lead and Cue.TRAVELLED not in claim.verb and Cue.JOURNEY in claim.before:
        return not {"was", "were", "is", "are"}.isdisjoint(lead) and {"me", "us"}.isdisjoint(lead)
    if "had" not in lead and "has" not in lead:
        return False
    helper = claim.start + lead.index("had" if "had" in lead else "has")
    is_perfect = story.word(helper + 1) in ("been", "already", "come", "done") or (
        claim.verb_at == helper + 1 and story.word(helper - 1) == "who"
    )
    return is_perfect and story.is_anothers(helper) and {"me", "us"}.isdisjoint(lead)


def _of_short_length(story: Story, claim: Claim) -> Iterator[Sign]:
    yield signs.TRACK_UNIT if claim.unit in TRACK_UNITS else signs.SMALL_UNIT
    # "Toubkal (4,167 m)" and "Toubkal, 4,167 m, had snow on it".
    is_apposed = story.word(claim.at - 1) == story.word(claim.at + 1) == "," and not story.word(
        claim.at - 2
    ).endswith("day")
    is_aside = (
        (is_apposed or story.word(claim.at - 1) == "(")
        and story.is_capital(claim.at - 2)
        and claim.amount > 200
    )
    is_up = story.word(claim.at + 1) in ("up", "down") and not (
        Cue.TRAVELLED in claim.verb and claim.verb_at >= claim.start
    )
    is_aside |= is_apposed and not story.cues_in(claim.at - 4, claim.at).isdisjoint(
        {Cue.MEASURED, Cue.VERTICAL}
    )
    if Cue.VERTICAL in claim.own or story.word(claim.at - 1) in ("at", "in", "under") or is_aside or is_up:
        yield signs.VERTICAL
    is_attached = story.is_naming(claim.at + 1) and story.word(claim.at - 1) in ARTICLES
    if claim.unit not in TRACK_UNITS:
        is_travel = Cue.TRAVELLED in claim.verb and not is_attached
    elif is_attached:
        is_travel = not claim.after.isdisjoint({Cue.JOURNEY, Cue.HEADING})
    else:
        cues = claim.own | story.cues_in(claim.sentence.start, claim.sentence.stop) & {Cue.JOURNEY}
        is_far_enough = claim.amount >= SHORTEST_LEG and Cue.HEADING in cues
        is_travel = is_far_enough or not cues.isdisjoint({Cue.TRAVELLED, Cue.JOURNEY})
    if not is_travel and Cue.LAPS not in claim.own:
        yield signs.THING


def _is_said_of_a_thing(story: Story, claim: Claim) -> bool:
    """Tell "the queue was 2 miles" from "the walk was 2 miles" and "Monday was 2 miles"."""
    if claim.verb_at < claim.start or Cue.PRICED not in claim.verb or Cue.TRAVELLED in claim.verb:
        return False
    subject = story.subject_of(claim.verb_at)
    is_common = story.is_naming(subject) and not story.is_capital(subject) and subject - claim.start <= 3
    is_a_leg = not claim.own.isdisjoint({Cue.JOURNEY, Cue.AWAY, Cue.EXTRA, Cue.EACH_WAY, Cue.REVISED})
    return is_common and not is_a_leg and story.words[subject] not in STRETCHES


def _runs_between(story: Story, claim: Claim) -> bool:
    """Read "Leeds to York is 25 miles"."""
    return any(story.words[at] == "to" and story.is_capital(at + 1) for at in range(claim.start, claim.at))


def _says_how_far(story: Story, claim: Claim) -> bool:
    """Tell "it is 9 miles from here" from "we drove 9 miles from here" and "9 miles from here to York"."""
    is_driven = Cue.TRAVELLED in claim.verb and not any(
        map(story.is_naming, range(max(claim.verb_at, claim.start), claim.at))
    )
    return not is_driven and "to" not in story.words[claim.at : claim.end]
