"""Reads a story with no model: for certain if it is plain, and else as a best reading."""

from collections.abc import Sequence

from ...quantities.currencies import WRITTEN_AS_DOLLARS
from ..entries import BEST_READING, PASSAGE_REACH, Entry, Ledger, numbered
from ..statements import read_pasted
from .arithmetic import multiply, percentages, subtract_refunds
from .claims import Claim, find_claims
from .clarity import are_clear
from .names import add_names, add_payers
from .plain import is_plain
from .repeats import settle_restatements, settle_totals
from .roles import guess_roles, leave_out_unspent
from .story import Sentence, read_sentences


def read_ledger(text: str, home_currency: str = "USD") -> Ledger:
    """What the text says was spent and travelled."""
    dollar = dollar_at_home(home_currency)
    tables, prose = read_pasted(text, home_currency, dollar)
    sentences = read_sentences(prose, dollar)
    plain = is_plain(prose, sentences)
    claims = _settled(prose, sentences, plain=plain)
    notes = settle_totals(claims, tables.cost | {"length": tables.distance_m})
    certain = plain and are_clear(text, claims)
    told = (_entry(text, claim, number, certain) for number, claim in enumerate(claims, 1))
    entries = numbered([*tables.entries, *told])
    return Ledger(entries, (*tables.notes, *notes), unread=not entries and bool(sentences))


def open_entries(text: str, ledger: Ledger) -> list[Entry]:
    """Those that a model may label. A table's cells are read by their headings."""
    prose = read_pasted(text, "USD", "USD")[1]
    return [entry for entry in ledger.entries if not entry.certain and prose[slice(*entry.span)].strip()]


def dollar_at_home(home_currency: str) -> str:
    """What a bare $ means to someone, when their text does not say."""
    return home_currency if home_currency in WRITTEN_AS_DOLLARS else "USD"


def _settled(text: str, sentences: Sequence[Sentence], *, plain: bool) -> list[Claim]:
    claims = find_claims(sentences)
    add_names(text, claims)
    add_payers(text, claims)
    leave_out_unspent(claims)
    if not plain:
        guess_roles(claims)
    multiply(claims)
    settle_restatements(text, claims)
    subtract_refunds(claims)
    return sorted([*claims, *percentages(sentences, claims)], key=lambda claim: claim.quantity.span)


def _entry(text: str, claim: Claim, number: int, certain: bool) -> Entry:
    start, end = claim.quantity.span
    first, last = claim.sentence.spans[0][0], claim.sentence.spans[-1][1]
    why = (claim.why or "plainly told") if certain else BEST_READING + (claim.why or "nothing says otherwise")
    return Entry(
        id=number,
        kind="money" if claim.is_money else "length",
        words=text[start:end],
        span=(start, end),
        label=claim.label,
        passage=text[max(first, start - PASSAGE_REACH) : min(last, end + PASSAGE_REACH)],
        amount=claim.amount,
        unit=claim.quantity.unit,
        multiplier=claim.times,
        counted=claim.counted,
        why=why,
        certain=certain,
        payer=claim.payer,
    )
