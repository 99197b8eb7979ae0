"""The time zone of a city, country, abbreviation or UTC offset, found offline."""

import re
import unicodedata
from collections import defaultdict
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from .facts import Unanswerable
from .places import SHARED_NAMES, SUMMER_OFFSETS, ZONE_NAMES

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+]) ?(\d\d?)(?::?([0-5]\d)|\.(5|75))?")
_PADDING = re.compile(r"^the |(?: (?:local|standard|daylight|savings?|time ?zone|time)){1,4}$")
_COUNTRY_CODES = {"usa": "US", "america": "US", "uk": "GB", "england": "GB", "scotland": "GB"}


class UnknownPlace(Unanswerable):
    """The name is no place that we know, so the words may not be about time zones at all."""


def find_zone(place: str, day: date | None = None) -> tzinfo:
    """The zone of "Tokyo", "Portland, Oregon", "India", "PST", "Europe/Paris" or "UTC+5:30"."""
    if offset := _OFFSET.fullmatch(place.strip().lower().replace("−", "-")):
        return _fixed_offset(*offset.groups("0"))
    name = _PADDING.sub("", folded(place))
    if name in _named_zones() and name not in SHARED_NAMES:
        zone = ZoneInfo(_named_zones()[name])
        # People say EST all year round, but whoever says EDT means it.
        is_out_of_season = name in SUMMER_OFFSETS and day and not datetime.combine(day, time(12), zone).dst()
        return timezone(timedelta(hours=SUMMER_OFFSETS[name]), name.upper()) if is_out_of_season else zone
    zones = sorted(SHARED_NAMES.get(name) or _country_zones(name) or _city_zones(name))
    if not zones:
        raise UnknownPlace(f"I do not know the time zone of {place!r}. Name a large city near it.")
    if len(zones) > 1:
        raise Unanswerable(
            f"{place.title()} could mean more than one time zone ({', '.join(zones[:4])}"
            f"{', …' if len(zones) > 4 else ''}). Name the zone, or a city with its state or country."
        )
    return ZoneInfo(zones[0])


def is_well_known(place: str) -> bool:
    """Whether the zone can be found without loading the lists of countries and airports."""
    return bool(_OFFSET.fullmatch(place)) or _PADDING.sub("", folded(place)) in _named_zones()


def _fixed_offset(sign: str, hours: str, minutes: str, fraction: str) -> tzinfo:
    offset = timedelta(hours=float(f"{hours}.{fraction}"), minutes=int(minutes))
    if offset > timedelta(hours=14):
        raise Unanswerable("No time zone is more than 14 hours from UTC.")
    return timezone(-offset if sign == "-" else offset)


def folded(name: str) -> str:
    """Lower case, without accents or punctuation: São Paulo is sao paulo."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("ø", "o"))
    return " ".join(re.sub(r"[-_,]", " ", re.sub(r"[\u0300-\u036f.'’]", "", letters)).split())


@cache
def _zones_by_country() -> dict[str, list[str]]:
    zones = defaultdict(list)
    for row in files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines():
        if not row.startswith("#"):
            country, _, zone = row.split("\t")[:3]
            zones[country].append(zone)
    return dict(zones)


@cache
def _named_zones() -> dict[str, str]:
    every_key = files("tzdata").joinpath("zones").read_text("utf-8").split()
    cities = [zone for zones in _zones_by_country().values() for zone in zones]
    return {
        **{folded(zone): zone for zone in every_key if "/" in zone},
        **{folded(zone.rpartition("/")[2]): zone for zone in cities},
        **{folded(name): zone for zone, names in ZONE_NAMES.items() for name in names.split(",")},
    }


@cache
def _country_codes() -> dict[str, str]:
    from babel import Locale

    names = Locale("en").territories
    return {folded(names[code]): code for code in _zones_by_country()} | _COUNTRY_CODES | {"us": "US"}


def _country_zones(name: str) -> set[str]:
    return set(_zones_by_country().get(_country_codes().get(name, ""), ()))


def _city_zones(name: str) -> set[str]:
    """The zones that a city's name may mean, with or without its state or country after it."""
    if name in _airports():
        airports = _airports()[name]
        return {zone for zone, _, is_major in airports if is_major} or {zone for zone, _, _ in airports}
    words = name.split()
    for cut in range(len(words) - 1, 0, -1):
        city, region = " ".join(words[:cut]), " ".join(words[cut:])
        country = _country_codes().get(region, region.upper())
        if _named_zones().get(city) in _zones_by_country().get(country, ()):
            return {_named_zones()[city]}
        in_region = {zone for zone, regions, _ in _airports().get(city, ()) if {region, country} & regions}
        if in_region:
            return in_region
        if city in _named_zones() and _named_zones()[city] == _named_zones().get(region):
            return {_named_zones()[city]}
    return set()


@cache
def _airports() -> dict[str, list[tuple[str, set[str], bool]]]:
    """For each city, its airports: their zone, their state and country, and whether international."""
    import airportsdata

    cities = defaultdict(list)
    for airport in airportsdata.load("IATA").values():
        regions = {folded(airport["subd"]), airport["country"]}
        cities[folded(airport["city"])].append((airport["tz"], regions, "International" in airport["name"]))
    cities.pop("", None)
    return dict(cities)
