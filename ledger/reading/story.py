"""A text as words, their cues, and the clauses and sentences that they form."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal

from ...quantities import Quantity
from ...quantities.numbers import is_label
from .cues import Cue
from .lexicon import (
    ARTICLES,
    GOODS,
    HEDGES,
    NO_CUES,
    PLAIN_VERBS,
    SMALL_WORDS,
    Cues,
    lexicon,
    singular,
    words_of,
)

MONEY, LENGTH, NUMBER, PERCENT, MEASURE = "<money>", "<length>", "#", "<percent>", "<measure>"
STAND_INS = {"money": MONEY, "length": LENGTH, "number": NUMBER, "percent": PERCENT}
AMOUNTS = frozenset({MONEY, LENGTH})

WORD = re.compile(r"[^\W\d_]+(?:['&][^\W\d_]+)?|\d+|\n|\S")
WRAPPED_LINE = re.compile(r"\n(?<=[^\n]{55}\n)(?:(?<=[a-z,]\n)|(?<=[a-z,] \n))(?=[a-z$£€\d])")
ADVERB = re.compile(r"\w{5,}ly")
ADVERB_ENDINGS = (
    "ally",
    "antly",
    "ently",
    "edly",
    "ingly",
    "ously",
    "fully",
    "ively",
    "ately",
    "adly",
    "ppily",
)
FULL_STOPS = frozenset(".!?\n…")
PAUSES = frozenset(",;:()[]|—–•→")
ABBREVIATIONS = words_of("mr mrs ms dr st mt ft approx incl vs reg a p")
VERBS = frozenset(
    {Cue.PAID, Cue.HAD, Cue.PRICED, Cue.PRESENT, Cue.TRAVELLED, Cue.QUOTED, Cue.SKIPPED, Cue.ADMIRED}
    | {Cue.SUPPOSED, Cue.PLANNED, Cue.BILLED, Cue.ACTED, Cue.SAID}
)
UNKNOWN_VERB = frozenset({Cue.ACTED})
NO_NAME = VERBS | {Cue.TOTAL, Cue.GRAND_TOTAL, Cue.CORRECTED, Cue.REVISED, Cue.NEGATED, Cue.TURN, Cue.ASIDE}

ADVERBS = words_of(
    "already also just even then had has kindly very still once only finally actually later both all really"
)
NOT_BEFORE_A_VERB = words_of("to the a my our of for #")
BEFORE_A_PLACE = words_of("the in at to on from")
NOT_PEOPLE = words_of(
    "mastercard amex paypal venmo apple cash monday tuesday wednesday thursday friday saturday sunday"
)
SUBJECTS = words_of("i we he she they")

# Text without punctuation is cut here, so that every rule looks at a bounded stretch.
LONGEST_CLAUSE, LONGEST_SENTENCE = 30, 90
LONGEST_PHRASE = 5
MOST_DIGITS = 12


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
    within_phrase: dict[int, int] = field(default_factory=dict)
    """For each later word of a phrase, where the phrase starts."""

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
        if not word[:1].isalpha():
            return False
        # The end of "light-up" or "lay-by".
        if at > 1 and self.words[at - 1] == "-" and self.spans[at - 2][1] + 1 == self.spans[at][0]:
            return self.words[at - 2].isalpha()
        if word in SMALL_WORDS or word in PLAIN_VERBS or word.endswith(ADVERB_ENDINGS):
            return False
        return self.cues[self.within_phrase.get(at, at)].isdisjoint(NO_NAME)

    def is_unknown(self, at: int) -> bool:
        """Whether this word is none that the reader knows, and no proper name."""
        word = self.words[at]
        if word in SMALL_WORDS or not word.isalpha() or self.cues[at] or at in self.within_phrase:
            return False
        return singular(word) not in GOODS and not self.is_capital(at)

    def is_capital(self, at: int) -> bool:
        return self.text[self.spans[at][0]].isupper()

    def first_verb(self, start: int, end: int) -> Cues:
        """The cues of the first verb among these words."""
        for cues in self.cues[start:end]:
            if not cues.isdisjoint(VERBS):
                return cues
        return NO_CUES

    def next_sentence(self, at: int) -> range:
        """The sentence after the one that holds this word; empty if there is none."""
        end = self.clauses[at].sentence.stop
        return self.clauses[end].sentence if end < len(self.words) else range(0)

    def subject_of(self, verb: int) -> int:
        at = verb - 1
        while (self.word(at) in ADVERBS or ADVERB.fullmatch(self.word(at))) and verb - at < LONGEST_PHRASE:
            at -= 1
        return at

    def is_anothers(self, verb: int) -> bool:
        """Whether the subject of this verb is a person other than the writer."""
        at, start = self.subject_of(verb), self.clauses[verb].start
        if at < start or not {"i", "we"}.isdisjoint(self.words[start:verb]) or self.word(at - 2) == "me":
            return False
        # The head of "the couple next to us" comes early.
        is_phrase = self.word(at) in ("us", "me") and Cue.OTHERS in self.cues_in(start, at)
        return is_phrase or self.is_other_person(at)

    def is_other_person(self, at: int) -> bool:
        if not self.word(at).isalpha() or self.cues[at]:
            return Cue.OTHERS in self.cues_in(at, at + 1)
        is_name = (
            self.quote(at, at + 1).istitle() and self.is_naming(at) and singular(self.words[at]) not in GOODS
        )
        return is_name and self.word(at - 1) not in BEFORE_A_PLACE and self.words[at] not in NOT_PEOPLE

    def number(self, at: int) -> Decimal | None:
        """The bare number here, unless it is part of a time, a date or a name such as "Day 2"."""
        if self.word(at) != NUMBER:
            return None
        start, end = self.spans[at]
        is_part = self.text[end : end + 1] in (":", "/") or self.text[start - 1 : start] in (":", "/", "#")
        return None if is_part or is_label(self.text, start) else self.quantities[at].value


def read_story(text: str, quantities: Iterable[Quantity]) -> Story:
    story = Story(text)
    _split_words(story, quantities)
    _mark_cues(story)
    start = 0
    while start < len(story.words):
        start = _add_sentence(story, start)
    return story


def is_realistic(number: Decimal) -> bool:
    """Whether it has few enough digits to be a real amount, and to be added without rounding."""
    return not number or abs(number.adjusted()) <= MOST_DIGITS


def _split_words(story: Story, quantities: Iterable[Quantity]) -> None:
    def add_words(start: int, end: int) -> None:
        found = list(WORD.finditer(text, start, end))
        story.words += [match[0].lower() for match in found]
        story.spans += map(re.Match.span, found)

    text, position = story.text.replace("’", "'").replace("\r\n", " \n").replace("\r", "\n"), 0
    if "\n" in text and not text.islower():
        text = WRAPPED_LINE.sub(" ", text)
    for quantity in quantities:
        add_words(position, quantity.span[0])
        story.quantities[len(story.words)] = (
            quantity if is_realistic(quantity.value) else replace(quantity, value=Decimal(0), ambiguous=True)
        )
        is_half = text[slice(*quantity.span)].lower() == "half"
        story.words.append("half" if is_half else STAND_INS.get(quantity.kind, MEASURE))
        story.spans.append(quantity.span)
        position = quantity.span[1]
    add_words(position, len(text))


def _mark_cues(story: Story) -> None:
    phrases, words = lexicon().anywhere, story.words
    story.cues = [NO_CUES] * len(words)
    for at, word in enumerate(words):
        if at in story.within_phrase:
            continue
        cues = NO_CUES
        if word in phrases.following:
            cues, length = phrases.longest(words[at : at + LONGEST_PHRASE])
            if length > 1:
                story.within_phrase.update(dict.fromkeys(range(at + 1, at + length), at))
        if not cues:
            cues = UNKNOWN_VERB if word not in SMALL_WORDS and _is_a_verb(story, at) else cues
        elif Cue.PRESENT in cues and not _is_present_tense(story, at):
            cues -= {Cue.PRESENT}
        story.cues[at] = cues


def _is_a_verb(story: Story, at: int) -> bool:
    """Whether a word with no cue stands where only a verb does: "we remedied", "rattled us"."""
    word, before = story.words[at], story.word(at - 1)
    if before in SUBJECTS:
        return word.isalpha() and not word.endswith("ly")
    takes_object = story.word(at + 1) in SMALL_WORDS or story.word(at + 1) in AMOUNTS
    if before == "did" and story.word(at + 1) in ARTICLES:
        return word.isalpha()
    if word.endswith("ed") and len(word) > 4:
        return takes_object or (
            before.isalpha() and before not in SMALL_WORDS and story.word(at + 1) not in GOODS
        )
    return takes_object and before in ("was", "were") and word.endswith("ing")


def _is_present_tense(story: Story, at: int) -> bool:
    """Many such verbs are nouns too ("costs so far", "eye drops"), or infinitives ("to get in")."""
    if story.word(at - 1) in NOT_BEFORE_A_VERB or story.word(at + 1) in (",", ":", "so", "of"):
        return False
    if story.word(at + 1) == "-" or (story.word(at + 1) in ("was", "were") and story.word(at - 1) != "it"):
        return False
    # In "its 90 miles" after a verb, no apostrophe is missing.
    return story.words[at] != "its" or story.cues[at - 1].isdisjoint(VERBS)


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
    if Cue.LINK not in cues:
        return False
    # So is "bought bread and milk for $5", where no new verb or subject follows.
    following = story.cues_in(at + 1, at + 5)
    return has_amount or (
        has_verb
        and (
            Cue.WRITER in following
            or not following.isdisjoint(VERBS)
            or story.word(at + 1) in ("a", "an", "the")
        )
    )
