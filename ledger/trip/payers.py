"""Who paid each amount in a story, where the story says so."""

import csv
import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ...quantities.dates import WEEKDAYS
from ..entries import Entry
from ..reading.lexicon import SMALL_WORDS
from .categories import THINGS, stems
from .clauses import Clauses
from .record import ME

NAME = r"(?:(?i:my) )?[^\W\d_]{1,30}(?:-[^\W\d_]{1,30})?"
PAID = "paid|covered|bought|booked|spent|fronted|picked up|put in|chipped in|treated us to|took care of"

_NOBODY = """everyone everybody someone somebody nobody anyone never already gladly happily reluctantly
    eventually recently cash card credit visa amex total fully half money time sale offer us somehow
    accidentally apparently definitely probably basically literally unfortunately mostly having had got get
    getting not who bill fee amount price ticket tip deposit tax rest everything nothing anyway well night
    day paypal venmo mastercard cheque check apple google debit bank phone"""
_NOT_NAMES = SMALL_WORDS | {*_NOBODY.split(), *WEEKDAYS}
_VERB = re.compile(rf"(?i)\b(?:{PAID}|got the)\b(?! by\b)")
_SUBJECT = re.compile(rf"(?<![\w'’])({NAME})(?:['’]ve| also| then| just| only| has| had| have| kindly)* $")
_AFTERWARDS = re.compile(
    rf"\b(?i:paid(?: for)? by|covered by|payer:|(?:was|were) on(?= me\b)) ({NAME})\b"
    rf"|\b({NAME})['’]s (?:treat|card)\b|\bon (my) card\b"
)
_ABOUT_THE_LAST = re.compile(r"(?i)(?: for)?(?: (?:it|that|them|those|this)(?: one)?)? ?(?:[.,;!)|\n]|$)")
_ABOUT_ALL = re.compile(r"(?i)(?: for)? (?:everything|it all|all of (?:it|that|them)|both|the lot)\b")
_OWN_SUBJECT = re.compile(r"(?i)(?<!which )(?<!that )\b(?:we|was|were|cost|came to)\b")
_A_PLACE = re.compile(r"(?i)\b(?:to|in|at|from|the|through) $")
_ITS_PRICE = re.compile(r"\s*(?:It|That|They) (?:was|were|cost|came to) $")
_JOINT = re.compile(rf"(?:^|[.!?\n] ?)({NAME}) and $")
_PAYER_COLUMN = re.compile(
    r"(?im)^.*(?P<mark>[|\t,;]) *(?:paid[ _]by|payer|who paid)(?= *(?:(?P=mark)|\r?$))"
)
_PROPER = r"[A-ZÀ-Þ][^\W\d_]{1,29}"
_SEVERAL = rf"{_PROPER}(?:(?:,| and|, and| &) {_PROPER}){{0,19}}"
_ALONG = re.compile(
    r"\b(?i:(?:travell?ing|trip|holiday|vacation|weekend|here|away)(?: (?:in|to) \w+)? with(?: my \w+)?"
    rf"|^me(?:,| and)) ({_SEVERAL})(?![\w'’])(?! [A-Z])"
    rf"|^({_SEVERAL}) and (?:I|me) (?:are|were|went|drove|flew|took|had|got|arrived|landed)\b"
)
_REACH, _HEADER_REACH = 80, 400


class _Paying(NamedTuple):
    start: int
    end: int
    payer: str | None
    """None for "we paid", which names nobody but ends the last payer's turn."""
    looks_back: bool


def person(words: str) -> str | None:
    """The name under which someone is kept, or None if these words name nobody."""
    word = words.lower().removeprefix("my ")
    if word in ("i", "me", "myself", "mine"):
        return ME
    is_thing = words[-1].islower() and any(stem in THINGS for stem in stems(word))
    is_adverb = len(word) > 6 and word.endswith("ly") and not word.endswith("erly")  # but Kimberly, Beverly
    return None if word in _NOT_NAMES or is_thing or is_adverb else word.title()


def read_people(words: str) -> list[str]:
    """The people in "Ana, Ben and me"; nobody if any of it is not a name."""
    people = [person(name) for name in re.split(r",? and |, | & ", words)]
    return list(dict.fromkeys(filter(None, people))) if all(people) else []


def companions_in(text: str) -> list[str]:
    """Who a story opens by saying is along: "travelling with Joe and Kim", "Joe and I went"."""
    found = _ALONG.finditer(text, 0, _HEADER_REACH)
    return [name for match in found for name in read_people(match[1] or match[2])]


