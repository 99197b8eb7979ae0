"""Weather alerts and wildfires. Both sources cover the United States only, and silence is not safety."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from langchain_core.tools import tool

from ...quantities.facts import Fact, Unanswerable
from ...quantities.periods import show_day
from ...quantities.unit_names import METRES
from ...runtime.http import ServiceError, get_json, read_json, request
from ...runtime.settings import EnvSettings
from ..places.geocoding import locate
from ..places.place import Place, show_distance
from ..replies import expecting
from ..traits import lookup
from .open_meteo import credit, decimal
from .wording import PERCENT, Scale, listed

NWS, NIFC = "The National Weather Service", "The National Interagency Fire Center"
COVERED = ("US", "PR", "VI", "GU", "AS", "MP")
SEVERITIES = {"Extreme": 0, "Severe": 1, "Moderate": 2, "Minor": 3}
FIRE_RADIUS_MILES = 60
MOST_FIRES = 8
_ACRES = Scale(" acres", "acre", 1)


class HazardSettings(EnvSettings):
    alerts_url: str = "https://api.weather.gov"
    wildfire_url: str = (
        "https://services3.arcgis.com/T4QMspbfLg3qTGWY/arcgis/rest/services"
        "/WFIGS_Incident_Locations_Current/FeatureServer/0"
    )


@lookup("any storm warnings in Miami", "is there a tornado watch or heat advisory", "is a hurricane coming")
@tool
async def get_weather_alerts(place: str) -> list[Fact]:
    """Get the official weather alerts in force at a place in the United States."""
    found = await locate(place)
    alerts = await alerts_at(found)
    with expecting(NWS):
        alerts.sort(key=lambda alert: SEVERITIES.get(alert.get("severity"), len(SEVERITIES)))
        lines = list(dict.fromkeys(map(_describe_alert, alerts)))
    source = credit(found, "Alerts: US National Weather Service")
    return [
        Fact("get_weather_alerts", line, credit=source)
        for line in lines or [f"No weather alerts are in force for {found.name}."]
    ]


@lookup("are there forest fires near Boulder", "how contained is the fire", "is anything burning nearby")
@tool
async def get_wildfires(place: str) -> list[Fact]:
    """List the active wildfires near a place in the United States."""
    found = await locate(place)
    features, is_cut = await fires_near(found)
    with expecting(NIFC):
        fires = sorted(_describe_fire(feature, found) for feature in features)
    reach = show_distance(FIRE_RADIUS_MILES * METRES["mile"], found.is_imperial())
    count = f"{'at least ' if is_cut else ''}{len(fires) or 'none'}"
    source = credit(found, "Fires, not for evacuation decisions: NIFC")
    summary = f"Active wildfires within {reach} of {found.name}: {count}."
    nearest = [Fact("get_wildfires", text, credit=source) for _, text in fires[:MOST_FIRES]]
    return [*nearest, Fact("get_wildfires", summary, str(len(fires)), credit=source)]


async def alerts_at(place: Place) -> list[Any]:
    if place.country and place.country not in COVERED:
        raise _not_covered("Weather alerts", place)
    url = f"{HazardSettings.current().alerts_url}/alerts/active"
    query = {"point": f"{place.latitude:.4f},{place.longitude:.4f}", "status": "actual"}
    response = await request(NWS, "GET", url, params=query, expect=(400,))
    if not response.is_success and "out of bounds" in response.text:
        raise _not_covered("Weather alerts", place)
    with expecting(NWS):
        return [feature["properties"] for feature in read_json(NWS, response)["features"]]


async def fires_near(place: Place) -> tuple[list[Any], bool]:
    """The fires, and whether the service cut the list short."""
    if place.country not in COVERED:  # it answers for anywhere, with an empty list
        raise _not_covered("Wildfire reports", place)
    query = {
        "where": "IncidentTypeCategory='WF'",
        "geometry": f"{place.longitude},{place.latitude}",
        "geometryType": "esriGeometryPoint",
        "spatialRel": "esriSpatialRelIntersects",
        "distance": FIRE_RADIUS_MILES,
        "units": "esriSRUnit_StatuteMile",
        "outFields": "IncidentName,IncidentSize,PercentContained,FireDiscoveryDateTime",
        "inSR": 4326,
        "outSR": 4326,
        "f": "geojson",
    }
    reply = await get_json(NIFC, f"{HazardSettings.current().wildfire_url}/query", params=query)
    with expecting(NIFC):
        if "error" in reply:
            raise ServiceError(f"{NIFC} refused the request: {reply['error']['message']}")
        return list(reply["features"]), bool(reply.get("properties", reply).get("exceededTransferLimit"))


def _not_covered(what: str, place: Place) -> Unanswerable:
    return Unanswerable(f"{what} cover only places in the United States, so I cannot tell for {place}.")


def _describe_alert(alert: dict[str, Any]) -> str:
    def at(wording: str, key: str) -> str:
        moment = datetime.fromisoformat(alert[key]) if alert.get(key) else None
        return f"{wording} {show_day(moment)} {moment:%H:%M}" if moment else ""

    severity = alert["severity"].lower() if alert.get("severity") in SEVERITIES else ""
    # `expires` is only when the message will be reissued, so it is never given as the hazard's end.
    summary = listed(alert["event"], severity, at("from", "onset"), at("until", "ends") or "no end given")
    return " ".join(f"{summary}. {alert.get('instruction') or ''}".split())


def _describe_fire(feature: dict[str, Any], near: Place) -> tuple[Decimal, str]:
    fire, (longitude, latitude) = feature["properties"], feature["geometry"]["coordinates"]
    metres, found = near.metres_to(Place("", latitude, longitude)), fire.get("FireDiscoveryDateTime")
    details = listed(
        f"{show_distance(metres, near.is_imperial())} away",
        _ACRES.show(decimal(fire.get("IncidentSize"))) or "size not reported",
        PERCENT.show(decimal(fire.get("PercentContained")), "{} contained") or "containment not reported",
        f"found {show_day(datetime.fromtimestamp(found / 1000, UTC))}" if found else "",
    )
    return metres, f"{fire.get('IncidentName') or 'Unnamed fire'}: {details}."
