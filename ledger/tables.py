"""Tables of expenses and distances, as people save them."""

import csv
import io
from collections import Counter
from itertools import islice

from ..quantities.facts import Unanswerable
from .entries import Ledger
from .reading import dollar_at_home
from .reading.pasted import DELIMITERS, pad
from .reading.rows import read_rows

ROWS_SAMPLED = 50
MOST_COLUMNS = 200


class NotATable(Unanswerable):
    """There is no column of amounts, so the text may be prose."""


def split_rows(text: str) -> list[list[str]]:
    """The cells of a table that is separated by commas, semicolons, tabs or pipes."""
    text = text.removeprefix("\ufeff")
    try:
        delimiter = max(DELIMITERS, key=lambda delimiter: _even_rows(text, delimiter))
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise NotATable(f"This cannot be read as a table: {error}.") from error


def read_table(rows: list[list[str]], home_currency: str = "USD") -> Ledger:
    """The ledger of a table's rows. Its entries have no span, as there is no text."""
    if max(map(len, rows), default=0) > MOST_COLUMNS:
        raise Unanswerable(f"The table has more than {MOST_COLUMNS} columns.")
    if not any(map(any, rows)):
        raise Unanswerable("The table is empty.")
    rows = pad(rows)
    table = read_rows(rows, home_currency, dollar_at_home(home_currency))
    if table.ambiguities:
        raise Unanswerable(table.ambiguities[0])
    if not table.claims:
        raise NotATable('The table has no column of amounts. Head one "Amount", "Cost (EUR)" or "Km".')
    claims = table.claims | table.unread
    places = enumerate(sorted(claims), 1)
    return Ledger(
        tuple(claims[row, column].as_entry(number, rows[row][column]) for number, (row, column) in places),
        tuple(table.notes),
    )


def _even_rows(text: str, delimiter: str) -> int:
    """How many of the first rows this delimiter cuts into the same number of cells."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, ROWS_SAMPLED) if len(row) > 1)
    return max(widths.values(), default=0)
