"""Looks up the phrases of `cues.py` among a text's words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from . import vocabulary
from .cues import Cue


def words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


Cues = frozenset[str]
NO_CUES: Cues = frozenset()

OVERLAID = frozenset(
    {
        Cue.DECLINED,
        Cue.SETBACK,
        Cue.MADE_DO,
        Cue.ON_OFFER,
        Cue.ACCEPTED,
        Cue.FOOTED,
        Cue.TREATED,
        Cue.RETURNED,
    }
    | {
        Cue.ONE_WAY,
        Cue.REVISED,
        Cue.REPEATED,
        Cue.EACH_WAY,
        Cue.AND_BACK,
        Cue.WENT,
        Cue.PAIR,
        Cue.SHARED,
        Cue.OWN_SHARE,
    }
)
"""Cues whose phrases hide nothing: "so we walked" is a setback, and still a walk."""

INTERPOSED = words_of("even actually really ever")
"""Words that do not break a phrase: "didn't even buy"."""
ARTICLES = words_of("a an the some that this my our his her their")
HEDGES = words_of(vocabulary.HEDGES)
SMALL_WORDS = words_of(vocabulary.SMALL_WORDS)
GOODS = words_of(vocabulary.GOODS)
DEAR_GOODS = words_of(vocabulary.DEAR_GOODS)
NEEDS = words_of(vocabulary.NEEDS)
BELONGINGS = words_of(vocabulary.BELONGINGS)
CHARGES = words_of(vocabulary.CHARGES)
VAGUE_GOODS = words_of(vocabulary.VAGUE_GOODS)
VEHICLES = words_of(vocabulary.VEHICLES)
PLAIN_VERBS = words_of(vocabulary.PLAIN_VERBS) - GOODS
MODES = {verb: mode for mode, verbs in vocabulary.MODES.items() for verb in verbs.split()}
FOREIGN = words_of(vocabulary.FOREIGN)
FILLER = words_of(vocabulary.FILLER)
RATE_UNITS = {word: unit for unit, words in vocabulary.RATE_UNITS.items() for word in words.split()}


@dataclass(slots=True)
class Phrases:
    """A tree of phrases, one word a level."""

    cues: Cues = NO_CUES
    following: dict[str, "Phrases"] = field(default_factory=dict)

    def add(self, words: Iterable[str], cue: str) -> None:
        node = self
        for word in words:
            node = node.following.setdefault(word, Phrases())
        node.cues |= {cue}

    def longest(self, words: Iterable[str]) -> tuple[Cues, int]:
        """The cues of the longest phrase that `words` starts with, and its length."""
        node, found = self, (NO_CUES, 0)
        for length, word in enumerate(words, 1):
            if word not in node.following:
                if word in INTERPOSED and length > 1:
                    continue
                break
            node = node.following[word]
            if node.cues:
                found = (found[0] | node.cues, found[1]) if node.cues <= OVERLAID else (node.cues, length)
        return found


@dataclass(frozen=True, slots=True)
class Lexicon:
    anywhere: Phrases = field(default_factory=Phrases)
    before: Phrases = field(default_factory=Phrases)
    """Phrases that end at an amount, stored backwards."""
    after: Phrases = field(default_factory=Phrases)


@cache
def lexicon() -> Lexicon:
    known = Lexicon()
    for cue in (getattr(Cue, name) for name in dir(Cue) if name.isupper()):
        for words in _spellings(cue):
            if words[-1] == "_":
                known.before.add(words[-2::-1], cue)
            elif words[0] == "_":
                known.after.add(words[1:], cue)
            else:
                known.anywhere.add(words, cue)
    return known


def singular(word: str) -> str:
    """The form of `word` that is listed among the goods, if any is."""
    if word in GOODS or not word.endswith("s"):
        return word
    return word[:-2] if word[:-2] in GOODS else word[:-1]


def names_goods(text: str) -> bool:
    return not GOODS.isdisjoint(map(singular, text.lower().split()))


def _spellings(cue: str) -> Iterator[tuple[str, ...]]:
    for phrase in cue.split(","):
        words = phrase.replace("COMMA", ",").split()
        if words:
            yield from product(*map(_alternatives, words))


def _alternatives(word: str) -> list[str]:
    options = [word] if word == "/" else word.split("/")
    options += ["#"] * ("one" in options)
    # People drop apostrophes, but "we'd" and "i'll" without theirs are other words.
    return options + [
        option.replace("'", "") for option in options if option.endswith(("n't", "'s", "'m", "'ve"))
    ]
