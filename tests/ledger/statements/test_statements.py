from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.ledger import Ledger
from surefoot.ledger.statements import Named, Statement, csv_rows, ofx_rows, qif_rows, read_pasted
from surefoot.ledger.statements.cells import read_day
from surefoot.quantities.facts import Unanswerable

EXPORTS = [
    ("Date,Description,Amount\n2025-03-01,Cafe,－１２．５０\n2025-03-02,Hotel,-88.00", "USD 100.50"),
    (
        "Date,Description,Type,Amount\n2025-03-01,Cafe,Sale,-12.00\n2025-03-02,Hotel,Sale,-88.00\n"
        "2025-03-09,Card payment received,Payment,500.00",
        "USD 100",
    ),
    ("Date,Description,Amount\n2025-03-01,Cafe,-12.00\n2025-03-02,Hotel,-88.00", "USD 100"),
    (
        "Date,Description,Amount\n2025-03-01,Shop,-20.00\n2025-03-02,Refund: Shop,20.00\n"
        "2025-03-03,Cafe,-5.00",
        "USD 5",
    ),
    (
        "Date,Description,Amount\n2025-03-01,Hotel,88.00\n2025-03-09,Autopay payment - thank you,-400.00",
        "USD 88",
    ),
    ("Date,Description,Debit,Credit\n2025-03-01,Cafe,12.50,\n2025-03-02,Salary,,900.00", "USD 12.50"),
    ("Date,Description,Paid Out,Paid In\n2025-03-01,Cafe,12.00,\n2025-03-02,Top-up,,300.00", "USD 12"),
    ("Date,Description,Withdrawal,Deposit\n2025-03-01,Cafe,$12.00,\n2025-03-02,Wages,,$300.00", "USD 12"),
    ("Date,Payee,Outflow,Inflow\n2025-03-01,Cafe,$12.00,$0.00\n2025-03-02,Wages,$0.00,$300.00", "USD 12"),
    (
        "Date,Description,Amount,Transaction Type\n2025-03-01,Cafe,12.00,debit\n"
        "2025-03-02,Wages,300.00,credit",
        "USD 12",
    ),
    ("Datum;Naam;Af Bij;Bedrag (EUR)\n20250301;Bakker;Af;12,50\n20250302;Werkgever;Bij;900,00", "EUR 12.50"),
    ("Merchant,Amount,Original Currency,Original Amount\nTaxi,20.00,USD,20.00", "USD 20"),
    ("description,amount,currency,local_amount,local_currency\nCafe,9.00,GBP,1800,JPY", "GBP 9"),
    ("Date,Amount,Currency,Description,Total fees\n2025-03-01,200.00,USD,Hotel,1.50", "USD 200"),
    ("Description,Amount,Fee,Currency\nHotel,-100.00,2.00,EUR", "EUR 102"),
    ("Description,Amount,Currency,State\nHotel,80.00,EUR,COMPLETED\nHotel,80.00,EUR,REVERTED", "EUR 80"),
    (
        "Date,Description,Category,Cost,Currency\n2025-03-01,Dinner,Dining out,60.00,USD\n"
        "2025-03-02,Ben paid Ana,Payment,30.00,USD",
        "USD 60",
    ),
    (
        "Date,Description,Currency,Cost,Is Reimbursement\n2025-03-01,Dinner,EUR,60.00,No\n"
        "2025-03-02,Ben to Ana,EUR,30.00,Yes",
        "EUR 60",
    ),
    (
        "Date,Description,Category,Cost,Currency,Ana,Ben\n"
        "2025-03-01,Dinner,Dining out,60.00,USD,30.00,-30.00",
        "USD 60",
    ),
    (
        "Title,Amount,Currency,Paid by,Impacted to Ana,Impacted to Ben\nDinner,60.00,EUR,Ana,30.00,30.00",
        "EUR 60",
    ),
    ("what,amount,payer\nDinner,40,Ana\n\ncategoryname,categoryid,icon\nFood,12,x", "USD 40"),
    ("Date,Payee,Outflow,Inflow\n2025/03/01,Cafe,د.ا.\u200f3.250,د.ا.\u200f0.000", "JOD 3.250"),
    ("Item,Amount (incl. VAT),VAT\nHotel,120.00,20.00\nTaxi,12.00,2.00", "USD 132"),
    ("Item,Amount,Reimbursed amount\nHotel,100.00,100.00\nTaxi,20.00,0.00", "USD 120"),
    ("Item,Cost,My share\nHotel,$100,$50\nTaxi,$20,$10", "USD 120"),
    ("Item,Amount\nHotel,100\nTaxi,20\nSubtotal,120\nLess cash advance,50\nAmount due,70", "USD 120"),
    ("Item,Type,Amount\nSalary,Income,2500\nGroceries,Expense,84.20", "USD 84.20"),
    ("Item,Cost\nFlight,$1,250.50\nTaxi,$20.00", "USD 1270.50"),
    ("Date,Name,Amount\n2025-03-01,Cafe,12.00\n2025-03-02,Autopay,40.00 CR\n2025-03-03,Bar,3.00", "USD 15"),
    ("Date,Name,Amount\n2025-03-01,Cafe,-12.00\n2025-03-02,Ana,+5.00\n2025-03-03,Ben,+3.00", "USD 12"),
    ("Date,Name,Amount\n2025-03-01,Shop,9.00\n2025-03-01,Shop,-20.00\n2025-03-02,Cafe,-5.00", "USD 16"),
    ("Date,Name,Amount\n2025-03-01,Discount Tire,-80.00\n2025-03-02,Credit card payment,-500.00", "USD 80"),
    ("Item,Amount,Payment method\nHotel,100,Credit\nTaxi,20,Debit", "USD 120"),
    ("Item,Net,VAT\nHotel,100.00,20.00", "USD 120"),
    ("Item,Amount\nTotal,120\nHotel,100\nTaxi,20", "USD 120"),
    ("Name,Amount,Fee,Balance\nA,-10.00,0,90.00\nB,-20.00,1.00,70.00\nC,-5.00,1.00,65.00", "USD 35"),
    ("Name,Amount,Fee,Balance\nA,-10.00,0,90.00\nB,-20.00,1.00,69.00\nC,-5.00,1.00,63.00", "USD 37"),
    ("1/3/25,Pay,,900.00,950.00\n2/3/25,Cafe,12.00,,938.00\n3/3/25,Bar,8.00,,930.00", "USD 20"),
    (
        "Päivä;Saaja;Muutos;Tila\n3.3.25;A;-8,00;930,00\n2.3.25;B;-12,00;938,00\n1.3.25;C;900,00;950,00",
        "USD 20",
    ),
    ("Konto;123\nKontostand;1.234,56 EUR\n\nTag;Text;Betrag (EUR)\n01.03.25;Bäcker;-1.002,50", "EUR 1002.50"),
    ("Payee,Outflow,Inflow,Cleared\nCafe,4.50,0.00,C", "USD 4.50"),
    (
        "Date,Name,Amount\n2025-03-01,Budget,-45.00\n2025-03-02,RETURN: SHOP,5.00\n2025-03-03,Total,-9.00",
        "USD 49",
    ),
    ("Item,Cost,Paid by\nTransfer,30,Ana\n,30,Ben", "USD 60"),
    ("Item,Cost\nBus,3\n,3", "USD 6"),
    ("日期,摘要,交易金额,本次余额\n2025-03-01,超市,-12.00元,88.00", "CNY 12"),
    ("Item,Cost\nHotel,１２００．５０", "USD 1200.50"),
    ("Value date,Name,Value\n20250301,Cafe,-12.00", "USD 12"),
    ("Account:,1234\nCurrency:,EUR\n\nDate,Name,Amount\n2025-03-01,Cafe,-12.00", "EUR 12"),
    ("Saldo;88,00 CHF\n\nTag;Text;Betrag\n01.03.25;Bäcker;-12,00", "CHF 12"),
    ("item,amount,currency,home_amount,payer,day,home_currency\nInn,90.00,EUR,99.00,Ana,,USD", "USD 99"),
    ('Date,Name,Amount\n2025-03-01,Cafe,-12\n,Sub 12",-8\n,Inn,-80', "USD 100"),
    ("Trip to MAD\n\nItem,Cost\nCafe,12", "USD 12"),
    ("Amount\n12,50\n3,00", "USD 15.50"),
]


