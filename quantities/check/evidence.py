"""What a reply is checked against."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Literal

from ..facts import Fact
from ..mentions import find_quantities


@dataclass(frozen=True, slots=True)
class Item:
    kind: Literal["money", "length"]
    value: Decimal
    unit: str
    label: str = ""


@dataclass(frozen=True)
class Evidence:
    facts: Sequence[Fact] = ()
    texts: Sequence[str] = ()
    items: Sequence[Item] = ()
    totals: Sequence[Item] = ()

    @cached_property
    def values(self) -> set[Decimal]:
        texts = [*self.texts, *(f"{fact.text} ; {fact.value}" for fact in self.facts)]
        found = {q.value for text in texts for q in find_quantities(text, numbers=True)}
        return found | {item.value for item in (*self.items, *self.totals)}
