"""A claim: an amount that the text mentions, with the cues around it, while its role is being settled."""

from dataclasses import dataclass, field
from decimal import Decimal

from ..entries import METRES, Entry, Kind
from .cues import Cue
from .lexicon import NO_CUES, Cues
from .story import AMOUNTS, Story

LONGEST_PASSAGE = 400
LONGEST_SEQUEL = 40


@dataclass(slots=True)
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

    at: int = -1
    """Its position among the story's words; a table's cell has none."""
    start: int = -1
    """Where its own words begin: at its clause, or after the amount before it in that clause."""
    end: int = -1
    """Where its own words end."""
    leading: Cues = NO_CUES
    """Cues of the phrase that ends at it."""
    trailing: Cues = NO_CUES
    """Cues of the phrase that starts at it."""
    before: Cues = NO_CUES
    after: Cues = NO_CUES
    sequel: Cues = NO_CUES
    """Cues of the following clauses of its sentence, up to the next amount."""
    afterword: Cues = NO_CUES
    """Cues of the following sentences, up to the next amount."""
    names: frozenset[str] = frozenset()
    """The words in its own clause that say what it was for, in the singular."""
    per: tuple[str, ...] = ()
    """What it is a price or a distance per: "night", "way", "each"."""
    explained: set[Cue] = field(default_factory=set)
    """Cues that a rule has accounted for. Any other warning cue nearby leaves it in doubt."""

    @property
    def total(self) -> Decimal:
        return self.amount * self.times

    @property
    def size(self) -> Decimal:
        """The total in a form that compares across units of length."""
        return self.total * METRES[self.unit] if self.kind == "length" else self.total

    def count(self, why: str, *, certain: bool = True) -> None:
        self.counted, self.why, self.certain = True, why, certain

    def leave_out(self, why: str, *, certain: bool = True) -> None:
        self.counted, self.why, self.certain = False, why, certain

    def doubt(self, why: str) -> None:
        if self.certain:
            self.certain = False
            self.why = why if self.counted else self.why

    def as_entry(self, entry_id: int, text: str) -> Entry:
        words = text[self.span[0] : self.span[1]]
        return Entry(
            entry_id, self.kind, words, self.span, self.label, self.passage,
            self.amount, self.unit, self.times, self.counted, self.why, self.certain,
        )  # fmt: skip


def find_claims(story: Story) -> list[Claim]:
    """One claim for each amount of money and each length, in the order of the text."""
    places = [at for at in story.quantities if story.words[at] in AMOUNTS]
    edges = [-1, *places, len(story.words)]
    return [_claim(story, *neighbours) for neighbours in zip(edges, places, edges[2:], strict=False)]


def passage_at(story: Story, at: int) -> str:
    """The sentence that holds this word, or just its clause when the sentence runs on."""
    clause = story.clauses[at]
    for start, end in ((clause.sentence.start, clause.sentence.stop), (clause.start, clause.end)):
        if story.spans[end - 1][1] - story.spans[start][0] <= LONGEST_PASSAGE:
            return story.quote(start, end)
    start, end = story.spans[at]
    return story.text[max(start - LONGEST_PASSAGE // 2, 0) : end + LONGEST_PASSAGE // 2]


def _claim(story: Story, previous: int, at: int, following: int) -> Claim:
    quantity, clause = story.quantities[at], story.clauses[at]
    kind = "money" if quantity.kind == "money" else "length"
    claim = Claim(kind, quantity.value, quantity.unit, quantity.span, passage_at(story, at), at=at)
    claim.start, claim.end = max(clause.start, previous + 1), min(clause.end, following)
    claim.leading, claim.trailing = story.cues_beside(at)
    claim.before, claim.after = story.cues_in(claim.start, at), story.cues_in(at + 1, claim.end)
    upto = story.clauses[following].start if following < len(story.words) else following
    claim.sequel = story.cues_in(clause.end, min(upto, clause.sentence.stop))
    if upto >= clause.sentence.stop:
        # The next amount's own sentence speaks of that amount.
        upto = story.clauses[following].sentence.start if following < len(story.words) else following
        claim.afterword = story.cues_in(
            clause.sentence.stop, min(upto, clause.sentence.stop + LONGEST_SEQUEL)
        )
    return claim
