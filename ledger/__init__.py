"""Stories to totals: what was really spent and travelled."""

from .entries import Entry, Ledger
from .reading import read_ledger

__all__ = ["Entry", "Ledger", "read_ledger"]
