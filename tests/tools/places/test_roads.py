import pytest

from fakes.server import Response
from surefoot.tools.gate import run_tool
from surefoot.tools.places import get_road_distance


async def route(origin, destination, **more):
    return await run_tool(get_road_distance, {"origin": origin, "destination": destination} | more)


async def test_a_drive_has_its_time_distance_and_places(services):
    time, distance = (await route("Lisbon", "Porto")).facts
    assert time.text == "Driving time: 1 h 45 min, without traffic"
    assert (distance.text, distance.value) == ("Driving distance from Lisbon to Porto: 148.1 km", "148.0596")
    assert distance.credit.startswith("From Lisbon, Portugal to Porto, Portugal. Route: OSRM")
    assert services.asked("driving")[0].path.endswith("/-9.14980,38.72509;-8.61097,41.14850")


async def test_a_walk_between_landmarks_asks_the_walking_server(services):
    result = await route("the Louvre", "the Eiffel Tower", mode="walking")
    assert "Walking distance from Louvre Museum to Eiffel Tower" in result.content
    assert (len(services.asked("walking")), services.asked("driving")) == (1, [])


async def test_an_airport_code_is_a_place_and_america_is_in_miles(services):
    assert (
        "O'Hare International Airport to Wrigley Field: 92 miles"
        in (await route("ORD", "Wrigley Field")).content
    )


async def test_without_a_road_it_gives_the_straight_line_and_a_namesake(services):
    none, distance = (await route("Chicago", "Paris")).facts
    assert none.text == "I found no driving route. If you meant Paris, Texas, United States, say so."
    assert distance.text == "Distance in a straight line: 4,134.5 miles"


async def test_a_road_that_stops_short_is_mentioned(services):
    waypoints = [{"distance": 3}, {"distance": 7400}]
    services.replies["driving"] = {
        "code": "Ok",
        "routes": [{"distance": 9, "duration": 9}],
        "waypoints": waypoints,
    }
    assert "The nearest road is 7.4 km from Porto." in (await route("Lisbon", "Porto")).content


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Response({"code": "TooBig"}, 400), "refused the request: TooBig"),
        ({"code": "Ok", "routes": []}, "unexpected form"),
        (Response("", 429, {"retry-after": "60"}), "limiting requests"),
    ],
)
async def test_a_failure_is_no_distance(services, reply, said):
    services.replies["driving"] = reply
    assert said in (await route("Lisbon", "Porto")).error
