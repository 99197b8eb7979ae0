"""From a name to a place: towns through Open-Meteo's GeoNames index, landmarks through Photon."""

import re
from typing import Any

from ...quantities.facts import Unanswerable
from ...runtime.http import ServiceError, get_json, require_online
from ...runtime.settings import EnvSettings
from ..replies import Recent, expecting
from .place import Place, fold, in_full, readings
from .short_names import STATES

LONGEST_NAME = 200
OPENSTREETMAP = "© OpenStreetMap contributors"
# OpenStreetMap's kinds of thing that are known by their name alone.
_SIGHTS = """place boundary natural water waterway mountain_pass aeroway railway historic man_made attraction
    museum zoo aquarium theme_park viewpoint park garden nature_reserve stadium winter_sports university
    place_of_worship cathedral church theatre arts_centre pedestrian"""
SIGHTS = frozenset(_SIGHTS.split())
COORDINATES = re.compile(r"(-?\d{1,2}(?:\.\d+)?), ?(-?\d{1,3}(?:\.\d+)?)")


class GeocodingSettings(EnvSettings):
    geocoding_url: str = "https://geocoding-api.open-meteo.com/v1"
    photon_url: str = "https://photon.komoot.io"


_replies: Recent[Any] = Recent(seconds=24 * 3600)


async def locate(name: str) -> Place:
    """One point for a name. A state has none, and the index would offer California, Missouri."""
    if fold(name) in STATES:
        raise Unanswerable(f"{name.strip().title()} is too large to be one place. Name a town in it.")
    return (await find_places(name))[0]


async def find_places(name: str, *, landmarks_first: bool = False) -> list[Place]:
    """The places of that name, likeliest first. It raises rather than return none."""
    if not 0 < len(name.strip()) <= LONGEST_NAME:
        raise Unanswerable(f"Name a place, in at most {LONGEST_NAME} characters.")
    if point := COORDINATES.fullmatch(name := in_full(name)):
        if abs(float(point[1])) > 90 or abs(float(point[2])) > 180:
            raise Unanswerable(f"{name} is not a latitude and longitude.")
        return [Place(name, float(point[1]), float(point[2]))]
    failures = []
    for search in (_landmarks, _towns) if landmarks_first else (_towns, _landmarks):
        try:
            if places := await search(name):
                return places
        except ServiceError as error:
            failures.append(str(error))
    if len(failures) == 2:
        raise ServiceError(failures[landmarks_first])
    advice = failures[0] if failures else "Check the spelling, or name a town near it."
    raise Unanswerable(f"I found no place called {name!r}. {advice}")


async def _towns(name: str) -> list[Place]:
    url = f"{GeocodingSettings.current().geocoding_url}/search"
    for town, region in readings(name):
        # The service matches a region only letter for letter, so it is matched here instead.
        reply = await _ask("Open-Meteo", url, name=town, count=100 if region else 10, language="en")
        with expecting("Open-Meteo"):
            places = [_town(result) for result in reply.get("results") or []]
        if places := [place for place in places if place.lies_in(region) and not _runs_on(place, town)]:
            return places
    return []


def _runs_on(place: Place, name: str) -> bool:
    """The service completes a word, as for typing: Townsville for "town". Frankfurt am Main is a match."""
    return re.match(rf"{re.escape(fold(name))}\w", fold(place.name)) is not None


def _town(result: dict[str, Any]) -> Place:
    regions = (result.get("admin1") or "", result.get("country") or "")
    point = float(result["latitude"]), float(result["longitude"])
    country, zone = result.get("country_code") or "", result.get("timezone") or ""
    return Place(result["name"], *point, regions, country, zone, "GeoNames")


async def _landmarks(name: str) -> list[Place]:
    query = re.sub("(?i)^the ", "", name).replace(" in ", ", ")
    reply = await _ask(
        "Photon", f"{GeocodingSettings.current().photon_url}/api", q=query, limit=10, lang="en"
    )
    with expecting("Photon"):
        return [place for feature in reply["features"] if (place := _landmark(feature, query))]


def _landmark(feature: dict[str, Any], query: str) -> Place | None:
    fields, (longitude, latitude) = feature["properties"], feature["geometry"]["coordinates"]
    address = " ".join(fields[key] for key in ("housenumber", "street") if fields.get(key))
    regions = tuple(fields.get(key) or "" for key in ("city", "state", "country"))
    where = (float(latitude), float(longitude), regions, fields.get("countrycode") or "")
    places = (Place(name, *where, source=OPENSTREETMAP) for name in (fields.get("name") or "", address))
    is_sight = not fields.get("osm_key") or {fields["osm_key"], fields.get("osm_value")} & SIGHTS
    # Some shop or street has nearly any name, so one counts only if the query also says where it is.
    return next(
        (each for each in places if _is_called(each, query) and (is_sight or _says_where(each, query))), None
    )


def _says_where(place: Place, query: str) -> bool:
    return not set(fold(query).split()) <= set(fold(place.name).split())


def _is_called(place: Place, query: str) -> bool:
    """Photon offers its nearest miss for anything, so each word must be in the place's name or regions."""
    words, own = fold(query).split(), fold(place.name).split()
    named = next((at for at, word in enumerate(words) if word not in own), len(words))
    return any(place.lies_in(" ".join(words[cut:])) for cut in range(named, 0, -1))


async def _ask(service: str, url: str, **query: str | int) -> Any:
    require_online(service)
    key = (url, *query.values())
    return _replies.get(key) or _replies.keep(key, await get_json(service, url, params=query))
