"""The weather and the air, now."""

from decimal import Decimal

from langchain_core.tools import tool

from ...quantities.facts import Fact, Unanswerable
from ..places.geocoding import locate
from ..traits import lookup
from .open_meteo import credit, current
from .wording import PERCENT, Scale, Units, coming_from, listed, scales_for, sky

_WEATHER = (
    "temperature_2m,apparent_temperature,weather_code,relative_humidity_2m,"
    "wind_speed_10m,wind_direction_10m,wind_gusts_10m"
)
_POLLUTANTS = {"pm2_5": "PM2.5", "pm10": "PM10", "ozone": "ozone", "nitrogen_dioxide": "nitrogen dioxide"}
_CONCENTRATION, _INDEX = Scale(" µg/m³", "microgram / meter ** 3", 1), Scale("", "dimensionless")
# Each band by its upper bound.
_US_BANDS = {
    50: "good",
    100: "moderate",
    150: "unhealthy for sensitive groups",
    200: "unhealthy",
    300: "very unhealthy",
}
_EUROPEAN_BANDS = {20: "good", 40: "fair", 60: "moderate", 80: "poor", 100: "very poor"}


@lookup("what's the weather like in Oslo", "how hot is it outside right now", "is it raining or windy there")
@tool
async def get_weather(place: str, units: Units = None) -> Fact:
    """Get the current weather at a place."""
    found = await locate(place)
    now, scales = await current("forecast", found, _WEATHER), scales_for(found, units)
    report = listed(
        scales.temperature.show(now["temperature_2m"]),
        sky(now["weather_code"]),
        scales.temperature.show(now["apparent_temperature"], "feels like {}"),
        PERCENT.show(now["relative_humidity_2m"], "humidity {}"),
        scales.wind.show(now["wind_speed_10m"], "wind {}" + coming_from(now["wind_direction_10m"])),
        scales.wind.show(now["wind_gusts_10m"], "gusts {}"),
    )
    if not report:
        raise Unanswerable(f"Open-Meteo has no current weather for {found}.")
    text = f"Now in {found.name}: {report}."
    return scales.temperature.fact("get_weather", text, now["temperature_2m"], credit(found))


@lookup("what's the AQI in Delhi", "is the smog or smoke too bad for a run", "how strong is the sun's UV")
@tool
async def get_air_quality(place: str) -> Fact:
    """Get the current air quality, pollution and UV index at a place."""
    found = await locate(place)
    now = await current("air-quality", found, ",".join(["us_aqi", "european_aqi", "uv_index", *_POLLUTANTS]))
    report = listed(
        _banded("US AQI", now["us_aqi"], _US_BANDS, "hazardous"),
        _banded("European AQI", now["european_aqi"], _EUROPEAN_BANDS, "extremely poor"),
        *(_CONCENTRATION.show(now[key], name + " {}") for key, name in _POLLUTANTS.items()),
        _INDEX.show(now["uv_index"], "UV index {}"),
    )
    if not report:
        raise Unanswerable(f"Open-Meteo has no air quality for {found}.")
    source = credit(found, "Air quality data: CAMS, through Open-Meteo.com")
    return _INDEX.fact("get_air_quality", f"Air in {found.name}: {report}.", now["us_aqi"], source)


def _banded(name: str, index: Decimal | None, bands: dict[int, str], worst: str) -> str:
    band = next((band for bound, band in bands.items() if (index or 0) <= bound), worst)
    return _INDEX.show(index, f"{name} {{}} ({band})")
