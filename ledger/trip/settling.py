"""Sharing money out, exact to the currency's smallest unit."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ...quantities.formatting import format_money, rounded


class Payment(NamedTuple):
    debtor: str
    creditor: str
    amount: Decimal


def money_places(currency: str) -> int:
    return len(format_money(Decimal(0), currency).partition(".")[2])


def apportion(amounts: Sequence[Decimal], currency: str) -> list[Decimal]:
    """Round the amounts so that they add up to their rounded total. Those nearest to half way give way."""
    places = money_places(currency)
    parts = [rounded(amount, places) for amount in amounts]
    gap = rounded(sum(amounts, Decimal(0)), places) - sum(parts)
    coin = Decimal(1).scaleb(-places).copy_sign(gap)
    nearest = sorted(range(len(parts)), key=lambda at: (parts[at] - amounts[at]) / coin)
    for at in nearest[: int(gap / coin)]:
        parts[at] += coin
    return parts


def split(total: Decimal, ways: int, currency: str) -> list[Decimal]:
    """Equal shares, the larger first. They differ by one coin at most."""
    whole = rounded(total, money_places(currency))
    return sorted(apportion([whole / ways] * ways, currency), reverse=True)


def settle(balances: Mapping[str, Decimal]) -> list[Payment]:
    """Payments that bring every balance to zero, fewer than there are people. Positive means owed."""
    left, payments = dict(balances), []
    while any(balance > 0 for balance in left.values()):
        debtor, creditor = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[debtor], left[creditor])
        if amount <= 0:
            raise ValueError("Balances must add up to zero.")
        left[debtor] += amount
        left[creditor] -= amount
        payments.append(Payment(debtor, creditor, amount))
    return payments
