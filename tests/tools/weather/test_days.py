from datetime import date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from surefoot.quantities.facts import Unanswerable
from surefoot.quantities.periods import read_period
from surefoot.tools.places.geocoding import locate
from surefoot.tools.weather import get_forecast, get_weather_history
from surefoot.tools.weather.spells import spells


def day(zone, offset):
    return str(datetime.now(ZoneInfo(zone)).date() + timedelta(offset))


def dates(request):
    return request.query["start_date"], request.query["end_date"]


@pytest.mark.parametrize(
    ("place", "zone"), [("Kiritimati", "Pacific/Kiritimati"), ("Portland", "America/Los_Angeles")]
)
async def test_tomorrow_is_the_places_own(services, place, zone):
    [fact] = await get_forecast.ainvoke({"place": place, "when": "tomorrow", "units": "metric"})
    assert dates(services.asked("forecast")[0]) == (day(zone, 1), day(zone, 1))
    assert "overcast, high 10°C, low 2°C, 10% chance of precipitation" in fact.text
    assert "sunset 16:32" in fact.text


async def test_a_landmark_gets_its_date_from_the_service(services):
    services.replies["forecast"] = {"utc_offset_seconds": 14 * 3600, "daily": {"time": []}}
    with pytest.raises(Unanswerable, match="no weather for Eiffel Tower"):
        await get_forecast.ainvoke({"place": "Eiffel Tower", "when": "today"})
    assert dates(services.asked("forecast")[-1])[0] == day("Pacific/Kiritimati", 0)


async def test_tonight_runs_from_the_evening_into_the_next_morning(services):
    [fact] = await get_forecast.ainvoke({"place": "Oslo", "when": "tonight"})
    assert (
        "night: light rain, high 29°C, low 18°C, 30% chance of precipitation, precipitation 6 mm" in fact.text
    )


@pytest.mark.parametrize("place", ["Kiritimati", "Tokyo", "Portland"])
async def test_a_long_forecast_ends_on_the_services_last_day_and_says_so(services, place):
    note, *days = await get_forecast.ainvoke({"place": place, "when": "next 30 days"})
    assert dates(services.asked("forecast")[0])[1] == day("UTC", 15)
    assert (len(days) >= 15, note.text[:28]) == (True, "The forecast reaches only to")


@pytest.mark.parametrize("when", ["2024-01-15", "2024-07-15"])
async def test_sunrise_is_by_that_days_clocks(services, when):
    [spell] = await spells(await locate("Oslo"), read_period(when, date.today()), "", date.today())
    assert spell.daylight == "sunrise 07:18, sunset 16:32"


async def test_a_morning_is_by_that_days_clocks(services):
    hours = {"time": [f"2024-07-15T{hour:02}:00" for hour in range(24)], "temperature_2m": list(range(24))}
    services.replies["archive"] = {"timezone": "Europe/Oslo", "utc_offset_seconds": 3600, "hourly": hours}
    [fact] = await get_weather_history.ainvoke({"place": "Oslo", "when": "2024-07-15 morning"})
    assert "high 10°C, low 5°C" in fact.text


async def test_last_week_has_its_change_and_average_worked_out(services):
    facts = await get_weather_history.ainvoke({"place": "Chicago"})
    assert dates(services.asked("forecast")[0]) == (day("America/Chicago", -7), day("America/Chicago", -1))
    *_, change, average = facts
    assert change.text.startswith("The daily mean rose by 10.8°F, from 42.8°F on")
    assert (Decimal(change.value), change.unit) == (Decimal("10.8"), "delta_degree_Fahrenheit")
    assert average.text == "Average temperature: 48.2°F (highs 55.4°F, lows 41°F)."


async def test_missing_days_are_not_counted_as_zero(services):
    services.replies["archive"] = {
        "daily": {
            "time": ["2020-02-28", "2020-02-29", "2020-03-01", "2020-03-02"],
            "temperature_2m_max": [None, 4.0, None, -1.5],
            "temperature_2m_min": [None, -2.0, None, -7.0],
            "temperature_2m_mean": [None, 0.0, None, -4.1],
            "precipitation_sum": [None, 0.1, 0.0, 0.2],
        }
    }
    facts = await get_weather_history.ainvoke({"place": "Oslo", "when": "2020-02-28 to 2020-03-02"})
    texts = [fact.text for fact in facts]
    assert "Fri 28 Feb 2020: no data." in texts
    assert "Total precipitation: 0.3 mm, on 2 of the days, from the 3 of 4 days that have data." in texts
    assert (
        texts[-2] == "The daily mean fell by 4.1°C, from 0°C on Sat 29 Feb 2020 to -4.1°C on Mon 2 Mar 2020."
    )
    assert (facts[-1].value, "from the 2 of 4 days" in texts[-1]) == ("-2.05", True)


async def test_a_long_period_is_summed_up_and_not_listed(services):
    facts = await get_weather_history.ainvoke({"place": "Oslo", "when": "2020"})
    assert (len(facts), facts[0].text) == (7, "Oslo, Wed 1 Jan 2020 to Thu 31 Dec 2020 (366 days):")


@pytest.mark.parametrize(
    ("tool", "when", "said"),
    [
        (get_forecast, "in 40 days", "reaches only to"),
        (get_forecast, "last week or so", "cannot read"),
        (get_forecast, "2020-01-01", "is past"),
        (get_weather_history, "tomorrow", "not over"),
        (get_weather_history, "1939", "begin in 1940"),
        (get_weather_history, "last 20 years", "at most 3,660 days"),
    ],
)
async def test_a_period_out_of_reach_is_refused_unasked(services, tool, when, said):
    with pytest.raises(Unanswerable, match=said):
        await tool.ainvoke({"place": "Oslo", "when": when})
    assert services.requests == services.asked("geocoding")