def read(text, rows=csv_rows, most=None, **options):
    return Statement(rows(text), **options).whole(most)


def cost(written):
    currency, amount = written.split()
    return {currency: Decimal(amount)}


@pytest.mark.parametrize(("text", "spent"), EXPORTS)
def test_an_export_is_totalled_as_its_spending(text, spent):
    ledger = read(text)
    assert (ledger.cost, ledger.certain) == (cost(spent), True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Item,Cost,Value\nHotel,100,80", '"Cost" and "Value" could each be the amount'),
        ("Item,Amount,VAT\nHotel,100,20", '"VAT" may or may not be part of "Amount"'),
        ("Date,Type,Amount\n2025-03-01,Purchase,5\n2025-03-02,Credit,9", "may tell money out"),
        ("Name,Score\nAna,1.5", "does not say that it is a cost"),
        ("Date,Name,Amount\n2025-03-01,A,5.00\n2025-03-02,B,-9.00", "positive or negative"),
        ("Date,Name,Amount,Kod\n2025-03-01,A,5.00,U\n2025-03-02,B,9.00,I", "may tell money out"),
        ("Date,Name,Amount,Balance\n2025-03-01,A,5.00,15.00\n2025-03-02,B,9.00,24.00", "which rows"),
        ("Item,Amount\nHotel,100\n\nIncome,Amount\nWages,900", "another table starts at row 4"),
    ],
)
def test_a_guess_is_marked_and_explained(text, cause):
    ledger = read(text)
    assert not ledger.certain and cause in ledger.notes[-1]


