from datetime import date
from decimal import Decimal
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger.trip.changes import apply
from surefoot.ledger.trip.edits import Add, Group, Repay
from surefoot.ledger.trip.pricing import priced
from surefoot.ledger.trip.record import new_trip, with_rows
from surefoot.ledger.trip.sharing import settlement

TODAY = date(2026, 3, 11)
PEOPLE = ("me", "Ana", "Ben", "Cara", "Dev")
RATES = {"USD": Decimal(1), "EUR": Decimal("1.0837"), "JPY": Decimal("0.006713")}
people, units = st.sampled_from(PEOPLE), st.sampled_from(list(RATES))
costs = st.builds(
    Add,
    amount=st.decimals(-500, 5000, places=2),
    unit=units,
    payer=people,
    shares=st.dictionaries(people, st.integers(1, 7).map(Decimal)),
)
repayments = st.builds(
    Repay,
    amount=st.decimals(1, 500, places=2),
    unit=st.just("USD"),
    payer=st.just("Ana"),
    payee=st.just("me"),
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(costs | repayments, max_size=10))
def test_balances_sum_to_zero_lie_within_coins_of_the_exact_ones_and_are_paid_off(changes):
    trip, exact = new_trip("", "USD"), dict.fromkeys(PEOPLE, Fraction())
    for change in [Group(people=PEOPLE), *changes]:
        trip = apply(change, trip, TODAY).trip
    for change in changes:
        amount = Fraction(change.amount * RATES[change.unit])
        weights = {change.payee: 1} if change.op == "repay" else change.shares or dict.fromkeys(PEOPLE, 1)
        exact[change.payer] += amount
        for name, weight in weights.items():
            exact[name] -= amount * int(weight) / int(sum(weights.values()))
    rates = {(unit, TODAY): (rate, TODAY) for unit, rate in RATES.items() if unit != "USD"}
    standing = settlement(with_rows(trip, priced(trip["entries"], rates)))
    balances = {each["name"]: Decimal(each["balance"]) for each in standing["balances"]}
    assert sum(balances.values()) == 0
    assert all(abs(Fraction(balances[name]) - exact[name]) < Fraction(2, 100) for name in PEOPLE)
    for payment in standing["payments"]:
        balances[payment["from"]] += Decimal(payment["amount"])
        balances[payment["to"]] -= Decimal(payment["amount"])
    assert not any(balances.values())
