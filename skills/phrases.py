"""Phrases that call for a skill outright, such as "summarise|recap ... meeting". No model is needed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

LONGEST_GAP = 4  # words that "..." stands for
GAP = frozenset({"..."})

Phrase = list[frozenset[str]]


class Phrases:
    def __init__(self, phrases: Iterable[tuple[str, str]]) -> None:
        """Each phrase comes with the name of its skill."""
        self._by_start: defaultdict[tuple[str, ...], list[tuple[Phrase, str]]] = defaultdict(list)
        for text, name in phrases:
            tokens = re.findall(r"[^\W_]+(?:\|[^\W_]+)*|\.\.\.", text.lower().replace("…", "...").strip(". "))
            phrase = [frozenset(map(_singular, token.split("|"))) for token in tokens]
            for start in product(*phrase[: 1 if GAP in phrase[:2] else 2]):
                self._by_start[start].append((phrase, name))

    def found_in(self, text: str) -> Iterator[tuple[int, str]]:
        """The length and the skill of each phrase that the text uses."""
        words = [_singular(word) for word in re.findall(r"[^\W_]+", text.lower())]
        for at, word in enumerate(words):
            for start in ((word,), tuple(words[at : at + 2])):
                for phrase, name in self._by_start.get(start, ()):
                    if _opens(words[at:], phrase):
                        yield len(phrase) - phrase.count(GAP), name


def _singular(word: str) -> str:
    """Stems would go too far, and take "we planned a trip" for "plan a trip"."""
    return word.removesuffix("s") or word


def _opens(words: list[str], phrase: Phrase) -> bool:
    for at, choices in enumerate(phrase):
        if choices == GAP:
            return any(_opens(words[at + skipped :], phrase[at + 1 :]) for skipped in range(LONGEST_GAP + 1))
        if at == len(words) or words[at] not in choices:
            return False
    return True
