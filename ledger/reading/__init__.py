"""Reads a story in stages: words, cues, clauses, claims, and the rules that settle them."""

from ...quantities import find_quantities
from ...quantities.currencies import WRITTEN_AS_DOLLARS
from ..entries import Ledger
from .bare_numbers import reach_units, settle_pounds, supply_units
from .certainty import check_certainty
from .claims import find_claims
from .labels import add_labels
from .multipliers import multiply
from .pasted import has_digits, read_pasted
from .percentages import find_percentages
from .refunds import subtract_refunds
from .restatements import settle_restatements
from .roles import settle_roles
from .shares import settle_shares
from .story import read_story
from .totals import settle_totals


def read_ledger(text: str, home_currency: str = "USD") -> Ledger:
    """What the text says was spent and travelled."""
    dollar = dollar_at_home(home_currency)
    cells, notes, prose = read_pasted(text, home_currency, dollar)
    story = read_story(prose, reach_units(prose, find_quantities(prose, dollar=dollar, numbers=True)))
    settle_pounds(story)
    supply_units(story)
    claims = find_claims(story)
    add_labels(story, claims)
    settle_roles(story, claims)
    multiply(story, claims)
    settle_shares(story, claims)
    settle_restatements(story, claims)
    subtract_refunds(story, claims)
    claims += find_percentages(story, claims)
    everything = sorted([*claims, *cells], key=lambda claim: claim.span)
    notes += settle_totals(everything)
    check_certainty(story, claims)
    entries = (claim.as_entry(number, text[slice(*claim.span)]) for number, claim in enumerate(everything, 1))
    return Ledger(tuple(entries), tuple(notes), unread=not everything and has_digits(text))


def dollar_at_home(home_currency: str) -> str:
    """What a bare $ means to someone, when their text does not say."""
    return home_currency if home_currency in WRITTEN_AS_DOLLARS else "USD"
