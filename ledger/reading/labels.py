"""Names what each amount was for: "ball game", "to the museum"."""

from .claims import Claim, are_close
from .cues import Cue
from .lexicon import FILLER, GOODS, RATE_UNITS, VAGUE_GOODS, singular, words_of
from .story import Story

LONGEST_NAME = 6
PURPOSES = words_of("for on in of worth to")
PLACES = words_of("to into around round along through across up down over from on")
PREPOSITIONS = PLACES | words_of("for at in of like with near by behind outside after")
DETERMINERS = words_of("a an the my our some his her their #")
JOINERS = words_of("and & of - + / to")


def add_labels(story: Story, claims: list[Claim]) -> None:
    for previous, claim in zip([None, *claims], claims, strict=False):
        floor = max(claim.sentence.start, previous.at + 1 if previous and previous.kind == claim.kind else 0)
        name = (_purchase if claim.kind == "money" else _leg)(story, claim, floor)
        if name:
            claim.label = story.quote(name.start, name.stop)
            claim.names = frozenset(singular(story.words[at]) for at in name if story.is_naming(at)) - FILLER
        if (
            claim.kind == "length"
            and story.word(claim.at + 1) in ("further", "farther", "away")
            and name.stop <= claim.at
            and claim.names
        ):
            claim.label = f"to {'the ' * (story.word(name.start - 1) == 'the')}{claim.label}"
        elif previous and claim.kind == "money":
            _borrow_place(claim, previous)


def _purchase(story: Story, claim: Claim, floor: int) -> range:
    """In its own clause, else before: a thing that people pay for, and the head of a phrase, come first."""
    # In "$90 a night", the night is not what was bought.
    attached = range(0) if claim.per else _name_from(story, claim.at + 1, claim.end)
    purposes = [_name_from(story, at + 1, claim.end) for at in _where(story, claim, PURPOSES)]
    heads, others = _names_before(story, claim.start, claim.at)
    ordered = (
        [attached, *heads, *purposes]
        if Cue.PRICED in claim.verb
        else [attached, *purposes[:1], *heads, *purposes]
    )
    if name := _best(story, ordered) or _best(story, others):
        return name
    heads, others = _names_before(story, floor, claim.start)
    is_relative = story.word(claim.start + 1) in ("which", "where") or story.word(claim.start) in (
        "which",
        "where",
        "and",
    )
    nearest = sorted([*heads, *others], key=lambda name: -name.start)
    return _best(story, nearest[:1] if is_relative else []) or _best(story, heads) or _best(story, others)


def _leg(story: Story, claim: Claim, floor: int) -> range:
    """Where it led, else what it was, else how it was travelled."""
    for at in sorted(_where(story, claim, PLACES), key=lambda at: story.words[at] != "to"):
        if name := _name_from(story, at + 1, claim.end):
            return range(at, name.stop)
    if story.word(claim.at + 1) in ("home", "back"):
        return range(claim.at + 1, claim.at + 2)
    if name := _name_from(story, claim.at + 1, claim.end):
        return name
    if Cue.TRAVELLED in claim.verb and Cue.HAD not in claim.verb and claim.verb_at >= floor:
        return range(claim.verb_at, claim.verb_at + 1)
    heads, others = _names_before(story, floor, claim.at)
    return next(iter([*heads, *others]), range(0))


def _borrow_place(claim: Claim, previous: Claim) -> None:
    """After "3 miles to the zoo", "tickets" are "zoo tickets"."""
    if previous.label.startswith("to ") and are_close(previous, claim) and claim.names <= VAGUE_GOODS:
        place = previous.label.removeprefix("to ").removeprefix("the ")
        claim.label = f"{place} {claim.label.lower()}".strip()


def _best(story: Story, names: list[range]) -> range:
    best = range(0)
    for name in names:
        words = story.words[name.start : name.stop]
        if all(word in FILLER or word in RATE_UNITS for word in words):
            continue
        if not GOODS.isdisjoint(map(singular, words)):
            return name
        best = best or name
    return best


def _where(story: Story, claim: Claim, words: frozenset[str]) -> list[int]:
    return [at for at in range(claim.at + 1, claim.end) if story.words[at] in words]


def _name_from(story: Story, start: int, limit: int) -> range:
    while start < limit and story.words[start] in DETERMINERS:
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
