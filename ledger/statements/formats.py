"""Rows from the text of a CSV, OFX or QIF file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ...quantities.facts import Unanswerable

DELIMITERS = ("|", "\t", ";", ",")
ROWS_SAMPLED = 50
CHARACTERS_SAMPLED = 100_000
BANK_HEADINGS = ["Date", "Payee", "Memo", "Type", "Category", "Credit", "Debit", "Currency"]


class NotATable(Unanswerable):
    """There is no column of amounts, so the text may be prose."""


def split_rows(text: str) -> list[list[str]]:
    """The cells of a table that is separated by commas, semicolons, tabs or pipes."""
    return list(csv_rows(text))


def csv_rows(text: str) -> Iterator[list[str]]:
    text = text.removeprefix("\ufeff")
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))  # with no second copy
    has_odd_quote = text.count('"') % 2 == 1  # left open, it would swallow the rows below
    try:
        yield from csv.reader(lines, delimiter=_delimiter(text), skipinitialspace=True, strict=has_odd_quote)
    except csv.Error as error:
        raise NotATable(f"This cannot be read as a table: {error}. Look for a quote left open.") from error


def _delimiter(text: str) -> str:
    """The one that cuts the most of the first rows into the same number of cells."""

    def even_rows(delimiter: str) -> int:
        start = io.StringIO(text[:CHARACTERS_SAMPLED], newline="")
        rows = islice(csv.reader(start, delimiter=delimiter, skipinitialspace=True), ROWS_SAMPLED)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    return max(DELIMITERS, key=even_rows)


def ofx_rows(text: str) -> Iterator[list[str]]:
    """OFX 1 leaves its tags open and OFX 2 is XML. A parser for HTML takes both."""
    from lxml.html import HTMLParser, document_fromstring

    text = text.replace("<![CDATA[", "").replace("]]>", "")
    tree = document_fromstring(f"{text}<p>".encode(), HTMLParser(encoding="utf-8", huge_tree=True))
    yield BANK_HEADINGS
    currency = ""
    for element in tree.iter("curdef", "stmttrn"):
        fields = (
            {each.tag: (each.text or "").strip() for each in element.iter()}
            if element.tag == "stmttrn"
            else {}
        )
        if not fields:
            currency = (element.text or "").strip()
            continue
        day, name, memo, kind, amount = (
            fields.get(tag, "") for tag in ("dtposted", "name", "memo", "trntype", "trnamt")
        )
        own = fields.get("cursym") if "currency" in fields else ""
        yield [day[:8], name or memo, memo, kind, "", *_in_and_out(amount), own or currency]


def qif_rows(text: str) -> Iterator[list[str]]:
    """A line is a letter and a value, and ^ ends a record. Lists of accounts and shares are skipped."""
    yield BANK_HEADINGS
    is_cash, fields = True, dict[str, str]()
    for line in map(str.strip, [*text.splitlines(), "^"]):
        if line.lower().startswith(("!type", "!account")):
            is_cash = bool(re.match(r"(?i)!type: ?(?:bank|cash|ccard|oth)", line))
        elif line.startswith("^"):
            if is_cash and (amount := fields.get("T") or fields.get("U")):
                day, name, memo, category = (fields.get(letter, "") for letter in "DPML")
                kind = "internal transfer" if category.startswith("[") else ""
                yield [day, name or memo, memo, kind, category, *_in_and_out(amount), ""]
            fields = {}
        elif line:
            fields.setdefault(line[0], line[1:].strip())


def _in_and_out(amount: str) -> tuple[str, str]:
    """Both formats write money out as negative, so there is no sign to work out."""
    return ("", amount[1:]) if amount.startswith("-") else (amount, "")
