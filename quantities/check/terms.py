"""Values worked from cells, each with its source in words."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from statistics import mean, median
from typing import NamedTuple

from ..currencies import CODES
from .cells import Cell, Column, Rows, Table
from .claims import Claim
from .measures import converted, has_fraction

_MOST_LUCK = Decimal("0.2")
"""The greatest chance that a search may have of explaining a figure by luck."""
_AGGREGATES = {"summed": sum, "averaged": mean, "median": median, "highest": max, "lowest": min}


class Term(NamedTuple):
    value: Decimal
    unit: str
    origin: str
    how: str = ""
    """The last step of its working. A cell as it stands has none."""
    is_signed: bool = False
    """Whether its sign tells a rise from a fall."""

    @property
    def source(self) -> str:
        return f"{self.origin}, {self.how}" if self.how else self.origin

    def gives(self, claim: Claim) -> bool:
        agrees = not self.is_signed or claim.direction * self.value >= 0
        return agrees and claim.fits(self.value, self.unit, self.how == "as a difference")


def find(claim: Claim, terms: Iterable[Term]) -> Term | None:
    """The term that gives the figure, unless there are so many near it that one would by luck."""
    terms = list(terms)
    found = next((term for term in terms if term.gives(claim)), None)
    if not found or len(terms) < 5 or (claim.is_multiple and found.value == claim.value and len(terms) < 20):
        return found
    size, (low, high) = abs(found.value), claim.ranges[0]
    near = {abs(term.value) for term in terms if size / 2 <= abs(term.value) <= size * 3 / 2}
    return found if (len(near) - 1) * (high - low) <= abs(claim.value) * _MOST_LUCK else None


@lru_cache(maxsize=512)
def level(column: Column, rows: Rows, how: str = "", in_percent: bool = False) -> Term:
    """One row's cell, or what several come to."""
    values, table = column.of(rows) or [Decimal(0)], column.table
    value, unit = Decimal(_AGGREGATES[how](values)) if values[1:] else values[0], column.unit
    if in_percent and column.is_fraction:
        value, unit = value * 100, "percent"
    if not values[1:] and (row := next((at for at in rows if at in column.values), None)) is not None:
        return Term(value, unit, Cell(column, row).source, "multiplied" * bool(column.factors))
    return Term(
        value,
        unit,
        f"{table.source}: {column.name or 'its amounts'}{'' if table.is_prose else table.describe(rows)}",
        how,
    )


def counted(table: Table, rows: Rows) -> Term:
    return Term(Decimal(len(rows)), "", f"{table.source}: rows{table.describe(rows)}", "counted")


def compared(own: Term, other: Term, claim: Claim, is_signed: bool = False) -> Iterator[Term]:
    """As a multiple, a percent change or a difference, whichever the figure can be."""
    base, origin = converted(other.value, other.unit, own.unit), _joined(own, "against", other)
    if base and claim.is_multiple:
        yield Term(own.value / base, "", origin, "as a multiple")
    elif base and claim.kind == "percent" and "point" not in claim.written + claim.tail[:8]:
        yield Term((own.value - base) / abs(base) * 100, "percent", origin, "as a change", True)
    if base is not None and not claim.is_multiple and (claim.kind != "percent" or own.unit == "percent"):
        yield Term(own.value - base, own.unit or other.unit, origin, "as a difference", is_signed)


def share(part: Term, whole: Term) -> Iterator[Term]:
    size = converted(whole.value, whole.unit, part.unit)
    if size and part.value != size:
        yield Term(part.value / size * 100, "percent", _joined(part, "out of", whole), "as a share")


def scaled(term: Term, factor: Term, divide: bool) -> Iterator[Term]:
    """A percentage may be taken, added or taken off. A rate may change the currency."""
    rate = factor.value / 100
    unit = (
        "" if factor.unit in ("", *CODES) and has_fraction(factor.value) and term.unit in CODES else term.unit
    )
    for each in filter(None, (rate, 1 + rate, 1 - rate) if factor.unit == "percent" else (factor.value,)):
        value = term.value / each if divide else term.value * each
        yield Term(value, unit, _joined(term, "by", factor), "divided" if divide else "multiplied")


def _joined(first: Term, word: str, second: Term) -> str:
    return f"{first.source}, {word} {second.source.removeprefix(first.origin.partition(': ')[0] + ': ')}"
