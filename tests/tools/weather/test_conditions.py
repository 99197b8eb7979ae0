from decimal import Decimal

import pytest

from fakes.server import Response
from surefoot.runtime.context import Context
from surefoot.runtime.run import Run, running
from surefoot.tools.gate import run_tool
from surefoot.tools.weather import (
    check_weather_services,
    get_air_quality,
    get_forecast,
    get_marine_conditions,
    get_river_conditions,
    get_weather,
    get_weather_history,
)

TOOLS = {
    get_weather.name: (get_weather, "forecast"),
    get_forecast.name: (get_forecast, "forecast"),
    get_weather_history.name: (get_weather_history, "forecast"),
    get_air_quality.name: (get_air_quality, "air_quality"),
    get_marine_conditions.name: (get_marine_conditions, "marine"),
    get_river_conditions.name: (get_river_conditions, "flood"),
}


async def test_the_current_weather_names_its_place_and_source(services):
    fact = await get_weather.ainvoke({"place": "oslo"})
    assert fact.text == (
        "Now in Oslo: 12.5°C, partly cloudy, feels like 10°C, humidity 64%, wind 16 km/h from the northwest,"
        " gusts 32 km/h."
    )
    assert (fact.value, fact.unit) == ("12.5", "degree_Celsius")
    assert fact.credit == "Oslo, Norway. Weather data: Open-Meteo.com; place: GeoNames."


@pytest.mark.parametrize(
    ("place", "preferred", "asked", "value"),
    [
        ("Chicago", "as written", None, "54.5"),
        ("Chicago", "metric", None, "12.5"),
        ("Oslo", "imperial", None, "54.5"),
        ("Oslo", "imperial", "metric", "12.5"),
    ],
)
async def test_units_are_those_asked_for_then_the_users_then_the_places(
    services, place, preferred, asked, value
):
    with running(Run(preferences=Context(units=preferred))):
        fact = await get_weather.ainvoke({"place": place, "units": asked})
    assert Decimal(fact.value) == Decimal(value)


async def test_a_null_is_left_out_and_a_zero_is_not(services):
    services.replies["forecast"] = {
        "current": {"temperature_2m": -0.04, "weather_code": 0, "wind_speed_10m": None}
    }
    assert (await get_weather.ainvoke({"place": "Oslo"})).text == "Now in Oslo: 0°C, clear."


async def test_air_quality_is_put_in_its_band(services):
    text = (await get_air_quality.ainvoke({"place": "Paris"})).text
    assert "US AQI 101 (unhealthy for sensitive groups), European AQI 40 (fair), PM2.5 35.6 µg/m³" in text


async def test_the_sea_is_reported_with_its_warning(services):
    fact = await get_marine_conditions.ainvoke({"place": "Porto"})
    assert (
        fact.text == "Sea at Porto: waves 1.4 m from the west, period 9.5 seconds, swell 1.1 m, water 16°C."
    )
    assert "not for navigation" in fact.credit


async def test_a_river_has_its_flow_today_at_its_peak_and_in_a_week(services):
    facts = await get_river_conditions.ainvoke({"place": "Paris"})
    assert [fact.value for fact in facts] == ["80.5", "120.5", "100.5"]


@pytest.mark.parametrize("name", TOOLS)
@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ({"current": {}, "daily": {"time": ["2025-01-01"], "river_discharge": [None]}}, " no "),
        ({}, "unexpected form"),
        ("<html>", "not JSON"),
        (Response({"error": True, "reason": "No data is available for this location"}, 400), "No data is"),
        (Response({"error": True, "reason": "Daily limit"}, 429, {"retry-after": "60"}), "limiting requests"),
    ],
)
async def test_an_empty_or_failed_reply_is_an_error_and_no_fact(services, name, reply, said):
    tool, service = TOOLS[name]
    services.replies[service] = reply
    result = await run_tool(tool, {"place": "Oslo"})
    assert said in result.error
    assert not result.facts


async def test_offline_nothing_is_contacted(services, monkeypatch):
    monkeypatch.setenv("SUREFOOT_OFFLINE", "1")
    assert "SUREFOOT_OFFLINE" in (await run_tool(get_weather, {"place": "Oslo"})).error
    assert not services.requests


async def test_the_status_tells_which_service_is_down(services):
    services.replies["alerts"] = Response("Unavailable", 503, {"retry-after": "60"})
    down = [fact.text for fact in await check_weather_services.ainvoke({}) if not fact.text.endswith("up.")]
    assert [text.partition(" ")[0] for text in down] == ["Alerts"]
