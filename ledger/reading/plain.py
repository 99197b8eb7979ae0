"""Whether a message is plain: whether the plain forms account for every word of it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from ..categories import THINGS, stems
from . import forms
from .story import AMOUNTS, Sentence

_BULLET = re.compile(r"(?m)^([ \t]*)[-*•+] ")
LONGEST_CLAUSE = 28
MOST_JOINS = 5
"""In one clause: "fish and chips (about $9)" has three."""
JOINS = frozenset({",", ";", ":", "-", "+", "|", "/", "=", "(", ")", "and", "then", "plus", "where", "which"})


def is_plain(text: str, sentences: Sequence[Sentence]) -> bool:
    if len({*_BULLET.findall(text)}) > 1:
        return False  # an item of a nested list may be part of the one above it
    if text.count("*") == 1 and text.rstrip().endswith("*"):
        return False  # it may correct a slip in the message before
    amounts = 0
    for sentence in sentences:
        if forms.COMPANY.occurs_in(sentence.tokens(0, len(sentence.words))):
            return False  # they may share the costs
        if not _is_accounted_for(sentence, is_opening=not amounts):
            return False
        amounts += sum(word in AMOUNTS for word in sentence.words)
    return amounts != 1 or any(map(_explains_a_lone_amount, sentences))


def clauses(sentence: Sentence) -> Iterator[str]:
    """The tokens of each run of words from one join to a later one."""
    for start in range(len(sentence.words)):
        if not start or sentence.words[start - 1] in JOINS:
            yield from (sentence.tokens(start, stop) for stop in _stops(sentence, start))


def is_request(tokens: str) -> bool:
    return any(form.is_all_of(tokens) for form in (forms.ASKS_TOTALS, forms.ASKS_RECAP, forms.ASKS_MORE))


def _explains_a_lone_amount(sentence: Sentence) -> bool:
    """A few words and an amount, such as "100 km to Paris", could be anything."""
    tokens = sentence.tokens(0, LONGEST_CLAUSE)
    names = (word for word in tokens.split() if word[0] == "_")
    is_a_known_thing = all(stem in THINGS for stem in stems(" ".join(names)))  # unlike "del dinner $9"
    if ":" in sentence.words or (is_a_known_thing and forms.ITEM.is_all_of(tokens)):
        return True
    return any(forms.TOLD.is_all_of(each) or is_request(each) for each in clauses(sentence))


def _is_accounted_for(sentence: Sentence, *, is_opening: bool) -> bool:
    """Whether it can be cut, at its joins, into clauses that each have a plain form."""
    length = len(sentence.words)
    places = (at for at, word in enumerate(sentence.words) if word in AMOUNTS)
    early = next(places, length) if is_opening else -1
    starts, tried = [0], {0}
    while starts:
        start = starts.pop()
        if start >= length:
            return True
        for stop in _stops(sentence, start):
            if stop + 1 not in tried and _has_a_form(sentence, start, stop, is_early=stop <= early):
                starts.append(stop + 1)
                tried.add(stop + 1)
    return False


def _stops(sentence: Sentence, start: int) -> Iterator[int]:
    length = len(sentence.words)
    stops = range(start, min(start + LONGEST_CLAUSE, length) + 1)
    joins = (stop for stop in stops if stop == length or sentence.words[stop] in JOINS)
    return islice(joins, 1 if sentence.word(start) == "," else MOST_JOINS)


def _has_a_form(sentence: Sentence, start: int, stop: int, *, is_early: bool) -> bool:
    """`is_early` says that no amount has come yet."""
    tokens, is_last = sentence.tokens(start, stop), stop == len(sentence.words)
    if is_last and sentence.is_question:
        return is_request(tokens)
    if AMOUNTS.isdisjoint(sentence.words[start:stop]):
        allowed = {
            forms.SCENE: is_early,
            forms.TITLE: is_early or (not start and sentence.word(stop) == "-") or sentence.word(stop) == ":",
            forms.OPENER: not is_last,
            forms.ASIDE: True,
            forms.TOLD: True,
        }
        return (
            not tokens
            or any(form.is_all_of(tokens) for form in allowed if allowed[form])
            or is_request(tokens)
        )
    if forms.TOLD.is_all_of(tokens) or forms.LISTED.is_all_of(tokens):
        return True
    # What follows a thing that was skipped may have been skipped too.
    return is_last and forms.NOT_SPENT.is_all_of(tokens)
