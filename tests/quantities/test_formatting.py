from decimal import Decimal

import pytest

from surefoot.quantities.formatting import format_distance, format_money, format_number


@pytest.mark.parametrize(
    ("value", "currency", "written"),
    [
        ("137", "USD", "$137.00"),
        ("2.675", "EUR", "€2.68"),
        ("-5", "GBP", "-£5.00"),
        ("1300", "JPY", "¥1,300"),
        ("1.5", "KWD", "KWD 1.500"),
    ],
)
def test_money_has_its_currencys_decimals(value, currency, written):
    assert format_money(Decimal(value), currency) == written


def test_a_distance_is_written_in_the_unit_asked_for():
    metres = Decimal("14966.8992")
    assert (format_distance(metres, "mile"), format_distance(metres, "km")) == ("9.3 miles", "14.97 km")


def test_a_distance_needs_a_unit_of_length():
    with pytest.raises(ValueError, match="not a unit of length"):
        format_distance(Decimal(1), "kg")


def test_a_small_number_keeps_its_significant_digits():
    assert format_number(Decimal("0.000012345678")) == "0.0000123457"
