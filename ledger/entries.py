"""A ledger and its entries. Totals are always derived from the entries."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from typing import Any, Literal, Self

from ..quantities.currencies import WITH_THREE_DECIMALS
from ..quantities.formatting import rounded
from ..quantities.unit_names import METRES

FINER_THAN_CENTS = WITH_THREE_DECIMALS | {"BTC", "ETH"}

BEST_READING = "best reading: "
"""Opens the `why` of an entry against which there is only that its story was not plain."""
ME = "me"
PASSAGE_REACH = 200

Kind = Literal["money", "length"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One amount of money or one length in the text, and what became of it."""

    id: int
    kind: Kind
    words: str
    """The exact text at `span`."""
    span: tuple[int, int]
    label: str
    """What it was for: "ball game", "to the museum"."""
    passage: str
    """Its sentence or row."""
    amount: Decimal
    """Negative for a refund or a discount."""
    unit: str
    """An ISO currency code, or a pint unit of length."""
    multiplier: Decimal = Decimal(1)
    counted: bool = True
    why: str = ""
    certain: bool = True
    by_model: bool = False
    fix: str = ""
    """Where the model and code differ, the trip command that gives code's reading."""
    category: str = ""
    """Empty unless a model or a file named one."""
    day: str = ""
    """An ISO date. Empty unless a model or a file named one."""
    payer: str = ""
    """A name or "me". Empty unless the text or a file says who."""
    shares: tuple[tuple[str, str], ...] = ()
    """Who shares it, each with a weight as a decimal string. Empty: the whole group, equally."""
    payee: str = ""
    """For a repayment, which is never `counted`: who got the money."""

    @property
    def disputed(self) -> bool:
        return bool(self.fix)

    @property
    def total(self) -> Decimal:
        """The signed contribution, in the entry's own unit; zero when it is left out."""
        if not self.counted:
            return Decimal(0)
        # A third of a bill, or 11.2 gallons of fuel, is paid in whole cents.
        total = self.amount * self.multiplier
        is_worked_out = self.kind == "money" and self.multiplier != 1 and self.unit not in FINER_THAN_CENTS
        return rounded(total, 2) if is_worked_out else total

    @property
    def metres(self) -> Decimal:
        """The contribution to the distance; zero for money."""
        return self.total * METRES[self.unit] if self.kind == "length" else Decimal(0)

    def as_json(self) -> dict[str, Any]:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        numbers = {"amount": f"{self.amount:f}", "multiplier": f"{self.multiplier:f}"}
        return data | numbers | {"span": list(self.span), "shares": dict(self.shares)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        numbers = {"amount": Decimal(data["amount"]), "multiplier": Decimal(data["multiplier"])}
        known: dict[str, Any] = {**data, **numbers, "span": tuple(data["span"])}
        known["shares"] = tuple(data.get("shares", {}).items())
        return cls(**{field.name: known[field.name] for field in fields(cls) if field.name in known})


@dataclass(frozen=True, slots=True)
class Ledger:
    """What was spent and travelled. Currencies are never added to each other."""

    entries: tuple[Entry, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences for the reader, such as a stated total that differs from the items."""
    unread: bool = False
    """Whether there is a text in which no amount was found. It may have some that code cannot read."""
    people: tuple[str, ...] = ()
    """Those who share the costs, if a model read that. The trip keeps them."""

    @property
    def cost(self) -> dict[str, Decimal]:
        totals: dict[str, Decimal] = {}
        for entry in self.entries:
            if entry.kind == "money" and entry.counted:
                totals[entry.unit] = totals.get(entry.unit, Decimal(0)) + entry.total
        return {currency: with_cents(total) for currency, total in totals.items()}

    @property
    def distance_m(self) -> Decimal:
        return sum((entry.metres for entry in self.entries), Decimal(0))

    @property
    def certain(self) -> bool:
        """Whether code has no doubt: the message was plain, or the user has confirmed what was not."""
        return not self.unread and all(entry.certain for entry in self.entries)

    def as_json(self) -> dict[str, Any]:
        return {
            "cost": {currency: f"{total:f}" for currency, total in self.cost.items()},
            "distance_m": f"{self.distance_m.normalize():f}",
            "certain": self.certain,
            "entries": [entry.as_json() for entry in self.entries],
            "notes": list(self.notes),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        entries = tuple(map(Entry.from_json, data["entries"]))
        return cls(
            entries, tuple(data.get("notes", ())), unread=not entries and not data.get("certain", True)
        )


def numbered(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """In the order of the text, with ids from 1."""
    ordered = sorted(entries, key=lambda entry: entry.span)
    return tuple(entry if entry.id == at else replace(entry, id=at) for at, entry in enumerate(ordered, 1))


def with_cents(total: Decimal) -> Decimal:
    """Write a total with two decimals, unless that would lose some of it (0.004 BTC)."""
    whole, _, decimals = f"{total:f}".partition(".")
    return Decimal(f"{whole}.{decimals.rstrip('0').ljust(2, '0')}")
