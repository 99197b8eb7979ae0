"""What a reply is checked against. Each part is prepared when first needed, and once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import Literal

from ..currencies import WRITTEN_AS_DOLLARS
from ..facts import Fact
from .amounts import Amount, Pool, converted
from .cues import ALIASES, NO_NAME, categories, stems
from .moments import Moments, read_moments
from .sources import Source, priced_names, read_sources


@dataclass(frozen=True, slots=True)
class Item:
    """An entry or a total of a ledger."""

    kind: Literal["money", "length"]
    value: Decimal
    unit: str
    label: str = ""


class Tally:
    """A ledger's entries and totals in one currency, or its distances."""

    def __init__(self, unit: str, items: list[Item], totals: list[Item]) -> None:
        self.unit = unit
        self.values = [converted(item.value, item.unit, unit) or Decimal(0) for item in items]
        stated = {converted(total.value, total.unit, unit) or Decimal(0) for total in totals}
        self.totals = sorted(stated) or [sum(self.values, Decimal(0))]
        self.entries = Pool((abs(value), unit) for value in self.values)
        self.by_name: defaultdict[str, list[int]] = defaultdict(list)
        self._labels = [frozenset(stems(item.label)) for item in items]
        for index, label in enumerate(self._labels):
            for name in (label - NO_NAME).union(*(ALIASES.get(word, ()) for word in label)):
                self.by_name[name].append(index)

    @cached_property
    def _by_category(self) -> dict[str, list[int]]:
        groups: defaultdict[str, list[int]] = defaultdict(list)
        for index, label in enumerate(self._labels):
            for name in categories(label) or [""]:
                groups[name].append(index)
        return dict(groups)

    def of_categories(self, *names: str) -> list[Decimal]:
        """The entries that are "food", "lodging" and so on; for "" those whose label does not tell."""
        return [self.values[at] for at in {at for name in names for at in self._by_category.get(name, ())}]

    def named(self, words: frozenset[str]) -> list[Decimal]:
        """The entries whose labels share a word with these."""
        return [self.values[at] for at in {at for word in words for at in self.by_name.get(word, ())}]


@dataclass(frozen=True)
class Evidence:
    facts: Sequence[Fact] = ()
    texts: Sequence[str] = ()
    """The user's words and raw tool results, each on its own, the user's message first."""
    items: Sequence[Item] = ()
    """A ledger's counted entries."""
    totals: Sequence[Item] = ()
    results: Sequence[tuple[str, str]] = ()
    """Tool results, each as the tool's name and what it returned."""
    strict: bool = False
    """Whether an unbacked figure is withheld instead of marked, as in a trip's recap."""

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        """By currency, and under "length" the distances."""
        groups: defaultdict[str, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate((self.items, self.totals)):
            for item in items:
                groups[item.unit if item.kind == "money" else item.kind][side].append(item)
        return {
            key: Tally((items or totals)[0].unit, items, totals) for key, (items, totals) in groups.items()
        }

    @cached_property
    def computed(self) -> Pool:
        """The values of the facts."""
        return Pool(self._fact_values())

    @cached_property
    def ledger(self) -> Pool:
        return Pool(self._ledger_amounts())

    @cached_property
    def everything(self) -> Pool:
        return Pool(
            [*self._ledger_amounts(), *self._fact_values(), *(source[:2] for source in self._sources)]
        )

    @cached_property
    def roles(self) -> dict[str, Pool]:
        """The amounts that are called "high", "low", "total" and the like."""
        return _pools((source.role, source) for source in self._sources if source.role)

    @cached_property
    def rows(self) -> dict[str, Pool]:
        """The amounts in a result's rows, by each word of the row's name."""
        return _pools((name, source) for source in self._sources for name in source.names)

    @cached_property
    def places(self) -> dict[str, Decimal]:
        """The price that follows each name which the story mentions just once."""
        return dict(priced_names(self.texts[0])) if self.texts else {}

    @cached_property
    def result_moments(self) -> Moments:
        """The times and dates that tools gave."""
        return read_moments("\n".join(self._texts()[bool(self.texts) :]))

    @cached_property
    def moments(self) -> Moments:
        return read_moments("\n".join(self._texts()))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for text in self._texts() for word in stems(text))

    @cached_property
    def _sources(self) -> list[Source]:
        dollars = [unit for unit in self.tallies if unit in WRITTEN_AS_DOLLARS]
        dollar = dollars[0] if len(dollars) == 1 else "USD"
        return [source for text in self._texts() for source in read_sources(text, dollar)]

    def _texts(self) -> list[str]:
        results = (content for _, content in self.results)
        return [*self.texts, *results, *(f"{fact.text}\n{fact.credit}" for fact in self.facts)]

    def _ledger_amounts(self) -> Iterator[Amount]:
        yield from ((abs(item.value), item.unit) for item in self.items)
        yield from ((abs(total), tally.unit) for tally in self.tallies.values() for total in tally.totals)

    def _fact_values(self) -> Iterator[Amount]:
        for fact in self.facts:
            try:
                value = Decimal(fact.value or "")
            except InvalidOperation:  # a date, a time or no value
                continue
            if value.is_finite():
                yield value, fact.unit or ""


def _pools(labelled: Iterable[tuple[str, Source]]) -> dict[str, Pool]:
    amounts: defaultdict[str, list[Amount]] = defaultdict(list)
    for label, source in labelled:
        amounts[label].append(source[:2])
    return {label: Pool(found) for label, found in amounts.items()}
