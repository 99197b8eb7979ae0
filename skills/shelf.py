"""The skills that exist at one moment, and which of them a message is after."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..runtime.search import SearchIndex, requests_in
from ..runtime.words import spaced, stems
from .cues import GENERAL_WORDS, PLAIN_REQUESTS
from .skill import Skill

CLOSE_ENOUGH, LEAD_OVER_PLAIN = 0.35, 0.03  # cosines
LONGEST_GAP = 4  # words that "..." stands for
GAP = "..."
TOKEN = re.compile(r"[^\W_]+|\.\.\.")
COMMAND = re.compile(r"\s*/(\S+)")


def slug(name: str) -> str:
    """A name as it is typed after "/": `Release_Notes` and "release notes" are both release-notes."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


class Shelf:
    def __init__(self, skills: Iterable[Skill], problems: Sequence[str]) -> None:
        """On a clash of names, the earlier skill wins."""
        self.skills: dict[str, Skill] = {}
        for skill in skills:
            self.skills.setdefault(skill.name, skill)
        self.problems = problems
        self.has_own = not all(skill.built_in for skill in self.skills.values())
        self._slugs = {slug(name): skill for name, skill in reversed(self.skills.items())}
        # By its first two words: each phrase that calls for a skill. A name of several words is one.
        self._phrases: defaultdict[tuple[str, ...], list[tuple[list[str], str]]] = defaultdict(list)
        for name, skill in self.skills.items():
            for phrase in (*skill.phrases, *([name] if "-" in slug(spaced(name)) else [])):
                if _particular(phrase):
                    words = _tokens(spaced(phrase) if phrase == name else phrase.strip("."))
                    self._phrases[tuple(words[: 1 if words[1:2] == [GAP] else 2])].append((words, name))

    def find(self, name: str) -> Skill | None:
        return self.skills.get(name) or (None if "/" in name else self._slugs.get(slug(name)))

    def search(self, message: str, k: int) -> list[Skill]:
        """The `k` best skills. It blocks."""
        names = filter(None, [self.called_for(message), *self._index.search(message, k)])
        return [self.skills[name] for name in dict.fromkeys(names)][:k]

    def called_for(self, message: str) -> str | None:
        """The skill that a message names, or whose phrase it uses. The longest phrase wins."""
        if (command := COMMAND.match(message)) and (skill := self.find(command[1])):
            return skill.name
        matches = [
            (len(phrase), not self.skills[name].built_in, name)
            for words in map(_tokens, requests_in(message)[:2])
            for at, word in enumerate(words)
            for start in ((word,), tuple(words[at : at + 2]))
            for phrase, name in self._phrases.get(start, ())
            if _opens(words[at:], phrase)
        ]
        return max(matches)[2] if matches else None

    def meant(self, message: str) -> str | None:
        """A user's skill that fits the request better than plain prose work or chat does. It blocks."""
        found = (self._meant(request) for request in requests_in(message)[:2] if _particular(request))
        return next(filter(None, found), None)

    def _meant(self, request: str) -> str | None:
        index = self._index
        closeness, plain = index.closeness(request), _PLAIN.closeness(request)
        if closeness is None or plain is None:
            fitting = [
                at for at, count in index.words.shared(_particular(request)).most_common() if count > 1
            ]
        else:
            enough = max(CLOSE_ENOUGH, plain.max() + LEAD_OVER_PLAIN)
            fitting = sorted((closeness >= enough).nonzero()[0], key=lambda at: -closeness[at])
        return next((index.names[at] for at in fitting if not self.skills[index.names[at]].built_in), None)

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex(
            {name: _about(skill) for name, skill in self.skills.items()},
            {name: skill.examples for name, skill in self.skills.items()},
        )


_PLAIN = SearchIndex(dict.fromkeys(PLAIN_REQUESTS, ""))
_GENERAL = frozenset(stems(GENERAL_WORDS))


def _about(skill: Skill) -> str:
    return " ".join(dict.fromkeys([skill.description, skill.trigger])).strip()


def _particular(text: str) -> set[str]:
    """The stems that say more than any request for prose work does."""
    return set(stems(text)) - _GENERAL


def _tokens(text: str) -> list[str]:
    """Words without a plural's ending. Stems would take "we planned a trip" for "plan a trip"."""
    return [word.removesuffix("s") or word for word in TOKEN.findall(text.lower().replace("…", GAP))]


def _opens(words: list[str], phrase: list[str]) -> bool:
    if GAP not in phrase:
        return words[: len(phrase)] == phrase
    gap = phrase.index(GAP)
    after = (words[gap + skipped :] for skipped in range(LONGEST_GAP + 1))
    return words[:gap] == phrase[:gap] and any(_opens(rest, phrase[gap + 1 :]) for rest in after)
