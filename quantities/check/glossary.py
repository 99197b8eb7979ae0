"""The sources' own names, as a reply may spell them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cache

from .cells import Source
from .words import CUES, GRAMMAR, NO_WORDS, Words, words


class Glossary:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._tables = [each for source in sources for each in source.tables if not each.is_prose]
        self._fields = (
            NO_WORDS.union(*(each.words for table in self._tables for each in table.amounts)) - CUES
        )
        keys = [key for table in self._tables for row in table.rows[:50] for key in row.keys.values()]
        self._names = sorted(words(" ".join(key for key in keys if key.isalpha() and key.istitle())) - CUES)
        self._stems = sorted(each for each in self._fields if len(each) > 3)
        self._has_initials = any(len(each) == 3 for each in self._fields)
        # A sentence's clauses are read several times over, and its words come back in the next.
        self.words, self._field = cache(self._words), cache(self._field_called)

    def _words(self, text: str) -> Words:
        """Its words, with `weight` for "weighs", `North` for "northern", `CTR` for "click-through rate"."""
        said, parts = words(text), re.findall(r"[a-z]+", text.lower()) if self._has_initials else []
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

    def _field_called(self, word: str) -> str:
        if len(word) < 4 or word in CUES or any(word in each.vocabulary for each in self._tables):
            return word
        alike = [each for each in self._names if abs(len(each) - len(word)) < 4 < min(len(each), len(word))]
        return next(
            (each for each in self._stems + alike if each.startswith(word) or word.startswith(each)), word
        )
