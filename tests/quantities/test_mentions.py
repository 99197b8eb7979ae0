from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.quantities import find_quantities


def read(text, **options):
    return [(found.value, found.unit) for found in find_quantities(text, **options)]


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("The hotel charged USD 150", "150", "USD"),
        ("The toll was 4 dollars 25 cents", "4.25", "USD"),
        ("I handed over two $ 20 bills", "20", "USD"),
        ("Postcard: ,75 €", "0.75", "EUR"),
        ("1.234,56 €", "1234.56", "EUR"),
        ("12€50", "12.50", "EUR"),
        ("118, 99 TL", "118.99", "TRY"),
        ("₹1,23,456", "123456", "INR"),
        ("CHF 1'234.50", "1234.50", "CHF"),
        ("Rp 31.500", "31500", "IDR"),
        ("$1.2k", "1200", "USD"),
        ("€1,5 Mio", "1500000", "EUR"),
        ("a refund of -$5", "-5", "USD"),
        ("a hundred and thirty-seven bucks", "137", "USD"),
        ("R1,350", "1350", "ZAR"),
        ("two grand", "2000", "USD"),
        ("lunch 18k won today", "18000", "KRW"),
        ("11,000 pieces and won $20,000", "20000", "USD"),
        ("we paid 10 pounds", "10", "GBP"),
        ("40 Fijian dollars", "40", "FJD"),
        ("花了137美元吧", "137", "USD"),
        ("We walked one and one-half miles north", "1.5", "mile"),
        ("We hauled it 12\u202f000 km", "12000", "kilometer"),
        ("It was less than 80 miles to camp", "80", "mile"),
        ("a 3‑mile hike", "3", "mile"),
        ("a mile and a half", "1.5", "mile"),
        ("1½ mi", "1.5", "mile"),
        ("I ran a 5K", "5", "kilometer"),
        ("9,3 millas", "9.3", "mile"),
        ("5 ft 6 in", "5.5", "foot"),
        ("my bag was 10 pounds over", "10", "pound"),
        ("it was -5°C", "-5", "degree_Celsius"),
        ("10 km/h", "10", "kilometer / hour"),
        ("5 sq mi", "5", "mile ** 2"),
        ("18 per cent", "18", "percent"),
    ],
)
def test_an_amount_is_read_as_people_write_it(text, value, unit):
    assert read(text) == [(Decimal(value), unit)]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I have 2 in the car",
        "seat 14C",
        "two grand pianos",
        "a 5G phone",
        "ALL 5 tests",
        "v1.2.3",
        "ſix miles",
        "I had not paid a penny",
        "a/½",
    ],
)
def test_a_number_with_no_unit_is_no_quantity(text):
    assert read(text) == []


def test_bare_numbers_are_found_on_request():
    assert read("3 of us paid $9", numbers=True) == [(3, ""), (9, "USD")]


def test_a_price_of_fuel_is_a_rate_with_three_decimals():
    (price,) = find_quantities("Fuel was £1.459 a litre")
    assert (price.value, price.unit, price.per) == (Decimal("1.459"), "GBP", "liter")


@pytest.mark.parametrize(
    ("text", "home", "meant"),
    [
        ("lunch $12", "USD", "USD"),
        ("lunch $12", "AUD", "AUD"),
        ("All prices in NZD. Lunch $12", "USD", "NZD"),
        ("(all canadian $) lunch $12", "USD", "CAD"),
        ("hotel CA$90, lunch $12", "USD", "CAD"),
        ("hotel CA$90 (about $65)", "USD", "USD"),
        ("In Manila lunch was 300 pesos", "USD", "PHP"),
    ],
)
def test_a_shared_name_is_the_currency_that_the_text_points_to(text, home, meant):
    assert find_quantities(text, dollar=home)[-1].unit == meant


def test_a_rate_does_not_run_into_the_next_sentence():
    assert find_quantities("Supper was £46.90. A bag of coal was extra.")[0].per is None


def test_both_ends_of_a_range_are_marked_ambiguous():
    assert [found.ambiguous for found in find_quantities("10-15 miles", numbers=True)] == [True, True]


@settings(derandomize=True, max_examples=150)
@given(
    st.decimals(min_value="0.01", max_value="99999999", places=2),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["€{}", "{} €", "EUR {}", "{} euros"]),
)
def test_any_amount_is_read_back_in_any_locale(value, marks, form):
    written = form.format(f"{value:,}".translate(str.maketrans(",.", marks)))
    text = f"It cost {written} in the end."
    (found,) = find_quantities(text)
    assert (found.value, found.unit, text[slice(*found.span)]) == (value, "EUR", written)


PIECES = [
    *"0159.,-/' $€%½\n",
    "k",
    "m",
    " and ",
    "a ",
    "half ",
    "hundred ",
    "one ",
    "miles",
    "won",
    "e9",
    "٣",
]


@settings(derandomize=True, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_spans_are_in_order_and_inside_any_text(text):
    edges = [edge for found in find_quantities(text, numbers=True) for edge in found.span]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
