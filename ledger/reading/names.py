"""What each amount was for, and who paid it, in the story's own words."""

import re
from collections.abc import Sequence

from ..categories import THINGS
from ..entries import ME
from .claims import Claim
from .patterns import Pattern
from .story import AMOUNTS, CLAUSE_ENDS, REACH, Sentence
from .words import RESERVED, words_of

LONGEST_NAME = 4

_ARTICLES = words_of("the")
_PREPOSITIONS = words_of("at")
_JOINTS = ("to", "at", "of", "in", "for", "from", "and")
_COSTING = words_of("cost")
_PAYING = words_of("paid", "bought")
_NOT_PEOPLE = RESERVED | words_of("outsider", "weekday") | {"already"}
_WAYS = {"drove": "drive", "walked": "walk", "hiked": "hike", "rode": "ride", "ran": "run", "flew": "flight"}
_WAYS |= {"cycled": "cycling", "biked": "cycling", "swam": "swim", "paddled": "paddle", "sailed": "sail"}
_NO_NOUN = re.compile(r".{3,40}(?:ed|lly|tely)|[a-z]|price|quite|very|\w{1,9}'[a-z]{1,2}")
_NAMED_AFTER = Pattern("^ (<each> | (a | per) WORD)? (for | on | of | in | at) (<the> | NUMBER)? WORD")
_LISTS_NAMES_FIRST = Pattern("^ WORD+ MONEY")
_PRICED_BEFORE = Pattern("WORD (<cost> | came to | ':') (me | us)? <about>? $")


def add_names(text: str, claims: Sequence[Claim]) -> None:
    place = ""
    for claim in claims:
        if claim.is_money:
            claim.label = "tip" if claim.before.endswith("tipped ") else _goods(text, claim) or place
        else:
            claim.label = _leg(text, claim)
            place = claim.label.removeprefix("to ").removeprefix("the ") if claim.label[:3] == "to " else ""


def add_payers(text: str, claims: Sequence[Claim]) -> None:
    """A payer holds to the end of the sentence: "Ana paid $20 for lunch and $30 for the taxi"."""
    prices = [claim for claim in claims if claim.is_money]
    signed = any(claim.after.startswith("( me ) ") for claim in prices)
    for earlier, claim in zip([None, *prices], prices, strict=False):
        carried = earlier.payer if earlier and earlier.sentence is claim.sentence else ""
        sentence, at = claim.sentence, claim.at
        if signed and sentence.word(at + 1) == "(" and sentence.word(at + 3) == ")":
            claim.payer = _person(text, sentence, at + 2)
        elif (verb := _paying_verb(claim)) is not None:
            is_implied = sentence.word(verb - 1) in ("and", "then", ",")
            is_joint = sentence.word(verb - 2) == "and" and _person(text, sentence, verb - 3)
            subject = "" if is_joint else _person(text, sentence, verb - 1)
            # "Taxi took us 5 km for $9" and "Money spent: $9" name no companion.
            is_a_heading = sentence.word(verb) == "spent" and sentence.word(verb + 1) == ":"
            is_a_carrier = sentence.word(verb) in ("had", "took") or sentence.word(verb + 1) in ("me", "us")
            is_a_thing = is_a_heading or is_a_carrier
            claim.payer = carried if is_implied else "" if is_a_thing and subject != ME else subject
        elif claim.before.startswith("i "):
            claim.payer = ME
        elif carried and claim.after.startswith(("for ", "on ")) and len(claim.before.split()) < 2:
            claim.payer = _person(text, sentence, at - 1) if claim.before else carried


def _paying_verb(claim: Claim) -> int | None:
    clause = range(claim.at - 1, claim.at - 1 - len(claim.before.split()), -1)
    return next((at for at in clause if claim.sentence.word(at) in _PAYING), None)


def _person(text: str, sentence: Sentence, at: int) -> str:
    word = sentence.word(at)
    if word in ("i", "me"):
        return ME
    is_adverb = word.endswith("ly") and len(word) > len("shelly")
    if is_adverb or not word.isalpha() or not word.islower() or (word in _NOT_PEOPLE and word != "will"):
        return ""
    name = text[slice(*sentence.spans[at])]
    is_typed_fast = name.islower() and sentence.word(at + 1) == "paid"
    is_a_name = (name.istitle() or is_typed_fast) and sentence.word(at - 1) not in _ARTICLES | _PREPOSITIONS
    return name if is_a_name else ""


