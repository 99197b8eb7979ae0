"""The skills that exist at one moment, and which of them a message is after."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..runtime.search import PASTE_BORDER, READ_WHOLE, SENTENCE_END, SearchIndex
from ..runtime.words import WORD, spaced, stems
from .cues import ASKING, GENERAL_WORDS, GREETING, PLAIN_REQUESTS
from .phrases import Phrases
from .skill import Skill

CLOSE_ENOUGH, LEAD_OVER_PLAIN = 0.3, 0.03  # cosines
CLOSE_TO_BUILT_IN = 0.35  # nobody chose to install those, so they must fit better
COMMAND = re.compile(r"\s*/([^\s/]+)(?:\s|$)")

_PLAIN = SearchIndex(dict.fromkeys(PLAIN_REQUESTS, ""))
_GENERAL = frozenset(stems(GENERAL_WORDS))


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
        self._phrases = Phrases(
            (phrase, name) for name, skill in self.skills.items() for phrase in _phrases_of(skill)
        )

    def find(self, name: str) -> Skill | None:
        return self.skills.get(name) or self._slugs.get(slug(name))

    def command_in(self, message: str) -> tuple[Skill, str] | None:
        """The skill that "/name rest…" names, and the rest."""
        command = COMMAND.match(message)
        skill = command and self.find(command[1])
        return (skill, message[command.end() :].strip()) if command and skill else None

    def search(self, message: str, k: int) -> list[Skill]:
        """The `k` best skills. It blocks."""
        names = filter(None, [self.called_for(message), *self._index.search(message, k)])
        return [self.skills[name] for name in dict.fromkeys(names)][:k]

    def called_for(self, message: str) -> str | None:
        """The skill that a message names, or whose phrase it uses: the longest, then the user's own."""
        if command := self.command_in(message):
            return command[0].name
        found = [match for request in _requests(message) for match in self._phrases.found_in(request)]
        return max(found, key=lambda each: (each[0], not self.skills[each[1]].built_in))[1] if found else None

    def meant(self, message: str) -> str | None:
        """A user's skill that fits the request better than plain prose work or chat does. It blocks."""
        fitting = (self._index.names[at] for request in _requests(message) for at in self._fitting(request))
        return next((name for name in fitting if not self.skills[name].built_in), None)

    def meant_built_in(self, message: str) -> str | None:
        """The same among the built-in skills, for a request that says more than "summarise". It blocks."""
        for request in filter(ASKING.match, filter(_particular, _requests(message))):
            for at in self._closer_than_plain(request, CLOSE_TO_BUILT_IN) or ():
                if self.skills[name := self._index.names[at]].built_in:
                    return name
        return None

    def _closer_than_plain(self, query: str, least: float) -> list[int] | None:
        """Closest first, or None without the search model."""
        closeness, plain = self._index.closeness(query), _PLAIN.closeness(query)
        if closeness is None or plain is None:
            return None
        close = (closeness >= max(least, plain.max() + LEAD_OVER_PLAIN)).nonzero()[0]
        return close[(-closeness[close]).argsort()].tolist()

    def _fitting(self, request: str) -> Iterator[int]:
        # "Summarise this paper" is close to "Summarise this text", but "paper" alone is not.
        particular = " ".join(word for word in WORD.findall(request) if _particular(word))
        for query in (request, particular) if particular else ():
            if (close := self._closer_than_plain(query, CLOSE_ENOUGH)) is None:
                yield from self._sharing_words(_particular(request))
                return
            yield from close

    def _sharing_words(self, wanted: set[str]) -> Iterator[int]:
        for at, count in self._index.words.shared(wanted).most_common():
            if count > 1 or wanted.intersection(stems(self._index.names[at])):
                yield at

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex(
            {name: _about(skill) for name, skill in self.skills.items()},
            {name: skill.examples for name, skill in self.skills.items()},
        )


def _phrases_of(skill: Skill) -> list[str]:
    """A name of several words is a phrase too."""
    name = spaced(skill.name).strip()
    return [*skill.phrases, *([name] if " " in name and _particular(name) else [])]


def _about(skill: Skill) -> str:
    return " ".join(dict.fromkeys([skill.description, skill.trigger])).strip()


def _requests(message: str) -> list[str]:
    """What a message asks for, without the text that it pastes, whose own words ask for nothing."""
    opening = [piece for piece in PASTE_BORDER.split(message[:READ_WHOLE]) if not GREETING.fullmatch(piece)]
    last = PASTE_BORDER.split(message.rstrip()[-READ_WHOLE:])[-1]
    closing = " ".join(sentence for sentence in SENTENCE_END.split(last)[-2:] if ASKING.match(sentence))
    return [request for request in dict.fromkeys([*opening[:1], closing]) if request]


def _particular(text: str) -> set[str]:
    """The stems that say more than any request for prose work does."""
    return set(stems(text)) - _GENERAL