def test_money_moved_between_the_files_own_accounts_is_not_spending():
    rows = ["Date,Account,Amount", "2025-03-01,Cash,-5", "2025-03-01,Cash,-200", "2025-03-01,Card,200"]
    ledger = read("\n".join(rows))
    assert (ledger.cost, ledger.certain) == ({"USD": 5}, False)


def test_a_transfer_between_the_files_own_accounts_may_take_days():
    rows = [
        "Date,Description,Amount,Type,Account",
        "2025-03-01,Cafe,5.00,debit,Card",
        "2025-03-02,Transfer to card,60.00,debit,Checking",
        "2025-03-05,From checking,60.00,credit,Card",
    ]
    ledger = read("\n".join(rows))
    assert (ledger.cost, ledger.certain) == ({"USD": 5}, False)


def test_a_refund_that_is_also_called_income_is_in_doubt():
    rows = ["Date,Name,Category,Amount", "2025-03-01,Cafe,,-5", "2025-03-01,Inn,,-90"]
    assert not read("\n".join([*rows, "2025-03-02,Acme payroll,Refund,40"])).certain


def test_of_two_unnamed_columns_the_fuller_is_guessed_to_be_money_out():
    ledger = read("2025-03-01,Cafe,,5.00\n2025-03-02,Acme,900.00,\n2025-03-03,Inn,,90.00")
    assert (ledger.cost, ledger.certain) == ({"USD": 95}, False)


def test_the_answer_says_how_the_file_was_read():
    rows = ["Name,Amount,Balance", "Cafe,-€12.00,88.00", "Salary,€900.00,988.00", "Bar,-€8.00,980.00"]
    assert read("\n".join(rows)).notes == (
        'I read "Amount", where spending is negative. I counted 2 rows. I left out 1 (money in).'
        ' The running balance in "Balance" bears this out.',
    )