def names_a_payer(text: str) -> bool:
    return any(paying.payer not in (None, ME) for paying in _find_payings(Clauses(text)))


def payers_of(told: Sequence[Entry], clauses: Clauses) -> dict[int, str | None]:
    """The payers of the amounts of money among these entries, by id."""
    payings = _find_payings(clauses)
    entries = sorted((entry for entry in told if entry.kind == "money"), key=lambda entry: entry.span)
    payers = _column_of_payers(entries, clauses.text)
    starts = [entry.span[0] for entry in entries]
    for paying, following in zip(payings, [*payings[1:], None], strict=False):
        index = bisect_right(starts, paying.start)
        limit = min(clauses.sentence(paying.start).stop, following.start if following else len(clauses.text))
        ahead = range(index, bisect_right(starts, limit))
        for at in _paid_by(paying, ahead, entries, clauses):
            payers[entries[at].id] = paying.payer
        if _ABOUT_ALL.match(clauses.text, paying.end) and not ahead:
            return {entry.id: payers.get(entry.id) or paying.payer for entry in entries}
    return payers


def _column_of_payers(entries: Sequence[Entry], text: str) -> dict[int, str | None]:
    """The payers in a table that has a column for them."""
    header = _PAYER_COLUMN.search(text, 0, _HEADER_REACH) if "\n" in text else None
    if not header:
        return {}
    mark, payers = header["mark"], {}
    column = header[0].strip(" |").count(mark)
    for entry in entries:
        start, end = text.rfind("\n", 0, entry.span[0]) + 1, text.find("\n", entry.span[0])
        row = text[start : end if end > 0 else None].strip(" |\r")[:_HEADER_REACH]
        cells = next(csv.reader([row], delimiter=mark), [])
        name = cells[column].strip() if column < len(cells) else ""
        payers[entry.id] = person(name) if re.fullmatch(NAME, name) else None
    return payers


def _paid_by(paying: _Paying, ahead: range, entries: Sequence[Entry], clauses: Clauses) -> list[int]:
    text, index = clauses.text, ahead.start
    if paying.looks_back:
        is_near = index and paying.start - entries[index - 1].span[1] < _REACH
        return [index - 1] if is_near else list(ahead[:1])
    own = clauses.clause(paying.start)
    paid: list[int] = []
    for at in ahead:
        start = entries[at].span[0]
        if start not in own and _OWN_SUBJECT.search(text, clauses.clause(start).start, start):
            break
        paid.append(at)
    if paid:
        return paid
    stop = clauses.sentence(paying.start).stop
    if index < len(entries) and _ITS_PRICE.fullmatch(text, stop, entries[index].span[0]):
        return [index]
    # "Ana paid for the hotel" with the amount told elsewhere.
    things = set(stems(text[paying.end : min(own.stop, paying.end + _REACH)])) - SMALL_WORDS
    near = range(max(index - 20, 0), min(index + 20, len(entries)))
    return [at for at in near if things.intersection(stems(entries[at].label))]


def _find_payings(clauses: Clauses) -> list[_Paying]:
    text = clauses.text
    found = [paying for verb in _VERB.finditer(text) if (paying := _paying_at(verb, clauses))]
    if any(cue in text for cue in (" by ", " on me", "ayer:", "s treat", " card")):
        for match in _AFTERWARDS.finditer(text):
            name = match[1] or match[2] or "me"
            if (not name.islower() or name == "me") and (payer := person(name)):
                found.append(_Paying(*match.span(), payer, looks_back=True))
    return sorted(found, key=lambda paying: paying.start)


def _paying_at(verb: re.Match[str], clauses: Clauses) -> _Paying | None:
    text, floor = clauses.text, max(verb.start() - _REACH, 0)
    subject = _SUBJECT.search(text, floor, verb.start())
    if not subject or _A_PLACE.search(text, floor, subject.start()):  # "went to Porto paid €5"
        return None
    name, start = subject[1], subject.start()
    opens_clause = not text[max(clauses.clause(start).start, floor) : start].strip(" (-*•")
    is_name = opens_clause or not name.islower() or name.startswith("my ") or name == "i"
    joint = _JOINT.search(text, floor, start)
    is_several = name.lower() in ("we", "he", "she", "they") or (joint and person(joint[1]))
    payer = person(name) if is_name and not is_several else None
    looks_back = _ABOUT_THE_LAST.match(text, verb.end()) is not None
    return _Paying(start, verb.end(), payer, looks_back) if payer or is_several else None
