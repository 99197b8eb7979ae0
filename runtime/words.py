"""Search by words: BM25 over English stems."""

import math
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import Stemmer

if TYPE_CHECKING:
    import numpy as np

SATURATION, LENGTH_WEIGHT = 1.5, 0.75  # BM25's k1 and b
WORD = re.compile(r"[^\W_]{2,}")
JOINT = re.compile(r"[_./-]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
FILLER = """
    about after again all also am an and any are as at be been before being both but by can could did do
    does doing don each for from had has have having he her here him his how if in into is it its just ll
    me more most my no nor not of off on only or other our out over own please re same she should so some
    such than that the their them then there these they this those through to too under until up us ve
    very was we were what when where which while who whom why will with would you your
"""
STOP_WORDS = frozenset(FILLER.split())

_stemming = threading.Lock()
_stemmer = Stemmer.Stemmer("english")


def spaced(name: str) -> str:
    """`getUserID` as "get User ID", and `math.prime_factors` as "math prime factors"."""
    return JOINT.sub(" ", name)


def stems(text: str) -> list[str]:
    """The stem of each word that carries meaning."""
    return [stem for word in WORD.findall(text) for stem in _stems_of(word)]


@lru_cache(maxsize=50_000)
def _stems_of(word: str) -> tuple[str, ...]:
    parts = dict.fromkeys([word.lower(), *spaced(word).lower().split()])  # "GitHub" is typed "github" too
    with _stemming:
        return tuple(_stemmer.stemWords([part for part in parts if len(part) > 1 and part not in STOP_WORDS]))


class WordIndex:
    """Documents, known by their position, under the stems that they hold."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        mean_length = sum(map(len, documents)) / (len(documents) or 1) or 1
        self._size = len(documents)
        self._weights: defaultdict[str, dict[int, float]] = defaultdict(dict)
        self._arrays: dict[str, tuple[np.ndarray, np.ndarray]] = {}
        for position, document in enumerate(documents):
            damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * len(document) / mean_length)
            for stem, count in Counter(document).items():
                self._weights[stem][position] = count / (count + damping)

    def shared(self, query: Iterable[str]) -> Counter[int]:
        """How many of these stems each document holds."""
        return Counter(position for stem in set(query) for position in self._weights.get(stem, ()))

    def scores(self, query: Iterable[str]) -> "np.ndarray":
        """Each document's score, as a share of the best one's."""
        import numpy as np

        scores = np.zeros(self._size)
        for stem in sorted(self._weights.keys() & set(query)):
            if stem not in self._arrays:
                weights = self._weights[stem]
                rarity = math.log(1 + (self._size - len(weights) + 0.5) / (len(weights) + 0.5))
                self._arrays[stem] = np.array(list(weights)), rarity * np.array(list(weights.values()))
            positions, gains = self._arrays[stem]
            scores[positions] += gains
        return scores / (scores.max() or 1)
