"""Tables of expenses and distances, as people save them."""

from .entries import Ledger
from .statements import NotATable, Statement, split_rows

__all__ = ["NotATable", "read_table", "split_rows"]


def read_table(rows: list[list[str]], home_currency: str = "USD") -> Ledger:
    """The ledger of a table's rows. Its entries have no span, as there is no text."""
    return Statement(rows, home_currency).whole()