def test_a_column_that_the_user_names_is_no_guess():
    ledger = read("Item,Cost,Value\nHotel,100,80", named=Named("value"))
    assert (ledger.cost, ledger.certain) == ({"USD": 80}, True)
    with pytest.raises(Unanswerable, match='There is "Cost" and "Value"'):
        read("Item,Cost,Value\nHotel,100,80", named=Named("Item"))


def test_a_row_whose_cells_have_slipped_is_named():
    with pytest.raises(Unanswerable, match=r"Row 3.*more cells"):
        read("Item,Ref,Cost\nTaxi,17,20.00\nBed, breakfast,18,90.00")


OFX = "<OFX><CURDEF>USD<STMTTRN><TRNTYPE>DEBIT<TRNAMT>-12.00<NAME>CAFE</STMTTRN></OFX>"
OFX_2 = """<?xml version="1.0"?><OFX><CURDEF>EUR</CURDEF><BANKTRANLIST>
<STMTTRN><DTPOSTED>20250301120000[0:GMT]</DTPOSTED><TRNAMT>-12,50</TRNAMT><NAME><![CDATA[B&B]]></NAME></STMTTRN>
<STMTTRN><TRNAMT>900,00</TRNAMT><NAME>Acme</NAME></STMTTRN></BANKTRANLIST><BALAMT>5</BALAMT></OFX>"""
QIF = "!Account\nNCash\nTBank\n^\n"
QIF += "!Type:CCard\nD13/ 1'25\nT-1.234,50\nPB&B\nSRoom\n$-1.234,50\n^\nT5,00\nPAna\n^"


@pytest.mark.parametrize(
    ("rows", "text", "spent", "first"),
    [
        (ofx_rows, OFX, "USD 12", ("CAFE", "")),
        (ofx_rows, OFX_2, "EUR 12.50", ("B&B", "2025-03-01")),
        (qif_rows, "!Type:Bank\nD03/01/2025\nT-12.00\nPCafe\n^", "USD 12", ("Cafe", "2025-03-01")),
        (qif_rows, QIF, "USD 1234.50", ("B&B", "2025-01-13")),
    ],
)
def test_bank_formats_are_read(rows, text, spent, first):
    ledger = read(text, rows)
    assert (ledger.cost, ledger.certain) == (cost(spent), True)
    assert (ledger.entries[0].label, ledger.entries[0].day) == first


@pytest.mark.parametrize(
    "cell",
    [
        "2025-03-04T10:00",
        "20250304",
        "45720",
        "20250304120000",
        "4.3.25",
        "04/03/2025 10:00",
        "4-Mar-25",
        "March 4th, 2025",
        "March 4, 2025",
        "Tue, 4 Mar 2025",
    ],
)
def test_a_date_is_read_however_it_is_spelled(cell):
    assert read_day(cell, day_first=True) == "2025-03-04"


def test_a_pasted_table_takes_nothing_from_the_prose():
    ledger, prose = read_pasted("Item,Cost,Note\nDinner,40,and a $5 tip\nThanks, all, bye", "USD", "USD")
    assert (ledger.cost, ledger.certain) == ({"USD": 40}, True)
    assert " ".join(prose.split()) == "and a $5 tip Thanks, all, bye"


def balances(ledger):
    """What each person is owed."""
    owed = dict.fromkeys(["Ana", "Ben", "Cem"], Decimal(0))
    for entry in ledger.entries:
        shares = {name: Decimal(weight) for name, weight in entry.shares} or {entry.payee: 1}
        owed[entry.payer] += entry.amount
        for name, weight in shares.items():
            owed[name] -= entry.amount * weight / sum(shares.values())
    return {name: round(amount, 2) for name, amount in owed.items()}


