import json
from datetime import date
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.runtime.context import Context
from surefoot.runtime.run import Run, running
from surefoot.tools.plain_calls import read_call
from talk import Thread, answer, ask

READ = {
    "What's the weather like in Chicago right now?": "get_weather Chicago",
    "hi, tell me the temperature in St. Louis, MO in celsius please": "get_weather St. Louis, MO|metric",
    "paris weather": "get_weather paris",
    "weather in Friday Harbor": "get_weather Friday Harbor",
    "is it raining in Hood River?": "get_weather Hood River",
    "tomorrow's weather in Rio de Janeiro": "get_forecast Rio de Janeiro|tomorrow",
    "5-day forecast for Portland, OR": "get_forecast Portland, OR|5-day",
    "Do I need an umbrella in Leeds this afternoon?": "get_forecast Leeds|this afternoon",
    "How has the temperature changed in Oslo over the past 7 days?": "get_weather_history Oslo|past 7 days",
    "How much rain did Seattle get on Monday?": "get_weather_history Seattle|monday",
    "weather in Oslo on 4 July 2019": "get_weather_history Oslo|4 july 2019",
    "any weather alerts for Miami, FL?": "get_weather_alerts Miami, FL",
    "how's the air quality in Delhi": "get_air_quality Delhi",
    "river levels in Cologne": "get_river_conditions Cologne",
    "Weather in Paris Tmrw": "get_forecast Paris|tomorrow",
    "weather in Cape May on sat": "get_forecast Cape May|saturday",
    "weather for Friday Harbor tomorrow": "get_forecast Friday Harbor|tomorrow",
    "weather in Seattle, Washington": "get_weather Seattle, Washington",
    "What's it like outside in Oslo?": "get_weather Oslo",
    "is there a tornado warning in Tulsa": "get_weather_alerts Tulsa",
    "5000 thai baht in australian dollars": "convert_currency 5000|THB|AUD",
    "how many dollars are in 1000 yen": "convert_currency 1000|JPY|USD",
    "100 eur usd": "convert_currency 100|EUR|USD",
    "does Bath have an airport?": "find_airports Bath",
    "drive time Seattle to Portland": "get_road_distance Seattle|Portland|driving",
    "how much is $50 in Canadian dollars?": "convert_currency 50|USD|CAD",
    "convert twenty pounds to euros": "convert_currency 20|GBP|EUR",
    "how many yen is 1,200.50 euros": "convert_currency 1200.50|EUR|JPY",
    "how many yen per dollar": "convert_currency 1|USD|JPY",
    "EUR/USD last Friday": "convert_currency 1|EUR|USD|last Friday",
    "what was the USD to JPY exchange rate on March 3, 2020?": "convert_currency 1|USD|JPY|March 3, 2020",
    "price of bitcoin": "convert_currency 1|BTC",
    "What airports are in Chicago?": "find_airports Chicago",
    "which airport is ORD": "find_airports ORD",
    "How far is Boston from New York in km?": "get_road_distance Boston|New York|metric",
    "how long is the walk from the Louvre to Notre Dame": "get_road_distance the Louvre|Notre Dame|walking",
    "Total expenses.csv": "total_expenses expenses.csv",
    'add up the costs in "my trip.xlsx"': "total_expenses my trip.xlsx",
}
LEFT_ALONE = """Lovely weather today
It was cold in Oslo last week
The weather in Paris is nice
What's the weather?
weather in London, Paris
weather in boston later
weather in town
weather for hiking tomorrow
weather in Paris Monday and Friday
heat in Miami tomorrow
what is outside Paris
Cheap airports
how long to drive from paris to lyon round trip
weather in Paris and London
weather in Paris in July
Does it snow in Tokyo?
What's the weather in Oslo? Save it to notes.txt
what's the weather on Mars
what's the forecast for Tesla?
What is the temperature in the oven?
Is there a river in Paris?
air quality in Delhi last week
10 pounds in kg
I paid 20 euros in dollars
convert 1.500 euros to dollars
500 kroner in euros
what was 100 USD in EUR
100 USD in EUR and JPY
How far is Andromeda from the Milky Way?
How far is it from here to the airport?
How long does it take to fly from Boston to Paris
We drove from Chicago to Milwaukee
Total expenses.csv and email it to me"""


def shown(call):
    return call and f"{call.name} {'|'.join(call.args.values())}"


@pytest.mark.parametrize("text", READ)
def test_a_plain_question_is_read(text):
    assert shown(read_call(text)) == READ[text]


@pytest.mark.parametrize("text", LEFT_ALONE.splitlines())
def test_a_message_that_is_not_wholly_understood_is_left_alone(text):
    assert read_call(text) is None


