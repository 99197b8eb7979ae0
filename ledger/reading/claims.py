"""A claim: an amount that the text mentions, with the cues around it, while its role is being settled."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from heapq import nlargest

from ...quantities.unit_names import METRES
from ..entries import Entry, Kind
from .cues import Cue
from .lexicon import NO_CUES, Cues
from .signs import Sign
from .story import AMOUNTS, MONEY, NUMBER, VERBS, Story

LONGEST_PASSAGE = 400
PLAIN = frozenset({Cue.PAID, Cue.BILLED, Cue.HAD, Cue.PRICED, Cue.TRAVELLED})
MOODS = frozenset({Cue.SKIPPED, Cue.SUPPOSED, Cue.PLANNED})
UNREAL = MOODS | {Cue.FUTURE}
CARRIED = VERBS | {Cue.FUTURE, Cue.BUDGET}
LONGEST_HEADING = 5
NEARBY = 12
"""How many claims back a rule looks, which keeps reading linear."""


@dataclass(slots=True, eq=False)
class Claim:
    kind: Kind
    amount: Decimal
    unit: str
    span: tuple[int, int]
    passage: str
    label: str = ""
    times: Decimal = Decimal(1)
    counted: bool = True
    why: str = ""
    certain: bool = True
    names: frozenset[str] = frozenset()
    """The words that say what it was for, in the singular."""
    per: str = ""
    """What it is a price or a distance per: "night", "way", "each"."""
    is_percentage: bool = False
    remark: str = ""

    at: int = -1
    """Its position among the story's words; a table's cell has none."""
    sentence: range = range(0)
    start: int = -1
    """Where its own words begin: at its clause, or after the amount before it in that clause."""
    end: int = -1
    leading: Cues = NO_CUES
    """Cues of the phrase that ends at it."""
    trailing: Cues = NO_CUES
    """Cues of the phrase that starts at it."""
    before: Cues = NO_CUES
    """Cues from its verb's subject up to it. That verb may be a clause back: "skipped the tour ($40)"."""
    after: Cues = NO_CUES
    """Cues of the rest of its own words."""
    sequel: Cues = NO_CUES
    """Cues of the following clauses of its sentence, up to the next amount's."""
    afterword: Cues = NO_CUES
    """Cues of the next sentence, up to the clause of an amount."""
    heading: Cues = NO_CUES
    """Cues of the heading that it is listed under: "Skipped:"."""
    own: Cues = NO_CUES
    """All of those but the sequel and the afterword."""
    around: Cues = NO_CUES
    """Its own cues and the sequel."""
    verb: Cues = NO_CUES
    """Cues of the verb that governs it, which an item of a list shares with the one before."""
    verb_at: int = -1
    is_anothers: bool = False
    """Whether that verb's subject is someone other than the writer."""
    is_past_mood: bool = False
    """Whether a "would" or a "planned" comes before that verb, but does not govern it."""
    reach: range = range(0)
    """The clauses of its sentence that belong to no other amount."""
    opens_story: bool = False
    """Whether it is in the first sentence that has an amount."""
    next_at: int = -1
    """The next amount of its sentence, or else that sentence's end."""
    scale: Decimal = Decimal(0)
    """How many times the largest other amount of its pot it is; zero if there is no other."""
    signs: set[Sign] = field(default_factory=set)
    explained: set[str] = field(default_factory=set)
    """Cues that a rule has accounted for. Any other warning cue nearby leaves it in doubt."""

    @property
    def total(self) -> Decimal:
        return self.amount * self.times

    @property
    def size(self) -> Decimal:
        """The total in a form that compares across units of length."""
        return self.total * METRES[self.unit] if self.kind == "length" else self.total

    @property
    def is_dear(self) -> bool:
        """Whether it is like most prices that are told of but not paid: whole, and the story's largest."""
        return self.scale > 1 and not self.amount % 1

    @property
    def is_worked_on(self) -> bool:
        """Whether a rule has multiplied, shared, corrected or refunded it."""
        return bool(self.explained - {Cue.ALREADY_IN})

    @property
    def pot(self) -> str:
        """What it adds up with: its currency, or every length."""
        return self.unit if self.kind == "money" else self.kind

    def count(self, why: str, *, certain: bool = True) -> None:
        self.counted, self.why, self.certain = True, why, certain

    def leave_out(self, why: str, *, certain: bool = True) -> None:
        self.counted, self.why, self.certain = False, why, certain

    def doubt(self, why: str) -> None:
        if self.certain:
            self.certain = False
            self.why = why if self.counted else self.why

    def as_entry(self, entry_id: int, words: str) -> Entry:
        return Entry(
            entry_id, self.kind, words, self.span, self.label, self.passage,
            self.amount, self.unit, self.times, self.counted, self.why, self.certain,
            remark=self.remark,
        )  # fmt: skip


