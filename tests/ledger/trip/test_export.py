import csv
import io
import json
from datetime import date
from decimal import Decimal

import pytest

from surefoot.ledger.trip import export_trip, with_recap
from surefoot.ledger.trip.pricing import priced
from surefoot.ledger.trip.record import with_rows


def sheet(trip):
    return list(csv.DictReader(io.StringIO(export_trip(trip, "csv"))))


def altered(trip, **values):
    return with_rows(trip, [row | values for row in trip["entries"]])


def test_csv_has_a_row_for_each_entry_in_order_of_date(trip_of):
    trip = trip_of("I paid $12 for a taxi.", "Yesterday we drove 5 miles to the zoo.")
    assert export_trip(trip, "csv").splitlines() == [
        "date,description,category,amount,currency,home_amount,distance,payer,"
        "home_currency,rate_date,distance_unit,verified,shares",
        "2026-03-10,leg to the zoo,transport,,,,5,,,,mile,yes,",
        "2026-03-11,taxi,transport,12.00,USD,12.00,,me,USD,,,yes,",
    ]


@pytest.mark.parametrize("words", ['=HYPERLINK("x")', "+1", "-1+1", "@SUM(A1)", "\t=1", "\r\n=1", "＝1"])
def test_formulas_stay_text_and_negative_amounts_stay_numbers(trip_of, words):
    [row] = sheet(altered(trip_of("I paid $12 for a taxi."), label=words, payer=words, amount="-12"))
    assert row["description"] == row["payer"] == f"'{words.strip()}"
    assert row["amount"] == row["home_amount"] == "-12.00"


def test_a_semicolon_cannot_start_a_cell(trip_of):
    assert ";" not in export_trip(altered(trip_of("I paid $12 for a taxi."), label="tea;=1+1"), "csv")


def test_home_amounts_add_up_to_the_total(trip_of):
    trip = trip_of("We paid €1 for tea, €1 for gum and €1 for water.")
    rates = {("EUR", date(2026, 3, 11)): (Decimal("1.104"), date(2026, 3, 10))}
    trip = with_rows(trip, priced(trip["entries"], rates))
    assert sorted(row["home_amount"] for row in sheet(trip)) == ["1.10", "1.10", "1.11"]
    assert {row["rate_date"] for row in sheet(trip)} == {"2026-03-10"}
    assert json.loads(export_trip(trip, "json"))["home_total"] == "3.31"


def test_without_a_rate_the_home_amount_is_empty(trip_of):
    document = json.loads(export_trip(trip_of("We paid €8 for lunch and $2 for tea."), "json"))
    assert [entry["home_amount"] for entry in document["entries"]] == [None, "2.00"]
    assert document["home_total"] is None


def test_the_journal_has_each_day_with_its_recap_and_no_live_markup(trip_of):
    trip = with_recap(trip_of("Yesterday I paid $12 for a taxi."), "A fine day. ![x](http://x/y.png)")
    journal = export_trip(altered(trip, label="<b>a|b</b>") | {"name": "Lisbon"}, "markdown")
    assert journal.startswith("# Lisbon\n\n## Tuesday, March 10, 2026\n\nA fine day.")
    assert r"\<b\>a\|b\</b\>" in journal
    assert "![x](" not in journal
    assert journal.endswith("**Total: $12.00**\n")


def test_an_unknown_format_names_the_known_ones(trip_of):
    with pytest.raises(ValueError, match="csv, json or markdown"):
        export_trip(trip_of(), "xlsx")
