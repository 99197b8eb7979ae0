"""A request for each feature, made to a size, with the figure that a right turn finds."""

import json
import sqlite3
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

from work import LEG, SIGHTS, TOWNS, Case, conversion, long_story, loose_story, weather

from fakes import documents

MCP_SERVER = Path(documents.__file__).with_name("mcp_server.py")
DOINGS = "painted, repaired, measured, photographed, inspected, cleaned, opened, described"


@dataclass(frozen=True)
class Order:
    size: int
    dice: Random
    workspace: Path
    site: str
    """Where the workspace's files are served."""

    def code(self) -> int:
        return self.dice.randint(1000, 9999)

    def prose(self, words: int) -> str:
        choices = [TOWNS.split(), DOINGS.split(", "), SIGHTS.split(", "), TOWNS.split()]
        sentence = "Some visitors from {} have {} the old {} near {}."
        return " ".join(sentence.format(*map(self.dice.choice, choices)) for _ in range(words // 10))


@dataclass(frozen=True)
class Feature:
    name: str
    make: Callable[[Order], Case]
    size: int = 0
    """The usual one, or 0 where a request has no size."""
    unit: str = ""
    earlier: Callable[[Order], str] | None = None
    """A message to send first, untimed, in the same thread."""


def plain(text: str, *figures: int) -> Case:
    return Case(text, [*map(Decimal, figures)], [], "Here it is.")


def using(tool: str, figures: Sequence[int], **args: Any) -> Case:
    return replace(plain(f"Please use {tool} for me.", *figures), steps=[[(tool, args)]])


def a_sum(order: Order) -> Case:
    terms = [order.code() for _ in range(order.size)]
    return plain(f"What is {' + '.join(map(str, terms))}?", sum(terms))


def a_long_reply(order: Order) -> Case:
    case = long_story(order.dice, 10)
    return replace(case, wording=" ".join([case.wording] * order.size))


def a_trip(order: Order) -> str:
    """Of $10 and 2 miles a stop."""
    stops = (f"{town} {sight}" for town in TOWNS.split() for sight in SIGHTS.split(", "))
    told = (LEG.format(miles=2, sight=next(stops), cost=10) for _ in range(order.size // 2))
    return " ".join(told).replace("and paid", "and I paid")


def a_settlement(order: Order) -> Case:
    return plain("split it between Ana and me, and who owes whom?", order.size * 5 // 2)


def a_pdf(order: Order) -> Case:
    pages = ["\n".join(order.prose(10) for _ in range(15)) for _ in range(order.size - 1)]
    (order.workspace / "report.pdf").write_bytes(documents.pdf(f"Code {(code := order.code())}.", *pages))
    return using("read_file", [code], path="report.pdf")


def a_workbook(order: Order) -> Case:
    rows = [[order.dice.choice(SIGHTS.split(", ")), order.dice.randint(5, 95)] for _ in range(order.size)]
    (order.workspace / "costs.xlsx").write_bytes(documents.xlsx(costs=[["Item", "Cost (USD)"], *rows]))
    return using("total_expenses", [sum(cost for _, cost in rows)], path="costs.xlsx")


def a_statement(order: Order, text: str) -> Case:
    """A bank's export, with a running balance."""
    lines, spent = ["Date,Description,Amount,Balance"], 0
    for row in range(order.size):
        spent += (cost := order.dice.randint(5, 95))
        shop = f"{order.dice.choice(TOWNS.split())} {order.dice.choice(SIGHTS.split(', '))}"
        day = date(2026, 1, 1) + timedelta(row * 90 // order.size)
        lines.append(f"{day},{shop},-{cost}.00,{500_000 - spent}.00")
    (order.workspace / "statement.csv").write_text("\n".join(lines))
    return plain(text, spent)


def a_table_query(order: Order) -> Case:
    rows = [(order.dice.choice(TOWNS.split()), order.code()) for _ in range(order.size)]
    (order.workspace / "sales.csv").write_text("\n".join(["town,revenue", *(f"{a},{b}" for a, b in rows)]))
    sql = "SELECT sum(revenue) FROM 'sales.csv' WHERE town = 'Oslo'"
    case = using("query_table", [sum(revenue for town, revenue in rows if town == "Oslo")], sql=sql)
    return replace(case, text="What was the revenue of Oslo in sales.csv?")


def a_loose_change(order: Order) -> Case:
    case = using("add_expense", [order.size * 5 + 7], label="coffee", amount=7)
    return replace(case, text="oh and coffee, 7, nearly slipped my mind")


def a_long_document(order: Order) -> Case:
    """Its figure is at the very end, so a turn is right only if the model was sent all of it."""
    (order.workspace / "minutes.txt").write_text(f"{order.prose(order.size)} Code {(code := order.code())}.")
    return replace(using("read_file", [code], path="minutes.txt"), text="Summarise minutes.txt")


def a_page(order: Order) -> Case:
    texts = [f"The code is {(code := order.code())}.", *(order.prose(100) for _ in range(order.size // 100))]
    article = "".join(f"<p>{text}</p>" for text in texts)
    (order.workspace / "page.html").write_text(f"<html><body><article>{article}</article></body></html>")
    url = f"{order.site}/page.html"
    return replace(using("fetch_url", [code], url=url), text=f"What is the code on {url}?")


def a_query(order: Order) -> Case:
    rows = [(order.code(),) for _ in range(order.size)]
    with closing(sqlite3.connect(order.workspace / "shop.db")) as database, database:
        database.executescript("DROP TABLE IF EXISTS orders; CREATE TABLE orders (amount)")
        database.executemany("INSERT INTO orders VALUES (?)", rows)
    return using("query_database", [sum(row[0] for row in rows)], sql="SELECT sum(amount) FROM orders")


def a_program(order: Order) -> Case:
    code = f"print(sum(n % 7 for n in range({order.size})))"
    return using("run_python", [sum(n % 7 for n in range(order.size))], code=code)


def a_chart(order: Order) -> Case:
    labels, values = [f"Week {n}" for n in range(order.size)], [order.code() for _ in range(order.size)]
    return using("draw_chart", [], title="Sales", labels=labels, values=values, path="sales.png")


def a_chain(order: Order) -> Case:
    steps = [{"name": f"step_{n}", "prompt": "Polish: {{draft}}"} for n in range(order.size)]
    head = {"name": "polish", "description": "Polish.", "inputs": {"draft": "text"}, "steps": steps}
    (folder := order.workspace / ".agents/skills/polish").mkdir(parents=True, exist_ok=True)
    (folder / "SKILL.md").write_text(f"---\n{json.dumps(head)}\n---\n")
    return plain(f"/polish Code {(code := order.code())}. {order.prose(50)}", code)


def an_mcp_call(order: Order) -> Case:
    servers = {"mcpServers": {"notes": {"command": sys.executable, "args": [str(MCP_SERVER)]}}}
    (order.workspace.with_name("home") / "mcp.json").write_text(json.dumps(servers))
    return using("notes_echo", [code := order.code()], config=f"Code {code}. {order.prose(order.size)}")


FEATURES = [
    Feature("Arithmetic", a_sum, 5, "terms"),
    Feature("A conversion", lambda order: conversion(order.dice)),
    Feature("A date", lambda _: plain("How many days are there from 1 March 2026 to 4 July 2026?", 125)),
    Feature("An exchange rate", lambda order: plain(f"Convert {order.code()} euros to dollars")),
    Feature("The weather", lambda order: weather(order.dice)),
    Feature("A plain story and its recap", lambda order: long_story(order.dice, order.size), 10, "stops"),
    Feature("A story that the model reads", lambda order: loose_story(order.dice, order.size), 2, "days"),
    Feature("Checking a reply", a_long_reply, 10, "recaps"),
    Feature("Adding to a trip", lambda o: plain("add a $12 taxi", o.size * 5 + 12), 30, "entries", a_trip),
    Feature("The same, in loose words", a_loose_change, 30, "entries", a_trip),
    Feature("Settling up", a_settlement, 30, "entries", a_trip),
    Feature("An expense report", lambda o: plain("expense report", o.size * 5), 30, "entries", a_trip),
    Feature("Exporting a trip", lambda _: plain("export as CSV", 10, 2), 30, "entries", a_trip),
    Feature(
        "A pasted text's summary",
        lambda order: plain(f"Summarise this:\n{order.prose(order.size)}"),
        2000,
        "words",
    ),
    Feature("Memory", lambda _: plain("remember that my time zone is Lisbon")),
    Feature("A long file's summary", a_long_document, 10_000, "words"),
    Feature("Reading a PDF", a_pdf, 10, "pages"),
    Feature("Totalling a statement", lambda o: a_statement(o, "total statement.csv"), 300, "rows"),
    Feature("Importing it", lambda o: a_statement(o, "import statement.csv into the trip"), 300, "rows"),
    Feature("A question on a table", a_table_query, 10_000, "rows"),
    Feature("Totalling a workbook", a_workbook, 200, "rows"),
    Feature(
        "Writing a file, approved",
        lambda order: using("write_file", [], path="draft.txt", content=order.prose(order.size)),
        200,
        "words",
    ),
    Feature("Drawing a chart, approved", a_chart, 5, "bars"),
    Feature("Reading a web page", a_page, 3000, "words"),
    Feature("A SQLite query", a_query, 10_000, "rows"),
    Feature("Running Python", a_program, 10_000, "loops"),
    Feature("A chain skill", a_chain, 1, "model step"),
    Feature("An MCP tool", an_mcp_call, 100, "words"),  # last: every later start would start its server
]