@pytest.mark.parametrize("most", [None, 0])
@pytest.mark.parametrize(
    "text",
    [
        """Date,Description,Category,Cost,Currency,Ana,Ben,Cem

        2025-03-01,Dinner,Dining out,90.00,EUR,60.00,-30.00,-30.00
        2025-03-02,Taxi,Taxi,20.00,EUR,-5.00,20.00,-15.00
        2025-03-03,Cem paid Ana,Payment,10.00,EUR,-10.00,0.00,10.00

        2025-03-04,Total balance, , ,EUR,45.00,-10.00,-35.00""",
        """Date,Description,Category,Cost,Currency,Ana,Ben,Cem
        2025-03-01,All of it,General,110.00,EUR,45.00,5.00,-50.00
        2025-03-03,Cem paid Ben,Payment,15.00,EUR,0.00,-15.00,15.00""",
        """Title,Amount,Currency,Paid by,Transaction type,Impacted to Ana,Impacted to Ben,Impacted to Cem
        Dinner,-90.00,EUR,Ana,Normal,-30.00,-30.00,-30.00
        Taxi,-20.00,EUR,Ben,Normal,-5.00,,-15.00
        Back,-10.00,EUR,Cem,Money transfer,-10.00,,""",
        """Date,Description,Currency,Cost,Original cost,Is Reimbursement,Split mode,Ana,Ben,Cem
        2025-03-01,Dinner,EUR,90.00,,No,Evenly,30,-30,-30
        2025-03-02,Taxi,EUR,20.00,,No,Unevenly,-5,0,-15
        2025-03-03,Back,EUR,10.00,,Yes,Evenly,-10,0,10""",
    ],
    ids=["balances", "two payers", "shares", "signed shares"],
)
def test_a_groups_export_keeps_its_balances(text, most):
    ledger = read(text, most=most)
    assert (ledger.cost, ledger.certain) == ({"EUR": 110}, True)
    assert balances(ledger) == {"Ana": 45, "Ben": -10, "Cem": -35}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    cents=st.lists(st.integers(1, 10**7), min_size=1, max_size=30),
    layout=st.sampled_from(
        ["Amount|-{}|{}", "Amount|{}|-{}", "Debit\tCredit|{}\t|\t{}", "Amount\tType|{}\tDR|{}\tCR"]
    ),
    marks=st.sampled_from([",.", ".,", " ,", "'."]),
    most=st.sampled_from([None, 3]),
)
def test_spending_is_the_same_in_any_layout_and_locale(cents, layout, marks, most):
    def written(amount):
        return f"{Decimal(amount) / 100:,.2f}".translate(str.maketrans(",.", marks))

    header, out, money_in = layout.split("|")
    rows = [f"2025-03-01\tShop {at}\t{out.format(written(each))}" for at, each in enumerate(cents)]
    repaid = f"2025-03-09\tPayment received, thank you\t{money_in.format(written(500))}"
    ledger = read("\n".join([f"Date\tName\t{header}", repaid, *rows]), most=most)
    assert (ledger.cost, ledger.certain) == ({"USD": Decimal(sum(cents)) / 100}, True)


HEADINGS = "Amount|Debit|Credit|Km|Qty|Price|Paid by|Balance|Total|Fee|Ana|Impacted to Ana|"
CELLS = f"{HEADINGS}|EUR|Payment|refund|0|-5|5|1.234|2,50|$3|4 km|2025-03-01|-".split("|")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=5))
def test_any_table_gives_a_ledger_that_can_be_stored_or_says_why_not(rows):
    try:
        ledger = Statement(rows).whole(2)
    except Unanswerable as error:
        assert str(error).endswith(".")
    else:
        assert Ledger.from_json(ledger.as_json()).cost == ledger.cost


@pytest.mark.parametrize(
    "lines",
    [
        "Date,Name,Debit,Credit|2025-03-01,Cafe,12,|2025-03-02,Inn,88,|2025-03-03,Acme,,5||,Turnover,100,5|,Rows,2,1",
        "Item,Cost|Cafe,12|Inn,80|Bus,8|Celkem,100",
    ],
)
def test_a_summary_below_the_items_is_left_out_whatever_it_is_called(lines):
    ledger = read(lines.replace("|", "\n"))
    assert (ledger.cost, ledger.certain) == ({"USD": 100}, False)


