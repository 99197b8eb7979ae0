"""The skills that exist at one moment, and which of them a message is after."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..quantities.requests import edges_of, read_requests
from ..runtime import run
from ..runtime.search import SearchIndex, requests_in
from ..runtime.words import WORD, spaced, stems
from .cues import GENERAL_WORDS, PLAIN_REQUESTS
from .phrases import Phrases
from .skill import Skill

if TYPE_CHECKING:
    from langchain_core.vectorstores import VectorStore

    from .stored_index import StoredIndex

SHORTLIST = 8  # of a store's skills, for the finer comparison with plain prose work
CLOSE_ENOUGH, LEAD_OVER_PLAIN = 0.3, 0.03  # cosines
CLOSE_TO_BUILT_IN = 0.35  # nobody chose to install those, so they must fit better
COMMAND = re.compile(r"\s*/([^\s/]+)(?:\s|$)")

_PLAIN = SearchIndex(dict.fromkeys(PLAIN_REQUESTS, ""))
_GENERAL = frozenset(stems(GENERAL_WORDS))


def slug(name: str) -> str:
    """A name as it is typed after "/": `Release_Notes` and "release notes" are both release-notes."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


class Shelf:
    def __init__(
        self, skills: Iterable[Skill], problems: Sequence[str], store: "VectorStore | None" = None
    ) -> None:
        """On a clash of names, the earlier skill wins."""
        self.skills: dict[str, Skill] = {}
        for skill in skills:
            self.skills.setdefault(skill.name, skill)
        self.problems, self._store = problems, store
        self._own = [skill for skill in self.skills.values() if not skill.built_in]
        self.has_own = bool(self._own)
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

    def offer(self, message: str, k: int) -> list[Skill]:
        """The skill that clearly fits, if one does, and then the best of the user's own. It blocks."""
        first = self.called_for(message) or self.meant_built_in(message)
        return self._first(k, first, self._in_store(message, k) or self._index.search(message, k))

    def search(self, message: str, k: int) -> list[Skill]:
        """The `k` best of all skills, however well they fit. It blocks."""
        return self._first(k, self.called_for(message), _index_of([*self.skills.values()]).search(message, k))

    def called_for(self, message: str) -> str | None:
        """The skill that a message names, or whose phrase it uses: the longest, then the user's own."""
        if command := self.command_in(message):
            return command[0].name
        found = [match for request in _requests(message) for match in self._phrases.found_in(request)]
        return max(found, key=lambda each: (each[0], not self.skills[each[1]].built_in))[1] if found else None

    def meant(self, message: str) -> str | None:
        """A user's skill that fits the request better than plain prose work or chat does. It blocks."""
        for request in filter(_particular, _requests(message)):
            shortlist = self._in_store(request, SHORTLIST)
            index = _index_of([self.skills[name] for name in shortlist]) if shortlist else self._index
            if name := next(_fitting(index, request), None):
                return name
        return None

    def meant_built_in(self, message: str) -> str | None:
        """The same among the built-in skills, for a request that says more than "summarise". It blocks."""
        for request in filter(_particular, _requests(message)):
            if close := _closer_than_plain(self._built_in_index, request, CLOSE_TO_BUILT_IN):
                return close[0]
        return None

    def _first(self, k: int, first: str | None, others: list[str]) -> list[Skill]:
        return [self.skills[name] for name in dict.fromkeys([first, *others]) if name][:k]

    def _in_store(self, message: str, k: int) -> list[str]:
        """Nothing without a store, or when it fails."""
        if not self._stored_index:
            return []
        try:
            ranked = [self._stored_index.search(request, k) for request in requests_in(message)]
        except Exception as error:  # each store's client has errors of its own
            run.note("notice", f"Searching skills in memory, as their store failed ({type(error).__name__}).")
            return []
        return list(dict.fromkeys(name for names in zip(*ranked, strict=False) for name in names))[:k]

    @cached_property
    def _stored_index(self) -> "StoredIndex | None":
        if self._store is None or not self._own:
            return None
        from .stored_index import StoredIndex

        texts = {
            each.name: "\n".join([f"{spaced(each.name)}: {_about(each)}", *each.examples])
            for each in self._own
        }
        return StoredIndex(self._store, texts)

    @cached_property
    def _index(self) -> SearchIndex:
        return _index_of(self._own)

    @cached_property
    def _built_in_index(self) -> SearchIndex:
        return _index_of([skill for skill in self.skills.values() if skill.built_in])


def _index_of(skills: Sequence[Skill]) -> SearchIndex:
    return SearchIndex(
        {each.name: _about(each) for each in skills}, {each.name: each.examples for each in skills}
    )


def _closer_than_plain(index: SearchIndex, query: str, least: float) -> list[str] | None:
    """Closest first, or None without the search model."""
    if not index.names:
        return []
    closeness, plain = index.closeness(query), _PLAIN.closeness(query)
    if closeness is None or plain is None:
        return None
    close = (closeness >= max(least, plain.max() + LEAD_OVER_PLAIN)).nonzero()[0]
    return [index.names[at] for at in close[(-closeness[close]).argsort()]]


def _fitting(index: SearchIndex, request: str) -> Iterator[str]:
    # "Summarise this paper" is close to "Summarise this text", but "paper" alone is not.
    particular = " ".join(word for word in WORD.findall(request) if _particular(word))
    for query in (request, particular):
        if (close := _closer_than_plain(index, query, CLOSE_ENOUGH)) is None:
            yield from _sharing_words(index, _particular(request))
            return
        yield from close


def _sharing_words(index: SearchIndex, wanted: set[str]) -> Iterator[str]:
    for at, count in index.words.shared(wanted).most_common():
        if count > 1 or wanted.intersection(stems(index.names[at])):
            yield index.names[at]


def _phrases_of(skill: Skill) -> list[str]:
    """A name of several words is a phrase too."""
    name = spaced(skill.name).strip()
    return [*skill.phrases, *([name] if " " in name and _particular(name) else [])]


def _about(skill: Skill) -> str:
    return " ".join(dict.fromkeys([skill.description, skill.trigger])).strip()


def _requests(message: str) -> list[str]:
    """What a message asks for, without the text that it pastes, whose own words ask for nothing."""
    opening, closing = edges_of(message)
    return list(filter(None, dict.fromkeys([opening, " ".join(read_requests(closing).requests)])))


def _particular(text: str) -> set[str]:
    """The stems that say more than any request for prose work does."""
    return set(stems(text)) - _GENERAL
