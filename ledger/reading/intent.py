"""What a message is for, as far as the plain forms can tell."""

from itertools import groupby

from . import forms
from .patterns import Pattern, token
from .plain import JOINS, LONGEST_CLAUSE, clauses, is_request
from .story import AMOUNTS, Sentence, read_sentences

_DID_IT = Pattern(
    "(<we> | ^ | and | then | ',') WORD? (<paid> | <went> | bought) (?! <not>) ANY{0,6} <amount>"
)


def asks_for_totals(text: str) -> bool:
    """Whether it holds one of the plain requests for totals, such as "what did we spend?"."""
    return any(map(_asks_for_totals, read_sentences(text)))


def ends_in_a_plain_request(text: str) -> bool:
    return any(
        is_request(each) and sentence.tokens(0, len(sentence.words)).endswith(each)
        for sentence in read_sentences(text)[-1:]
        for each in clauses(sentence)
    )


def tells_of_spending(text: str) -> bool:
    """Whether someone is said to have paid an amount or covered a distance."""
    return any(_DID_IT.occurs_in(each.tokens(0, len(each.words))) for each in read_sentences(text))


def plain_amounts(text: str) -> int:
    """How many of its amounts stand in a clause that is plain on its own."""
    runs = (list(run) for each in read_sentences(text) for _, run in groupby(each.words, JOINS.__contains__))
    pieces = ("".join(map(token, run)) for run in runs if len(run) <= LONGEST_CLAUSE)
    plain = (piece for piece in pieces if forms.TOLD.is_all_of(piece) or forms.LISTED.is_all_of(piece))
    return sum(piece.count(kind) for piece in plain for kind in AMOUNTS)


def _asks_for_totals(sentence: Sentence) -> bool:
    """The "total" of "Total: $90" tells, and does not ask."""
    is_told = not AMOUNTS.isdisjoint(sentence.words) and not sentence.is_question
    return any(
        forms.ASKS_TOTALS.is_all_of(each) and not (is_told and each == "total ") for each in clauses(sentence)
    )
