"""Where a message's sentences and clauses lie, so that a day or a payer reaches the right amounts."""

import re
from bisect import bisect_right

_BREAK = re.compile(r"(?P<stop>[.!?]+(?=\s|$)|\n)|;|,(?= )(?! \d{4}\b)| (?:and|but|then) ")


class Clauses:
    def __init__(self, text: str) -> None:
        breaks = list(_BREAK.finditer(text))
        self.text = text
        self._clauses = [0, *(found.end() for found in breaks)]
        self._sentences = [0, *(found.end() for found in breaks if found["stop"])]

    def clause(self, at: int) -> range:
        return self._around(self._clauses, at)

    def sentence(self, at: int) -> range:
        return self._around(self._sentences, at)

    def _around(self, starts: list[int], at: int) -> range:
        index = bisect_right(starts, at)
        return range(starts[index - 1], starts[index] if index < len(starts) else len(self.text))
