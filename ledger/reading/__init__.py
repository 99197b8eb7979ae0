"""Reads a story with no model: for certain if it is plain, and else as a best reading."""

import re
from collections.abc import Sequence

from ...quantities import find_quantities
from ...quantities.currencies import WRITTEN_AS_DOLLARS
from ..entries import BEST_READING, PASSAGE_REACH, Entry, Ledger, numbered
from ..statements import read_pasted
from .arithmetic import BOTH_WAYS, COUNTED, PART, RATE, REFUNDED, multiply, percentages, subtract_refunds
from .claims import Claim, find_claims
from .names import add_names, add_payers
from .plain import is_plain
from .repeats import AGREES, CONVERTED, settle_repeats, settle_restatements, settle_totals
from .roles import SKIPPED, guess_roles, leave_out_skipped
from .story import Sentence, read_sentences, with_listed_units

_FOR_SOMEONE = re.compile(r".* for [A-Z]")
_GROUPED = re.compile(r"\d(?: \d{3}|\.\d00)\b")
_PLAIN_RULES = ("", SKIPPED, COUNTED, BOTH_WAYS, PART, RATE, REFUNDED, CONVERTED, AGREES)


def read_ledger(text: str, home_currency: str = "USD") -> Ledger:
    """What the text says was spent and travelled."""
    dollar = dollar_at_home(home_currency)
    tables, prose = read_pasted(text, home_currency, dollar)
    quantities = with_listed_units(prose, find_quantities(prose, dollar=dollar, numbers=True))
    sentences = read_sentences(prose, quantities)
    plain = is_plain(prose, sentences)
    claims = _settled(prose, sentences, plain=plain)
    notes = settle_totals(claims, tables.cost | {"length": tables.distance_m})
    certain = plain and not any(
        _is_unclear(text, *pair) for pair in zip(claims, [None, *claims], strict=False)
    )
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
    leave_out_skipped(claims)
    if not plain:
        guess_roles(claims)
    multiply(claims)
    settle_restatements(text, claims)
    subtract_refunds(claims)
    if not plain:
        settle_repeats(claims)
    return sorted([*claims, *percentages(sentences, claims)], key=lambda claim: claim.quantity.span)


def _is_unclear(text: str, claim: Claim, earlier: Claim | None) -> bool:
    """What a plain form can still hold: "5K", a wrong total, a second price for one thing, "for Ben"."""
    is_unnamed = bool(earlier and earlier.is_money and claim.is_money and not claim.label and not claim.why)
    end = claim.quantity.span[1]
    is_for_someone = bool(
        claim.payer and _FOR_SOMEONE.match(text, end, min(end + 60, claim.sentence.spans[-1][1]))
    )
    is_broken_down = claim.is_money and claim.after == ": "
    return (
        is_broken_down
        or claim.why not in _PLAIN_RULES
        or _has_two_readings(text, claim)
        or is_unnamed
        or is_for_someone
    )


def _has_two_readings(text: str, claim: Claim) -> bool:
    """Thousands set off by a space or a point are usual, but for those who write in dollars and miles."""
    is_grouped = _GROUPED.search(text, *claim.quantity.span) and claim.quantity.unit not in (
        "USD",
        "GBP",
        "mile",
    )
    return claim.quantity.ambiguous and not is_grouped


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
