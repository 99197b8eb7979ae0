"""Each one's share, who owes whom, and what is left of the budget. The trip comes priced in one currency."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...quantities.facts import Fact
from ...quantities.formatting import format_money
from ..entries import ME
from . import wording
from .people import group_of
from .record import Row, Trip, costs, home_amount, is_in_doubt, with_rows
from .settling import apportion, divide, portions, settle

Told = tuple[str, list[Fact]]
ZERO = Decimal(0)


def settlement(trip: Trip) -> dict[str, Any] | None:
    """The balances and the payments that clear them, as JSON. None if a rate that they need is missing."""
    currency, group = trip["home"]["currency"], group_of(trip)
    money = [row for row in trip["entries"] if row["kind"] == "money"]
    known = [row for row in money if row["payer"] and (row["counted"] or "payee" in row)]
    if any(home_amount(row, currency) is None for row in known):
        return None
    paid = _paid(costs(known), currency)
    owed = _owed(costs(known), sorted(group, key=lambda name: -paid.get(name, ZERO)), currency)
    repaid = _repaid([row for row in known if "payee" in row], currency)
    columns = {"paid": paid, "share": owed, "repaid": repaid}
    balances = {
        name: paid.get(name, ZERO) + repaid.get(name, ZERO) - owed.get(name, ZERO)
        for name in [*group, *paid, *owed, *repaid]
    }
    unpaid = [row["id"] for row in costs(money) if not row["payer"]]
    doubted = [row["id"] for row in money if is_in_doubt(row)]
    return {
        "currency": currency,
        "group": group,
        "balances": [
            {"name": name, "balance": f"{balance:f}"}
            | {key: f"{column.get(name, ZERO):f}" for key, column in columns.items()}
            for name, balance in balances.items()
        ],
        "payments": [
            {"from": one, "to": other, "amount": f"{size:f}"} for one, other, size in settle(balances)
        ],
        "no_payer": unpaid,
        "in_doubt": doubted,
        "final": not (unpaid or doubted),
    }


def _paid(rows: Sequence[Row], currency: str) -> dict[str, Decimal]:
    exact = defaultdict[str, Fraction](Fraction)
    for row in rows:
        exact[row["payer"]] += Fraction(home_amount(row, currency) or 0)
    return _in_coins(exact, currency)


def _owed(rows: Sequence[Row], group: Sequence[str], currency: str) -> dict[str, Decimal]:
    """Shares are added up exactly and rounded once. The first in the group bear the spare coins."""
    exact = defaultdict[str, Fraction](Fraction, dict.fromkeys(group, Fraction()))
    pots = defaultdict[tuple[tuple[str, str], ...], Fraction](Fraction)
    for row in rows:
        pots[tuple(row.get("shares", {}).items())] += Fraction(home_amount(row, currency) or 0)
    for sharers, pot in pots.items():
        weights = dict(sharers) or dict.fromkeys(group, "1")
        for name, portion in zip(weights, portions(pot, list(weights.values())), strict=True):
            exact[name] += portion
    return _in_coins(exact, currency)


def _in_coins(exact: Mapping[str, Fraction], currency: str) -> dict[str, Decimal]:
    return dict(zip(exact, apportion(list(exact.values()), currency), strict=True))


def _repaid(rows: Sequence[Row], currency: str) -> dict[str, Decimal]:
    repaid = defaultdict[str, Decimal](Decimal)
    for row in rows:
        [amount] = apportion([home_amount(row, currency) or ZERO], currency)
        repaid[row["payer"]] += amount
        repaid[row["payee"]] -= amount
    return repaid


def debts(trip: Trip) -> Told:
    """Who owes whom, and what keeps that from being final."""
    currency = trip["home"]["currency"]
    if not any(row["payer"] for row in trip["entries"]):
        return "I do not know who paid. Tell me, as in “Ana paid for the hotel” or “I paid for the rest”.", []
    if (standing := settlement(trip)) is None:
        return f"I cannot settle up without every rate to {currency}. Ask again when you are online.", []
    if len(standing["balances"]) < 2 and not standing["no_payer"]:
        return "I know of nobody to share with. Say, for example, “split it between Ana, Ben and me”.", []
    unpaid = [row for row in costs(trip["entries"]) if not row["payer"]]
    doubted = [row for row in trip["entries"] if row["kind"] == "money" and is_in_doubt(row)]
    gaps = [f"I do not know who paid {wording.cost_text(with_rows(trip, unpaid))}"] if unpaid else []
    gaps = ", and ".join(gaps + ([f"I have {wording.entries(len(doubted))} in doubt"] if doubted else []))
    owing = {_owes(payment, currency): payment["amount"] for payment in standing["payments"]}
    blocks = [
        gaps and f"**This is not final: {gaps}.** As it stands:",
        "\n".join(f"- {text}" if gaps else f"- **{text}**" for text in owing or ["Nobody owes anything"]),
        _balances(standing),
        _how_shared(trip, standing["group"]),
        unpaid and f"This leaves out what I know no payer for:\n\n{wording.bullets(unpaid)}",
        unpaid and "Say “I paid for the rest”, or name who paid for each.",
        wording.to_check(trip),
    ]
    caveat = gaps and f" (not final: {gaps})"
    facts = [Fact(wording.SOURCE, text + caveat, amount, currency) for text, amount in owing.items()]
    return "\n\n".join(block for block in blocks if block), facts


def _owes(payment: Mapping[str, str], currency: str) -> str:
    owes = "You owe" if payment["from"] == ME else f"{wording.who(payment['from'])} owes"
    return f"{owes} {wording.who(payment['to'])} {format_money(Decimal(payment['amount']), currency)}"


def _balances(standing: Mapping[str, Any]) -> str:
    columns = {"paid": "Paid", "share": "Share", "repaid": "Paid back", "balance": "Balance"}
    if not any(Decimal(each["repaid"]) for each in standing["balances"]):
        del columns["repaid"]
    lines = [
        [wording.capital(wording.who(each["name"]))]
        + [format_money(Decimal(each[key]), standing["currency"]) for key in columns]
        for each in standing["balances"]
    ]
    return wording.table(["Who", *columns.values()], lines, figures=len(columns))


def _how_shared(trip: Trip, group: Sequence[str]) -> str:
    spent = costs(trip["entries"])
    own = sum(bool(row.get("shares")) for row in spent)
    if own == len(spent):
        return "Each entry is shared as it says."
    others = (
        f", but for {wording.entries(own)} with shares of {'its' if own == 1 else 'their'} own" if own else ""
    )
    advice = "To change that, say “split it between” and their names."
    return f"Shared equally between {wording.names(group)}{others}. {advice}"


def shares(trip: Trip, ways: int, name: str) -> Told:
    """Each one's share of the cost; without the rates, of each currency."""
    home, spent = trip["home"], costs(trip["entries"])
    if any(row.get("shares") for row in spent) and not home["unpriced"] and not ways:
        owed = _owed(spent, group_of(trip), home["currency"])
        each = {
            f"{wording.who(who)} {format_money(part, home['currency'])}": part for who, part in owed.items()
        }
        facts = [
            Fact(wording.SOURCE, f"Share: {text}", f"{part:f}", home["currency"])
            for text, part in each.items()
        ]
        return f"{name}, by share: **{', '.join(each)}**{wording.unverified(trip)}.", facts
    ways = ways or len(group_of(trip))
    if ways < 2 and not trip["ways"]:
        return "Between how many? Say “split it three ways”.", []
    lines, facts = [], []
    for currency, total in (trip["cost"] if home["unpriced"] else {home["currency"]: home["total"]}).items():
        parts = divide(Decimal(total), ["1"] * ways, currency)
        most, least, larger = (
            format_money(parts[0], currency),
            format_money(parts[-1], currency),
            parts.count(parts[0]),
        )
        uneven = f"{most} for {wording.people(larger)} and {least} for {wording.people(ways - larger)}"
        each = f"{most} each" if most == least else uneven
        whole = f"{name}: {format_money(Decimal(total), currency)} split {ways} ways"
        lines.append(f"{whole} is **{each}**{wording.unverified(trip)}.")
        facts.append(Fact(wording.SOURCE, f"{whole} is {each}", f"{Decimal(total) / ways:f}", currency))
    return "\n\n".join(lines), facts


def days_spent(trip: Trip) -> int:
    """From the first cost to the last, both days counted."""
    days = [row["day"] for row in costs(trip["entries"])]
    return (date.fromisoformat(max(days)) - date.fromisoformat(min(days))).days + 1 if days else 0


def budget_standing(trip: Trip) -> dict[str, Any]:
    """The budget with what is spent, what is left and the daily average. They are null without the rates."""
    budget = {key: trip["budget"][key] for key in ("amount", "currency")}
    days, exact = days_spent(trip), Fraction(trip["home"]["total"])
    spent, daily = (apportion([size], budget["currency"])[0] for size in (exact, exact / (days or 1)))
    figures = {"spent": spent, "left": Decimal(budget["amount"]) - spent, "daily": daily}
    is_known = not trip["home"]["unpriced"]
    return budget | {"days": days} | {key: f"{size:f}" if is_known else None for key, size in figures.items()}
