"""Names what each amount was for: "ball game", "to the museum"."""

from .claims import Claim, are_close
from .cues import Cue
from .lexicon import FILLER, GOODS, RATE_UNITS, VAGUE_GOODS, singular
from .story import NUMBER, Story

LONGEST_NAME = 5
PURPOSES = ("for", "on", "in", "of", "worth")
PLACES = ("to", "into", "around", "round", "along", "through", "across", "up", "down", "over", "from", "on")
DETERMINERS = frozenset({"a", "an", "the", "my", "our", "some", "his", "her", "their", NUMBER})
JOINERS = frozenset({"and", "&", "of", "-", "+", "/", "to"})


def add_labels(story: Story, claims: list[Claim]) -> None:
    for previous, claim in zip([None, *claims], claims, strict=False):
        floor = previous.at + 1 if previous and previous.kind == claim.kind else 0
        if claim.kind == "money":
            name = _purchase(story, claim, max(floor, claim.sentence.start))
        else:
            name = _leg(story, claim, max(floor, claim.sentence.start))
        claim.label = story.quote(name.start, name.stop) if name else ""
        claim.names = frozenset(singular(story.words[at]) for at in name if story.is_naming(at)) - FILLER
        if previous and claim.kind == "money":
            _borrow_place(claim, previous)


def _purchase(story: Story, claim: Claim, floor: int) -> range:
    """The nearest name that holds something people pay for, else the nearest name."""
    attached = _name_from(story, claim.at + 1, claim.end)
    purposes = [_name_from(story, at + 1, claim.end) for at in _where(story, claim, (*PURPOSES, "to"))]
    nearest = [attached, *_names_before(story, claim.start, claim.at), *purposes]
    if _is_goods(story, attached) or story.word(claim.at + 1) in PURPOSES[:3]:
        nearest = [attached, *purposes[:1], *nearest] if Cue.PRICED not in claim.before else nearest
    nearest = [name for name in nearest if name and not _is_filler(story, name)]
    names = nearest or [
        name for name in _names_before(story, floor, claim.start) if not _is_filler(story, name)
    ]
    return next((name for name in names if _is_goods(story, name)), names[0] if names else range(0))


def _leg(story: Story, claim: Claim, floor: int) -> range:
    """Where it led, else what it was, else how it was travelled."""
    places = _where(story, claim, PLACES)
    for at in sorted(places, key=lambda at: story.words[at] != "to"):
        if name := _name_from(story, at + 1, claim.end):
            return range(at, name.stop)
    if name := _name_from(story, claim.at + 1, claim.end):
        return name
    if story.word(claim.at + 1) in ("home", "back"):
        return range(claim.at + 1, claim.at + 2)
    verbs = (at for at in range(claim.at - 1, claim.start - 1, -1) if Cue.TRAVELLED in story.cues[at])
    fallback = [range(at, at + 1) for at in verbs if Cue.HAD not in story.cues[at]]
    return next(iter(fallback or _names_before(story, floor, claim.at)), range(0))


def _borrow_place(claim: Claim, previous: Claim) -> None:
    """After "3 miles to the zoo", "tickets" are "zoo tickets"."""
    if previous.label.startswith("to ") and are_close(previous, claim) and claim.names <= VAGUE_GOODS:
        place = previous.label.removeprefix("to ").removeprefix("the ")
        claim.label = f"{place} {claim.label.lower()}".strip()


def _where(story: Story, claim: Claim, words: tuple[str, ...]) -> list[int]:
    return [at for at in range(claim.at + 1, claim.end) if story.words[at] in words]


def _name_from(story: Story, start: int, limit: int) -> range:
    while start < limit and story.words[start] in DETERMINERS:
        start += 1
    end = start
    while end < min(limit, start + LONGEST_NAME) and (
        story.is_naming(end) or (end > start and _joins(story, end))
    ):
        end += 1
    return range(start, end - (end > start and not story.is_naming(end - 1)))


def _names_before(story: Story, floor: int, end: int) -> list[range]:
    """The names in a stretch, the last first."""
    names, at = [], floor
    while at < end:
        name = _name_from(story, at, end) if story.is_naming(at) else None
        names += [name] if name else []
        at = name.stop if name else at + 1
    return names[::-1]


def _joins(story: Story, at: int) -> bool:
    return story.words[at] in JOINERS and story.is_naming(at + 1)


def _is_goods(story: Story, name: range) -> bool:
    return any(singular(story.words[at]) in GOODS for at in name)


def _is_filler(story: Story, name: range) -> bool:
    return all(story.words[at] in FILLER or story.words[at] in RATE_UNITS for at in name)
