"""Distance and time by road, from OSRM."""

import asyncio
import re
from decimal import Decimal
from typing import Any, Literal

from langchain_core.tools import tool

from ...quantities.facts import Fact, Unanswerable
from ...quantities.unit_names import METRES
from ...runtime.http import ServiceError, read_json, request
from ...runtime.settings import EnvSettings
from ..replies import expecting
from ..traits import lookup
from .airports import airport_with_code
from .geocoding import OPENSTREETMAP, find_places
from .place import Place, fold, in_full, show_distance

Mode = Literal["driving", "walking", "cycling"]
TOOL = "get_road_distance"
# Left to itself OSRM starts from the nearest road, even one across an ocean.
FURTHEST_ROAD_METRES = 50_000
NOTABLE_GAP_METRES = 2_000


class RoadSettings(EnvSettings):
    """An OSRM server's data fixes its way of travelling, so each has its own."""

    driving_url: str = "https://router.project-osrm.org"
    walking_url: str = "https://routing.openstreetmap.de/routed-foot"
    cycling_url: str = "https://routing.openstreetmap.de/routed-bike"


@lookup(
    "how far is it from Chicago to Milwaukee",
    "how long is the drive to the Grand Canyon",
    "can I walk from the Louvre to the Eiffel Tower",
    "travel time between two cities by car",
)
@tool
async def get_road_distance(
    origin: str, destination: str, mode: Mode = "driving", units: Literal["metric", "imperial"] | None = None
) -> list[Fact]:
    """Get the road distance and travel time between two towns, landmarks or airports."""
    starts, ends = await asyncio.gather(_candidates(origin), _candidates(destination))
    start, end = starts[0], ends[0]
    if not start.metres_to(end):
        raise Unanswerable(f"{origin} and {destination} are both {start}. Add a state or country.")
    imperial = start.is_imperial(units)
    reply = await _route(start, end, mode)
    credit = f"From {start} to {end}. Route: OSRM, map data {OPENSTREETMAP}."
    if reply is None:
        none = Fact(TOOL, f"I found no {mode} route.{_namesake(starts, end)}{_namesake(ends, start)}")
        return [none, _distance("Distance in a straight line:", start.metres_to(end), imperial, credit)]
    with expecting("OSRM"):
        seconds, metres = (Decimal(str(reply["routes"][0][key])) for key in ("duration", "distance"))
        gaps = zip(
            (start, end), (point.get("distance", 0) for point in reply.get("waypoints", [])), strict=False
        )
        notes = [
            Fact(TOOL, f"The nearest road is {show_distance(Decimal(gap), imperial)} from {place.name}.")
            for place, gap in gaps
            if gap > NOTABLE_GAP_METRES
        ]
    traffic = ", without traffic" if mode == "driving" else ""
    return [
        *notes,
        Fact(
            TOOL, f"{mode.title()} time: {_duration(seconds)}{traffic}", f"{seconds / 60:f}", "minute", credit
        ),
        _distance(f"{mode.title()} distance from {start.name} to {end.name}:", metres, imperial, credit),
    ]


async def _candidates(name: str) -> list[Place]:
    code = re.fullmatch(r"([A-Z]{3})(?: [Aa]irport)?", in_full(name))
    airport = await asyncio.to_thread(airport_with_code, code[1]) if code else None
    return [airport] if airport else await find_places(name, landmarks_first=True)


async def _route(start: Place, end: Place, mode: Mode) -> Any:
    """OSRM's reply, or None if no road joins the two."""
    points = ";".join(f"{place.longitude:.5f},{place.latitude:.5f}" for place in (start, end))
    url = f"{getattr(RoadSettings.current(), f'{mode}_url')}/route/v1/driving/{points}"
    query = {"overview": "false", "radiuses": f"{FURTHEST_ROAD_METRES};{FURTHEST_ROAD_METRES}"}
    reply = read_json("OSRM", await request("OSRM", "GET", url, params=query, expect=(400,)))
    with expecting("OSRM"):
        if reply["code"] not in ("Ok", "NoRoute", "NoSegment"):
            raise ServiceError(f"OSRM refused the request: {reply.get('message') or reply['code']}")
    return reply if reply["code"] == "Ok" else None


def _namesake(places: list[Place], other_end: Place) -> str:
    """The Birmingham that a driver from Atlanta may have meant."""
    for place in places[1:]:
        if place.country == other_end.country != places[0].country and fold(place.name) == fold(
            places[0].name
        ):
            return f" If you meant {place}, say so."
    return ""


def _distance(label: str, metres: Decimal, imperial: bool, credit: str) -> Fact:
    unit = "mile" if imperial else "kilometer"
    return Fact(
        TOOL, f"{label} {show_distance(metres, imperial)}", f"{metres / METRES[unit]:f}", unit, credit
    )


def _duration(seconds: Decimal) -> str:
    hours, minutes = divmod(max(round(seconds / 60), 1), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
