"""The tool of plan-trip: it looks up each leg and forecast, and adds up the budget."""

import re
from collections import defaultdict
from datetime import date, datetime
from decimal import Decimal
from itertools import groupby, pairwise
from typing import Annotated

from langchain_core.tools import tool
from pydantic import BaseModel, BeforeValidator, Field

from ...ledger.itemise import escape
from ...quantities import find_quantities
from ...quantities.dates import MONTH, WEEKDAYS
from ...quantities.facts import Fact, Unanswerable
from ...quantities.formatting import format_distance, format_money, format_number, rounded
from ...quantities.periods import read_period
from ...quantities.sentences import Clauses
from ...quantities.unit_names import METRES
from ...runtime import run
from ...tools.results import ToolResult
from ...tools.traits import read_only
from ..toolbox import use_tool

SKILL = "plan-trip"
MOST_STOPS = 15
NO_ROUTE = ToolResult(
    "That has no route or prices to add up. For a plan of its days, use lay_out_itinerary.",
    unlocks=["lay_out_itinerary"],
)
NAME = re.compile(rf"(?<=[\w,] )(?!(?i:{MONTH}|{'|'.join(WEEKDAYS)})\b)[A-ZÀ-Þ]\w+(?: [A-ZÀ-Þ]\w+)*")
ROUTE = re.compile(r"(?i)\bfrom\b|\bvia\b|\bthen\b|->|→|^\w+ to ")
FOR_EACH = re.compile(r"(?i)each|person|head|adult|apiece|pp\b")


def _read_day(words: str | None) -> date | None:
    """A small model that is told today's date mixes it into the trip's, so code reads them."""
    try:
        return read_period(words or "", datetime.now(run.preferences().zone).date()).first
    except Unanswerable:
        return None


Day = Annotated[date | None, BeforeValidator(_read_day)]


class Stop(BaseModel):
    place: str
    day: Day = None


class Cost(BaseModel, frozen=True):
    item: str
    price: Decimal = Field(ge=0)
    currency: str | None = None
    per: str
    each_person: bool = False
    count: int | None = Field(None, ge=0)
    stop: str | None = None


class Trip(BaseModel):
    first_day: Day = None
    last_day: Day = None
    stops: list[Stop]
    mode: str
    people: int | None = Field(None, ge=0)
    costs: list[Cost]


@read_only
@tool
def look_for_route(request: str) -> ToolResult:
    """Pass on a request for days in one place, whose stops a model would make up."""
    names_one_place = len(set(NAME.findall(request))) == 1 and not ROUTE.search(request)
    return NO_ROUTE if names_one_place and not _has_prices(request) else ToolResult("")


@read_only
@tool
async def lay_out_trip(trip: Trip, request: str) -> ToolResult:
    """Set out a trip's legs, forecasts and budget."""
    if not 1 <= len(trip.stops) <= MOST_STOPS:
        raise ValueError(f"Name from 1 to {MOST_STOPS} stops, in order.")
    stops = trip.stops = [next(same) for _, same in groupby(trip.stops, lambda stop: stop.place)]
    stops[0].day = trip.first_day or stops[0].day
    if len(stops) == 1 and not _has_prices(request):
        return NO_ROUTE
    trip.costs = list(dict.fromkeys(_as_stated(cost, request) for cost in trip.costs))
    facts: list[Fact] = []
    legs, metres = await _legs(stops, trip.mode, facts)
    sections = {
        "Legs": legs,
        "Forecast": [await _forecast(stop, facts) for stop in stops],
        "Budget": _budget(trip, metres, facts),
    }
    title = f"## {' → '.join(escape(stop.place) for stop in stops)}"
    parts = [f"**{heading}**\n\n" + "\n".join(lines) for heading, lines in sections.items() if lines]
    return ToolResult("\n\n".join([title, *parts]), facts)


def _has_prices(request: str) -> bool:
    """One sum alone is a budget."""
    sums = [each for each in find_quantities(request) if each.kind == "money"]
    return len(sums) > 1 or any(each.per for each in sums)


def _as_stated(cost: Cost, request: str) -> Cost:
    """What multiplies a price must be in the request: a small model fills in every field."""
    found, clauses = find_quantities(request, numbers=True), Clauses(request)
    prices = [each for each in found if each.value == cost.price]
    around = " ".join(request[at.start : at.stop] for at in (clauses.clause(each.span[0]) for each in prices))
    rates = {each.per for each in prices if each.kind == "money"}
    per = "night" if rates == {"night"} else "day" if rates == {"day"} else cost.per
    unrated = (each for each in found if not each.per)
    counts = [each.value for each in unrated if per in request[each.span[0] : each.span[1] + len(" night")]]
    stated = {
        "per": per,
        "count": cost.count if per not in ("day", "night") or cost.count in counts else None,
        "each_person": cost.each_person and bool(FOR_EACH.search(around)),
        "stop": cost.stop if cost.stop and cost.stop.casefold() in around.casefold() else None,
    }
    return cost.model_copy(update=stated)


