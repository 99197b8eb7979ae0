"""A text as sentences of words, in which each amount is one word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from ...quantities import Quantity, find_quantities
from ...quantities.numbers import is_label
from ...quantities.sentences import sentence_spans
from ...quantities.unit_names import METRES
from .patterns import token

REACH = 30
"""How many words to either side of an amount a rule looks, which keeps reading linear."""
MOST_DIGITS = 15
AMOUNTS = frozenset({"MONEY", "LENGTH", "SIZE"})
CLAUSE_ENDS = frozenset({",", ";", "(", ")", "-", "but", "so", "then", "and", "because", "where", "though"})

_WORD = re.compile(r"[^\W_]+(?:['’&-][^\W\d_]+)*|[.!?…]+|[-–—]+|[^\s*_\"“”`#]")
_SPELLINGS = {"&": "and", "n": "and", "w": "with", "~": "about", "×": "x", "@": "at", "•": "-", "·": "-"}
_KINDS = {"money": "MONEY", "percent": "PERCENT", "number": "NUMBER"}
# A full line that runs on into the next was wrapped by an editor, and ends no sentence.
_WRAP = re.compile(r"(?m)^(.{60,100}[^\s:])\r?\n(?=[^\s*•|#>-])")


@dataclass(slots=True)
class Sentence:
    words: list[str] = field(default_factory=list)
    """In lower case, with an amount as its kind: "MONEY"."""
    spans: list[tuple[int, int]] = field(default_factory=list)
    quantities: dict[int, Quantity] = field(default_factory=dict)
    is_question: bool = False

    def tokens(self, start: int, stop: int) -> str:
        """Those words, for a pattern to match."""
        return "".join(map(token, self.words[max(start, 0) : stop]))

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def number(self, at: int) -> Decimal | None:
        """The count at this place: the 3 of "3 tickets" or of "3 days"."""
        return self.quantities[at].value if self.word(at) in ("NUMBER", "MEASURE") else None


def read_sentences(text: str, dollar: str = "USD") -> list[Sentence]:
    text = _WRAP.sub(lambda line: line[1].ljust(len(line[0])), text)
    quantities = _with_listed_units(text, find_quantities(text, dollar=dollar, numbers=True))
    ends = (span.stop for span in sentence_spans(text))
    sentences: list[Sentence] = []
    end = 0
    for word, span, quantity in _words(text, quantities):
        # A list's last line has no full stop before its question.
        if span[0] >= end or text[slice(*span)] in ("What", "How"):
            sentences.append(Sentence())
        while span[0] >= end:
            end = next(ends)
        sentence = sentences[-1]
        if word[0] in ".!?…":
            sentence.is_question |= "?" in word
        elif word != "-" or sentence.words:
            if quantity:
                sentence.quantities[len(sentence.words)] = quantity
            sentence.words.append(word)
            sentence.spans.append(span)
    return [sentence for sentence in sentences if sentence.words]


def _with_listed_units(text: str, quantities: Sequence[Quantity]) -> list[Quantity]:
    """Give the unit that ends a list to its other numbers: "5.5, 1.5 and 2.3 miles"."""
    found = list(quantities)
    for at in reversed(range(len(found) - 1)):
        number, following = found[at], found[at + 1]
        gap = text[number.span[1] : following.span[0]]
        is_listed = gap in (" and ", ", and ", "+") or (gap == ", " and following.ambiguous)
        if (
            number.kind == "number"
            and following.kind == "length"
            and is_listed
            and not is_label(text, number.span[0])
        ):
            found[at] = replace(following, value=number.value, span=number.span, ambiguous=True)
    return found


def _is_realistic(number: Decimal) -> bool:
    """Whether it has few enough digits to be a real amount, and to be added without rounding."""
    return not number or abs(number.adjusted()) <= MOST_DIGITS


def _words(
    text: str, quantities: Sequence[Quantity]
) -> Iterator[tuple[str, tuple[int, int], Quantity | None]]:
    position = 0
    for quantity in [*quantities, None]:
        for found in _WORD.finditer(text, position, quantity.span[0] if quantity else len(text)):
            word = found[0].lower().replace("’", "'")
            is_dash = word[0] in "-–—"
            # The hyphen of "2-day" joins, and does not part.
            if not (
                word == "-" and found.start() == position and text[found.end() : found.end() + 1].isalpha()
            ):
                yield "-" if is_dash else _SPELLINGS.get(word, word), found.span(), None
        if quantity:
            yield _kind(quantity), quantity.span, quantity
            position = quantity.span[1]


def _kind(quantity: Quantity) -> str:
    if not _is_realistic(quantity.value):
        return "MEASURE"
    if quantity.kind == "length":
        return "LENGTH" if METRES[quantity.unit] >= 1000 else "SIZE"
    return _KINDS.get(quantity.kind, "MEASURE")
