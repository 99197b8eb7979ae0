"""What stands beside a number and gives it a unit: a symbol before it, or words after it."""

import re
from decimal import Decimal
from typing import NamedTuple

from .currencies import NAMES, SYMBOLS, full_name
from .unit_names import MEASURES, POWERS, RATE_SHORTHAND, RATE_WORDS, Unit


class Marker(NamedTuple):
    unit: Unit
    written: str
    start: int
    end: int


_UNITS = MEASURES | NAMES | SYMBOLS
_OPENERS = frozenset(name.split()[0] for name in _UNITS if " " in name)
_SIGNS = "$€£¥₤₹₩₽₴₺₪฿₫₱₦₸₡₾₭₮₲₵₼֏৳៛؋₿₨﷼"
_UNSPACED = "美元|欧元|日元|英里|公里|ドル|マイル"  # in scripts that put no space after a word
_TOKEN = (
    rf"[A-Za-z]{{0,3}}[{_SIGNS}]|[Uu]\.[Ss]\.\$?|[%¢℃℉'\"円元원]|[°º][CFcf]?(?![a-z])|{_UNSPACED}|[^\W\d_²³]+"
)
_AFTER = re.compile(rf"(?: ?- ?| {{0,2}})({_TOKEN})")
_NEXT = re.compile(rf"\.?[ -]([^\W\d_²³]+)|(?<=\.) ?([{_SIGNS}])")
_BEFORE = re.compile(
    rf"(?:(?<![^\W\d_])(?P<letters>[^\W\d_]{{1,6}}|[Uu]\.[Ss]\.?|S/)(?P<gap> ?))?(?P<sign>[{_SIGNS}])?"
    r"(?P<rest>[.:]? {0,2}-?)$"
)
_RAND = re.compile(r"\d(?:\d|[, ]\d{3}|[.,]\d\d)")  # "R45" and "R1,350", but not "R2"
_POWER = re.compile(r"\^?([23²³])(?!\d)| (squared|cubed)\b")
_RATE = re.compile(
    r"(?:\.(?! (?-i:[A-Z])))?(?:(?P<sure>[ -]per[ -]|/)|[ -]an?[ -]| ?/ ?| ?(?=pp\b))"
    r"(?P<word>(?:100 ?)?[^\W\d_]+)",
    re.IGNORECASE,
)
_SCALE = re.compile(
    r"(?:[kKmMbBT]|MM| ?(?:bn|mn|mln|mil|Mio|tn)| [kK]| (?:thousand|million|billion|grand))\b"
)
_SCALES = {"k": 3, "th": 3, "g": 3, "m": 6, "b": 9, "t": 12}
# Words that may stand between a number and its unit: "3 more miles".
_FILLER_WORDS = """more extra additional further odd total whole full long hard easy flat hilly steep scenic
    dusty muddy rocky bumpy windy winding slow quick short sweaty rainy hot cold wet happy glorious grueling
    gruelling miserable brutal lovely beautiful measly business work personal road trail highway river city
    driving walking running cycling round trip billable reimbursable vertical"""
_FILLERS = frozenset(_FILLER_WORDS.split())
# These are also ordinary words and labels: "ALL 5 tests", "Ft 3".
_NEVER_BEFORE = frozenset({"ALL", "TOP", "CUP", "SOS", "AMD", "php", "р", "Ron", "ron"})


def _lookup(written: str, units: dict[str, Unit] = _UNITS) -> Unit | None:
    return units.get(written) or units.get(written.lower())


def unit_named(name: str) -> Unit | None:
    """The unit that a word or symbol names on its own, as in a table's header: "Km", "€", "miles"."""
    return _lookup(name.strip())


def marker_before(text: str, start: int, floor: int) -> Marker | None:
    """The currency written before the number at `start`, looking no further back than `floor`."""
    found = _BEFORE.search(text, max(floor, start - 10), start)
    if not found:
        return None
    letters, sign = found["letters"] or "", found["sign"]
    if sign:
        # "c $ 5" is tokenised text, but "a $5 fee" has an article.
        joins = not found["gap"] or (letters.lower() != "a" and found["rest"][:1] == " ") or letters.isupper()
        unit = _lookup(letters + sign, SYMBOLS) if joins and (letters, found["gap"]) != ("A", " ") else None
        if letters and unit:
            return Marker(unit, letters + sign, found.start(), start)
        return Marker(SYMBOLS[sign], sign, found.start("sign"), start)
    if letters == "R" and found.end("letters") == start and _RAND.match(text, start):
        return Marker(SYMBOLS["ZAR"], letters, found.start(), start)
    unit = None if letters in _NEVER_BEFORE else _lookup(letters, SYMBOLS)
    ends_sentence = found["rest"] == ". " and letters.isupper()
    return Marker(unit, letters, found.start(), start) if unit and not ends_sentence else None


def marker_after(text: str, end: int, fillers: int = 2) -> Marker | None:
    """The unit or currency written after the number that ends at `end`."""
    found = _AFTER.match(text, end)
    if not found:
        return None
    written, start, end = found[1], found.start(1), found.end()
    word, unit = written.lower(), _lookup(written)
    if not unit or word in _OPENERS:
        if phrase := _phrase(text, word, start, end):
            return phrase
        if word in POWERS and (side := marker_after(text, end + text.startswith(".", end), 0)):
            return _raised(side, POWERS[word], side.end)
    if not unit:
        later = marker_after(text, end, fillers - 1) if fillers and word in _FILLERS else None
        return later if later and len(later.written) > 1 and later.written != "in" else None
    marker = Marker(unit, written, start, end)
    if unit.kind == "length" and word.isalpha() and (power := _POWER.match(text, end)):
        return _raised(marker, POWERS[power[1] or power[2]], power.end())
    return marker


def _phrase(text: str, words: str, start: int, end: int) -> Marker | None:
    """A unit of two or three words, the longest first."""
    phrases = []
    while len(phrases) < 2 and (following := _NEXT.match(text, end)):
        words, end = f"{words} {(following[1] or following[2]).lower()}", following.end()
        phrases.append((words, end))
    for words, end in reversed(phrases):
        if unit := _UNITS.get(words):
            return Marker(unit, words, start, end)
    for words, end in phrases:
        if unit := full_name(words):
            return Marker(unit, words, start, end)
    return None


def _raised(side: Marker, power: int, end: int) -> Marker | None:
    if side.unit.kind != "length":
        return None
    unit = Unit("area" if power == 2 else "volume", f"{side.unit.name} ** {power}")
    return Marker(unit, unit.name, side.start, end)


def scale_after(text: str, end: int) -> tuple[Decimal, int] | None:
    """The multiplier and end of the "k" in "$1.2k", or of the "million" in "75 USD million"."""
    found = _SCALE.match(text, end)
    if not found:
        return None
    word = found[0].strip().lower()
    return Decimal(10 ** (_SCALES.get(word[:2]) or _SCALES[word[0]])), found.end()


def rate_after(text: str, end: int) -> tuple[str, int] | None:
    """What the amount is for each of, and where those words end: "night" in "$90/night"."""
    found = _RATE.match(text, end)
    if not found:
        return None
    word = found["word"].lower()
    if measure := MEASURES.get(word):
        return measure.name, found.end()
    if word in RATE_SHORTHAND:
        return RATE_SHORTHAND[word], found.end()
    return (word, found.end()) if found["sure"] or word in RATE_WORDS else None
