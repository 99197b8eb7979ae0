from datetime import date, timedelta
from decimal import Decimal

import pytest

from fakes.model import call
from fakes.server import Response
from fakes.services import FakeServices
from talk import answer, ask

REQUEST = (
    "Plan a road trip from Chicago to Milwaukee and New York. Hotels are $120 a night, food is $35.50 a day"
    " each for two of us, fuel is $0.10 a mile or $3.40 a gallon, and my budget is $900."
)


def day(ahead):
    return (date.today() + timedelta(ahead)).isoformat()


def cost(item, price, per, **more):
    unsaid = dict.fromkeys(["currency", "count", "stop"]) | {"each_person": False}
    return {"item": item, "price": price, "per": per} | unsaid | more


def trip(*costs, ahead=2):
    places = ["Chicago", "Milwaukee", "New York"]
    stops = [{"place": place, "day": day(ahead + n)} for n, place in enumerate(places)]
    days = {"first_day": day(ahead), "last_day": day(ahead + 3)}
    return days | {"stops": stops, "mode": "driving", "people": 2, "costs": list(costs)}


@pytest.fixture
def services(online, monkeypatch):
    with FakeServices() as fake:
        for name, value in fake.env().items():
            monkeypatch.setenv(name, value)
        yield fake


def total(output, unit):
    return Decimal(
        next(f["value"] for f in output["facts"] if (f["source"], f["unit"]) == ("plan-trip", unit))
    )


def test_a_request_becomes_legs_forecasts_and_a_budget_added_by_code(model, services):
    costs = [
        cost("Hotel", 120, "night"),
        cost("Food", 35.5, "day", each_person=True),
        cost("Budget", 900, "limit"),
    ]
    model.will(call("plan-trip"), trip(*costs))
    output = ask(REQUEST)
    legs = [Decimal(f["value"]) for f in output["facts"] if f["text"].startswith("Driving distance")]
    assert len(legs) == 2 and abs(total(output, "mile") - sum(legs)) < Decimal("1e-9")
    assert total(output, "USD") == 3 * 120 + 4 * 2 * Decimal("35.50")
    assert "leaving $256.00" in answer(output) and "Open-Meteo" in answer(output)
    assert (len(services.asked("forecast")) >= 3, output["errors"], len(model.requests)) == (True, [], 2)


def test_a_price_for_one_stop_counts_only_its_nights_and_a_rate_by_the_gallon_is_not_guessed(model, services):
    model.will(trip(cost("Hotel", 120, "night", stop="Milwaukee"), cost("Fuel", 3.4, "other")))
    output = ask(f"/plan-trip {REQUEST.replace('Hotels are', 'The hotel in Milwaukee is')}")
    assert total(output, "USD") == 120 and "Fuel: $3.40 each, not counted" in answer(output)


def test_a_price_that_the_request_does_not_state_is_refused(model, services):
    model.will(trip(cost("Hotel", 360, "item")), trip(cost("Hotel", 120, "night")))
    assert "$120.00 × 3 nights = $360.00" in answer(ask(f"/plan-trip {REQUEST}"))


def test_without_roads_or_a_forecast_the_rest_stands_and_the_gaps_are_named(model, services):
    services.replies["driving"] = Response("Gone", 404)
    model.will(trip(cost("Hotel", 120, "night"), cost("Fuel", 0.1, "mile"), ahead=60))
    output = ask(f"/plan-trip {REQUEST}")
    assert total(output, "USD") == 360 and "Total distance" not in answer(output)
    assert "reaches only to" in answer(output) and "OSRM" in output["errors"][0]["message"]


@pytest.mark.parametrize(("stated", "nights"), [("", 3), (" We need two nights.", 2)])
def test_a_price_is_multiplied_only_by_what_the_request_says(model, services, stated, nights):
    model.will(trip(cost("Hotel", 120, "day", count=2, each_person=True, stop="Chicago")))
    assert f"$120.00 × {nights} nights =" in answer(ask(f"/plan-trip {REQUEST}{stated}"))


def test_days_are_read_by_code_from_their_words(model, services):
    model.will(trip(cost("Hotel", 120, "night")) | {"first_day": "tomorrow", "last_day": "in 5 days"})
    assert "$120.00 × 4 nights" in answer(ask(f"/plan-trip {REQUEST}"))


def test_a_price_is_chosen_among_the_requests_figures_and_counts_once(model, services):
    model.will(trip(*[cost("Hotel", 120, "night")] * 2))
    assert total(ask(f"/plan-trip {REQUEST}"), "USD") == 360
    shape = model.bodies[0]["response_format"]["json_schema"]["schema"]["properties"]["costs"]["items"]
    assert shape["properties"]["price"]["enum"] == [0.1, 2, 3.4, 35.5, 120, 900]


@pytest.mark.parametrize("place", ["Lisbon in May", "lisbon"])
def test_days_in_one_place_are_handed_back_for_an_itinerary(model, place):
    """Without capitals, only the model can tell that there is one stop."""
    stay = trip(cost("3 days", 500, "day", count=3)) | {"stops": [{"place": "Lisbon", "day": None}]}
    plan = [{"day": 1, "what": "Tram", "estimate": 3}]
    itinerary = call("lay_out_itinerary", plan=plan, currency="EUR", budget=500)
    model.will(call("plan-trip"), *[stay] * place.islower(), itinerary)
    output = ask(f"Plan a trip of 3 days in {place} on 500 euros")
    assert "€497.00 under your €500.00" in answer(output) and "1,500" not in answer(output)
    assert "'estimate': {'type': 'number'}" in str(model.bodies[-1]["tools"]) and output["errors"] == []
