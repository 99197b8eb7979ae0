"""Replies about what tools returned."""

import pytest

from surefoot.quantities.check import Evidence, check_reply, unsourced
from surefoot.quantities.facts import Fact

PRODUCT = Evidence(facts=[Fact("calculate", "38237 × 42 = 1,605,954", "1605954")])
FORECAST = Evidence(
    facts=[
        Fact("get_weather", "Oslo now: -5°C, humidity 81%, wind 14 km/h", "-5", "degree_Celsius"),
        Fact("get_forecast", "Mon 4 Jan: high 2°C, low -6°C, 40% chance of rain"),
        Fact("get_forecast", "Tue 5 Jan: high 4°C, low -1°C, 70% chance of rain"),
    ]
)
TOKYO = Evidence(
    facts=[Fact("convert_time", "3:00 PM on Friday, May 1, 2026 in London is 11:00 PM in Tokyo")]
)
TRAIN = Evidence(texts=["When is my train?", '{"departs": "2026-03-09T14:35:00+01:00"}'])
SALES = Evidence(texts=["region,sales_usd\nNorth,420\nSouth,315\nWest,270"])


def result(text):
    return Evidence(results=[("tool", text)])


def shown(reply, evidence):
    return "".join(verdict.text for verdict in check_reply(reply, evidence))


@pytest.mark.parametrize(
    ("evidence", "faithful", "misstated"),
    [
        (PRODUCT, "38,237 × 42 = **1,605,954**", "38,237 × 42 = **1,605,955**"),
        (PRODUCT, "It is about 1.6 million.", "It is 1,605,955."),
        (PRODUCT, r"\(\boxed{1{,}605{,}954}\)", "The answer is 38237."),
        (FORECAST, "It is −5 °C (23°F).", "It is 5°C."),
        (FORECAST, "It is 5 degrees below zero.", "It is -5°F."),
        (FORECAST, "The wind is about 9 mph.", "The wind is 14 mph."),
        (FORECAST, "Humidity is 81%.", "Humidity is 40%."),
        (FORECAST, "Oslo reaches a high of 4°C.", "Expect a high of -6°C."),
        (FORECAST, "Tuesday has a 70% chance of rain.", "Monday has a 70% chance of rain."),
        (FORECAST, "Tuesday's high is 2°C above Monday's. Wear 3 layers.", "The high is 7."),
        (SALES, "Sales totalled $1,005.", "Sales came to a total of $420."),
        (SALES, "North sold $105 more than South.", "South sold $420."),
        (result('{"distance_km": 64.3}'), "It is 40 miles.", "It is 64.3 miles."),
        (result('{"temperature": 18, "unit": "celsius"}'), "It is 64°F.", "It is 18°F."),
        (result('{"precip_probability": 0.8}'), "There is an 80% chance.", "There is an 8% chance."),
        (result('{"total": 137, "currency": "EUR"}'), "It came to €137.", "It came to $137."),
        (result('{"amount_cents": 1250}'), "It was $12.50.", "It was $1,250."),
        (result('{"users": 1843}'), "In 2026 you have 1843 users.", "You have 1834 users."),
        (result('{"unread": 5}'), "You have 5 unread emails.", "You have 3 unread emails."),
        (result("Order 1042 came to $137.00."), "Order 1042 was $137.", "Order 1042 was $173."),
        (TOKYO, "That is 11:00 pm (23:00) on Friday, May 1.", "That is 11:00 am in Tokyo."),
        (TOKYO, "Start at 9am, and be ready by 2:45.", "It will be May 2, 2026 there."),
        (TOKYO, "Japan ended daylight saving on September 8, 1951.", "It is Thursday, May 1."),
        (TRAIN, "It leaves at 2:35 on 9 March.", "It leaves at 14:53."),
        (result("Low 29F"), "Water freezes at 32°F.", "Tonight it will be 32°F."),
        (result("The tower is 330 m tall."), "It is about 1,080 feet tall.", "It is 303 m tall."),
    ],
)
def test_a_result_may_be_reworded_but_not_changed(evidence, faithful, misstated):
    assert shown(faithful, evidence) == faithful
    assert shown(misstated, evidence) != misstated


def test_a_long_product_is_checked_to_its_last_digit():
    first, second = 123456789123456789123, 987654321987654321987
    evidence = Evidence(facts=[Fact("calculate", f"{first} × {second}", str(first * second))])
    assert not check_reply(f"{first} × {second} = {first * second}", evidence)[0].problem
    assert shown(f"It is {first * second + 1}.", evidence) == f"It is {first * second}."


@pytest.mark.parametrize(
    "text", ["", "[" * 5000, "[1e9999999, 1e9999999]", "NaN", "a,b\n1", '{"": [[]]}', "a|b\n\0|1"]
)
def test_a_malformed_result_supports_nothing(text):
    assert shown("It cost $77.", Evidence(texts=["?", text])) == "It cost $77 (unchecked)."


QUESTION = "What is $1,000 at 5% for 10 years, compounded monthly?"


@pytest.mark.parametrize(
    ("reply", "figures"),
    [
        ("A = 1000(1 + 0.05/12)^(12 × 10) ≈ **$1,647.01**", ["$1,647.01"]),
        ("1. Take $1,000.\n2. In 2037 you have 1647", ["1647"]),
        ("It takes 14 years to double.", ["14 years"]),
        ("The answer is 7.", ["7"]),
        ("Use P = 1000, r = 0.05 and n = 12, in two steps.", []),
    ],
)
def test_figures_from_the_models_head_are_unsourced(reply, figures):
    assert unsourced(reply, Evidence(texts=[QUESTION])) == figures


def test_a_tools_result_is_a_source_when_rounded():
    evidence = Evidence(facts=[Fact("calculate", "", "1647.00949769028")], texts=[QUESTION])
    assert unsourced("After 10 years you have $1,647.01, or about $1,650.", evidence) == []
