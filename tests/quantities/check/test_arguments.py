from decimal import Decimal

import pytest

from surefoot.quantities.check import Evidence, Item, check_arguments

DAY = Evidence(
    items=[Item("money", Decimal(107), "USD", "tickets"), Item("money", Decimal(30), "USD", "pizza")]
)
ROWS = "month,revenue\n2026-10,142700\n2026-11,168300\n2026-12,201450"
REVENUE = Evidence(texts=["Chart our revenue"], results=[("get_revenue", ROWS)])
INTEREST = Evidence(texts=["What is 5% on $1,000 for 10 years, in a 7 km town?"])


def faults(args, evidence):
    return [(figure.text, figure.status) for figure in check_arguments(args, evidence)]


def test_prose_to_be_saved_is_checked():
    assert faults({"path": "journal-2026.txt", "text": "What a day. We spent $137."}, DAY) == []
    assert faults({"path": "journal.txt", "text": "What a day. We spent $173."}, DAY) == [("$173", "wrong")]


@pytest.mark.parametrize(
    "chart",
    [
        lambda november: {"labels": ["Oct", "Nov"], "values": [142700, november], "width": 800},
        lambda november: {"data": [{"x": "October", "y": 142700}, {"x": "November", "y": november}]},
        lambda november: {"data": {"Oct": 142700, "Nov": november}},
    ],
)
def test_a_charts_data_is_checked_under_its_labels(chart):
    assert faults(chart(168300), REVENUE) == []
    assert faults(chart(201450), REVENUE) == [("201450", "wrong")]


def test_an_amount_of_money_needs_a_source():
    evidence = Evidence(texts=["Refund the $49.99 order"])
    assert (
        faults({"amount": 49.99}, evidence)
        == faults({"amount_cents": 4999, "currency": "usd"}, evidence)
        == []
    )
    assert [text for text, _ in faults({"amount": 94.99}, evidence)] == ["94.99"]


@pytest.mark.parametrize(
    "args",
    [
        {"expression": "1000 * 1.05^10"},
        {"expression": "1000 * (1 + 0.05/12)**(12*10) - 1000"},
        {"expression": "7 * 1.609"},
        {"path": "notes 2025.txt", "part": 2, "limit": 50, "days": 14},
        {"latitude": 48.8566, "longitude": 2.3522, "date": "2027-03-01", "at": "15:30"},
        {"query": "top 25 films of 1999"},
        {"sql": "SELECT month FROM sales WHERE revenue > 150000 LIMIT 20"},
        {"code": "total = 0\nfor n in range(250):\n    total += n * 37"},
    ],
)
@pytest.mark.parametrize("results", [[], [("get_revenue", ROWS)]])
def test_constants_and_a_calls_own_settings_pass(args, results):
    assert faults(args, Evidence(texts=INTEREST.texts, results=results)) == []


def test_a_formulas_operands_need_a_source():
    assert faults({"expression": "201450 - 168300"}, REVENUE) == []
    assert faults({"expression": "201450 - 186300"}, REVENUE) == [("186300", "unbacked")]