def find_claims(story: Story) -> list[Claim]:
    """One claim for each amount of money and each length, in the order of the text."""
    places = [at for at in story.quantities if story.words[at] in AMOUNTS]
    edges = [-1, *places, len(story.words)]
    claims: list[Claim] = []
    for previous, at, following in zip(edges, places, edges[2:], strict=False):
        claim = _place(story, previous, at, following)
        claim.opens_story = places[0] in claim.sentence
        _read_before(story, claim, claims[-1] if claims and previous >= claim.sentence.start else None)
        _read_after(story, claim, following)
        claims.append(claim)
    if ":" in story.words:
        _read_headings(story, claims)
    return claims


def _read_headings(story: Story, claims: list[Claim]) -> None:
    """A heading on its own line holds until a blank line or the next one; any other, for its sentence."""
    places = {claim.at: claim for claim in claims}
    heading, ends = NO_CUES, 0
    for at, word in enumerate(story.words):
        if (
            word == ":"
            and at
            and story.word(at + 1) != NUMBER
            and (story.word(at + 1) == "\n" or at >= ends or ends < len(story.words))
        ):
            heading = story.cues_in(max(story.clauses[at - 1].start, at - LONGEST_HEADING), at)
            ends = len(story.words) if story.word(at + 1) == "\n" else story.clauses[at].sentence.stop
            if at + 1 in places:
                ends = at
        elif word == "\n" and story.word(at + 1) == "\n" and story.word(at - 1) != ":":
            ends = at
        elif at < ends and at in places:
            places[at].heading = heading


def by_pot(claims: list[Claim]) -> Iterable[list[Claim]]:
    """The counted claims, in groups that add up together."""
    pots: dict[str, list[Claim]] = {}
    for claim in claims:
        if claim.counted:
            pots.setdefault(claim.pot, []).append(claim)
    return pots.values()


def measure_scales(claims: list[Claim]) -> None:
    largest = {pot[0].pot: nlargest(2, pot, key=lambda claim: claim.size) for pot in by_pot(claims)}
    for claim in claims:
        other = next((other.size for other in largest.get(claim.pot, ()) if other is not claim), 0)
        claim.scale = claim.size / claim.times / other if other > 0 and claim.times else Decimal(0)


def earlier(claims: list[Claim], index: int) -> list[Claim]:
    """The claims of the same kind shortly before this one, nearest first."""
    kind = claims[index].kind
    return [claim for claim in claims[max(index - NEARBY, 0) : index][::-1] if claim.kind == kind]


def later(claims: list[Claim], index: int) -> list[Claim]:
    kind = claims[index].kind
    return [claim for claim in claims[index + 1 : index + NEARBY] if claim.kind == kind]


def are_close(first: Claim, second: Claim) -> bool:
    """Whether the second is in the first one's sentence or the next."""
    return second.sentence.start <= first.sentence.stop


def remarks_on(story: Story, claim: Claim) -> range:
    """The words that may still be about it: its sequel, and the next sentence if that has no amount."""
    following = story.next_sentence(claim.at) if claim.next_at == claim.sentence.stop else None
    reads_on = following and AMOUNTS.isdisjoint(story.words[following.start : following.stop])
    return range(claim.end, following.stop if following and reads_on else claim.reach.stop)


