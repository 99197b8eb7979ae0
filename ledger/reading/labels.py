"""Names what each amount was for: "ball game", "to the museum"."""

import re

from .claims import Claim, are_close
from .cues import Cue
from .lexicon import FILLER, GOODS, MODES, PLAIN_VERBS, RATE_UNITS, VAGUE_GOODS, VEHICLES, singular, words_of
from .story import MONEY, PERCENT, Story

LONGEST_NAME = 6
PURPOSES = words_of("for on in of worth to")
PLACES = words_of("to into around round along through across up down over from on")
PREPOSITIONS = PLACES | words_of("for at in of like with near by behind outside after")
DETERMINERS = words_of("a an the my our some his her their #")
RELATIVES = words_of("which where")
ERRANDS = PLAIN_VERBS | words_of("up out")
DIMENSIONS = words_of("tall high wide deep thick long")
BY_CARD = (["paid", "by"], ["paid", "with"])
_ARRIVAL = re.compile(r"^to (?:the |an? )?")
JOINERS = words_of("and & of - + / to")


def add_labels(story: Story, claims: list[Claim]) -> None:
    for previous, claim in zip([None, *claims], claims, strict=False):
        floor = max(claim.sentence.start, previous.at + 1 if previous and previous.kind == claim.kind else 0)
        name = (_purchase if claim.kind == "money" else _leg)(story, claim, floor)
        if name:
            claim.label = story.quote(name.start, name.stop)
            claim.names = frozenset(singular(story.words[at]) for at in name if story.is_naming(at)) - FILLER
        if claim.kind == "length":
            claim.label = _leg_label(story, claim, name)
        else:
            claim.label = _price_label(story, claim, previous, floor)
            claim.names |= {"tip"} if claim.label == "tip" else set()


def _purchase(story: Story, claim: Claim, floor: int) -> range:
    """In its own clause, else before: a thing that people pay for, and the head of a phrase, come first."""
    # In "$90 a night", the night is not what was bought.
    attached = (
        range(0)
        if claim.per or _follows_its_name(story, claim)
        else _name_from(story, claim.at + 1, claim.end)
    )
    purposes = [_name_from(story, at + 1, claim.end) for at in _where(story, claim, PURPOSES)]
    purposes = [name for name in purposes if not _is_infinitive(story, name)]
    places = [_name_from(story, at + 1, claim.end) for at in _where(story, claim, frozenset({"at"}))]
    heads, others = _names_before(story, claim.start, claim.at)
    ordered = (
        [attached, *heads, *purposes]
        if Cue.PRICED in claim.verb
        else [attached, *purposes[:1], *heads, *purposes]
    )
    if name := _best(story, ordered) or _best(story, [*others, *places]):
        return name
    if story.word(floor) in PURPOSES and floor > claim.sentence.start and story.word(claim.start) == "and":
        # "€18 for the tram and 3 nights at $90": the tram has its price.
        floor = min(story.clauses[floor].end, claim.start)
    heads, others = _names_before(story, floor, claim.start)
    is_relative = story.word(claim.start + 1) in RELATIVES or story.word(claim.start) in RELATIVES | {"and"}
    nearest = sorted([*heads, *others], key=lambda name: -name.start)
    return _best(story, nearest[:1] if is_relative else []) or _best(story, heads) or _best(story, others)


def _follows_its_name(story: Story, claim: Claim) -> bool:
    """In "bus €19 hostel €24", which starts with a name and ends with a price, each name comes first."""
    clause = story.clauses[claim.at]
    last = clause.end - 1 - (not story.word(clause.end - 1).isalnum() and story.word(clause.end - 1) != MONEY)
    return not claim.verb and story.is_naming(claim.at - 1) and story.word(last) == MONEY


def _is_infinitive(story: Story, name: range) -> bool:
    """Tell "$60 to run off copies" from "$6 to park" and "$40 to Leeds"."""
    is_bare = bool(name) and story.word(name.start - 1) == "to" and not story.is_capital(name.start)
    return is_bare and GOODS.isdisjoint(map(singular, story.words[name.start : name.stop]))


