"""What a reply is checked against. Nothing is read until a figure needs it."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal

from ..facts import Fact
from .cells import Row, Source, Table
from .glossary import Glossary
from .measures import converted
from .sources import read_source
from .words import CUES, GRAMMAR, NO_WORDS, PLAIN, SPENDING_KINDS, Words, words

USER, DATA, TRIP = "your words", "the data", "the trip"
_LOOKING_BACK = words("that those these them above again same")


@dataclass(frozen=True, slots=True)
class Item:
    """An entry or a total of a ledger."""

    kind: Literal["money", "length"]
    value: Decimal
    unit: str
    label: str = ""


@dataclass(frozen=True)
class Evidence:
    facts: Sequence[Fact] = ()
    texts: Sequence[str] = ()
    """The user's latest words, then anything else: JSON, CSV, tables or prose."""
    items: Sequence[Item] = ()
    """A ledger's counted entries."""
    totals: Sequence[Item] = ()
    results: Sequence[tuple[str, str]] = ()
    """Tool results, each as the tool's name and what it returned."""
    strict: bool = False
    """Whether an unbacked figure is withheld instead of marked, as in a trip's recap."""
    recent: int | None = None
    """How many results this turn gave. With none, a figure needs a source only if it speaks of the data."""
    calculation: bool = False
    """Whether the reply answers a word problem, so that each new figure needs a source or a shown working."""
    earlier: Sequence[str] = ()
    """The texts of a thread's earlier turns."""
    ledger_from: Literal["this turn", "the last turn", "earlier"] = "this turn"
    """When the talk was last of the ledger."""

    @cached_property
    def this_turn(self) -> "Evidence":
        """Without what earlier turns gave, which the reply need not be about."""
        old = 0 if self.recent is None else max(0, len(self.results) - self.recent)
        rest = self if self.ledger_from == "this turn" else self.without_ledger
        return replace(rest, results=self.results[old:], earlier=()) if old or self.earlier else rest

    @cached_property
    def without_ledger(self) -> "Evidence":
        """And without the earlier texts, which tell the ledger again."""
        return replace(self, items=(), totals=(), earlier=(), ledger_from="this turn")

    @cached_property
    def sources(self) -> list[Source]:
        """In the order in which to credit them: the ledger, then the newest, and last the user's words."""
        lines: defaultdict[str, list[str]] = defaultdict(list)
        for fact in self.facts:
            lines[fact.source] += [fact.text, fact.credit]
        named = [(DATA if at else USER, text) for at, text in enumerate([*self.texts, *self.earlier])]
        named += [*self.results, *((name, "\n".join(each)) for name, each in lines.items())]
        named += [
            (each.source, json.dumps({"": each.value, "unit": each.unit}))
            for each in self.facts
            if each.value
        ]
        sources = [read_source(name, text) for name, text in reversed(named)]
        ledger = Source(TRIP, self._tallies(sources))
        return [ledger, *sources] if ledger.tables else sources

    @property
    def withholds(self) -> bool:
        """A ledger given on its own, outside any thread, is a recap's."""
        return self.strict or (self.recent is None and bool(self.items or self.totals))

    @cached_property
    def tables(self) -> list[Table]:
        return [table for source in self.sources for table in source.tables]

    @cached_property
    def glossary(self) -> Glossary:
        return Glossary(self.sources)

    @cached_property
    def data(self) -> list[Source]:
        """The sources that are more than prose."""
        return [
            each
            for each in self.sources
            if any(table.columns and not table.is_prose for table in each.tables)
        ]

    @cached_property
    def records(self) -> list[Table]:
        """The tables of several rows that tools and files gave."""
        return [each for each in self.tables if len(each.rows) > 1 and not (each.is_prose or each.is_ledger)]

    @cached_property
    def is_crowded(self) -> bool:
        """Whether there are many results that words cannot tell apart, as some share a key or all fields."""
        results = [each for each in self.data if not each.tables[0].is_bare]
        marks = [mark for each in results for mark in (*each.codes, tuple(each.tables[-1].columns))]
        return len(results) > 2 and (len(results) > 6 or len(set(marks)) < len(marks))

    @cached_property
    def question(self) -> Words:
        is_asked = self.texts and self.sources[-1] not in self.data
        return words(self.texts[0][-2000:]) - GRAMMAR if is_asked else NO_WORDS

    @cached_property
    def is_fresh(self) -> bool:
        """Whether this turn is about data, so that a figure is presumed to come from it."""
        has_data = bool(self.facts or self.results or self.data)
        if self.strict or self.recent != 0:
            return self.strict or has_data or bool(self.texts[1:] or self.earlier)
        is_named = any(self.question - CUES & table.vocabulary for each in self.data for table in each.tables)
        return is_named or (
            has_data and bool(self.texts) and bool(words(self.texts[0][-300:]) & _LOOKING_BACK)
        )

    def _tallies(self, story: list[Source]) -> list[Table]:
        """A table for each currency and one for distances, each with its total."""
        tables: dict[str, Table] = {}
        labels = words(" ".join(item.label for item in self.items if item.kind == "money"))
        for at, item in enumerate([*self.items, *self.totals]):
            is_money, is_total = item.kind == "money", at >= len(self.items)
            nouns = words("stop expense item" if is_money else "leg drive")
            table = tables.setdefault(item.unit if is_money else "", Table(TRIP, nouns, is_ledger=True))
            unit = next((unit for _, unit in table.columns), item.unit)
            names = NO_WORDS if is_total else words(item.label) - PLAIN
            names |= _other_names(item, story) - labels if is_money and not is_total else NO_WORDS
            table.rows.append(Row(names, {"": "the total" if is_total else item.label}, is_total=is_total))
            name, field = ("cost", "cost spent price") if is_money else ("distance", "distance mileage route")
            table.add(name, words(field), unit, converted(item.value, item.unit, unit) or Decimal(0))
        for table in (each for each in tables.values() if not each.rows[-1].is_total):
            (column,) = table.columns.values()
            table.rows.append(Row(NO_WORDS, {"": "the total"}, is_total=True))
            table.add(column.name, column.words, column.unit, sum(column.values.values(), Decimal(0)))
        return list(tables.values())


def _other_names(item: Item, story: list[Source]) -> Words:
    """An expense's kind, and the names beside its price in the story: "Cubs" in "We saw the Cubs for $55"."""
    kinds = [kind for kind in SPENDING_KINDS if kind & words(item.label)]
    cells = [cell for source in story[-1:] for cell in source.between(item.unit, item.value, item.value)]
    quote = cells[0].row.keys.get("", "") if len(cells) == 1 else ""
    names = words(" ".join(word for word in quote.split()[1:] if word.istitle()))
    return (names and names & cells[0].row.words).union(*kinds)
