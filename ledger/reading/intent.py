"""What a message is for, as far as the plain forms can tell."""

from itertools import groupby

from ..entries import Ledger
from . import forms
from .patterns import Pattern, token
from .plain import JOINS, LONGEST_CLAUSE, clauses, is_request
from .story import AMOUNTS, Sentence, read_sentences

_DID_IT = Pattern(
    "(<we> | ^ | and | then | ',') WORD? (<paid> | <went> | bought) (?! <not>) ANY{0,6} <amount>"
)
_ORDER = Pattern("(^ | and | then | ',' | also) (please | (can | could) you)? <order> (?! MONEY)")
_SUPPOSING = Pattern("^ (if | suppose | say | imagine)")


def asks_for_totals(text: str) -> bool:
    """Whether it holds one of the plain requests for totals, such as "what did we spend?"."""
    return any(map(_asks_for_totals, read_sentences(text)))


def tells_of_spending(text: str, ledger: Ledger) -> bool:
    """Whether it surely tells of money spent or ground covered, and asks at most for totals or a recap."""
    if not ledger.entries or ledger.certain:
        return bool(ledger.entries)
    sentences = read_sentences(text)
    if any(map(_asks_for_more, sentences)):
        return False
    told = any(_DID_IT.occurs_in(sentence.tokens(0, len(sentence.words))) for sentence in sentences)
    return told or sum(map(_listed_amounts, sentences)) > 2


def _asks_for_totals(sentence: Sentence) -> bool:
    """The "total" of "Total: $90" tells, and does not ask."""
    is_told = not AMOUNTS.isdisjoint(sentence.words) and not sentence.is_question
    return any(
        forms.ASKS_TOTALS.is_all_of(each) and not (is_told and each == "total ") for each in clauses(sentence)
    )


def _asks_for_more(sentence: Sentence) -> bool:
    tokens = sentence.tokens(0, len(sentence.words))
    is_asking = sentence.is_question or _ORDER.occurs_in(tokens) or _SUPPOSING.occurs_in(tokens)
    return is_asking and not any(is_request(each) and tokens.endswith(each) for each in clauses(sentence))


def _listed_amounts(sentence: Sentence) -> int:
    """How many of its amounts stand in a clause that is plain on its own."""
    runs = (list(run) for _, run in groupby(sentence.words, JOINS.__contains__))
    pieces = ("".join(map(token, run)) for run in runs if len(run) <= LONGEST_CLAUSE)
    plain = (piece for piece in pieces if forms.TOLD.is_all_of(piece) or forms.LISTED.is_all_of(piece))
    return sum(piece.count(kind) for piece in plain for kind in AMOUNTS)
