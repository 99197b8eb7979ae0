"""Judge a reply a sentence at a time."""

from dataclasses import dataclass

from ..mentions import find_quantities
from .evidence import Evidence
from .stream import Sentences


@dataclass(frozen=True, slots=True)
class Verdict:
    text: str
    original: str
    problem: str | None = None


class Checker:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._sentences = evidence, Sentences()

    def feed(self, chunk: str) -> list[Verdict]:
        return [self._judge(sentence) for sentence in self._sentences.feed(chunk)]

    def finish(self) -> list[Verdict]:
        return [self._judge(sentence) for sentence in self._sentences.finish()]

    def _judge(self, sentence: str) -> Verdict:
        if any(q.value not in self._evidence.values for q in find_quantities(sentence)):
            return Verdict("", sentence, "A figure has no source.")
        return Verdict(sentence, sentence)


def check_reply(text: str, evidence: Evidence) -> list[Verdict]:
    checker = Checker(evidence)
    return checker.feed(text) + checker.finish()


def unsourced(text: str, evidence: Evidence) -> list[str]:
    found = find_quantities(text, numbers=True)
    return [text[slice(*q.span)] for q in found if q.value not in evidence.values]
