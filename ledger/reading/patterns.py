"""A small notation for patterns of words, in which the plain forms and the best reading are written.

A pattern is words with `( | ) ? * + {1,3}` between them. `<rule>` stands for another pattern, and a mark is
quoted: `','`. A figure is MONEY, LENGTH (miles or km), SIZE (any other length), PERCENT, NUMBER or MEASURE.
WORD is any word that is not reserved, PAST such a word in -ed, and ANY anything. `^` and `$` are the two
ends, and `(?! …)` says what must not come next.
"""

import re
from collections.abc import Mapping
from functools import cache

from .words import RESERVED, RULES

_PIECE = re.compile(r"<(\w+)>|'(\W)'|([A-Z]+)|([a-z][a-z']*)|\{[\d,]+\}|\(\?!|\S")
_SIGNS = {"(": "(?:", "WORD": r"(?:_\S+ )", "PAST": r"(?:_\S\S\S+ed )", "ANY": r"(?:\S+ )"}


def token(word: str) -> str:
    """A word as patterns see it. One that is free to name a thing has an underscore."""
    return f"{word} " if word in RESERVED or not word[0].isalpha() or word.isupper() else f"_{word} "


class Pattern:
    """Compiled when it is first used, since a command that reads no story should not wait for it."""

    def __init__(self, source: str, rules: Mapping[str, str] = RULES) -> None:
        self._regex = cache(lambda: re.compile(rf"(?<!\S){_translate(f'({source})', rules)}"))

    def occurs_in(self, tokens: str) -> bool:
        return self._regex().search(tokens) is not None

    def is_all_of(self, tokens: str) -> bool:
        return self._regex().fullmatch(tokens) is not None


def _translate(source: str, rules: Mapping[str, str]) -> str:
    def piece(found: re.Match[str]) -> str:
        rule, mark, kind, word = found.groups()
        if rule:
            return _translate(f"({rules[rule]})", rules)
        if found[0] in _SIGNS or not (mark or kind or word):
            return _SIGNS.get(found[0], found[0])
        return f"(?:{re.escape(token(mark or kind or word))})"

    return "".join(map(piece, _PIECE.finditer(source)))
