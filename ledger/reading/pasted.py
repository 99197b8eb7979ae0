"""Tables pasted into a message, whose headings say what the figures below them are."""

import csv
import re
from collections.abc import Iterator

from ...quantities import find_quantities
from .cells import read_figure
from .claims import Claim
from .columns import Role, names_amounts
from .lexicon import names_goods
from .rows import Table, missing, read_rows

# A quoted cell may hold a line break.
_LINE = re.compile(r'(?:[^\r\n"]+|(?<![^,;\t\n])"[^"]{0,200}"(?![^,;\t\r\n])|")+')
_ALIGNED = re.compile(r" {2,}")
_UNPRICED = re.compile(
    r"(?im)^[-*• ]*(?P<label>[^\W\d][^:\n]{0,40}): *(?P<cell>[$€£]?(?:n/a|nan|null|tb[cd]|unknown|\?+))\s*?$"
)
DELIMITERS = ("|", "\t", ";", ",")
SPACES = "  "
# Where the header has ", ", a bare comma below is a decimal mark.
PASTED_DELIMITERS = (*DELIMITERS[:-1], ", ", ",", SPACES)
LONGEST_ROW = 500
LONGEST_HEADING = 4


def read_pasted(text: str, currency: str, dollar: str) -> tuple[list[Claim], list[str], str]:
    """The claims and notes of the tables in a text, and the text with their figures blanked out."""
    claims = list(_unpriced_items(text, currency)) if ":" in text else []
    notes: list[str] = []
    blocks = list(_blocks(text))
    if not blocks:
        return claims, notes, text
    # The prose may say which dollar the table means.
    dollar = find_quantities(f"{text}\n\n$1", dollar=dollar)[-1].unit
    prose = list(text)
    for rows, lines in blocks:
        table = read_rows(rows, currency, dollar)
        notes += table.notes
        for place, (start, end) in _figure_spans(table, rows, lines):
            if place in table.unread and _has_amount(text[start:end]):
                continue
            prose[start:end] = " " * (end - start)
            if claim := table.claims.get(place) or table.unread.get(place):
                claim.span = start, end
                claims.append(claim)
    return claims, notes, "".join(prose)


def has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


def pad(rows: list[list[str]]) -> list[list[str]]:
    """The rows with their cells trimmed, and all of one width."""
    width = max(map(len, rows))
    return [[cell.strip() for cell in row] + [""] * (width - len(row)) for row in rows]


def _unpriced_items(text: str, currency: str) -> Iterator[Claim]:
    """Lines of a list such as "Lunch: n/a"."""
    for line in _UNPRICED.finditer(text):
        if "$" in line["cell"] or names_goods(line["label"]):
            claim = missing(line["label"], line[0], currency)
            claim.span = line.span("cell")
            yield claim


def _has_amount(cell: str) -> bool:
    """Whether a cell that is not one figure can be read as prose: "$12 each for two"."""
    return any(quantity.kind in ("money", "length") for quantity in find_quantities(cell))


def _blocks(text: str) -> Iterator[tuple[list[list[str]], list[re.Match[str]]]]:
    """Each header with the rows under it: their cells, and the lines that they came from."""
    lines = [line for line in _LINE.finditer(text) if line[0].strip()]
    start = 0
    while start < len(lines):
        end = start + 1
        if delimiter := _header_delimiter(lines[start][0]):
            rows = [_split(lines[start][0], delimiter)]
            while more := _next_rows(lines[end : end + 2], delimiter, len(rows[0])):
                rows += more
                end += len(more)
            if len(rows) > 1 and _is_headed(rows):
                yield pad(rows), lines[start:end]
        start = end


def _header_delimiter(line: str) -> str:
    """The delimiter of a line of short headings of which one names an amount; else nothing."""
    delimiter = next((mark for mark in PASTED_DELIMITERS if mark in line.strip()), "")
    if not delimiter or len(line) > LONGEST_ROW or (delimiter not in "|\t" and has_digits(line)):
        return ""
    cells = _split(line, delimiter)
    if has_digits(line) and any(map(read_figure, cells)):
        return ""
    is_header = all(len(cell.split()) <= LONGEST_HEADING for cell in cells) and any(map(names_amounts, cells))
    return delimiter if is_header else ""


def _is_headed(rows: list[list[str]]) -> bool:
    """Tell the heading "Day 1 ($)" from the item "Taxi $12": it stands over figures."""
    header, *body = pad(rows)
    return all(
        any(read_figure(row[at]) for row in body) for at, cell in enumerate(header) if has_digits(cell)
    )


def _next_rows(lines: list[re.Match[str]], delimiter: str, width: int) -> list[list[str]]:
    """The next row. A few words between two rows are one too, whose other cells were left off."""
    rows = [_row(line[0], delimiter, width) for line in lines]
    if any(rows[:1]):
        return rows[:1]
    is_a_name = any(rows) and len(lines[0][0].split()) <= LONGEST_HEADING
    return [[lines[0][0]], rows[1]] if is_a_name and not _header_delimiter(lines[1][0]) else []


def _row(line: str, delimiter: str, width: int) -> list[str]:
    """Prose has commas too, so such a line is a row only if it has the header's width."""
    if len(line) > LONGEST_ROW or delimiter not in line:
        return []
    cells = _split(line, delimiter)
    return cells if len(cells) == width or delimiter in "|\t" else []


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == SPACES:
        return _ALIGNED.split(line.strip())
    if delimiter == ", ":
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _figure_spans(
    table: Table, rows: list[list[str]], lines: list[re.Match[str]]
) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Where each cell stands, but for those of text, which are left to be read as prose."""
    for at, (row, line) in enumerate(zip(rows, lines, strict=True)):
        end = 0
        for column, cell in zip(table.columns, row, strict=True):
            if (start := line[0].find(cell, end)) >= 0:
                end = start + len(cell)
                if column.role is not Role.TEXT:
                    yield (at, column.index), (line.start() + start, line.start() + end)
