"""Airports by code, city or name, from the bundled list."""

import asyncio
from dataclasses import dataclass
from functools import cache

from langchain_core.tools import tool

from ...quantities.facts import Fact, Unanswerable
from ...runtime.settings import Settings
from ..traits import traits
from .geocoding import locate
from .place import Place, fold, in_full, readings, show_distance
from .short_names import CLOSED, FILED_ELSEWHERE

MOST_AIRPORTS = 10
NEAREST = 3
SUBURB_METRES = 30_000
CREDIT = "Airports: the airportsdata list."


@dataclass(frozen=True)
class Airport:
    code: str
    icao: str
    place: Place

    @property
    def is_international(self) -> bool:
        """The list has no sizes, so the name is the only sign of a large airport."""
        return "International" in self.place.name


@dataclass(frozen=True)
class City:
    """A city with a code that stands for all of its airports."""

    code: str
    name: str
    airports: list[Airport]


@traits(
    read_only=True,
    examples=[
        "which airports serve Chicago",
        "what is the IATA code for Lisbon",
        "where do I fly into for Kyoto",
    ],
)
@tool
async def find_airports(place: str) -> list[Fact]:
    """Find airports and their codes by city, airport name or code."""
    lines = await asyncio.to_thread(_listed, place)
    if not lines and Settings.current().offline:
        raise Unanswerable(f"The airport list has nothing for {place!r}. Name a larger city near it.")
    lines = lines or await asyncio.to_thread(_nearest, await locate(place))
    return [Fact("find_airports", line, credit=CREDIT) for line in lines]


def airport_with_code(code: str) -> Place | None:
    """Reads the disk, so call it off the event loop."""
    airport = _airports().get(code)
    return airport.place if airport else None


def _listed(query: str) -> list[str]:
    query = in_full(query)
    # GOA is Genoa's airport, and Goa is in India.
    may_be_code = query.isupper() or (query.islower() and query not in FILED_ELSEWHERE)
    return (_by_code(query.upper()) if may_be_code else []) or _by_name(query)


def _by_code(code: str) -> list[str]:
    for airport in _airports().values() if code else ():
        if code in (airport.code, airport.icao):
            return [_describe(airport)]
    return next((_describe_city(city) for city in _cities() if city.code == code), [])


def _by_name(query: str) -> list[str]:
    for town, region in readings(query):
        name = fold(town).removesuffix(" airport")
        for city in _cities():
            if fold(city.name) == name and any(each.place.lies_in(region) for each in city.airports):
                return _describe_city(city)
        usual = [_airports()[code] for code in FILED_ELSEWHERE.get(name, ()) if code in _airports()]
        in_town = list(dict.fromkeys(usual + [each for city, _, each in _names() if name and city == name]))
        named = [each for _, words, each in _names() if f" {name} " in words and each not in in_town]
        # "Lisbon Portela" is listed under Lisbon, but "Heathrow" and "Newark Liberty" only by name.
        found = in_town + [each for each in named if not in_town or each.is_international]
        if found := [airport for airport in found if airport.place.lies_in(region)]:
            found.sort(key=lambda airport: (airport not in usual, not airport.is_international))
            lines, more = list(map(_describe, found[:MOST_AIRPORTS])), len(found) - MOST_AIRPORTS
            return [*lines, f"And {more} more. Add a state or country."] if more > 0 else lines
    return []


def _nearest(place: Place) -> list[str]:
    by_distance = sorted(_airports().values(), key=lambda airport: place.metres_to(airport.place))
    international = next(airport for airport in by_distance if airport.is_international)
    return [f"The airports nearest to {place}, in a straight line:"] + [
        f"{_describe(airport)}: {show_distance(place.metres_to(airport.place), place.is_imperial())}"
        for airport in dict.fromkeys([*by_distance[:NEAREST], international])
    ]


def _describe_city(city: City) -> list[str]:
    # Some airports that serve a city are outside its code, as Newark is outside NYC.
    beside = [
        airport
        for airport in _airports().values()
        if airport.is_international
        and airport not in city.airports
        and any(airport.place.metres_to(own.place) < SUBURB_METRES for own in city.airports)
    ]
    codes = ", ".join(airport.code for airport in city.airports)
    return [
        *map(_describe, city.airports),
        *(f"Nearby, {_describe(airport)}" for airport in beside),
        f"The city code for {city.name} is {city.code}, which covers {codes}.",
    ]


def _describe(airport: Airport) -> str:
    return f"{airport.code}: {airport.place}"


@cache
def _airports() -> dict[str, Airport]:
    import airportsdata
    from babel import Locale

    countries = Locale("en").territories
    airports = {}
    for code, row in airportsdata.load("IATA").items():
        regions = (row["city"], row["subd"], countries.get(row["country"], row["country"]))
        place = Place(row["name"], row["lat"], row["lon"], regions, row["country"], row["tz"], "airportsdata")
        airports[code] = Airport(code, row["icao"], place)
    return {code: airport for code, airport in airports.items() if code not in CLOSED}


@cache
def _cities() -> list[City]:
    import airportsdata

    return [
        City(code, city["name"], [_airports()[each] for each in city["airports"]])
        for code, city in airportsdata.load_iata_macs().items()
        if len(city["airports"]) > 1  # Johannesburg's entry lacks its main airport
    ]


@cache
def _names() -> list[tuple[str, str, Airport]]:
    """Each airport under its town and its own name, folded."""
    airports = _airports().values()
    return [(fold(each.place.regions[0]), f" {fold(each.place.name)} ", each) for each in airports]