async def _legs(stops: list[Stop], mode: str, facts: list[Fact]) -> tuple[list[str], Decimal | None]:
    """A line for each leg, and the whole distance if every leg is known."""
    pairs = list(pairwise(stops))
    lines, distances = [], []
    for start, end in pairs:
        leg = await use_tool("get_road_distance", origin=start.place, destination=end.place, mode=mode)
        facts += leg.facts
        told = _failure(leg) or ". ".join(fact.text.rstrip(".") for fact in reversed(leg.facts))
        if any(fact.unit == "minute" for fact in leg.facts):  # with no route, there is only a straight line
            distances.append(leg.facts[-1])
            lines.append(f"- {told}")
        else:
            lines.append(f"- {escape(start.place)} to {escape(end.place)}: {told}")
    if not distances:
        return lines, None
    metres = sum((Decimal(fact.value or 0) * METRES[fact.unit or ""] for fact in distances), Decimal(0))
    unit, complete = distances[0].unit or "", len(distances) == len(pairs)
    total = (
        f"Total distance{'' if complete else ' of the legs with a route'}: {format_distance(metres, unit)}"
    )
    facts.append(Fact(SKILL, total, f"{metres / METRES[unit]:f}", unit))
    return [*lines, f"- **{total}**"], metres if complete else None


async def _forecast(stop: Stop, facts: list[Fact]) -> str:
    if stop.day is None:
        return f"- {escape(stop.place)}: no date was given."
    forecast = await use_tool("get_forecast", place=stop.place, when=stop.day.isoformat())
    facts += forecast.facts
    return f"- {escape(stop.place)}: {_failure(forecast) or ' '.join(fact.text for fact in forecast.facts)}"


def _failure(result: ToolResult) -> str | None:
    """A date beyond the forecast is no error, but a service that is down is."""
    if result.error and not result.unanswerable:
        run.note("error", result.error, source=SKILL)
    return result.error


def _budget(trip: Trip, metres: Decimal | None, facts: list[Fact]) -> list[str]:
    if not (costs := trip.costs):
        return ["Tell me the prices, such as “hotels at $120 a night”, and I will add them up."]
    totals: defaultdict[str, Decimal] = defaultdict(Decimal)
    lines, complete = [], True
    for cost in (cost for cost in costs if cost.per != "limit"):
        currency, times = _currency(cost), _times(cost, trip, metres)
        people = trip.people if cost.each_person else 1
        price = (
            format_money(cost.price, currency)
            if cost.price == rounded(cost.price, 2)
            else f"{cost.price} {currency}"
        )
        if times is None or not people:
            lines.append(f"- {escape(cost.item)}: {price} each, not counted, as I cannot tell how many")
            complete = False
            continue
        amount = rounded(cost.price * times * people, 2)
        totals[currency] += amount
        factors = [price, *_counted(times, cost.per), *([f"{people} people"] if people > 1 else [])]
        sum_shown = f" = {format_money(amount, currency)}" if factors[1:] else ""
        lines.append(f"- {escape(cost.item)}: {' × '.join(factors)}{sum_shown}")
    for currency, total in totals.items():
        label = "Total cost" if complete else "Total of what was counted"
        facts.append(Fact(SKILL, f"{label}: {format_money(total, currency)}", f"{total:f}", currency))
        lines.append(f"- **{facts[-1].text}**")
    return lines + [_against(limit, totals if complete else {}) for limit in costs if limit.per == "limit"]


def _times(cost: Cost, trip: Trip, metres: Decimal | None) -> Decimal | None:
    if cost.per in METRES:
        return None if metres is None else metres / METRES[cost.per]
    if cost.count is not None or cost.per == "item":
        return Decimal(1 if cost.count is None else cost.count)
    stops = trip.stops
    first, last = stops[0].day, trip.last_day or stops[-1].day
    if cost.stop:
        stays = zip(stops, [*(stop.day for stop in stops[1:]), last], strict=True)
        spans = [(stop.day, left) for stop, left in stays if stop.place.casefold() == cost.stop.casefold()]
        first, last = spans[0] if len(spans) == 1 else (None, None)
    if cost.per == "other" or not first or not last or last <= first:
        return None
    return Decimal((last - first).days + (cost.per == "day"))


def _counted(times: Decimal, per: str) -> list[str]:
    if per in ("item", "other"):
        return [format_number(times)] if times != 1 else []
    return [f"{format_number(times, places=2)} {per}{'' if times == 1 else 's'}"]


def _against(limit: Cost, totals: dict[str, Decimal]) -> str:
    currency = _currency(limit)
    line = f"- Your limit: {format_money(limit.price, currency)}"
    if set(totals) != {currency}:
        return line
    left = limit.price - totals[currency]
    return f"{line}, {'leaving' if left >= 0 else 'exceeded by'} {format_money(abs(left), currency)}"


def _currency(cost: Cost) -> str:
    return (cost.currency or run.preferences().home_currency).upper()


TOOLS = (look_for_route, lay_out_trip)