def test_a_row_that_no_total_covers_is_in_doubt():
    ledger = read("Item,Cost\nCafe,12\nInn,88\nTotal,100\nPer person,50")
    assert [entry.label for entry in ledger.entries if not entry.certain] == ["Per person"]


@pytest.mark.parametrize(
    "name", ["Deposit", "Balance", "Total", "Budget", "Hotel balance due", "Cancelled bus"]
)
def test_a_row_in_a_groups_balances_is_a_cost_whatever_it_is_called(name):
    rows = ["Date,Description,Cost,Currency,Ana,Ben", f"2025-03-01,{name},90,EUR,45,-45"]
    ledger = read("\n".join([*rows, "2025-03-02,Gesamtbilanz, ,EUR,45,-45"]))
    assert (ledger.cost, ledger.certain) == ({"EUR": 90}, True)


def test_a_repayment_is_kept_with_whom_its_words_name_and_is_not_called_left_out():
    ledger = read("Item,Category,Cost,Paid by\nInn,Hotel,90,Ana\nBEN PAID ANA,PAYMENT,30,BEN")
    assert [(entry.payer, entry.payee) for entry in ledger.entries] == [("Ana", ""), ("BEN", "ANA")]
    assert ledger.certain and "left out" not in ledger.notes[-1]


def test_a_column_of_debit_and_credit_does_not_name_the_rows():
    ledger = read("Details,Description,Amount\nDEBIT,Cafe,-12\nCHECK,Inn,-88\nCREDIT,Acme,900")
    assert [entry.label for entry in ledger.entries] == ["Cafe", "Inn", "Acme"]


def test_a_quote_that_would_swallow_the_rows_below_is_refused():
    with pytest.raises(Unanswerable, match="quote left open"):
        read('Amount,Name\n12.00,"Joe\n88.00,Inn\n')


@pytest.mark.parametrize("cell", ["14-Mar", "Mar 14", "3/14", "14.03.", "14th March"])
def test_a_date_with_no_year_is_the_latest_such_day(cell):
    [entry] = read(f"Date,Item,Cost\n{cell},Cafe,12").entries
    assert entry.day.endswith("-03-14") and -1 <= (date.today() - date.fromisoformat(entry.day)).days <= 366


def test_a_groups_closing_balance_is_no_item_with_a_row_below_it():
    rows = ["Date,Description,Cost,Currency,Ana,Ben", "2025-03-01,Inn,90,EUR,45,-45"]
    assert read("\n".join([*rows, "2025-03-02,Total balance, ,EUR,45,-45", ",Total,90,EUR"])).certain


@pytest.mark.parametrize(
    "table",
    [
        "Item,Price,Quantity\nBeer,5,x3\nCake,3,2\nTea,2,1",
        "Item,Price,Quantity\nBeer,5,x3\nCake,3,two",
        "Item,Cost,Currency\nHotel,100,EUR\nTaxi,20,\nLunch,30,",
        "Item,Cost\nHotel,€100\nTaxi,20",
        "Item,Cost,Paid by,Split between\nHotel,300,Ana,Ana 60% and Ben",
        "Date,Description,Amount\n2025-03-01,UBER,-20\n2025-03-02,CAFE,-5\n2025-03-03,TOTAL WINE & MORE,-25",
    ],
)
def test_a_cell_that_could_change_the_result_leaves_it_in_doubt(table):
    assert not Statement(csv_rows(table)).ledger().certain


def test_a_total_row_needs_no_currency_of_its_own():
    ledger = Statement(csv_rows("Item,Cost,Currency\nHotel,100,EUR\nTaxi,20,EUR\nTotal,120,")).ledger()
    assert (ledger.cost, ledger.certain) == ({"EUR": 120}, True)
