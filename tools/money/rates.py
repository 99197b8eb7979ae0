"""Exchange rates: Frankfurter for currencies, Coinbase for coins, and the bundled ECB rates behind them."""

import asyncio
import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any

from ...quantities.facts import Unanswerable
from ...runtime.http import ServiceError, read_json, request, require_online
from ...runtime.settings import EnvSettings
from ..currency_names import COINS
from ..replies import Recent, expecting
from . import ecb

PATIENCE_SECONDS = 3
# Frankfurter rounds small rates to fixed decimals, even to zero. The opposite pair keeps its digits.
FEW_DIGITS_BELOW = Decimal("0.1")
LONGEST_GAP = timedelta(days=14)


class RateSettings(EnvSettings):
    rates_url: str = "https://api.frankfurter.dev/v2"
    crypto_url: str = "https://api.coinbase.com/v2"


@dataclass(frozen=True)
class Rate:
    rate: Decimal
    """What one unit of the base buys."""
    date: date
    """The day that the rate is from, which may be earlier than the day asked for."""
    source: str


_rates: Recent[Rate] = Recent(seconds=3600)
_coin_prices: Recent[Rate] = Recent(seconds=30)
_outages: Recent[str] = Recent(seconds=120)


async def get_rate(base: str, quote: str, day: date | None = None) -> Rate:
    """The rate on `day`, or the latest. Raises `Unanswerable` or `ServiceError`, worded for the user."""
    base, quote = _code(base), _code(quote)
    if day and day > _today() + timedelta(days=1):  # somewhere it is already tomorrow
        raise Unanswerable(f"There is no exchange rate for {day} yet.")
    if base == quote:
        return Rate(Decimal(1), day or _today(), "the same currency")
    if base in COINS or quote in COINS:
        return await _coin_rate(base, quote, day)
    try:
        return await _live_rate(base, quote, day)
    except ServiceError as error:
        if rate := await asyncio.to_thread(_bundled_rate, base, quote, day):
            return rate
        raise ServiceError(f"{error} The bundled ECB rates have no {_pair(base, quote, day)}.") from None


async def _live_rate(base: str, quote: str, day: date | None) -> Rate:
    url = RateSettings.current().rates_url
    require_online("Frankfurter")
    if rate := _rates.get(key := (url, base, quote, day)):
        return rate
    rate = await _quoted_rate(url, base, quote, day)
    if rate.rate < FEW_DIGITS_BELOW:
        inverse = await _quoted_rate(url, quote, base, day)
        rate = replace(inverse, rate=1 / inverse.rate) if inverse.rate else inverse
    with expecting("Frankfurter"):
        return _rates.keep(key, replace(rate, rate=_price(rate.rate)))


async def _quoted_rate(url: str, base: str, quote: str, day: date | None) -> Rate:
    reply = await _ask("Frankfurter", url, f"/rate/{base}/{quote}", base, quote, day)
    with expecting("Frankfurter"):
        price = _price(reply["rate"]) if reply["rate"] != 0 else Decimal(0)
        return Rate(price, date.fromisoformat(reply["date"]), "Frankfurter")


def _bundled_rate(base: str, quote: str, day: date | None) -> Rate | None:
    published, per_euro = ecb.per_euro(day)
    if not published or not {base, quote} <= per_euro.keys() or (day and day - published > LONGEST_GAP):
        return None
    return Rate(per_euro[quote] / per_euro[base], published, "bundled ECB rates")


async def _coin_rate(base: str, quote: str, day: date | None) -> Rate:
    if base not in COINS:
        price = await _coin_rate(quote, base, day)
        return Rate(1 / price.rate, price.date, price.source)
    if quote in COINS:
        first, second = await asyncio.gather(_coin_rate(base, "USD", day), _coin_rate(quote, "USD", day))
        return Rate(first.rate / second.rate, first.date, first.source)
    url = RateSettings.current().crypto_url
    require_online("Coinbase")
    if rate := _coin_prices.get(key := (url, base, quote, day)):
        return rate
    reply = await _ask("Coinbase", url, f"/prices/{base}-{quote}/spot", base, quote, day)
    with expecting("Coinbase"):
        return _coin_prices.keep(key, Rate(_price(reply["data"]["amount"]), day or _today(), "Coinbase"))


async def _ask(service: str, url: str, path: str, base: str, quote: str, day: date | None) -> Any:
    """A service that fails is left alone for a while."""
    if outage := _outages.get(url):
        raise ServiceError(outage)
    query = {"date": day.isoformat()} if day else {}
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            response = await request(service, "GET", url + path, params=query, expect=(400, 404, 422))
    except TimeoutError:
        raise ServiceError(_outages.keep(url, f"{service} did not answer in time.")) from None
    except ServiceError as error:
        _outages.keep(url, str(error))
        raise
    if not response.is_success:
        raise Unanswerable(f"{service} has no {_pair(base, quote, day)}.")
    return read_json(service, response)


def _code(currency: str) -> str:
    if not re.fullmatch("[A-Z]{3}", code := currency.strip().upper()):
        raise Unanswerable(f"{currency!r} is not a currency code such as USD or BTC.")
    return code


def _price(number: Any) -> Decimal:
    if not 0 < (price := Decimal(str(number))) < Decimal("Infinity"):
        raise ValueError(number)
    return price


def _pair(base: str, quote: str, day: date | None) -> str:
    return f"{base} to {quote} rate" + (f" for {day}" if day else "")


def _today() -> date:
    return datetime.now(UTC).date()