def _goods(text: str, claim: Claim) -> str:
    sentence, at = claim.sentence, claim.at
    names_first = _LISTS_NAMES_FIRST.occurs_in(sentence.tokens(0, LONGEST_NAME))
    is_named_before = claim.quantity.per or (names_first and _is_name(sentence, at - 1))
    if _is_name(sentence, at + 1) and not is_named_before:
        return _name_from(text, sentence, at + 1)
    if sentence.word(at + 1) == "to" and (doing := f"{sentence.word(at + 2)}ing") in THINGS:
        return doing  # "$8 to park"
    has_subject = claim.before.startswith("_") and _paying_verb(claim) is None
    is_placed = _PRICED_BEFORE.occurs_in(claim.before) or (has_subject and not claim.after.startswith("for "))
    if _NAMED_AFTER.occurs_in(claim.after) and not is_placed:
        joint = next(place for place in range(at + 1, at + 5) if sentence.word(place) in _PREPOSITIONS)
        return _name_from(text, sentence, joint + 1) or _name_from(text, sentence, joint + 2)
    # In "the hostel was a steep €26", the name stands before the verb.
    near = range(at - 1, at - 1 - min(len(claim.before.split()), 3), -1)
    return _name_before(
        text, sentence, next((place for place in near if sentence.word(place) in _COSTING), at)
    )


def _leg(text: str, claim: Claim) -> str:
    sentence, at = claim.sentence, claim.at
    for place in range(at + 1, at + 5):
        if sentence.word(place) in CLAUSE_ENDS | AMOUNTS:
            break
        start = place + 1 + (sentence.word(place + 1) in _ARTICLES)
        if sentence.word(place) == "to" and (name := _name_from(text, sentence, start)):
            return f"to {'the ' * (start > place + 1)}{name}"
    if sentence.word(at + 1) in ("further", "farther", "away") and (name := _name_before(text, sentence, at)):
        return f"to the {name}"
    verb = next((word for word in claim.before.split() if word in _WAYS), "")
    return _name_from(text, sentence, at + 1) or _WAYS.get(verb) or _name_before(text, sentence, at)


def _is_name(sentence: Sentence, at: int) -> bool:
    word = sentence.word(at)
    return word[:1].isalpha() and not word.isupper() and word not in RESERVED


def _ends_a_name(sentence: Sentence, at: int) -> bool:
    """Not a verb, an adverb, or the subject of "paid"."""
    is_a_noun = _is_name(sentence, at) and not _NO_NOUN.fullmatch(sentence.word(at))
    return is_a_noun and sentence.word(at + 1) not in _PAYING


def _name_from(text: str, sentence: Sentence, start: int) -> str:
    stop = start
    while stop < start + LONGEST_NAME and _is_name(sentence, stop):
        stop += 1
    return _quote(text, sentence, start, stop)


def _name_before(text: str, sentence: Sentence, at: int) -> str:
    """The last thing named since the price before, with what it is joined to: "taxi to the museum"."""
    stop = at
    while not _ends_a_name(sentence, stop - 1):
        stop -= 1
        if stop <= max(at - REACH, 0) or sentence.word(stop) == "MONEY":
            return ""
    start = _start_of_name(sentence, stop)
    joint = start - 1 - (sentence.word(start - 1) in _ARTICLES)
    is_joined = sentence.word(joint) in _JOINTS and _ends_a_name(sentence, joint - 1)
    if is_joined and sentence.word(_start_of_name(sentence, joint) - 1) not in AMOUNTS | {"for", "on"}:
        start = _start_of_name(sentence, joint)
    return _quote(text, sentence, start, stop)


def _start_of_name(sentence: Sentence, stop: int) -> int:
    start = stop
    while start > stop - LONGEST_NAME and _is_name(sentence, start - 1):
        start -= 1
    return start


def _quote(text: str, sentence: Sentence, start: int, stop: int) -> str:
    spans = sentence.spans[start:stop]
    return " ".join(text[spans[0][0] : spans[-1][1]].split()) if spans else ""
