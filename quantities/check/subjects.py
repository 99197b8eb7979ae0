"""What a figure is said of: the words of its clause, of its sentence, and of what stands above it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from .words import COMPARING, GRAMMAR, NO_WORDS, PLAIN, REST, Words, words

if TYPE_CHECKING:
    from .claims import Claim, Sentence

_JOINED = re.compile(r" *[,(]? *(?:and|or|to|plus|then|[-–+×*/x=≈→])? *(?:about |approx\.? |[~≈] ?)?")
_OUT_OF = re.compile(r" (?:(?:out )?of(?: the| your)?(?: [a-z]+)??|to|or) ")
_PAUSE = re.compile(r"[,;|()—·•]| [-–] |\b(?:(?<!thing )but|while|whereas|which|where|including|so)\b")
_BETWEEN = re.compile(rf"{_PAUSE.pattern}|\b(?:and|with|plus)\b")
_WEAKLY_BETWEEN = re.compile(r"\b(?=(?:to|than|against|versus|vs|from|of|on|over|across)\b)")
_ASIDE = re.compile(r" ?\([^()]{1,120}\)")
_SETTING = r"after|before|since|without|excluding|except|(?<=thing )but|apart from"
_COMPARISON = r"than|versus|vs|against|compared|behind|ahead|above|below|(?:up|down) from"
# What begins the words for something else that a figure is measured against, by where they stand.
_BEFORE, _ELSEWHERE, _OF_A_SHARE, _OF_A_DISTANCE = (
    re.compile(
        rf"(?i)\bfrom\b.{{1,40}}?(?= to )"
        rf"|\b(?:{each})\b.*?(?= (?:you|we|it|is|are|was|were) |(?<=\w\ws) \w{{3,}}ed |$)|[^|:]{{1,40}}→"
    )
    for each in (
        _SETTING,
        *(
            f"{_SETTING}|{_COMPARISON}{more}"
            for more in ("", "|from|(?<=^ )(?:of|over|under)", "|from|between")
        ),
    )
)
_RELATIVE = COMPARING | REST | words("up down previous last next earlier later ago before after still")
_REACH = 200


@dataclass(frozen=True)
class Subject:
    layers: tuple[Words, ...]
    """The words that name it, from its own clause outward. A nearer layer overrules a further one."""
    reference: Words
    """What it is measured against: "Marco" in "24 more than Marco"."""
    hints: Words
    """The other words of its sentence. They can support a reading, but never refute one."""
    cues: Words
    """Every word of its clause."""
    before: str
    after: str
    is_shared: bool
    """Whether other figures have it too, as in "5.5, 1.5 and 2.3 miles"."""

    def says(self, any_of: str) -> bool:
        return not self.cues.isdisjoint(words(any_of))

    @cached_property
    def names(self) -> Words:
        return NO_WORDS.union(*self.layers)


def give_subjects(claims: "list[Claim]") -> None:
    """Share a sentence's words out among figures of one sort."""
    sentence = claims[0].sentence
    runs = [[claims[0]]]
    for claim in claims[1:]:
        joint = _OUT_OF if claim.sort == "number" or (runs[-1][-1].is_part and claim.value > 12) else _JOINED
        if joint.fullmatch(sentence.text, runs[-1][-1].span[1], claim.span[0]):
            runs[-1].append(claim)
        else:
            runs.append([claim])
    earlier: list[Words] = []
    start = 0
    for run, following in zip(runs, [*runs[1:], None], strict=True):
        end, next_start = _end(sentence.wording, run[-1].span[1], following[0].span[0] if following else None)
        subject = _subject(run, max(start, run[0].span[0] - _REACH), end, earlier)
        for claim in run:
            claim.subject = subject
        earlier = [sentence.words_in(start, end, claims[0].kind != "date") - GRAMMAR, *earlier[:4]]
        start = next_start


def _end(text: str, start: int, following: int | None) -> tuple[int, int]:
    """Where a figure's words end, and where the next one's begin. With no pause between, both have them."""
    stop = min(len(text) if following is None else following, start + _REACH)
    start += text.startswith(") to ", start)  # "5.5 miles (8.9 km) to the zoo"
    aside = _ASIDE.match(text, start, stop)
    start = aside.end() if aside else start
    if following is None:
        found = _PAUSE.search(text, start, stop)
    else:
        found = _BETWEEN.search(text, start, stop) or _WEAKLY_BETWEEN.search(text, start, stop)
    return (found.start(), found.end()) if found else (stop, start)


def _subject(run: "list[Claim]", start: int, end: int, earlier: list[Words]) -> Subject:
    claim, sentence, layout = run[0], run[0].sentence, run[0].sentence.layout
    first, last, heading = claim.span[0], run[-1].span[1], words(sentence.heading(claim.span[0]))
    opening = 0 if heading else _opening(sentence, start, first)
    if heading and layout.columns[1].strip().lower() == "from":
        opening = sentence.text.find("|", sentence.text.find("|") + 1)  # a leg is named by where it leads
    last = first if claim.kind == "rank" else last  # its word may begin a comparison: "above budget"
    before, after = sentence.wording[opening:first], sentence.wording[last:end]
    is_based = claim.kind == "percent" or after.startswith((" over ", " under "))
    own, reference = _parted(claim, opening, first, _OF_A_DISTANCE if claim.kind == "length" else _BEFORE)
    later, base = _parted(
        claim,
        last,
        end,
        _OF_A_SHARE if is_based else _OF_A_DISTANCE if claim.kind == "length" else _ELSEWHERE,
    )
    if len(parts := claim.written.split()) == 3 and claim.kind == "duration" and parts[0][0].isdecimal():
        own |= words(parts[1])  # "552 billable hours"
    cues = own | reference | later | base | heading
    lead, setting = _parted(claim, start, opening, _ELSEWHERE) if not heading else (NO_WORDS, NO_WORDS)
    # A column of percentages is of one of the other columns.
    outer = [words(" ".join(layout.columns)) - cues] * is_based if heading else [lead - GRAMMAR, *earlier]
    layers = [(own | later | heading) - GRAMMAR, *filter(None, outer), *layout.above()]
    hints = sentence.words - GRAMMAR
    if earlier and cues & _RELATIVE and not heading and not is_based:
        # In "December had $9, up from $7" the second figure is not December's.
        layers, hints = layers[:1], hints.union(*layers)
    return Subject(
        tuple(layers), (reference | base | setting) - GRAMMAR, hints, cues, before, after, len(run) > 1
    )


def _opening(sentence: "Sentence", start: int, first: int) -> int:
    """Where the figure's clause begins. One that names nothing reaches back: "The museum, at $32"."""
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), sentence.wording[start:first])
    pauses = [start + found.end() for found in _PAUSE.finditer(text)]
    return next((at for at in reversed(pauses) if sentence.words_in(at, first) - PLAIN), start)


def _parted(claim: "Claim", start: int, end: int, other_side: re.Pattern[str]) -> tuple[Words, Words]:
    """Some words of its sentence: its own, and those of a comparison's other side."""
    sentence, with_dates = claim.sentence, claim.kind != "date"
    text = sentence.wording[start:end]
    found = other_side.search(text)
    if not found:
        return sentence.words_in(start, end, with_dates), NO_WORDS
    left, right = start + found.start(), start + found.end()
    own = sentence.words_in(start, left, with_dates) | sentence.words_in(right, end, with_dates)
    return own, sentence.words_in(left, right, with_dates)
