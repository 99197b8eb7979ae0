"""A short note of a cost is stored by code or by the model, or the answer says that it was not."""

import pytest
from traveller import AQUARIUM, GROUP, LEFT_TO_THE_USER, Traveller, add

from fakes.model import Reply


def test_a_plain_note_is_stored_with_no_call_to_the_model(model):
    me = Traveller()
    assert "Total cost: $48.20" in me.say("gas $48.20")
    assert "Trip so far: $198.20" in me.say("I paid $150 for the hotel")
    assert not model.requests


@pytest.mark.parametrize(
    "text",
    [
        "del dinner €75",
        "sry dinner €85",
        "dinner €85*",
        "*€85",
        "maybe kayak €45",
        "repaid €40",
        "remove ben",
        "Ben paid €30 for his ticket",
        "i spent €40 on souvenirs for myself",
        "Ben paid €20 of the dinner",
    ],
)
@pytest.mark.parametrize("has_a_model", [True, False])
def test_a_note_that_only_looks_plain_is_the_models_to_read_or_is_marked(request, has_a_model, text):
    me = Traveller()
    me.say(GROUP, "Ben paid €75 for dinner")
    if has_a_model:
        request.getfixturevalue("model").will("Noted.")
        assert me.say(text).endswith("The trip has not changed.")
    else:
        assert LEFT_TO_THE_USER.search(me.say(text))


def test_a_bare_price_among_several_currencies_is_the_models_to_read(model):
    me = Traveller()
    model.will(Reply(calls=[add("ramen", 900, unit="JPY")]))
    me.say("add a 3400 yen taxi", "add a $19 charger", "ramen 900")
    assert me.output["trip"]["cost"] == {"JPY": "4300.00", "USD": "19.00"}


@pytest.mark.parametrize(
    ("unit", "cost"),
    [("EUR", {"EUR": "84.00", "USD": "21.00"}), ("CAD", {"CAD": "105.00"}), ("USD", {"USD": "105.00"})],
)
def test_the_currency_named_for_a_trip_holds_for_prices_with_none(model, unit, cost):
    me = Traveller()
    model.will(Reply(calls=[("set_trip", {"people": ["me", "Ana"], "unit": unit})]))
    me.say(f"im travelling with ana, everything in {unit}")
    model.will(Reply(calls=[add("room", 80, "Ana")]), Reply(calls=[add("coffee", 4)]))
    me.say("room 80, ana paid upfront", "add a $9 charger", "The taxi was $12.", "coffe 4")
    assert me.output["trip"]["cost"] == cost


def test_the_model_is_told_the_entries_and_not_codes_reports_which_it_would_copy(model):
    model.will(Reply(calls=[add("coffee", 7.2)]))
    Traveller().say("add a €9 tram", "coffe 7.20")
    sent = " ".join(str(message["content"]) for message in model.bodies[0]["messages"])
    assert '"tram" 9 EUR' in sent and "Added tram" not in sent


def test_a_model_that_adds_what_it_should_correct_makes_code_ask(model):
    model.will(Reply(calls=[add("aquarium", 25, "me")]), "Done.")
    me = Traveller()
    assert "Is it the same one?" in me.say(AQUARIUM, "put the aquarium down as $25")
    me.say("yes")
    assert me.output["trip"]["cost"] == {"USD": "25.00"}


def test_a_typo_is_stored_by_the_model_and_never_only_noted(model):
    me = Traveller()
    model.will("Noted.")
    assert me.say("add a €9 tram", "coffe 7.20").endswith("The trip has not changed.")
    model.will(Reply(calls=[add("coffee", 7.2)]), "Done.")
    assert "€16.20" in me.say("coffe 7.20")


@pytest.mark.parametrize(
    ("text", "euros"),
    [
        ("Sat - museum €20", "20.00"),
        ("Hotel: 4 nights at €110", "440.00"),
        ("gelato €5 🍦 and the duomo was €20 😍", "25.00"),
        ("Just landed in Lisbon. The metro was €1.80 and dinner €22", "23.80"),
    ],
)
def test_with_no_model_a_loose_note_gets_a_marked_best_reading(text, euros):
    me = Traveller()
    assert f"€{euros} (best reading, not verified)" in me.say(text)
    assert me.output["trip"]["cost"] == {"EUR": euros}


@pytest.mark.parametrize(
    ("before", "text", "is_said"),
    [
        ([GROUP, "what is 2 + 2"], "Ben left this morning", True),
        ([AQUARIUM], "scratch that, it never happened", True),
        ([AQUARIUM, "what is 2 + 2"], "could you lose the aquarium?", True),
        ([], "im travelling with ana ben and carla", True),
        ([AQUARIUM], "why do cats knead blankets?", False),
        ([AQUARIUM, "what is 2 + 2"], "good night", False),
        ([AQUARIUM], "put the aquarium down as $25. What is the total now?", True),
    ],
)
def test_a_model_that_stores_nothing_is_followed_by_codes_word_on_it(model, before, text, is_said):
    me = Traveller()
    me.say(*before) if before else None
    model.will("Noted.")
    assert me.say(text).endswith("The trip has not changed.") == is_said


def test_amounts_in_slang_are_counted_or_the_total_is_in_doubt():
    me = Traveller()
    me.say("Lunch was £20, the gallery was £15, a fiver for coffee and a tenner for the taxi")
    assert me.output["trip"]["cost"] == {"GBP": "50.00"} or not me.output["trip"]["certain"]


def test_a_price_to_do_something_is_named_for_that_and_not_for_the_place():
    me = Traveller()
    me.say("We drove 12 miles to the lake and paid $8 to park.")
    assert [me.output["trip"]["entries"][1][key] for key in ("label", "category")] == ["parking", "transport"]
