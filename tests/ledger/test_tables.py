from decimal import Decimal

import pytest

from surefoot.ledger import read_ledger
from surefoot.ledger.tables import NotATable, read_table, split_rows
from surefoot.quantities.facts import Unanswerable


def total(text, home="USD"):
    return read_table(split_rows(text), home)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Item,Amount\n2024-03-01,Hotel,1200.50\n2024-03-02,Lunch,14",
        "\ufeffItem;Amount\r\nHotel;1.200,50\r\nLunch;14,00\r\n",
        "Item\tCost\nHotel\t$1,200.50\nLunch\t$14",
        "| Item | Cost |\n|---|--:|\n| Hotel | 1 200.50 |\n| Lunch | 14 |",
        'Expenses for March\nEmployee,4411\n\nItem,Amount\nHotel,"1,200.50"\n,\nLunch,14\nTotal,1214.50',
        "Item,Amount\nHotel,1300.50\nRefund,(100.00)\nLunch,14\n,1214.50",
        "Item,Qty,Unit price\nHotel,2,600.25\nLunch,1,14",
        "Item,Qty,Price,Total\nHotel,2,600.25,1200.50\nLunch,1,14,14",
        "Day,Hotel,Food,Budget\nMon,1200.50,,900\nTue,-,14,900",
        "Payee,Debit,Credit,Balance\nHotel,1300.50,,1\nHotel,,100,2\nCafe,14,,3",
        "Item,Amount\nTotal Wine,1200.50\nLunch,14",
        "Hotel,1200.50\nLunch,14",
        "Amount\n1200.50\n14",
    ],
)
def test_a_table_gives_the_same_total_however_it_is_saved(text):
    ledger = total(text)
    assert (ledger.cost, ledger.certain) == ({"USD": Decimal("1214.50")}, True)


def test_units_come_from_the_cell_the_row_the_heading_or_home():
    assert total("What,Amount,Currency\nA,5,eur\nB,$7,CAD\nC,£2,\nD,1,", "CHF").cost == {
        "EUR": 5,
        "CAD": 7,
        "GBP": 2,
        "CHF": 1,
    }
    ledger = total("Leg,Distance (km),Cost (€)\nA,10,5\nB,1 mi,7")
    assert (ledger.cost, ledger.distance_m) == ({"EUR": 12}, Decimal("11609.344"))


def test_one_amount_in_two_currencies_counts_once():
    assert total("Item,Amount (EUR),Amount (USD)\nTaxi,50,54").cost == {"EUR": 50}


def test_a_mileage_rate_multiplies_its_distance():
    assert total("Trip,Miles,Rate\nDepot,134,0.70").cost == {"USD": Decimal("93.80")}


def test_a_total_row_that_disagrees_is_pointed_out():
    ledger = total("Item,Amount\nA,10\nB,20\nTotal,35")
    assert (ledger.cost, ledger.certain) == ({"USD": 30}, False)
    assert "$35.00" in ledger.notes[0]


@pytest.mark.parametrize("row", ["Tour,TBD", "Tour,", "Tour,n/a", "Tour,NaN", "Tour (cancelled),40"])
def test_a_row_that_may_not_be_a_cost_is_left_out_in_doubt(row):
    ledger = total(f"Item,Amount\nA,10\nB,20\n{row}")
    assert (ledger.cost, ledger.certain) == ({"USD": 30}, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Item;Amount\nHotel;1.234", r'Row 2, "1.234".*thousands'),
        ("Leg,Distance\nA,12", "unit is unknown"),
        ("Item,Amount,Currency\nA,5,doubloons", "doubloons"),
        (" \n", "empty"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unanswerable, match=cause):
        total(text)


def test_text_with_no_column_of_amounts_is_not_a_table():
    with pytest.raises(NotATable):
        total("Name,Town\nAna,Porto")


def test_two_thousand_rows_add_up_exactly():
    assert total("Item,Amount\n" + "Tea,0.10\n" * 2000).cost == {"USD": 200}


@pytest.mark.parametrize("gap", [" | ", "\t", ",", ";", "   "])
def test_a_pasted_table_is_read_with_the_prose_around_it(gap):
    table = "Day|Miles|Cost ($)\nMon|114|38.00\nTue|46|12.50".replace("|", gap)
    text = f"Our log:\n\n{table}\n\nI also paid $5 for parking, so $55.50 in total."
    ledger = read_ledger(text)
    assert (ledger.cost, ledger.distance_m) == ({"USD": Decimal("55.50")}, 160 * Decimal("1609.344"))
    assert ledger.certain
    assert all(text[slice(*entry.span)] == entry.words for entry in ledger.entries)


def test_prose_with_commas_is_not_taken_for_a_table():
    assert read_ledger("Costs, roughly\nThe hotel was $1,200 and lunch was $14.").cost == {"USD": 1214}


def test_a_decimal_comma_under_a_line_of_prose_is_not_a_column():
    assert read_ledger("Runs this week, cost nothing\nTue: 8,2 km\nThu: 10,55 km").distance_m == 18_750


@pytest.mark.parametrize("cell", ["", "n/a", "NaN", "#REF!", "9" * 30, "9" * 40, "1e99"])
@pytest.mark.parametrize(
    "table", ["Item,Cost\nTaxi,12\nLunch,{}", "| Item | Cost |\n|--|--|\n| Taxi | $12 |\n| Lunch | {} |"]
)
def test_a_pasted_row_with_no_usable_amount_puts_the_total_in_doubt(table, cell):
    ledger = read_ledger(table.format(cell))
    assert (ledger.cost, ledger.certain, ledger.entries[-1].label) == ({"USD": 12}, False, "Lunch")


@pytest.mark.parametrize(
    "text",
    ["Taxi: $12\nLunch: n/a", "Item\tCost\nTaxi\t9\nLunch\nBus\t3", "Item,Cost,Km\nBus,12,3\nTrain,,40"],
)
def test_an_item_listed_without_its_cost_puts_the_total_in_doubt(text):
    ledger = read_ledger(text)
    assert (ledger.cost, ledger.certain) == ({"USD": 12}, False)


def test_a_walk_needs_no_cost():
    assert read_ledger("Item,Cost,Km\nBus,12,3\nWalk to the zoo,,2").certain


@pytest.mark.parametrize("text", ['Item,Cost\n"Taxi\nhome",9\nBus,3', "Costs\r- Taxi: $9\r- Bus: $3"])
def test_line_breaks_of_any_kind_keep_the_rows_apart(text):
    ledger = read_ledger(text)
    assert (ledger.cost, ledger.certain) == ({"USD": 12}, True)


def test_a_pasted_statement_says_how_it_was_read():
    ledger = read_ledger("Total these:\nDate,Name,Amount\n2025-03-01,Cafe,-12.00\n2025-03-02,Salary,900.00")
    assert ledger.cost == {"USD": 12} and "spending is negative" in ledger.notes[0]
