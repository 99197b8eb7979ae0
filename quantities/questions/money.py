"""Currencies made regular: "$80", "80 bucks" and "usd 80" all become "80 USD"."""

import re
from decimal import Decimal
from functools import cache

from ..currencies import FAMILIES, NAMES, SYMBOLS, WRITTEN_AS_DOLLARS, usual_member
from .wording import pattern

CURRENCY = r"\b[A-Z]{3}\b"
_DIGITS = r"\d+(?:\.\d+)?"
_WORD = r"[a-z]*[$€£¥₹₩₪฿₫₱₺₽]|[^\W\d]+"


def mark_money(words: str, home_currency: str) -> str:
    """Write each currency as its code in capitals, after its number if it has one."""
    if _spellings().keys().isdisjoint(pattern(_WORD).findall(words)):
        return words

    def code(found: re.Match[str]) -> str:
        name = _spellings()[found[0]]
        if name in FAMILIES:
            is_own = name == "dollar" and home_currency in WRITTEN_AS_DOLLARS
            name = home_currency if is_own else usual_member(name, home_currency)
        return f"<{name}{'' if found[0] in NAMES else '>'}"

    words = _any_spelling().sub(code, words)
    words = pattern(rf"(?<![\d.])(?<!\d )<([A-Z]{{3}})> ?({_DIGITS}k?)(?: <([A-Z]{{3}})>?)?").sub(
        _after, words
    )
    words = pattern(r" ?<([A-Z]{3})>?").sub(r" \1", words).strip()
    return pattern(rf"({_DIGITS})k(?= {CURRENCY})").sub(lambda found: f"{Decimal(found[1]) * 1000:f}", words)


def _after(found: re.Match[str]) -> str:
    """In "$50 CAD" the code says which dollar."""
    symbol, number, named = found.groups()
    is_same = not named or named == symbol or {symbol, named} <= WRITTEN_AS_DOLLARS
    return f"{number} {named or symbol}" if is_same else f"{number} {symbol} {named}"


@cache
def _spellings() -> dict[str, str]:
    return {
        spelling: unit.name
        for spelling, unit in (SYMBOLS | NAMES).items()
        if unit.scale == 1 and spelling == spelling.lower()
    }


@cache
def _any_spelling() -> re.Pattern[str]:
    longest_first = sorted(_spellings(), key=len, reverse=True)
    return re.compile(rf"(?<![a-z])(?:{'|'.join(map(re.escape, longest_first))})(?![a-z])")