def passage_at(story: Story, at: int) -> str:
    """The sentence that holds this word, or the text around it when the sentence runs on."""
    sentence = story.clauses[at].sentence
    if story.spans[sentence[-1]][1] - story.spans[sentence[0]][0] <= LONGEST_PASSAGE:
        return story.quote(sentence.start, sentence.stop)
    start, end = story.spans[at]
    return story.text[max(start - LONGEST_PASSAGE // 2, 0) : end + LONGEST_PASSAGE // 2]


def _place(story: Story, previous: int, at: int, following: int) -> Claim:
    quantity, clause = story.quantities[at], story.clauses[at]
    kind = "money" if story.words[at] == MONEY else "length"
    claim = Claim(kind, quantity.value, quantity.unit, quantity.span, passage_at(story, at))
    claim.at, claim.sentence, claim.per = at, clause.sentence, quantity.per or ""
    claim.start, claim.end = max(clause.start, previous + 1), min(clause.end, following)
    claim.next_at = min(following, clause.sentence.stop)
    floor = (
        min(story.clauses[previous].end, claim.start) if previous in claim.sentence else claim.sentence.start
    )
    ceiling = story.clauses[following].start if following in claim.sentence else claim.sentence.stop
    claim.reach = range(floor, max(ceiling, claim.end))
    return claim


def _read_before(story: Story, claim: Claim, previous: Claim | None) -> None:
    start = _governed_from(story, claim)
    claim.before = story.cues_in(start, claim.at)
    if not claim.before.isdisjoint(VERBS):
        verb = next(at for at in range(claim.at - 1, start - 1, -1) if not story.cues[at].isdisjoint(VERBS))
        claim.verb, claim.verb_at = story.cues[verb], verb
        is_run = claim.kind == "length" and story.words[verb] == "ran"
        is_a_price = not is_run and not claim.verb.isdisjoint({Cue.PRICED, Cue.BILLED})
        is_for_us = is_a_price or story.word(verb + 1) in ("me", "us")
        claim.is_anothers = not is_for_us and story.is_anothers(verb)
        if story.word(verb - 1) == "and" and verb > claim.sentence.start + 1:
            # "We'd have walked 9 miles and paid $40."
            claim.before |= story.cues_in(story.clauses[verb - 2].start, verb) & {Cue.SUPPOSED}
        claim.is_past_mood = not UNREAL.isdisjoint(claim.before) and _is_plain_past(story, claim)
    elif previous and _goes_on_a_list(story, previous, claim):
        claim.verb, claim.is_anothers = previous.verb, previous.is_anothers
        claim.before |= previous.before & CARRIED
        if story.words[claim.at - 2 : claim.at] == ["and", "the"]:
            claim.before |= previous.before & {Cue.REFUNDED}
        claim.is_past_mood = previous.is_past_mood


def _is_plain_past(story: Story, claim: Claim) -> bool:
    """Whether its own verb is past a mood's reach: "the one motel that would take dogs charged $90"."""
    at = claim.verb_at
    if claim.verb.isdisjoint({Cue.PRICED, Cue.BILLED}) or story.word(at - 1) in ("have", "to"):
        return False
    if story.words[claim.sentence[-1]] == "?":
        return True
    return "if" not in story.words[claim.start : at] and UNREAL.isdisjoint(story.cues_in(at - 2, claim.at))


def _read_after(story: Story, claim: Claim, following: int) -> None:
    claim.leading, claim.trailing = story.cues_beside(claim.at)
    claim.after = story.cues_in(claim.at + 1, claim.end)
    claim.sequel = story.cues_in(claim.end, claim.reach.stop)
    claim.own = claim.before.union(claim.leading, claim.trailing, claim.after)
    claim.around = claim.own | claim.sequel
    if following not in claim.sentence and (sentence := story.next_sentence(claim.at)):
        ceiling = story.clauses[following].start if following in sentence else sentence.stop
        claim.afterword = story.cues_in(sentence.start, ceiling)


def _governed_from(story: Story, claim: Claim) -> int:
    """Where the words that govern an amount begin."""
    start = claim.start
    # In "$9 on tea, which I did not need, and $5 on cake", the list goes on past the aside.
    opening = story.cues_in(claim.reach.start, claim.reach.start + 2)
    is_past_an_aside = Cue.ASIDE in opening and "and" in story.words[start : start + 2]
    while start > claim.reach.start and not is_past_an_aside and not story.first_verb(start, claim.at):
        # A list's heading, or a remark in brackets, governs no item that has a name of its own.
        if story.words[start] in ":)" and any(map(story.is_naming, range(start, claim.at))):
            break
        if "because" in story.words[start : start + 2] and "of" not in story.words[start : start + 3]:
            break
        start = story.clauses[start - 1].start
    # In "instead of a taxi we paid $3", the taxi is over by "we". Not so in "if we paid $3".
    for at in range(claim.at - 1, start, -1):
        if Cue.WRITER in story.cues[at] and Cue.SUPPOSED not in story.cues[at - 1]:
            return at
    return start


def _goes_on_a_list(story: Story, previous: Claim, claim: Claim) -> bool:
    """Whether it shares a verb: "paid $5 for tea and $3 for cake". A refusal carries only over "and"."""
    if Cue.TURN in claim.before:
        return False
    clause = story.clauses[claim.at]
    is_joined = clause is story.clauses[previous.at] or story.words[clause.start] in ("and", "plus", "or")
    # The "$58" in "were to sail 22 miles, at $58" has nothing else to be the price of.
    is_apposed = previous.kind != claim.kind and story.words[claim.start : claim.at] in ([","], [",", "at"])
    return (
        is_joined
        or is_apposed
        or (previous.before & CARRIED <= PLAIN and not previous.verb.isdisjoint(PLAIN))
    )
