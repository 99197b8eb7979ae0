from decimal import Decimal

import pytest

from fakes.documents import docx, pdf, xlsx
from surefoot.graph import graph
from surefoot.ledger import Ledger
from surefoot.tools.files import total_expenses
from surefoot.tools.files.expenses import read_expenses
from surefoot.tools.gate import call_tool
from talk import answer, asking

ROWS = [["Item", "Cost"], ["Hotel", "€1,200.00"], ["Café", "€4.50"], ["Total", "€1,204.50"]]
EURO = "[$€-407]#,##0.00"


@pytest.fixture
def total(workspace):
    async def saved_as(name, data):
        (workspace / name).write_bytes(data)
        return await call_tool(total_expenses, {"path": name})

    return saved_as


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.csv", lambda: "Item;Cost\r\nHotel;1.200,00 €\r\nCafé;4,50 €\r\n".encode("cp1252")),
        ("a.tsv", lambda: "\n".join(map("\t".join, ROWS)).encode("utf-16")),
        ("a.xlsx", lambda: xlsx(Trip=[ROWS[0], ["Hotel", (1200, EURO)], ["Café", (4.5, EURO)]], Spare=[])),
        ("a.docx", lambda: docx("Our trip", ROWS)),
        ("a.pdf", lambda: pdf("We paid €1,200 for the hotel.", "Coffee cost €4.50.")),
    ],
)
async def test_every_format_gives_the_same_total(total, name, make):
    result = await total(name, make())
    assert result.ledger["cost"] == {"EUR": "1204.50"}
    assert [(fact.value, fact.unit) for fact in result.facts] == [("1204.50", "EUR")]
    assert "hotel" in result.shown.lower()


async def test_two_thousand_rows_are_exact_and_the_model_reads_one_line(total):
    amounts = [Decimal(n * 37 % 9973 + 1) / 100 for n in range(2000)]
    result = await total(
        "a.csv", "\n".join(["item,amount", *(f"taxi,{each:.2f}" for each in amounts)]).encode()
    )
    assert Decimal(result.ledger["cost"]["USD"]) == sum(amounts)
    assert result.content == f"Total cost: ${sum(amounts):,.2f}."


async def test_a_cell_with_three_decimals_is_not_taken_for_thousands(total):
    result = await total("a.xlsx", xlsx(Walks=[["Walk", "Km"], ["Park", 1.234], ["River", 12.345]]))
    assert (result.ledger["distance_m"], result.ledger["certain"]) == ("13579", True)


async def test_a_formula_without_its_result_makes_the_total_doubtful(total):
    result = await total("a.xlsx", xlsx(Trip=[ROWS[0], ["Taxi", 12], ["Lunch", 9], ["Hotel", "=2*90"]]))
    assert "not verified" in result.content


async def test_sheets_are_totalled_apart(total):
    book = xlsx(May=[ROWS[0], ["Taxi", 12]], June=[ROWS[0], ["Bus", 3]], Notes=[["Pack boots"]])
    result = await total("a.xlsx", book)
    assert [fact.text for fact in result.facts] == [
        "Sheet May: Total cost: $12.00",
        "Sheet June: Total cost: $3.00",
    ]
    assert "Sheet Notes was not totalled" in result.shown


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"name,town\nAna,Porto", "no column"),
        ("a.txt", b"a " * 100_001, "200,000"),
    ],
    ids=["empty", "no amounts", "too long"],
)
async def test_a_file_that_cannot_be_totalled_says_why(total, name, data, cause):
    assert cause in (await total(name, data)).error


async def test_a_long_file_is_not_carried_row_by_row(total):
    result = await total("a.csv", b"Name,Amount\n" + b"Tea,-0.10\nSalary,5.00\nBus,-1.00\n" * 1000)
    assert Ledger.from_json(result.ledger).cost == {"USD": 1100}
    assert len(result.ledger["entries"]) < 50 and len(result.shown) < 3000
    assert "counted 2,000 rows. I left out 1,000 (money in)" in result.shown


@pytest.mark.parametrize(
    ("sign", "currency"),
    [("[$kr-414]", "NOK"), ("[$¥-804]", "CNY"), ("[$$-1009]", "CAD"), ("\\z\\ł", "PLN"), ("[$$-407]", "USD")],
)
async def test_a_workbooks_currency_comes_from_its_format(total, sign, currency):
    result = await total("a.xlsx", xlsx(Trip=[ROWS[0], ["Taxi", (12, f"#,##0.00\\ {sign}")]]))
    assert result.ledger["cost"] == {currency: "12.00"}


UNCLEAR = b"Nap,Bolt,Keret,Terheles\n2025-03-01,Cafe,70.00,12.00\n2025-03-02,Bar,90.00,8.00"


async def test_with_no_model_an_unclear_table_says_how_to_name_its_column(total):
    result = await total("a.csv", UNCLEAR)
    assert "not verified" in result.content and 'total column "Keret" of a.csv' in result.shown
    assert "Total cost: $20.00**" in answer(await graph.ainvoke(asking('total column "Terheles" of a.csv')))


async def test_the_model_names_an_unclear_column(total, model):
    model.will({"amount": "Terheles", "money_received": "Keret", "purchases_are": "negative"})
    ledger = Ledger.from_json((await total("a.csv", UNCLEAR)).ledger)
    assert (ledger.cost, ledger.certain, ledger.entries[0].by_model) == ({"USD": 20}, False, True)


@pytest.mark.parametrize("reply", ["no idea", [], {"amount": "Bolt", "money_received": "none"}])
async def test_names_that_do_not_fit_the_table_are_ignored(total, model, reply):
    model.will(reply)
    assert "could each be the amount" in (await total("a.csv", UNCLEAR)).shown


async def test_a_clear_table_costs_no_model_call(total, model):
    await total("a.csv", b"Item,Cost\nTaxi,12")
    assert not model.requests


async def test_an_import_has_each_rows_day_name_category_and_payer(workspace):
    rows = "Date,Description,Category,Cost,Currency,Paid by\n" + "02/03/2025,Dinner,Food,60.00,EUR,Ana\n" * 99
    (workspace / "a.csv").write_text(rows)
    ledger = await read_expenses("a.csv")
    found = [(each.day, each.label, each.category, each.payer, each.amount) for each in ledger.entries]
    assert found == [("2025-03-02", "Dinner", "Food", "Ana", 60)] * 99
    assert "I put the day first" in ledger.notes[-1]


@pytest.mark.parametrize("reply", ["Noted.", {}])
async def test_a_pasted_table_with_a_blank_cost_is_totalled_in_doubt_with_a_model_set(model, reply):
    model.will(reply)
    output = await graph.ainvoke(asking("Total these:\nItem,Cost\nHotel,$100\nTaxi,\nLunch,$30"))
    assert "$130.00 (best reading, not verified)" in answer(output)
