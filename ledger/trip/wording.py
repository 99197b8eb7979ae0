"""How a trip's entries and totals are written for people."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from ...quantities.facts import Fact
from ...quantities.formatting import format_distance, format_money, format_number
from ...quantities.unit_names import METRES
from ..entries import ME
from ..itemise import ROAD_UNITS, Units, escape
from .record import Row, Trip, is_in_doubt, total_of
from .settling import divide

SOURCE = "running_trip"
NO_TRIP = "There is nothing on this trip yet. Tell me what you spent or how far you went."
HINT = (
    "With no model I follow set commands, such as “add a $12 taxi, Ana paid”, “the taxi was actually $15”, "
    "“split the taxi between Ana and me” or “remove the taxi”."
)
MOST_LISTED = 12
LONGEST_NAME = 60


def title(trip: Trip) -> str:
    return escape(trip["name"]) or "this trip"


def so_far(trip: Trip) -> str:
    return f"{escape(trip['name']) or 'Trip'} so far"


def who(payer: str) -> str:
    return "you" if payer == ME else escape(payer)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{count:,} entries"


def description(row: Row) -> str:
    if "payee" in row:
        return f"repayment to {'you' if row['payee'] == ME else row['payee']}"
    return f"leg {row['label']}" if row["label"].startswith("to ") else row["label"] or row["passage"]


def figure(row: Row) -> str:
    if row["kind"] == "money":
        return format_money(total_of(row), row["unit"])
    return format_distance(total_of(row) * METRES[row["unit"]], row["unit"])


def short_day(day: str) -> str:
    parsed = date.fromisoformat(day)
    return f"{parsed:%a %b} {parsed.day}"


def shared(row: Row) -> str:
    """Such as "shared by Ana and you", or "shares: Ana €50.00, you €25.00"; nothing if all share it."""
    shares = row.get("shares") or {}
    if len(set(map(Decimal, shares.values()))) <= 1:
        return f"{'shared by' if len(shares) > 1 else 'all for'} {names(list(shares))}" if shares else ""
    parts = zip(shares, divide(total_of(row), list(shares.values()), row["unit"]), strict=True)
    return "shares: " + ", ".join(f"{who(name)} {format_money(part, row['unit'])}" for name, part in parts)


def names(group: Sequence[str]) -> str:
    return listing([who(name) for name in group]) if len(group) < 10 else people(len(group))


def people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


def mark(row: Row) -> str:
    return "" if row["certain"] else "not verified" if is_in_doubt(row) else "model's reading"


def describe(row: Row) -> str:
    """Such as "hotel, $270.00 (3 × $90.00, Sat Jan 2, paid by Ana)"."""
    times = Decimal(row["multiplier"])
    details = [
        f"{format_number(times)} × {figure(row | {'multiplier': '1'})}" if times != 1 else "",
        short_day(row["day"]),
        f"paid by {who(row['payer'])}" if row["payer"] else "",
        shared(row),
        "" if row["counted"] or "payee" in row else "not counted",
        mark(row),
    ]
    name = "" if description(row) == row["words"] else f"{escape(description(row)[:LONGEST_NAME])}, "
    return f"{name}{figure(row)} ({', '.join(filter(None, details))})"


def bullets(rows: Sequence[Row], most: int = MOST_LISTED) -> str:
    """The latest of these entries, one a line."""
    earlier = [f"- … {len(rows) - most:,} earlier"] if len(rows) > most else []
    return "\n".join([*earlier, *(f"- {capital(describe(row))}" for row in rows[-most:])])


def mention(lead: str, rows: Sequence[Row]) -> str:
    """A sentence that ends in one entry, or in a list of them."""
    return f"{lead} {describe(rows[0])}." if len(rows) == 1 else f"{lead.rstrip(':')}:\n\n{bullets(rows)}"


def table(header: Sequence[str], rows: Sequence[Sequence[str]], figures: int = 0) -> str:
    """Markdown that also lines up as plain text. Cells come escaped; the last `figures` align right."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    left = len(header) - figures
    rules = ["-" * (width - 1) + ("-" if at < left else ":") for at, width in enumerate(widths)]
    lines = (
        [*map(str.ljust, line[:left], widths), *map(str.rjust, line[left:], widths[left:])]
        for line in [header, rules, *rows]
    )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def length_unit(trip: Trip, units: Units = None) -> str:
    """The preferred unit, else the one that the traveller went furthest in."""
    lengths = trip["lengths"]
    return (
        ROAD_UNITS[units] if units else max(lengths, key=lambda unit: Decimal(lengths[unit]), default="mile")
    )


