"""Split bills: only the writer's share is spent."""

from decimal import Decimal

from ...quantities.formatting import format_number, rounded
from .claims import Claim, are_close, later
from .cues import Cue
from .lexicon import GOODS, singular
from .story import Story

SHARING = frozenset(
    {Cue.SHARED, Cue.EACH, Cue.OWN_SHARE, Cue.REPEATED, Cue.TOTAL, Cue.ALREADY_IN, Cue.OTHERS}
)


def settle_shares(story: Story, claims: list[Claim]) -> None:
    for index, whole in enumerate(claims):
        if whole.kind != "money" or whole.amount <= 0:
            continue
        following = next(iter(later(claims, index)), None)
        if following and _is_share(story, whole, following):
            is_plain = _is_even_part(following, whole) or (whole.certain and not whole.counted)
            whole.leave_out("the whole of a shared bill", certain=is_plain)
            following.label, following.per = whole.label, ""
            following.times = Decimal(1)
            following.count("your share")
            following.explained |= SHARING
        elif whole.counted and Cue.SHARED in whole.around and (ways := _ways(story, whole)):
            whole.times /= ways
            whole.count(f"split {format_number(ways)} ways, so one share is counted", certain=False)


def _is_share(story: Story, whole: Claim, part: Claim) -> bool:
    if not are_close(whole, part) or not 0 < part.amount < whole.total or part.unit != whole.unit:
        return False
    if not part.own.isdisjoint({Cue.REFUNDED, Cue.RETURNED, Cue.DISCOUNT}):
        return False
    is_same_thing = part.names.isdisjoint(GOODS) or bool(part.names & whole.names)
    lead = story.words[max(part.at - 4, 0) : part.at - 1]
    if lead == ["of", "which", "i"] and story.word(part.at + 1) in (".", ","):
        return story.word(part.at - 1) in ("paid", "covered", "owed")
    if Cue.OWN_SHARE in part.own:
        # "The flight was $140, my piece of the room $85" is a share of something else.
        named = {singular(word) for word in story.words[part.start : part.end]} & GOODS
        if named and named.isdisjoint(whole.names) and not _is_even_part(part, whole):
            return False
        return is_same_thing and (whole.sentence == part.sentence or Cue.OWN_SHARE not in whole.own)
    start, end = whole.reach.start, part.end
    is_shared = Cue.SHARED in story.cues_in(start, end)
    if not is_same_thing or not (is_shared or "us" in story.words[start:end]):
        return False
    counts = [*filter(None, map(story.number, range(start, end))), *[2] * is_shared]
    return any(abs(part.amount * count - whole.total) < 1 for count in counts)


def _is_even_part(part: Claim, whole: Claim) -> bool:
    ways = round(whole.total / part.amount)
    return ways > 1 and abs(part.amount * ways - whole.total) < 1


def _ways(story: Story, claim: Claim) -> Decimal | None:
    for at in range(claim.start, claim.reach.stop):
        if story.word(at + 1) == "ways" or story.words[at + 1 : at + 3] == ["of", "us"]:
            return story.number(at)
        if story.words[at] in ("half", "halves", "dutch", "middle"):
            return Decimal(2)
        if 0 < (part := story.number(at) or Decimal(0)) < 1:
            return rounded(1 / part, 2)
    return None
