"""Text files, as editors and spreadsheets save them."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# In order of preference. Left to choose among all, the library reads a short file's £ as Ł or ｣.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# What another code page looks like as Windows-1252: whole words of odd letters, or a sign inside a word.
GARBLED = re.compile(r"([À-ÿ])(?!\1{3})[\x80-\u2122]{3}|[^\W\d²³¹¼½¾][³¹¿¾¥][a-zó]")
CODE_PAGES = ["cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]


def decode(data: bytes, name: str) -> str:
    return str(_read(data, name))


def addition(existing: bytes, lines: str, name: str) -> bytes:
    """The bytes that add `lines` to a file on lines of their own, in its encoding and line endings."""
    match = _read(existing, name)
    old = str(match)
    gap = "\n" if old and not old.endswith(("\n", "\r")) else ""
    new = gap + lines.replace("\r\n", "\n").removesuffix("\n") + "\n"
    if "\r\n" in old:
        new = new.replace("\n", "\r\n")
    order = "" if match.encoding not in ("utf_16", "utf_32") else "_le" if existing[0] == 0xFF else "_be"
    try:
        return new.encode(match.encoding + order)
    except UnicodeEncodeError as error:
        raise ValueError(f"{name} cannot hold {new[error.start]!r}. Save it as UTF-8 first.") from None


def _read(data: bytes, name: str) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    match = min(matches, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if match is None or (match.encoding == "cp1252" and GARBLED.search(str(match))):
        guesses = from_bytes(data, cp_isolation=CODE_PAGES)
        scores = [(each.chaos, each.coherence) for each in guesses]
        match = guesses.best() if scores and scores.count(scores[0]) == 1 else None
    if match is None or "\0" in str(match):
        raise ValueError(f"{name} is not text in a known encoding such as UTF-8, nor PDF, .docx or .xlsx.")
    return match
