import json

import pytest

from surefoot.tools.subtotals import with_subtotals

ROWS = [
    {"id": 7, "status": "open", "amount": 0.1, "currency": "USD"},
    {"id": 8, "status": "open", "amount": 2.2, "currency": "USD"},
    {"id": 9, "status": "paid", "amount": 5, "currency": "USD"},
]


def test_rows_get_exact_sums_in_all_and_by_group_but_not_of_their_ids():
    sums = with_subtotals(json.dumps(ROWS)).splitlines()[2:]
    assert sums == ["amount of all 3 rows = 7.3; open = 2.3, paid = 5"]


MONTHS = json.dumps([{"month": f"2026-{at:02}", "orders": at * 10} for at in range(8, 13)])
DESKS = json.dumps(
    [{"desk": "Billing", "closed": 9}, {"desk": "Bill", "closed": 5}, {"desk": "VIP", "closed": 2}]
)


@pytest.mark.parametrize(
    ("rows", "question", "lines"),
    [
        (MONTHS, "Orders in Q4?", ["orders of all 5 rows = 500; 2026 Q3 = 170, 2026 Q4 = 330"]),
        (MONTHS, "Orders in October?", []),
        (
            MONTHS,
            "December against October?",
            ["orders from 2026-10 to 2026-12: change = 20 (+20.0%); total of those months = 330"],
        ),
        (DESKS, "billing or vip?", ["closed of Billing and VIP: difference = 7; sum = 11"]),
    ],
)
def test_the_rows_that_a_question_names_decide_what_is_worked_out(rows, question, lines):
    assert with_subtotals(rows, question).splitlines()[2:] == lines


@pytest.mark.parametrize(
    "rows", [ROWS[:2], [*ROWS, ROWS[0] | {"currency": "EUR"}], [*ROWS, {}], [1, 2, 3], "["]
)
def test_anything_else_is_left_as_it_is(rows):
    result = rows if isinstance(rows, str) else json.dumps(rows)
    assert with_subtotals(result) == result