def _leg(story: Story, claim: Claim, floor: int) -> range:
    """Where it led, else what it was, else how it was travelled."""
    is_measurement = not claim.trailing.isdisjoint({Cue.SIZE, Cue.EXTENT})
    if story.word(claim.at + 1) in ("home", "back") and "to" not in story.words[claim.at : claim.end]:
        return range(claim.at + 1, claim.at + 2)
    for at in sorted(_where(story, claim, PLACES), key=lambda at: story.words[at] != "to"):
        if not is_measurement and (name := _name_from(story, at + 1, claim.end, skip=ERRANDS)):
            return range(at, name.stop)
    if story.word(claim.at + 1) not in DIMENSIONS and (name := _name_from(story, claim.at + 1, claim.end)):
        return name
    if Cue.TRAVELLED in claim.verb and Cue.HAD not in claim.verb and claim.verb_at >= floor:
        return range(claim.verb_at, claim.verb_at + 1)
    heads, others = _names_before(story, floor, claim.at)
    return next(iter([*heads, *others]), range(0))


def _leg_label(story: Story, claim: Claim, name: range) -> str:
    """Its name in a form that can head a row: "drive" for "drove", "to the zoo" for a zoo 2 miles away."""
    mode = MODES.get(story.word(claim.verb_at), "")
    if len(name) <= 1 and (not name or Cue.TRAVELLED in story.cues[name.start] or claim.label in MODES):
        return MODES.get(claim.label.lower(), mode)
    if story.word(claim.at + 1) in ("further", "farther", "away") and name.stop <= claim.at and claim.names:
        return f"to {'the ' * (story.word(name.start - 1) == 'the')}{claim.label}"
    needs_mode = story.words[name.start] in (PLACES - {"to"}) | {"home", "back"}
    return f"{mode} {claim.label}" if mode and needs_mode else claim.label


def _price_label(story: Story, claim: Claim, previous: Claim | None, floor: int) -> str:
    """Its name, or a better one from what comes before it."""
    if story.word(claim.verb_at) == "tipped" and claim.verb_at >= claim.start:
        return "tip"
    if previous and previous.kind == "length" and claim.at - previous.at <= LONGEST_NAME:
        is_fare = story.word(claim.at - 1) == "for" and claim.label in previous.label
        vehicles = (story.words[at] for at in range(floor, previous.at) if story.words[at] in VEHICLES)
        if is_fare and (vehicle := next(vehicles, "")):
            return f"{vehicle} {previous.label}" if previous.label.startswith("to ") else vehicle
    # After "3 miles to the zoo", "tickets" are "zoo tickets".
    if previous and previous.label.startswith("to ") and are_close(previous, claim):
        place = _ARRIVAL.sub("", previous.label)
        if claim.names <= VAGUE_GOODS and place.split()[0] not in PLAIN_VERBS:
            return f"{place} {claim.label.lower()}".strip()
    return "lodging" if claim.per == "night" and claim.names.isdisjoint(GOODS) else claim.label


def _best(story: Story, names: list[range]) -> range:
    best = range(0)
    for name in names:
        words = story.words[name.start : name.stop]
        is_a_means = (
            story.word(name.start - 1) == PERCENT or story.words[name.start - 2 : name.start] in BY_CARD
        )
        if is_a_means or all(word in FILLER or word in RATE_UNITS or len(word) == 1 for word in words):
            continue
        if not GOODS.isdisjoint(map(singular, words)):
            return name
        best = best or name
    return best


def _where(story: Story, claim: Claim, words: frozenset[str]) -> list[int]:
    return [at for at in range(claim.at + 1, claim.end) if story.words[at] in words]


def _name_from(story: Story, start: int, limit: int, skip: frozenset[str] = frozenset()) -> range:
    while start < limit and (story.words[start] in DETERMINERS or story.words[start] in skip):
        start += 1
    end, limit = start, min(limit, start + LONGEST_NAME)
    while end < limit and story.is_naming(end):
        end += 1
        if story.word(end) in JOINERS:
            # "Coffee and a muffin" is one name.
            joined = end + 1 + (story.words[end] == "and" and story.word(end + 1) in ("a", "an"))
            end = joined if joined < limit and story.is_naming(joined) else end
    return range(start, end)


def _names_before(story: Story, floor: int, end: int) -> tuple[list[range], list[range]]:
    """The names in a stretch, the last first: those that head a phrase, and those after a preposition."""
    heads: list[range] = []
    others: list[range] = []
    at = floor
    while at < end:
        if not story.is_naming(at):
            at += 1
            continue
        name = _name_from(story, at, end)
        before = story.word(at - 1 - (story.word(at - 1) in DETERMINERS))
        (others if before in PREPOSITIONS or before in ("be", "is") else heads).append(name)
        at = name.stop
    return heads[::-1], others[::-1]
