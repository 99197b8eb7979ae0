"""Looking a place up."""

from langchain_core.tools import tool

from ...quantities.facts import Fact
from ..traits import lookup
from .geocoding import find_places

MOST_PLACES = 5


@lookup("where is Timbuktu", "latitude and longitude of the Eiffel Tower", "which Springfields are there")
@tool
async def search_location(name: str) -> list[Fact]:
    """Find the places with a name: their region, country, coordinates and time zone."""
    return [
        Fact(
            "search_location",
            f"{place}: latitude {place.latitude:.4f}, longitude {place.longitude:.4f}"
            + (f", time zone {place.zone}" if place.zone else ""),
            credit=f"Places: {place.source}." if place.source else "",
        )
        for place in (await find_places(name))[:MOST_PLACES]
    ]
