"""Where a text's sentences and clauses end: one rule, for a whole text and for a streamed one."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

# These lead into what follows, so their full stop never ends a sentence.
_LEADING = r"mrs?|ms|dr|prof|st|mt|approx|aprox|env|ca|est|vs|rs|fr|incl|excl|avg|e\.g|i\.e|u\.s|z\.b"
# These may close one: "We left at 5 p.m. Lunch was $4", but "3 mi. to the inn".
_CLOSING = r"[a-z]\.[a-z]|etc|mi|ft|oz|lbs?|hrs?|min|no|reg|jan|feb|mar|apr|aug|sept?|oct|nov|dec|\.\."
_END = re.compile(
    r"[^\r\n](?=[\r\n])|(?P<stop>[.!?…।؟])[\"'”’)*_]{0,4}(?= {1,3}(?P<next>[^\s(]))"
    r"|[。！？](?=[^」』）。！？])"
)
_NEVER_LAST = re.compile(rf"(?:(?<![\w'’])(?i:{_LEADING})|(?:^|\n)[ #*]{{0,4}}\d{{1,3}})\Z")
_SELDOM_LAST = re.compile(rf"(?i)(?:(?<![a-z])|(?=\.))(?:{_CLOSING})\Z")
_REACH = 12  # characters, to either side, that decide whether a sentence ends
_PAUSE = re.compile(
    r"[;；，]|:(?= )|,(?= )(?! \d{4}\b)|(?<= )(?:--?|–)(?= \D)|—|(?<!\band) (?=(?:and|but|then) (?!a half))"
)


def split_sentences(text: str) -> list[str]:
    """The text's sentences, trimmed. A line break also ends one, so list items and rows stand alone."""
    return [sentence for span in sentence_spans(text) if (sentence := text[span.start : span.stop].strip())]


def split_clauses(text: str) -> list[str]:
    """The text's clauses, trimmed. Each keeps the mark that ends it, and its opening "and" or "but"."""
    return [clause for span in clause_spans(text) if (clause := text[span.start : span.stop].strip())]


def sentence_spans(text: str) -> list[range]:
    """They cover the whole text. White space goes with the sentence after it."""
    return _spans(text, set(_ends(text)))


def clause_spans(text: str) -> list[range]:
    """They cover the whole text, and none crosses a sentence's end."""
    return _spans(text, {*_ends(text), *(pause.end() for pause in _PAUSE.finditer(text))})


class Clauses:
    """Finds the sentence or the clause around a position in a text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.sentences = sentence_spans(text)
        self.clauses = clause_spans(text)

    def sentence(self, at: int) -> range:
        return _around(self.sentences, at)

    def clause(self, at: int) -> range:
        return _around(self.clauses, at)


class SentenceStream:
    """Cuts streamed text where `sentence_spans` would, however it is chunked."""

    def __init__(self) -> None:
        self._settled: list[str] = []
        self._window = ""
        self._start = 0  # where the window's unsettled text begins; what is before it is context

    def feed(self, chunk: str) -> list[str]:
        """The sentences that this chunk completes."""
        text, sentences = self._window + chunk, []
        for end in _ends(text, self._start):
            sentences.append("".join(self._settled) + text[self._start : end])
            self._settled, self._start = [], end
        # Only the last few characters are looked at again, which keeps an endless sentence linear.
        unsettled = max(self._start, len(text) - _REACH)
        self._settled.append(text[self._start : unsettled])
        context = max(0, unsettled - _REACH)
        self._window, self._start = text[context:], unsettled - context
        return sentences

    def finish(self) -> list[str]:
        """What is left, if anything is."""
        rest = "".join(self._settled) + self._window[self._start :]
        self._settled, self._window, self._start = [], "", 0
        return [rest] if rest else []


def _ends(text: str, start: int = 0) -> Iterator[int]:
    for found in _END.finditer(text, start):
        if not found["stop"] or _is_last(text, found):
            yield found.end()


def _is_last(text: str, found: re.Match[str]) -> bool:
    if found["next"].islower() and len(found[0]) > 1:
        return False  # "Stop!" she said
    before = (text, max(found.start() - _REACH + 1, 0), found.start())
    if found["stop"] != ".":
        return True
    return not _NEVER_LAST.search(*before) and (found["next"].isupper() or not _SELDOM_LAST.search(*before))


def _spans(text: str, ends: set[int]) -> list[range]:
    return [range(start, stop) for start, stop in pairwise(sorted({0, *ends, len(text)}))] or [range(0)]


def _around(spans: list[range], at: int) -> range:
    return spans[bisect_right(spans, at, key=lambda span: span.start) - 1]
