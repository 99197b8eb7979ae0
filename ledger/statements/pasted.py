"""Tables pasted into a message, whose headings say what the figures below them are."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

from ...quantities import find_quantities
from ...quantities.facts import Unanswerable
from ..entries import Entry, Ledger
from .cells import read_figure
from .columns import names_amounts
from .formats import DELIMITERS
from .layout import Layout
from .statement import Statement

# A quoted cell may hold a line break.
_LINE = re.compile(r'(?:[^\r\n"]+|(?<![^,;\t\n])"[^"]{0,200}"(?![^,;\t\r\n])|")+')
_ALIGNED = re.compile(r" {2,}")
SPACES = "  "
# Where the header has ", ", a bare comma below is a decimal mark.
PASTED_DELIMITERS = (*DELIMITERS[:-1], ", ", ",", SPACES)
LONGEST_ROW = 500
LONGEST_HEADING = 4


def read_pasted(text: str, currency: str, dollar: str) -> tuple[Ledger, str]:
    """The ledger of the tables in a text, and the text with those tables blanked out."""
    if not (blocks := list(_blocks(text))):
        return Ledger(), text
    dollar = find_quantities(f"{text}\n\n$1", dollar=dollar)[-1].unit  # the prose may say which it means
    entries: list[Entry] = []
    notes, prose = list[str](), list(text)
    for rows, lines in blocks:
        try:
            ledger = (table := Statement(rows, currency, dollar=dollar)).ledger()
        except Unanswerable:
            continue
        if any(entry.amount for entry in ledger.entries):
            for entry in ledger.entries:
                entries.append(_placed(entry, len(entries) + 1, rows, lines))
            is_plain = not table.layout.unclear and (table.layout.is_list or not table.layout.amounts)
            notes += [*ledger.notes, *([] if is_plain else [table.account()])]
            for row, line in zip(rows, lines, strict=True):
                prose[line.start() : line.end()] = _blanked(line[0], row, table.layout)
    return Ledger(tuple(entries), tuple(notes)), "".join(prose)


def _blanked(line: str, row: list[str], layout: Layout) -> str:
    """In a typed list, a remark with an amount in it ("and $5 for the tip") stays, to be read as prose."""
    remarks = [row[at] for at in layout.worded if layout.is_list and at < len(row) and _has_digits(row[at])]
    for remark in remarks:
        if remark in line and any(each.kind == "money" for each in find_quantities(remark)):
            return (" " * line.index(remark) + remark).ljust(len(line))
    return " " * len(line)


def _placed(entry: Entry, number: int, rows: list[list[str]], lines: list[re.Match[str]]) -> Entry:
    """The entry with its cell's place in the text, for its row and column."""
    row, column = entry.span
    line, start = lines[row], 0
    for cell in map(str.strip, rows[row][:column]):
        start = found + len(cell) if (found := line[0].find(cell, start)) >= 0 else start
    start = max(line[0].find(entry.words, start), 0)
    words = line[0][start : start + len(entry.words)]
    return replace(
        entry, id=number, words=words, span=(line.start() + start, line.start() + start + len(words))
    )


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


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
                yield rows, lines[start:end]
        start = end


def _header_delimiter(line: str) -> str:
    """The delimiter of a line of short headings of which one names an amount; else nothing."""
    delimiter = next((mark for mark in PASTED_DELIMITERS if mark in line.strip()), "")
    if not delimiter or len(line) > LONGEST_ROW or (delimiter not in "|\t" and _has_digits(line)):
        return ""
    cells = _split(line, delimiter)
    if _has_digits(line) and any(map(read_figure, cells)):
        return ""
    is_header = all(len(cell.split()) <= LONGEST_HEADING for cell in cells) and any(map(names_amounts, cells))
    return delimiter if is_header else ""


def _is_headed(rows: list[list[str]]) -> bool:
    """Tell the heading "Day 1 ($)" from the item "Taxi $12": it stands over figures."""
    header, *body = rows
    return all(
        any(read_figure(row[at]) for row in body if at < len(row))
        for at, cell in enumerate(header)
        if _has_digits(cell)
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
    is_prose = delimiter == "," and ", " in line and not _has_digits(line)
    if len(line) > LONGEST_ROW or delimiter not in line or is_prose:
        return []
    cells = _split(line, delimiter)
    has_grouped_figure = delimiter == "," and len(cells) == width + 1 and read_figure(",".join(cells[-2:]))
    return cells if len(cells) == width or delimiter in "|\t" or has_grouped_figure else []


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == SPACES:
        return _ALIGNED.split(line.strip())
    if delimiter == ", ":
        return line.split(delimiter)
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
