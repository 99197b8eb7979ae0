import re

import pytest

from surefoot.quantities.facts import Unanswerable
from surefoot.tools.places import find_airports


async def lines(place):
    return [fact.text for fact in await find_airports.ainvoke({"place": place})]


async def codes(place):
    return re.findall(r"\b([A-Z]{3}): ", "\n".join(await lines(place)))


@pytest.mark.parametrize("place", ["Chicago", "chicago, il", "CHI"])
async def test_a_city_gives_its_airports_and_its_own_code(place):
    assert await codes(place) == ["MDW", "ORD"]
    assert (await lines(place))[-1] == "The city code for Chicago is CHI, which covers MDW, ORD."


@pytest.mark.parametrize(
    ("place", "found"),
    [
        ("ord", ["ORD"]),
        ("EGLL", ["LHR"]),
        ("Heathrow Airport", ["LHR"]),
        ("Zürich", ["ZRH"]),
        ("NYC", ["JFK", "LGA", "EWR"]),
        ("Paris, TX", ["PRX"]),
        ("Venice, Italy", ["VCE", "TSF"]),
        ("Berlin, Germany", ["BER"]),
        ("Goa", ["GOX", "GOI"]),
        ("GOA", ["GOA"]),
    ],
)
async def test_airports_are_found_offline_by_code_name_or_town(place, found):
    assert await codes(place) == found


async def test_a_town_without_an_airport_gets_the_nearest(services):
    assert await codes("Kyoto") == ["ITM", "UKB", "KIX"]


@pytest.mark.parametrize("place", ["Kyoto", "", "QQQ"])
async def test_offline_an_unlisted_place_is_refused(place):
    with pytest.raises(Unanswerable, match="airport list has nothing"):
        await lines(place)
