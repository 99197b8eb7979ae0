"""A text as words, their cues, and the clauses and sentences that they form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...quantities import Quantity
from .cues import Cue
from .lexicon import HEDGES, NO_CUES, SMALL_WORDS, Cues, lexicon

MONEY, LENGTH, NUMBER, PERCENT, MEASURE = "<money>", "<length>", "#", "<percent>", "<measure>"
STAND_INS = {"money": MONEY, "length": LENGTH, "number": NUMBER, "percent": PERCENT}
AMOUNTS = frozenset({MONEY, LENGTH})

WORD = re.compile(r"[^\W\d_]+(?:['’&][^\W\d_]+)?|\d+|\n|\S")
FULL_STOPS = frozenset(".!?\n…")
PAUSES = frozenset(",;:()[]|—–•→")
ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "st", "mt", "ft", "approx", "incl", "vs", "reg", "a", "p"}
)
VERBS = frozenset({Cue.PAID, Cue.HAD, Cue.PRICED, Cue.PRESENT, Cue.TRAVELLED, Cue.QUOTED, Cue.SKIPPED})

# Text without punctuation is cut here, so that every rule looks at a bounded stretch.
LONGEST_CLAUSE, LONGEST_SENTENCE = 30, 90
LONGEST_PHRASE = 5


@dataclass(slots=True)
class Clause:
    start: int
    end: int
    sentence: range
    """The positions of its sentence's words."""


@dataclass(slots=True)
class Story:
    """Lists that run in parallel, one item a word. A quantity is one word, such as `MONEY`."""

    text: str
    words: list[str] = field(default_factory=list)
    spans: list[tuple[int, int]] = field(default_factory=list)
    cues: list[Cues] = field(default_factory=list)
    """A phrase's cues stand at its first word."""
    clauses: list[Clause] = field(default_factory=list)
    quantities: dict[int, Quantity] = field(default_factory=dict)
    within_phrase: set[int] = field(default_factory=set)

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def cues_in(self, start: int, end: int) -> Cues:
        return NO_CUES.union(*self.cues[max(start, 0) : end])

    def quote(self, start: int, end: int) -> str:
        """The text of these words, as written."""
        return self.text[self.spans[start][0] : self.spans[end - 1][1]].strip()

    def cues_beside(self, at: int) -> tuple[Cues, Cues]:
        """The cues of the phrases that end at this amount, and of those that start at it."""
        known = lexicon()
        backwards = self.words[max(at - LONGEST_PHRASE, 0) : at][::-1]
        before = known.before.longest(backwards)[0]
        if backwards and backwards[0] in HEDGES:
            before |= known.before.longest(word for word in backwards if word not in HEDGES)[0]
        return before, known.after.longest(self.words[at + 1 : at + LONGEST_PHRASE])[0]

    def is_naming(self, at: int) -> bool:
        """Whether this word could be part of a name for something."""
        word = self.word(at)
        return word[:1].isalpha() and word not in SMALL_WORDS and self.cues[at].isdisjoint(VERBS)


def read_story(text: str, quantities: Sequence[Quantity]) -> Story:
    story = Story(text)
    _split_words(story, quantities)
    _mark_cues(story)
    start = 0
    while start < len(story.words):
        start = _add_sentence(story, start)
    return story


def _split_words(story: Story, quantities: Sequence[Quantity]) -> None:
    def add_words(start: int, end: int) -> None:
        for match in WORD.finditer(story.text, start, end):
            story.words.append(match[0].lower().replace("’", "'"))
            story.spans.append(match.span())

    position = 0
    for quantity in quantities:
        add_words(position, quantity.span[0])
        story.quantities[len(story.words)] = quantity
        story.words.append(STAND_INS.get(quantity.kind, MEASURE))
        story.spans.append(quantity.span)
        position = quantity.span[1]
    add_words(position, len(story.text))


def _mark_cues(story: Story) -> None:
    phrases, words = lexicon().anywhere, story.words
    story.cues = [NO_CUES] * len(words)
    for at, word in enumerate(words):
        if word in phrases.following and at not in story.within_phrase:
            story.cues[at], length = phrases.longest(words[at : at + LONGEST_PHRASE])
            if length > 1:
                story.within_phrase.update(range(at + 1, at + length))


def _add_sentence(story: Story, start: int) -> int:
    """Split the sentence that starts here into clauses, and return where it ends."""
    limit = min(start + LONGEST_SENTENCE, len(story.words))
    stops = (at for at in range(start, limit) if story.words[at] in FULL_STOPS and _ends_sentence(story, at))
    sentence = range(start, next(stops, limit - 1) + 1)
    clause, has_amount, has_verb = Clause(start, sentence.stop, sentence), False, False
    for at in sentence:
        if at > clause.start and _opens_clause(story, at, clause, has_amount, has_verb):
            clause.end = at
            clause, has_amount, has_verb = Clause(at, sentence.stop, sentence), False, False
        story.clauses.append(clause)
        has_amount = has_amount or story.words[at] in AMOUNTS
        has_verb = has_verb or not story.cues[at].isdisjoint(VERBS)
    return sentence.stop


def _ends_sentence(story: Story, at: int) -> bool:
    following = story.word(at + 1)
    if story.words[at] == "\n":
        return True
    if following in FULL_STOPS or following == ")":
        return False
    return story.words[at] != "." or story.word(at - 1) not in ABBREVIATIONS


def _opens_clause(story: Story, at: int, clause: Clause, has_amount: bool, has_verb: bool) -> bool:
    word, cues = story.words[at], story.cues[at]
    if word in PAUSES or at - clause.start >= LONGEST_CLAUSE:
        return at not in story.within_phrase
    if word == "-":
        start, end = story.spans[at]
        return story.text[start - 1 : start].isspace() and story.text[end : end + 1].isspace()
    if not cues:
        return False
    if Cue.TURN in cues or Cue.ASIDE in cues:
        return story.words[at - 1] not in PAUSES or at - 1 > clause.start
    # "Coffee and a muffin" is one thing; "drove home and paid" is two.
    return Cue.LINK in cues and (has_amount or has_verb)
