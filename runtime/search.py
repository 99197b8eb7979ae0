"""Find the tools or skills that fit a message, by meaning and by words."""

import threading
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ..quantities.requests import EDGE, edges_of
from .words import WordIndex, spaced, stems

if TYPE_CHECKING:
    import numpy as np

WORDS_WEIGHT = 0.1
DESCRIPTION_WEIGHT = 2  # a description counts as this many examples
SHORTEST_REQUEST = 3  # words


class SearchIndex:
    """Names ranked for a query. It is safe in threads, and blocks: the first search loads the model."""

    def __init__(
        self, descriptions: Mapping[str, str], examples: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        self.names = list(descriptions)
        self._texts = [
            [f"{spaced(name)}: {description}", *(examples or {}).get(name, ())]
            for name, description in descriptions.items()
        ]
        self.words = WordIndex(
            [stems(first) * DESCRIPTION_WEIGHT + stems(" ".join(rest)) for first, *rest in self._texts]
        )
        self._indexing = threading.Lock()
        self._vectors: np.ndarray | None = None

    def search(self, query: str, k: int = 3) -> list[str]:
        """The `k` best names, best first."""
        if not self.names or k < 1:
            return []
        import numpy as np

        scores = np.max([self._scores(part) for part in requests_in(query)], axis=0)
        cutoff = np.partition(scores, -k)[-k] if k < len(scores) else scores.min()
        best = np.flatnonzero(scores >= cutoff)
        return [self.names[position] for position in best[np.argsort(-scores[best], kind="stable")[:k]]]

    def best(self, query: str) -> list[str]:
        """The best name, and the best by meaning alone."""
        by_meaning = self.closeness(query)
        return self.search(query, k=1) + ([] if by_meaning is None else [self.names[by_meaning.argmax()]])

    def closeness(self, query: str) -> "np.ndarray | None":
        """The cosine between the query and each entry, in the order of `names`. None without the model."""
        from .embeddings import embedder

        if (model := embedder()) is None:
            return None
        with self._indexing:
            if self._vectors is None:
                rows = model.documents([text for texts in self._texts for text in texts])
                self._vectors = _centres(rows, [len(texts) for texts in self._texts])
        import numpy as np

        return np.einsum("ij,j", self._vectors, model.query(query))  # `@` would spin up a thread a core

    def _scores(self, query: str) -> "np.ndarray":
        by_words, by_meaning = self.words.scores(stems(query)), self.closeness(query)
        return by_words if by_meaning is None else by_meaning + WORDS_WEIGHT * by_words


def _centres(rows: "np.ndarray", sizes: list[int]) -> "np.ndarray":
    """One direction for each entry: its examples' mean finds more than the nearest example does."""
    import numpy as np

    starts = np.cumsum([0, *sizes[:-1]])
    sums = np.add.reduceat(rows, starts) + (DESCRIPTION_WEIGHT - 1) * rows[starts]
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def requests_in(message: str) -> list[str]:
    """Where a message may say what it wants: in all of it, or before or after the text that it pastes."""
    message = message.strip()
    opening, closing = edges_of(message)
    if opening == message:
        return [message]
    edges = [edge for edge in (opening, closing) if len(edge.split()) >= SHORTEST_REQUEST]
    return list(dict.fromkeys([*edges, message[:EDGE]]))