def cost_text(trip: Trip) -> str:
    return listing([format_money(Decimal(total), code) for code, total in trip["cost"].items()])


def rates_text(trip: Trip) -> str:
    dates = trip["home"]["rate_dates"]
    return f"each day's rate, {dates[0]} to {dates[1]}" if len(dates) > 1 else f"the rate of {dates[0]}"


def unverified(trip: Trip) -> str:
    if trip["doubts"]:
        return f" (not verified: {entries(trip['doubts'])} in doubt)"
    return "" if trip["certain"] else f" ({entries(trip['model_read'])} read by the model)"


def totals(trip: Trip, name: str, unit: str) -> tuple[str, list[Fact]]:
    """Such as "$137.00; 9.3 miles", and the facts behind it, with the cost last."""
    doubt = unverified(trip)
    facts = [
        Fact(SOURCE, f"{name}, cost: {format_money(Decimal(total), code)}{doubt}", total, code)
        for code, total in trip["cost"].items()
    ]
    parts = [cost_text(trip)]
    if trip["lengths"]:
        metres = Decimal(trip["distance_m"])
        parts.append(format_distance(metres, unit))
        facts.insert(
            0, Fact(SOURCE, f"{name}, distance: {parts[-1]}{doubt}", f"{metres / METRES[unit]:f}", unit)
        )
    return ("; ".join(filter(None, parts)) or "nothing") + doubt, facts


def total_text(trip: Trip) -> str:
    return totals(trip, "", length_unit(trip))[0]


def home_total(trip: Trip, name: str, *, is_named: bool = True) -> tuple[str, list[Fact]]:
    """The cost as one amount in the home currency, or why there is none. Under a total, it needs no name."""
    home = trip["home"]
    if home["unpriced"]:
        missing = listing(home["unpriced"])
        return f"There is no total in {home['currency']}: I could not get a rate for {missing}.", []
    if not home["rate_dates"]:
        return "", []
    amount = format_money(Decimal(home["total"]), home["currency"])
    line, rates = f"{name} in {home['currency']}: {amount}", f"at {rates_text(trip)}{unverified(trip)}"
    shown = line if is_named else f"In {home['currency']}: {amount}"
    return f"**{shown}**, {rates}.", [Fact(SOURCE, f"{line} {rates}", home["total"], home["currency"])]


def trip_totals(trip: Trip, units: Units = None) -> tuple[str, list[Fact]]:
    """One plain line about the trip, for a prompt, and its facts."""
    name = f"Whole trip ({trip['name']})" if trip["name"] else "Whole trip"
    text, facts = totals(trip, name, length_unit(trip, units))
    converted = home_total(trip, name)[1]
    return " ".join([f"{name} so far: {text}.", *(f"{fact.text}." for fact in converted)]), facts + converted


def to_check(trip: Trip) -> str:
    """The entries in doubt, and a line on those that the model read."""
    doubted = bullets([row for row in trip["entries"] if is_in_doubt(row)])
    listed = doubted and f"In doubt; you can correct, remove or confirm each:\n\n{doubted}"
    if listed or not trip["model_read"]:
        return listed
    read = entries(trip["model_read"])
    return f"The model read {read} from your words. To check, say “list the expenses”, then “confirm all”."


def budget_left(trip: Trip, *, with_average: bool = False) -> tuple[str, list[Fact]]:
    budget = trip["budget"]

    def money(key: str) -> str:
        return format_money(abs(Decimal(budget[key])), budget["currency"])

    if budget["left"] is None:
        return f"The budget is {money('amount')}. I cannot say what is left without every rate.", []
    side = "over" if Decimal(budget["left"]) < 0 else "left of"
    told = {"left": f"{money('left')} {side} the {money('amount')} budget"}
    if with_average and budget["days"]:
        days = "1 day" if budget["days"] == 1 else f"{budget['days']:,} days"
        told |= {"spent": f"{money('spent')} spent in {days}", "daily": f"{money('daily')} a day on average"}
    facts = [Fact(SOURCE, text, budget[key], budget["currency"]) for key, text in told.items()]
    left, *rest = told.values()
    text = f"**{left}**{unverified(trip)}" if with_average else left
    return f"{text}: {', '.join(rest)}." if rest else f"{text}.", facts[::-1]
