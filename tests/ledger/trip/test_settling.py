from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger.trip.settling import apportion, divide, settle

quick = settings(derandomize=True, max_examples=150, deadline=None)
COINS = {"USD": Decimal("0.01"), "JPY": Decimal(1), "KWD": Decimal("0.001"), "BTC": Decimal("1e-8")}
currencies = st.sampled_from(list(COINS))


@quick
@given(st.integers(-(10**12), 10**12), st.integers(1, 50), currencies)
def test_shares_add_up_and_differ_by_one_coin_at_most(coins, ways, currency):
    coin = COINS[currency]
    shares = divide(coins * coin, ["1"] * ways, currency)
    assert (len(shares), sum(shares)) == (ways, coins * coin)
    assert max(shares) - min(shares) <= coin
    assert all(share % coin == 0 for share in shares)


@quick
@given(st.lists(st.decimals(-(10**6), 10**6, places=10), max_size=30), currencies)
def test_rounded_parts_stay_near_and_add_up_to_the_rounded_total(amounts, currency):
    coin, parts = COINS[currency], apportion(amounts, currency)
    assert abs(sum(parts) - sum(amounts)) <= coin / 2
    for part, amount in zip(parts, amounts, strict=True):
        assert abs(part - amount) < coin
        assert part % coin == 0


@quick
@given(st.lists(st.decimals(-(10**6), 10**6, places=2), min_size=1, max_size=12))
def test_payments_clear_every_balance_and_nobody_both_pays_and_is_paid(amounts):
    balances = {f"person {number}": amount for number, amount in enumerate([*amounts, -sum(amounts)])}
    payments = settle(balances)
    for debtor, creditor, amount in payments:
        assert amount > 0
        balances[debtor] += amount
        balances[creditor] -= amount
    assert not any(balances.values())
    assert len(payments) < len(balances)
    assert {payment.debtor for payment in payments}.isdisjoint(payment.creditor for payment in payments)


def fewest(amounts):
    """By trying every way to pair the first debt off."""
    first, *rest = amounts or [None]
    if not first:
        return fewest(rest) if rest else 0
    opposite = (at for at, amount in enumerate(rest) if amount * first < 0)
    return 1 + min(fewest([*rest[:at], rest[at] + first, *rest[at + 1 :]]) for at in opposite)


@quick
@given(st.lists(st.integers(-6, 6), min_size=1, max_size=7))
def test_no_settlement_has_fewer_payments(amounts):
    amounts = [*amounts, -sum(amounts)]
    assert len(settle({str(at): Decimal(amount) for at, amount in enumerate(amounts)})) == fewest(amounts)


def test_balances_that_do_not_add_up_are_refused():
    with pytest.raises(ValueError, match="add up to zero"):
        settle({"Ana": Decimal(5), "Ben": Decimal(-4)})
