"""Sharing money out, exact to the currency's smallest unit."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import NamedTuple

from ...quantities.formatting import format_money

MOST_SEARCHED = 15
"""Finding the fewest payments takes time that doubles with each person."""


class Payment(NamedTuple):
    debtor: str
    creditor: str
    amount: Decimal


def money_places(currency: str) -> int:
    return len(format_money(Decimal(0), currency).partition(".")[2])


def apportion(amounts: Sequence[Decimal | Fraction], currency: str) -> list[Decimal]:
    """Round the amounts so that they add up to their rounded total. Among equals, the first round up."""
    places = money_places(currency)
    exact = [Fraction(amount) * 10**places for amount in amounts]
    coins, total = [floor(amount) for amount in exact], sum(exact)
    whole = floor(abs(total) + Fraction(1, 2)) * (-1 if total < 0 else 1)
    for at in sorted(range(len(coins)), key=lambda at: coins[at] - exact[at])[: whole - sum(coins)]:
        coins[at] += 1
    return [Decimal(f"{count}e-{places}") for count in coins]


def portions(total: Decimal | Fraction, weights: Sequence[str]) -> list[Fraction]:
    whole = sum(map(Fraction, weights))
    return [Fraction(total) * Fraction(weight) / whole for weight in weights]


def divide(total: Decimal, weights: Sequence[str], currency: str) -> list[Decimal]:
    return apportion(portions(total, weights), currency)


def settle(balances: Mapping[str, Decimal]) -> list[Payment]:
    """The fewest payments that bring every balance to zero. Positive means owed."""
    if sum(map(Fraction, balances.values())):
        raise ValueError("Balances must add up to zero.")
    circles = _circles({name: balance for name, balance in balances.items() if balance})
    return [payment for circle in circles for payment in _paid_off({name: balances[name] for name in circle})]


def _circles(balances: Mapping[str, Decimal]) -> Iterator[list[str]]:
    """As many sets of people as can settle among themselves, since each set saves a payment."""
    names = list(balances)
    if len(names) > MOST_SEARCHED:
        yield names
        return
    # For each subset, by its bit mask: its sum, and the most circles that it holds.
    sums, most = [Decimal(0)], [0]
    for balance in balances.values():
        sums += [total + balance for total in sums]
    bits = {1 << at: name for at, name in enumerate(names)}
    for mask in range(1, len(sums)):
        most.append(max(most[mask ^ bit] for bit in bits if mask & bit) + (not sums[mask]))
    left, circle = len(sums) - 1, []
    while left:
        leaving = max((bit for bit in bits if left & bit), key=lambda bit: most[left ^ bit])
        left, circle = left ^ leaving, [*circle, bits[leaving]]
        if not sums[left]:
            yield circle
            circle = []


def _paid_off(left: dict[str, Decimal]) -> Iterator[Payment]:
    while min(left.values()) < 0 < max(left.values()):
        debtor, creditor = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[debtor], left[creditor])
        left[debtor] += amount
        left[creditor] -= amount
        yield Payment(debtor, creditor, amount)
