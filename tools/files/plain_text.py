"""Text files, as editors and spreadsheets save them."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# In order of preference. Left to choose among all, the library reads a short file's £ as Ł or ｣.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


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
    order = "" if match.encoding in ("utf_8", "cp1252") else "_le" if existing[0] == 0xFF else "_be"
    try:
        return new.encode(match.encoding + order)
    except UnicodeEncodeError as error:
        raise ValueError(f"{name} cannot hold {new[error.start]!r}. Save it as UTF-8 first.") from None


def _read(data: bytes, name: str) -> "CharsetMatch":
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    match = min(matches, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if match is None or "\0" in str(match):
        raise ValueError(f"{name} is not text (UTF-8, UTF-16 or Windows-1252), PDF, .docx or .xlsx.")
    return match
