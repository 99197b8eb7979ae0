"""A story's own total leaves out what others paid. A shared trip counts it, so that it can be settled."""

import re
from dataclasses import replace

from ..entries import Entry, Ledger
from ..reading import read_ledger
from .clauses import Clauses
from .payers import payers_of
from .record import ME, Trip, people_named

_BENEFACTORS = """boss company work client employer insurance airline office firm host stranger dad mom mum
    father mother parents aunt uncle grandma grandpa grandmother grandfather in-laws"""
_WHO_PAID = ("may be someone else's", "does not say that this was paid")
_A_GIFT = re.compile(
    r"(?i)\b(?:treat\w*|insisted|wouldn['’]t|gift|present|(?:for|on) (?:his|her|their)|\w+self)\b"
)


def is_benefactor(name: str) -> bool:
    return name.lower() in _BENEFACTORS.split()


def read_shared(text: str, trip: Trip) -> Ledger:
    return with_companions(read_ledger(text, trip["home"]["currency"]), text, trip)[0]


def _may_be_anothers(entry: Entry) -> bool:
    """Left out as someone else's, or in doubt only because the writer did not pay it."""
    if entry.counted:
        return not entry.certain and any(doubt in entry.why for doubt in _WHO_PAID)
    return "someone else" in entry.why


def with_companions(ledger: Ledger, text: str, trip: Trip) -> tuple[Ledger, list[Entry]]:
    """The ledger with what fellow travellers paid counted too, and those entries."""
    others = {entry.id for entry in ledger.entries if _may_be_anothers(entry)}
    if not others:
        return ledger, []
    outsiders = {*_BENEFACTORS.title().split(), ME} - set(people_named(trip))
    payers = payers_of(ledger.entries, Clauses(text))
    shared = {
        entry.id: replace(entry, counted=True, certain=True, why=f"paid by {payers[entry.id]}")
        for entry in ledger.entries
        if entry.id in others and payers.get(entry.id) not in (None, *outsiders)
        if not _A_GIFT.search(entry.passage)
    }
    entries = tuple(shared.get(entry.id) or entry for entry in ledger.entries)
    return replace(ledger, entries=entries), list(shared.values())
