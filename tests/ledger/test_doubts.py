import jsonschema
import pytest

from surefoot.ledger import read_ledger
from surefoot.ledger.doubts import LABELS_SCHEMA, MOST_CHARACTERS, apply_labels, doubt_passages

LEDGER = read_ledger("We drove 9 miles. I paid $20 for gas, and tickets are $20 each. Lunch was $5.")


def test_only_the_passages_in_doubt_are_sent_with_the_right_amount_marked():
    assert doubt_passages(LEDGER) == "I paid $20 for gas, and tickets are [#3: $20] each."


def test_the_passages_fit_one_request():
    ledger = read_ledger(" ".join(f"Tickets are ${price}." for price in range(1, 3000)))
    assert 0 < len(doubt_passages(ledger)) <= MOST_CHARACTERS


def test_code_adds_up_what_the_model_labels_and_stays_uncertain():
    data = {"labels": [{"id": 3, "counted": True, "times": 3}]}
    jsonschema.validate(data, LABELS_SCHEMA)
    labelled = apply_labels(LEDGER, data)
    assert (labelled.cost, labelled.certain) == ({"USD": 85}, False)
    assert [entry.id for entry in labelled.entries if entry.by_model] == [3]


@pytest.mark.parametrize(
    "data",
    [
        None,
        {"labels": "all"},
        {"labels": [3, {"id": [3]}, {"id": 99, "counted": False, "times": 1}]},
        {"labels": [{"id": 2, "counted": False, "times": 1}]},
        {"labels": [{"id": 3, "counted": "no", "times": 1}]},
        *(
            {"labels": [{"id": 3, "counted": True, "times": times}]}
            for times in (0, -1, 1e9, float("nan"), "2")
        ),
    ],
)
def test_labels_that_are_malformed_or_not_asked_for_change_nothing(data):
    assert apply_labels(LEDGER, data) == LEDGER
