from datetime import date

import pytest

from surefoot.quantities.facts import Unanswerable
from surefoot.quantities.zones import find_zone


@pytest.mark.parametrize(
    ("place", "zone"),
    [
        ("São Paulo", "America/Sao_Paulo"),
        ("Nepal", "Asia/Kathmandu"),
        ("Portland, Oregon", "America/Los_Angeles"),
        ("Paris, Texas", "America/Chicago"),
        ("Eastern time", "America/New_York"),
        ("UTC+5:45", "UTC+05:45"),
    ],
)
def test_a_place_gives_its_zone(place, zone):
    assert str(find_zone(place)) == zone


@pytest.mark.parametrize("place", ["Portland", "Australia", "Georgia"])
def test_a_name_that_spans_zones_is_not_guessed_at(place):
    with pytest.raises(Unanswerable, match="more than one time zone"):
        find_zone(place)


def test_a_summer_abbreviation_keeps_its_offset_in_winter():
    assert find_zone("PDT", date(2026, 1, 5)).utcoffset(None).total_seconds() == -7 * 3600
    assert str(find_zone("PDT", date(2026, 7, 5))) == "America/Los_Angeles"
