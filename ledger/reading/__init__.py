"""Reads a story in stages: words, cues, clauses, claims, and the rules that settle them."""

from ...quantities import find_quantities
from ..entries import Ledger
from .claims import find_claims
from .story import read_story


def read_ledger(text: str, home_currency: str = "USD") -> Ledger:
    """What the text says was spent and travelled."""
    story = read_story(text, find_quantities(text, numbers=True))
    claims = find_claims(story)
    for claim in claims:
        nearby = range(claim.start, claim.end)
        claim.label = " ".join(story.words[at] for at in nearby if story.is_naming(at))
        claim.certain = bool(claim.label or claim.before)
    return Ledger(tuple(claim.as_entry(number, text) for number, claim in enumerate(claims, 1)))
