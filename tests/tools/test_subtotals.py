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


@pytest.mark.parametrize(
    "rows", [ROWS[:2], [*ROWS, ROWS[0] | {"currency": "EUR"}], [*ROWS, {}], [1, 2, 3], "["]
)
def test_anything_else_is_left_as_it_is(rows):
    result = rows if isinstance(rows, str) else json.dumps(rows)
    assert with_subtotals(result) == result
