from decimal import Decimal

import pytest

from surefoot.quantities.numbers import find_numbers, read_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("−3", "-3"),
        ("1e3", "1000"),
        ("2 3/4", "2.75"),
        ("two and a half", "2.5"),
        ("three quarters", "0.75"),
        ("nine point three", "9.3"),
        ("eighteen hundred", "1800"),
        ("two million four hundred thousand and six", "2400006"),
        ("1.5 million", "1500000"),
    ],
)
def test_a_number_is_read_from_digits_or_words(text, value):
    assert read_number(text) == Decimal(value)


@pytest.mark.parametrize("text", ["", "soon", "3 apples", "1.2.3"])
def test_anything_more_than_a_number_is_none(text):
    assert read_number(text) is None


def test_a_date_is_no_fraction():
    assert [number.value for number in find_numbers("on 3/14")] == [3, 14]
