"""Who is on a trip, what each one's share is, and who owes whom."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from ...quantities.facts import Fact
from ...quantities.formatting import format_money, rounded
from ...quantities.numbers import read_number
from . import wording
from .edits import Outcome, Step
from .payers import read_people
from .record import ME, Row, Trip, costs, home_amount, joined_by, people_named, undoable, with_rows
from .settling import apportion, money_places, settle, split

MOST_PEOPLE = 1000
TOO_MANY = f"I can share a trip between 1 and {MOST_PEOPLE:,} people."


def read_group(step: Step, trip: Trip) -> Trip | None:
    """What a step says about who shares the costs, as keys of a trip. None for an impossible number."""
    if step.name:
        return joined_by(trip, read_people(step.name))
    if not step.value:
        return {}
    if (count := read_number(step.value)) is None:
        return {"people": read_people(step.value), "ways": 0}
    group = {"ways": int(count), "people": trip["people"] if len(trip["people"]) <= count else []}
    return group if 0 < count <= MOST_PEOPLE and count == int(count) else None


def regroup(step: Step, trip: Trip) -> Outcome:
    if (group := read_group(step, trip)) is None:
        return Outcome(trip, TOO_MANY)
    trip = undoable(trip, "the change to who shares the costs") | group
    return Outcome(trip, f"Noted: all costs are shared equally between {_names(group_of(trip))}.")


def group_of(trip: Trip) -> list[str]:
    """Those who share the costs: as the user named them, else the payers, and the user if they were along."""
    people = trip["people"] or people_named(trip)
    is_along = len(people) < max(2, trip["ways"]) or any(story["narrated"] for story in trip["stories"])
    if not trip["people"] and ME not in people and is_along and len(people) != (trip["ways"] or None):
        people = [ME, *people]
    return [*people, *(f"Person {number + 1}" for number in range(len(people), trip["ways"]))]


def shares(trip: Trip, ways: int, name: str) -> tuple[str, list[Fact]]:
    """Each one's share of a trip that is priced in one currency; failing that, of each currency."""
    home = trip["home"]
    totals = trip["cost"] if home["unpriced"] else {home["currency"]: home["total"]}
    lines, facts = [], []
    for currency, total in totals.items():
        parts = split(Decimal(total), ways, currency)
        most, least = format_money(parts[0], currency), format_money(parts[-1], currency)
        larger = parts.count(parts[0])
        each = (
            f"{most} each"
            if most == least
            else f"{most} for {_people(larger)} and {least} for {_people(ways - larger)}"
        )
        whole = f"{name}: {format_money(Decimal(total), currency)} split {ways} ways"
        lines.append(f"{whole} is **{each}**{wording.unverified(trip)}.")
        facts.append(Fact(wording.SOURCE, f"{whole} is {each}", f"{Decimal(total) / ways:f}", currency))
    return "\n\n".join(lines), facts


def debts(trip: Trip) -> tuple[str, list[Fact]]:
    """Who owes whom, on a trip that is priced in one currency."""
    currency, group = trip["home"]["currency"], group_of(trip)
    known = [row for row in costs(trip["entries"]) if row["payer"]]
    unknown = [row for row in costs(trip["entries"]) if not row["payer"]]
    if not known:
        return "I do not know who paid. Tell me, as in “Ana paid for the hotel” or “I paid for the rest”.", []
    if len(group) < 2 and group == people_named(trip):
        return "I know of nobody to share with. Say, for example, “split it between Ana, Ben and me”.", []
    paid = _paid(known, currency)
    owed = dict(
        zip(
            sorted(group, key=lambda name: -paid[name]),
            split(sum(paid.values(), Decimal(0)), len(group), currency),
            strict=True,
        )
    )
    repaid = _repaid(trip, currency)
    everyone = list(dict.fromkeys([*group, *paid, *repaid]))
    payments = settle({name: paid[name] + repaid[name] - owed.get(name, 0) for name in everyone})
    owing = [_owes(*payment, currency) for payment in payments]
    caveat = f" (not final: {gaps})" if (gaps := _gaps(trip, unknown)) else ""
    facts = [
        Fact(wording.SOURCE, text + caveat, f"{payment.amount:f}", currency)
        for text, payment in zip(owing, payments, strict=True)
    ]
    columns = {"Paid": paid, "Share": owed} | ({"Paid back": repaid} if any(repaid.values()) else {})
    lines = [
        [
            wording.capital(wording.who(name)),
            *(format_money(column.get(name, Decimal(0)), currency) for column in columns.values()),
        ]
        for name in everyone
    ]
    blocks = [
        f"**This is not final: {gaps}.** As it stands:" if gaps else "",
        "\n".join(f"- {text}" if gaps else f"- **{text}**" for text in owing or ["Nobody owes anything"]),
        wording.table(["Who", *columns], lines),
        f"Shared equally between {_names(group)}. To change that, say “split it between” and their names.",
        _left_out(unknown),
    ]
    return "\n\n".join(filter(None, blocks)), facts


def _gaps(trip: Trip, unknown: Sequence[Row]) -> str:
    """What keeps a settlement from being final."""
    unpaid = f"I do not know who paid {wording.cost_text(with_rows(trip, unknown))}" if unknown else ""
    doubted = "" if trip["certain"] else f"I have {wording.entries(trip['doubts'])} in doubt"
    return ", and ".join(filter(None, [unpaid, doubted]))


def _paid(rows: Sequence[Row], currency: str) -> defaultdict[str, Decimal]:
    exact = defaultdict[str, Decimal](Decimal)
    for row in rows:
        exact[row["payer"]] += home_amount(row, currency) or 0
    return defaultdict(Decimal, zip(exact, apportion(list(exact.values()), currency), strict=True))


def _repaid(trip: Trip, currency: str) -> defaultdict[str, Decimal]:
    repaid = defaultdict[str, Decimal](Decimal)
    for row in trip["entries"]:
        if "payee" in row:
            amount = rounded(home_amount(row, currency) or Decimal(0), money_places(currency))
            repaid[row["payer"]] += amount
            repaid[row["payee"]] -= amount
    return repaid


def _owes(debtor: str, creditor: str, amount: Decimal, currency: str) -> str:
    owes = "You owe" if debtor == ME else f"{wording.who(debtor)} owes"
    return f"{owes} {wording.who(creditor)} {format_money(amount, currency)}"


def _left_out(rows: Sequence[Row]) -> str:
    advice = "Say “I paid for the rest”, or name who paid for each."
    lead = "This leaves out what I know no payer for:"
    return f"{lead}\n\n{wording.bullets(rows)}\n\n{advice}" if rows else ""


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count} people"


def _names(group: Sequence[str]) -> str:
    return wording.listing([wording.who(name) for name in group]) if len(group) < 10 else _people(len(group))
