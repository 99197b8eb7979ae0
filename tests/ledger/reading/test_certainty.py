"""Wordings that no cue covers must raise a doubt, and only about the amounts at risk."""

import pytest

from surefoot.ledger import Ledger, read_ledger
from surefoot.ledger.doubts import apply_labels, doubt_passages
from surefoot.ledger.itemise import itemise

SETTLED = "We drove 30 miles to the coast. I paid $22.50 for lunch."


@pytest.mark.parametrize(
    ("telling", "at_risk"),
    [
        ("The helicopter was $300. We have legs.", ["$300"]),
        ("The tasting was $95 and my wallet whimpered.", ["$95"]),
        ("The tower was $20, and I like the ground.", ["$20"]),
        ("The caboose is rented for parties at $450.", ["$450"]),
        ("The dashboard optimistically displayed 270 miles.", ["270 miles"]),
        ("The ranger had walked 12 miles.", ["12 miles"]),
        ("The table next to us ordered a $200 bottle.", ["$200"]),
        ("I put a $20 hat back.", ["$20"]),
        ("The hardest 2 miles were on shingle.", ["2 miles"]),
        ("I paid $8 for a beer, then had another.", ["$8"]),
        ("Darts were $8 a whirl.", ["$8"]),
        ("The locker was $12, scrub that, $16.", ["$12", "$16"]),
        ("We cycled 9 miles and I covered 14 miles, but the map made 12 miles.", ["14 miles", "12 miles"]),
        ("The bus was $9 both ways.", ["$9"]),
    ],
)
def test_only_the_amounts_at_risk_are_in_doubt(telling, at_risk):
    entries = read_ledger(f"{SETTLED} {telling}").entries
    assert [entry.words for entry in entries if not entry.certain] == at_risk
    assert not read_ledger(telling).certain


def test_the_model_is_shown_the_remark_that_it_needs_to_put_an_entry_right():
    ledger = read_ledger(f"{SETTLED} The helicopter was $300. We have legs. What did we spend?")
    assert doubt_passages(ledger) == "The helicopter was [#3: $300]. We have legs."
    labelled = apply_labels(ledger, {"labels": [{"id": 3, "counted": False, "times": 1}]})
    assert labelled.cost == read_ledger(SETTLED).cost


def test_both_sides_of_a_doubtful_correction_go_to_the_model():
    ledger = read_ledger("I first logged 24 miles, but with the detour it was 29 miles.")
    assert [(entry.counted, entry.certain) for entry in ledger.entries] == [(False, False), (True, False)]


def test_figures_of_which_none_was_understood_are_not_certain():
    ledger = read_ledger("taxi 12, lunch 9")
    assert (ledger.entries, ledger.certain) == ((), False)
    assert not Ledger.from_json(ledger.as_json()).certain
    assert "currency or unit" in itemise(ledger)
    assert read_ledger("A lovely day.").certain


@pytest.mark.parametrize(
    ("heading", "cost"),
    [
        ("Cost 2024 ($)", {"USD": 21}),
        ("Day 1 €", {"EUR": 21}),
        ("Cost ($1)", {"USD": 21}),
        ("Cost ($000)", {"USD": 21_000}),
    ],
)
def test_a_heading_may_have_digits(heading, cost):
    ledger = read_ledger(f"| Item | {heading} |\n|---|--:|\n| Taxi | 12 |\n| Lunch | 9 |")
    assert (ledger.cost, ledger.certain) == (cost, True)


def test_a_row_of_items_is_no_heading():
    assert read_ledger("| Taxi $12 | Lunch $9 |\n| Bus $3 | Tea $2 |").cost == {"USD": 26}
