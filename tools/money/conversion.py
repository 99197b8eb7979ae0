"""Converting a sum from one currency or coin to another."""

from decimal import Decimal

from langchain_core.tools import tool

from ...quantities.facts import Fact, Unanswerable
from ...quantities.formatting import format_money, format_number
from ...quantities.periods import read_period
from ...runtime import run
from ..currency_names import COINS, currency_code
from ..today import today_in
from ..traits import traits
from .rates import get_rate

LARGEST_AMOUNT = Decimal("1e18")


@traits(
    read_only=True,
    examples=[
        "how much is 50 dollars in euros",
        "what is the exchange rate of the yen",
        "what is bitcoin or ethereum worth today",
        "what was the pound worth on 1 March 2020",
        "what does that cost in my own money",
    ],
)
@tool
async def convert_currency(base: str, quote: str = "", amount: float | str = 1.0, day: str = "") -> Fact:
    """Convert money, or get an exchange rate or a BTC or ETH price. Use ISO codes. day: a past date."""
    preferences, number = run.preferences(), _number(amount)
    base = currency_code(base) or base.strip().upper()
    quote = (currency_code(quote, unlike=base) or quote.strip().upper()) or preferences.home_currency
    period = read_period(day, await today_in(), past=True) if day.strip() else None
    if period and period.days > 1:
        raise Unanswerable(f"A rate is for one day, and {day!r} is {period.days}. Name a date.")
    rate = await get_rate(base, quote, period.first if period else None)
    converted, each = number * rate.rate, f"1 {base} = {format_number(rate.rate)} {quote}"
    text = each if number == 1 else f"{_shown(number, base)} = {_shown(converted, quote)} (at {each})"
    return Fact(
        "convert_currency", text, f"{converted:f}", quote, f"Rate of {rate.date}, from {rate.source}."
    )


def _number(amount: float | str) -> Decimal:
    try:
        if abs(number := Decimal(str(amount))) < LARGEST_AMOUNT and number.adjusted() > -19:
            return number.normalize() + 0
    except ArithmeticError:
        pass
    raise Unanswerable(
        f"The amount must be a plain number of up to 18 digits, such as 1250.50, not {amount!r}."
    )


def _shown(amount: Decimal, currency: str) -> str:
    """A coin, or less than a unit, keeps its significant digits."""
    if currency in COINS or 0 < abs(amount) < 1:
        return f"{format_number(amount, 8 if currency in COINS else 4)} {currency}"
    return format_money(amount, currency)