@pytest.mark.parametrize(
    ("first", "then", "call"),
    [
        ("weather in Oslo", "and tomorrow?", "get_forecast Oslo|tomorrow"),
        ("weather in Oslo tomorrow", "what about Paris?", "get_forecast Paris|tomorrow"),
        ("weather in Oslo tomorrow", "and now?", "get_weather Oslo"),
        ("weather in Oslo yesterday", "and Monday?", "get_weather_history Oslo|monday"),
        ("weather in Oslo", "in fahrenheit", "get_weather Oslo|imperial"),
        ("weather in Oslo", "Will it rain there on Friday?", "get_forecast Oslo|friday"),
        ("weather in Oslo tomorrow", "Will it rain there?", "get_forecast Oslo|tomorrow"),
        ("weather in Oslo tomorrow", "is it raining there now?", "get_weather Oslo"),
        ("weather in Oslo tomorrow", "and the air quality?", "get_air_quality Oslo"),
        ("weather in Oslo yesterday", "did it rain?", "get_weather_history Oslo|yesterday"),
        ("weather in Oslo yesterday", "is it windy?", "get_weather Oslo"),
        ("weather in Oslo on 4 July 2019", "and 5 July?", "get_weather_history Oslo|5 july 2019"),
        ("1 USD to EUR on 1 March 2020", "and 2 March?", "convert_currency 1|USD|EUR|2 March 2020"),
        ("weather in Oslo", "and the air quality?", "get_air_quality Oslo"),
        ("weather in Oslo", "what about you?", None),
        ("weather in Oslo", "Thanks!", None),
        ("weather in Oslo", "Why?", None),
        ("weather in Oslo", "Interesting?", None),
        ("weather in Oslo", "in yen?", None),
        ("100 USD to EUR", "in yen?", "convert_currency 100|USD|JPY"),
        ("100 USD to EUR", "what about 250?", "convert_currency 250|USD|EUR"),
        ("100 USD to EUR", "and £30?", "convert_currency 30|GBP|EUR"),
        ("100 USD to EUR", "and yesterday?", "convert_currency 100|USD|EUR|yesterday"),
        ("100 USD to EUR", "and 5 miles?", None),
        ("BTC price", "and ether?", "convert_currency 1|ETH"),
        ("airports in Chicago", "and London?", "find_airports London"),
        ("distance from Lisbon to Porto", "by bike?", "get_road_distance Lisbon|Porto|cycling"),
        ("distance from Lisbon to Porto", "and from there to Vigo?", "get_road_distance Porto|Vigo"),
    ],
)
def test_a_follow_up_changes_only_what_it_names(first, then, call):
    assert shown(read_call(then, read_call(first))) == call


@pytest.mark.parametrize(
    ("text", "tool"),
    [
        ("weather in Paris on 3 June", "get_weather_history"),
        ("weather in Paris on 13 June", "get_forecast"),
        ("how much rain in Seattle this month", "get_weather_history"),
        ("how much rain will Seattle get this month", "get_forecast"),
        ("weather in Seattle this year", "get_weather_history"),
    ],
)
def test_days_with_no_tense_are_looked_up_on_their_own_side_of_today(text, tool):
    with patch("surefoot.tools.plain_calls.weather.date", **{"today.return_value": date(2026, 6, 10)}):
        assert read_call(text).name == tool


def test_only_a_question_that_wants_a_judgement_is_worded():
    assert read_call("Should I bring a coat in Oslo tomorrow?").worded
    assert not read_call("weather in Oslo tomorrow").worded


def test_a_bare_dollar_is_the_users_own():
    with running(Run(preferences=Context(home_currency="AUD"))):
        assert shown(read_call("$20 in euros")) == "convert_currency 20|AUD|EUR"
        assert shown(read_call("$20 in AUD")) == "convert_currency 20|USD|AUD"


WORDS = sorted({word for text in [*READ, *LEFT_ALONE.splitlines()] for word in text.split()} | {*",?:"})


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join), st.sampled_from(list(READ)))
def test_any_words_give_plain_data_or_nothing(text, earlier):
    if call := read_call(text, read_call(earlier)):
        assert json.loads(json.dumps(call.args)) == call.args


def test_a_conversation_about_the_weather_needs_no_model(services):
    thread = Thread()
    assert "54.5°F" in answer(thread.ask("What's the weather in Chicago?"))
    assert "Paris, Île-de-France, France. Weather data: Open-Meteo.com" in answer(
        thread.ask("what about Paris?")
    )


def test_a_conversion_is_answered_offline_with_its_rates_date():
    output = ask("What was 100 euros in dollars on 2024-03-01?")
    assert "$108.13" in answer(output)
    assert "Rate of 2024-03-01" in answer(output)
