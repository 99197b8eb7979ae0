"""Forty tasks with known answers. Each has two wordings: the first to tune on, and the second to report."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from shop import CUSTOMERS, MONTHS, REGIONS, Row, Shop

Draft = tuple[float, str, str]
"""The right figure and two wordings. A line break starts a further turn."""


@dataclass(frozen=True)
class Task:
    kind: str
    turns: list[str]
    right: float


def tasks_for(shop: Shop, dice: random.Random, wording: int) -> list[Task]:
    kinds = {
        "look-up": _look_ups,
        "filtered sum": _sums,
        "change": _changes,
        "file": _files,
        "table": _tables,
        "story": _stories,
        "trip change": _trip_changes,
        "plain sum": _plain_sums,
    }
    return [
        Task(kind, wordings[wording].split("\n"), right)
        for kind, drafts in kinds.items()
        for right, *wordings in drafts(shop, dice)
    ]


def _total(rows: list[Row], field: str, **where: str) -> int:
    return sum(row[field] for row in rows if where.items() <= row.items())


def _look_ups(shop: Shop, dice: random.Random) -> Iterator[Draft]:
    (name, month), (other, later) = dice.sample(list(zip(MONTHS, shop.revenue, strict=True)), 2)
    invoice, desk = dice.choice(shop.invoices), dice.choice(shop.tickets)
    yield month["revenue_usd"], f"What was our revenue in {name}?", f"How much did we bring in during {name}?"
    yield later["orders"], f"How many orders came in {other}?", f"Give me the order count for {other}."
    yield (
        invoice["amount_usd"],
        f"How much is {invoice['id']}?",
        f"What did we bill on invoice {invoice['id']}?",
    )
    yield (
        desk["closed"],
        f"How many tickets did {desk['desk']} close?",
        f"Tickets closed by the {desk['desk']} desk?",
    )
    yield shop.stock["stove"], "How many stoves are in stock?", "Do we have stoves left? How many?"
    yield shop.order_cents / 100, "What did order A-88213 come to?", "What was I charged for order A-88213?"


def _sums(shop: Shop, dice: random.Random) -> Iterator[Draft]:
    who, invoices = dice.choice(CUSTOMERS), shop.invoices
    yield (
        _total(invoices, "amount_usd", status="overdue"),
        "How much is overdue in all?",
        "What do the overdue invoices add up to?",
    )
    yield (
        _total(invoices, "amount_usd", status="paid"),
        "What is the total of the paid invoices?",
        "How much of what we invoiced has been paid?",
    )
    yield (
        _total(invoices, "amount_usd", customer=who),
        f"What have we invoiced {who} in all?",
        f"Total up all of {who}'s invoices.",
    )
    yield (
        _total(shop.revenue[3:], "revenue_usd"),
        "What was our revenue in Q4?",
        "Add up revenue for October to December.",
    )
    yield (
        _total(shop.revenue, "orders"),
        "How many orders did we have from July to December?",
        "What is the total number of orders over the six months?",
    )
    yield (
        _total(shop.tickets, "closed"),
        "How many tickets were closed in all?",
        "Across all desks, how many tickets got closed?",
    )


def _changes(shop: Shop, dice: random.Random) -> Iterator[Draft]:
    at = dice.randrange(5)
    (before, after), (first, second) = shop.revenue[at : at + 2], MONTHS[at : at + 2]
    gap, (one, two) = abs(after["revenue_usd"] - before["revenue_usd"]), dice.sample(shop.tickets, 2)
    yield (
        gap,
        f"By how many dollars did revenue change from {first} to {second}?",
        f"What is the gap in revenue between {first} and {second}?",
    )
    yield (
        round(100 * gap / before["revenue_usd"], 1),
        f"By what percent did revenue change from {first} to {second}?",
        f"{second} revenue against {first}, in percent?",
    )
    yield (
        abs(shop.revenue[5]["orders"] - shop.revenue[0]["orders"]),
        "By how many did orders change from July to December?",
        "What is the difference in orders between December and July?",
    )
    yield (
        abs(one["closed"] - two["closed"]),
        f"How far apart are {one['desk']} and {two['desk']} in tickets closed?",
        f"Difference in closed tickets, {one['desk']} versus {two['desk']}?",
    )


def _files(shop: Shop, dice: random.Random) -> Iterator[Draft]:
    yield shop.gate_code, "What is the gate code in notes.txt?", "Look in notes.txt: how do I open the gate?"
    yield (
        shop.notice,
        "What notice period does lease.txt give?",
        "How much warning must I give to leave, according to lease.txt?",
    )
    yield (
        shop.rent * 12,
        "What is a year's rent in lease.txt?",
        "From lease.txt, what does the rent come to over 12 months?",
    )
    yield (
        shop.rent + shop.deposit,
        "In lease.txt, what are the deposit and a month's rent together?",
        "Per lease.txt, what is due up front: deposit plus one month?",
    )


def _tables(shop: Shop, dice: random.Random) -> Iterator[Draft]:
    region, who, sales = dice.choice(REGIONS), dice.choice(CUSTOMERS), shop.sales
    best = max(_total(sales, "amount", customer=each) for each in CUSTOMERS)
    yield (
        _total(sales, "amount", region=region),
        f"What is the total for the {region} region in sales.csv?",
        f"In sales.csv, how much did {region} sell?",
    )
    yield (
        _total(sales, "amount", customer=who),
        f"How much did {who} buy, in sales.csv?",
        f"Sum {who}'s amounts in sales.csv.",
    )
    yield (
        _total(sales, "amount"),
        "What do all the amounts in sales.csv come to?",
        "Give me total sales from sales.csv.",
    )
    yield (
        best,
        "Who is the top customer in sales.csv, and with what total?",
        "Which customer spent most overall in sales.csv, and how much?",
    )
    yield (
        max(row["amount"] for row in sales),
        "What is the largest amount in sales.csv?",
        "What was the biggest single sale in sales.csv?",
    )


def _stories(shop: Shop, dice: random.Random) -> Iterator[Draft]:
    a, b, c, d, e = dice.sample(range(11, 95), 5)
    ask = "What did we spend?"
    yield (
        a + b + c,
        f"We paid ${a} for the ferry, ${b} for lunch and ${c} for the castle. {ask}",
        f"The zoo cost ${a}, parking was ${b} and dinner was ${c}. {ask}",
    )
    yield (
        3 * a + b,
        f"I bought three ${a} tickets and paid ${b} for pizza. {ask}",
        f"We had 3 cocktails at ${a} each, and the cab was ${b}. {ask}",
    )
    yield (
        c + d,
        f"The tour was ${e}, so we skipped it. We paid ${c} for bikes and ${d} for supper. {ask}",
        f"We spent ${c} on kayaks and ${d} on tacos. I nearly bought a ${e} hat, but didn't. {ask}",
    )
    yield (
        a + d + e,
        f"Our budget was $400. Gas was ${a}, the motel was ${d} and breakfast was ${e}. {ask}",
        f"I set out with $400. The train took ${a}, the hostel ${d} and a curry ${e}. {ask}",
    )
    yield (
        2 * b + e,
        f"The inn was ${b} a night for two nights, and we paid ${e} for dinner. {ask}",
        f"Two nights of camping at ${b} a night, plus ${e} of groceries. {ask}",
    )


def _trip_changes(shop: Shop, dice: random.Random) -> Iterator[Draft]:
    a, b, c, d = dice.sample(range(11, 95), 4)
    told, ask = f"We paid ${a} for the museum, ${b} for lunch and ${c} for a taxi.", "What is the total now?"
    yield a + b + c + d, f"{told}\nadd a ${d} dinner. {ask}", f"{told}\nAlso ${d} for ice cream. {ask}"
    yield (
        d + b + c,
        f"{told}\nthe museum was actually ${d}. {ask}",
        f"{told}\noops, museum was {d} not {a}. {ask}",
    )
    yield a + c, f"{told}\nremove the lunch. {ask}", f"{told}\nScratch the lunch, it was free. {ask}"
    yield a + b + d, f"{told}\nput the taxi down as ${d}. {ask}", f"{told}\nchange the taxi to ${d}. {ask}"


def _plain_sums(shop: Shop, dice: random.Random) -> Iterator[Draft]:
    a, b, bill, km = (
        dice.randint(10_000, 60_000),
        dice.randint(13, 97),
        dice.randrange(40, 200, 2),
        dice.randint(12, 400),
    )
    yield a * b, f"What is {a} x {b}?", f"{a} times {b}"
    yield round(bill * 0.18, 2), f"What is 18% of ${bill}?", f"How much is an 18% tip on ${bill}?"
    yield round(km / 1.609344, 1), f"{km} km in miles", f"How many miles is {km} kilometres?"
    yield bill * 3 / 4, f"Split ${bill * 3} four ways.", f"What is ${bill * 3} divided between 4 people?"
    yield (
        round(a * 1.05**3, 2),
        f"What will ${a} grow to in 3 years at 5% compound interest?",
        f"I put ${a} away at 5% a year, compounded. What is there after 3 years?",
    )
    yield (
        b * 7 + bill,
        f"A van is ${b} a day plus a ${bill} fee. What do 7 days cost?",
        f"Hire is ${b} per day with a one-off ${bill} charge. How much for a week?",
    )
