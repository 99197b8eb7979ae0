"""Stories to totals: what was really spent and travelled."""

from .entries import Entry, Ledger
from .reading import read_ledger
from .reading.intent import asks_for_totals

__all__ = ["Entry", "Ledger", "asks_for_totals", "read_ledger"]
