import pytest

from fakes.server import Response
from surefoot.tools.gate import run_tool
from surefoot.tools.weather import get_weather_alerts, get_wildfires


async def lines(tool, place="Portland"):
    return [fact.text for fact in await tool.ainvoke({"place": place})]


def fire(longitude, **properties):
    return {"geometry": {"coordinates": [longitude, 45.52345]}, "properties": properties}


async def test_alerts_come_worst_first_and_end_when_the_hazard_does(services):
    times = {"expires": "2026-08-06T05:00:00-07:00", "onset": None}
    alerts = [
        {"event": "Air Quality Alert", "severity": "Unknown", "ends": None, "instruction": None},
        {
            "event": "Heat Advisory",
            "severity": "Moderate",
            "ends": "2026-08-06T23:00:00-07:00",
            "instruction": "Stay\ncool.",
        },
    ]
    services.replies["alerts"] = {"features": [{"properties": alert | times} for alert in alerts]}
    assert await lines(get_weather_alerts) == [
        "Heat Advisory, moderate, until Thu 6 Aug 2026 23:00. Stay cool.",
        "Air Quality Alert, no end given.",
    ]
    assert services.asked("alerts")[0].query == {"point": "45.5234,-122.6762", "status": "actual"}


async def test_a_quiet_place_says_so(services):
    assert await lines(get_weather_alerts) == ["No weather alerts are in force for Portland."]
    assert await lines(get_wildfires) == ["Active wildfires within 60 miles of Portland: none."]


@pytest.mark.parametrize("tool", [get_weather_alerts, get_wildfires])
@pytest.mark.parametrize("place", ["Paris", "48.85, 2.35"])
async def test_abroad_is_not_covered_rather_than_safe(services, tool, place):
    services.replies["alerts"] = Response({"detail": 'Parameter "point" is invalid: out of bounds'}, 400)
    assert "only places in the United States" in (await run_tool(tool, {"place": place})).error


async def test_fires_come_nearest_first_and_unknown_is_not_zero(services):
    far = fire(
        -122.0,
        IncidentName="Ridge",
        IncidentSize=1200.5,
        PercentContained=0,
        FireDiscoveryDateTime=1754000000000,
    )
    near = fire(-122.5, IncidentName="Creek", IncidentSize=None, PercentContained=None)
    services.replies["wildfire"] = {"features": [far, near], "properties": {"exceededTransferLimit": True}}
    assert await lines(get_wildfires) == [
        "Creek: 8.5 miles away, size not reported, containment not reported.",
        "Ridge: 32.7 miles away, 1,200.5 acres, 0% contained, found Thu 31 Jul 2025.",
        "Active wildfires within 60 miles of Portland: at least 2.",
    ]


async def test_an_error_inside_a_success_is_not_an_absence_of_fires(services):
    services.replies["wildfire"] = {"error": {"code": 429, "message": "Too many requests", "details": []}}
    assert "Too many requests" in (await run_tool(get_wildfires, {"place": "Portland"})).error
