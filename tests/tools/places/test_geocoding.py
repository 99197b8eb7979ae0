import pytest

from fakes.server import Response
from surefoot.quantities.facts import Unanswerable
from surefoot.runtime.http import ServiceError
from surefoot.tools.places import search_location
from surefoot.tools.places.geocoding import find_places, locate

DOWN = Response("", 503, {"retry-after": "60"})


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("Paris", "Paris, Île-de-France, France"),
        ("Paris, TX", "Paris, Texas, United States"),
        ("paris texas", "Paris, Texas, United States"),
        ("Paris, ile de france", "Paris, Île-de-France, France"),
        ("Portland, Maine, USA", "Portland, Maine, United States"),
        ("London UK", "London, England, United Kingdom"),
        ("NYC", "New York, United States"),
        ("the Louvre in Paris", "Louvre Museum, Paris, Île-de-France, France"),
        ("48.85, 2.35", "48.85, 2.35"),
    ],
)
async def test_a_name_is_found_however_it_is_written(services, name, found):
    assert str(await locate(name)) == found


@pytest.mark.parametrize("name", ["Paris, Peru", "Eiffel Bakery", "Xyzzy", "Port", "", "95, 10", "x" * 201])
async def test_a_near_miss_is_not_taken_for_the_place(services, name):
    with pytest.raises(Unanswerable):
        await locate(name)


async def test_a_shop_is_a_place_only_with_its_town(services):
    with pytest.raises(Unanswerable, match="no place called 'Minecraft'"):
        await locate("Minecraft")
    assert str(await locate("Minecraft, Oslo")) == "Minecraft, Oslo, Norway"


async def test_a_state_is_not_taken_for_a_village_of_that_name(services):
    with pytest.raises(Unanswerable, match="California is too large"):
        await locate("california")


async def test_a_place_is_looked_up_once(services):
    assert await locate("Oslo") == await locate("Oslo")
    assert len(services.requests) == 1


async def test_either_geocoder_stands_in_for_the_other(services):
    services.replies["photon"] = DOWN
    assert (await find_places("Oslo", landmarks_first=True))[0].source == "GeoNames"
    with pytest.raises(Unanswerable, match="Photon answered HTTP 503"):
        await locate("Eiffel Tower")
    services.replies["geocoding"] = DOWN
    with pytest.raises(ServiceError, match="Open-Meteo"):
        await locate("Tokyo")


async def test_a_search_lists_the_namesakes(services):
    first, second = await search_location.ainvoke({"name": "Paris"})
    assert (
        first.text
        == "Paris, Île-de-France, France: latitude 48.8534, longitude 2.3488, time zone Europe/Paris"
    )
    assert second.text.startswith("Paris, Texas")
