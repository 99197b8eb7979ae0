from datetime import date
from decimal import Decimal

import pytest
from currency_converter import CurrencyConverter

from fakes.server import Response
from surefoot.runtime.context import Context
from surefoot.runtime.run import Run, running
from surefoot.tools.gate import run_tool
from surefoot.tools.money import convert_currency, get_rate

DOWN = Response("", 503, {"retry-after": "60"})


async def convert(base, quote="", **more):
    return await run_tool(convert_currency, {"base": base, "quote": quote} | more)


async def test_a_weekend_shows_the_date_of_fridays_rate(services):
    [fact] = (await convert("usd", "yen", amount=19.99, day="3 March 2024")).facts
    assert fact.text == "$19.99 = ¥2,999 (at 1 USD = 150 JPY)"
    assert (Decimal(fact.value), fact.unit) == (Decimal("2998.5"), "JPY")
    assert fact.credit == "Rate of 2024-03-01, from Frankfurter."


async def test_the_home_currency_is_the_default_and_the_dollar_meant(services):
    with running(Run(preferences=Context(home_currency="CAD"))):
        assert (await convert("EUR")).facts[0].text == "1 EUR = 1.5 CAD"
        assert (await convert("EUR", "dollars")).facts[0].unit == "CAD"


@pytest.mark.parametrize(
    ("base", "quote", "amount", "text"),
    [
        ("BTC", "USD", "0.5", "0.5 BTC = $30,000.25"),
        ("USD", "ETH", 3000.25, "$3,000.25 = 1 ETH"),
        ("bitcoin", "ether", 1, "1 BTC = 19.9985 ETH"),
    ],
)
async def test_coins_convert_both_ways(services, base, quote, amount, text):
    assert (await convert(base, quote, amount=amount)).content.startswith(text)


@pytest.mark.parametrize(
    ("base", "amount", "text"),
    [("KRW", 10**6, "£567.08"), ("IRR", 10**9, "£432.43"), ("USD", 10**6, "£800,000.00")],
)
async def test_a_small_rate_keeps_its_digits(services, base, amount, text):
    assert f"= {text}" in (await convert(base, "GBP", amount=amount)).content


async def test_a_rate_is_fetched_once(services):
    assert await get_rate("USD", "EUR") == await get_rate("usd", "eur")
    assert len(services.requests) == 1


async def test_offline_rates_agree_with_the_packages_own_converter():
    converter = CurrencyConverter(decimal=True)
    for base, quote, day in [
        ("USD", "JPY", date(2015, 6, 1)),
        ("GBP", "EUR", date(1999, 1, 4)),
        ("EUR", "CHF", None),
    ]:
        rate = await get_rate(base, quote, day)
        assert (rate.date, rate.source) == (day or converter.bounds["USD"].last_date, "bundled ECB rates")
        assert rate.rate == pytest.approx(converter.convert(1, base, quote, day))


@pytest.mark.parametrize("reply", [DOWN, {"rate": None}, {"rate": 0, "date": "2024-03-01"}, "<html>"])
async def test_a_failing_service_falls_back_on_the_bundled_rates(services, reply):
    services.replies["rates"] = reply
    assert (await convert("EUR", "USD", day="2024-03-03")).content.splitlines() == [
        "1 EUR = 1.0813 USD",
        "Rate of 2024-03-01, from bundled ECB rates.",
    ]


async def test_a_service_that_is_down_is_left_alone(services):
    services.replies["rates"] = DOWN
    await get_rate("USD", "EUR")
    await get_rate("USD", "GBP")
    assert len(services.requests) == 1


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ({"base": "XYZ"}, "no XYZ to USD rate"),
        ({"base": "../x"}, "not a currency code"),
        ({"base": "EUR", "day": "2999-01-01"}, "yet"),
        ({"base": "EUR", "day": "last week"}, "one day"),
        *(({"base": "EUR", "amount": amount}, "plain number") for amount in ("lots", "NaN", "1e999999")),
    ],
)
async def test_bad_input_names_its_cause(services, args, said):
    assert said in (await convert(**args)).error


@pytest.mark.parametrize("args", [{"base": "BTC"}, {"base": "VND"}, {"base": "EUR", "day": "1990-01-01"}])
async def test_offline_a_rate_that_is_not_bundled_is_not_guessed(args):
    assert "SUREFOOT_OFFLINE" in (await convert(**args)).error
