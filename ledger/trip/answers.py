"""Answers a question about a trip. The caller has priced the trip in `currency_for` the question."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date
from decimal import Decimal

from ...quantities.facts import Fact
from ...quantities.formatting import format_money
from ...quantities.unit_names import METRES
from ..itemise import Units, escape
from . import wording
from .edits import Step
from .export import export_trip
from .finding import find, read_target
from .record import Row, Trip, costs, home_amount, total_of, with_rows
from .sharing import TOO_MANY, debts, group_of, read_group, shares

Answer = tuple[str, list[Fact]]
MOST_ENTRIES = 100
MOST_SHARED = 10**15


def currency_for(step: Step, trip: Trip) -> str:
    """Money is shared out in the currency that it was spent in, if there was only one."""
    if step.unit and step.unit not in METRES:
        return step.unit
    is_single = step.action in ("split", "settle", "breakdown") and len(trip["cost"]) == 1
    return next(iter(trip["cost"])) if is_single else trip["home"]["currency"]


def remembering(trip: Trip, step: Step) -> Trip:
    """The trip with the question just asked, which "and in euros?" asks again.

    A change to the trip clears `asked`, but "and now?" reaches past it.
    """
    asked = {
        key: value for key, value in asdict(step).items() if key in ("action", "target", "value", "unit")
    }
    # "Split it three ways" holds for the trip from then on; "split the hotel three ways" does not.
    is_lasting = step.action in ("split", "settle") and not step.target
    return (
        trip | {"asked": asked, "ever_asked": asked} | ((read_group(step, trip) or {}) if is_lasting else {})
    )


def answer(step: Step, trip: Trip, today: date, units: Units) -> Answer:
    if not trip["entries"]:
        return wording.NO_TRIP, []
    unit = step.unit if step.unit in METRES else wording.length_unit(trip, units)
    part = _part(step, trip, today)
    if not part["entries"]:
        sought = f"for “{escape(step.target)}”" if step.target else "of that kind"
        thing = "distance" if step.value == "length" else "entry"
        return f"I have no {thing} {sought} on {wording.title(trip)}.", []
    match step.action:
        case "total":
            return _total(step, part, unit)
        case "list":
            text, facts = summary(part, _name(step, trip), unit)
            return f"{wording.bullets(part['entries'], MOST_ENTRIES)}\n\n{text}", facts
        case "breakdown":
            return _breakdown(step, part, unit)
        case "export":
            text = export_trip(trip, step.value)  # pyright: ignore[reportArgumentType]
            return text if step.value == "markdown" else f"```{step.value}\n{text}```", []
    return _shared(step, part)


def summary(trip: Trip, name: str, unit: str, *, convert: bool = False) -> Answer:
    """The totals, and the cost as one amount if it is in several currencies or `convert` asks."""
    text, facts = wording.totals(trip, name, unit)
    is_converted = convert or len(trip["cost"]) > 1
    converted, more = wording.home_total(trip, name, is_named=False) if is_converted else ("", [])
    return f"**{name}: {text}**\n\n{converted}".strip(), facts + more


def _part(step: Step, trip: Trip, today: date) -> Trip:
    """The trip with only the entries that the question is about."""
    kind = step.value if step.value in ("money", "length") else ""
    if not step.target and not kind:
        return trip
    rows = [row for row in trip["entries"] if "payee" not in row and kind in ("", row["kind"])]
    return with_rows(trip, find(read_target(step.target, trip, today), rows))


def _name(step: Step, trip: Trip) -> str:
    return f"Total ({escape(step.target)})" if step.target else wording.so_far(trip)


def _total(step: Step, part: Trip, unit: str) -> Answer:
    text, facts = summary(part, _name(step, part), unit, convert=bool(step.unit) and step.unit not in METRES)
    if step.target:
        return f"{text}\n\n{wording.bullets(part['entries'])}", facts
    if not part["certain"]:
        doubtful = wording.bullets([row for row in part["entries"] if not row["certain"]])
        text += f"\n\nIn doubt; you can correct, remove or confirm each:\n\n{doubtful}"
    return text, facts


def _breakdown(step: Step, trip: Trip, unit: str) -> Answer:
    groups = defaultdict[str, list[Row]](list)
    for row in trip["entries"] if step.value == "day" else costs(trip["entries"]):
        groups[row[step.value] or ""].append(row)
    lines, facts = [], []
    for key, rows in sorted(groups.items()):
        name = (
            wording.short_day(key) if step.value == "day" else wording.capital(wording.who(key) or "not told")
        )
        text, found = wording.totals(with_rows(trip, rows), name, unit)
        lines.append([name, text, *_at_home(trip, rows)])
        facts += found
    text, whole = summary(trip, _name(step, trip), unit, convert=_is_converted(trip))
    if step.value == "day":
        text += _daily_average(trip)
    header = [step.value.title(), "Total", *(f"In {trip['home']['currency']}" for _ in _at_home(trip, []))]
    return f"{wording.table(header, lines)}\n\n{text}", facts + whole


def _is_converted(trip: Trip) -> bool:
    return bool(trip["cost"].keys() - {trip["home"]["currency"]})


def _daily_average(trip: Trip) -> str:
    days = sorted(date.fromisoformat(row["day"]) for row in costs(trip["entries"]))
    if not days or days[0] == days[-1] or trip["home"]["unpriced"]:
        return ""
    count = (days[-1] - days[0]).days + 1
    average = format_money(Decimal(trip["home"]["total"]) / count, trip["home"]["currency"])
    return f"\n\nOver {count} days that is {average} a day on average."


def _at_home(trip: Trip, rows: Sequence[Row]) -> list[str]:
    """A cell with these entries' cost in the home currency, if the trip needs such a column."""
    home = trip["home"]["currency"]
    if not _is_converted(trip) or trip["home"]["unpriced"]:
        return []
    return [
        format_money(sum((home_amount(row, home) or Decimal(0) for row in costs(rows)), Decimal(0)), home)
    ]


def _shared(step: Step, trip: Trip) -> Answer:
    if not trip["cost"]:
        return f"There are no costs on {wording.title(trip)} to share.", []
    if any(abs(total_of(row)) > MOST_SHARED for row in trip["entries"]):
        return f"I cannot share out an amount over {MOST_SHARED:,} exactly.", []
    if (group := read_group(step, trip)) is None:
        return TOO_MANY, []
    trip = trip | group
    converted, facts = wording.home_total(trip, _name(step, trip))
    currency, ways = trip["home"]["currency"], (step.value and trip["ways"]) or len(group_of(trip))
    if step.action == "split":
        text, more = (
            shares(trip, ways, _name(step, trip))
            if ways > 1 or trip["ways"]
            else ("Between how many? Say “split it three ways”.", [])
        )
    elif any(
        home_amount(row, currency) is None
        for row in trip["entries"]
        if row["kind"] == "money" and row["payer"]
    ):
        text, more = (
            f"I cannot settle up without every rate to {currency}. Ask again when you are online.",
            [],
        )
    else:
        text, more = debts(trip)
    return f"{text}\n\n{converted}".strip(), facts + more
