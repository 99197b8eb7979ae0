"""The sources' own names, as a reply may spell them."""

import re
from collections.abc import Sequence
from decimal import Decimal

from .cells import Source
from .words import CUES, GRAMMAR, NO_WORDS, Words, words


class Glossary:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._tables = [each for source in sources for each in source.tables if not each.is_prose]
        self._fields = (
            NO_WORDS.union(*(each.words for table in self._tables for each in table.amounts)) - CUES
        )
        self._stems = sorted(each for each in self._fields if len(each) > 3)

    def words(self, text: str) -> Words:
        """A text's words, with `weight` for "weighs" and `CTR` for "click-through rate"."""
        said, parts = words(text), re.findall(r"[a-z]+", text.lower())
        for run in zip(parts, parts[1:], parts[2:], strict=False):
            if (initials := run[0][0] + run[1][0] + run[2][0]) in self._fields and GRAMMAR.isdisjoint(run):
                said = said - words(" ".join(run)) | {initials}
        return frozenset(map(self._field, said))

    def is_code(self, written: str) -> bool:
        return any(written in each.codes for each in self._sources)

    def is_name(self, before: str, digits: str) -> bool:
        """Whether a number is an identifier and nothing else, or part of a key such as "Customer 35"."""
        name, value = words(" ".join([*before.split()[-1:], digits])), Decimal(digits)
        if self.is_code(digits):
            return not any(
                each.between(unit, value, value) for each in self._sources for unit in each.by_unit
            )
        rows = (table.rows[at] for table in self._tables for at in table.index.get(digits, ()))
        return len(name) > 1 and any(name <= row.words for row in rows)

    def _field(self, word: str) -> str:
        if len(word) < 4 or word in CUES or any(word in each.vocabulary for each in self._tables):
            return word
        return next((each for each in self._stems if each.startswith(word) or word.startswith(each)), word)
