"""A ledger or the running trip as a source for the number check."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from ...ledger.entries import Ledger
from ...ledger.trip.record import Trip, total_of
from ...quantities import find_quantities
from ...quantities.check import Evidence, Item
from ...quantities.requests import EDGE, PROSE, read_requests


def with_ledger(evidence: Evidence, ledger: Ledger) -> Evidence:
    """With a ledger's items and totals, so that the check knows each figure's role."""
    items = [Item(each.kind, each.total, each.unit, each.label) for each in ledger.entries if each.counted]
    totals = _totals(ledger.cost, ledger.distance_m)
    return replace(evidence, items=items, totals=totals, ledger_from="this turn")


def with_trip(evidence: Evidence, trip: Trip | None, *, after_trip: bool) -> Evidence:
    """A request for prose that brings nothing to work on is about the thread, if that has one subject."""
    message = evidence.texts[0]
    asked = read_requests(message)
    is_bare = not (asked.has_material or find_quantities(message[:EDGE], numbers=True))
    if trip:
        rows = (row for row in trip["entries"] if row["counted"])
        evidence = replace(
            evidence,
            items=[Item(row["kind"], total_of(row), row["unit"], row["label"]) for row in rows],
            totals=_totals(trip["cost"], trip["distance_m"]),
            ledger_from="the last turn" if after_trip and is_bare else "earlier",
        )
    has_one_subject = not trip or (after_trip and not evidence.results)
    if not (is_bare and has_one_subject and asked.wants(PROSE)):
        return evidence
    texts, recent = [*evidence.texts, *evidence.earlier], len(evidence.results) or evidence.recent
    return replace(evidence, texts=texts, earlier=(), recent=recent, ledger_from="this turn")


def _totals(cost: Mapping[str, Decimal | str], metres: Decimal | str) -> list[Item]:
    money = [Item("money", Decimal(total), currency, "total") for currency, total in cost.items()]
    return [*money, Item("length", Decimal(metres), "meter", "total")] if Decimal(metres) else money
