from decimal import Decimal

import pint
import pytest

from surefoot.quantities.facts import Unanswerable
from surefoot.quantities.units import convert, everyday_units


def test_the_table_agrees_with_pint():
    registry, first = pint.UnitRegistry(), {}
    for unit in set(everyday_units().values()):
        if unit.measure != "temperature":
            base = first.setdefault(unit.measure, unit)
            size = registry.Quantity(1, unit.name).to(base.name).magnitude
            # Pint's acre and fathom are the US survey ones, two or four millionths larger.
            tolerance = 1e-5 if {unit.name, base.name} & {"acre", "fathom", "furlong"} else 1e-9
            assert float(unit.size / base.size) == pytest.approx(size, rel=tolerance), unit.name


@pytest.mark.parametrize(
    ("value", "source", "target", "text"),
    [
        ("72", "degF", "degC", "72°F ≈ 22.22°C"),
        ("1", "acre", "m^2", "1 acre ≈ 4,046.8564 m²"),
        ("500", "Mb", "MB", "500 Mbit = 62.5 MB"),
        ("12", "oz", "ml", "12 US fl oz ≈ 354.8824 mL"),
        ("35", "mpg", "L/100km", "35 mpg ≈ 6.7204 L/100km"),
        ("1", "MW", "kW", "1 MW = 1,000 kW"),
    ],
)
def test_a_conversion_names_the_units_that_it_used(value, source, target, text):
    assert convert(Decimal(value), source, target).text == text


@pytest.mark.parametrize(
    ("value", "source", "target", "cause"),
    [
        ("1", "kg", "miles", "measure different things"),
        ("1", "cup", "grams", "density"),
        ("-300", "celsius", "kelvin", "absolute zero"),
        ("500", "calories", "kJ", "kcal"),
        ("1", "smoots", "m", "do not know the unit 'smoots'"),
        ("1", "m**9**9**9", "m", "do not know the unit"),
        ("Infinity", "m", "ft", "not an amount"),
    ],
)
def test_what_cannot_be_converted_says_why(value, source, target, cause):
    with pytest.raises(Unanswerable, match=cause):
        convert(Decimal(value), source, target)
