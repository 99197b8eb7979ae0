from decimal import Decimal

import pytest

from fakes.documents import docx, pdf, xlsx
from surefoot.tools.files import total_expenses
from surefoot.tools.gate import call_tool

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
