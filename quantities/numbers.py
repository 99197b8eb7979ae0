"""Numbers as people write them: digits with any locale's separators, fractions and words."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from .dates import MONTH
from .number_words import FIRST_WORD, SCALES, read_tail, read_words


class Number(NamedTuple):
    value: Decimal
    start: int
    end: int
    ambiguous: bool = False
    """Whether the separator could mean something else: "1.459", "3 120"."""
    in_words: bool = False


_PLAIN = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2005\u2007\u2008\u2009\u200a\u202f\u3000", " ")
    | dict(zip("‐‑−’′″”٫٬．，＄￥￡￦％٪⁄", "---''\"\".,.,$¥£₩%%/", strict=True))
)
_GLYPHS = "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_START = re.compile(rf"(?P<digits>\d|(?<![\w.,)])[.,]\d)|(?P<glyph>[{_GLYPHS}])|\b(?ai:{FIRST_WORD})\b")
_DIGITS = re.compile(r"\d*(?:[.,]\d+){0,9}")
_SPACED = re.compile(r"\d{1,3}(?:[ ']\d{3}(?![\d/:])){1,9}(?:[.,]\d+)?")
_GROUPED = re.compile(r"\d{1,3}(?P<mark>[.,])(?:\d{2,3}(?P=mark))*\d{3}(?:(?!(?P=mark))[.,](?P<part>\d+))?")
_EXPONENT = re.compile(r"[eE]([-+]?\d{1,3})\b")
_FRACTION = re.compile(rf"(?:[ -]| and )?(?:([{_GLYPHS}])|(\d{{1,2}})/(\d{{1,2}})(?![\d/]))")
_TAIL = re.compile(rf"[ -]?(?i:and[ -](?:a|one|two|three)|{'|'.join(SCALES)})\b")
_LABEL = re.compile(
    r"(?i:\b(?:day|leg|stage|week|stop|room|gate|route|highway|exit|bus|line|no|item|trip|lap|terminal"
    rf"|{MONTH})\.? |#|\d[/:-])$"
)
_PRICE_THEN_DISTANCE = re.compile(r"(?<=[$£€])\d+ \d{3} ?(?:mi|km|kilomet)")


def plain(text: str) -> str:
    """The text with typographic spaces, hyphens and marks made plain. Every position stays the same."""
    return text if text.isascii() else text.translate(_PLAIN)


def read_number(text: str) -> Decimal | None:
    """The value of a text that is one number and nothing else: "1.234,5", "-3", "two and a half"."""
    sign, text = re.findall(r"(?is)(-|minus |negative |)\+?\s*(.*)", plain(text).strip())[0]
    number = next(find_numbers(text), None)
    if number is None or (number.start, number.end) != (0, len(text)):
        return None
    return number.value.copy_negate() if sign else number.value


def find_numbers(text: str) -> Iterator[Number]:
    """Every number in the text, in order and without its sign."""
    text = plain(text)
    position = 0
    while found := _START.search(text, position):
        start = found.start()
        if found.lastgroup is None:
            value, position = read_words(text, start)
            yield Number(value, start, position, in_words=True)
            continue
        value, position, ambiguous = _read_figures(text, start)
        if value is not None:
            if _TAIL.match(text, position):
                value, position = read_tail(text, value, position)
                ambiguous = False
            yield Number(value, start, position, ambiguous)


def is_label(text: str, start: int) -> bool:
    """Whether the number at `start` names something, as in "Day 3" and "March 4"."""
    return _LABEL.search(text, max(0, start - 11), start) is not None


def _read_figures(text: str, start: int) -> tuple[Decimal | None, int, bool]:
    if fraction := _read_fraction(text, start):
        return *fraction, False
    value, end, ambiguous = _read_spaced(text, start) or _read_digits(text, start)
    if value is None:
        return None, end, False
    if exponent := _EXPONENT.match(text, end):
        return Decimal(f"{value:f}e{exponent[1]}"), exponent.end(), False
    if (fraction := _read_fraction(text, end)) and text[start:end].isdecimal():
        return value + fraction[0], fraction[1], False
    return value, end, ambiguous


def _read_fraction(text: str, start: int) -> tuple[Decimal, int] | None:
    found = _FRACTION.match(text, start)
    if not found or (text[start - 1 : start] == "/" and not found[1]):
        return None
    top, bottom = unicodedata.normalize("NFKC", found[1]).split("⁄") if found[1] else found.group(2, 3)
    # "3/14" is a date and "10/10" a score.
    if not 0 < int(top) < int(bottom) or int(bottom) not in (2, 3, 4, 5, 6, 8, 10, 16, 32):
        return None
    return Decimal(top) / Decimal(bottom), found.end()


def _read_spaced(text: str, start: int) -> tuple[Decimal, int, bool] | None:
    found = _SPACED.match(text, start)
    if not found or is_label(text, start) or _PRICE_THEN_DISTANCE.match(text, start):
        return None
    written = found[0]
    could_be_two = written.count(" ") == 1 and written[-4] == " " and written[-3] != "0"
    return Decimal(re.sub("[ ']", "", written).replace(",", ".")), found.end(), could_be_two


def _read_digits(text: str, start: int) -> tuple[Decimal | None, int, bool]:
    found = _DIGITS.match(text, start)
    assert found, "the pattern also matches nothing"
    written, end = found[0], found.end()
    dots, commas = written.count("."), written.count(",")
    if not dots and not commas:
        return Decimal(written), end, False
    grouped = _GROUPED.fullmatch(written) if written[0] != "0" else None
    if grouped and (commas or dots > 1):
        whole = written[: grouped.start("part") - 1] if grouped["part"] else written
        part = f".{grouped['part']}" if grouped["part"] else ""
        return Decimal(whole.replace(grouped["mark"], "") + part), end, False
    if dots + commas == 1:
        return Decimal(written.replace(",", ".")), end, grouped is not None
    # What is left is a list ("12.50,3"), whose first number is read now, or a date or version.
    first = written.split(",")[0]
    if commas and first and first.count(".") < 2:
        return Decimal(first), start + len(first), False
    return None, end, False
